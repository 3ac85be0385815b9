"""What the rules know of one family of chips."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from dlight_ext import targets
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.tir import Target, tirx

if TYPE_CHECKING:
    from dlight_ext.rules.base import Rule
    from dlight_ext.rules.family import Family


class Backend(ABC):
    """`rules` and `families` are in order of preference: each gets what those before it decline."""

    instructions: Instructions
    rules: "list[type[Rule]]"
    families: "list[type[Family]]"
    # How many rows of one expert a tile may take, in rising order.
    expert_rows: tuple[int, ...]
    indexes_in_32_bits = False
    flushes_subnormals = False

    def has_few_registers(self, target: Target) -> bool:
        """Whether default kernels must fit in 64 registers a thread."""
        return False

    def has_float8(self, target: Target) -> bool:
        """Whether the chip converts it. TVM's own conversions are wrong."""
        return False

    @abstractmethod
    def has_bfloat16(self, target: Target) -> bool: ...

    @abstractmethod
    def check_atomics(self, dtype: str, target: Target) -> None:
        """A Refusal if threads cannot add to elements of this type."""

    @abstractmethod
    def stock_fault(self, func: tirx.PrimFunc) -> str | None:
        """What stock's matmul or matvec gets wrong in this function, if anything."""


# By `targets.chip_family`. The package fills it in.
BACKENDS: dict[str, Backend] = {}


def backend_of(target: Target) -> Backend | None:
    return BACKENDS.get(targets.chip_family(target))
