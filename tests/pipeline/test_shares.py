"""Stock's kernels inside a function of ours are no part of our share."""

import logging

import pytest
from tvm import relax, tirx

import dlight_ext
from dlight_ext.pipeline.shares import count_work
from dlight_ext.records import STOCK
from dlight_ext.targets import parse_target
from tests.cli.running import report_of
from tests.harness import compile_for, linear, routes_for
from tests.recording import job_for, record


def two_linears(dtypes):
    """Of the same size, and of any number of rows."""
    builder, m = relax.BlockBuilder(), tirx.Var("m", "int64")
    shapes = [(shape, dtype) for dtype in dtypes for shape in ((1, m, 64), (64, 64))]
    params = [relax.Var("p", relax.TensorType(*it)) for it in shapes]
    with builder.function("main", params):
        products = [builder.emit(relax.op.matmul(*params[at : at + 2])) for at in (0, 2)]
        builder.emit_func_output(relax.Tuple(products))
    return relax.transform.LegalizeOps()(builder.get())


def test_the_log_and_the_shares_leave_out_stocks_matmul(caplog):
    mod = two_linears(["float16", "float32"])
    with routes_for([128]):
        decisions = dlight_ext.explain(mod, "cuda:sm_89")
        with parse_target("cuda:sm_89"), caplog.at_level(logging.INFO, "dlight_ext"):
            dlight_ext.ApplyRules()(mod)
    assert "took 2 of 2 TIR functions, with 50.0% of the multiply-adds" in caplog.text
    for tokens, share in ((16, 1), (17, 0.5)):
        assert count_work(mod, tokens).taken(decisions)["share_of_macs"] == share


@pytest.mark.parametrize(("rows", "share"), [(8, 1), (64, 0)])
def test_explain_leaves_out_stocks_matmul(rows, share, capfd):
    arguments = "--shape", f"{rows},64,64", "--quantization", "q0f32", "--target", "cuda:sm_89"
    with routes_for([rows]):
        report = report_of(capfd, "explain", *arguments)
    assert (report["functions_taken"], report["functions_borrowing"]) == (1, 1 - share)
    assert report["share_of_macs"] == report["share_of_weights"] == share


def test_rows_for_which_records_chose_stock_are_not_ours(tmp_path):
    func, path = linear("q4f16_1", 64, 128).prim_func(), tmp_path / "records.json"
    record(path, job_for(func, "cuda:sm_80", 128), STOCK)
    with routes_for([1]):
        decision = compile_for(func, "cuda:sm_80", records=str(path)).decision
    assert decision.rule and decision.stock_rows == ((64, 256),)
    assert [decision.is_ours_at(it) for it in ([63], [128], [1, 256], [])] == [True, *[False] * 3]
