"""Rules glance at the parameters of every function in a module, whatever it does."""

import itertools

import pytest
from tvm import te

from dlight_ext.patterns.experts import looks_like_experts
from dlight_ext.rules.catalog import RULES


def elementwise(ranks):
    inputs = [te.placeholder((4,) * rank, "float16") for rank in ranks[:-1]]
    total = te.compute((4,) * ranks[-1], lambda *_: sum(it(*[0] * it.ndim) for it in inputs))
    return te.create_prim_func([*inputs, total])


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_no_ranks_trip_a_rule(count):
    for ranks in itertools.product((0, 1, 2, 5), repeat=count):
        func = elementwise(ranks)
        assert not looks_like_experts(func), ranks
        assert all(rule.concerns(func) in (False, True) for rule in RULES), ranks
