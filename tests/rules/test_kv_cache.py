"""The KV cache's RoPE and append, against formulas in float64."""

import re

import numpy as np
import pytest

from dlight_ext import tir
from dlight_ext.devices import emulator, guarded_memory, mesa
from dlight_ext.errors import DeviceError, SetupError
from dlight_ext.measure.check.verify import Verification, taken_functions
from dlight_ext.patterns.split_rope import match_split_rope
from dlight_ext.targets import parse_target
from dlight_ext.tir import ir, tirx
from dlight_ext.workloads.cache_calls import CacheCall
from tests.attention import LLAMA3
from tests.devices.cuda_kernels import TARGET, needs_emulator
from tests.harness import Kernel, assert_close, checker, compile_for
from tests.kv_cache import SCALE, THETA, append, split_rope

GPTJ = {"rope_type": "gptj"}
LONG = {
    "rope_type": "longrope",
    "max_position_embeddings": 64,
    "original_max_position_embeddings": 4,
}
YARN = {"rope_type": "yarn", "factor": 4.0, "beta_fast": 32, "beta_slow": 1}
YARN |= {"original_max_position_embeddings": 4096, "inv_theta_log_scale": 0.5 / np.log(THETA)}
LLAMA4 = LLAMA3 | {"rope_type": "llama4"}
TOLERANCE = {"float16": 3e-4, "bfloat16": 2.5e-3, "float32": 2e-5}


def built(func, target, rule):
    return Kernel(func, target, rule, as_mlc=True)


def run(kernel, arrays, views, offset=8):
    """The cache passes the arguments at `views` as parts of larger arrays."""

    def on_device(at, array):
        if at not in views:
            return kernel.device.tensor(array) if isinstance(array, np.ndarray) else array
        whole = kernel.device.tensor(np.concatenate([np.zeros(offset, array.dtype), array.ravel()]))
        return whole._create_view(array.shape, relative_byte_offset=offset * array.itemsize)

    with guarded_memory(), kernel.device.explained_errors():
        tensors = [on_device(*it) for it in enumerate(arrays)]
        kernel.library["main"](*tensors)
        kernel.device.sync()
        return [it if isinstance(it, int) else it.numpy() for it in tensors]


def rotated(x, positions, scaling, size, factors):
    kind, half, gain = scaling.get("rope_type"), size // 2, 1.0
    frequencies = THETA ** (-np.arange(half) / half)
    if kind == "llama3":
        frequencies *= np.interp(256 * frequencies / (2 * np.pi), (1, 4), (1 / 8, 1))
    if kind == "longrope":
        frequencies /= factors[:half] if len(x) > 4 else factors[half:]
        gain = np.sqrt(1 + np.log(16) / np.log(4))
    first, second = (
        (np.s_[0:size:2], np.s_[1:size:2]) if kind == "gptj" else (np.s_[:half], np.s_[half:size])
    )
    x = x.astype(np.float64)
    turns = gain * np.exp(1j * positions[:, None, None] * SCALE * frequencies)
    turned = (x[..., first] + 1j * x[..., second]) * turns
    x[..., first], x[..., second] = turned.real, turned.imag
    return x


@pytest.mark.parametrize("target", ["adreno", TARGET])
@pytest.mark.parametrize(
    ("sizes", "dtype", "scaling", "rotary_dim"),
    [
        ((41, 5, 128), "float16", LLAMA3, 128),
        ((3, 3, 80), "float16", {}, 20),
        ((2, 1, 48), "float32", GPTJ, 16),
        ((3, 1, 400), "bfloat16", LONG, 288),
    ],
    ids=["llama3", "partial", "interleaved", "longrope"],
)
def test_rope(target, sizes, dtype, scaling, rotary_dim):
    dtype = "float16" if dtype == "bfloat16" and target == "adreno" else dtype
    func = split_rope(*sizes, dtype, scaling, rotary_dim)
    kernel, rng = built(func, target, "KvRope"), np.random.default_rng(0)
    for tokens, spread in ((1, np.abs), (7, lambda it: it), (3, lambda it: it**5), (0, np.abs)):
        arrays = CacheCall.recognised(func).arrays(rng, tokens)
        qkv = arrays[0] = spread(rng.standard_normal(arrays[0].shape)).astype(dtype)
        *_, q, k, v, _ = run(kernel, arrays, [1], offset=3)
        if tokens:
            expected = rotated(qkv[:, : -sizes[1]], arrays[1], scaling, rotary_dim, arrays[-1])
            assert_close(np.concatenate([q, k], 1), expected, TOLERANCE[dtype])
            assert v.tobytes() == qkv[:, -sizes[1] :].tobytes()
        if scaling is not LONG:
            outputs = run(kernel, [*arrays[:-1], 0], [])[2:5]
            assert np.concatenate(outputs, 1).tobytes() == qkv.tobytes()


