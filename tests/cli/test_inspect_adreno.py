import pytest

from dlight_ext.devices import mesa
from dlight_ext.errors import DeviceError, SetupError
from dlight_ext.measure.inspect import report as inspect
from tests.cli.running import refusal_of, report_of, run
from tests.harness import linear

SIDES = ("stock", "dlight_ext")
DECODE = ("inspect", "--shape", "1,512,4096", "--static")


@pytest.fixture
def compiler():
    try:
        return mesa.Mesa.find()
    except SetupError as error:
        pytest.skip(str(error))


def test_prefill_is_counted_for_both_sides(capfd, compiler):
    report = report_of(capfd, "inspect", "--shape", "64,512,1024")
    assert (report["gpu"], report["static"], report["stock"]["rule"]) == (750, False, None)
    for side in SIDES:
        figures = report[side]
        # Neither side spends a `mad` on anything but the layer's own work.
        assert figures["hot_loop"]["mad.f16"] == 64
        assert figures["slots_per_weight"] == 64 * figures["slots_per_mac"]
        assert figures["all_slots_per_weight"] > figures["instructions_per_weight"]
        assert figures["registers"] > 0 and figures["waves"] > 0 and figures["spill_bytes"] == 0
        assert figures["bytes_loaded"] > 1024 * (512 // 2 + 64 * 2)
    # A step's lines: 64 of activations, 32 of codes, and 8 + 4 of scales, which are read twice.
    assert report["dlight_ext"]["cache_lines"] == pytest.approx(108, abs=0.2)
    assert 1 < report["dlight_ext"]["slots_per_mac"] < 2 < report["stock"]["slots_per_mac"]


@pytest.mark.parametrize("quantization", ["q4f16_0", "q4f16_1"])
def test_our_kernels_keep_their_partial_counts(compiler, quantization):
    def figures(rows, leading=(1, "m"), gpu=750, **options):
        workload = linear(quantization, 4096, 4096, leading)
        return inspect.inspect_linear(workload, rows, "adreno", gpu=gpu, **options)

    for activations, limit, waves in (("native", 1.45, 2), ("int8", 0.55, 4)):
        ours = figures(128, activations=activations)
        assert ours["slots_per_mac"] <= limit
        assert ours["waves"] >= waves and ours["private_bytes"] == 0
        assert ours["macs_per_load"] >= 28
        assert activations == "int8" or ours["cache_lines"] <= 110
    assert figures(128, gpu=830)["slots_per_mac"] <= 1.45
    for case in ((1, (1, 1)), (8,)):
        ours, stock = figures(*case), figures(*case, enabled=False)
        assert ours["slots_per_weight"] <= 0.7 * stock["slots_per_weight"]
        assert ours["private_bytes"] == 0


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
