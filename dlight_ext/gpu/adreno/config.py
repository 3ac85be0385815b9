"""The choices that the Adreno kernels leave open, and their defaults."""

from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu.pieces import Piece, piece_for
from dlight_ext.patterns import Linear, Refusal

_VECTOR_WIDTHS = (2, 4, 8, 16)
_SHORT_QUERY_THREADS = 128
# A quarter of an Adreno's local memory, so that several work-groups run at once.
_SHORT_QUERY_LOCAL_BYTES = 8 * 1024
# Their 16-byte loads cover 256 adjacent bytes.
_ADJACENT_THREADS = 16
_FEWEST_LANES = 4
_WORK_GROUPS = ((64, 1), (64, 2), (16, 8), (64, 4))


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

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns} tiles, {self.threads_x}x{self.threads_y} threads"

    def check(self, max_threads: int) -> None:
        if self.rows not in _VECTOR_WIDTHS or self.columns not in _VECTOR_WIDTHS:
            raise Refusal(f"a tile's sides must be among {_VECTOR_WIDTHS}, not {self}")
        threads = self.threads_x * self.threads_y
        if not 0 < threads <= max_threads:
            raise Refusal(f"it needs {threads} threads per work-group, of {max_threads} available")


@dataclass(frozen=True)
class ShortQueryConfig:
    """Up to `rows` rows. A work-group has `strips` strips, with `lanes` threads along each's K."""

    rows: int
    piece: Piece
    strips: int
    lanes: int

    def __str__(self) -> str:
        return f"{self.strips} strips, K in {self.lanes}"


def short_query_config(
    linear: Linear, rows: int, max_threads: int, max_local_bytes: int
) -> ShortQueryConfig | None:
    """None if the limits leave no room."""
    piece = piece_for(linear.weights)
    local_bytes = min(max_local_bytes, _SHORT_QUERY_LOCAL_BYTES)
    threads = min(_SHORT_QUERY_THREADS, max_threads, local_bytes // (4 * rows * piece.columns))
    if threads < _ADJACENT_THREADS:
        return None
    if linear.weights.layout == "NK":
        lanes = _even_share(linear.depth // piece.depth, _ADJACENT_THREADS)
        return ShortQueryConfig(rows, piece, threads // lanes, lanes)
    lanes = _even_share(linear.depth // piece.depth, threads // _ADJACENT_THREADS)
    return ShortQueryConfig(rows, piece, threads // lanes, lanes)


def _even_share(pieces: int, most: int) -> int:
    """The most lanes, as a power of two, that idle for at most an eighth of their turns."""
    lanes = 1 << most.bit_length() - 1
    while lanes > _FEWEST_LANES and -pieces % lanes * 8 > pieces:
        lanes //= 2
    return lanes


def accumulator_dtype(linear: Linear) -> str:
    """float16 only where the function itself sums in it: float32 sums halve the waves."""
    operands = (linear.activation, linear.weights.value, linear.total)
    return "float16" if {tir.dtype_of(value) for value in operands} == {"float16"} else "float32"


def default_config(dtype: str, max_rows: int | None, max_threads: int) -> MatmulConfig:
    """The config for sums of this type, and up to `max_rows` rows or any number."""
    default = MatmulConfig()
    tallest = default.rows if dtype == "float16" else default.rows // 2
    rows = next(width for width in _VECTOR_WIDTHS if width >= min(max_rows or tallest, tallest))
    threads_x = min(default.threads_x, max_threads)
    threads_y = min(default.threads_y, max_threads // threads_x)
    if max_rows is not None and max_rows < rows * threads_y:
        # Lanes that would have no rows take further columns, so that waves stay full.
        tiles = 1 << (-(-max_rows // rows) - 1).bit_length()
        threads_x, threads_y = threads_x * max(threads_y // tiles, 1), min(tiles, threads_y)
    return MatmulConfig(rows, default.columns, threads_x, threads_y)


def tile_variations(config: MatmulConfig, max_threads: int, any_tile: bool) -> list[MatmulConfig]:
    """The config, then other work-groups and, if `any_tile`, other tiles: what is worth timing."""
    found = [config, *(replace(config, threads_x=x, threads_y=y) for x, y in _WORK_GROUPS)]
    if any_tile:
        rows = max(config.rows // 2, _VECTOR_WIDTHS[0])
        found += [replace(config, rows=r, columns=c) for r in (config.rows, rows) for c in (4, 8)]
    return [it for it in dict.fromkeys(found) if it.threads_x * it.threads_y <= max_threads]


def short_query_variations(
    config: ShortQueryConfig, max_threads: int, max_local_bytes: int
) -> list[ShortQueryConfig]:
    """The config, then those with half or twice the strips, the lanes, or one for the other."""
    limit = min(max_threads, max_local_bytes // (4 * config.rows * config.piece.columns))
    factors = ((1, 1), (0.5, 1), (2, 1), (1, 0.5), (1, 2), (2, 0.5), (0.5, 2))
    sizes = [(int(config.strips * a), int(config.lanes * b)) for a, b in factors]
    return [
        replace(config, strips=strips, lanes=lanes)
        for strips, lanes in dict.fromkeys(sizes)
        if _ADJACENT_THREADS <= strips * lanes <= limit
    ]
