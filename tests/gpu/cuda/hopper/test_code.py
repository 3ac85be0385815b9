"""Where the wgmma GEMM is chosen, and what ptxas makes of it."""

import re
import shutil

import pytest
import tvm
from tvm import tirx
from tvm.support import nvcc

from dlight_ext import tir
from dlight_ext.devices import cuda_compiler
from dlight_ext.gpu.cuda.hopper import config
from dlight_ext.measure.inspect import inspect_linear, sass
from dlight_ext.measure.inspect.loops import find_loops
from dlight_ext.pipeline.scratch import scratch_of
from dlight_ext.rules.cuda_hopper import WgmmaGemms
from dlight_ext.targets import parse_target
from dlight_ext.workloads import lowering
from dlight_ext.workloads.experts import ExpertsWorkload
from dlight_ext.workloads.formats import get_quantization
from tests.devices.cuda_kernels import needs_emulator
from tests.gpu.cuda.hopper.kernels import HOPPER, wgmma_only
from tests.harness import compile_for, linear, routes_for

LLAMA = linear("q4f16_1", 6144, 4096)
GEMM = "main_kernel_1"


def first_wgmma_row(workload, target=HOPPER):
    found = compile_for(workload.prim_func(), target)
    spans = found.plan.spans(found.routes)
    return next((first for first, _, it in spans if isinstance(it.family, WgmmaGemms)), None)


@pytest.mark.parametrize(
    ("workload", "first"),
    [
        (LLAMA, 65),
        (linear("q0bf16", 1024, 4096), 513),
        (linear("q6f16_planar", 6144, 4096), 129),  # It has no registers for the wider tile.
        (linear("q4f16_1", 256, 4096), None),
        (linear("q0f16", 6144, 4095), None),
        (linear("q4f32_1", 6144, 4096), None),
        (linear("q4f16_1", 6144, 4096, (64,)), None),
        (linear("q4f16_1", 6144, 4096, (100,)), 100),
    ],
)
def test_it_takes_over_where_packing_the_activations_pays(workload, first):
    assert first_wgmma_row(workload) == first


def test_only_code_for_sm_90a_alone_has_it(monkeypatch):
    targets = "nvidia/nvidia-h100", "cuda:sm_90", "cuda:sm_100a"
    assert [first_wgmma_row(LLAMA, it) for it in targets] == [65, None, None]
    for listed, first in (("90a", 65), ("80, 90a", None), ("90", None)):
        monkeypatch.setenv("MLC_MULTI_ARCH", listed)
        assert first_wgmma_row(LLAMA) == first


def test_float16_wgmma_takes_over_from_int8():
    """A scale for each 32 weights would need its sums promoted after every int8 wgmma."""
    with routes_for([1]):
        plan = compile_for(
            linear("q4f16_1", 4096, 4096).prim_func(), HOPPER, activations="int8"
        ).plan
    assert plan.describe(plan.default_routes()).endswith(
        "int8 tensor-core GEMM (stream-K auto) up to 128 rows; wgmma GEMM (stream-K auto) above"
    )


def test_tune_and_an_exported_folder_time_it_beside_mma_sync():
    assert list(compile_for(LLAMA.prim_func(), HOPPER).plan.candidates(512)) == [
        "wgmma, 256-row tiles, 3 stages",
        "wgmma, 128-row tiles, 4 stages",
        "wgmma, 256-row tiles, 3 stages, stream-K off",
        "wgmma, 256-row tiles, 3 stages, stream-K on",
        "128-row tiles, 8 warps, 2 stages",
    ]


