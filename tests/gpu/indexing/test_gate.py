import itertools

import pytest

from dlight_ext import Options
from dlight_ext.errors import InputError
from dlight_ext.gpu.indexing.gate import choose_strategy, strategy_ranges

M = 1_000_000


@pytest.mark.parametrize(
    ("dtype", "below", "lower"),
    [("float16", "cached", M), ("bfloat16", "cached", M), ("float32", "direct", 5 * M)],
)
def test_the_default_edges(dtype, below, lower):
    counts = (0, lower - 1, lower, 15 * M - 1, 15 * M, 2**40)
    chosen = [choose_strategy(dtype, count, Options()) for count in counts]
    assert chosen == [below, below, "sorted", "sorted", "cached", "cached"]


def test_the_ranges_are_the_gate():
    modes = ("auto", "direct", "cached", "sorted")
    for dtype, mode, lower, upper in itertools.product(
        ("float16", "float32"), modes, range(4), range(4)
    ):
        options = Options(scatter=mode, sort_from=lower, sort_below=upper)
        ranges = strategy_ranges(dtype, options)
        assert all(a[0] != b[0] for a, b in itertools.pairwise(ranges))
        for count in range(6):
            found = next(name for name, end in ranges if end is None or count < end)
            assert found == choose_strategy(dtype, count, options)
            assert mode in ("auto", found)


@pytest.mark.parametrize(
    ("variable", "value"),
    [("SCATTER", "sort"), ("SORT_FROM", "-1"), ("SORT_FROM", "1M"), ("SORT_BELOW", "auto")],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value):
    monkeypatch.setenv(f"DLIGHT_EXT_{variable}", value)
    with pytest.raises(InputError, match=f"DLIGHT_EXT_{variable}=.* accepts"):
        Options.current()
