"""The split and RoPE: a block finds one token's angles once, and rotates many heads by them.

A job is two vectors of one head, which hold each other's partners. A thread has up to three.
"""

import math

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.indexing.launches import VECTOR_BYTES
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tensor, Tile
from dlight_ext.patterns import SplitRope
from dlight_ext.tir import ir, tirx

_THREADS, _WARP = 128, 32
_MOST_TURNS, _LEAN_TURNS = 3, 1
_FACTORS_AT_ONCE = 4


def rope_width(rope: SplitRope) -> int:
    most = VECTOR_BYTES * 8 // tir.bits_of(rope.dtype)
    return math.gcd(most, rope.rotary_dim // 2, rope.head_dim // 2)


def rope_kernel(rope: SplitRope, max_threads: int, lean: bool) -> tirx.Stmt:
    """A `lean` one is for a thread that has 64 registers."""
    return b.build(_Kernel(rope, max_threads, _LEAN_TURNS if lean else _MOST_TURNS).emit)


class _Kernel:
    def __init__(self, rope: SplitRope, max_threads: int, most_turns: int) -> None:
        self._rope, self._width = rope, rope_width(rope)
        self._jobs_per_head = rope.head_dim // (2 * self._width)
        self._jobs = sum(rope.heads) * self._jobs_per_head
        self._threads = min(_THREADS, max_threads, b.ceildiv(self._jobs, _WARP) * _WARP)
        self._blocks = b.ceildiv(self._jobs, self._threads * most_turns)
        self._turns = b.ceildiv(self._jobs, self._threads * self._blocks)

    def emit(self) -> None:
        rope, width = self._rope, self._width
        with (
            b.threads(self._blocks, "blockIdx.y") as part,
            b.threads(b.int32(rope.token_count), "blockIdx.x") as block,
            b.threads(self._threads, "threadIdx.x") as thread,
        ):
            token = tir.cast(block, tir.dtype_of(rope.token_count))
            jobs = [(part * self._turns + it) * self._threads + thread for it in range(self._turns)]
            # The loads are under way while the angles are found.
            x = Fragment("x", [self._turns, 2, width], rope.dtype)
            for turn, job in enumerate(jobs):
                head, _, columns = self._place(b.minimum(job, self._jobs - 1))
                for side, column in enumerate(columns):
                    x[turn, side, :] = Tensor(rope.qkv)[token, head, b.vector(column, width)]
            factors = self._tabulate(token, thread)
            for turn, job in enumerate(jobs):
                with b.when_at_run_time(job < self._jobs):
                    self._finish(x.row(turn), factors, token, job)

    def _place(self, job: tir.Expr) -> tuple[tir.Expr, tir.Expr, tuple[b.Index, b.Index]]:
        """The head, the first of the job's pairs in it, and where its two vectors start."""
        rope, width, half = self._rope, self._width, self._rope.rotary_dim // 2
        head = b.variable("head", job // self._jobs_per_head)
        vector = b.variable("vector", job % self._jobs_per_head)
        first, second = 2 * vector, 2 * vector + 1
        if not rope.is_interleaved:
            is_rotated = rope.rotary_dim == rope.head_dim or vector < half // width
            first = b.variable("first", b.select(is_rotated, vector, first))
            second = b.variable("second", b.select(is_rotated, vector + half // width, second))
        return head, vector * width, (first * width, second * width)

    def _tabulate(self, token: tir.Expr, thread: tir.Expr) -> Tile:
        """As [cosine or sine][first or second of a pair, if their angles differ][pair]."""
        rope, half = self._rope, self._rope.rotary_dim // 2
        sides = 1 if rope.pairs_share_angles else 2
        table = SharedTile.allocate("factors", [2, sides, half], "float32")
        turns = b.variable(
            "turns", b.select(rope.applies, b.share(sides * half, thread, self._threads), 0)
        )
        with b.rolled_loop(turns, "turn") as turn:
            angle = b.variable("angle", turn * self._threads + thread)
            side, pair = (0, angle) if sides == 1 else (angle // half, angle % half)
            d = b.variable("d", 2 * pair + side if rope.is_interleaved else side * half + pair)
            factors = tir.substitute([rope.cos, rope.sin], {rope.token: token, rope.dimension: d})
            table[0, side, pair], table[1, side, pair] = _with_each_power_once(factors)
        b.barrier()
        return table

    def _finish(self, x: Tile, factors: Tile, token: tir.Expr, job: tir.Expr) -> None:
        rope, (head, pair, columns) = self._rope, self._place(job)
        has_angle = rope.rotary_dim == rope.head_dim or pair < rope.rotary_dim // 2
        with b.when_at_run_time(rope.applies, head < sum(rope.heads[:2]), has_angle):
            self._rotate(x, factors, pair)
        first_head = 0
        for output, heads in zip(rope.outputs, rope.heads, strict=True):
            with b.when(first_head == 0 or first_head <= head, head < first_head + heads):
                for side, column in enumerate(columns):
                    at = token, head - first_head, b.vector(column, self._width)
                    Tensor(output)[at] = x[side, :]
            first_head += heads

    def _rotate(self, x: Tile, factors: Tile, first_pair: tir.Expr) -> None:
        """In place."""
        rope, sides, count = self._rope, factors.shape[1], math.gcd(self._width, _FACTORS_AT_ONCE)
        by_side = x.view([2, self._width], [1, 2]) if rope.is_interleaved else x
        for start in range(0, self._width, count):
            pairs = b.vector(first_pair + start, count)
            cos, sin = (
                [Fragment.of_vector(name, factors[row, side, pairs]) for side in range(sides)]
                for row, name in enumerate(("cos", "sin"))
            )
            with b.loop(count, "pair", unroll=True) as i:
                low, high = (
                    b.variable("x", tir.cast(by_side[it, start + i], "float32")) for it in (0, 1)
                )
                by_side[0, start + i] = tir.cast(cos[0][i] * low - sin[0][i] * high, rope.dtype)
                by_side[1, start + i] = tir.cast(cos[-1][i] * high + sin[-1][i] * low, rope.dtype)


def _with_each_power_once(factors: list[tir.Expr]) -> list[tir.Expr]:
    """A scaling uses the frequency several times, and a power takes hundreds of instructions."""
    powers = [it for it in tir.find(factors, ir.Call) if tir.calls(it, "pow")]
    if not powers or tir.find(powers[0], tir.Load):
        return factors
    return list(tir.replace(factors, powers[0], b.variable("power", powers[0])))
