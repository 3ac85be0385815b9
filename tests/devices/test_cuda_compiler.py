import pytest

from dlight_ext.devices import cuda_compiler
from dlight_ext.devices.cuda_compiler import CompileError, compile_cubin, compile_ptx
from dlight_ext.devices.emulator import library
from dlight_ext.errors import SetupError

SOURCE = 'extern "C" __global__ void twice(float* x) { x[threadIdx.x] *= 2; }'


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_results_are_cached_by_source_and_architecture(cache, monkeypatch):
    ptx = compile_ptx(SOURCE, "sm_80")
    assert ".target sm_80" in ptx
    assert ".target sm_90" in compile_ptx(SOURCE, "sm_90")
    assert "thrice" in compile_ptx(SOURCE.replace("twice", "thrice"), "sm_80")
    monkeypatch.delattr(cuda_compiler, "_compile")
    assert compile_ptx(SOURCE, "sm_80") == ptx


def test_a_damaged_or_unwritable_cache_does_no_harm(cache, monkeypatch):
    ptx = compile_ptx(SOURCE, "sm_80")
    (entry,) = cache.rglob("ptx")
    entry.write_text(ptx[:100])
    assert compile_ptx(SOURCE, "sm_80") == ptx
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(entry))
    assert compile_ptx(SOURCE, "sm_80") == ptx


def test_a_cubin_comes_from_the_same_ptx(cache):
    cubin = compile_cubin(SOURCE, "sm_80")
    assert cubin.ptx == compile_ptx(SOURCE, "sm_80")
    assert "registers" in cubin.report
    assert "STG" in cuda_compiler.disassemble(cubin)


def test_an_unknown_architecture_is_one_line(cache):
    with pytest.raises(CompileError, match=r"cannot compile for sm_35: .*invalid value") as caught:
        compile_ptx(SOURCE, "sm_35")
    assert "\n" not in str(caught.value)


def test_missing_tools_name_the_extra(cache, monkeypatch):
    monkeypatch.setattr(cuda_compiler, "_toolkits", list)
    monkeypatch.setattr(cuda_compiler, "_nvrtc", cuda_compiler._nvrtc.__wrapped__)
    with pytest.raises(SetupError, match="cannot find CUDA's libnvrtc: install the 'cuda' extra"):
        compile_ptx(SOURCE, "sm_80")


@pytest.mark.parametrize(
    ("compiler", "message"),
    [("no-such-compiler", "needs a C\\+\\+ compiler"), ("false", "false cannot build")],
)
def test_the_emulator_says_what_it_needs_to_be_built(cache, monkeypatch, compiler, message):
    monkeypatch.setenv("CXX", compiler)
    with pytest.raises(SetupError, match=message):
        library.build()
    assert not [path for path in cache.rglob("*") if path.is_file()]


def test_a_damaged_emulator_is_built_again(cache, monkeypatch):
    monkeypatch.setattr(
        library.cxx, "compile_library", lambda _, output, __: output.write_text("whole")
    )
    built = library.build() / library.SONAME
    built.write_text("cut")
    built.with_name(library.NVIDIA_SONAMES[0]).unlink()
    assert (library.build() / library.NVIDIA_SONAMES[0]).read_text() == "whole"
