"""5, 6 and 8 bits through MLC-LLM's own converter and pipeline."""

import numpy as np
import pytest
import tvm
from tvm.contrib import tvmjs

from dlight_ext.cli.subject import open_model
from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations.wider_codes import NAMES
from dlight_ext.mlc.model import open_in_mlc
from dlight_ext.pipeline.explain import explain
from dlight_ext.pipeline.shares import count_work
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from tests.mlc_llm_support import needs_mlc_llm
from tests.workloads.tiny_models import CONFIG, write_json, write_model, write_model_with_experts

pytestmark = needs_mlc_llm
ADRENO = parse_target("adreno")
NOT_BUILT_IN = {"model_type": "olmo2", "hidden_act": "silu"}


@pytest.mark.parametrize("name", NAMES)
def test_convert_weight_stores_what_quantized_linear_reads(tmp_path, monkeypatch, name):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    _, tensors = write_model(tmp_path, num_hidden_layers=1, intermediate_size=202)
    folder = open_in_mlc(str(tmp_path), ADRENO, name).weights()
    stored, _ = tvmjs.load_tensor_cache(str(folder), tvm.cpu())
    for layer in ("model.embed_tokens", "model.layers.0.mlp.down_proj"):
        expected = get_quantization(name).quantize(tensors[f"{layer}.weight"])
        for part, array in zip(("q_weight", "q_scale"), expected, strict=True):
            np.testing.assert_array_equal(stored[f"{layer}.{part}"].numpy(), array, strict=True)


@pytest.mark.parametrize("name", ["q5f16_1", "q8f16_channel"])
def test_the_rules_take_experts_too(tmp_path, name):
    write_model_with_experts(tmp_path, "mixtral")
    model = open_model(str(tmp_path), ADRENO, name)
    decisions = explain(model.functions, ADRENO)
    assert count_work(model.module, 128, model.vocab).taken(decisions)["share_of_macs"] > 0.98
    assert any("group_gemm" in it.function and it.rule for it in decisions)


@pytest.mark.parametrize("name", ["q5f16_1", "q8f16_channel"])
def test_a_group_never_lies_across_two_gpus(tmp_path, name):
    write_json(tmp_path / "config.json", CONFIG | {"tensor_parallel_shards": 2, **NOT_BUILT_IN})
    with pytest.raises(InputError, match="do not divide among 2 GPUs"):
        _ = open_model(str(tmp_path), ADRENO, name).module
