"""Makes the layers that slide, as Gemma 3's do, right on runtimes before TVM 0.27.

Those hand the kernels the last 1024 keys whatever the window, and a prefill's rows all see them
all. So the kernels cut the keys to the window themselves.
"""

from tvm.relax.frontend.nn.llm.kv_cache import RopeMode

from dlight_ext import tir
from dlight_ext.patterns.attention import PARAMETERS
from dlight_ext.pipeline.runtimes import kv_cache
from dlight_ext.tir import IRModule, tirx

# Among the arguments that create the cache.
_ROPE_MODE, _SLIDING_PREFILL, _SLIDING_DECODE = 8, 18, 19


def repair(mod: IRModule) -> IRModule:
    repaired = {}

    def cut_keys(creation: kv_cache.Creation) -> kv_cache.Creation:
        window, arguments = creation.window, creation.arguments
        if window is None or window > kv_cache.IMPLIED_WINDOW:
            return creation
        # The cache's own RoPE would count the keys' positions from the wrong start.
        has_rope = tir.constant(arguments[_ROPE_MODE]) != RopeMode.NONE
        if has_rope and window < kv_cache.IMPLIED_WINDOW:
            return creation
        prefill, decode = (arguments[at].fields[1] for at in (_SLIDING_PREFILL, _SLIDING_DECODE))
        repaired[prefill] = _always_masked(mod[prefill])
        repaired[decode] = _within(window, mod[decode])
        return creation.without_window()

    mod = kv_cache.rewrite_creations(mod, cut_keys)
    for name, func in repaired.items():
        mod[name] = func
    return mod


def _always_masked(prefill: tirx.PrimFunc) -> tirx.PrimFunc:
    """Its `causal` masks what has left a row's window, and only 0.27 asks for that."""
    causal = prefill.params[PARAMETERS["paged prefill"].index("causal")]
    return prefill.with_body(tir.substitute(prefill.body, {causal: 1}))


def _within(window: int, decode: tirx.PrimFunc) -> tirx.PrimFunc:
    """`lengths[1]` is how many slots of a sequence's pages to skip."""
    roles = dict(zip(PARAMETERS["paged decode"], decode.params, strict=True))
    lengths, starts, page_size = roles["lengths"], roles["key_starts"], roles["pages"].shape[3]

    def skipped(load: tir.Load) -> tir.Expr:
        if not load.source.same_as(lengths) or tir.constant(load.indices[0]) != 1:
            return load
        sequence = load.indices[1]
        full_pages = tir.load(starts, sequence + 1) - tir.load(starts, sequence) - 1
        slots = full_pages * page_size + tir.load(lengths, 0, sequence)
        return tirx.max(load, slots - window)

    return decode.with_body(tir.rewrite(decode.body, tir.Load, skipped))
