"""What the Adreno attention kernels compute, on an OpenCL GPU if there is one and else the CPU."""

import functools
import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
import tvm

from dlight_ext import targets
from dlight_ext.devices import mesa, opencl_kernels
from dlight_ext.errors import SetupError
from dlight_ext.gpu.adreno import attention as kernels
from dlight_ext.gpu.adreno.attention.config import local_bytes
from dlight_ext.measure.inspect import ir3
from dlight_ext.patterns import Refusal
from dlight_ext.tir import tirx
from dlight_ext.workloads.attention import AttentionWorkload, Batch
from tests.attention import LLAMA3, AttentionKernel, batch_of, compiled, name_of, scheduled

TARGET = targets.parse_target("adreno")
ROOM = targets.max_threads(TARGET), targets.max_shared_bytes(TARGET)
TOLERANCE = {"float16": 6e-4, "bfloat16": 4e-3}
LSE_TOLERANCE = 2e-3
PAGED = AttentionWorkload("paged prefill", 4, 2, 128, rope_scaling=LLAMA3)
SLIDING = AttentionWorkload("paged prefill", 3, 1, 80, "bfloat16", slides=True, window=70)
RAGGED = AttentionWorkload("ragged prefill", 2, 2, 64)
DECODE = AttentionWorkload("paged decode", 8, 2, 128)
# Its group takes two tiles, of which the second has a spare row.
WIDE_DECODE = AttentionWorkload("paged decode", 17, 1, 96, slides=True, page_size=12)
WORKLOADS = [PAGED, SLIDING, RAGGED, DECODE, WIDE_DECODE]


def matched(workload):
    return compiled(workload, TARGET).plan.attention


@functools.cache
def built(workload, **changes):
    return AttentionKernel(workload, scheduled(workload, TARGET, **changes), TARGET)


@functools.cache
def sources(workload):
    func = scheduled(workload, TARGET).with_attr("global_symbol", "main")
    with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):
        (module,) = tirx.build(tvm.IRModule({"main": func}), TARGET).imports
    parts = module.inspect_source().split("// Function: ")[1:]
    return dict(part.split("\n", 1) for part in parts)


def check(kernel, tokens, keys, **settings):
    batch = batch_of(kernel.workload, tokens, keys, **settings)
    kernel.check(batch, TOLERANCE[kernel.workload.dtype], LSE_TOLERANCE)


@pytest.mark.parametrize("data", ["normal", "same sign", "outliers", "large scores"])
@pytest.mark.parametrize("workload", WORKLOADS, ids=name_of)
def test_uneven_sequences(workload, data):
    """With a prefix, no tokens, one token, no keys, and fewer keys than tokens."""
    tokens, keys = [70, 0, 1, 33, 3, 20], [300, 5, 1, 33, 0, 11]
    for causal in (True, False):
        check(built(workload), tokens, keys, data=data, causal=causal)


@pytest.mark.parametrize("workload", [PAGED, SLIDING, RAGGED, DECODE], ids=name_of)
def test_inline_rope(workload):
    check(built(workload), [40, 9], [600, 9], rotates=True, rope_scale=0.5, rope_theta=5e5)


@pytest.mark.parametrize("workload", [PAGED, DECODE], ids=name_of)
def test_sums_of_one_sign_stay_accurate_over_32000_keys(workload):
    check(built(workload), [2], [32000], data="same sign")


@pytest.mark.parametrize("workload", [RAGGED, DECODE], ids=name_of)
def test_scores_beyond_float16_and_below_upstream_s_floor(workload):
    batch = batch_of(workload, [20], [300], data="same sign")
    for sm_scale in (3000.0, -3000.0):
        built(workload).check(batch, TOLERANCE["float16"], LSE_TOLERANCE, sm_scale=sm_scale)


@pytest.mark.parametrize("workload", [RAGGED, DECODE], ids=name_of)
def test_no_float16_is_computed_with_so_subnormals_count(workload):
    for source in sources(workload).values():
        body = source.partition("__kernel")[2]
        assert not re.search(r"\bhalf\d*\b(?! ?\*)|convert_half", body)
    arguments = workload.arguments(np.random.default_rng(0), batch_of(workload, [9], [70]))
    tiny = {"queries": arguments["queries"] * np.float16(2**-16), "sm_scale": 2.0**13}
    built(workload).check(
        batch_of(workload, [9], [70]), TOLERANCE["float16"], LSE_TOLERANCE, **tiny
    )


