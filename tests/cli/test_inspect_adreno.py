import pytest

from dlight_ext.devices import mesa
from dlight_ext.errors import DeviceError, SetupError
from dlight_ext.measure.inspect import report as inspect
from dlight_ext.targets import parse_target
from dlight_ext.workloads.attention import AttentionWorkload
from tests.cli.running import refusal_of, report_of, run
from tests.golden.test_golden import source_of
from tests.harness import linear, routes_for

SIDES = ("stock", "dlight_ext")
DECODE = ("inspect", "--shape", "1,512,4096", "--static")


@pytest.fixture
def compiler():
    try:
        return mesa.Mesa.find()
    except SetupError as error:
        pytest.skip(str(error))


def test_prefill_is_counted_for_both_sides(capfd, compiler):
    report = report_of(capfd, "inspect", "--shape", "64,512,1024", "--quantization", "q8f16_1")
    assert (report["gpu"], report["static"], report["stock"]["rule"]) == (750, False, None)
    for side in SIDES:
        figures = report[side]
        # Neither side spends a `mad` on anything but the layer's own work.
        assert figures["hot_loop"]["mad.f16"] == 64
        assert figures["slots_per_weight"] == 64 * figures["slots_per_mac"]
        assert figures["all_slots_per_weight"] > figures["instructions_per_weight"]
        assert figures["registers"] > 0 and figures["waves"] > 0 and figures["spill_bytes"] == 0
        assert figures["bytes_loaded"] > 1024 * (512 + 64 * 2) and figures["source_bytes"] > 1000
    # A k-tile's lines: 32 of activations, 64 of codes, and 16 + 4 of scales, which are read twice.
    assert report["dlight_ext"]["cache_lines"] == pytest.approx(116, abs=0.2)
    assert report["dlight_ext"]["barriers"] == 2 * 1024 // 32 + 2
    assert 1 < report["dlight_ext"]["slots_per_mac"] < 2 < report["stock"]["slots_per_mac"]


@pytest.mark.parametrize("target", ["adreno", "android"])
@pytest.mark.parametrize(("quantization", "slots"), [("q4f16_0", 1.56), ("q4f16_1", 1.52)])
def test_the_prefill_has_four_waves_and_no_barriers(compiler, quantization, slots, target):
    for gpu in (750, 830):
        with routes_for([512]):
            ours = inspect.inspect_linear(linear(quantization, 3072, 3072), 512, target, gpu)
        assert ours["slots_per_mac"] <= slots and ours["macs_per_load"] >= 28
        assert ours["waves"] >= 4 and ours["barriers"] == ours["private_bytes"] == 0
        assert ours["cache_lines"] <= 110


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_our_other_kernels_keep_their_counts(compiler, quantization):
    def figures(rows, leading=(1, "m"), **options):
        workload = linear(quantization, 4096, 4096, leading)
        return inspect.inspect_linear(workload, rows, "adreno", **options)

    ours = figures(512, activations="int8")
    assert ours["instructions_per_mac"] <= 0.40 and ours["waves"] >= 6
    assert ours["macs_per_load"] >= 28 and ours["private_bytes"] == 0
    ours, stock = figures(8), figures(8, enabled=False)
    assert ours["slots_per_weight"] <= 0.7 * stock["slots_per_weight"]
    ours, stock = figures(1, (1, 1)), figures(1, (1, 1), enabled=False)
    assert ours["instructions_per_mac"] < stock["instructions_per_mac"]
    assert ours["bytes_in_flight"] * ours["waves"] >= stock["bytes_in_flight"] * stock["waves"]


def test_a_narrow_matrix_keeps_as_much_in_flight_as_with_stock(compiler):
    workload = linear("q4f16_1", 1024, 2048, (1, 1))
    ours, stock = (inspect.inspect_linear(workload, 1, "adreno", enabled=it) for it in (1, 0))
    # An Adreno 750 has 6 cores, and its waves have 128 threads.
    resident = [min(it["threads"], 6 * 128 * it["waves"]) for it in (ours, stock)]
    assert resident[0] * ours["bytes_in_flight"] >= resident[1] * stock["bytes_in_flight"]


