import subprocess
import sys

import pytest
import tvm
from tvm import te, topi

import dlight_ext
from dlight_ext import tir
from dlight_ext.environment import versions
from dlight_ext.errors import InputError
from dlight_ext.pipeline import autoload, tvm_hook
from dlight_ext.rules import AdrenoMatmul
from dlight_ext.targets import parse_target
from tests.harness import linear, schedule


def module():
    x = te.placeholder((4, 8), "float16")
    functions = {"exp": te.create_prim_func([x, topi.exp(x)])}
    functions["linear"] = linear("q4f16_1", 64, 64).prim_func()
    return tvm.IRModule({n: f.with_attr("global_symbol", n) for n, f in functions.items()})


def applied(mod, **options):
    with parse_target("adreno"):
        return dlight_ext.ApplyRules(**options)(mod)


@pytest.fixture
def fresh_warnings():
    versions.warn_once.cache_clear()
    yield
    versions.warn_once.cache_clear()


def test_other_functions_and_the_input_are_untouched():
    mod = module()
    result = applied(mod)
    assert tir.same(mod, module()) and tir.same(result["exp"], mod["exp"])
    assert tir.is_scheduled(result["linear"])
    assert tir.same(applied(result), result)


def test_explain_reports_every_function():
    exp, taken = sorted(dlight_ext.explain(module(), "adreno"), key=lambda d: d.function)
    assert (exp.function, exp.rule) == ("exp", None) and "not a matmul" in exp.reason
    assert (taken.rule, taken.shape) == ("AdrenoMatmul", "M=m N=64 K=64")
    assert taken.format == "int4 NK, groups of 32, float16"
    assert {d.rule for d in dlight_ext.explain(module(), "adreno", enabled=False)} == {None}


def test_a_functions_own_target_needs_no_context():
    mod = tvm.tirx.transform.BindTarget(parse_target("adreno"))(module())
    assert tir.is_scheduled(dlight_ext.ApplyRules()(mod)["linear"])


def test_no_target_is_an_error():
    with pytest.raises(InputError, match="has no target"):
        dlight_ext.ApplyRules()(module())


def test_a_rule_that_raises_warns_once_and_leaves_the_function(monkeypatch, caplog):
    monkeypatch.setattr(AdrenoMatmul, "plan", lambda *_: 1 / 0)
    func = module()["linear"].with_attr("global_symbol", "main")
    scheduled, decision = schedule(func, "adreno", strict=False)
    assert tir.same(scheduled, func) and decision.rule is None
    assert len(caplog.messages) == 1 and "ZeroDivisionError" in caplog.messages[0]
    with pytest.raises(RuntimeError, match="division by zero"):
        schedule(func, "adreno", strict=True)


def test_an_unsupported_tvm_is_named_once_and_left_alone(monkeypatch, caplog, fresh_warnings):
    monkeypatch.setattr(tvm, "__version__", "0.28.0")
    monkeypatch.setattr(tvm_hook, "install", lambda: pytest.fail("it was patched"))
    autoload.autoload()
    assert tir.same(applied(module()), module())
    assert len(caplog.messages) == 1 and "not 0.28.0" in caplog.messages[0]


def test_a_crashing_ffi_is_named_before_stock_runs(monkeypatch, caplog, fresh_warnings):
    monkeypatch.setattr(versions.metadata, "version", lambda _: "0.1.16")
    applied(module())
    assert "apache-tvm-ffi 0.1.16 crashes" in caplog.messages[0]
    assert "apache-tvm-ffi==0.1.14.post1" in caplog.messages[0]


def test_on_another_tvm_the_library_names_the_release():
    program = """
import pkgutil, sys, tvm
tvm.__version__ = "0.28.0"
del tvm.s_tir
for name in sys.argv[1:]:
    try:
        pkgutil.resolve_name(f"dlight_ext:{name}")
    except Exception as error:
        print(error)
"""
    names = ["explain", "run", "quantized_linear", "ops", "rules", "tpu"]
    done = subprocess.run([sys.executable, "-c", program, *names], capture_output=True, text=True)
    assert done.stdout.count("dlight_ext supports TVM 0.27, not 0.28.0") == len(names), done
