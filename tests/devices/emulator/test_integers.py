"""Each integer instruction against its definition in Python's unbounded integers."""

import re

import numpy as np
import pytest

from tests.devices.cuda_kernels import run_instructions


def signed(value, bits=32):
    value &= 2**bits - 1
    return value - (value >> bits - 1 << bits)


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def parts(value, bits, is_signed):
    fields = [value >> shift & 2**bits - 1 for shift in range(0, 32, bits)]
    return [signed(field, bits) if is_signed else field for field in fields]


def dot(left, right):
    return sum(x * y for x, y in zip(left, right, strict=True))


def permuted(a, b, c):
    source = parts(a, 8, False) + parts(b, 8, False)
    chosen = [source[s] if s < 8 else 255 * (source[s - 8] > 127) for s in parts(c, 4, False)[:4]]
    return int.from_bytes(bytes(chosen), "little")


def field(a, start, length, is_signed):
    sign = is_signed and length and a >> min(start + length - 1, 31) & 1
    return sum(
        (a >> start + i & 1 if i < length and start + i < 32 else sign) << i for i in range(32)
    )


def inserted(a, b, start, length):
    mask = 2**length - 1 << start
    return b & ~mask | a << start & mask


def dp4a(left, right):
    return lambda a, b, c: c + dot(parts(a, 8, left == "s"), parts(b, 8, right == "s"))


