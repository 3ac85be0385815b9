"""The kinds of single kernel that `--kernel` names. `--help` reads this, so it imports no TVM."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

if TYPE_CHECKING:
    from tvm.target import Target

    from dlight_ext.workloads.formats import Quantization

# The first size is the number of rows, which the function leaves symbolic, as a model does.
Shape = tuple[int, ...]


class Workload(ABC):
    """A frozen dataclass, with a class method `of(kernel, quantization, shape, target)`."""

    quantization: "Quantization"
    n: int  # The value of any symbolic size but the rows.
    # So many rows, repeated, can stand for any number in the arguments and in the output.
    row_period: ClassVar[int | None] = None
    # Whether its data decides which branches the kernels take.
    is_steered: ClassVar[bool] = True

    @abstractmethod
    def prim_func(self) -> Any:
        """The function as the rules are handed it."""

    @abstractmethod
    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        """Random arguments with `m` rows, and an output full of NaN."""

    @abstractmethod
    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        """The output for these arguments, in float64."""

    @abstractmethod
    def units(self, m: int) -> int:
        """What `inspect` counts instructions for: the weights, or the elements that are moved."""

    @property
    def weight_arrays(self) -> int:
        """How many of the first arguments are weights that every row needs."""
        return 0

    def outline(self, m: int) -> list[np.ndarray]:
        """Arguments for counting, of which only what steers the kernels need be real."""
        return self.arrays(np.random.default_rng(0), m)

    def updates(self, m: int) -> float:
        """How many times an output is added to in its own type, if the data decides that."""
        return 0

    def shares_read(self, arrays: Sequence[np.ndarray]) -> dict[int, float]:
        """By position, the share that a call reads of each input that it does not read whole."""
        return {}

    def variants(self, m: int) -> dict[str, dict[str, Any]]:
        """Options that are worth timing beside the defaults, by name."""
        return {}


@dataclass(frozen=True)
class Kind:
    """`sizes` names those of `--shape`. Each of `flags` names more, which follow them."""

    workload: str
    sizes: str
    meaning: str
    flags: Mapping[str, str] = field(default_factory=dict)
    unit: str = "weight"

    @property
    def keys(self) -> list[str]:
        """What a report calls each size of a shape."""
        return ",".join([self.sizes, *self.flags.values()]).lower().split(",")


_INDEXING = Kind(
    "dlight_ext.workloads.indexing:IndexWorkload",
    "M,N,K",
    "M indices into N rows of K columns",
    unit="element",
)
KERNELS = {
    "linear": Kind(
        "dlight_ext.workloads.linear:LinearWorkload", "M,N,K", "M rows of K activations, N outputs"
    ),
    "take": _INDEXING,
    "take_backward": _INDEXING,
    "scatter_add": _INDEXING,
}


def kernel_workload(
    kernel: str, quantization: "Quantization", shape: Shape, target: "Target"
) -> Workload:
    return pkgutil.resolve_name(KERNELS[kernel].workload).of(kernel, quantization, shape, target)


def named_sizes(kernel: str, shape: Shape) -> dict[str, int]:
    return dict(zip(KERNELS[kernel].keys, shape, strict=True))
