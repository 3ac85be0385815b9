"""Which functions count as TVM's attention, and what is read from them."""

from dataclasses import asdict

import pytest
from tvm.relax.frontend.nn.llm import _kernel_common, _prefill_kernels, tree_attn

from dlight_ext import tir
from dlight_ext.patterns import Refusal, attention, attention_kind, match_attention
from dlight_ext.targets import parse_target
from dlight_ext.tir import ir, tirx
from dlight_ext.workloads.attention import AttentionWorkload
from tests.attention import LLAMA3
from tests.harness import linear

CUDA = parse_target("cuda")
RAGGED = AttentionWorkload("ragged prefill", 4, 2, 16)
YARN = {
    "rope_type": "yarn",
    "factor": 4.0,
    "original_max_position_embeddings": 512,
    "beta_fast": 32,
    "beta_slow": 1,
    "inv_theta_log_scale": 0.05,
}


@pytest.fixture(scope="module")
def ragged():
    return RAGGED.prim_func(CUDA)


@pytest.mark.parametrize(
    ("workload", "target"),
    [
        (AttentionWorkload("paged prefill", 6, 2, 80, slides=True, window=77), "adreno"),
        (AttentionWorkload("ragged prefill", 2, 2, 96, value_dim=64, rope_scaling=YARN), "cuda"),
        (AttentionWorkload("paged decode", 2, 2, 64, "bfloat16", rope_scaling=LLAMA3), "adreno"),
        (AttentionWorkload("paged decode", 7, 1, 80, slides=True, page_size=32), "cuda"),
    ],
)
def test_the_description_is_what_the_generator_was_told(workload, target):
    target = parse_target(target)
    func = workload.prim_func(target).with_attr("target", target).without_attr("global_symbol")
    found, told = match_attention(func), asdict(workload.form)
    assert {name: getattr(found, name) for name in told} == told
    assert found.output.name == "output" and found.sm_scale.name == "sm_scale"
    assert found.key_positions.name == "k_rope_pos_offset"
    assert found.query_positions.name == "q_rope_position"


def test_other_functions_are_declined_without_running_a_generator(monkeypatch):
    tree = tree_attn(2, 4, 16, "float16", {}, CUDA)
    monkeypatch.setattr(attention, "_rebuilt", None)
    for func in (linear("q4f16_1", 64, 64).prim_func(), tree):
        assert attention_kind(func) is None
        with pytest.raises(Refusal, match="its parameters are not"):
            match_attention(func)


def test_float32_is_declined():
    with pytest.raises(Refusal, match="in float32"):
        match_attention(AttentionWorkload("paged decode", 2, 2, 16, "float32").prim_func(CUDA))


def test_a_function_that_was_edited_is_declined(ragged):
    match_attention(ragged)
    edited = tir.replace(ragged.body, tir.cast(-5e4, "float32"), tir.cast(-4e4, "float32"))
    with pytest.raises(Refusal, match="not the ragged prefill attention that TVM generates"):
        match_attention(ragged.with_body(edited))


def test_queries_and_keys_that_rotate_differently_are_declined(ragged):
    sines = [call for call in tir.find(ragged.body, ir.Call) if tir.calls(call, "sin")]
    edited = tir.replace(ragged.body, sines[0], tirx.tanh(sines[0].args[0]))
    with pytest.raises(Refusal, match="its RoPE"):
        match_attention(ragged.with_body(edited))


@pytest.fixture
def fresh_rebuilds(monkeypatch):
    monkeypatch.setattr(attention, "_rebuilt", attention._rebuilt.__wrapped__)


def test_a_generator_that_changed_is_declined(monkeypatch, fresh_rebuilds):
    def strictly_earlier(causal, row, col, kv_len, qo_len):
        return tirx.if_then_else(causal > 0, col < kv_len - qo_len + row, col < kv_len)

    monkeypatch.setattr(_kernel_common, "_causal_mask", strictly_earlier)
    with pytest.raises(Refusal, match="not the one that dlight_ext was tested with"):
        match_attention(RAGGED.prim_func(CUDA))


def test_a_generator_that_is_gone_is_declined(ragged, monkeypatch, fresh_rebuilds):
    monkeypatch.delattr(_prefill_kernels, "_attention_prefill_ragged")
    with pytest.raises(Refusal, match=r"cannot rebuild it.*_attention_prefill_ragged"):
        match_attention(ragged)
