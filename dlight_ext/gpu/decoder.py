"""Turns a piece's stored elements into weights: floats, or bytes for dot products."""

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import replace

from dlight_ext import tir
from dlight_ext.gpu import bit_fields, small_floats
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import Code
from dlight_ext.gpu.instructions import Instructions
from dlight_ext.gpu.pieces import CHUNK, PieceLayout
from dlight_ext.patterns import BitField, Source, WeightFormat
from dlight_ext.tir import ir, tirx

QUAD = 4


def held_format(layout: PieceLayout) -> WeightFormat | None:
    """The format, if every code of a piece has a fixed place in a thread's registers."""
    format, piece = layout.linear.weights.format, layout.piece
    if format is None or not all(map(layout.holds, layout.linear.weights.sources)):
        return None
    lengths = {"n": piece.columns, "k": piece.depth}
    return format if all(lengths[f.axis] % len(f.shifts) == 0 for f in format.fields) else None


def byte_order(format: WeightFormat) -> tuple[int, ...]:
    """The order in which `quad` gives a chunk's weights. Nibbles part most cheaply by parity."""
    field = format.fields[0]
    nibbles = field.axis == "k" and field.bits == 4
    return (0, 2, 4, 6, 1, 3, 5, 7) if nibbles else tuple(range(CHUNK))


def is_finite_past_k(layout: PieceLayout) -> bool:
    """Whether the weights past K are finite, made of zeros or of what a vector brings along."""
    weights, depth = layout.linear.weights, layout.linear.depth
    for source in weights.sources:
        if "float" in source.dtype and source.contiguous == "k" and source.k_step:
            stored = tir.constant(source.load.source.shape[-1])
            if stored is None or stored > b.ceildiv(depth, source.k_step):
                return False
    is_plain = isinstance(weights.value, tir.Load) or (weights.format and weights.format.is_integer)
    return bool(is_plain) and not any(tir.find(weights.value, it) for it in (tirx.Div, ir.Call))


class Decoder(ABC):
    """Decodes piece number `piece` of strip number `strip`.

    Shared values are bound on first use, so all calls must be in one scope. With `ragged`, the
    piece may reach past K, where weights are then finite, for activations of zero to cancel.
    """

    def __init__(
        self,
        layout: PieceLayout,
        instructions: Instructions,
        strip: tir.Expr,
        piece: tir.Expr,
        ragged: bool,
    ) -> None:
        self._layout, self._instructions = layout, instructions
        self._strip, self._piece = strip, piece
        self._linear, self._format = layout.linear, held_format(layout)
        self._blanks_past_k = ragged and not is_finite_past_k(layout)
        # How many of the piece's weights have left the registers, from their front.
        self._passed: b.Index = 0
        self._bound: dict[Hashable, tir.Expr] = {}

    def single(self, column: int, k: int) -> tir.Expr:
        """The weight as a float32."""
        if (format := self._format) is None:
            weight = self._to_float32(self.as_written(self._linear.weights.value, column, k))
        else:
            weight = self._centred(format, column, k) * self.scale(format, column, k)
        if not self._blanks_past_k:
            return weight
        inside = self._piece * self._layout.piece.depth + k < self._linear.depth
        return b.or_zero(inside, weight)

    def scale(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        return self.of_group(format.scale, column, k)

    def _centred(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        code = self._code(format, column, k)
        if not format.is_integer:
            byte = code.word >> b.word(code.shift)
            return small_floats.decode(byte, format.encoding, self._instructions)
        biased, power = bit_fields.biased_float(code, self._instructions)
        centred = biased - tir.cast(power + (format.whole_zero or 0), "float32")
        if format.whole_zero is not None:
            return centred
        # Bound, or TVM would merge the two subtractions and round the zero point away.
        return b.variable("code", centred) - self.of_group(format.zero, column, k)

    def _to_float32(self, value: tir.Expr) -> tir.Expr:
        return tir.cast(value, "float32")

    def stored_bytes(self, column: int, k: int) -> tir.Expr:
        """Four weights of an 8-bit type, from k on, as one word."""
        weights, places = self._linear.weights, range(0, 32, 8)
        if isinstance(weights.value, tir.Load) and self._layout.holds(weights.sources[0]):
            codes = [Code(*self._bits(weights.sources[0], column, k + i), 8) for i in range(QUAD)]
        else:
            values = (self.as_written(weights.value, column, k + i) for i in range(QUAD))
            codes = [Code(tir.cast(value, "uint32"), 0, 8) for value in values]
        return bit_fields.gather(codes, places)

    def quad(self, column: int, index: int) -> tir.Expr:
        """Four codes as bytes: the piece's `index`-th four in `byte_order`."""
        format = self._format
        assert format is not None
        chunk, start = divmod(index * QUAD, CHUNK)
        ks = [chunk * CHUNK + offset for offset in byte_order(format)[start : start + QUAD]]

        def plane(field: BitField) -> tir.Expr:
            codes = [self._field(field, column, k) for k in ks]
            return bit_fields.gather(codes, [8 * byte + field.offset for byte in range(QUAD)])

        def joined() -> tir.Expr:
            codes = functools.reduce(operator.or_, map(plane, format.fields))
            flips = format.flipped_bits * 0x01010101
            return codes ^ b.word(flips) if flips else codes

        return self._once((column, index), joined)

    def of_group(self, value: tir.Expr, column: int, k: int) -> tir.Expr:
        """A format's zero or scale, as a float32."""
        key = (value, column, self._group(k))
        return self._once(key, lambda: self._to_float32(self.as_written(value, column, k)))

    def as_written(self, value: tir.Expr, column: int, k: int) -> tir.Expr:
        linear, piece = self._linear, self._layout.piece
        n_var, k_var = linear.n.var, linear.k.var
        at = {
            n_var: tir.cast(self._strip, tir.dtype_of(n_var)) * piece.columns + column,
            k_var: tir.cast(self._piece, tir.dtype_of(k_var)) * piece.depth + k + self._passed,
        }

        def element(load: tir.Load) -> tir.Expr:
            source = linear.weights.source_of(load)
            if self._layout.holds(source):
                return self._element(source, column, k)
            inside = {a.var: tirx.min(at[a.var], a.extent - 1) for a in (linear.n, linear.k)}
            return tir.substitute(load, inside)

        return tir.substitute(tir.rewrite(value, tir.Load, element), at)

    @abstractmethod
    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        """The weight's element of a source that the layout holds."""

    @abstractmethod
    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        """The same as a uint32 that contains it, and the bit where it starts."""

    def _code(self, format: WeightFormat, column: int, k: int) -> Code:
        if len(format.fields) == 1:
            return replace(self._field(format.fields[0], column, k), flipped=format.flipped_bits)
        index, byte = divmod(k - k % CHUNK + byte_order(format).index(k % CHUNK), QUAD)
        return Code(self.quad(column, index), 8 * byte, format.bits)

    def _field(self, field: BitField, column: int, k: int) -> Code:
        word, start = self._bits(field.source, column, k)
        shift = field.shifts[(k if field.axis == "k" else column) % len(field.shifts)]
        return Code(word, start + shift, field.bits)

    def _group(self, k: int) -> int:
        assert self._format is not None
        return k // (self._format.group_size or self._layout.piece.depth)

    def _once(self, key: Hashable, make: Callable[[], tir.Expr]) -> tir.Expr:
        if key not in self._bound:
            self._bound[key] = b.variable("shared", make())
        return self._bound[key]
