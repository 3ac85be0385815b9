"""The general reference, against the handwritten ones, and the check that is built on it."""

import numpy as np
import pytest
from tvm import te, tirx, topi

from dlight_ext import configure
from dlight_ext.errors import InputError
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.trial import Trial, make_trial, tolerance
from dlight_ext.measure.reference.interpreter import run_nests
from dlight_ext.measure.reference.nests import read_nests
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import QUANTIZATIONS, get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from dlight_ext.workloads.kinds import kernel_workload
from tests import indexing
from tests.harness import linear
from tests.lookalikes import LOOKALIKES

ADRENO, CUDA = parse_target("adreno"), parse_target("cuda")
EPILOGUES = ["none", "bias", "residual", "silu", "float32"]


def only_output(trial):
    ((position, expected),) = trial.expected.items()
    return position, expected


@pytest.mark.parametrize("name", [name for name in QUANTIZATIONS if "f16" in name])
def test_linears_agree_with_their_formats_own_reference(name):
    epilogue = EPILOGUES[list(QUANTIZATIONS).index(name) % len(EPILOGUES)]
    workload = linear(name, 24, 300, ("m", 1), epilogue)
    trial = make_trial(workload.prim_func(), 5)
    _, expected = only_output(trial)
    np.testing.assert_allclose(expected, workload.reference(trial.arguments), atol=1e-12)
    assert expected.shape == (5, 1, 24) and 0.3 < expected.std() < 3
    assert np.isnan(trial.arguments[-1]).all()


@pytest.mark.parametrize("name", LOOKALIKES)
def test_lookalikes_agree_with_their_own_reference(name):
    func = LOOKALIKES[name].prim_func(rows=3)
    arrays, expected = LOOKALIKES[name].sample(3)
    values = run_nests(read_nests(func), dict(zip(func.params, arrays[:3], strict=False)))
    for buffer, wanted in zip(list(func.params)[3:], expected, strict=True):
        np.testing.assert_allclose(values[buffer], wanted, atol=1e-12)


@pytest.mark.parametrize(
    ("kernel", "name", "target"),
    [
        ("take", "q4f16_1", "llvm"),
        ("take", "q5f16_planar", "llvm"),
        ("take", "q0f16", "llvm"),
        ("take_backward", "q0f16", "llvm"),
        ("scatter_add", "q0f32", "llvm"),
        ("scatter_add", "q0f16", "cuda"),
    ],
)
def test_index_kernels_agree_with_their_own_reference(kernel, name, target):
    workload = IndexWorkload(kernel, get_quantization(name), 11, 70, target)
    trial = make_trial(workload.prim_func(), 37)
    _, expected = only_output(trial)
    np.testing.assert_allclose(expected, workload.reference(trial.arguments), atol=1e-12)
    (indices,) = (array for array in trial.arguments if array.dtype == np.int32)
    assert (indices.size, indices.min(), indices.max()) == (37, 0, 10)
    assert 0.3 < expected.std() < 4


def test_tiles_add_up_to_the_whole(monkeypatch):
    monkeypatch.setattr("dlight_ext.measure.reference.interpreter._PANEL", 300_000)
    workload = linear("q4f16_0", 1, 2048, symbolic_n=True)
    trial = make_trial(workload.prim_func(), 3, columns=333)
    np.testing.assert_allclose(trial.expected[3], workload.reference(trial.arguments), atol=1e-12)
    assert trial.expected[3].shape == (1, 3, 333)


@pytest.mark.parametrize(("mode", "beyond"), [("fast", False), ("clip", True), ("wrap", True)])
def test_indices_leave_the_table_only_where_the_function_allows_it(mode, beyond):
    trial = make_trial(indexing.take((4, 9, 3), (indexing.N,), axis=1, mode=mode), 50)
    table, indices, _ = trial.arguments
    assert (indices.min() < 0, indices.max() > 8) == (beyond, beyond)
    assert (trial.expected[2] == table.take(indices, 1, mode=mode.replace("fast", "raise"))).all()


@pytest.mark.parametrize(
    ("leading", "rows", "shape"),
    [((2, "m"), 7, (2, 4)), (("b", "m"), 15, (3, 5)), ((3,), 99, (3,)), (("m",), 0, (0,))],
)
def test_rows_are_shared_among_the_leading_sizes(leading, rows, shape):
    trial = make_trial(linear("q4f16_1", 8, 32, leading).prim_func(), rows)
    assert trial.expected[3].shape == (*shape, 8) and trial.rows == np.prod(shape)


def test_a_table_of_two_symbolic_sizes_is_not_a_vocabulary_squared():
    sizes = tirx.Var("height", "int64"), tirx.Var("width", "int64")
    trial = make_trial(indexing.take(sizes, (indexing.N,)), 2, columns=5000)
    assert trial.arguments[0].shape == (37, 5000) and trial.expected[2].shape == (2, 5000)


