"""Which loop of the machine code is which loop of the source.

A compiler keeps their order and nesting, but unrolls some and adds a few of its own. So each level
is aligned as two texts are, by how alike the loops are in their multiplications.
"""

import functools
import math
from typing import NamedTuple

from dlight_ext.measure.inspect.launches import Loop
from dlight_ext.measure.inspect.nests import Instruction, Part

# What it costs to suppose that a loop was unrolled, that one which cannot be has gone, or that the
# compiler added one. A pair costs the doublings between its counts of multiplications.
_UNROLLED, _LOST, _ADDED = 0.25, 4.0, 4.0
_MOST_UNROLLED_PRODUCTS = 2048
_UNLIKE = 3.0  # If only one of a pair has a barrier.
# Addresses take a few multiplications too.
_NOISE = 4
# Of a loop that is unrolled around loops that are not.
_MOST_COPIES = 4

Level = tuple[list[Instruction], float]
# A loop, and the share of its passes that one copy of it makes.
_Copy = tuple[Loop, float]


class _Guess(NamedTuple):
    cost: float = 0
    pairs: tuple[tuple[_Copy, Part], ...] = ()
    added: tuple[Part, ...] = ()


def executed(source: Loop, code: Part) -> list[list[Level]]:
    """Code and its passes: of the code outside the loops, then of each outermost loop's nest."""

    @functools.cache
    def aligned(copies: tuple[_Copy, ...], parts: tuple[Part, ...]) -> _Guess:
        guesses = []
        if copies and parts:
            cost, pairs, added = aligned(copies[1:], parts[1:])
            own = unlikeness(copies[0][0], parts[0])
            guesses.append(_Guess(cost + own, ((copies[0], parts[0]), *pairs), added))
        if copies:
            (loop, share), rest = copies[0], aligned(copies[1:], parts)
            guesses.append(rest._replace(cost=rest.cost + _cost_of_losing(loop)))
            count = max(math.ceil(loop.trips), 1)
            if loop.loops and loop.may_be_unrolled and count <= _MOST_COPIES:
                inner = tuple((it, share / count) for it in loop.loops) * count
                rest = aligned(inner + copies[1:], parts)
                guesses.append(rest._replace(cost=rest.cost + _UNROLLED))
        if parts:
            cost, pairs, added = aligned(copies, parts[1:])
            size = sum(it.products for it in parts[0].parts)
            guesses.append(_Guess(cost + _ADDED + math.log2(1 + size), pairs, (parts[0], *added)))
        return min(guesses, key=lambda guess: guess.cost, default=_Guess())

    def within(loop: Loop, part: Part) -> _Guess:
        return aligned(tuple((it, 1.0) for it in loop.loops), tuple(part.loops))

    def unlikeness(loop: Loop, part: Part) -> float:
        inner = within(loop, part)
        expected = _products(loop, {it for (it, _), _ in inner.pairs})
        ratio = (expected + _NOISE) / (part.products + _NOISE)
        opcodes = {it.opcode.lower() for each in part.parts for it in each.own}
        has_barrier = any(opcode.startswith("bar") for opcode in opcodes)
        return inner.cost + abs(math.log2(ratio)) + _UNLIKE * (has_barrier != loop.has_barrier)

    def nests(loop: Loop, part: Part, share: float) -> list[list[Level]]:
        inner = within(loop, part)
        # A loop that the source lacks, such as the compiler's own for a division, counts once.
        once = (it for added in inner.added for each in added.parts for it in each.own)
        inside = [
            [level for nest in nests(each, its_part, share * its_share) for level in nest]
            for (each, its_share), its_part in inner.pairs
        ]
        return [[([*part.own, *once], loop.passes * share)], *inside]

    return nests(source, code, 1)


def _cost_of_losing(loop: Loop) -> float:
    size = max(loop.trips, 1) * _products(loop, set())
    is_plausible = loop.may_be_unrolled and size <= _MOST_UNROLLED_PRODUCTS
    own = _UNROLLED if is_plausible else _LOST + math.log2(1 + size)
    return own + sum(map(_cost_of_losing, loop.loops))


def _products(loop: Loop, kept: set[Loop]) -> float:
    """Of one pass, if all the loops within it but those that are `kept` are unrolled."""
    unrolled = (it for it in loop.loops if it not in kept)
    return loop.products + sum(max(it.trips, 1) * _products(it, kept) for it in unrolled)
