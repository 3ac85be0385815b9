"""On every target, a generated function gets the right answer or is declined, and nothing raises.

`make fuzz` runs thousands more of them.
"""

import collections
import itertools

import pytest

from dlight_ext import configure
from tests.harness import schedule
from tests.properties.cases import check, generate

RULES = {"adreno": "AdrenoMatmul", "cuda": "CudaMatmul"}


def outcomes(family, kind, count):
    """Of the first seeds that give this kind of function."""
    seeds = (it for it in itertools.count() if generate(family, it).dice.chosen["kind"] == [kind])
    return [check(family, seed) for seed in itertools.islice(seeds, count)]


@pytest.mark.parametrize("family", RULES)
def test_linears_are_right_or_declined(family):
    assert outcomes(family, "linear", 7).count(RULES[family]) >= 4


@pytest.mark.parametrize("family", RULES)
@pytest.mark.parametrize(("kind", "rule"), [("gather", "Gather"), ("scatter", "ScatterAdd")])
def test_index_functions_are_right_or_declined(family, kind, rule):
    assert outcomes(family, kind, 3).count(rule) >= 2


def test_the_tpu_bridge_is_right_or_declines():
    pytest.importorskip("jax")
    assert outcomes("tpu", "linear", 5).count("PallasWeightOnly") >= 1
    assert outcomes("tpu", "gather", 2).count("XLA") >= 1


@pytest.mark.parametrize("family", RULES)
def test_most_functions_are_taken_and_some_near_misses_are_not(family):
    """Scheduling alone is quick enough for many more functions."""
    rules = collections.Counter()
    for seed in range(100, 150):
        case = generate(family, seed)
        with configure(**case.options):
            rules[schedule(case.func, case.target)[1].rule] += 1
    assert 3 <= rules[None] <= 15, rules


def test_a_seed_always_gives_the_same_function():
    first, again, other = (generate("cuda", seed).func.script() for seed in (5, 5, 6))
    assert first == again != other
