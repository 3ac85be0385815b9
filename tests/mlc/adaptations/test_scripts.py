"""Kernels in the earlier dialect parse, and compute what they say: first ours, then MLC-LLM's."""

import importlib

import numpy as np
import pytest
import tvm
from tvm.script import tirx as T

from dlight_ext.mlc.adaptations.scripts import read_earlier_dialect
from dlight_ext.mlc.worker import Worker
from tests.mlc.running import run
from tests.mlc_llm_support import needs_mlc_llm

X = np.arange(1, 5, dtype=np.float32)


@pytest.fixture
def dialect():
    read_earlier_dialect(__name__.partition(".")[0])


def scalars_in_a_block():
    @T.prim_func(s_tir=True)
    def func(x: T.Buffer((4,), "float32"), y: T.Buffer((4,), "float32")):
        T.func_attr({"tirx.is_scheduled": 1})
        for i in T.thread_binding(4, thread="threadIdx.x"):
            with T.sblock("y"):
                v = T.axis.spatial(4, i)
                mirrored: T.int32 = 3 - v
                y[v] = x[mirrored]
                before = y[v]
                y[v] = 100
                total = before
                for k in range(4):
                    square = x[k] * x[k]
                    total += square
                y[v] += total + before

    return func


def test_a_scalar_keeps_the_value_that_it_was_last_given(dialect):
    _, y = run(scalars_in_a_block(), X, X * np.nan)
    np.testing.assert_array_equal(y, 100 + 2 * X[::-1] + X @ X)


def test_the_kernels_of_other_packages_are_parsed_as_ever():
    read_earlier_dialect("another")
    with pytest.raises(tvm.error.DiagnosticError, match="not well-formed"):
        scalars_in_a_block()


def test_a_scalar_outside_the_threads_is_not_put_in_device_memory(dialect):
    @T.prim_func(s_tir=True)
    def func(x: T.Buffer((4,), "float32"), n: T.int32, y: T.Buffer((4,), "float32")):
        T.func_attr({"tirx.is_scheduled": 1})
        twice = n * 2
        for i in T.thread_binding(4, thread="threadIdx.x"):
            with T.sblock("y"):
                y[i] = x[i] + T.Cast("float32", twice)

    np.testing.assert_array_equal(run(func, X, 3, X * np.nan)[1], X + 6)


def test_regions_declared_under_an_if_are_inferred(dialect):
    @T.prim_func(s_tir=True)
    def func(x: T.Buffer((4,), "float32"), y: T.Buffer((4,), "float32")):
        T.func_attr({"tirx.is_scheduled": 1})
        for i in T.thread_binding(4, thread="threadIdx.x"):
            with T.sblock("y"):
                if i < 3:
                    T.writes(y[i])
                    T.reads(x[i + 1])
                    y[i] = x[i + 1]

    assert run(func, X, -X)[1].tolist() == [2, 3, 4, -4]


def test_a_kernel_with_another_fault_is_still_refused(dialect):
    stray = tvm.tirx.Var("stray", "int32")
    with pytest.raises(Exception, match="stray"):

        @T.prim_func(s_tir=True)
        def func(y: T.Buffer((4,), "int32")):
            y[0] = stray


@pytest.fixture(scope="module")
def worker():
    with Worker() as worker:
        yield worker


def created(module, name, *arguments):
    create = getattr(importlib.import_module(f"mlc_llm.model.{module}.{module}_model"), name)
    return tvm.ir.save_json(create(*arguments))


def random(*shapes):
    rng = np.random.default_rng(0)
    return [rng.uniform(-1, 1, shape).astype(np.float32) for shape in shapes]


BATCH, STEPS, HEADS, HEAD = 2, 3, 4, 8
ROWS, STATE = (BATCH, STEPS, HEADS, HEAD), (BATCH, HEADS, HEAD, HEAD)


@needs_mlc_llm
@pytest.mark.parametrize("version", [5, 6])
def test_rwkvs_recurrence(worker, version):
    sizes = (HEADS, HEAD, *["float32"] * 3)
    func = worker.call(created, f"rwkv{version}", f"create_wkv{version}_func", *sizes)
    r, k, v, decay, bonus, state = random(*[ROWS] * 4, (HEADS, HEAD), STATE)
    if version == 5:
        decay[:] = decay[0, 0]
    rates = (decay[0, 0], bonus) if version == 5 else (bonus, decay)
    *_, out, last = run(tvm.ir.load_json(func), r, k, v, *rates, state, v * np.nan, state * np.nan)

    for t in range(STEPS):
        update = v[:, t, :, :, None] * k[:, t, :, None]
        expected = np.einsum("bhik,bhk->bhi", bonus[:, None] * update + state, r[:, t])
        np.testing.assert_allclose(out[:, t], expected, atol=1e-5)
        state = state * decay[:, t, :, None] + update
    np.testing.assert_allclose(last, state, atol=1e-5)


def state_kernels(shape):
    from mlc_llm.nn.rnn_state import RNNState

    sizes = tvm.tirx.Var("slots", "int64"), tvm.tirx.Var("history", "int64")
    creators = RNNState.create_get_func, RNNState.create_set_func
    return [tvm.ir.save_json(create(shape, "float32", *sizes, 0)) for create in creators]


@needs_mlc_llm
@pytest.mark.parametrize("shape", [(5,), (2, 3, 5)])
def test_a_recurrent_state_is_read_from_its_slot_and_written_to_the_next(worker, shape):
    get, put = map(tvm.ir.load_json, worker.call(state_kernels, shape))
    storage, data = random((4, 3, *shape), (2, *shape))
    slots, ages = np.array([3, 1], np.int32), np.array([0, 2], np.int32)
    found = run(get, storage, slots, ages, data * np.nan)[-1]
    np.testing.assert_array_equal(found, storage[slots, ages])
    found = run(put, storage, slots, ages, data)[0]
    storage[slots, (ages + 1) % 3] = data
    np.testing.assert_array_equal(found, storage)


def image_kernel(name, *arguments):
    from mlc_llm.model.vision import ImageProcessor
    from tvm.relax.frontend import nn

    class Step(nn.Module):
        def forward(self, image: nn.Tensor):
            return getattr(ImageProcessor(), name)(image, *arguments)

    spec = {"forward": {"image": nn.spec.Tensor([1, 3, "h", "w"], "uint8")}}
    mod, _ = Step().export_tvm(spec)
    (func,) = (f for f in mod.functions.values() if isinstance(f, tvm.tirx.PrimFunc))
    return tvm.ir.save_json(func)


IMAGE = np.random.default_rng(0).integers(0, 255, (1, 3, 40, 50), np.uint8)


@needs_mlc_llm
def test_llavas_crop(worker):
    func = tvm.ir.load_json(worker.call(image_kernel, "crop", {"height": 36, "width": 36}))
    expected = IMAGE[:, :, 2:38, 7:43]
    np.testing.assert_array_equal(run(func, IMAGE, 2, 38, 7, 43, expected * 0)[1], expected)


@needs_mlc_llm
def test_phi_3_visions_padding(worker):
    func = tvm.ir.load_json(worker.call(image_kernel, "pad"))
    # MLC-LLM's kernel finds the image's last row only if there is one more row above than below.
    expected = np.pad(IMAGE, [(0, 0), (0, 0), (3, 2), (0, 0)], constant_values=255)
    np.testing.assert_array_equal(run(func, IMAGE, 3, 2, expected * 0)[1], expected)
