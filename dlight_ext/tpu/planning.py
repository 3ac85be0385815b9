"""Tile sizes, as a pure function of a matmul's shape and types and the TPU's generation."""

import math
from dataclasses import dataclass

from dlight_ext.tpu.chips import Chip

LANES = 128
# An int8 register holds 32 rows, and a bfloat16 register half as many.
_ROW_UNIT = 32
_MAX_ROWS = 512
_MAX_COLUMNS = 512
_MAX_DEPTH = 4096
# Rows and columns. A wide tile gives the matrix unit work while the rows are being quantized.
_WHOLE_ROW_TILES = ((1024, 1024), (512, 1024), (512, 512), (256, 512), (256, 256), (128, 256))
# Spills, and the compiler's own scratch.
_RESERVE = 2 * 2**20


@dataclass(frozen=True)
class Problem:
    """What the size of a tile depends on.

    `group` is how many weights along K share a scale, if the kernel applies one. `epilogue_bytes`
    is what the outputs and the epilogue's operands take for each element of the result.
    """

    m: int
    n: int
    k: int
    activation_bytes: int
    weight_bits: int
    group: int | None = None
    quantizes: bool = False
    epilogue_bytes: int = 2


@dataclass(frozen=True)
class Tiles:
    m: int
    n: int
    k: int

    def __str__(self) -> str:
        return f"{self.m}x{self.n}x{self.k}"


def plan_tiles(problem: Problem, chip: Chip) -> Tiles:
    """The first candidate that fits in VMEM."""
    tiles = _candidates(problem)
    return next((t for t in tiles if vmem_bytes(problem, t) <= chip.vmem_limit), tiles[-1])


def _candidates(problem: Problem) -> list[Tiles]:
    depth_unit = math.lcm(LANES, problem.group or 1)

    def tiles(rows: int, columns: int, depth: int) -> Tiles:
        return Tiles(
            _even_tile(problem.m, rows, _ROW_UNIT if problem.quantizes else _ROW_UNIT // 2),
            min(problem.n, _even_tile(problem.n, columns, 2 * LANES)),
            _even_tile(problem.k, depth, depth_unit),
        )

    # With all of K in one tile, rows are quantized once and need no pass to find their peaks.
    whole_rows = [
        tiles(rows, columns, problem.k) for rows, columns in _WHOLE_ROW_TILES if problem.quantizes
    ]
    split = [tiles(_MAX_ROWS, _MAX_COLUMNS, _MAX_DEPTH >> halvings) for halvings in range(4)]
    return [*whole_rows, *split, tiles(128, 256, 512)]


def _even_tile(size: int, largest: int, unit: int) -> int:
    """A multiple of `unit` that covers `size` in as few steps as `largest` would, wasting least."""
    steps = math.ceil(size / largest)
    return math.ceil(size / steps / unit) * unit


def vmem_bytes(problem: Problem, tiles: Tiles) -> int:
    """An upper estimate, which the tests hold against the real compiler."""
    rows = math.ceil(tiles.m / _ROW_UNIT) * _ROW_UNIT
    columns = math.ceil(tiles.n / LANES) * LANES
    activations, weights, results = rows * tiles.k, tiles.k * columns, rows * columns
    scales_and_zeros = 2 * 4 * weights // (problem.group or tiles.k)
    blocks = (
        activations * problem.activation_bytes
        + weights * problem.weight_bits // 8
        + scales_and_zeros
        + results * problem.epilogue_bytes
    )
    # A value that the kernel computes and reads twice may be spilled whole.
    if problem.quantizes:
        values = activations * (2 + problem.activation_bytes) + weights
    else:
        # A float32 product is made of products of three bfloat16 parts.
        operand_bytes = 2 if problem.activation_bytes == 2 else 12
        values = (activations + weights) * operand_bytes
    double_buffered = 2 * blocks
    return double_buffered + values + 3 * 4 * results + _RESERVE
