"""The passes that schedule a module: ours, and stock Dlight as MLC-LLM runs it.

The rules are imported late, so that on a TVM where they cannot be, the pass still steps aside.
"""

from typing import TYPE_CHECKING, Any

import tvm_ffi
from tvm import IRModule
from tvm.ir.transform import PassContext, module_pass

from dlight_ext.environment import versions
from dlight_ext.errors import InputError
from dlight_ext.options import Options, checked
from dlight_ext.pipeline.decisions import publish

# An error leaves a pass through C++, which turns the types it does not know into RuntimeError.
tvm_ffi.register_error("DlightExtInputError", InputError)


class _Pass:
    """Tells type checkers what `module_pass` adds to a class."""

    if TYPE_CHECKING:

        def __call__(self, mod: IRModule) -> IRModule: ...


@module_pass(opt_level=0, name="DlightExtApplyRules")
class ApplyRules(_Pass):
    """Schedule the functions that our rules can make faster, and leave the rest untouched.

    A function's target is its `target` attribute, or else the current Target.
    """

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        options = Options.current(**self._options)
        if options.enabled:
            versions.warn_once()
        if versions.unsupported_tvm():
            return mod
        from dlight_ext.pipeline.scheduling import schedule_module

        scheduled = schedule_module(mod, options)
        publish(scheduled.decisions, scheduled.has_rules_for_target, lambda: scheduled.share(mod))
        return scheduled.mod


@module_pass(opt_level=0, name="DlightExtFuseAttention")
class FuseAttention(_Pass):
    """Make each attention of a Relax graph one function, for the current Target.

    It must run before `FuseLinears`, and `ApplyRules` must follow it with the same options.
    """

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        options = Options.current(**self._options)
        if not (options.enabled and options.attention) or versions.unsupported_tvm():
            return mod
        from dlight_ext.pipeline.attention.rewriting import fuse_attention

        return fuse_attention(mod, options)


@module_pass(opt_level=0, name="DlightExtFuseLinears")
class FuseLinears(_Pass):
    """Join each Relax matmul with what decodes its weights, for the current Target.

    It must run before operators are legalized and constants are folded.
    """

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        options = Options.current(**self._options)
        if not options.enabled or versions.unsupported_tvm():
            return mod
        from dlight_ext.pipeline.fusion import fuse_linears

        return fuse_linears(mod, options)


@module_pass(opt_level=0, name="DlightExtPrepareLayers")
class PrepareLayers(_Pass):
    """Before operators are legalized, rewrite those of a layer that TVM would fuse badly."""

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        options = Options.current()
        if not (options.enabled and options.fusion) or versions.unsupported_tvm():
            return mod
        from dlight_ext.pipeline.layers.passes import prepare_layers

        return prepare_layers(mod, options)


@module_pass(opt_level=0, name="DlightExtFuseLayers")
class FuseLayers(_Pass):
    """Join each linear with the norm before it and the gate after it, for the current Target.

    It must run after TVM's fusion, and `ApplyRules` must follow it with the same options.
    """

    def __init__(self, **options: Any) -> None:
        self._options = checked(options)

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        options = Options.current(**self._options)
        if not (options.enabled and options.fusion) or versions.unsupported_tvm():
            return mod
        from dlight_ext.pipeline.layers.passes import fuse_layers

        return fuse_layers(mod, options)


@module_pass(opt_level=0, name="DlightExtPrepareFloat8")
class PrepareFloat8(_Pass):
    """In MLC-LLM's pipeline, make a float8 model's products into functions for the rules."""

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        options = Options.current()
        if not options.enabled or versions.unsupported_tvm():
            return mod
        from dlight_ext.pipeline.float8_models import prepare_float8

        return prepare_float8(mod, options)


@module_pass(opt_level=0, name="DlightExtApplyStock")
class ApplyStock(_Pass):
    """Schedule whatever is left as MLC-LLM would, or if `forgiving`, past a rule that raises."""

    def __init__(self, forgiving: bool = False) -> None:
        self._forgiving = forgiving

    def transform_module(self, mod: IRModule, _: PassContext) -> IRModule:
        from dlight_ext.pipeline.scheduling import schedule_rest_with_stock

        return schedule_rest_with_stock(mod, self._forgiving)
