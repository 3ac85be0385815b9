import numpy as np
import pytest
import tvm
from tvm.relax.frontend.nn.llm import kv_cache

import dlight_ext
from dlight_ext import tir
from dlight_ext.devices import base, open_device
from dlight_ext.targets import parse_target

TARGET, SIZE = parse_target("adreno"), 128


def merge(heads):
    func = kv_cache._merge_state_inplace(heads, SIZE, "float16", TARGET, "merge_state")
    return tvm.IRModule({"merge_state": func})


def wrong_heads(mod, heads):
    device, rng = open_device(TARGET), np.random.default_rng(0)
    v, other_v = rng.standard_normal((2, 3, heads, SIZE)).astype("float16")
    s, other_s = rng.standard_normal((2, 3, heads, 1)).astype("float32")
    tensors = [device.tensor(it) for it in (v, s[..., 0], other_v, other_s[..., 0])]
    device.compile(mod, TARGET)["merge_state"](*tensors)
    total = 2.0 ** s.astype("f8") + 2.0**other_s
    expected = (v * 2.0**s + other_v * 2.0**other_s) / total
    is_right = np.isclose(tensors[0].numpy(), expected, atol=2e-3).all(-1)
    is_right &= np.isclose(tensors[1].numpy(), np.log2(total[..., 0]), atol=1e-5)
    return np.flatnonzero(~is_right.all(0)).tolist()


# Adreno's blocks then have 512 threads, and two blocks of 9 heads leave out the last.
@pytest.mark.parametrize("heads", [2, 19])
def test_the_rules_repair_it_for_a_device_that_repairs_nothing(heads, monkeypatch):
    monkeypatch.setattr(base, "repair_module", lambda mod, _: mod)
    assert wrong_heads(merge(heads), heads) == list(range(heads))
    with TARGET:
        repaired = dlight_ext.ApplyRules()(merge(heads))
        assert tir.same(dlight_ext.ApplyRules()(repaired), repaired)
        assert tir.same(dlight_ext.ApplyRules(enabled=False)(merge(heads)), merge(heads))
    assert wrong_heads(repaired, heads) == []
