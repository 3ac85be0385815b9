"""A seed as a function, a target and options, and what became of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dlight_ext import configure, tir
from dlight_ext.errors import InputError
from dlight_ext.measure.check.spans import spans
from dlight_ext.measure.check.trial import make_trial, tolerance
from tests.devices.cuda_kernels import ARCH
from tests.harness import checker, compile_for
from tests.properties.dice import Dice
from tests.properties.gathers import gather, scatter
from tests.properties.linears import linear

FAMILIES = ("adreno", "cuda", "tpu")
# MLC-LLM's android:generic preset, which leaves OpenCL's default of 256 threads.
_GENERIC_ANDROID = {"kind": "opencl", "host": {"kind": "llvm", "mtriple": "aarch64-linux-android"}}
_COLUMNS = [1, 5, 24, 67, 128]


@dataclass
class Case:
    func: Any
    target: Any
    options: dict
    columns: int
    dice: Dice


def generate(family, seed):
    dice = Dice(f"{family} {seed}")
    kind = dice.pick("kind", {"linear": 14, "gather": 3, "scatter": 1 if family == "tpu" else 3})
    options = {}
    if family == "cuda":
        archs = [arch for arch in (75, 80, 86, 89, 90) if arch <= ARCH]
        target = f"cuda:sm_{dice.pick('arch', archs)}"
        options["stream_k"] = dice.pick("stream_k", ["auto", "on", "off"])
        options["sm_count"] = dice.pick("sm_count", ["auto", 1, 2, 3, 7, 20])
    elif family == "adreno":
        target = _GENERIC_ANDROID if dice.one_in("generic Android", 3) else "adreno"
    else:
        target = f"tpu:{dice.pick('chip', ['v5e', 'v6e'])}"
    if kind == "scatter":
        options["scatter"] = dice.pick("strategy", ["auto", "direct", "cached", "sorted"])
        options["sort_from"], options["sort_below"] = dice.pick("sorts", [(20, 60), (0, 9)])
        func = scatter(dice, "llvm" if family == "tpu" else target)
    elif kind == "gather":
        func = gather(dice)
    else:
        options["activations"] = dice.pick("option", {"native": 3, "int8": 1})
        func = linear(dice)
    return Case(func, target, options, dice.pick("columns", _COLUMNS), dice)


def check(family, seed):
    """The rule that took the function and gave the right answer, or None if it was declined."""
    case = generate(family, seed)
    try:
        with configure(strict=True, **case.options):
            return _in_jax(case) if family == "tpu" else _on_gpu(case)
    except Exception as error:
        error.add_note(f"{family} seed {seed}: {case.dice}")
        raise


def _on_gpu(case):
    compiled = compile_for(case.func, case.target)
    scheduled, decision = compiled.scheduled, compiled.decision
    if decision.rule is None:
        assert tir.same(scheduled.body, case.func.body) and decision.reason
        return None
    as_mlc = not case.dice.one_in("built as TVM does", 3)
    verify = checker(case.func, scheduled, case.target, as_mlc)
    for span in spans(compiled, case.columns):
        last = min(span.samples[-1], span.first + 70)
        rows = case.dice.pick("run at", [span.first, last, (span.first + last) // 2])
        found = verify(rows, case.columns, span.side)
        assert found.failure is None, f"at {rows} rows, {found.failure}"
    return decision.rule


def _in_jax(case):
    from dlight_ext import explain
    from dlight_ext.tpu import to_jax
    from tests.tpu.support import TWO_CORES

    lowering = case.dice.pick("lowering", {"pallas": 3, "auto": 1, "xla": 1})
    try:
        function = to_jax(case.func, TWO_CORES, lowering, target=case.target)
    except InputError:
        return None
    trial = make_trial(case.func, case.dice.pick("run at", [1, 6, 20, 140]), columns=case.columns)
    inputs = [it for at, it in enumerate(trial.arguments) if at not in trial.expected]
    try:
        results = function(*inputs)
    except InputError as error:
        assert "JAX would narrow" in str(error) or "no input has a size" in str(error), error
        return None
    results = results if isinstance(results, tuple | list) else [results]
    error = trial.error(dict(zip(trial.expected, map(np.asarray, results), strict=True)))
    limit = tolerance(case.func, case.target, "dlight_ext")
    assert error <= limit, f"at {trial.rows} rows, the error is {error:.2g}, above {limit:.2g}"
    return explain(case.func, case.target)[0].rule or "XLA"
