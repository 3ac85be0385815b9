import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper, save

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_compile_relax(example):
    assert example("compile_relax.py").count("AdrenoMatmul") == 2


@pytest.mark.parametrize(("target", "tolerance"), [("adreno", 4e-3), ("cuda", 1e-3)])
def test_run_one_kernel(example, target, tolerance):
    assert float(example("run_one_kernel.py", target).split()[-1]) <= tolerance


def test_sm_utilization_is_well_above_stock_s(example, tmp_path):
    printed = example("../docs/sm_utilization.py", str(tmp_path / "plot.png"))
    means = [tuple(map(int, it)) for it in re.findall(r"mean (\d+)%, ours (\d+)%", printed)]
    assert len(means) == 8 and all(ours >= stock + 20 for stock, ours in means)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_train_embedding(example):
    losses = [float(line.split()[-1]) for line in example("train_embedding.py").splitlines()]
    assert losses == sorted(losses, reverse=True) and losses[-1] < losses[0] / 4


def test_compile_imported(example, tmp_path):
    x, y = (helper.make_tensor_value_info(it, TensorProto.FLOAT, (4, 32)) for it in "xy")
    constants = {"codes": np.ones((32, 32), "int8"), "scale": np.ones(32, "float32")}
    nodes = [
        helper.make_node("DequantizeLinear", [*constants], ["weight"]),
        helper.make_node("MatMul", ["x", "weight"], ["y"]),
    ]
    arrays = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph, path = helper.make_graph(nodes, "linear", [x], [y], arrays), tmp_path / "linear.onnx"
    save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)]), path)
    printed = example("compile_imported.py", str(path), "adreno")
    assert printed.startswith("AdrenoMatmul: M=4 N=32 K=32, int8 KN, per channel, float32\nSaved")
    assert (tmp_path / "linear.onnx.so").read_bytes().startswith(b"\x7fELF")
    np.testing.assert_array_equal(
        np.load(tmp_path / "linear.onnx.outputs.npz")["arr_0"], np.full((4, 32), 32)
    )


def test_run_gpu_kit_starts_with_the_model_and_goes_on_after_a_failure(tmp_path):
    for name, status in {"attention": 1, "linear": 0, "model": 0}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "run.py").write_text(f"import sys; print(sys.argv[2]); exit({status})")
    script = shutil.copy(EXAMPLES / "run_gpu_kit.sh", tmp_path)
    done = subprocess.run(["sh", script], capture_output=True, text=True)
    assert done.returncode == 1 and done.stdout.endswith("FAILED: attention\n")
    log = (tmp_path / "results" / "log.txt").read_text()
    assert re.findall(r"results/(\w+).json", log) == ["model", "attention", "linear"]