def test_the_largest_heads_with_narrower_values_in_mali_s_registers():
    workload, mali = (
        AttentionWorkload("ragged prefill", 2, 1, 256, value_dim=128),
        targets.parse_target("mali"),
    )
    config = compiled(workload, mali).routes[0].config
    assert config.rows * (config.keys + 128 // config.threads_x) <= 40
    check(AttentionKernel(workload, scheduled(workload, mali), mali), [37, 2], [70, 2])


@pytest.mark.parametrize(
    "workload",
    [
        AttentionWorkload("ragged prefill", 2, 1, 72, value_dim=424),
        AttentionWorkload("paged decode", 2, 1, 504),
    ],
    ids=name_of,
)
def test_heads_that_end_within_a_stage_and_a_strip(workload):
    for rotates in (False, True):
        check(built(workload), [19, 2], [150, 2], rotates=rotates)


@pytest.mark.parametrize("lean", [False, True])
@pytest.mark.parametrize("workload", [RAGGED, DECODE, WIDE_DECODE], ids=name_of)
def test_every_head_size_has_a_config(workload, lean):
    for dim, value_dim in itertools.product(range(8, 513, 8), (None, 8, 208, 512)):
        attention = replace(matched(workload), head_dim=dim, value_dim=value_dim or dim)
        config = kernels.default_config(attention, *ROOM, lean)
        sums = config.rows * -(-attention.value_dim // config.threads_x)
        assert sums <= (32 if lean else 96) and local_bytes(attention, config) <= ROOM[1]


@pytest.mark.parametrize(
    ("workload", "keys", "launches"),
    [
        (DECODE, [512], 1),
        (DECODE, [513], 2),
        (DECODE, [3 * i % 41 for i in range(70)], 1),
        (WIDE_DECODE, [1900, 0, 7], 2),
        (WIDE_DECODE, [1100, 0, 7], 2),
    ],
)
def test_a_decode_merges_only_a_long_context(workload, keys, launches):
    kernel = built(workload)
    with opencl_kernels.profile() as launched:
        check(kernel, [], keys, data="large scores")
    assert len(launched) == launches


@pytest.mark.parametrize("workload", [PAGED, DECODE], ids=name_of)
def test_a_call_without_sequences_reads_nothing(workload):
    output, lse = built(workload).run(workload.arguments(np.random.default_rng(0), Batch([], [])))
    assert output.size == lse.size == 0


def test_a_variation_whose_threads_do_not_divide_its_jobs():
    changes = {"keys": 2, "threads_y": 8, "tile_k": 8}
    check(built(RAGGED, **changes), [70, 5], [90, 5])


@pytest.mark.parametrize("room", [ROOM, (64, 8192), (1024, 32768)])
@pytest.mark.parametrize("workload", WORKLOADS, ids=name_of)
def test_configs_keep_to_the_limits(workload, room):
    attention = matched(workload)
    default = kernels.default_config(attention, *room)
    configs = kernels.variations(attention, default, *room)
    assert configs[0] == default
    assert len(set(map(str, configs))) == len(configs) > 1
    assert all(it.threads <= room[0] and local_bytes(attention, it) <= room[1] for it in configs)


@pytest.mark.parametrize("workload", [SLIDING, DECODE], ids=name_of)
def test_a_config_knows_its_local_memory(workload):
    attention = matched(workload)
    arrays = (
        re.findall(r"__local [a-z]+(\d*) \w+\[(\d+)\]", it) for it in sources(workload).values()
    )
    declared = max(4 * sum(int(lanes or 1) * int(size) for lanes, size in it) for it in arrays)
    expected = local_bytes(attention, kernels.default_config(attention, *ROOM))
    assert 0.9 * expected < declared <= expected


def test_refusals_name_their_cause():
    attention = matched(PAGED)
    with pytest.raises(Refusal, match="not a multiple of 8"):
        kernels.default_config(replace(attention, head_dim=76), *ROOM)
    with pytest.raises(Refusal, match="1024 bytes of local memory"):
        kernels.default_config(attention, 256, 1024)


@pytest.mark.parametrize("workload", [RAGGED, DECODE], ids=name_of)
def test_machine_code_has_no_private_memory_and_mostly_multiplies(workload):
    try:
        compiler = mesa.Mesa.find()
    except SetupError as error:
        pytest.skip(str(error))
    machine_code = list(compiler.compile(sources(workload)).values())
    assert [it.private_bytes for it in machine_code] == [0] * len(machine_code)
    _, *loops = ir3.read_kernel(machine_code[1].listing).nest  # without RoPE
    hot_loop = max(loops, key=lambda slots: slots["mad.f32"])
    assert hot_loop.total() < (1.5 if workload is RAGGED else 2) * hot_loop["mad.f32"]
