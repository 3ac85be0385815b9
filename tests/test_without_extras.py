"""With only the required packages, the rules compile, and the commands name the extra to add."""

import subprocess
import sys

SCRIPT = """
import sys

REQUIRED = {"dlight_ext", "ml_dtypes", "msgspec", "numpy", "tvm", "tvm_ffi", "typing_extensions"}

class NoExtras:
    def find_spec(name, path=None, target=None):
        package = name.partition(".")[0]
        if name == "nvidia":  # A folder of wheels, which is only looked for.
            return None
        if package not in REQUIRED | sys.stdlib_module_names and not package.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, NoExtras)

import tvm
from tvm.relax.frontend import nn
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target

spec = {"forward": {"x": nn.spec.Tensor([1, "tokens", 64], "float16")}}
for name in ("adreno", "cuda"):
    mod, _ = nn.Linear(64, 64, bias=False, dtype="float16").export_tvm(spec)
    with recorded_decisions() as decisions:
        tvm.compile(mod, parse_target(name))
    print(*(decision.rule for decision in decisions if decision.rule))

REQUIRED.add("msgspec")
from dlight_ext.cli.main import main

sys.stderr = sys.stdout
for arguments in (["--shape", "4,64,64"], ["--plot", "plot.png"], ["owner/model"]):
    print(main(["bench", *arguments]))
"""


def test_the_rules_compile_and_bench_says_what_to_install(tmp_path):
    child = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path, capture_output=True, text=True
    )
    assert child.returncode == 0, child.stderr
    adreno, cuda, *lines = child.stdout.splitlines()
    assert (adreno, cuda) == ("AdrenoMatmul", "CudaMatmul")
    assert lines[1::2] == ["1"] * 3
    for line, extra in zip(lines[::2], ("cpu-opencl", "bench", "bench"), strict=True):
        assert f'pip install "dlight-ext[{extra}]"' in line
