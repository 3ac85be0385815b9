"""What the attention kernels of every target share. Most of it runs on the device.

The heads of a group share their keys, so a sequence's rows for one KV head are its tokens times
the group: row r is head `r % group` of token `r // group`. Keys are numbered from 0 in each
sequence, whatever pages they lie in.
"""

import math
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.patterns import Attention, DenseAttention
from dlight_ext.patterns.dense_attention import Rows
from dlight_ext.tir import ir, tirx

# The greatest score, and so the log-sum-exp, of a row that sees no key. TVM's merge expects it.
NO_SCORE = -5e4


def tile_count(attention: Attention, tile_rows: int) -> tir.Expr:
    """Enough tiles for one KV head, from shapes alone. A prefill's sequence may leave one empty."""
    if isinstance(attention, DenseAttention):
        return b.int32(attention.sequence_count * b.ceildiv(attention.token.extent, tile_rows))
    if attention.is_decode:
        return attention.sequence_count * b.ceildiv(attention.group, tile_rows)
    return b.divide(attention.token_count * attention.group, tile_rows) + attention.sequence_count


def find_tile(attention: Attention, tile: b.Index, tile_rows: int) -> tuple["Sequence", b.Index]:
    """A tile's sequence and first row. The tile is empty unless that is below `sequence.rows`."""
    if isinstance(attention, DenseAttention):
        each = b.ceildiv(b.int32(attention.token.extent), tile_rows)
        index = b.variable("sequence", b.divide(tile, each))
        return DenseSequence(attention, index), b.variable(
            "first_row", (tile - index * each) * tile_rows
        )
    starts = attention.query_starts
    if starts is None:
        each = b.ceildiv(attention.group, tile_rows)
        return Sequence(attention, b.divide(tile, each)), tile % each * tile_rows if each > 1 else 0

    def first_tile(sequence: tir.Expr) -> tir.Expr:
        """One spare tile for each sequence makes this a formula, which can be bisected."""
        return b.divide(tir.load(starts, sequence) * attention.group, tile_rows) + sequence

    low = b.last_that("sequence", attention.sequence_count, lambda it: first_tile(it) <= tile)
    sequence, place = Sequence(attention, low), tile - first_tile(low)
    return sequence, b.variable("first_row", b.select(place < 0, sequence.rows, place * tile_rows))


def alignment_check(pages: tir.Buffer, width: int) -> tirx.Stmt:
    """For the host. It stops a call whose pages are a view that splits vectors of this width."""
    size = width * tir.bits_of(str(pages.dtype)) // 8
    problem = ir.StringImm(f"the KV cache's pages must start at a multiple of {size} bytes")
    is_aligned = tirx.EQ(tir.cast(pages.elem_offset, "int64") % width, tir.cast(0, "int64"))
    return tirx.AssertStmt(is_aligned, ir.StringImm("ValueError"), [problem])


def score_scale(attention: Attention) -> tir.Expr:
    """Turns a product of a query and a key into a power of 2."""
    assert attention.sm_scale is not None
    return attention.sm_scale * tir.cast(math.log2(math.e), "float32")


def rotates(attention: Attention) -> tir.Expr:
    """Whether this call applies RoPE to the queries and keys. The host can evaluate it too."""
    assert attention.rope
    return tirx.EQ(attention.rope.mode, tir.cast(1, "int32"))


