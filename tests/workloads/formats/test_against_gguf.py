"""llama.cpp's own packers and unpackers say what its bytes mean."""

import gguf
import ml_dtypes
import numpy as np
import pytest

from dlight_ext.workloads.formats import get_quantization

WEIGHT = np.random.default_rng(0).standard_normal((8, 512)).astype(np.float32) / 50
Type = gguf.GGMLQuantizationType


@pytest.mark.parametrize(("name", "kind"), [("q4f16_gguf", Type.Q4_0), ("q8f16_gguf", Type.Q8_0)])
def test_our_packer_gives_llama_cpp_s_bytes(name, kind):
    (stored,) = get_quantization(name).quantize(WEIGHT)
    np.testing.assert_array_equal(stored.view(np.uint8), gguf.quantize(WEIGHT, kind))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("q4f16_gguf", Type.Q4_0), ("q8f16_gguf", Type.Q8_0), ("q4f16_gguf_k", Type.Q4_K)],
)
def test_any_bytes_mean_what_llama_cpp_reads(name, kind):
    format = get_quantization(name)
    (tensor,) = format.tensors(8, 512)
    halves = np.random.default_rng(1).integers(0, 1 << 16, (8, 1024), np.uint16) & 0xFBFF  # Finite.
    stored = halves.view(tensor.dtype)[:, : tensor.shape[1]].copy()
    theirs = gguf.dequantize(stored.view(np.uint8), kind)
    np.testing.assert_allclose(format.reference([stored], 512), theirs, rtol=1e-6)


def test_mxfp4_has_the_values_of_llama_cpp_s_and_of_the_standard_s_types():
    blocks = gguf.quantize(WEIGHT, Type.MXFP4).reshape(8, -1, 17)
    codes = np.concatenate([blocks[:, :, 1:] & 15, blocks[:, :, 1:] >> 4], axis=2).reshape(8, -1)
    scales = blocks[:, :, 0].copy()
    ours = get_quantization("q4f16_mxfp4").reference(
        [codes[:, ::2] | codes[:, 1::2] << 4, scales], 512
    )
    np.testing.assert_array_equal(ours, gguf.dequantize(blocks.reshape(8, -1), Type.MXFP4))
    factors = scales.view(ml_dtypes.float8_e8m0fnu).astype(np.float64).repeat(32, axis=1)
    np.testing.assert_array_equal(ours, codes.view(ml_dtypes.float4_e2m1fn).astype(float) * factors)


def test_nvfp4_has_the_values_of_llama_cpp_s():
    rng = np.random.default_rng(0)
    codes = rng.integers(0, 16, (2, 64, 16), np.uint8)
    scales = (np.arange(128, dtype=np.uint8) % 127).reshape(2, 64)  # All but the NaN.
    nibbles = (codes[:, :, :8] | codes[:, :, 8:] << 4).reshape(2, 16, 32)
    blocks = np.concatenate([scales.reshape(2, 16, 4), nibbles], axis=2).reshape(2, -1)
    packed = (codes[:, :, ::2] | codes[:, :, 1::2] << 4).reshape(2, -1)
    stored = packed, scales.view(ml_dtypes.float8_e4m3fn), np.array([0.25], np.float32)
    ours = get_quantization("q4f16_nvfp4").reference(stored, 1024)
    np.testing.assert_array_equal(ours, gguf.dequantize(blocks, Type.NVFP4) / 4)
