"""What the CUDA attention kernels compute, on a GPU if there is one and else on the emulator."""

import copy
import functools
import itertools
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest

from dlight_ext.devices import emulator
from dlight_ext.devices.cuda import Emulator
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
from tests.harness import assert_close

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


def in_longest_tiles(workload):
    """`PAGED` as sm_80 builds it, in one stage. The others are in two."""
    return built(workload, stages=1, keys=64) if workload == PAGED else built(workload)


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
@pytest.mark.parametrize("workload", [PAGED, RAGGED, DECODE], ids=name_of)
def test_any_scale_of_the_scores_in_tiles_that_no_mask_cuts(workload, sm_scale):
    batch = batch_of(workload, [20], [300])
    in_longest_tiles(workload).check(batch, TOLERANCE["float16"], LSE_TOLERANCE, sm_scale=sm_scale)


@pytest.mark.parametrize("sm_scale", [-0.3, 0.0, 1e9])
def test_any_scale_of_the_scores(sm_scale):
    built(RAGGED).check(Batch([20], [70]), TOLERANCE["float16"], LSE_TOLERANCE, sm_scale=sm_scale)


def with_scores(workload, scores, noise=1.0):
    """Arguments whose every row has about these scores, as powers of 2."""
    batch, key = batch_of(workload, [3], [len(scores)]), np.arange(len(scores))
    arguments = workload.arguments(np.random.default_rng(0), batch)
    arguments["queries"] *= noise
    arguments["queries"][..., 0] = workload.head_dim**0.5 * np.log(2)
    if "pages" in arguments:
        arguments["pages"][arguments["page_table"][key // 16], 0, :, key % 16, 0] = scores[:, None]
    else:
        arguments["keys"][..., 0] = scores[:, None]
    return arguments


KEY = np.arange(500)
SCORES = {
    "never moves": np.where(KEY == 0, 12.0, 0),
    "moves late": np.where(KEY == 440, 40.0, 0),
    "nearly moves": np.where(KEY == 440, 7.9, 0),
    "just moves": np.where(KEY == 440, 9.1, 0),
    "creeps": KEY / 30,
    "always moves": KEY / 3,
    "starts far below zero": KEY / 30 - 150,
}


@pytest.mark.parametrize("workload", [PAGED, RAGGED, DECODE], ids=name_of)
@pytest.mark.parametrize("maximum", SCORES)
def test_the_maximum_may_move_at_any_tile_or_at_none(workload, maximum):
    for noise in (0.0, 1.0):
        arguments = with_scores(workload, SCORES[maximum], noise)
        output, lse = in_longest_tiles(workload).run(arguments)
        expected = workload.reference(arguments)
        assert_close(output, expected[0], TOLERANCE["float16"])
        np.testing.assert_allclose(lse, expected[1], rtol=1e-6, atol=LSE_TOLERANCE)


@pytest.mark.parametrize("workload", [PAGED, RAGGED], ids=name_of)
def test_huge_equal_scores_weigh_the_same_in_every_tile(workload):
    arguments = with_scores(workload, np.full(500, 6e4), noise=0.0) | {"sm_scale": 3.3}
    output, _ = in_longest_tiles(workload).run(arguments)
    assert_close(output, workload.reference(arguments)[0], TOLERANCE["float16"])


@needs_emulator
def test_only_tiles_that_move_the_maximum_or_meet_the_mask_are_rescaled():
    def shuffles(maximum):
        with emulator.counting() as counts:
            in_longest_tiles(PAGED).run(with_scores(PAGED, SCORES[maximum], noise=0.0))
        return counts.opcodes["shfl.sync.bfly.b32"]

    never = shuffles("never moves")
    once = shuffles("just moves") - never
    assert once > 0 and shuffles("nearly moves") == never
    assert shuffles("always moves") == never + 6 * once  # Of 8 tiles, not the first or the last.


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
@pytest.mark.parametrize(
    ("workload", "target"),
    [
        (AttentionWorkload("paged prefill", 3, 1, 120, page_size=6), "cuda:sm_75"),
        (AttentionWorkload("paged prefill", 2, 1, 128, slides=True, window=200), "cuda:sm_80"),
        (AttentionWorkload("ragged prefill", 2, 2, 128), "cuda:sm_80"),
        (PAGED, "cuda:sm_80"),
    ],
    ids=["short pages", "window", "ragged", "paged"],
)
def test_one_stage_with_idle_warps_and_without_races(workload, target):
    kernel = built(workload, target, stages=1, keys=64)
    for data, order in (("outliers", nullcontext), ("same sign", emulator.reversed_order)):
        with order():
            check(kernel, [131, 1, 7], [301, 65, 2], data=data)
    check(kernel, [37], [150], rotates=True)
    check(kernel, [5, 2], [1101, 0], data="large scores", causal=False)


@needs_emulator
@pytest.mark.parametrize(("sms", "splits"), [(2, 1), (20, 3), (100, 15), (1000, 22)])
def test_keys_are_split_for_the_card_that_runs_them(sms, splits):
    """Scratch is sized for 144 SMs, so a larger card counts as that."""
    kernel = copy.copy(built(DECODE))
    kernel.device = Emulator(parse_target(TARGET), sms)
    with emulator.counting() as counts:
        check(kernel, [], [3200] + [5] * 15)
    assert counts.launches[0].grid[1] == splits


@needs_emulator
@pytest.mark.parametrize(("keys", "launches"), [([384], 1), ([385], 2), ([300, 200, 100], 1)])
def test_a_decode_merges_only_a_long_context(keys, launches):
    kernel = built(DECODE)
    with emulator.counting() as counts:
        check(kernel, [], keys)
    assert len(counts.launches) == launches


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
    workload = AttentionCall.of("attention", get_quantization(None), (2048, 4, 1, 128), target)
    figures = inspect_linear(workload, 2048, target, sm_count=8)
    assert figures["rule"] == "FlashAttention" and figures["instructions_per_mac"] <= 0.052
    assert figures["instructions_per_weight"] / figures["hot_loop"]["HMMA"] <= 3.05
    assert figures["spill_bytes"] == figures["stack_bytes"] == 0


@needs_emulator
@pytest.mark.parametrize(
    ("arch", "heads"), [(80, (32, 8, 112)), (80, (8, 8, 128)), (90, (32, 8, 128))]
)
def test_other_tiles_that_fill_the_registers_spill_nothing(arch, heads):
    target = parse_target(f"cuda:sm_{arch}")
    workload = AttentionCall.of("attention", get_quantization(None), (8, *heads), target)
    figures = inspect_linear(workload, 8, target)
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
            assert default.shared_bytes(attention) <= 99 * 1024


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
