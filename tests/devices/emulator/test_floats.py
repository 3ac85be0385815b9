"""Each floating-point instruction against NumPy, or against exact fractions rounded once."""

import inspect
import operator
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

from dlight_ext.devices.emulator.opcodes import decode
from tests.devices.cuda_kernels import ARCH, run_instructions

F16, BF16, F32, F64 = map(np.dtype, ("float16", ml_dtypes.bfloat16, "float32", "float64"))
E4M3, E5M2 = map(np.dtype, (ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e5m2))
S32, U32, S64 = map(np.dtype, ("int32", "uint32", "int64"))
COUNT = 512


def round_once(exact, dtype, mode):
    """Choose between the two neighbours of a nonzero fraction."""
    info = ml_dtypes.finfo(dtype)
    exponent = abs(exact.numerator).bit_length() - exact.denominator.bit_length()
    exponent -= Fraction(2) ** exponent > abs(exact)
    step = Fraction(2) ** (max(exponent, info.minexp) - info.nmant)
    whole = {"rn": round, "rz": int, "rm": Fraction.__floor__, "rp": Fraction.__ceil__}[mode]
    value = float(whole(exact / step) * step)
    if abs(value) > float(info.max):
        outwards = mode in ("rn", "rp" if exact > 0 else "rm")
        return np.copysign(np.inf if outwards else float(info.max), value)
    return value


def exactly(function, dtype, mode="rn"):
    def reference(*arrays):
        arrays = arrays[: len(inspect.signature(function).parameters)]
        rough = function(*(array.astype("float64") for array in arrays))
        for i in np.ndindex(rough.shape):
            if np.isfinite(rough[i]) and all(np.isfinite(float(array[i])) for array in arrays):
                exact = function(*(Fraction(array[i].item()) for array in arrays))
                rough[i] = exact and round_once(exact, dtype, mode)
        return rough.astype(dtype)

    return reference


def to_integer(whole, dtype):
    limits = np.iinfo(dtype)
    return lambda a, b, c: (
        np.nan_to_num(whole(a.astype(F64))).clip(limits.min, limits.max).astype(dtype)
    )


def flushed(array):
    return np.where(np.abs(array) < np.finfo("float32").tiny, np.float32(0), array)


def to_float8(dtype):
    most = float(ml_dtypes.finfo(dtype).max)
    return lambda array: array.astype(F32).clip(-most, most).astype(dtype)


def fma(a, b, c):
    return a * b + c


def first(a):
    return a


def _arithmetic():
    binary = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
    types = {"f16": F16, "f16x2": F16, "bf16": BF16, "bf16x2": BF16, "f32": F32}
    for name, dtype in types.items():
        bits = 16 if name.endswith("16") else 32
        d, a, b, c = (f"{register}{bits}" for register in "dabc")
        yield f"fma.rn.{name} {d}, {a}, {b}, {c}", (dtype, exactly(fma, dtype))
        for opcode, function in binary.items():
            reference = exactly(function, dtype)
            yield f"{opcode}.rn.{name} {d}, {a}, {b}", (dtype, reference)
        yield f"max.{name} {d}, {a}, {b}", (dtype, lambda a, b, c: np.fmax(a, b))
        yield f"neg.{name} {d}, {a}", (dtype, lambda a, b, c: -a)
    for name, dtype in {"e4m3x2": E4M3, "e5m2x2": E5M2}.items():
        narrowed, narrow = to_float8(dtype), f"cvt.rn.satfinite.{name}"
        yield f"{narrow}.f32 d16, a32, b32", (F32, lambda a, b, c, f=narrowed: f(np.hstack([b, a])))
        yield f"{narrow}.f16x2 d16, a32", (F16, lambda a, b, c, f=narrowed: f(a))
        yield f"cvt.rn.f16x2.{name} d32, a16", (dtype, lambda a, b, c: a.astype(F16))
    for mode in ("rn", "rz", "rm", "rp"):
        yield f"fma.{mode}.f32 d32, a32, b32, c32", (F32, exactly(fma, F32, mode))
        yield f"cvt.{mode}.f16.f32 d16, a32", (F32, exactly(first, F16, mode))
        yield f"cvt.{mode}.f32.s64 d32, a64", (S64, exactly(first, F32, mode))


