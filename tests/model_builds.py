"""For tests that compile whole models, whose time goes mostly to compilers that are not ours."""

from tvm.relax.frontend.nn.llm import kv_cache
from tvm.target import Target

from dlight_ext.devices.hosts import Host
from dlight_ext.options import cache_folder


def empty_model_cache(patch, folder):
    """No library or weights of another test, but the kernels of the same source that it built."""
    folder.mkdir(exist_ok=True)
    for kind in ("cuda", "emulator", "opencl"):
        (cache_folder() / kind).mkdir(parents=True, exist_ok=True)
        (folder / kind).symlink_to((cache_folder() / kind).resolve())
    patch.setenv("DLIGHT_EXT_CACHE", str(folder))


def quick_model_builds(patch, folder):
    """Also, LLVM does not optimise the host's code, which only checks arguments and launches."""
    retarget = Host.retarget

    def unoptimised(host, target):
        target = retarget(host, target)
        return target.with_host(Target({**target.host.export(), "opt-level": 0}))

    empty_model_cache(patch, folder)
    patch.setattr(Host, "retarget", unoptimised)


def without_unused_attention(patch):
    """The runner has no sliding window and no tree, so the cache gets plain attention for those."""
    made = {}

    def plain_for(name):
        generate = getattr(kv_cache, name)

        def plain(kv_heads, heads, size, dtype, slides, *rest, **window):
            if not slides:
                made[name] = generate(kv_heads, heads, size, dtype, slides, *rest, **window)
            return made[name]

        return plain

    for name in ("_attention_prefill", "_attention_decode"):
        patch.setattr(kv_cache, name, plain_for(name))
    for name in ("tree_attn", "tree_attn_with_paged_kv_cache"):
        patch.setattr(kv_cache, name, lambda *_: made["_attention_prefill"])