def rotated_pair(
    attention: Attention, position: tir.Expr, d: b.Index, low: tir.Expr, high: tir.Expr
) -> tuple[tir.Expr, tir.Expr]:
    """Elements `d` and `d + head_dim // 2` after RoPE, in float32, from their values before it."""
    assert attention.rope
    low, high = tir.cast(low, "float32"), tir.cast(high, "float32")
    low_cos, low_sin = attention.rope.factors(position, d)
    high_cos, high_sin = attention.rope.factors(position, d + attention.head_dim // 2)
    return low_cos * low - low_sin * high, high_cos * high + high_sin * low


@dataclass(frozen=True, eq=False)
class KeyPlace:
    """Where one key and its value are stored. A `d` may be `lanes(...)`."""

    attention: Attention
    page: b.Index | None
    slot: b.Index

    def key(self, kv_head: b.Index, d: b.Index) -> tir.Load:
        return self._element(0, self.attention.keys, kv_head, d)

    def value(self, kv_head: b.Index, d: b.Index) -> tir.Load:
        return self._element(1, self.attention.values, kv_head, d)

    @property
    def steps(self) -> tuple[b.Index, b.Index]:
        """The elements from a key to that of the next slot, and the same for a value."""
        attention = self.attention
        heads = attention.kv_heads if self.page is None else 1
        return heads * attention.head_dim, heads * attention.value_dim

    def _element(self, half: int, ragged: tir.Buffer, kv_head: b.Index, d: b.Index) -> tir.Load:
        if self.page is None:
            return tir.load(ragged, self.slot, kv_head, d)
        return tir.load(self.attention.pages, self.page, half, kv_head, self.slot, d)


class Sequence:
    """One sequence's sizes, which making this reads into variables, and its addresses and mask."""

    def __init__(self, attention: Attention, index: b.Index) -> None:
        self._attention, self.index = attention, index
        self.first_token: b.Index = index
        self.tokens: b.Index = 1
        if attention.query_starts is not None:
            self.first_token, self.tokens = _span("token", attention.query_starts, index)
        self.rows = self.tokens * attention.group
        self._first_entry, entries = _span("entry", attention.key_starts, index)
        self.sinks: b.Index = 0
        self.gap: b.Index = 0
        self.keys = entries
        if attention.pages is None:
            return
        if attention.slides:
            in_last_page, gap_end, sinks = (tir.load(attention.lengths, i, index) for i in range(3))
            self.sinks = b.variable("sinks", sinks)
            self.gap = b.variable("gap", gap_end - self.sinks)
        else:
            in_last_page = tir.load(attention.lengths, index)
        keys = (entries - 1) * attention.page_size + in_last_page - self.gap
        self.keys = b.variable("keys", b.select(entries > 0, keys, 0))

    def token_of(self, row: b.Index) -> b.Index:
        """Within the sequence."""
        return b.divide(row, self._attention.group)

    def row_indices(self, kv_head: b.Index, row: b.Index) -> tuple[b.Index, b.Index]:
        """The token and the head, as the queries, the output and `lse` are indexed."""
        group, token = self._attention.group, self.token_of(row)
        return self.first_token + token, kv_head * group + (row - token * group)

    def query(self, token: b.Index, head: b.Index, d: b.Index) -> tir.Load:
        """By `row_indices`, as is `output`."""
        return tir.load(self._attention.queries, token, head, d)

    def output(self, token: b.Index, head: b.Index, d: b.Index) -> tir.Load:
        return tir.load(self._attention.output, token, head, d)

    def place(self, page: b.Index | None, slot: b.Index) -> KeyPlace:
        """From the parts of what `place_of` gave."""
        return KeyPlace(self._attention, page, slot)

    def first_visible(self, token: b.Index) -> b.Index:
        """The first key that a token sees. It never falls from one token to the next."""
        attention = self._attention
        if attention.causal is None or attention.window <= 0:
            return 0
        past = b.maximum(attention.window - 1 - token, 0)
        return b.select(attention.causal > 0, b.maximum(self.keys - past, 0), 0)

    def end_of_visible(self, token: b.Index) -> b.Index:
        """One past the last, between 0 and `keys`. It never falls either.

        With a window, the cache holds only what came before the first token.
        """
        attention = self._attention
        if attention.causal is None or attention.window > 0:
            return self.keys
        later_tokens = b.maximum(self.tokens - 1 - token, 0)
        return b.select(attention.causal > 0, b.maximum(self.keys - later_tokens, 0), self.keys)

    def stored_index(self, key: b.Index) -> b.Index:
        """A key's place among the slots of the sequence's pages."""
        return key + b.select(key < self.sinks, 0, self.gap) if self._attention.slides else key

    def place_of(self, key: b.Index) -> KeyPlace:
        """For a key from 0 to below `keys`: any other would read outside the page table."""
        attention = self._attention
        if attention.pages is None:
            return KeyPlace(attention, None, self._first_entry + key)
        stored = b.variable("stored", tir.cast(self.stored_index(key), "uint32"))
        size = b.word(attention.page_size)
        entry = self._first_entry + tir.cast(tirx.truncdiv(stored, size), "int32")
        page = b.variable("page", tir.load(attention.page_table, entry))
        return KeyPlace(attention, page, tir.cast(tirx.truncmod(stored, size), "int32"))

    def query_position(self, token: b.Index) -> tir.Expr:
        """For RoPE, of a token within the sequence."""
        return tir.load(self._attention.query_positions, self.first_token + token)

    def key_position(self, key: b.Index) -> tir.Expr:
        return tir.load(self._attention.key_positions, self.index) + key


class DenseSequence(Sequence):
    """Its one head's tokens and keys are numbered from 0, and lie at equal steps."""

    def __init__(self, attention: DenseAttention, index: b.Index) -> None:
        self._attention = self._dense = attention
        self.index, self.first_token = index, 0
        self.tokens = self.rows = tir.cast(attention.token.extent, "int32")
        self.keys = tir.cast(attention.key.extent, "int32")
        self._batch: dict[tir.Var, b.Index] = {}
        for axis in reversed(attention.batch[1:]):
            size = b.int32(axis.extent)
            outer = b.variable("outer", b.divide(index, size))
            self._batch[axis.var], index = b.variable("batch", index - outer * size), outer
        self._batch |= {axis.var: index for axis in attention.batch[:1]}
        tensors = (
            attention.query_rows,
            attention.key_rows,
            attention.value_rows,
            attention.output_rows,
        )
        self._starts = {
            it: b.variable("first_line", b.int32(tir.substitute(it.start, self._batch)))
            for it in tensors
        }

    def element(self, rows: Rows, position: b.Index, d: b.Index) -> tir.Load:
        """With the tensor read as a matrix."""
        tensor, line = rows.first.source, self._starts[rows] + position * b.int32(rows.step)
        return tir.load(tensor, *[0] * (len(tensor.shape) - 2), line, d)

    def query(self, token: b.Index, head: b.Index, d: b.Index) -> tir.Load:
        return self.element(self._dense.query_rows, token, d)

    def output(self, token: b.Index, head: b.Index, d: b.Index) -> tir.Load:
        return self.element(self._dense.output_rows, token, d)

    def place(self, page: b.Index | None, slot: b.Index) -> KeyPlace:
        return _DensePlace(self._dense, None, slot, self)

    def place_of(self, key: b.Index) -> KeyPlace:
        return self.place(None, key)

    def end_of_visible(self, token: b.Index) -> b.Index:
        if (offset := self._dense.causal_offset) is None:
            return self.keys
        # Any larger offset means the same, and might not fit in 32 bits.
        offset = tirx.max(tirx.min(offset, self._dense.key.extent), -self._dense.token.extent)
        return b.maximum(b.minimum(token + 1 + b.int32(offset), self.keys), 0)

    def score(self, product: tir.Expr, row: b.Index, key: b.Index) -> tir.Expr:
        """As the function has it, in powers of e. Rows and keys past the last repeat it."""
        dense = self._dense
        # In variables, because TVM might drop a clamp by a condition of the function's own.
        place = {
            axis.var: b.variable(name, b.minimum(index, count - 1))
            for name, axis, index, count in (
                ("token", dense.token, row, self.rows),
                ("key", dense.key, key, self.keys),
            )
            if tir.uses(dense.score, [axis.var])
        }
        return tir.substitute(dense.score, {**self._batch, **place, dense.product: product})

    def inverse(self, row_sum: tir.Expr) -> tir.Expr:
        """What a row's outputs are multiplied by. Where this is 0, they are 0 even if NaN."""
        zero = tir.cast(0, "float32")
        is_kept = {"none": self.keys > 0, "masked": tirx.NE(row_sum, zero), "nan": row_sum > zero}
        return tirx.Select(is_kept[self._dense.cleared], 1 / row_sum, zero)


@dataclass(frozen=True, eq=False)
class _DensePlace(KeyPlace):
    attention: DenseAttention
    sequence: DenseSequence

    def key(self, kv_head: b.Index, d: b.Index) -> tir.Load:
        return self.sequence.element(self.attention.key_rows, self.slot, d)

    def value(self, kv_head: b.Index, d: b.Index) -> tir.Load:
        return self.sequence.element(self.attention.value_rows, self.slot, d)

    @property
    def steps(self) -> tuple[b.Index, b.Index]:
        it = self.attention
        return it.key_rows.step * it.head_dim, it.value_rows.step * it.value_dim


def normalised(output: tir.Expr, inverse: tir.Expr) -> tir.Expr:
    """By a `DenseSequence.inverse`."""
    zero = tir.cast(0, "float32")
    return tirx.Select(tirx.EQ(inverse, zero), zero, output * inverse)


def _span(name: str, starts: tir.Buffer, index: b.Index) -> tuple[b.Index, b.Index]:
    first = b.variable(f"first_{name}", tir.load(starts, index))
    return first, b.variable(f"{name}_count", tir.load(starts, index + 1) - first)