def test_experts_get_its_scratch_only_with_enough_rows_to_use_it():
    func = ExpertsWorkload(get_quantization("q4f16_1"), 1536, 2048, 128).in_plain_loops()
    with routes_for([6144, 6145]):
        built = compile_for(func, HOPPER).scheduled
    (packed,) = (it for it in scratch_of(built) if it.name == "packed_x")

    def planned(most_rows):
        rows, analyzer = func.params[0].shape[0], tvm.sym.Analyzer()
        analyzer.bind(rows, tvm.ir.Range(tir.cast(0, "int64"), tir.cast(most_rows + 1, "int64")))
        return analyzer.const_int_bound(packed.shape[0]).max_value

    assert [planned(6144), planned(6145)] == [1, (48 + 128) * 128 * 2048 // 2]


@needs_emulator
@pytest.mark.parametrize(("rows", "tiles", "most"), [(512, 2, 8), (128, 1, 3.2)])
def test_instructions_per_weight(rows, tiles, most):
    """The K loop is that of any N. A warp's wgmma takes 8 weights from each lane."""
    with routes_for([rows]):
        found = inspect_linear(linear("q4f16_1", 768, 4096), rows, HOPPER, sm_count=2)
    assert found["hot_loop"]["HGMMA"] == pytest.approx(tiles / 8) and "LDGSTS" in found["hot_loop"]
    assert found["instructions_per_weight"] <= most and found["spill_bytes"] == 0


def source_of(func):
    mod = lowering.narrow_indices(tvm.IRModule({"main": func}), HOPPER)
    with tvm.transform.PassContext(config={"tirx.disable_cse_tir": True}):
        return tirx.build(mod, HOPPER).imports[0].inspect_source()


def check_report(report):
    assert not re.search("serializ|ignored|Performance Loss|injected", report)
    # With fewer at its start, a block would wait in `setmaxnreg` for ever.
    shared_out = (config.PRODUCER_REGISTERS + 2 * config.CONSUMER_REGISTERS) // 3
    assert sass.resources(report, GEMM) == (shared_out, 0, 0)


def main_loop(cubin):
    blocks = sass.basic_blocks(cuda_compiler.disassemble(cubin), GEMM)
    loops = (
        [
            it
            for i in sorted(loop)
            for it in zip(blocks[i].instructions, blocks[i].operands, strict=True)
        ]
        for loop in find_loops([block.successors for block in blocks])
    )
    return min((it for it in loops if any(one.mnemonic == "HGMMA" for one, _ in it)), key=len)


def overwritten_operands(loop):
    """The instructions that write a register while a wgmma may still read it as its A."""
    groups = [set()]
    for instruction, operands in loop * 2:
        if instruction.mnemonic == "HGMMA":
            first = int(re.findall(r"\bR(\d+)", operands)[1])
            groups[-1] |= set(range(first, first + 4))
            groups += [set()] * ("gsb0" in operands)
        elif instruction.opcode.startswith("WARPGROUP.DEPBAR"):
            groups = groups[-1 - int(operands.split(",")[1], 16) :]
        elif written := re.match(r"\s*R(\d+)", operands):
            widths = {"128": 4, "64": 2, "WIDE": 2}
            count = max(widths.get(it, 1) for it in instruction.opcode.split("."))
            if {int(written[1]) + i for i in range(count)} & set().union(*groups):
                yield instruction.opcode + operands


@pytest.mark.parametrize(
    ("quantization", "tile_m"),
    [("q4f16_1", 256), ("q4f16_1", 128), ("q0bf16", 256), ("q6f16_0", 128)],
)
def test_ptxas_overlaps_the_wgmmas_and_spills_nothing(quantization, tile_m):
    func = wgmma_only(linear(quantization, 4096, 4096).prim_func(), tile_m)
    cubin = cuda_compiler.compile_cubin(source_of(func), "sm_90a")
    check_report(cubin.report)
    loop = main_loop(cubin)
    assert {it.strip() for one, it in loop if "DEPBAR" in one.opcode} == {"gsb0, 0x1"}
    assert not list(overwritten_operands(loop))


def test_the_report_would_show_a_wait_that_ptxas_adds():
    source = source_of(wgmma_only(linear("q0f16", 256, 64).prim_func(), 256, stream_k="off"))
    unawaited = source.replace("wgmma.wait_group.sync.aligned 0;", "")
    with pytest.raises(AssertionError):
        check_report(cuda_compiler.compile_cubin(unawaited, "sm_90a").report)


@pytest.mark.skipif(shutil.which("nvcc") is None, reason="nvcc is not on the PATH")
def test_nvcc_builds_it_as_mlc_llm_calls_it():
    source = source_of(wgmma_only(LLAMA.prim_func(), 256, stream_k="off"))
    with parse_target("nvidia/nvidia-h100"):
        assert nvcc.compile_cuda(source, target_format="fatbin", compiler="nvcc")
