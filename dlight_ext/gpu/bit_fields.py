"""Moves packed codes to where arithmetic wants them, in few instructions."""

import functools
import operator
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import ml_dtypes
import numpy as np

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.instructions import Instructions


@dataclass(frozen=True, eq=False)
class Code:
    """`bits` bits of a word, from bit `shift` up, which count with `flipped` inverted."""

    word: tir.Expr
    shift: int
    bits: int
    flipped: int = 0

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1


def mantissa_bits(dtype: str) -> int:
    return int(ml_dtypes.finfo(dtype).nmant)


def float_bits(dtype: str, *values: float) -> int:
    """One float32, or two 16-bit floats, as a word."""
    return int(np.array(values, dtype).view(np.uint32)[0])


def biased_float(code: Code, instructions: Instructions) -> tuple[tir.Expr, int]:
    """A float32 that holds the code plus a power of two, and that power.

    A code in the mantissa of a large enough power of two counts in ones, which needs no conversion.
    """
    word, place = code.word, code.shift
    if place + code.bits > mantissa_bits("float32"):
        word, place = word >> b.word(16), place - 16
        if place < 0:
            word, place = code.word >> b.word(code.shift), 0
    power = 1 << mantissa_bits("float32") - place
    constant = float_bits("float32", power) | code.flipped << place
    bits = instructions.and_xor(word, code.mask << place, constant)
    return instructions.float_from_bits(bits), power


def gather(codes: Sequence[Code], places: Sequence[int]) -> tir.Expr:
    """A word with each code at its place, and zeros elsewhere."""
    words = [next(o.word for o in codes if tir.same(o.word, code.word)) for code in codes]
    masks: dict[tuple[tir.Expr, int], int] = defaultdict(int)
    for word, code, place in zip(words, codes, places, strict=True):
        masks[word, place - code.shift] |= code.mask << place
    if len(masks) > 2 and len(set(words)) == 1 and (spread := _spread(codes, places)) is not None:
        return spread
    parts = [_moved(word, distance) & b.word(mask) for (word, distance), mask in masks.items()]
    return functools.reduce(operator.or_, parts)


def _spread(codes: Sequence[Code], places: Sequence[int]) -> tir.Expr | None:
    """One multiplication does several shifts, if no two of the shifted copies overlap."""
    lowest = min(code.shift for code in codes)
    source, wanted, distances = 0, 0, set()
    for code, place in zip(codes, places, strict=True):
        source |= code.mask << code.shift - lowest
        wanted |= code.mask << place
        distances.add(place - code.shift + lowest)
    if min(distances) < 0:
        return None
    copies = [source << distance for distance in distances]
    if sum(copies) != functools.reduce(operator.or_, copies):
        return None
    factor = b.word(sum(1 << distance for distance in distances))
    return (_moved(codes[0].word, -lowest) & b.word(source)) * factor & b.word(wanted)


def _moved(word: tir.Expr, distance: int) -> tir.Expr:
    if distance == 0:
        return word
    return word << b.word(distance) if distance > 0 else word >> b.word(-distance)
