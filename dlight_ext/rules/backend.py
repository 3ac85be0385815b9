"""What the rules know of one family of chips."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from dlight_ext.gpu.instructions import Instructions
from dlight_ext.options import Options
from dlight_ext.patterns import Linear
from dlight_ext.rules.family import Family
from dlight_ext.tir import Target, tirx


@dataclass(frozen=True, eq=False)
class Request:
    """A function for which a plan is wanted, and where it will run."""

    func: tirx.PrimFunc
    backend: "Backend"
    target: Target
    options: Options


class Backend(ABC):
    """`families` are in order of preference: each gets what those before it decline."""

    instructions: Instructions
    families: list[type[Family]]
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

    def finished(self, kernels: tirx.Stmt) -> tirx.Stmt:
        """Our kernels as they are handed to TVM."""
        return kernels

    @abstractmethod
    def plan_linear(self, request: Request, linear: Linear) -> Any:
        """The `Plan` that this backend's families of linears take."""

    @abstractmethod
    def has_bfloat16(self, target: Target) -> bool: ...

    @abstractmethod
    def check_atomics(self, dtype: str, target: Target) -> None:
        """A Refusal if threads cannot add to elements of this type."""

    @abstractmethod
    def stock_fault(self, func: tirx.PrimFunc) -> str | None:
        """What stock's matmul or matvec gets wrong in this function, if anything."""
