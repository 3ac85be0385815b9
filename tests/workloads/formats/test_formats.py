import numpy as np
import pytest

from dlight_ext.errors import InputError
from dlight_ext.workloads.formats import QUANTIZATIONS, get_quantization


@pytest.mark.parametrize("name", QUANTIZATIONS)
def test_packing_loses_no_more_than_the_codes_must(name):
    quantization = QUANTIZATIONS[name]
    weight = np.random.default_rng(0).standard_normal((16, 300)).astype(np.float32) / 50
    weight[3] = 0
    stored = quantization.quantize(weight)
    declared = [(tensor.shape, tensor.dtype) for tensor in quantization.tensors(16, 300)]
    assert [(array.shape, array.dtype.name) for array in stored] == declared
    restored = quantization.reference(stored, 300)
    levels = 2 ** int(name[1]) - 2 if quantization.is_quantized else np.inf
    if hasattr(quantization, "table"):  # Half the widest gap, of the least peak that reaches it.
        levels = 5 if name.endswith("fp4") else 2 / np.diff(quantization.table).max()
    if name.endswith("_gguf") and quantization.bits == 4:  # The side opposite the peak ends early.
        levels = 8
    assert np.abs(restored - weight).max() <= np.abs(weight).max() * (1 / levels + 2**-6)
    assert not restored[3].any()


def test_planar_int5_is_laid_out_as_documented():
    low = np.zeros((1, 16), np.uint8)
    high = np.zeros((1, 4), np.uint8)
    low[0, 0] = 0x21  # weight 0 is 1, and weight 1 is 2
    high[0, 1] = 0b0001_0010  # fifth bits: weights 8 + 2 and 8 + 1
    byte, step = np.array([[2]], np.uint8), np.array([[0.25]], np.float16)
    weights = get_quantization("q5f16_planar").reference(
        [low, high, byte, step, byte, 4 * step], 32
    )
    codes = np.zeros(32)
    codes[[0, 1, 9, 10]] = 1, 2, 16, 16
    np.testing.assert_array_equal(weights[0], 0.5 * (codes - 2))


def test_names_are_read_in_any_case_and_unknown_ones_are_named():
    assert get_quantization(" Q4F16_1 ") is QUANTIZATIONS["q4f16_1"]
    with pytest.raises(InputError, match=r"unknown quantization 'q4'.*q5T_planar"):
        get_quantization("q4")


def test_executorch_s_int6_is_laid_out_as_documented():
    low, high = np.zeros((1, 16), np.uint8), np.zeros((1, 8), np.uint8)
    low[0, 5] = 0x21  # weights 10 and 11
    high[0, 1], high[0, 7] = 0b11_00, 0b10_00_00_00  # the top bits of weights 10 and 31
    scales, step = np.array([[2, -4]], np.int8), np.array([[0.25]], np.float16)
    weights = get_quantization("q6bf16_executorch").reference([low, high, scales, step], 32)
    codes = np.zeros(32)
    codes[[10, 11, 31]] = 49, 2, 32
    np.testing.assert_array_equal(weights[0], (codes - 32) * np.repeat([0.5, -1], 16))


def test_sorting_act_order_changes_no_weight():
    unsorted, by_group = (get_quantization(f"q4f16_gptq_{it}") for it in ("actorder", "sorted"))
    stored = unsorted.quantize(np.random.default_rng(0).standard_normal((8, 300)))
    assert (np.diff(stored[3]) < 0).any()
    found = by_group.reference(by_group.from_act_order(stored), 300)
    np.testing.assert_array_equal(found, unsorted.reference(stored, 300))
    with pytest.raises(InputError, match="groups of 128"):
        by_group.from_act_order([*stored[:3], stored[3] // 2])
