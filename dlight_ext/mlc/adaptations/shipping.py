"""A library is repaired, and loads on older runtimes, with the rules switched off too.

Otherwise there would be no stock library to compare ours with.
"""

import tvm
from tvm import relax
from tvm.ir.transform import Pass
from tvm.target import Target

from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function, pass_around
from dlight_ext.pipeline.repairs.module import repair_module
from dlight_ext.pipeline.repairs.symbols import attach_symbols
from dlight_ext.pipeline.runtimes.export import export_portably


def repair_every_library() -> None:
    # It is the first of TVM's own passes after scheduling.
    @replaces(relax.transform, "RewriteDataflowReshape")
    def repaired(original: Function) -> Pass:
        return pass_around(
            original(), lambda rewrite, mod: rewrite(repair_module(mod, Target.current()))
        )

    @replaces(relax.transform, "AttachGlobalSymbol")
    def allowing_addresses(original: Function) -> Pass:
        return pass_around(original(), attach_symbols)

    replaces(tvm.runtime.Module, "export_library")(export_portably)
