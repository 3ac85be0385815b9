import logging
import os
import subprocess
import sys

import numpy as np
import pytest
import tvm
from tvm import relax

import dlight_ext
from dlight_ext import tir
from dlight_ext.devices import open_device
from dlight_ext.errors import InputError
from dlight_ext.pipeline import tvm_hook
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from tests.harness import assert_close

ANDROID = {"kind": "opencl", "host": {"kind": "llvm", "mtriple": "aarch64-linux-android"}}


def model():
    builder, rows = relax.BlockBuilder(), tvm.tirx.Var("m", "int64")
    x = relax.Var("x", relax.TensorType([rows, 64], "float16"))
    w = relax.Var("w", relax.TensorType([64, 40], "float16"))
    with builder.function("main", [x, w]):
        with builder.dataflow():
            y = builder.emit_output(relax.op.nn.relu(relax.op.matmul(x, w)))
        builder.emit_func_output(y)
    return builder.get()


def lowered(target):
    with parse_target(target) as target:
        return relax.get_default_pipeline(target)(model())


def pass_names(target):
    with parse_target(target) as target:
        return [step.info.name for step in relax.pipeline.legalize_passes(target)]


def python(code, **variables):
    command = [sys.executable, "-W", "error::UserWarning", "-c", code]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def uninstalled():
    tvm_hook.uninstall()
    yield
    tvm_hook.install()


@pytest.mark.parametrize("target", ["adreno", ANDROID], ids=["adreno", "android"])
def test_the_default_pipeline_runs_our_kernel(target):
    with recorded_decisions() as decisions:
        mod = lowered(target)
    assert [decision.rule for decision in decisions] == ["AdrenoMatmul"]
    assert decisions == dlight_ext.explain(model(), target)

    device = open_device(parse_target(target))
    machine = relax.VirtualMachine(device.compile(mod, parse_target(target)), device.tvm_device)
    rng = np.random.default_rng(0)
    x, w = (rng.standard_normal(shape).astype(np.float16) for shape in ((21, 64), (64, 40)))
    found = machine["main"](device.tensor(x), device.tensor(w)).numpy()
    assert_close(found, np.maximum(x.astype(np.float64) @ w.astype(np.float64), 0), 4e-3)


@pytest.mark.parametrize("target", ["adreno", "cuda"])
def test_a_system_library_has_the_same_kernels_under_its_prefix(target):
    plain = lowered(target)
    with parse_target(target) as target:
        system = relax.get_default_pipeline(target)(model().with_attr("system_lib_prefix", "app_"))
    ours = [name.name_hint for name, it in plain.functions_items() if "address_of" in it.script()]
    assert ours
    for name in ours:
        renamed = plain[name].with_attr("global_symbol", f"app_{name}")
        tvm.ir.assert_structural_equal(system[f"app_{name}"], renamed)
        assert f"app_{name}(" in system["main"].script()


def test_a_function_may_have_the_prefix_in_its_symbol_already():
    func = tvm.tirx.PrimFunc([], tvm.tirx.Evaluate(1)).with_attr("global_symbol", "app_f")
    mod = tvm.IRModule({"f": func}).with_attr("system_lib_prefix", "app_")
    tvm.ir.assert_structural_equal(relax.transform.AttachGlobalSymbol()(mod), mod)


def test_tvm_compile_logs_one_line(caplog):
    tvm.compile(model(), parse_target("adreno"))
    assert caplog.record_tuples == [
        (
            "dlight_ext",
            logging.INFO,
            "dlight_ext took 1 of 1 TIR functions, with 100.0% of the multiply-adds",
        )
    ]


def test_switched_off_is_exactly_stock(monkeypatch, caplog, request):
    ours = lowered("adreno")
    caplog.clear()
    with dlight_ext.configure(enabled=False):
        configured_off = lowered("adreno")
    monkeypatch.setenv("DLIGHT_EXT", "0")
    variable_off = lowered("adreno")
    request.getfixturevalue("uninstalled")
    stock = lowered("adreno")
    assert tir.same(stock, configured_off) and tir.same(stock, variable_off)
    assert not tir.same(stock, ours)
    assert not caplog.records


def passes_run(target, disabled=()):
    """The name of every pass that a compile runs, and the kernels' source."""
    names = []

    @tvm.instrument.pass_instrument
    class Recorder:
        def run_before_pass(self, mod, info):
            names.append(info.name)

    with tvm.transform.PassContext(instruments=[Recorder()], disabled_pass=list(disabled)):
        library = tvm.compile(model(), parse_target(target)).mod
    kernels = library._collect_from_import_tree(lambda it: it.kind == "opencl")
    return names, [it.inspect_source() for it in kernels]


