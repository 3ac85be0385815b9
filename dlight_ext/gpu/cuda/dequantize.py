"""A lane's fragment of the weights as raw words, and as operands for tensor cores."""

from collections.abc import Callable
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import Code, float_bits, mantissa_bits
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.cuda.tables import RegisterTable
from dlight_ext.gpu.dequantize import Dequantizer
from dlight_ext.gpu.layout import CHUNK, WORD_BYTES, Fetch, FragmentLayout
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.patterns import Source, WeightFormat
from dlight_ext.patterns.weights import FLOAT8S, Table
from dlight_ext.tir import tirx

_SIGNS = 0x80008000


class WordDequantizer(Dequantizer):
    """Reads `words`, which the layout's fetches have filled, with zeros past K."""

    def __init__(
        self,
        layout: FragmentLayout,
        words: Tile,
        column_group: tir.Expr,
        fragment: tir.Expr,
        ragged: bool,
    ) -> None:
        super().__init__(layout, ptx, column_group, fragment, ragged)
        self._words = words
        self._table: RegisterTable | None = None
        self._levels: dict[tuple[int, int], list[tir.Expr]] = {}

    def operand(self, column: int, k: int) -> tir.Expr:
        """A word of weights from k on, in their own type."""
        if tir.dtype_of(self._linear.activation) == "float32":
            return ptx.bits_of_float(self.single(column, k))
        if self._linear.is_integer:
            return self._in_place_for_mma(self.stored_bytes(column, k))
        return self._pair(column, k)

    def float8_operand(self, column: int, k: int, dtype: str) -> tir.Expr:
        """A word of float8 codes from k on, without their scale: as they are, or in float16."""
        format = self._format
        assert format is not None
        if dtype == format.encoding:
            return self._in_place_for_mma(self.packed_codes(column, k // WORD_BYTES))
        return _float8_pair(format.encoding, *(self._code(format, column, k + i) for i in (0, 1)))

    def _in_place_for_mma(self, word: tir.Expr) -> tir.Expr:
        """A loaded vector is not in mma's order, and ptxas would move its words for every mma."""
        if self._linear.weights.layout == "KN":
            return word
        picks = self._once("picks", None, lambda: ptx.opaque_picks(self._column_group))
        return ptx.pick_bytes(word, word, picks)

    def as_written(self, value: tir.Expr, column: int, k: int) -> tir.Expr:
        """Stored float8 numbers, such as NVFP4's scales, are converted two at a time."""
        converted, has_halves = {}, tir.dtype_of(self._linear.activation) == "float16"

        def named(cast: tirx.Cast) -> tir.Expr:
            if not isinstance(cast.value, tir.Load) or tir.dtype_of(cast.value) not in FLOAT8S:
                return cast
            if not self._layout.holds(source := self._linear.weights.source_of(cast.value)):
                return cast
            name, bits = tirx.Var("number", cast.ty), self._float8_as_half(source, column, k)
            number = ptx.from_bits(bits, "float16") if has_halves else ptx.float_of_half(bits)
            converted[name] = number
            return name

        value = tir.rewrite(value, tirx.Cast, named)
        return tir.substitute(super().as_written(value, column, k), converted)

    def _float8_as_half(self, source: Source, column: int, k: int) -> tir.Expr:
        fetch, index = self._layout.locate(source, column, k)
        word, shift = self._bits(source, column, k)
        codes = [Code(word, shift - shift % 16 + it, 8) for it in (0, 8)]
        pair = self._once("halves", (fetch, index // 2), lambda: _float8_pair(source.dtype, *codes))
        return pair >> b.word(index % 2 * 16)

    def _pair(self, column: int, k: int) -> tir.Expr:
        weights, format = self._linear.weights, self._format
        is_plain = isinstance(weights.value, tir.Load) and not self._blanks_past_k
        if is_plain and self._layout.holds(weights.sources[0]):
            low, high = (self._bits(weights.sources[0], column, k + i) for i in (0, 1))
            picks = [low[1] // 8, low[1] // 8 + 1, high[1] // 8 + 4, high[1] // 8 + 5]
            return ptx.permute(low[0], high[0], picks)
        dtype = weights.dtype
        if format is None or not _dequantizes_in_pairs(format, dtype) or self._blanks_past_k:
            return ptx.pair_of(*(tir.cast(self.single(column, k + i), dtype) for i in (0, 1)))
        pair = self._scaled(format, column, k)
        return ptx.clip_pair(dtype, pair, format.limit) if format.limit else pair

    def _scaled(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        dtype = self._linear.weights.dtype
        pair = self._unscaled(format, column, k)
        is_unscaled = format.offset is None and tir.same(format.scale, tir.cast(1, dtype))
        if format.is_float8 and is_unscaled:
            return pair
        scale = self._of_group(format.scale, column, k)
        if format.offset is None:
            return ptx.multiply_pairs(dtype, pair, scale)
        negated = self._once(
            "negated_offsets",
            (column, self._group(k), self._group(k + 1)),
            lambda: self._of_group(format.offset, column, k) ^ b.word(_SIGNS),
        )
        return ptx.multiply_add_pairs(dtype, pair, scale, negated)

    def _of_group(self, value: tir.Expr, column: int, k: int) -> tir.Expr:
        def both() -> tir.Expr:
            halves = (
                self._if_group_exists(self.as_written(value, column, i), i) for i in (k, k + 1)
            )
            return ptx.pair_of(*halves)

        key = column, self._group(k), self._group(k + 1)
        return self._once(f"{self._name_of(value)}_pair", key, both)

    def _unscaled(self, format: WeightFormat, column: int, k: int) -> tir.Expr:
        dtype = self._linear.weights.dtype
        if format.table:
            return self._looked_up_pair(format, format.table, column, k)
        codes = [self._code(format, column, k + i) for i in (0, 1)]
        if format.is_float8:
            pair = _float8_pair(format.encoding, *codes)
            if dtype == "float16":
                return pair
            halves = b.variable("halves", pair)
            floats = (ptx.float_of_half(halves >> b.word(shift)) for shift in (0, 16))
            low, high = map(ptx.bits_of_float, floats)
            return ptx.permute(low, high, (2, 3, 6, 7))
        pair, powers = _biased_pair(dtype, *codes)
        zero = format.whole_zero
        if format.zero_field and format.zero_field[0].bits <= mantissa_bits(dtype):
            field, zero = format.zero_field
            zeros, own = _biased_pair(dtype, *(self._field(field, column, k + i) for i in (0, 1)))
            pair = ptx.subtract_pairs(dtype, pair, zeros)
            powers = powers[0] - own[0], powers[1] - own[1]
        if zero is None and format.has_whole_zeros(below=1 << mantissa_bits(dtype)):
            zeros, negated = (
                self._of_group(format.zero, column, k),
                float_bits(dtype, *(-p for p in powers)),
            )
            key = column, self._group(k), self._group(k + 1), powers
            biased = self._once(
                "biased_zeros", key, lambda: ptx.subtract_pairs(dtype, zeros, b.word(negated))
            )
            return ptx.subtract_pairs(dtype, pair, biased)
        offsets = float_bits(dtype, *(power + (zero or 0) for power in powers))
        pair = ptx.subtract_pairs(dtype, pair, b.word(offsets))
        if zero is None:
            pair = ptx.subtract_pairs(dtype, pair, self._of_group(format.zero, column, k))
        return pair

    def _looked_up_pair(self, format: WeightFormat, table: Table, column: int, k: int) -> tir.Expr:
        self._table = self._table or RegisterTable(
            table, self._linear.weights.dtype, self._column_group
        )
        chunk = k - k % CHUNK
        if (column, chunk) not in self._levels:
            codes = [self._code(format, column, chunk + i) for i in range(CHUNK)]
            self._levels[column, chunk] = self._table.pairs(codes)
        return self._levels[column, chunk][k % CHUNK // 2]

    def _load(self, first: tir.Load, count: int) -> "_Words":
        size = count * tir.bits_of(tir.dtype_of(first)) // 8
        words = Fragment("row", [b.ceildiv(size, 4)], "uint32")
        ptx.load_global(words[0], first, size)
        return _Words(tir.dtype_of(first), lambda word: words[word])

    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        return _Words.element(*self._place(source, column, k))

    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        return _Words.bits(*self._place(source, column, k))

    def _place(self, source: Source, column: int, k: int) -> tuple["_Words", int]:
        fetch, index = self._layout.locate(source, column, k)
        return _Words(source.dtype, lambda word: self._word(fetch, fetch.word + word)), index

    def _word(self, fetch: Fetch, index: int) -> tir.Expr:
        word = self._words[index]
        if not fetch.is_skewed:
            return word
        skew = self._once("skew", fetch.source, lambda: self._layout.skew(fetch, self._fragment))
        # A run's last word has nothing of use in its upper half.
        following = self._words[min(index + 1, self._layout.words - 1)]
        return self._once("aligned", index, lambda: ptx.funnel_shift(word, following, skew))


@dataclass(frozen=True)
class _Words:
    dtype: str
    word: Callable[[int], tir.Expr]

    def element(self, index: int) -> tir.Expr:
        word, shift = self.bits(index)
        return ptx.from_bits(word >> b.word(shift), self.dtype)

    def bits(self, index: int) -> tuple[tir.Expr, int]:
        word, shift = divmod(index * tir.bits_of(self.dtype), 32)
        return self.word(word), shift


def _dequantizes_in_pairs(format: WeightFormat, dtype: str) -> bool:
    fits = format.is_float8 or format.bits <= mantissa_bits(dtype)
    return fits and tir.dtype_of(format.scale) == dtype


def _float8_pair(encoding: str, low: Code, high: Code) -> tir.Expr:
    """As float16, of which e5m2 is the upper byte."""
    words = [code.word >> b.word(code.shift % 8) for code in (low, high)]
    first, second = low.shift // 8, 4 + high.shift // 8
    if encoding == "float8_e5m2":
        return ptx.permute(words[0], words[1], (first, first, second, second)) & b.word(0xFF00FF00)
    if tir.same(low.word, high.word) and (low.shift, high.shift) in ((0, 8), (16, 24)):
        return ptx.halves_of_e4m3(low.word >> b.word(low.shift))
    return ptx.halves_of_e4m3(ptx.permute(words[0], words[1], (first, second, first, second)))


def _biased_pair(dtype: str, low: Code, high: Code) -> tuple[tir.Expr, tuple[int, int]]:
    """`biased_float` for a pair of 16-bit floats, whose mantissa the codes must fit."""
    if dtype == "float16" and (found := _biased_bytes(low, high)):
        return found
    words, picks, powers, mask, flips = [], [], [], 0, 0
    for half, code in enumerate((low, high)):
        word, (byte, place) = code.word, divmod(code.shift, 8)
        if place + code.bits > mantissa_bits(dtype):
            word, place = word >> b.word(place), 0
        words.append(word)
        picks += [4 * half + byte, 4 * half + min(byte + 1, 3)]
        powers.append(1 << mantissa_bits(dtype) - place)
        mask |= code.mask << 16 * half + place
        flips |= code.flipped << 16 * half + place
    bits = float_bits(dtype, *powers) | flips
    pair = ptx.and_xor(ptx.permute(words[0], words[1], picks), mask, bits)
    return pair, (powers[0], powers[1])


def _biased_bytes(low: Code, high: Code) -> tuple[tir.Expr, tuple[int, int]] | None:
    """Where codes lie alike in a word's bytes, one mask serves four, and the exponent is a byte."""
    place = low.shift % 8
    if place != high.shift % 8 or place + low.bits > 8 or not tir.same(low.word, high.word):
        return None
    mask, flips = ((bits << place) * 0x01010101 for bits in (low.mask, low.flipped))
    codes = low.word if low.bits == 8 else low.word & b.word(mask)
    power = 1 << mantissa_bits("float16") - place
    exponents, picks = (
        b.word(float_bits("float16", power, power)),
        (low.shift // 8, 5, high.shift // 8, 5),
    )
    return ptx.permute(codes ^ b.word(flips) if flips else codes, exponents, picks), (power, power)
