"""What the CUDA attention kernels compute, on a GPU if there is one and else on the emulator."""

import functools
import itertools
from dataclasses import replace

import numpy as np
import pytest

from dlight_ext.devices import emulator
from dlight_ext.errors import DeviceError
from dlight_ext.gpu.cuda import attention as kernels
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure.inspect import inspect_linear
from dlight_ext.options import Options
from dlight_ext.patterns import Refusal
from dlight_ext.targets import parse_target
from dlight_ext.workloads.attention import AttentionWorkload, Batch
from dlight_ext.workloads.attention_calls import AttentionCall
from dlight_ext.workloads.formats import get_quantization
from tests.attention import LLAMA3, AttentionKernel, batch_of, compiled, name_of, scheduled
from tests.devices.cuda_kernels import ARCH, TARGET, needs_emulator

TOLERANCE = {"float16": 6e-4, "bfloat16": 2e-3}
LSE_TOLERANCE = 1e-4
# Rotated queries and keys are rounded to their type, as stock's are.
ROTATED_TOLERANCES = {"float16": (6e-4, 2e-3), "bfloat16": (4e-3, 1.6e-2)}
PAGED = AttentionWorkload("paged prefill", 4, 2, 128, rope_scaling=LLAMA3)
SLIDING = AttentionWorkload("paged prefill", 3, 1, 80, slides=True, window=70)
RAGGED = AttentionWorkload("ragged prefill", 2, 2, 64)
DECODE = AttentionWorkload("paged decode", 8, 2, 128, rope_scaling=LLAMA3)
WORKLOADS = [
    PAGED,
    SLIDING,
    RAGGED,
    DECODE,
    AttentionWorkload("ragged prefill", 2, 1, 256, "bfloat16"),
    AttentionWorkload("paged decode", 18, 1, 96, "bfloat16", slides=True, page_size=12),
    AttentionWorkload("ragged prefill", 2, 1, 72, value_dim=424),
    AttentionWorkload("paged decode", 2, 1, 504),
]


def chip_of(target):
    return chip_for(parse_target(target), Options.current())


def matched(workload):
    return compiled(workload, TARGET).plan.attention


@functools.cache
def built(workload, target=None, **changes):
    if workload.dtype == "bfloat16" and ARCH < 80:
        pytest.skip("this GPU has no bfloat16 tensor cores")
    target = parse_target(target or TARGET)
    return AttentionKernel(workload, scheduled(workload, target, **changes), target)


def check(kernel, tokens, keys, **settings):
    batch, dtype = batch_of(kernel.workload, tokens, keys, **settings), kernel.workload.dtype
    plain = TOLERANCE[dtype], LSE_TOLERANCE
    kernel.check(batch, *(ROTATED_TOLERANCES[dtype] if batch.rotates else plain))


@pytest.mark.parametrize("workload", WORKLOADS, ids=name_of)
@pytest.mark.parametrize("causal", [True, False])
def test_unequal_sequences_with_prefixes_single_tokens_and_no_keys(workload, causal):
    check(built(workload), [0, 131, 1, 0, 3, 9, 1], [4, 131, 49, 0, 0, 5, 1], causal=causal)


@pytest.mark.parametrize("workload", WORKLOADS, ids=name_of)
@pytest.mark.parametrize("data", ["same sign", "outliers", "large scores"])
def test_few_tokens_over_a_long_cache(workload, data):
    check(built(workload), [5, 2, 1], [1101, 3, 0], data=data, causal=not workload.slides)


@pytest.mark.parametrize("workload", WORKLOADS, ids=name_of)
def test_inline_rope(workload):
    check(built(workload), [37, 2], [70, 33], rotates=True, rope_scale=0.5, rope_theta=5e5)


@pytest.mark.parametrize("sm_scale", [-0.3, 0.0, 1e9])
def test_any_scale_of_the_scores(sm_scale):
    built(RAGGED).check(Batch([20], [70]), TOLERANCE["float16"], LSE_TOLERANCE, sm_scale=sm_scale)


def test_many_faint_keys_beside_one_strong_key_still_count():
    arguments = RAGGED.arguments(np.random.default_rng(0), Batch([1], [200]))
    for role, first, rest in (("queries", 1, 1), ("keys", 2.25, 0), ("values", 0, 6e4)):
        arguments[role][0], arguments[role][1:] = first, rest
    output, _ = built(RAGGED).run(arguments)
    np.testing.assert_allclose(output, RAGGED.reference(arguments)[0], rtol=2e-2)


