"""A lane's piece of the weights as raw words, and as operands for tensor cores."""

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import Code, float_bits, mantissa_bits
from dlight_ext.gpu.cuda import ptx
from dlight_ext.gpu.decoder import Decoder
from dlight_ext.gpu.pieces import PieceLayout
from dlight_ext.patterns import Source, WeightFormat


class WordDecoder(Decoder):
    """Reads `words`, which the layout's fetches have filled, with zeros past K."""

    def __init__(
        self, layout: PieceLayout, words: tir.Buffer, strip: tir.Expr, piece: tir.Expr, ragged: bool
    ) -> None:
        super().__init__(layout, ptx, strip, piece, ragged)
        self._words = words

    def operand(self, column: int, k: int) -> tir.Expr:
        """A word of weights from k on, in their own type."""
        return self.stored_bytes(column, k) if self._linear.is_integer else self._pair(column, k)

    def _pair(self, column: int, k: int) -> tir.Expr:
        weights, format = self._linear.weights, self._format
        is_plain = isinstance(weights.value, tir.Load) and not self._blanks_past_k
        if is_plain and self._layout.holds(weights.sources[0]):
            low, high = (self._bits(weights.sources[0], column, k + i) for i in (0, 1))
            picks = [low[1] // 8, low[1] // 8 + 1, high[1] // 8 + 4, high[1] // 8 + 5]
            return ptx.permute(low[0], high[0], picks)
        dtype = weights.dtype
        if format is None or not _decodes_in_pairs(format, dtype) or self._blanks_past_k:
            return ptx.pair_of(*(tir.cast(self.single(column, k + i), dtype) for i in (0, 1)))

        def of_group(value: tir.Expr) -> tir.Expr:
            def both() -> tir.Expr:
                return ptx.pair_of(*(self.as_written(value, column, k + i) for i in (0, 1)))

            return self._once((value, column, self._group(k), self._group(k + 1)), both)

        codes = [self._code(format, column, k + i) for i in (0, 1)]
        if not format.is_integer:
            return ptx.multiply_pairs(
                dtype, _float8_pair(format.encoding, *codes), of_group(format.scale)
            )
        pair, powers = _biased_pair(dtype, *codes)
        zero = format.whole_zero
        offsets = float_bits(dtype, *(power + (zero or 0) for power in powers))
        pair = ptx.subtract_pairs(dtype, pair, b.word(offsets))
        if zero is None:
            pair = ptx.subtract_pairs(dtype, pair, of_group(format.zero))
        return ptx.multiply_pairs(dtype, pair, of_group(format.scale))

    def _element(self, source: Source, column: int, k: int) -> tir.Expr:
        word, shift = self._bits(source, column, k)
        return ptx.from_bits(word >> b.word(shift), source.dtype)

    def _bits(self, source: Source, column: int, k: int) -> tuple[tir.Expr, int]:
        fetch, index = self._layout.locate(source, column, k)
        word, shift = divmod(index * tir.bits_of(source.dtype), 32)
        return tir.load(self._words, fetch.word + word), shift


def _decodes_in_pairs(format: WeightFormat, dtype: str) -> bool:
    fits = format.bits <= mantissa_bits(dtype) if format.is_integer else dtype == "float16"
    return fits and tir.dtype_of(format.scale) == dtype


def _float8_pair(encoding: str, low: Code, high: Code) -> tir.Expr:
    """As float16, of which e5m2 is the upper byte."""
    words, picks = [], []
    for half, code in enumerate((low, high)):
        words.append(code.word >> b.word(code.shift % 8))
        picks += [4 * half + code.shift // 8] * 2
    pair = ptx.permute(words[0], words[1], picks)
    if encoding == "float8_e5m2":
        return pair & b.word(0xFF00FF00)
    magnitudes = pair >> b.word(1) & b.word(0x3F803F80)
    # Only a NaN's seven ones carry into the exponent's top bit.
    nans = magnitudes + b.word(0x00800080) & b.word(0x40004000)
    pair = magnitudes | nans | pair & b.word(0x80008000)
    return ptx.multiply_pairs("float16", pair, b.word(float_bits("float16", 256, 256)))


def _biased_pair(dtype: str, low: Code, high: Code) -> tuple[tir.Expr, tuple[int, int]]:
    """`biased_float` for a pair of 16-bit floats, whose mantissa the codes must fit."""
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
