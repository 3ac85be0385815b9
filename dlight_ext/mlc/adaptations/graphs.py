"""CUDA graphs, which MLC-LLM's default `--opt` asks for."""

import tvm
from tvm import relax
from tvm.ir.transform import Pass, PassContext, module_pass

from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function


def capture_only_where_it_works() -> None:
    """TVM does not return from a graph a tensor that only a `match_cast` goes on to read.

    A function that this leaves with an undefined variable runs without graphs.
    """

    @replaces(relax.transform, "RewriteCUDAGraph")
    def rewrite(original: Function) -> Pass:
        @module_pass(opt_level=0, name="DlightExtCaptureGraphs")
        def capture(mod: tvm.IRModule, context: PassContext) -> tvm.IRModule:
            captured = original()(mod.clone())
            if not context.config.get("relax.backend.use_cuda_graph", False):
                return captured
            spoiled = [
                name
                for name, func in captured.functions_items()
                if isinstance(func, relax.Function) and relax.analysis.free_vars(func)
            ]
            if not spoiled:
                return captured
            others = mod.clone()
            for name in spoiled:
                del others[name]
            captured = original()(others)
            for name in spoiled:
                captured[name] = mod[name]
            return captured

        return capture