def test_sizes_that_one_loop_joins_are_equal():
    """As in MLC-LLM's take_sorted_probs, whose output has names of its own for its sizes."""
    given, own = ([tirx.Var(name, "int64") for name in "mn"] for _ in range(2))
    table, order = te.placeholder(given, "float32"), te.placeholder(given, "int32")
    out = te.compute(own, lambda i, j: table[i, order[i, j]])
    trial = make_trial(te.create_prim_func([table, order, out]), 3, columns=50)
    assert trial.expected[2].shape == (3, 50)
    assert (trial.expected[2] == np.take_along_axis(*trial.arguments[:2], axis=1)).all()


@pytest.mark.parametrize("target", [ADRENO, CUDA], ids=["adreno", "cuda"])
@pytest.mark.parametrize("rows", [1, 20])
@pytest.mark.parametrize("dropped", [[0], [4095], range(2048, 2080)], ids=str)
def test_a_dropped_term_or_group_fails(target, rows, dropped):
    workload = linear("q4f16_1", 256, 4096, ("m",))
    func = workload.prim_func()
    trial, limit = make_trial(func, rows), tolerance(func, target, "dlight_ext")
    assert trial.error({3: trial.expected[3].astype(np.float16)}) < limit / 4
    trial.arguments[2][:, dropped] = 0
    assert trial.error({3: workload.reference(trial.arguments)}) > limit


def test_a_dropped_update_fails_and_an_unwritten_element_is_nan():
    workload = IndexWorkload("take_backward", get_quantization("q0f16"), 5, 64)
    func = workload.prim_func()
    trial = make_trial(func, 300)
    trial.arguments[0][-1] = 0
    error = trial.error({3: workload.reference(trial.arguments)})
    assert error > tolerance(func, CUDA, "dlight_ext")
    found = trial.expected[3].copy()
    found[2, 3] = trial.arguments[3][2, 3]
    assert np.isnan(trial.error({3: found}))


def test_tolerances_follow_the_accumulator_and_int8():
    func = linear("q4f16_1", 8, 4096).prim_func()
    stock, ours = (tolerance(func, CUDA, side) for side in ("stock", "dlight_ext"))
    assert ours < 0.004 < tolerance(func, ADRENO, "dlight_ext") < 0.008 < stock < 0.07
    assert tolerance(func, ADRENO, "dlight_ext", rows=8) == ours
    for name in ("q4f16_1", "q4bf16_1"):
        workload = linear(name, 8, 4096)
        in_bench = Case.of(workload, 9).tolerance(ADRENO, "dlight_ext", 9)
        assert in_bench == tolerance(workload.prim_func(), ADRENO, "dlight_ext", 9) < 0.032
    with configure(activations="int8"):
        assert tolerance(func, CUDA, "dlight_ext") == pytest.approx(ours + 0.03)
        assert tolerance(func, CUDA, "stock") == stock


def test_a_stored_float8_leaves_no_more_room():
    plain, with_float8 = (linear(it, 8, 64).prim_func() for it in ("q4f16_1", "q4f16_nvfp4"))
    assert tolerance(with_float8, CUDA, "dlight_ext") == tolerance(plain, CUDA, "dlight_ext")


@pytest.mark.parametrize("value", [0, np.nan])
@pytest.mark.parametrize("kernel", ["linear", "take_backward"])
def test_no_tolerance_lets_zeros_or_nan_pass(kernel, value):
    shape = (3, 8, 32768) if kernel == "linear" else (32768, 1, 8)
    case = Case.of(kernel_workload(kernel, get_quantization("q0bf16"), shape, CUDA), shape[0])
    trial = case.trial("stock")
    position, expected = only_output(trial)
    assert case.judge(trial, {position: expected}, CUDA, "stock").failure is None
    check = case.judge(trial, {position: np.full_like(expected, value)}, CUDA, "stock")
    assert "result is wrong" in check.measured("stock").failure


def test_a_comparison_may_go_either_way_only_next_to_its_threshold():
    x, w = te.placeholder((9, 64), "float16"), te.placeholder((64, 50), "float16")
    y = topi.matmul(x, w)
    trial = make_trial(te.create_prim_func([x, w, y, topi.greater(y, tirx.const(0, "float16"))]), 9)
    total = trial.expected[2]
    assert trial.error({2: total, 3: total > 0.05}) == 0
    assert trial.error({2: total, 3: total > 0.5}) > 0.5
    assert trial.error({2: total, 3: trial.arguments[3]}) > 0.5


def test_what_the_reference_cannot_compute_is_an_error():
    x = te.placeholder((4, 4), "float32")
    y = te.compute((4, 4), lambda i, j: tirx.call_pure_extern("float32", "mystery", x[i, j]))
    with pytest.raises(InputError, match="no reference"):
        make_trial(te.create_prim_func([x, y]), 4)
    with pytest.raises(InputError, match="reaches outside"):
        make_trial(te.create_prim_func([x, te.compute((4, 4), lambda i, j: x[i + 1, j])]), 4)


def test_infinity_is_right_only_where_the_answer_overflows_its_type():
    trial = Trial([], {0: np.array([7e4, -7e4, 7e4, 6e4])}, {0: 7e4}, 1)
    found = np.array([np.inf, -np.inf, -np.inf, np.inf], "float16")
    assert trial.errors(0, found).tolist() == [0, 0, np.inf, np.inf]
