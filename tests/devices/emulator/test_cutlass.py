"""Kernels that NVIDIA wrote give NumPy's answer, so we do not merely agree with our own reading.

They are compiled from the CUTLASS headers in TVM's wheel, all at once, as those take long to parse.
"""

import functools
import re
from importlib import metadata
from pathlib import Path
from unittest.mock import patch

import ml_dtypes
import numpy as np
import pytest
import tvm

from dlight_ext.devices import cuda_compiler, emulator
from dlight_ext.errors import DeviceError
from tests.devices.emulator.direct import launch

DTYPES = {
    "F16": np.float16,
    "BF16": ml_dtypes.bfloat16,
    "F32": np.float32,
    "E4M3": ml_dtypes.float8_e4m3fn,
    "E5M2": ml_dtypes.float8_e5m2,
    "S8": np.int8,
    "U8": np.uint8,
    "S32": np.int32,
}
# An instruction, and the layouts of A and B. Between them they have each major mode and swizzle.
TILES = [
    ("SM90_64x128x16_F32F16F16_SS<Major::K, Major::MN>", "K_SW128", "MN_SW128"),
    ("SM90_64x16x16_F32BF16BF16_SS<Major::MN, Major::K>", "MN_SW64", "K_SW64"),
    ("SM90_64x32x16_F16F16F16_SS<Major::MN, Major::MN>", "MN_INTER", "MN_SW32"),
    ("SM90_64x16x16_F32F16F16_RS<Major::K, Major::K, ScaleIn::Neg>", "K_INTER", "K_SW128"),
    # Those of our own GEMM.
    ("SM90_64x256x16_F32F16F16_RS<Major::K, Major::K>", "K_INTER", "K_INTER"),
    ("SM90_64x128x16_F32BF16BF16_RS<Major::K, Major::K>", "K_INTER", "K_INTER"),
    *(
        (f"SM90_64x128x32_F32{a}{b}_RS_TN<>", "K_INTER", "K_INTER")
        for a in ("E4M3", "E5M2")
        for b in ("E4M3", "E5M2")
    ),
    ("SM90_64x16x32_S32S8U8_RS_TN", "K_INTER", "K_INTER"),
    ("SM90_64x16x32_F32E4M3E5M2_SS_TN<>", "K_SW32", "K_INTER"),
    ("SM89_16x8x32_F32E4M3E4M3F32_TN", "K_INTER", "K_INTER"),
]


@functools.cache
def compiled():
    source = Path(__file__).with_name("cutlass_kernels.cu").read_text()
    for i, (op, a, b) in enumerate(TILES):
        source += f"TILE(tile_{i}, {op}, Layout_{a}_Atom, Layout_{b}_Atom)\n"
    cutlass = Path(tvm.__file__).parent / "3rdparty/cutlass/include"
    libcu = metadata.distribution("nvidia-cuda-cccl").locate_file("nvidia/cu13/include/cccl")
    flags = (*cuda_compiler._FLAGS, f"-I{cutlass}", f"-I{libcu}", "-DNDEBUG")
    with patch.multiple(cuda_compiler, _FLAGS=flags, _HEADERS={}):
        return cuda_compiler.compile_ptx(source, "sm_90a")


def check(text, name, op, m, depth, threads):
    """Every product and sum is exact, even in float16."""
    n = int(re.search(r"x(\d+)x", op)[1])
    result, *factors = (DTYPES[it] for it in re.findall("|".join(DTYPES), op)[:3])
    rng = np.random.default_rng(0)
    a, b = (
        rng.integers(
            *((0, 256) if np.issubdtype(dtype, np.integer) else (-3, 4)), (rows, depth)
        ).astype(dtype)
        for rows, dtype in zip((m, n), factors, strict=True)
    )
    arguments = [a, b, np.full((m, n), 77, result), np.int32(depth)]
    found = launch(text, arguments, threads=threads, shared=3 * 2**15, name=name)[2]
    expected = a.astype("float64") @ b.astype("float64").T
    np.testing.assert_array_equal(found, -expected if "Neg" in op else expected)


def check_main_loop(text):
    check(text, "main_loop", "64x32x16_F32F16F16", m=128, depth=896, threads=384)


def with_proxy_fences():
    """CUTLASS has none between cp.async and wgmma, though PTX's manual asks for one."""
    return compiled().replace("wgmma.fence", "fence.proxy.async; wgmma.fence")


@pytest.mark.parametrize("i", range(len(TILES)), ids=[" ".join(it) for it in TILES])
def test_a_tile(i):
    op = TILES[i][0]
    m = int(re.search(r"_(\d+)x", op)[1])
    check(compiled(), f"tile_{i}", op, m, depth=128, threads=2 * m)


@pytest.mark.parametrize("is_reversed", [False, True])
def test_the_main_loop(is_reversed):
    with emulator.reversed_order(is_reversed):
        check_main_loop(with_proxy_fences())


@pytest.mark.parametrize(
    ("pattern", "replacement", "error"),
    [
        (r"fence\.proxy\.async;", "", "no fence.proxy.async between them"),
        (r"wgmma\.fence[^;]*;", "", "no wgmma.fence"),
        (r"cp\.async\.mbarrier[^;]*;", "", "race: a shared load .* and the cp.async"),
        (r"(wgmma\.wait_group\S*) 1", r"\1 2", "race: a shared store .* an asynchronous load"),
        (r"(wgmma\.wait_group\S*) 0", r"\1 1", "an accumulator of an unfinished wgmma"),
        (r"mbarrier\.arrive\.shared::cluster[^;]*;", "", "deadlock: .* lacks 256 arrivals"),
        (r"(setmaxnreg\.dec\S*) 40", r"\1 48", "deadlock: .* 232 registers"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_a_damaged_main_loop(pattern, replacement, error):
    with pytest.raises(DeviceError, match=error):
        check_main_loop(re.sub(pattern, replacement, with_proxy_fences()))
