"""Reads chunks of queries and keys, with or without RoPE."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention import memory
from dlight_ext.gpu.adreno.attention.config import CHUNK
from dlight_ext.gpu.attention import Sequence, rotated_pair
from dlight_ext.gpu.tiles import Fragment, SharedTile, Tile
from dlight_ext.patterns import Attention
from dlight_ext.tir import ir, tirx

# Their sum is 2 pi. The first has 8 bits, so its product with up to 65,536 turns is exact.
_TURN = (6.28125, 2 * math.pi - 6.28125)
# Of Taylor's series, which between -pi and pi leave less than float32's rounding.
_TERMS = 10


@dataclass(frozen=True, eq=False)
class Operand:
    """One query or key. Only RoPE needs its position."""

    tensor: tir.Buffer
    line: tir.Expr
    position: tir.Expr | None


class Operands:
    """Of one sequence and KV head."""

    def __init__(self, attention: Attention, sequence: Sequence, kv_head: tir.Expr) -> None:
        self._attention, self._sequence, self._kv_head = attention, sequence, kv_head
        self.rotates = False

    def turn_on_rope(self, thread: tir.Expr, threads: int) -> None:
        """All of a work-group's threads must do this together, before they read anything."""
        self._attention = _with_tabulated_rope(self._attention, thread, threads)
        self.rotates = True

    def query(self, row: b.Index) -> Operand:
        """Rows past the last repeat it."""
        sequence = self._sequence
        row = b.variable("row", b.minimum(row, sequence.rows - 1))
        first = sequence.query(*sequence.row_indices(self._kv_head, row), 0)
        return self._operand(first, lambda: sequence.query_position(sequence.token_of(row)))

    def key(self, key: b.Index) -> Operand:
        """Keys past the last repeat it."""
        sequence = self._sequence
        key = b.variable("key", b.minimum(key, sequence.keys - 1))
        first = sequence.place_of(key).key(self._kv_head, 0)
        return self._operand(first, lambda: sequence.key_position(key))

    def _operand(self, first: tir.Load, position: Callable[[], tir.Expr]) -> Operand:
        kept = b.variable("position", position()) if self.rotates else None
        return Operand(first.source, memory.line_of(first), kept)

    def chunk(self, operand: Operand, index: b.Index) -> Tile:
        """With RoPE, half of a chunk is the other half's partners: a dot product has no order."""
        chunk, half = Fragment("chunk", [CHUNK], "float32"), CHUNK // 2
        if operand.position is None:
            width = memory.widest(self._attention.dtype)
            for part in range(CHUNK // width):
                vector = memory.read(
                    operand.tensor, operand.line, index * (CHUNK // width) + part, width
                )
                chunk[b.vector(part * width, width)] = vector
            return chunk
        for first, vector in ((0, index), (half, index + self._attention.head_dim // CHUNK)):
            chunk[b.vector(first, half)] = memory.read(operand.tensor, operand.line, vector, half)
        with b.loop(half, "pair", unroll=True) as i:
            pair = chunk[i], chunk[half + i]
            rotated = rotated_pair(self._attention, operand.position, index * half + i, *pair)
            chunk[i], chunk[half + i] = (b.variable("rotated", _with_series(it)) for it in rotated)
        return chunk


def _with_tabulated_rope(attention: Attention, thread: tir.Expr, threads: int) -> Attention:
    """Keeps the frequencies in local memory: a power takes hundreds of instructions."""
    rope, size = attention.rope, attention.head_dim
    assert rope
    candidates = [
        it
        for it in tir.find(rope.cos, tir.Expr)
        if any(tir.calls(call, "pow") for call in tir.find(it, ir.Call))
        and not tir.uses(it, [rope.scaled_position])
    ]
    if not candidates:
        return attention
    frequency = max(candidates, key=lambda it: len(tir.find(it, tir.Expr)))
    # If partners read the same entry, the compiler sees that they share their sine and cosine.
    partners = tir.substitute(frequency, {rope.dimension: rope.dimension + size // 2})
    if tir.same(tir.simplify(frequency), tir.simplify(partners)):
        size //= 2
    table = SharedTile.allocate("frequencies", [size], tir.dtype_of(frequency))
    with b.rolled_loop(b.share(size, thread, threads), "iteration") as iteration:
        d = b.variable("d", iteration * threads + thread)
        table[d] = tir.substitute(frequency, {rope.dimension: d})
    b.barrier()
    cos, sin = tir.replace([rope.cos, rope.sin], frequency, table[rope.dimension % size])
    return replace(attention, rope=replace(rope, cos=cos, sin=sin))


def _with_series(value: tir.Expr) -> tir.Expr:
    """OpenCL's sine is exact for any angle, which takes far more instructions and registers."""

    def series(call: ir.Call) -> tir.Expr:
        if not (tir.calls(call, "sin") or tir.calls(call, "cos")):
            return call
        angle, is_odd = b.variable("angle", call.args[0]), tir.calls(call, "sin")
        turns = tirx.call_pure_extern("float32", "rint", angle * _float(0.5 / math.pi))
        turns = b.variable("turns", turns)
        for part in _TURN:
            b.assign(angle, angle - turns * _float(part))
        square = b.variable("square", angle * angle)
        terms = [_float((-1) ** n / math.factorial(2 * n + is_odd)) for n in range(_TERMS)]
        total = terms.pop()
        for term in reversed(terms):
            total = total * square + term
        return total * angle if is_odd else total

    return tir.rewrite(value, ir.Call, series)


def _float(value: float) -> tir.Expr:
    return tir.cast(value, "float32")
