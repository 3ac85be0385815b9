import pytest
import tvm
from tvm import relax, tirx
from tvm.script import tirx as T

from dlight_ext.pipeline.runtimes import kv_cache, lookups, needs
from dlight_ext.targets import parse_target

EVERY = "this library loads on every TVM runtime since April 2026, which includes 0.25"


def described(name, arguments):
    size, builder = tirx.Var("size", "int64"), relax.BlockBuilder()
    with builder.function("main", [relax.Var("sizes", relax.ShapeType([size]))]):
        call = relax.call_pure_packed(name, *arguments(size), ty_args=relax.AnyType())
        builder.emit_func_output(builder.emit(call))
    return needs.describe(tvm.compile(kv_cache.with_five_sizes(builder.get()), "llvm").mod)


@pytest.mark.parametrize(
    ("window", "kinds", "expected"),
    [
        (4096, [0, 0], EVERY),
        (4096, [3, 0], "needs TVM 0.27's runtime or a later one, because earlier ones fix a"),
    ],
)
def test_only_a_layer_that_slides_needs_a_sixth_size(window, kinds, expected):
    def arguments(size):
        return relax.ShapeExpr([*[size] * 5, window]), *[relax.prim_value(1)] * 5, shape(kinds)

    shape = relax.ShapeExpr
    assert expected in described(kv_cache.CREATE, arguments)


def test_a_newer_builtin_is_named():
    name = "vm.builtin.attention_kv_cache_attention_with_shared_kv"
    assert described(name, lambda _: []).endswith(f"later one, because it calls {name}")


def test_a_newer_launch_tag_is_named():
    @T.prim_func(s_tir=True)
    def main(x: T.Buffer((2,), "float32")):
        for block in T.thread_binding(2, "blockIdx.x"):
            for _ in T.thread_binding(2, "clusterCtaIdx.x"):
                x[block] = T.float32(1)

    line = needs.describe(tvm.compile(main, parse_target("cuda:sm_90")).mod)
    assert "needs TVM 0.25's runtime" in line and line.endswith("a kernel with clusterCtaIdx")


@pytest.mark.parametrize(
    ("triple", "start"),
    [
        ("aarch64-linux-android", b"\x7fELF"),
        ("x86_64-pc-windows-msvc", b"\x64\x86"),
        ("arm64-apple-darwin", b"\xcf\xfa\xed\xfe"),
    ],
)
def test_the_lookups_are_written_for_the_library_s_host(triple, start, tmp_path):
    func = tirx.PrimFunc([], tirx.Evaluate(0)).with_attr("global_symbol", "main")
    host = tvm.compile(func, {"kind": "llvm", "mtriple": triple}).mod
    assert lookups.write_object(host, tmp_path).read_bytes().startswith(start)
