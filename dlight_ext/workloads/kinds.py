"""The kinds of single kernel that `--kernel` names. `--help` reads this, so it imports no TVM."""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

if TYPE_CHECKING:
    from tvm.target import Target

    from dlight_ext.workloads.formats import Quantization

# The first size gives the number of rows, which the function leaves symbolic, as a model does.
Shape = tuple[int, ...]


class Workload(ABC):
    """A frozen dataclass, with a class method `of(kernel, quantization, shape, target)`."""

    quantization: "Quantization"
    n: int  # The value of any symbolic size but the rows.
    # So many rows, repeated, can stand for any number in the arguments and in the output.
    row_period: ClassVar[int | None] = None
    # Whether counting must do all the arithmetic, to know which branches the kernels take.
    is_steered: ClassVar[bool] = True
    # How many different calls `varied` gives.
    variety: ClassVar[int] = 1

    @classmethod
    def recognised(cls, func: Any) -> "Workload | None":
        """Data and a reference for a function of this kind whose loops cannot be evaluated."""
        return None

    @abstractmethod
    def prim_func(self) -> Any:
        """The function as the rules are handed it."""

    @abstractmethod
    def arrays(self, rng: np.random.Generator, m: int = 128) -> list[np.ndarray]:
        """Random arguments with `m` rows, and an output full of NaN."""

    @abstractmethod
    def reference(self, arrays: Sequence[np.ndarray]) -> np.ndarray:
        """The output for these arguments, in float64."""

    def expected(self, arrays: Sequence[np.ndarray]) -> dict[int, np.ndarray]:
        """Every output by position. The error of any after the first is absolute."""
        return {len(arrays) - 1: self.reference(arrays)}

    def varied(self, seed: int) -> "Workload":
        """The same function with harder data. Seed 0 gives the usual call."""
        return self

    def rounds_like(self) -> Any:
        """If it is recognised: a function with the same sums, or None if they are in float32."""
        return None

    def macs(self, m: int) -> int:
        """The multiply-adds that the result needs."""
        return 0

    def as_counted(self, func: Any) -> Any:
        """Stock's function, without the branches that its calls here never take."""
        return func

    @abstractmethod
    def units(self, m: int) -> int:
        """What `inspect` counts instructions for: the weights, or the elements that are moved."""

    @property
    def lacks_stock(self) -> str | None:
        """Why stock has no kernel to compare with, if that is known beforehand."""
        return None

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

    def for_cublas(self) -> "Workload | None":
        """The float16 linear of the same sizes, if it is a linear."""
        return None


@dataclass(frozen=True)
class Kind:
    """`sizes` names those of `--shape`. Each of `flags` names more, which follow them."""

    workload: str
    sizes: str
    meaning: str
    flags: Mapping[str, str] = field(default_factory=dict)
    unit: str = "weight"
    usual_shapes: Sequence[Shape] = ()  # What `bench --export` measures unless told.
    quantization: str | None = None  # If it has a default of its own.
    more_targets: Sequence[str] = ()  # Cards that get other kernels than those usually exported.

    @property
    def keys(self) -> list[str]:
        """What a report calls each size of a shape."""
        return ",".join([self.sizes, *self.flags.values()]).lower().split(",")


_INDEXING = Kind(
    "dlight_ext.workloads.indexing:IndexWorkload",
    "M,N,K",
    "M indices into N rows of K columns",
    unit="element",
    usual_shapes=((16, 1024, 4096), (1024, 1024, 4096), (65536, 4096, 64)),
)
_FLOAT8 = Kind(
    "dlight_ext.workloads.float8:PerTensorLinear",
    "M,N,K",
    "a linear of float8 rows and weights, with one scale",
    usual_shapes=[(m, 4096, 4096) for m in (1, 16, 128, 512, 2048)],
    quantization="q0f16",
    more_targets=["cuda:sm_89"],
)
_ATTENTION = "dlight_ext.workloads.attention_calls:AttentionCall"
# Only a model's own functions are of these kinds, so `--kernel` has no name for them.
_ONLY_RECOGNISED = ["dlight_ext.workloads.cache_calls:CacheCall"]
KERNELS = {
    "linear": Kind(
        "dlight_ext.workloads.linear:LinearWorkload",
        "M,N,K",
        "M rows of K activations, N outputs",
        usual_shapes=(
            *((m, 4096, 4096) for m in (1, 2, 4, 8, 16, 128, 512)),
            *((m, 896, 13696) for m in (1, 16, 128)),
        ),
    ),
    "float8": _FLOAT8,
    "float8_blocks": replace(
        _FLOAT8,
        workload="dlight_ext.workloads.float8:BlockScaledLinear",
        meaning="the same, with a scale for each block of 128",
        quantization="q0bf16",
    ),
    "take": _INDEXING,
    "take_backward": _INDEXING,
    "scatter_add": _INDEXING,
    "experts": Kind(
        "dlight_ext.workloads.experts:ExpertsWorkload",
        "TOKENS,N,K",
        "one projection of an expert layer, evenly routed",
        {"--experts": "EXPERTS,ACTIVE"},
        usual_shapes=[(tokens, 1536, 2048, 128, 8) for tokens in (1, 16, 256)],
    ),
    "attention": Kind(
        _ATTENTION,
        "TOKENS,HEADS,KV_HEADS,HEAD_DIM",
        "one sequence's causal prefill",
        unit="multiply-add",
        usual_shapes=((512, 32, 8, 128), (2048, 32, 8, 128)),
    ),
    "decode_attention": Kind(
        _ATTENTION,
        "SEQUENCES,HEADS,KV_HEADS,HEAD_DIM,KEYS",
        "one token of each sequence, over its cached keys",
        unit="multiply-add",
        usual_shapes=((1, 32, 8, 128, 4096), (8, 32, 8, 128, 1024)),
    ),
}


def kernel_workload(
    kernel: str, quantization: "Quantization", shape: Shape, target: "Target"
) -> Workload:
    return pkgutil.resolve_name(KERNELS[kernel].workload).of(kernel, quantization, shape, target)


def recognised_workload(func: Any) -> Workload | None:
    names = [*dict.fromkeys(kind.workload for kind in KERNELS.values()), *_ONLY_RECOGNISED]
    kinds = map(pkgutil.resolve_name, names)
    return next(filter(None, (kind.recognised(func) for kind in kinds)), None)


def rows_of(kernel: str, shape: Shape) -> int:
    """Each of a token's experts makes a row of it."""
    return shape[0] * named_sizes(kernel, shape).get("active", 1)


def named_sizes(kernel: str, shape: Shape) -> dict[str, int]:
    return dict(zip(KERNELS[kernel].keys, shape, strict=True))
