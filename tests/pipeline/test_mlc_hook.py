"""The hook, on made-up pipelines that are built the way MLC-LLM builds its own."""

import logging
import os
import subprocess
import sys
import threading

import pytest
import tvm
from tvm import relax
from tvm.ir.transform import Sequential, module_pass

import dlight_ext
from dlight_ext.pipeline import tvm_hook
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from tests.harness import linear
from tests.mlc_llm_support import made_up_checkout

LOW_BATCH = "LowBatchGemvSpecialize"
PATCHED = [(relax, "get_pipeline"), (relax.pipeline, "get_pipeline")]
WORKLOAD = linear("q4f16_1", 64, 64, leading=(1, 32))


@pytest.fixture(autouse=True)
def installed():
    tvm_hook.install()
    yield
    tvm_hook.uninstall()
    tvm_hook.install()


@pytest.fixture
def build(monkeypatch):
    """Runs a pipeline of passes with these names. Returns which found the linear scheduled."""

    def build(steps, name="mlc_llm", home="somewhere", eager=False):
        scheduled = {}

        def observer(step):
            @module_pass(opt_level=0, name=step)
            def observe(mod, _):
                scheduled[step] = bool(mod["main"].attrs.get("tirx.is_scheduled"))
                return mod

            return observe

        def sequence():
            return Sequential([observer(s) if isinstance(s, str) else s for s in steps])

        def pipeline(target):
            return sequence() if eager else module_pass(lambda m, _: sequence()(m), opt_level=0)

        pipeline.__module__ = home
        monkeypatch.setitem(relax.pipeline.PIPELINE_MAP, name, pipeline)
        with parse_target("adreno") as target:
            build.result = relax.get_pipeline(name, target=target)(module())
        return [step for step, was_scheduled in scheduled.items() if was_scheduled]

    return build


def module():
    return tvm.IRModule({"main": WORKLOAD.prim_func()})


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


@pytest.mark.parametrize("eager", [False, True])
def test_the_rules_run_just_before_the_low_batch_pass(build, caplog, eager):
    assert build(["Fuse", LOW_BATCH, "Lower"], eager=eager) == [LOW_BATCH, "Lower"]
    assert warnings(caplog) == []


def test_a_renamed_pipeline_still_gets_the_rules(build):
    assert build(["Fuse", LOW_BATCH], name="renamed", home="mlc_llm.pipeline") == [LOW_BATCH]


@pytest.mark.parametrize(
    "where", [{}, {"eager": True}, {"name": "renamed", "home": "mlc_llm.compiler_pass.pipeline"}]
)
def test_it_warns_once_when_it_finds_no_place(build, caplog, where):
    assert build(["Fuse", "Renamed"], **where) == []
    (warning,) = warnings(caplog)
    assert f"no {LOW_BATCH} pass" in warning and "none of the rules" in warning


def test_an_earlier_success_does_not_hide_the_warning(build, caplog):
    build([LOW_BATCH])
    build(["Renamed"])
    assert len(warnings(caplog)) == 1


def test_another_threads_success_does_not_hide_the_warning(build, caplog):
    @module_pass(opt_level=0)
    def elsewhere(mod, _):
        low_batch = module_pass(lambda mod, _: mod, opt_level=0, name=LOW_BATCH)
        thread = threading.Thread(target=Sequential, args=([low_batch],))
        thread.start()
        thread.join()
        return mod

    build([elsewhere])
    assert len(warnings(caplog)) == 1


def test_other_pipelines_are_left_alone(build, caplog):
    assert build(["Fuse", LOW_BATCH], name="theirs") == []
    assert warnings(caplog) == []
    assert len(Sequential([relax.transform.FuseOps()], name="mine").passes) == 1
    with pytest.raises(ValueError, match="no_such_pipeline"):
        relax.get_pipeline("no_such_pipeline")


