"""What the CUDA gathers and scatter-adds execute, by the emulator's counters."""

import numpy as np
import pytest
import tvm

from dlight_ext import tir
from dlight_ext.devices import emulator
from dlight_ext.gpu.indexing import launches, scatter
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.indexing import IndexWorkload
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import Kernel
from tests.indexing import N, assert_same_bits, normal, on_device, poison, take, take_backward

pytestmark = needs_emulator


def counted(kernel, *arrays):
    tensors = [kernel.device.tensor(array) for array in arrays]
    with emulator.counting() as counts:
        kernel.library["main"](*tensors)
    return counts, tensors


def backward(kernel, indices, width, dtype):
    updates = normal(np.random.default_rng(0), (len(indices), width), dtype)
    return counted(kernel, updates, poison((9, width), dtype), indices, poison((9, width), dtype))


def test_the_forward_takes_a_quarter_of_stocks_instructions():
    func, rng = take((9, 4096), (N,)), np.random.default_rng(0)
    table, indices = normal(rng, (9, 4096), "float16"), rng.integers(0, 9, 16, np.int32)
    arrays = table, indices, poison((16, 4096), "float16")
    ours, tensors = counted(on_device(func, "cuda", "Gather"), *arrays)
    stock, _ = counted(Kernel(func, "cuda", None, enabled=False), *arrays)
    assert ours.instructions <= stock.instructions / 4
    wide = sum(n for name, n in ours.opcodes.items() if ".global" in name and ".v4" in name)
    assert wide * 16 == 2 * arrays[-1].nbytes
    assert ours.traffic(tensors[1]).loaded == indices.nbytes * 4  # once for each 2 KiB of a row


def test_the_embedding_reads_only_its_rows():
    workload = IndexWorkload("take", get_quantization("q4f16_1"), 64, 1024)
    arrays = workload.arrays(np.random.default_rng(0), 3)
    counts, tensors = counted(on_device(workload.prim_func(), "cuda", "Gather"), *arrays)
    assert [counts.traffic(it).loaded for it in tensors[:2]] == [
        3 * a[0].nbytes for a in arrays[:2]
    ]


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize("shift", [0, 5])
def test_the_cache_saves_fifteen_of_sixteen_atomics(dtype, shift):
    indices = (np.arange(256, dtype=np.int32) + shift) // 32
    func, atomics = take_backward((9, 64), N, dtype), {}
    for strategy in ("direct", "cached"):
        kernel = on_device(func, "cuda", "ScatterAdd", scatter=strategy)
        atomics[strategy] = backward(kernel, indices, 64, dtype)[0].total.atomics
    assert 0 < atomics["cached"] <= atomics["direct"] / 16


def test_a_symbolic_count_is_gated_when_running():
    func = take_backward((9, 1), N, "float32")
    kernel = on_device(func, "cuda", "ScatterAdd", sort_from=64, sort_below=96)
    for count, atomics in ((63, 63), (64, 0), (95, 0), (96, 3), (320, 10)):
        counts, _ = backward(kernel, np.zeros(count, np.int32), 1, "float32")
        assert counts.total.atomics == atomics


def test_only_sorted_sums_ignore_the_order_of_threads():
    func = take_backward((9, 8), 600, "float32")
    indices, results = np.random.default_rng(0).integers(0, 9, 600, np.int32), {}
    for strategy in ("sorted", "cached"):
        kernel = on_device(func, "cuda", "ScatterAdd", scatter=strategy)
        for is_reversed in (False, True):
            with emulator.reversed_order(is_reversed):
                out = backward(kernel, indices, 8, "float32")[1][-1]
            results.setdefault(strategy, set()).add(out.numpy().tobytes())
    assert {name: len(found) for name, found in results.items()} == {"sorted": 1, "cached": 2}


HEIGHT, WIDTH = 2**25 + 2, 64  # The last row starts past element 2^31.


def huge(kernel):
    """The table and its last row. No other page is touched, so it takes no memory."""
    table = tvm.runtime.empty((HEIGHT, WIDTH), "float16", kernel.device.tvm_device)
    return table, table._create_view((WIDTH,), "float16", (HEIGHT - 1) * WIDTH * 2)


@pytest.mark.parametrize("index_type", ["int32", "int64"])
def test_a_gather_reaches_past_2_to_the_31(index_type):
    kernel = on_device(take((HEIGHT, WIDTH), (1,), index_type=index_type), "cuda", "Gather")
    (table, last), row = huge(kernel), np.arange(WIDTH, dtype="float16")
    last.copyfrom(row)
    indices, out = np.array([HEIGHT - 1], index_type), poison((1, WIDTH), "float16")
    tensors = [table, kernel.device.tensor(indices), kernel.device.tensor(out)]
    kernel.library["main"](*tensors)
    assert_same_bits(tensors[-1].numpy()[0], row)


@pytest.mark.parametrize("strategy", ["direct", "cached", "sorted"])
def test_a_scatter_reaches_past_2_to_the_31(strategy, monkeypatch):
    """Zeroing the table would take the emulator minutes, so the fill gets no threads."""
    monkeypatch.setattr(scatter, "fill", lambda *_: launches.Job(tir.cast(0, "int64"), [], print))
    kernel = on_device(take_backward((HEIGHT, WIDTH), 2), "cuda", "ScatterAdd", scatter=strategy)
    (table, last), updates = huge(kernel), np.arange(2 * WIDTH, dtype="float16").reshape(2, -1)
    last.copyfrom(np.zeros(WIDTH, "float16"))
    indices = kernel.device.tensor(np.full(2, HEIGHT - 1, np.int32))
    kernel.library["main"](kernel.device.tensor(updates), table, indices, table)
    assert_same_bits(last.numpy(), updates.sum(0))
