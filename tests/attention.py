"""Builds an attention function once, and runs it against the float64 reference."""

import functools
from dataclasses import replace

import numpy as np
import tvm

from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.gpu.function import host_accesses
from dlight_ext.targets import parse_target
from dlight_ext.workloads.attention import Batch
from tests.harness import assert_close, compile_for

LLAMA3 = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 256,
}
# The KV cache passes these as views into larger arrays.
_VIEWS = (
    *("pages", "page_table", "lengths"),
    *("query_starts", "key_starts", "query_positions", "key_positions"),
)


def name_of(workload):
    return f"{workload.kind} {workload.head_dim} {workload.dtype}"


def batch_of(workload, tokens, keys, **settings):
    tokens = [1] * len(keys) if workload.kind == "paged decode" else tokens
    return Batch(tokens, keys, sinks=3, gap=21, **settings)


@functools.cache
def compiled(workload, target):
    found = compile_for(workload.prim_func(parse_target(target)), target)
    assert found.decision.rule == "FlashAttention", found.decision.reason
    return found


def scheduled(workload, target, **changes):
    """By our rule, with these changes to its config."""
    found = compiled(workload, target)
    (route,), func = found.routes, found.scheduled
    if changes:
        func = found.plan.build([replace(route, config=replace(route.config, **changes))])
    assert host_accesses(func) == 0
    return func


class AttentionKernel:
    def __init__(self, workload, func, target):
        self.workload, self.device = workload, open_device(target)
        mod = tvm.IRModule({"main": func.with_attr("global_symbol", "main")})
        with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):  # as MLC-LLM builds
            self.library = self.device.compile(mod, target)

    def run(self, arguments, offset=24):
        """The output and the log-sum-exp. Views start `offset` elements into their arrays."""
        with guarded_memory(), self.device.explained_errors():
            values = {
                role: self._on_device(value, offset if role in _VIEWS else 0)
                for role, value in arguments.items()
            }
            self.library["main"](*values.values())
            self.device.sync()
            return values["output"].numpy(), values["lse"].numpy()

    def check(self, batch, tolerance, lse_tolerance, **changes):
        arguments = self.workload.arguments(np.random.default_rng(0), batch) | changes
        (output, lse), expected = self.run(arguments), self.workload.reference(arguments)
        try:
            assert_close(output, expected[0], tolerance)
            np.testing.assert_allclose(lse, expected[1], rtol=1e-6, atol=lse_tolerance)
        except AssertionError as error:
            raise AssertionError(f"with {batch}: {error}") from error

    def _on_device(self, value, offset):
        if not isinstance(value, np.ndarray):
            return value
        if not offset:
            return self.device.tensor(value)
        whole = np.concatenate([np.full(offset, -(2**14), value.dtype), value.ravel()])
        view = self.device.tensor(whole)._create_view
        return view(value.shape, relative_byte_offset=offset * value.itemsize)