@pytest.mark.parametrize("last", [LOW_BATCH, "Renamed"])
def test_rules_that_were_added_by_hand_keep_their_options(build, caplog, last):
    assert build([dlight_ext.ApplyRules(enabled=False), last]) == []
    assert warnings(caplog) == []


@pytest.mark.parametrize("step", [LOW_BATCH, "Renamed"])
def test_switched_off_it_changes_nothing_and_says_nothing(build, caplog, monkeypatch, step):
    monkeypatch.setenv("DLIGHT_EXT", "0")
    assert build([step]) == []
    tvm.ir.assert_structural_equal(build.result, module())
    assert caplog.records == []


def test_sequences_are_watched_only_while_the_pipeline_runs(build):
    original = Sequential.__init__
    build([LOW_BATCH])
    assert Sequential.__init__ is original and not hasattr(original, "__wrapped__")


def test_installing_twice_runs_the_rules_once(build):
    tvm_hook.install()
    with recorded_decisions() as decisions:
        build([LOW_BATCH])
    assert [decision.rule for decision in decisions] == ["AdrenoMatmul"]


def test_uninstalling_restores_tvms_own_functions(build, caplog):
    originals = [getattr(*place).__wrapped__ for place in PATCHED]
    tvm_hook.uninstall()
    tvm_hook.uninstall()
    assert [getattr(*place) for place in PATCHED] == originals
    assert not any(hasattr(original, "__wrapped__") for original in originals)
    assert build([LOW_BATCH]) == build(["Renamed"]) == []
    assert warnings(caplog) == []


def test_uninstalling_keeps_a_later_patch(build, caplog):
    calls = []

    def counting(name, original):
        return lambda *args, **kwargs: calls.append(name) or original(*args, **kwargs)

    originals = [getattr(*place).__wrapped__ for place in PATCHED]
    for owner, name in PATCHED:
        setattr(owner, name, counting(name, getattr(owner, name)))
    try:
        tvm_hook.uninstall()
        assert build([LOW_BATCH]) == []
        assert calls == ["get_pipeline"]

        tvm_hook.install()
        with recorded_decisions() as decisions:
            assert build([LOW_BATCH]) == [LOW_BATCH]
        build(["Renamed"])
        assert len(decisions) == len(warnings(caplog)) == 1
    finally:
        tvm_hook.uninstall()
        for (owner, name), original in zip(PATCHED, originals, strict=True):
            setattr(owner, name, original)


UNEDITED = """
import sys
import tvm
from tvm import relax

@relax.register_pipeline("mlc_llm")
def pipeline():
    low_batch = tvm.transform.module_pass(lambda mod, _: mod, 0, "LowBatchGemvSpecialize")
    return tvm.transform.module_pass(lambda mod, _: tvm.transform.Sequential([low_batch])(mod), 0)

with open(sys.argv[1]) as file, tvm.target.Target({"kind": "opencl", "device": "adreno"}):
    relax.get_pipeline("mlc_llm")(tvm.ir.load_json(file.read()))
"""


def test_a_new_process_that_never_names_the_plugin_gets_the_rules(tmp_path):
    """`python -m mlc_llm` is how MLC-LLM starts the compiles of `package` and of its JIT."""
    package = made_up_checkout(tmp_path)
    (package / "__main__.py").write_text(UNEDITED)
    (tmp_path / "model.json").write_text(tvm.ir.save_json(module()))
    child = subprocess.run(
        [sys.executable, "-m", "mlc_llm", tmp_path / "model.json"],
        env={**os.environ, "PYTHONPATH": str(package.parent)},
        capture_output=True,
        text=True,
    )
    assert (child.returncode, child.stderr) == (0, "dlight_ext took 1 of 1 TIR functions\n")


def test_the_hook_can_be_imported_before_tvm():
    check = (
        "import dlight_ext.pipeline.mlc_hook, tvm.relax;"
        "assert tvm.relax.get_pipeline.__wrapped__.__module__ == 'tvm.relax.pipeline'"
    )
    child = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True)
    assert (child.returncode, child.stderr) == (0, "")