# The inputs reach a definition as unsigned numbers of the size that its instruction reads.
CASES = {
    "add.s32 d32, a32, b32": lambda a, b, c: a + b,
    "add.s16 d16, a16, -7": lambda a, b, c: a - 7,
    "sub.s64 d64, a64, b64": lambda a, b, c: a - b,
    "mul.lo.s64 d64, a64, b64": lambda a, b, c: a * b,
    "mul.hi.s32 d32, a32, b32": lambda a, b, c: signed(a) * signed(b) >> 32,
    "mul.hi.u32 d32, a32, b32": lambda a, b, c: a * b >> 32,
    "mul.hi.s64 d64, a64, b64": lambda a, b, c: signed(a, 64) * signed(b, 64) >> 64,
    "mul.hi.u64 d64, a64, b64": lambda a, b, c: a * b >> 64,
    "mul.wide.s16 d32, a16, b16": lambda a, b, c: signed(a, 16) * signed(b, 16),
    "mul.wide.u32 d64, a32, b32": lambda a, b, c: a * b,
    "mad.lo.s32 d32, a32, b32, c32": lambda a, b, c: a * b + c,
    "mad.hi.u32 d32, a32, b32, c32": lambda a, b, c: (a * b >> 32) + c,
    "mad.wide.s32 d64, a32, b32, c64": lambda a, b, c: signed(a) * signed(b) + c,
    "or.b32 b32, b32, 1; div.s32 d32, a32, b32": lambda a, b, c: truncated(
        signed(a), signed(b | 1)
    ),
    "or.b64 b64, b64, 1; div.u64 d64, a64, b64": lambda a, b, c: a // (b | 1),
    "rem.s32 d32, a32, -1000": lambda a, b, c: signed(a) - truncated(signed(a), 1000) * 1000,
    "rem.u32 d32, a32, 0x3E8U": lambda a, b, c: a % 1000,
    "neg.s32 d32, a32": lambda a, b, c: -a,
    "abs.s16 d16, a16": lambda a, b, c: abs(signed(a, 16)),
    "min.s32 d32, a32, b32": lambda a, b, c: min(signed(a), signed(b)),
    "max.u32 d32, a32, b32": lambda a, b, c: max(a, b),
    "max.s64 d64, a64, b64": lambda a, b, c: max(signed(a, 64), signed(b, 64)),
    "xor.b32 d32, a32, b32; not.b32 d32, d32; and.b32 d32, d32, c32": lambda a, b, c: ~(a ^ b) & c,
    "shl.b32 d32, a32, b32": lambda a, b, c: a << min(b, 32),
    "shl.b16 d16, a16, b32": lambda a, b, c: a << min(b, 16),
    "shr.u32 d32, a32, b32": lambda a, b, c: a >> min(b, 32),
    "shr.s32 d32, a32, b32": lambda a, b, c: signed(a) >> min(b, 32),
    "shr.s64 d64, a64, b32": lambda a, b, c: signed(a, 64) >> min(b, 64),
    "shf.l.wrap.b32 d32, a32, b32, c32": lambda a, b, c: (b << 32 | a) << c % 32 >> 32,
    "shf.r.wrap.b32 d32, a32, b32, c32": lambda a, b, c: (b << 32 | a) >> c % 32,
    "shf.l.clamp.b32 d32, a32, b32, c32": lambda a, b, c: (b << 32 | a) << min(c, 32) >> 32,
    "shf.r.clamp.b32 d32, a32, b32, c32": lambda a, b, c: (b << 32 | a) >> min(c, 32),
    "popc.b64 d32, a64": lambda a, b, c: a.bit_count(),
    "clz.b32 d32, a32": lambda a, b, c: 32 - a.bit_length(),
    "bfind.u32 d32, a32": lambda a, b, c: a.bit_length() - 1,
    "bfind.shiftamt.u32 d32, a32": lambda a, b, c: 32 - a.bit_length() if a else -1,
    "brev.b32 d32, a32": lambda a, b, c: int(f"{a:032b}"[::-1], 2),
    "bfe.u32 d32, a32, b32, c32": lambda a, b, c: field(a, b % 256, c % 256, False),
    "bfe.s32 d32, a32, b32, c32": lambda a, b, c: field(a, b % 256, c % 256, True),
    "bfi.b32 d32, a32, b32, c32, 11": lambda a, b, c: inserted(a, b, c % 256, 11),
    "prmt.b32 d32, a32, b32, c32": permuted,
    "lop3.b32 d32, a32, b32, c32, 0xea": lambda a, b, c: a & b | c,
    "lop3.b32 d32, a32, b32, c32, 0x1a": lambda a, b, c: (a & b | c) ^ a,
    **{f"dp4a.{x}32.{y}32 d32, a32, b32, c32": dp4a(x, y) for x in "su" for y in "su"},
    "dp2a.hi.s32.u32 d32, a32, b32, c32": (
        lambda a, b, c: c + dot(parts(a, 16, True), parts(b, 8, False)[2:])
    ),
    "cvt.s64.s32 d64, a32": lambda a, b, c: signed(a),
    "cvt.s32.s8 d32, a32": lambda a, b, c: signed(a, 8),
    "cvt.u32.u8 d32, a32": lambda a, b, c: a % 256,
    "cvt.sat.s16.s32 d16, a32": lambda a, b, c: max(-32768, min(signed(a), 32767)),
    "cvt.sat.u16.s32 d16, a32": lambda a, b, c: max(0, min(signed(a), 65535)),
    "mov.b32 d32, {a16, b16}": lambda a, b, c: b << 16 | a,
    "mov.b64 {_, d32}, a64": lambda a, b, c: a >> 32,
    "setp.le.s32 p, a32, b32; selp.b32 d32, 5, c32, p": (
        lambda a, b, c: 5 if signed(a) <= signed(b) else c
    ),
    "setp.hi.u32 p, a32, b32; setp.ne.b32 q, a32, c32; xor.pred p, p, q; not.pred p, p;"
    "mov.b32 d32, 3; @!p mov.b32 d32, 4": lambda a, b, c: 4 if (a > b) != (a != c) else 3,
}


def _inputs():
    """Random bits, small numbers and the types' ends, mixed."""
    rng = np.random.default_rng(0)
    ends = [
        (s * 2**bits + step) % 2**64
        for s in (1, -1)
        for bits in (0, 7, 15, 31, 63)
        for step in (-1, 0)
    ]
    shape = (3, 512)
    kinds = [
        rng.integers(2**64, size=shape, dtype="uint64"),
        rng.integers(70, size=shape, dtype="uint64"),
        rng.choice(np.array(ends, "uint64"), shape),
    ]
    return np.choose(rng.integers(3, size=shape), kinds)


@pytest.fixture(scope="module")
def results():
    return run_instructions(CASES, [_inputs()] * len(CASES))


@pytest.mark.parametrize("case", CASES)
def test_instruction(results, case):
    sizes = dict(re.findall(r"[ {]([abcd])(16|32|64)", case))
    a, b, c, d = (2 ** int(sizes.get(name, 64)) for name in "abcd")
    expected = [CASES[case](x % a, y % b, z % c) % d for x, y, z in _inputs().T.tolist()]
    assert results[case].tolist() == expected
