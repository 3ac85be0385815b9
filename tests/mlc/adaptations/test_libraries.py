from types import SimpleNamespace

import pytest

from dlight_ext.mlc.adaptations import libraries


@pytest.mark.parametrize(
    ("kind", "functions", "kept"),
    [
        ("cuda", [], []),
        ("cuda", ["relax.ext.cublas"], ["cublas_gemm"]),
        ("rocm", ["relax.ext.cublas"], []),
        ("rocm", ["relax.ext.hipblas"], ["cublas_gemm"]),
        ("cuda", ["cutlass.group_gemm"], ["cutlass"]),
    ],
)
def test_only_the_libraries_that_are_present_get_work(monkeypatch, kind, functions, kept):
    monkeypatch.setattr(libraries, "_has", functions.__contains__)
    flags = SimpleNamespace(flashinfer=True, cublas_gemm=True, cutlass=True, cudagraph=True)
    libraries.turn_off_absent(flags, SimpleNamespace(kind=SimpleNamespace(name=kind)))
    assert [name for name, value in vars(flags).items() if value] == [*kept, "cudagraph"]