@pytest.mark.parametrize(
    "name", ["q4f16_1", "q4f32_1", "q6f16_planar", "paged prefill", "paged decode"]
)
def test_nothing_spills_on_an_adreno_660(compiler, name):
    if " " in name:
        func = AttentionWorkload(name, 32, 4, 128).prim_func(parse_target("adreno"))
    else:
        func = linear(name, 4096, 3072).prim_func()
    parts = source_of("adreno", func, {}).split("// Function: ")[1:]
    compiled = compiler.compile(dict(it.split("\n", 1) for it in parts), 660)
    assert {it.private_bytes for it in compiled.values()} == {0}


def test_attention_is_counted(capfd, compiler):
    report = report_of(capfd, "inspect", "--kernel", "attention", "--shape", "256,2,1,64")
    assert 1 < report["dlight_ext"]["instructions_per_mac"] < 3


def test_static_is_the_function_that_decodes(capfd, compiler):
    stock = report_of(capfd, *DECODE, "--gpu", 830)["stock"]
    assert stock["hot_loop"]["mad.f16"] == 1  # The dynamic function pads to two rows.


def test_a_side_that_fails_leaves_the_other(capfd, compiler, monkeypatch):
    working = inspect.inspect_linear

    def inspect_linear(*arguments, **options):
        if options["enabled"]:
            raise DeviceError("too many registers")
        return working(*arguments, **options)

    monkeypatch.setattr(inspect, "inspect_linear", inspect_linear)
    status, out, err = run(capfd, *DECODE)
    assert status == 1 and "dlight-ext: dlight_ext: too many registers" in err
    (line,) = (line for line in out.splitlines() if line.startswith("registers"))
    assert line.split()[1].isdecimal() and line.split()[2] == "-"
    assert "not a GPU's speed" in out


@pytest.mark.parametrize("gpu", mesa.ADRENO.gpus)
def test_private_memory_is_reported_for_the_kernel_that_has_it(compiler, gpu):
    sources = {
        "big": """kernel void big(global int* a) {
            int table[1024];
            for (int i = 0; i < a[0]; i++) table[a[i]] = i;
            a[get_global_id(0)] = table[a[get_global_id(0)]];
        }""",
        "small": "kernel void small(global int* a) { a[get_global_id(0)] = 1; }",
    }
    compiled = compiler.compile(sources, gpu)
    assert compiled["big"].private_bytes >= 4096 and compiled["small"].private_bytes == 0


def test_the_compilers_error_is_passed_on(compiler):
    with pytest.raises(DeviceError, match="undeclared identifier 'oops'"):
        compiler.compile({"broken": "kernel void broken() { oops; }"})


def test_without_mesa_one_line_says_what_to_install(capfd, monkeypatch, tmp_path):
    monkeypatch.setenv("DLIGHT_EXT_MESA", str(tmp_path))
    status, out, err = run(capfd, *DECODE)
    (line,) = err.splitlines()
    assert (status, out) == (1, "")
    assert str(tmp_path) in line and "mesa-opencl-icd and mesa-drm-shim" in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--gpu", "999"], "630, 660, 740, 750, 830"),
        (["--quantization", "q9"], "q9"),
        (["--target", "cuda", "--gpu", "750"], "--gpu goes with --target adreno"),
    ],
)
def test_bad_input_is_one_line(capfd, arguments, cause):
    assert cause in refusal_of(capfd, *DECODE, *arguments)


def test_rows_that_are_looked_up_leave_only_the_cache_lines_unknown(compiler):
    found = inspect.inspect_linear(linear("q4f16_gptq_actorder", 64, 256, (1,)), 1, "adreno")
    assert found["cache_lines"] is None and found["slots_per_weight"] > 1
