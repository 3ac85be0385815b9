import numpy as np
import pytest
from tvm import relax, tirx

from dlight_ext.gpu.function import host_accesses
from tests.harness import schedule
from tests.indexing import (
    TARGETS,
    N,
    assert_added,
    assert_same_bits,
    legalized,
    normal,
    on_device,
    poison,
    take_backward,
)

HEIGHT = 23
THRESHOLDS = {"sort_from": 100, "sort_below": 700}
CASES = [
    *((target, dtype) for target in TARGETS for dtype in ("float16", "float32")),
    ("cuda", "bfloat16"),
]


def gated(target, dtype, width):
    """Every strategy in one function, chosen by the number of indices."""
    func = take_backward((HEIGHT, width), N, dtype)
    return on_device(func, target, "ScatterAdd", as_mlc=True, **THRESHOLDS)


def backward(kernel, updates, indices, shape):
    table = poison(shape, updates.dtype)
    return kernel.run([updates, table, indices, table])[-1]


def index_patterns(rng, count):
    yield rng.integers(0, HEIGHT, count, np.int32)
    yield np.full(count, HEIGHT - 1, np.int32)
    for run in (32, 45, 128):  # Runs that end with a thread's rows, and runs that cross them.
        yield (np.arange(count, dtype=np.int32) // run * 7) % HEIGHT


def check_every_strategy(kernel, dtype, width):
    rng = np.random.default_rng(width)
    for count in (0, 1, 99, 100, 256, 699, 700):
        for indices in index_patterns(rng, count):
            updates = normal(rng, (count, width), dtype)
            found = backward(kernel, updates, indices, (HEIGHT, width))
            assert_added(found, indices, updates, roundings=1 if 100 <= count < 700 else None)
            # Sums of small whole numbers are exact, so not one update can go missing unseen.
            updates = rng.integers(-1, 2, (count, width)).astype(dtype)
            found = backward(kernel, updates, indices, (HEIGHT, width))
            assert_added(found, indices, updates, roundings=0)


@pytest.mark.parametrize(
    ("target", "dtype", "width"),
    [*((*case, 70) for case in CASES), *((target, "float16", 1) for target in TARGETS)],
)
def test_every_strategy_matches_numpy(target, dtype, width):
    check_every_strategy(gated(target, dtype, width), dtype, width)


@pytest.mark.parametrize(("target", "dtype"), CASES)
@pytest.mark.parametrize("strategy", ["direct", "cached"])
def test_a_forced_strategy_on_an_odd_width_and_an_inner_axis(target, dtype, strategy):
    func = take_backward((3, 9, 5, 7), 77, dtype, "int64", axis=1)
    kernel = on_device(func, target, "ScatterAdd", scatter=strategy)
    assert kernel.decision.reason == strategy
    rng = np.random.default_rng(0)
    updates, indices = normal(rng, (3, 77, 5, 7), dtype), np.sort(rng.integers(0, 9, 77))
    assert_added(backward(kernel, updates, indices, (3, 9, 5, 7)), indices, updates, axis=1)


@pytest.mark.parametrize("target", TARGETS)
def test_sorted_sums_repeat_bit_for_bit_at_any_size(target):
    outer, height, width = (tirx.Var(name, "int64") for name in "ohw")
    func = take_backward((outer, height, width), N, "float32", "int64", axis=1)
    kernel = on_device(func, target, "ScatterAdd", scatter="sorted")
    rng = np.random.default_rng(0)
    for count in (0, 1, 129, 2500):  # The last is enough for every kind of merge in TVM's sort.
        updates, indices = normal(rng, (2, count, 3), "float32"), rng.zipf(1.5, count) % 11
        first, second = (backward(kernel, updates, indices, (2, 11, 3)) for _ in range(2))
        assert_added(first, indices, updates, axis=1, roundings=1)
        assert_same_bits(first, second)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("shape", "count"), [((4, 5), 50), ((20,), 0)])
def test_without_an_axis(target, shape, count):
    kernel = on_device(take_backward(shape, count, axis=None), target, "ScatterAdd")
    rng = np.random.default_rng(0)
    updates, indices = normal(rng, count, "float16"), rng.integers(0, 20, count, np.int32)
    assert_added(backward(kernel, updates, indices, shape).reshape(-1), indices, updates)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("strategy", "width"), [("cached", 8), ("cached", 3), ("sorted", 3)])
def test_scatter_nd_adds_to_its_operand(target, strategy, width):
    types = ((9, width), "float16"), ((2, 70, 1), "int64"), ((2, 70, width), "float16")
    func = legalized(lambda *args: relax.op.scatter_nd(*args, "add"), *types, target=target)
    rng = np.random.default_rng(0)
    base, updates = normal(rng, *types[0]), normal(rng, *types[2])
    indices = rng.integers(0, 8, (2, 70, 1))
    kernel = on_device(func, target, "ScatterAdd", scatter=strategy)
    found = kernel.run([base, indices, updates, poison(*types[0])])[-1]
    assert_added(found, indices[..., 0], updates, base=base)


@pytest.mark.parametrize(
    ("count", "strategy"), [(99, "direct"), (100, "sorted"), (699, "sorted"), (700, "cached")]
)
def test_a_known_count_is_gated_when_compiling(count, strategy):
    _, decision = schedule(take_backward((9, 4), count, "float32"), "cuda", **THRESHOLDS)
    assert (decision.rule, decision.reason) == ("ScatterAdd", strategy)
    assert (decision.shape, decision.format) == (f"indices={count} columns=4", "float32")


def test_the_check_for_host_loops_finds_stocks():
    assert host_accesses(take_backward((9, 4), N)) > 0


@pytest.mark.parametrize(("target", "cause"), [("adreno", "no bfloat16"), ("cuda:sm_75", "sm_80")])
def test_a_type_without_atomics_is_refused(target, cause):
    _, decision = schedule(take_backward((9, 4), N, "bfloat16"), target)
    assert decision.rule is None and cause in decision.reason
