"""`dlight-ext mlc compile` builds every architecture that MLC-LLM lists, with its default --opt."""

import gzip
import shutil

import pytest

from dlight_ext.mlc.worker import Worker
from tests.mlc.architectures import ARCHITECTURES, write_model
from tests.mlc_llm_support import dlight_ext, needs_mlc_llm

pytestmark = needs_mlc_llm
needs_nvcc = pytest.mark.skipif(shutil.which("nvcc") is None, reason="nvcc is not on the PATH")


def listed():
    from mlc_llm.model import MODELS

    return set(MODELS)


def compiled(folder, device, library):
    done = dlight_ext("mlc", "compile", folder, "--device", device, "--output", folder / library)
    assert done.returncode == 0, done.stderr.splitlines()[-1]
    assert "dlight_ext took" in done.stderr
    return (folder / library).read_bytes()


def test_every_architecture_has_a_model_here():
    with Worker() as worker:
        assert worker.call(listed) == set(ARCHITECTURES)


@pytest.mark.parametrize("name", ARCHITECTURES)
def test_it_compiles_for_adreno(tmp_path, name):
    library = compiled(write_model(tmp_path, name), "android:adreno", "model.tar")
    assert gzip.decompress(library).count(b"__kernel") > 0


@needs_nvcc
@pytest.mark.parametrize("name", ["llava", "phi3_v", "qwen3_5", "rwkv5", "rwkv6"])
def test_it_compiles_for_cuda(tmp_path, name):
    assert compiled(write_model(tmp_path, name), "nvidia/nvidia-a100", "model.so")


@needs_nvcc
def test_float16_experts_on_hopper_need_neither_cublas_nor_cutlass(tmp_path):
    library = compiled(write_model(tmp_path, "mixtral", "q0f16"), "nvidia/nvidia-h100", "model.so")
    assert library.count(b"cutlass.group_gemm") == 0
