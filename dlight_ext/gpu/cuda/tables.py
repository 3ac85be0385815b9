"""A table of up to sixteen 16-bit floats in registers, which byte permutations look up."""

import itertools
from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu import bit_fields
from dlight_ext.gpu import building as b
from dlight_ext.gpu.bit_fields import Code, float_bits
from dlight_ext.gpu.cuda import ptx
from dlight_ext.patterns.weights import Table

_NIBBLES = range(0, 32, 4)
_ENTRIES, _HALF = 16, 8


class RegisterTable:
    """A permutation picks four of eight bytes. So each byte of the entries is a plane of its own,
    in two halves between which a code's top bit chooses, unless that bit is just a sign.
    """

    def __init__(self, table: Table, dtype: str, column_group: tir.Expr) -> None:
        if constants := table.constants:
            bits = [float_bits(dtype, value, 0) for value in constants]
            bits += [0] * (_ENTRIES - len(bits))
            self._has_sign = all(
                bits[i] < 0x8000 and bits[i + _HALF] == bits[i] | 0x8000 for i in range(_HALF)
            )
            entries = list(map(b.word, bits))
            self._has_low_bytes = any(each & 0xFF for each in bits)
        else:
            entries = [b.variable("entry", ptx.to_bits(entry)) for entry in table.entries]
            entries += [b.word(0)] * (_ENTRIES - len(entries))
            self._has_sign, self._has_low_bytes = False, True
        fours = [entries[first : first + 4] for first in range(0, _ENTRIES, 4)]
        self._low, self._high = ([_plane(four, byte) for four in fours] for byte in (0, 1))
        # ptxas would load a constant again for every use.
        either = ptx.opaque_picks(column_group)
        for plane, first in itertools.product((self._low, self._high), (0, 2)):
            plane[first] = b.variable("held", ptx.pick_bytes(plane[first], plane[first], either))

    def pairs(self, codes: Sequence[Code]) -> list[tir.Expr]:
        """The entries of eight codes, in their order."""
        word, places = _as_nibbles(codes)
        indices = b.variable("indices", word & b.word(0x77777777))
        halves = b.variable("halves", word >> b.word(1) & b.word(0x44444444) | b.word(0x32103210))
        pairs = {}
        for first in (0, 4):
            index, half = (it >> b.word(4 * first) for it in (indices, halves))
            low = self._bytes(self._low, index, half) if self._has_low_bytes else b.word(0)
            high = self._bytes(self._high, index, half)
            if self._has_sign:
                byte = first // 2
                tops = ptx.permute(word << b.word(4), word, (byte, byte + 4, byte + 1, byte + 5))
                high = b.variable("signed", high | tops & b.word(0x80808080))
            for k in range(0, len(codes), 2):
                one, other = places[k] - first, places[k + 1] - first
                if one in range(4):
                    pairs[k] = ptx.permute(low, high, (one, one + 4, other, other + 4))
        return [pairs[k] for k in sorted(pairs)]

    def _bytes(self, plane: list[tir.Expr], index: tir.Expr, half: tir.Expr) -> tir.Expr:
        found = ptx.pick_bytes(plane[0], plane[1], index)
        if not self._has_sign:
            found = ptx.pick_bytes(found, ptx.pick_bytes(plane[2], plane[3], index), half)
        return b.variable("bytes", found)


def _plane(entries: list[tir.Expr], byte: int) -> tir.Expr:
    codes = [Code(entry, 8 * byte, 8) for entry in entries]
    return b.variable("plane", bit_fields.gather(codes, range(0, 32, 8)))


def _as_nibbles(codes: Sequence[Code]) -> tuple[tir.Expr, list[int]]:
    """One word of them all, and each one's nibble. A pair is in one half of the word."""
    word, shifts = codes[0].word, [code.shift for code in codes]
    is_whole = all(code.bits == 4 and tir.same(code.word, word) for code in codes)
    is_paired = all(a // 16 == b // 16 for a, b in zip(shifts[::2], shifts[1::2], strict=True))
    if is_whole and is_paired and sorted(shifts) == list(_NIBBLES):
        return word, [shift // 4 for shift in shifts]
    return b.variable("codes", bit_fields.gather(codes, _NIBBLES)), list(range(len(codes)))