@pytest.mark.parametrize(
    ("scaling", "shares"), [({}, True), (GPTJ, True), (LONG, True), (YARN, False), (LLAMA4, False)]
)
def test_a_pair_has_one_angle_only_if_the_function_gives_it_one(scaling, shares):
    func = split_rope(2, 1, 32, scaling=scaling)
    assert match_split_rope(func).pairs_share_angles == shares
    if not shares:
        assert checker(func, compile_for(func, "adreno").scheduled, "adreno")(5, 1).failure is None


@pytest.mark.parametrize("target", ["adreno", TARGET])
@pytest.mark.parametrize(("heads", "size", "dtype"), [(3, 40, "float16"), (None, 18, "float32")])
def test_append(target, heads, size, dtype):
    func = append(heads, size, dtype)
    kernel, rng = built(func, target, "KvAppend"), np.random.default_rng(0)
    for tokens in (0, 2, 37):
        arrays = pages, *rows, slots = CacheCall.recognised(func).varied(1).arrays(rng, tokens)
        expected, (page, slot) = pages.copy(), np.divmod(slots[slots >= 0], 16)
        if heads:
            expected[page, :, :, slot] = np.stack(rows, 1)[slots >= 0]
        else:
            expected[page, slot] = rows[0][slots >= 0]
        assert run(kernel, arrays, [0, len(arrays) - 1])[0].tobytes() == expected.tobytes()
    with pytest.raises(DeviceError, match="pages must start at a multiple of"):
        run(kernel, arrays, [0], offset=1)


@needs_emulator
def test_each_is_one_launch_that_moves_16_bytes_at_a_time():
    for func, rule in ((split_rope(32, 8, 128), "KvRope"), (append(8, 128), "KvAppend")):
        kernel, call = built(func, TARGET, rule), CacheCall.recognised(func)
        with emulator.counting() as counts:
            run(kernel, call.arrays(np.random.default_rng(0), 2), [])
        stores = [name for name in counts.opcodes if name.startswith("st.global")]
        assert len(counts.launches) == 1 and stores and all(".v4." in name for name in stores)


def test_the_lean_rope():
    func = split_rope(17, 2, 128)
    assert checker(func, compile_for(func, "mali").scheduled, "mali")(3, 1).failure is None


def test_the_rope_spills_no_register_on_mali():
    try:
        compiler = mesa.Mesa.find(mesa.MALI)
    except SetupError as error:
        pytest.skip(str(error))
    scheduled = compile_for(split_rope(32, 8, 128, scaling=LLAMA3), "mali").scheduled
    source = tirx.build(scheduled, parse_target("mali")).imports[0].inspect_source()
    # This Mesa builds no kernel that calls the precise ones, not even stock's.
    source = re.sub(r"\b(sin|cos|powr)\(", r"native_\1(", source.replace("pow(", "powr("))
    assert compiler.compile({"main_kernel": source})["main_kernel"].private_bytes == 0


def test_verify_takes_both_and_sees_a_wrong_angle(no_children):
    target, rope = parse_target("adreno"), split_rope(2, 1, 16, scaling=LLAMA3)
    functions = taken_functions([("rope", rope), ("append", append(1, 16))], target)
    Verification(functions, target, 1).run(None, 60)
    assert [(len(it.checks), it.failed, it.not_covered) for it in functions] == [(2, None, [])] * 2
    unscaled = compile_for(split_rope(2, 1, 16), target).scheduled
    assert checker(rope, unscaled, target)(9, 1).failure.startswith("q[")


def changed(func, kind, change):
    body = tir.rewrite(func.body, kind, change)
    assert not tir.same(body, func.body)
    return func.with_body(body)


def stored(name, change):
    def store(it):
        return (
            tir.Store(it.buffer, *change(it.value, list(it.indices)))
            if it.buffer.name == name
            else it
        )

    return tir.Store, store


def constant(old, new):
    return tirx.IntImm, lambda it: tir.cast(new, tir.dtype_of(it)) if it.value == old else it


def with_angles_by_head(func):
    head = tir.find(func.body, tir.Block)[0].iter_vars[1].var
    return changed(func, ir.Call, lambda it: it * head if tir.calls(it, "pow") else it)


def test_near_misses_are_left_to_stock():
    rope, copy = split_rope(5, 2, 24), append(2, 24)
    near_misses = [
        with_angles_by_head(rope),
        changed(rope, *stored("v", lambda value, at: (value + value, at))),
        changed(rope, *stored("k", lambda value, at: (value + value, at))),
        changed(rope, *stored("k", lambda value, at: (value, [at[0], 1 - at[1], at[2]]))),
        changed(rope, *constant(12, 6)),  # Other partners.
        changed(rope, *constant(7, 6)),  # A key's head is not written.
        changed(rope, tirx.FloatImm, lambda it: tirx.abs(it) if it.value == -1 else it),
        changed(copy, *stored("pages", lambda value, at: (value + value, at))),
        changed(copy, *stored("pages", lambda value, at: (value, [*at[:-1], 23 - at[-1]]))),
        changed(copy, *constant(-1, 0)),
        split_rope(2, 1, 16, "bfloat16"),
    ]
    assert [compile_for(it, "adreno").decision.rule for it in near_misses] == [None] * 11
    assert compile_for(rope, "adreno", attention=False).decision.rule is None
