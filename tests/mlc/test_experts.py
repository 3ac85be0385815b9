"""MLC-LLM's own expert functions, alone and in models."""

import shutil
from dataclasses import replace

import pytest

from dlight_ext import tir
from dlight_ext.mlc.worker import Worker
from dlight_ext.patterns import Refusal, match_experts
from dlight_ext.tir import upstream_experts
from dlight_ext.tir.upstream_experts import ExpertsForm, generate, generators_file
from tests.cli.running import report_of
from tests.harness import checker, compile_for
from tests.mlc.test_model import convert
from tests.mlc_llm_support import made_up_checkout, needs_mlc_llm
from tests.model_builds import quick_model_builds
from tests.workloads.tiny_models import write_model_with_experts

pytestmark = needs_mlc_llm
PLAIN = ExpertsForm(5, 40, 100, "float16")
Q4 = replace(PLAIN, k=96, bits=4, group_size=32)
TARGETS = ("adreno", "cuda")


def assert_right(func, target, rule, row_counts):
    found = compile_for(func, target)
    assert found.decision.rule == rule, found.decision.reason
    check = checker(func, found.scheduled, target)
    assert [check(rows, 1).failure for rows in row_counts] == [None] * len(row_counts)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(
    "form",
    [PLAIN, Q4, replace(PLAIN, bits=3, group_size=40), replace(Q4, dtype="float32")],
    ids=["q0f16", "q4f16", "q3f16", "q4f32"],
)
def test_every_format_for_many_rows_and_for_one_token(form, target):
    assert_right(generate(form, generators_file()), target, "ExpertMatmul", [3, 25, 300])
    assert_right(generate(form, generators_file(), active=3), target, "BatchedMatmul", [3])


def test_bfloat16_with_starts_in_64_bits():
    form = replace(Q4, dtype="bfloat16", index_dtype="int64")
    assert_right(generate(form, generators_file()), "cuda", "ExpertMatmul", [3, 70])


@pytest.mark.parametrize("target", TARGETS)
def test_float8_for_one_token(target):
    generators, tensor = upstream_experts._load(generators_file()), upstream_experts._tensor
    x, chosen = tensor("float16", 2, 128), tensor("int32", 1, 2)
    for func in (
        generators.dequantize_float8_gemv(
            x, tensor("uint32", 5, 40, 32), tensor("float32", 1), chosen, "float8_e4m3fn"
        ),
        generators.dequantize_float8_gemv(
            x, tensor("uint8", 5, 40, 128), None, chosen, "float8_e5m2"
        ),
        generators.dequantize_block_scale_float8_gemv(
            x, tensor("float8_e4m3fn", 5, 64, 128), None, chosen, (32, 64), "float16"
        ),
    ):
        assert_right(func, target, "BatchedMatmul", [2])


def test_a_function_that_was_edited_is_declined():
    func = generate(Q4, generators_file())
    edited = tir.replace(func.body, tir.cast(7, "float16"), tir.cast(8, "float16"))
    with pytest.raises(Refusal, match="not the matmul that MLC-LLM generates"):
        match_experts(func.with_body(edited))


def test_a_generator_that_changed_is_declined(tmp_path, monkeypatch):
    source = generators_file().read_text().replace("(w - tir_max_int) * s", "w * s - tir_max_int")
    (made_up_checkout(tmp_path) / "op").mkdir()
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path))
    generators_file().write_text(source)
    with pytest.raises(Refusal, match="not those that dlight_ext was tested with"):
        match_experts(generate(Q4, generators_file()))


def test_without_the_source_the_reason_says_how_to_name_it(tmp_path, monkeypatch):
    func = generate(PLAIN, generators_file())
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path))
    with pytest.raises(Refusal, match="MLC_LLM_SOURCE_DIR"):
        match_experts(func)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("model_type", ["qwen3_moe", "mixtral"])
def test_a_model_gives_the_logits_of_stock(model_type, target, tmp_path, monkeypatch, capfd):
    if target == "cuda" and not shutil.which("nvcc"):
        pytest.skip("nvcc is not on the PATH")
    quick_model_builds(monkeypatch, tmp_path / "cache")
    write_model_with_experts(tmp_path / "source", model_type)
    with Worker() as worker:
        worker.call(convert, tmp_path / "source", tmp_path / "model")
    subject = tmp_path / "model", "--target", target
    functions = report_of(capfd, "explain", *subject)["functions"]
    assert {"ExpertMatmul", "BatchedMatmul"} <= {function["rule"] for function in functions}
    lengths = "--prompt-tokens", 37, "--decode-tokens", 2, "--answer-tokens", 1, "--repeats", 1
    assert report_of(capfd, "bench", *subject, *lengths)["logits"]["difference"] < 0.02
