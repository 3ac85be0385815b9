"""Builds a function once, and runs it against a float64 reference."""

import math
from contextlib import nullcontext
from unittest.mock import patch

import numpy as np
import pytest
import tvm

from dlight_ext.devices import guarded_memory, oclgrind, open_device
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import ApplyRules, ApplyStock
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.rules.catalog import compile_function
from dlight_ext.rules.plan import Plan
from dlight_ext.targets import parse_target
from dlight_ext.workloads import lowering
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.linear import LinearWorkload

needs_oclgrind = pytest.mark.skipif(not oclgrind.is_installed(), reason="needs Oclgrind")


def linear(quantization, n, k, *args, **kwargs):
    if isinstance(quantization, str):
        quantization = get_quantization(quantization)
    return LinearWorkload(quantization, n, k, *args, **kwargs)


def routes_for(rows):
    """In the block, plans leave out the routes that none of these row counts would run."""
    build = Plan.build

    def build_reached(plan, routes):
        spans = plan.spans(routes)
        reached = [it for first, last, it in spans if any(first <= m <= last for m in rows)]
        return build(plan, reached if plan.fixed_rows is None else routes)

    return nullcontext() if rows is None else patch.object(Plan, "build", build_reached)


def rows_of(workload, sizes):
    """A linear's row counts when all its symbolic sizes are each of these."""
    return [math.prod(m if isinstance(it, str) else it for it in workload.leading) for m in sizes]


def schedule(func, target, rows=None, **options):
    """The function after our rules alone, and their decision. With `rows`, it serves only those."""
    with parse_target(target), recorded_decisions() as decisions, routes_for(rows):
        mod = ApplyRules(**options)(tvm.IRModule({"main": func.with_attr("global_symbol", "main")}))
    return mod["main"], decisions[0]


def compile_for(func, target, **options):
    with parse_target(target) as target:
        func = func.with_attr("global_symbol", "main")
        return compile_function(func, target, Options.current(**options))


def checker(func, scheduled, target, as_mlc=True):
    """verify's check of `scheduled`, as a function of the rows, the columns and the side."""
    session = Session(parse_target(target))
    session.open()
    library = session.build(scheduled, as_mlc=as_mlc)
    return lambda rows, columns, *side: session.verify(library, Case(func, rows, columns), *side)


def relative_error(found, expected):
    """In the L2 norm. NaN, as left by an unwritten output, fails any comparison."""
    assert found.shape == expected.shape
    return np.linalg.norm(found.astype(np.float64) - expected) / np.linalg.norm(expected)


def assert_close(found, expected, tolerance):
    """The whole is within the tolerance, and no single element hides in the average."""
    assert relative_error(found, expected) <= tolerance
    worst = np.abs(found.astype(np.float64) - expected).max()
    assert worst <= 4 * tolerance * np.abs(expected).max()


class Kernel:
    """`func`, scheduled by `rule` or, if that is None, by stock. `as_mlc` builds like MLC-LLM."""

    def __init__(self, func, target, rule, as_mlc=False, **options):
        target = parse_target(target)
        scheduled, self.decision = schedule(func, target, **options)
        assert self.decision.rule == rule, self.decision.reason
        with target:
            self.mod = ApplyStock()(tvm.IRModule({"main": scheduled}))
        self.device = open_device(target)
        mod = lowering.narrow_indices(self.mod, target) if as_mlc else self.mod
        with tvm.transform.PassContext(config={"tirx.disable_cse_tir": as_mlc}):
            self.library = self.device.compile(mod, target)

    def run(self, arrays):
        """Every argument after the call, with stray accesses caught."""
        with guarded_memory(), self.device.explained_errors():
            tensors = [self.device.tensor(array) for array in arrays]
            self.library["main"](*tensors)
            self.device.sync()
            return [tensor.numpy() for tensor in tensors]

    def check(self, workload, rows, tolerance, seed=0):
        for m in rows:
            arrays = workload.arrays(np.random.default_rng([seed, m]), m)
            try:
                assert_close(self.run(arrays)[-1], workload.reference(arrays), tolerance)
            except AssertionError as error:
                raise AssertionError(f"at {m} rows: {error}") from error
