import json

from dlight_ext.cli import coverage
from dlight_ext.cli.main import main
from dlight_ext.mlc.coverage.cases import Outcome
from tests.mlc_llm_support import CALLED_BY_THE_KV_CACHE, needs_mlc_llm

GEMMA = ["coverage", "--target", "adreno", "--model", "Gemma-2B"]
OUTCOMES = [
    Outcome(linears=3, compiles=True, unplanned=("f",)),
    Outcome(linears=3, missed={"f": "too odd", "g": "too odd"}, compiles=True),
    Outcome(compiles=False, stock_compiles=False, error="theirs"),
    Outcome(linears=3, compiles=False, stock_compiles=True, error="ours"),
]


def test_the_table_explains_every_shortfall(monkeypatch, capsys):
    monkeypatch.setattr(coverage, "measure", lambda *_: iter(OUTCOMES))
    assert main(GEMMA) == 1
    assert capsys.readouterr().out.splitlines() == [
        "| Target | Model | q4f16_0 | q4f16_1 | q3f16_1 | q0f16 |",
        "| --- | --- | --- | --- | --- | --- |",
        "| adreno | Gemma-2B | 3/3 | 1/3 | stock fails | **broken** |",
        "",
        "- adreno, Gemma-2B, q4f16_0: scratch outside MLC-LLM's memory plan: f",
        "- adreno, Gemma-2B, q4f16_1: 2 left to stock: too odd",
        "- adreno, Gemma-2B, q3f16_1: theirs",
        "- adreno, Gemma-2B, q0f16: ours",
    ]


def test_gathers_follow_the_linears_in_a_cell(monkeypatch, capsys):
    outcome = Outcome(linears=3, compiles=True, gathers=2, missed_gathers={"f": "too odd"})
    monkeypatch.setattr(coverage, "measure", lambda *_: iter([outcome]))
    assert main([*GEMMA, "--quantization", "q0f16"]) == 0
    out = capsys.readouterr().out
    assert "| 3/3 + 1/2 |" in out and "1 left to stock: too odd" in out


def test_an_interruption_keeps_the_cases_so_far(monkeypatch, capsys):
    def interrupted(*_):
        yield from OUTCOMES[:2]
        raise KeyboardInterrupt

    monkeypatch.setattr(coverage, "measure", interrupted)
    assert main([*GEMMA, "--json"]) == 130
    assert [case["taken"] for case in json.loads(capsys.readouterr().out)["cases"]] == [3, 1]


@needs_mlc_llm
def test_the_models_that_need_most_adapting_compile_with_every_linear_taken(capsys):
    models = ["--model", "Phi-3.5-mini", "--model", "Mixtral-8x7B"]
    assert (
        main(["coverage", "--target", "adreno", *models, "--quantization", "q4f16_1", "--json"])
        == 0
    )
    phi, mixtral = json.loads(capsys.readouterr().out)["cases"]
    for case in (phi, mixtral):
        assert (case["error"], case["missed"]) == (None, {})
        assert case["unplanned"] == CALLED_BY_THE_KV_CACHE
        assert case["compiles"] and case["taken"] == case["linears"] >= 8
        assert case["gathers_taken"] == case["gathers"] >= 2
