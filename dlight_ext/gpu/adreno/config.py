"""The choices that the Adreno matmul leaves open, and their defaults."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns import Linear, Refusal

_VECTOR_WIDTHS = (2, 4, 8, 16)


@dataclass(frozen=True)
class MatmulConfig:
    """Each thread computes `rows` by `columns` results, in work-groups of x by y threads.

    The 32 by 4 threads and 16 rows are those of TVM's own Adreno schedule. Its 8 columns are
    halved, which raises the waves in flight and keeps the 16-byte weight pieces in registers.
    """

    rows: int = 16
    columns: int = 4
    threads_x: int = 32
    threads_y: int = 4

    def check(self, max_threads: int) -> None:
        if self.rows not in _VECTOR_WIDTHS or self.columns not in _VECTOR_WIDTHS:
            raise Refusal(f"a tile's sides must be among {_VECTOR_WIDTHS}, in {self}")
        threads = self.threads_x * self.threads_y
        if not 0 < threads <= max_threads:
            raise Refusal(f"it needs {threads} threads per work-group, of {max_threads} available")


def accumulator_dtype(linear: Linear) -> str:
    """float16 only where the function itself sums in it: float32 sums halve the waves."""
    operands = (linear.activation, linear.weights.value, linear.total)
    return "float16" if {tir.dtype_of(value) for value in operands} == {"float16"} else "float32"


def default_config(linear: Linear, max_rows: int | None, max_threads: int) -> MatmulConfig:
    """The config for up to `max_rows` rows, or for any number."""
    default = MatmulConfig()
    tallest = default.rows if accumulator_dtype(linear) == "float16" else default.rows // 2
    rows = next(width for width in _VECTOR_WIDTHS if width >= min(max_rows or tallest, tallest))
    threads_x = min(default.threads_x, max_threads)
    threads_y = min(default.threads_y, max_threads // threads_x)
    if max_rows is not None and max_rows < rows * threads_y:
        # Lanes that would have no rows take further columns, so that waves stay full.
        tiles = 1 << (-(-max_rows // rows) - 1).bit_length()
        threads_x, threads_y = threads_x * max(threads_y // tiles, 1), min(tiles, threads_y)
    return MatmulConfig(rows, default.columns, threads_x, threads_y)
