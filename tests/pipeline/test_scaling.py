"""Ten times the linears cost the rules at most ten times the work, which is counted, not timed."""

import cProfile
import json

import tvm

import dlight_ext
from dlight_ext.targets import parse_target
from tests.harness import linear


def work(count):
    """The Python calls that our pass makes for distinct linears, and the IR nodes it returns."""
    functions = [linear("q4f16_1", 1024 + 128 * index, 128).prim_func() for index in range(count)]
    mod = tvm.IRModule({f"linear{index}": func for index, func in enumerate(functions)})
    with parse_target("adreno"), cProfile.Profile() as profile:
        scheduled = dlight_ext.ApplyRules()(mod)
    calls = sum(entry.callcount for entry in profile.getstats())
    return calls, len(json.loads(tvm.ir.save_json(scheduled))["nodes"])


def test_work_is_proportional_to_the_number_of_linears():
    work(1)  # Imports, and whatever else happens once.
    for few, many in zip(work(1), work(10), strict=True):
        assert 5 * few < many <= 10 * few
