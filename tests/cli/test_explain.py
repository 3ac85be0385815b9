import numpy as np
import pytest

from tests.cli.running import refusal_of, report_of, run
from tests.mlc_llm_support import needs_mlc_llm
from tests.workloads.tiny_models import CONFIG, write_json


def test_a_model_needs_its_config_alone(capfd, tmp_path):
    write_json(tmp_path / "config.json", {**CONFIG, "num_hidden_layers": 1})
    report = report_of(capfd, "explain", tmp_path, "--quantization", "Q4F16_0")
    functions = {entry.pop("function"): entry for entry in report["functions"]}
    assert (report["quantization"], report["functions_taken"]) == ("q4f16_0", 18)
    down = functions["prefill_down_proj"]
    assert (down["rule"], down["shape"]) == ("AdrenoMatmul", "M=seq_len N=128 K=256")
    assert down["format"].startswith("int4 KN")
    assert functions["decode_down_proj"]["rule"] == "AdrenoMatmul"
    assert all(entry["reason"] for entry in functions.values())


def shares_by_hand(tokens, config=CONFIG):
    """The multiply-adds of the linears, and of attention."""
    hidden, inner, layers = (
        config[it] for it in ("hidden_size", "intermediate_size", "num_hidden_layers")
    )
    linears = layers * tokens * hidden * (2 * hidden + hidden + 3 * inner) + 100 * hidden
    attention = layers * tokens * (tokens + 1) // 2 * 2 * hidden
    return np.array([linears, attention])


def test_shares_are_of_a_prefill_and_what_is_left_comes_largest_first(capfd, tmp_path, monkeypatch):
    write_json(tmp_path / "config.json", CONFIG)
    monkeypatch.setenv("DLIGHT_EXT_ATTENTION", "0")
    report = report_of(capfd, "explain", tmp_path, "--prompt-tokens", 600)
    linears, attention = (macs := shares_by_hand(600)) / macs.sum()
    assert report["share_of_macs"] == pytest.approx(linears) and report["prompt_tokens"] == 600
    left = [it for it in report["functions"] if it["rule"] is None]
    # A chunk has 256 tokens, so most keys are in the cache.
    assert [it["format"] for it in left[:2]] == ["float16 paged prefill", "float16 ragged prefill"]
    assert left[0]["share_of_macs"] + left[1]["share_of_macs"] == pytest.approx(attention)
    assert left[2]["share_of_macs"] == 0 < left[2]["share_of_weights"]
    gains, matrices = 5 * 128 * 2, (2 * 128 * (3 * 128 + 3 * 256) + 100 * 128) * 9 / 16
    taken = (matrices + gains * 4 / 5) / (matrices + gains)  # The last norm is not fused.
    assert report["share_of_weights"] == pytest.approx(taken)

    status, out, err = run(capfd, "explain", tmp_path)
    assert status == 0 and max(map(len, out.splitlines())) <= 100 and "Building" in err
    assert "Left to stock, largest first:" in out and out.endswith("of the weights.\n")
    left, decoding = out.split("Left to stock")[1].split("Decoding one token")
    assert "ragged prefill" in left and "it is not a matmul" not in out
    assert "fused_rope" in decoding and " (stock)" in decoding and "more functions" in decoding

    calls = {it["function"]: it["calls"] for it in report["decode"]["functions"]}
    for name in ("decode_down_proj", "batch_decode_paged_kv", "tir_kv_cache_transpose_append"):
        assert calls[name] == CONFIG["num_hidden_layers"]
    assert calls["lm_head"] == 1 and not any("reshape" in it or "prefill" in it for it in calls)
    assert report["decode"]["share_of_weights"] == pytest.approx(taken)


def test_a_shape_is_all_of_the_work(capfd):
    status, out, _ = run(capfd, "explain", "--shape", "16x64x128", "--target", "android:adreno")
    assert status == 0 and "N=64 K=128" in out and "AdrenoMatmul" in out
    assert "take 1 of 1 functions: 100.0% of the multiply-adds and 100.0% of the weights." in out


QWEN3 = {**CONFIG, "model_type": "qwen3", "hidden_act": "silu", "attention_bias": False}
QWEN3["head_dim"] = 32


def test_another_architecture_says_what_to_install(capfd, tmp_path, monkeypatch):
    write_json(tmp_path / "config.json", QWEN3)
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path))
    for command in ("explain", "bench"):
        line = refusal_of(capfd, command, tmp_path)
        assert "'qwen3'" in line and "MLC_LLM_SOURCE_DIR" in line and "dlight-ext[mlc]" in line


@needs_mlc_llm
def test_another_architecture_goes_to_mlc_llm(capfd, tmp_path):
    write_json(tmp_path / "config.json", QWEN3)
    assert report_of(capfd, "explain", tmp_path)["share_of_macs"] > 0.98
    assert "no q4f16_autoawq version of qwen3" in refusal_of(
        capfd, "explain", tmp_path, "--quantization", "q4f16_autoawq"
    )


def test_a_target_without_a_rule_and_the_off_switch_give_their_reasons(capfd, monkeypatch):
    (entry,) = report_of(capfd, "explain", "--shape", "16,64,128", "--target", "opencl")[
        "functions"
    ]
    assert entry["rule"] is None and "adreno or mali key" in entry["reason"]
    monkeypatch.setenv("DLIGHT_EXT", "off")
    (entry,) = report_of(capfd, "explain", "--shape", "16,64,128")["functions"]
    assert entry["rule"] is None and "switched off" in entry["reason"]
