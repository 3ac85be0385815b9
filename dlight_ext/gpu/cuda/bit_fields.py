"""Moves packed codes to where arithmetic wants them, in few instructions."""

import functools
import operator
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import ml_dtypes
import numpy as np

from dlight_ext import tir
from dlight_ext.gpu.cuda import ptx


@dataclass(frozen=True, eq=False)
class Code:
    """`bits` bits of a word, from bit `shift` up."""

    word: tir.Expr
    shift: int
    bits: int


def mantissa_bits(dtype: str) -> int:
    return int(ml_dtypes.finfo(dtype).nmant)


def float_bits(dtype: str, *values: float) -> int:
    """One float32, or two 16-bit floats, as a word."""
    return int(np.array(values, dtype).view(np.uint32)[0])


def biased_pair(dtype: str, low: Code, high: Code) -> tuple[tir.Expr, tuple[int, int]]:
    """A pair of floats that each hold a code plus a power of two, and those powers.

    A code in the mantissa of a large enough power of two counts in ones, so no conversion is
    needed. The codes must fit the mantissa.
    """
    words, picks, powers, mask = [], [], [], 0
    for half, code in enumerate((low, high)):
        word, (byte, place) = code.word, divmod(code.shift, 8)
        if place + code.bits > mantissa_bits(dtype):
            word, place = word >> ptx.word(place), 0
        words.append(word)
        picks += [4 * half + byte, 4 * half + min(byte + 1, 3)]
        powers.append(1 << mantissa_bits(dtype) - place)
        mask |= _mask(code.bits) << 16 * half + place
    pair = ptx.and_or(ptx.permute(words[0], words[1], picks), mask, float_bits(dtype, *powers))
    return pair, (powers[0], powers[1])


def biased_float(code: Code) -> tuple[tir.Expr, int]:
    """The same for a single float32."""
    word, place = code.word, code.shift
    if place + code.bits > mantissa_bits("float32"):
        word, place = word >> ptx.word(16), place - 16
        if place < 0:
            word, place = code.word >> ptx.word(code.shift), 0
    power = 1 << mantissa_bits("float32") - place
    bits = ptx.and_or(word, _mask(code.bits) << place, float_bits("float32", power))
    return ptx.from_bits(bits, "float32"), power


def gather(codes: Sequence[Code], places: Sequence[int]) -> tir.Expr:
    """A word with each code at its place, and zeros elsewhere."""
    words = [next(o.word for o in codes if tir.same(o.word, code.word)) for code in codes]
    masks: dict[tuple[tir.Expr, int], int] = defaultdict(int)
    for word, code, place in zip(words, codes, places, strict=True):
        masks[word, place - code.shift] |= _mask(code.bits) << place
    if len(masks) > 2 and len(set(words)) == 1 and (spread := _spread(codes, places)) is not None:
        return spread
    parts = [_moved(word, distance) & ptx.word(mask) for (word, distance), mask in masks.items()]
    return functools.reduce(operator.or_, parts)


def _spread(codes: Sequence[Code], places: Sequence[int]) -> tir.Expr | None:
    """One multiplication does several shifts, if no two of the shifted copies overlap."""
    lowest = min(code.shift for code in codes)
    source, wanted, distances = 0, 0, set()
    for code, place in zip(codes, places, strict=True):
        source |= _mask(code.bits) << code.shift - lowest
        wanted |= _mask(code.bits) << place
        distances.add(place - code.shift + lowest)
    if min(distances) < 0:
        return None
    copies = [source << distance for distance in distances]
    if sum(copies) != functools.reduce(operator.or_, copies):
        return None
    factor = ptx.word(sum(1 << distance for distance in distances))
    return (_moved(codes[0].word, -lowest) & ptx.word(source)) * factor & ptx.word(wanted)


def _moved(word: tir.Expr, distance: int) -> tir.Expr:
    if distance == 0:
        return word
    return word << ptx.word(distance) if distance > 0 else word >> ptx.word(-distance)


def _mask(bits: int) -> int:
    return (1 << bits) - 1
