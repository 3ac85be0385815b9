import pytest
import tvm
from tvm import te, topi

from dlight_ext.errors import DlightExtError, InputError
from dlight_ext.mlc.compiling import Trace
from dlight_ext.mlc.coverage import cases as coverage
from dlight_ext.mlc.coverage.cases import Case, Outcome
from dlight_ext.pipeline.apply import ApplyRules
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from tests.harness import linear


def test_the_whole_table():
    cases = coverage.select_cases()
    assert len(set(cases)) == len(cases) == 2 * (8 * 4 + 2 * 2)
    assert Case("cuda", "Llama-2-7B", "q4f16_1", shards=2) in cases
    assert Case("adreno", "Llama-3.1-8B", "q4f16_autoawq") in cases


def test_filters_ignore_case_and_repeats():
    cases = coverage.select_cases(["cuda:sm_90"] * 2, ["gemma-2b", "Gemma-2B"], ["Q0F16"])
    assert cases == [Case("cuda:sm_90", "Gemma-2B", "q0f16")]


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"targets": ["adrenno"]}, "unknown target"),
        ({"models": ["Llama-9"]}, "unknown model 'Llama-9': the table has Llama-2-7B"),
        ({"quantizations": ["q9"]}, "unknown quantization 'q9'"),
        ({"models": ["Gemma-2B"], "quantizations": ["q4f16_autoawq"]}, "Llama models only"),
    ],
)
def test_bad_filters(filters, message):
    with pytest.raises(InputError, match=message):
        coverage.select_cases(**filters)


def test_a_linear_that_the_matcher_overlooks_is_a_miss():
    x, w = (te.placeholder((4, 32, 32), "float16") for _ in range(2))
    functions = {
        "taken": linear("q4f16_1", 64, 64, leading=(1, 32)).prim_func(),
        "batched": te.create_prim_func([x, w, topi.nn.batch_matmul(x, w)]),
        "flattened": te.create_prim_func([x, w, topi.reshape(topi.nn.batch_matmul(x, w), [4096])]),
        "group_gemm1": linear("q0f16", 64, 64).prim_func().with_attr("tirx.is_scheduled", True),
        "one_row": linear("q4f16_1", 64, 64, leading=(1, 1)).prim_func(),
        "dot_products": te.create_prim_func([x, w, topi.sum(x * w, axis=2)]),
        "scheduled": linear("q0f16", 64, 64).prim_func().with_attr("tirx.is_scheduled", True),
    }
    before = tvm.IRModule(functions)
    with parse_target("adreno"), recorded_decisions() as decisions:
        after = ApplyRules()(before)
    outcome = coverage.count(Trace(before, after, decisions=tuple(decisions)))
    missed = {it.function: it.reason for it in decisions if it.function in outcome.missed}
    assert (outcome.linears, outcome.taken, outcome.experts) == (4, 2, 1)
    assert outcome.missed == missed and list(missed) == ["flattened", "group_gemm1"]


@pytest.mark.parametrize("stock_crashes", [False, True])
def test_a_failure_is_ours_only_if_stock_compiles(monkeypatch, stock_crashes):
    class Crashing(coverage.Worker):
        def __init__(self):
            pass

        def __exit__(self, *_):
            pass

        def call(self, function, job=None, *_):
            if job and (job.options.enabled or stock_crashes):
                raise DlightExtError("killed")
            return Outcome(linears=1, compiles=True)

    monkeypatch.setattr(coverage, "Worker", Crashing)
    (outcome,) = coverage.measure([Case("adreno", "Gemma-2B", "q0f16")])
    assert (outcome.error, outcome.is_broken_by_us) == ("killed", not stock_crashes)