@pytest.mark.parametrize("workload", [PAGED, DECODE], ids=name_of)
def test_no_sequences_and_no_keys(workload):
    for tokens, keys in (([], []), ([2], [0])):
        batch = batch_of(workload, tokens, keys)
        output, lse = built(workload).run(workload.arguments(np.random.default_rng(0), batch))
        assert (output == 0).all() and (lse == -5e4).all()


def test_tokens_of_no_sequence_are_left_alone():
    arguments = PAGED.arguments(np.random.default_rng(0), Batch([6], [1100]))
    arguments["query_starts"][:] = 1, 4
    output, lse = built(PAGED).run(arguments)
    assert np.isnan(lse).all(axis=1).tolist() == [True, False, False, False, True, True]
    assert np.isnan(output).any(axis=(1, 2)).tolist() == np.isnan(lse).all(axis=1).tolist()


def test_pages_that_are_not_aligned_are_an_error():
    arguments = DECODE.arguments(np.random.default_rng(0), Batch([1], [5]))
    with pytest.raises(DeviceError, match="multiple of 16 bytes"):
        built(DECODE).run(arguments, offset=4)


@needs_emulator
def test_turing_with_three_stages_and_no_split():
    workload = AttentionWorkload("ragged prefill", 2, 1, 96, value_dim=64)
    kernel = built(workload, "cuda:sm_75", stages=3, keys=16, blocks_per_sm=0)
    check(kernel, [70, 1], [90, 1])
    check(kernel, [9], [40], rotates=True)


@needs_emulator
@pytest.mark.parametrize("workload", [PAGED, DECODE], ids=name_of)
def test_split_keys_are_read_once_for_a_group_without_races(workload):
    arguments = workload.arguments(np.random.default_rng(0), batch_of(workload, [20], [1024]))
    kernel = built(workload)
    with emulator.counting() as counts:
        kernel.run(arguments)
    attend, _ = counts.launches
    assert attend.grid[1] > 1 and counts.bank_conflicts == 0
    cache = arguments["pages"][arguments["page_table"]].nbytes
    assert max(traffic.loaded for traffic in attend.buffers.values()) == cache
    arguments["rotary_mode"] = 1
    forwards = kernel.run(arguments)
    with emulator.reversed_order():
        np.testing.assert_equal(kernel.run(arguments), forwards)


@needs_emulator
def test_a_long_prefill_takes_few_instructions_and_spills_nothing():
    target = parse_target("cuda:sm_80")
    workload = AttentionCall.of("attention", get_quantization(None), (2048, 2, 1, 128), target)
    figures = inspect_linear(workload, 2048, target, sm_count=8)
    assert figures["rule"] == "FlashAttention" and figures["instructions_per_mac"] <= 0.09
    assert figures["spill_bytes"] == figures["stack_bytes"] == 0


@pytest.mark.parametrize("arch", [75, 80, 86, 89, 90, 120])
def test_every_config_fits_its_chip(arch):
    chip = chip_of(f"cuda:sm_{arch}")
    for workload in (PAGED, DECODE):
        for dim, value_dim in itertools.product(range(8, 513, 8), (None, 8, 208, 512)):
            attention = replace(matched(workload), head_dim=dim, value_dim=value_dim or dim)
            default = kernels.default_config(attention, chip, 1024)
            configs = kernels.variations(default, attention, chip, 1024)
            assert configs[0] == default and default.blocks_per_sm > 0
            assert len({str(config) for config in configs}) == len(configs) > 1
            assert max(it.shared_bytes(attention) for it in configs) <= chip.max_shared_bytes


@pytest.mark.parametrize(
    ("arch", "threads", "changes", "reason"),
    [
        (70, 1024, {}, "sm_75"),
        (75, 1024, {"dtype": "bfloat16"}, "sm_80"),
        (80, 1024, {"head_dim": 76}, "head size is 76"),
        (80, 1024, {"value_dim": 520}, "head size is 520"),
        (80, 16, {}, "16 threads"),
    ],
)
def test_what_cannot_run_is_declined_with_its_reason(arch, threads, changes, reason):
    attention = replace(matched(PAGED), **changes)
    with pytest.raises(Refusal, match=reason):
        kernels.default_config(attention, chip_of(f"cuda:sm_{arch}"), threads)