# The type of an instruction's inputs, and its result for them.
EXACT = {
    **dict(_arithmetic()),
    "add.f64 d64, a64, b64": (F64, lambda a, b, c: a + b),
    "fma.rn.f64 d64, a64, b64, c64": (F64, exactly(fma, F64)),
    "div.rn.f32 d32, a32, b32": (F32, lambda a, b, c: a / b),
    "sqrt.rn.f32 d32, a32": (F32, lambda a, b, c: np.sqrt(a)),
    "rcp.rn.f32 d32, a32": (F32, lambda a, b, c: 1 / a),
    "abs.f32 d32, a32": (F32, lambda a, b, c: abs(a)),
    "copysign.f32 d32, a32, b32": (F32, lambda a, b, c: np.copysign(b, a)),
    "min.f32 d32, a32, b32": (F32, lambda a, b, c: np.fmin(a, b)),
    "min.NaN.f32 d32, a32, b32": (F32, lambda a, b, c: np.minimum(a, b)),
    "mul.f32 d32, a32, 0f40400000": (F32, lambda a, b, c: a * 3),
    "mul.f32 d32, a32, -1.5": (F32, lambda a, b, c: a * -1.5),
    "add.ftz.f32 d32, a32, b32": (F32, lambda a, b, c: flushed(flushed(a) + flushed(b))),
    "cvt.sat.f32.f32 d32, a32": (F32, lambda a, b, c: np.nan_to_num(a).clip(0, 1)),
    "cvt.f32.f16 d32, a16": (F16, lambda a, b, c: a.astype(F32)),
    "cvt.f32.bf16 d32, a16": (BF16, lambda a, b, c: a.astype(F32)),
    "cvt.rn.bf16.f32 d16, a32": (F32, lambda a, b, c: a.astype(BF16)),
    "cvt.rn.f16.f64 d16, a64": (F64, exactly(first, F16)),
    "cvt.rn.f16x2.f32 d32, a32, b32": (F32, lambda a, b, c: np.hstack([b, a]).astype(F16)),
    "cvt.rn.relu.bf16x2.f32 d32, a32, b32": (
        F32,
        lambda a, b, c: np.maximum(np.hstack([b, a]), 0).astype(BF16),
    ),
    "cvt.rn.f16.s32 d16, a32": (S32, exactly(first, F16)),
    "cvt.rn.f32.u32 d32, a32": (U32, exactly(first, F32)),
    "cvt.rni.s32.f32 d32, a32": (F32, to_integer(np.rint, S32)),
    "cvt.rzi.u32.f32 d32, a32": (F32, to_integer(np.trunc, U32)),
    "cvt.rpi.s16.f16 d16, a16": (F16, to_integer(np.ceil, "int16")),
    "cvt.rmi.f32.f32 d32, a32": (F32, lambda a, b, c: np.floor(a)),
    "setp.ltu.f32 p, a32, b32; selp.b32 d32, 1, 0, p": (F32, lambda a, b, c: U32.type(~(a >= b))),
    "setp.ne.f16 p, a16, b16; selp.b32 d32, 1, 0, p": (
        F16,
        lambda a, b, c: U32.type((a < b) | (a > b)),
    ),
    "setp.gt.f16x2 p|q, a32, b32; selp.b32 d32, 1, 0, q": (
        F16,
        lambda a, b, c: U32.type(a > b)[:, 1:],
    ),
    "set.le.f16x2.f16x2 d32, a32, b32": (F16, lambda a, b, c: (a <= b).astype(F16)),
    "set.eq.u32.f16x2 d32, a32, b32": (F16, lambda a, b, c: np.uint16(a == b) * np.uint16(65535)),
}
EXACT = {case: it for case, it in EXACT.items() if decode(case.split()[0]).least_arch <= ARCH}
APPROXIMATE = {
    f"{opcode}.approx.f32 d32, a32": function
    for opcode, function in {
        "ex2": np.exp2,
        "lg2": np.log2,
        "sin": np.sin,
        "cos": np.cos,
        "tanh": np.tanh,
        "rsqrt": lambda a: a**-0.5,
    }.items()
}
SMOOTH = np.linspace(0.1, 3, 3 * COUNT, dtype=F32).reshape(3, COUNT, 1)


def _inputs(case):
    """Ordinary numbers, ties, special values and random bits; two a register if it is packed."""
    dtype, rng = EXACT[case][0], np.random.default_rng(0)
    shape = (3, COUNT, 2 if case.split()[0].endswith("x2") else 1)
    bits = np.frombuffer(rng.bytes(np.prod(shape) * dtype.itemsize), dtype).reshape(shape)
    if dtype.kind in "iu":
        return bits >> rng.integers(8 * dtype.itemsize, size=shape).astype(dtype)
    info = ml_dtypes.finfo(dtype)
    special = [0, 1, -1, 0.5, 2.5, np.inf, -np.inf, np.nan, 65520, 1 + 2**-11, 1 + 2**-8]
    special += [float(info.smallest_subnormal), -float(info.tiny) / 2, float(info.eps) / 2]
    kinds = [rng.standard_normal(shape) * 10, rng.choice(special, shape)]
    ordinary = np.choose(rng.integers(2, size=shape), kinds).astype(dtype)
    return ordinary if dtype == F64 else np.where(rng.random(shape) < 0.3, bits, ordinary)


def _registers(array):
    return array.view(f"uint{8 * array.itemsize * array.shape[-1]}")[..., 0].astype("uint64")


@pytest.fixture(scope="module")
def results():
    with np.errstate(all="ignore"):
        inputs = [*map(_inputs, EXACT), *[SMOOTH] * len(APPROXIMATE)]
    return run_instructions([*EXACT, *APPROXIMATE], [_registers(array) for array in inputs])


@pytest.mark.parametrize("case", EXACT)
def test_exact_instruction(results, case):
    with np.errstate(all="ignore"):
        expected = EXACT[case][1](*_inputs(case))
        found = results[case].view(expected.dtype).reshape(COUNT, -1)[:, : expected.shape[1]]
        np.testing.assert_array_equal(found.astype(F64), expected.astype(F64))


@pytest.mark.parametrize("case", APPROXIMATE)
def test_approximate_instruction(results, case):
    expected = APPROXIMATE[case](SMOOTH[0, :, 0].astype(F64))
    np.testing.assert_allclose(results[case].astype(U32).view(F32), expected, rtol=1e-3, atol=1e-6)