@pytest.mark.parametrize(("target", "switch"), [("adreno", "0"), ("llvm", "1"), ("opencl", "1")])
def test_off_or_without_rules_tvms_passes_are_as_without_us(monkeypatch, request, target, switch):
    monkeypatch.setenv("DLIGHT_EXT", switch)
    monkeypatch.setenv("DLIGHT_EXT_STREAM_K", "not valid")
    installed = passes_run(target)
    request.getfixturevalue("uninstalled")
    assert installed == passes_run(target)


def test_a_pass_that_we_wrap_is_disabled_by_its_own_name():
    assert "StaticPlanBlockMemory" in passes_run("adreno")[0]
    assert "StaticPlanBlockMemory" not in passes_run("adreno", ["StaticPlanBlockMemory"])[0]


NO_TRACE = """
import inspect, sys, types
import tvm, tvm.relax.frontend.nn.llm.kv_cache
from dlight_ext.pipeline import tvm_hook
from tests.pipeline.test_tvm_hook import model, parse_target

tvm.compile(model(), parse_target("adreno"))
tvm_hook.uninstall()
assert "<string>" not in inspect.modulesbyfile
for name, module in list(sys.modules.items()):
    if name.startswith("tvm."):
        classes = [it for it in vars(module).values() if isinstance(it, type)]
        for value in [it for owner in (module, *classes) for it in vars(owner).values()]:
            if isinstance(value, types.FunctionType):
                assert "dlight_ext" not in value.__code__.co_filename, (name, value)
"""


def test_uninstalling_leaves_nothing_of_ours_in_tvm(request):
    python(NO_TRACE, PYTHONPATH=str(request.config.rootpath))


def test_a_bad_variable_stops_the_compile_by_name(monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT", "of")
    with pytest.raises(InputError, match="DLIGHT_EXT='of'"):
        tvm.compile(model(), parse_target("adreno"))


@pytest.mark.parametrize("target", ["adreno", "cuda", ANDROID], ids=["adreno", "cuda", "android"])
def test_installing_is_idempotent_and_reversible(uninstalled, target):
    stock, original = pass_names(target), relax.backend.cuda.legalize_passes
    tvm_hook.install()
    tvm_hook.install()
    place = stock.index("ApplyDefaultSchedule")
    first, last = ["FuseAttention", "FuseLinears", "PrepareLayers"], ["FuseLayers", "ApplyRules"]
    first, last = ([f"DlightExt{name}" for name in names] for names in (first, last))
    ours = [*first, *stock[:place], *last, *stock[place:]]
    assert pass_names(target) == ours
    tvm_hook.uninstall()
    assert pass_names(target) == stock
    assert relax.backend.cuda.legalize_passes is original


def test_uninstalling_keeps_a_later_patch(uninstalled, monkeypatch):
    monkeypatch.setattr(relax.backend.cuda, "legalize_passes", relax.backend.cuda.legalize_passes)
    tvm_hook.install()
    ours = relax.backend.cuda.legalize_passes
    relax.backend.cuda.legalize_passes = lambda target: [*ours(target), relax.transform.Normalize()]
    tvm_hook.uninstall()
    assert pass_names("cuda")[-2:] == ["ApplyDefaultSchedule", "Normalize"]
    assert "DlightExtApplyRules" not in pass_names("cuda")


COMPILE = """
import tvm
from tests.pipeline.test_tvm_hook import model, parse_target
tvm.compile(model(), parse_target("adreno"))
"""


@pytest.mark.parametrize(
    "first",
    [
        "import tvm",
        "from dlight_ext import ApplyRules",
        "import dlight_ext.pipeline.tvm_hook, dlight_ext.pipeline.mlc_hook",
    ],
)
def test_any_import_order_shows_the_line(first, request):
    done = python(first + COMPILE, PYTHONPATH=str(request.config.rootpath))
    assert done.stderr == "dlight_ext took 1 of 1 TIR functions, with 100.0% of the multiply-adds\n"


def test_importing_tvm_loads_no_rules():
    modules = python("import sys, tvm; print(*sys.modules)").stdout.split()
    assert "dlight_ext.pipeline.tvm_hook" in modules
    assert not {"dlight_ext.rules", "dlight_ext.patterns"} & set(modules)


def test_tvms_runtime_alone_is_left_in_peace():
    assert python("import tvm", TVM_USE_RUNTIME_LIB="1").stderr == ""
