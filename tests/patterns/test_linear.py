import re

import pytest
import tvm
from tvm import s_tir, te, topi
from tvm.script import tirx as T

from dlight_ext.patterns import Refusal, match_linear
from dlight_ext.workloads.formats import GroupQuantization
from tests.harness import linear
from tests.lookalikes import LOOKALIKES


@pytest.mark.parametrize(
    ("quantization", "described"),
    [
        ("q4f16_1", "int4 NK, groups of 32, float16"),
        ("q4f16_0", "int4 KN, groups of 32, float16"),
        ("q3f16_1", "int3 NK, groups of 40, float16"),
        ("q2bf16_0", "int2 KN, groups of 32, bfloat16"),
        ("q8f32_1", "int8 NK, groups of 32, float32"),
        ("q4f16_autoawq", "int4 KN, groups of 128, stored zeros, float16"),
        ("q5f16_planar", "int5 planar NK, groups of 32, stored zeros, float16"),
        ("q6f16_planar", "int6 planar NK, groups of 16, stored zeros, float16"),
        ("q0f16", "float16 NK"),
        (GroupQuantization("", "float16", "NK", 8, None), "int8 NK, per channel, float16"),
    ],
)
def test_formats_are_described(quantization, described):
    assert str(match_linear(linear(quantization, 64, 256).prim_func()).weights) == described


@pytest.mark.parametrize(
    ("settings", "shape"),
    [
        ({"leading": ("m",)}, "M=m N=64 K=96"),
        ({"leading": (1, "m", 1)}, "M=m N=64 K=96"),
        ({"leading": (2, "m")}, "M=2*m N=64 K=96"),
        ({"leading": (1, 1)}, "M=1 N=64 K=96"),
        ({"leading": (7,), "symbolic_n": True}, "M=7 N=n K=96"),
    ],
)
def test_shapes_are_described(settings, shape):
    assert match_linear(linear("q4f16_1", 64, 96, **settings).prim_func()).shape == shape


def test_a_format_is_read_from_the_expression():
    def format_of(name):
        return match_linear(LOOKALIKES[name].prim_func()).weights.format

    assert format_of("high nibble first").fields[0].shifts == (28, 24, 20, 16, 12, 8, 4, 0)
    assert format_of("three bits of each nibble").bits == 3
    assert format_of("zero point 7.5").zero.value == 7.5
    for name in ("signed codes", "zero minus code", "a scale that grows with k"):
        assert format_of(name) is None


def _matmul(term=None, reduce=te.sum, after=lambda y: y, depth=32, dtype="float16"):
    x, w = te.placeholder((8, depth), dtype, "x"), te.placeholder((16, depth), dtype, "w")
    k = te.reduce_axis((0, depth), "k")
    term = term or (lambda x, w, m, n, k: x[m, k] * w[n, k])
    y = te.compute((8, 16), lambda m, n: reduce(term(x, w, m, n, k), k), name="y")
    return te.create_prim_func([x, w, after(y)])


def _unary(operator):
    x = te.placeholder((8, 32), "float16", "x")
    return te.create_prim_func([x, operator(x)])


def _batched():
    a, b = (te.placeholder((2, 8, 32), "float16", name) for name in "ab")
    return te.create_prim_func([a, b, topi.nn.batch_matmul(a, b)])


def _split():
    schedule = s_tir.Schedule(_matmul())
    schedule.split(schedule.get_loops(schedule.get_sblock("y"))[0], [2, 4])
    return schedule.mod["main"]


def _edited(old, new):
    script = _matmul().script()
    assert re.search(old, script)
    return tvm.script.from_source(re.sub(old, new, script))


@T.prim_func(s_tir=True)
def _plain_loops(x: T.Buffer((8, 8), "float32"), y: T.Buffer((8, 8), "float32")):
    for m, n, k in T.grid(8, 8, 8):
        y[m, n] = y[m, n] + x[m, k] * x[n, k]


REFUSED = {
    "nothing is summed": lambda: _unary(topi.exp),
    "it has 2 reductions": lambda: _matmul(after=lambda y: topi.sum(y, axis=1)),
    "not by summing": lambda: _matmul(reduce=te.max),
    "does not sum a product": lambda: _matmul(lambda x, w, m, n, k: x[m, k] + w[n, k]),
    "K is 0": lambda: _matmul(depth=0),
    "computes in int32": lambda: _matmul(dtype="int32"),
    "a single column": lambda: linear("q4f16_1", 1, 64).prim_func(),
    "it is batched": _batched,
    "at an index other than": lambda: _matmul(lambda x, w, m, n, k: x[m, k] * w[15 - n, k]),
    "only elementwise operators": lambda: _matmul(after=lambda y: topi.reshape(y, (128,))),
    "reshapes, slices": lambda: _matmul(after=lambda y: te.compute((8, 8), lambda m, n: y[m, n])),
    "slices or shifts": lambda: _matmul(
        after=lambda y: te.compute((8, 16), lambda m, n: y[m, n] + y[m, 0])
    ),
    "one plain loop per axis": _split,
    "does not sum from 0": lambda: _edited(r"T\.float16\(0\.0\)", "T.float16(1.0)"),
    "may be smaller than the matrix": lambda: _edited(r"Buffer\(\(16, 32\)", "Buffer((15, 32)"),
    "it is not a matmul": lambda: _plain_loops,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_gives_its_reason(reason):
    with pytest.raises(Refusal, match=reason):
        match_linear(REFUSED[reason]())
