"""Which TVM runtimes load a library, from the built-in functions and launch tags that it uses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import tvm

from dlight_ext.pipeline.runtimes import kv_cache

# All that TVM 0.27 can put in a library and a runtime of April 2026 lacks, by the first release.
NEWER_BUILTINS = dict.fromkeys(
    (
        "vm.builtin.attention_kv_cache_attention_with_shared_kv",
        "vm.builtin.attention_kv_cache_export_page_group",
        "vm.builtin.attention_kv_cache_finish_import",
        "vm.builtin.attention_kv_cache_get_checkpoint_metadata",
        "vm.builtin.attention_kv_cache_get_layout_hash",
        "vm.builtin.attention_kv_cache_get_sequence_length",
        "vm.builtin.attention_kv_cache_import_page_group",
        "vm.builtin.attention_kv_cache_prepare_import",
        "vm.builtin.check_string_info",
    ),
    "0.27",
)
_NEWER_LAUNCH_TAGS = {
    "clusterCtaIdx": "0.25",
    "preferredClusterCtaIdx": "0.25",
    "tirx.use_required_block_dimension": "0.27",
}


class Need(NamedTuple):
    release: str
    cause: str


def describe(library: tvm.runtime.Module) -> str:
    """A sentence for the log."""
    needs = sorted(_needs(library))
    if not needs:
        return "this library loads on every TVM runtime since April 2026, which includes 0.25"
    release = needs[-1].release
    causes = " and ".join(need.cause for need in needs if need.release == release)
    return f"this library needs TVM {release}'s runtime or a later one, because {causes}"


def _needs(library: tvm.runtime.Module) -> Iterator[Need]:
    for module in library._collect_from_import_tree(lambda _: True):
        if module.kind == "relax.VMExecutable":
            yield from _of_bytecode(module["as_text"]())
        elif module.kind == "llvm" and module.imports:
            # Only there does a module of kernels show their tags.
            kernels = tvm.runtime._ffi_api.ModulePackImportsToTensor(module).numpy().tobytes()
            for tag, release in _NEWER_LAUNCH_TAGS.items():
                if tag.encode() in kernels:
                    yield Need(release, f"it launches a kernel with {tag}")


def _of_bytecode(listing: str) -> Iterator[Need]:
    for name in NEWER_BUILTINS.keys() & re.findall(r"vm\.builtin\.[\w.]+", listing):
        yield Need(NEWER_BUILTINS[name], f"it calls {name}")
    for function in listing.split("\n\n"):
        for register in re.findall(rf"{kv_cache.CREATE} +in: (%\d+),", function):
            if re.search(rf"make_shape +in: %\d+, i6, .* dst: {register}$", function, re.MULTILINE):
                window = kv_cache.IMPLIED_WINDOW
                yield Need("0.27", f"earlier ones fix a layer's sliding window at {window}")
                return
