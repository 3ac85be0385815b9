import tvm
from tvm import relax, tirx

from dlight_ext.mlc.adaptations.graphs import capture_only_where_it_works

STEPS = ("LegalizeOps", "RemovePurityChecking", "CallTIRRewrite", "StaticPlanBlockMemory")


def planned():
    builder = relax.BlockBuilder()
    for name in ("plain", "casting"):
        x = relax.Var("x", relax.TensorType([8], "float32"))
        with builder.function(name, [x]):
            y = x
            for _ in range(3):
                y = builder.emit(relax.op.exp(y))
            if name == "casting":
                y = builder.match_cast(y, relax.TensorType([tirx.Var("n", "int64")], "float32"))
            builder.emit_func_output(builder.emit(relax.op.exp(y)))
    return tvm.transform.Sequential([getattr(relax.transform, s)() for s in STEPS])(builder.get())


def test_only_a_function_that_tvm_would_break_goes_without_graphs():
    with tvm.transform.PassContext(config={"relax.backend.use_cuda_graph": True}):
        assert relax.analysis.free_vars(relax.transform.RewriteCUDAGraph()(planned())["casting"])
        capture_only_where_it_works()
        before = planned()
        after = relax.transform.RewriteCUDAGraph()(before)
    assert after["casting"].same_as(before["casting"])
    assert "run_or_capture" in after["plain"].script()
