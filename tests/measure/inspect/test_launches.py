import numpy as np
import pytest
from tvm import tirx

from dlight_ext import tir
from dlight_ext.errors import DeviceError
from dlight_ext.gpu import building as b
from dlight_ext.gpu.function import Branch, assemble
from dlight_ext.measure.inspect.launches import trace_launches
from dlight_ext.rules.stock import schedule_with_stock
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload

ADRENO = parse_target("adreno")


def linear(leading=(1, "m")):
    return LinearWorkload(get_quantization("q4f16_1"), 64, 1024, leading).prim_func()


def trace(loops, rows, **known):
    """A kernel of 10 by `rows` useful threads, in groups of 8 by 2, which each run `loops`."""
    func = linear()
    words, _, x, y = func.params

    def kernel():
        with b.grid(10, b.int32(y.shape[1]), 8, 2) as (column, row):

            def add(k):
                b.store(y, tir.load(y, 0, row, column) * tir.load(x, 0, row, k), 0, row, column)

            loops(column, add, words)

    (launch,) = trace_launches(
        assemble(func, [Branch([b.build(kernel)])]), ADRENO, {"m": rows, **known}
    )
    return launch


def passes(launch):
    found, loops = [], [launch.body]
    while loops:
        found.append(loops[0].passes)
        loops = loops[0].loops
    return found


def test_only_threads_that_pass_the_guards_count():
    def loops(column, add, _):
        with b.loop(7, "outer") as outer, b.loop(3, "inner") as inner:
            add(outer * 3 + inner)

    launch = trace(loops, rows=5)
    assert (launch.grid, launch.block) == ([2, 3, 1], [8, 2, 1])
    assert passes(launch) == [50, 50 * 7, 50 * 21]
    assert f"void {launch.kernel}(" in launch.source


def test_threads_may_differ_in_their_trips():
    def loops(column, add, _):
        with b.loop(b.variable("trips", column + 1), "k") as k:
            add(k)

    assert passes(trace(loops, rows=3)) == [30, 3 * sum(range(1, 11))]


def test_a_while_loop_is_followed():
    def loops(column, add, _):
        k = b.variable("k", column)
        with tirx.script.builder.While(k < 25):
            add(k)
            b.store(k.source, k + 10, 0)

    assert passes(trace(loops, rows=1)) == [10, 25]


def test_a_loop_that_depends_on_data_needs_that_data():
    def loops(column, add, words):
        with b.loop(tir.load(words, column, 0).astype("int32"), "k") as k:
            add(k)

    with pytest.raises(DeviceError, match="cannot be counted"):
        trace(loops, rows=1)
    words = np.repeat(np.arange(64), 128)
    assert passes(trace(loops, rows=1, **{linear().params[0].name: words})) == [10, 45]


@pytest.mark.parametrize(("rows", "kernel", "tiles"), [(2, "", 1), (3, "_1", 1), (8, "_1", 2)])
def test_the_host_picks_the_branch(rows, kernel, tiles):
    (launch,) = trace_launches(schedule_with_stock(linear(), ADRENO), ADRENO, {"m": rows})
    assert (launch.kernel, launch.grid[1]) == (f"main_kernel{kernel}", tiles)
