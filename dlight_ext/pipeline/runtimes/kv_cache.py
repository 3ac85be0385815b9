"""The call that creates a KV cache. It has five sizes up to TVM 0.26, and may have six in 0.27."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.tir import IRModule, ir, relax

CREATE = "vm.builtin.paged_attention_kv_cache_create"
# The sixth size is the window of the layers that slide. Without it, every runtime takes this.
IMPLIED_WINDOW = 1024
_SLIDING_LAYER = 3  # by AttnKind


@dataclass(frozen=True)
class Creation:
    """The call's arguments."""

    arguments: tuple[tir.Expr, ...]

    @property
    def window(self) -> int | None:
        """That of the sixth size, if there is one and a layer slides."""
        sizes, kinds = self.arguments[0].values, self.arguments[6].values
        slides = _SLIDING_LAYER in map(tir.constant, kinds)
        return tir.constant(sizes[5]) if slides and len(sizes) > 5 else None

    def without_window(self) -> "Creation":
        sizes, *others = self.arguments
        return replace(self, arguments=(relax.ShapeExpr(list(sizes.values)[:5]), *others))


def with_five_sizes(mod: IRModule) -> IRModule:
    """Where no layer slides. `repairs/sliding_window.py` deals with the others."""
    return rewrite_creations(mod, lambda it: it if it.window else it.without_window())


def rewrite_creations(mod: IRModule, change: Callable[[Creation], Creation]) -> IRModule:
    def rewrite(call: ir.Call) -> ir.Call:
        callee, *arguments = call.args or [None]
        if not _is_creation(callee) or not isinstance(arguments[0], relax.ShapeExpr):
            return call
        changed = change(Creation(tuple(arguments))).arguments
        return relax.Call(call.op, [callee, *changed], call.attrs, call.ty_args)

    mod = mod.clone()
    for var, func in mod.functions_items():
        if isinstance(func, relax.Function) and any(
            map(_is_creation, tir.find_in_graph(func.body, relax.ExternFunc))
        ):
            mod[var] = relax.utils.copy_with_new_vars(tir.rewrite(func, ir.Call, rewrite))
    return mod


def _is_creation(callee: tir.Expr | None) -> bool:
    return isinstance(callee, relax.ExternFunc) and callee.global_symbol == CREATE
