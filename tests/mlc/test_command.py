import os
import subprocess
import sys

import pytest

from tests.mlc_llm_support import made_up_checkout

# Fails as MLC-LLM does while it exports a model: with output buffered, and a function half built.
FAILING_MAIN = """
from tvm import relax
from dlight_ext.errors import InputError

def main():
    print("Compiling with arguments")
    builder = relax.BlockBuilder()
    builder.cycle = builder
    with builder.function("main", []), builder.dataflow():
        raise {error}("the cause")
"""
UNADAPTED = """
import sys
from dlight_ext.cli.main import main
from dlight_ext.mlc import command
adaptations = ("take_our_names", "check_formats_first", "read_as_we_do")
adaptations += ("write_whole_folders", "suggest_bench")
for step in ("import_mlc_llm", "_prepare_android_libraries_here", *adaptations):
    setattr(command, step, lambda **_: None)
sys.path.insert(0, str(command.find_package().parent))
sys.exit(main(["mlc", "compile"]))
"""


def compile_with(tmp_path, main):
    (made_up_checkout(tmp_path) / "__main__.py").write_text(main)
    variables = {"MLC_LLM_SOURCE_DIR": str(tmp_path), "PYTHONUNBUFFERED": "", "TVM_BACKTRACE": ""}
    return subprocess.run(
        [sys.executable, "-c", UNADAPTED],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.mark.parametrize(("error", "status"), [("ValueError", 1), ("InputError", 2)])
def test_the_cause_of_a_failure_is_the_last_line(tmp_path, error, status):
    done = compile_with(tmp_path, FAILING_MAIN.format(error=error))
    assert done.returncode == status
    assert "BlockBuilder destroyed" in done.stdout
    assert "the cause" in done.stdout.splitlines()[-1]


HOST_WRITE_MAIN = """
import tvm
from tvm import te
from dlight_ext.targets import parse_target

def main():
    loops = te.create_prim_func([te.compute((4,), lambda i: i, "out")])
    with tvm.transform.PassContext(disabled_pass=["tirx.VerifyMemory"]):
        tvm.tirx.build(loops, parse_target("adreno"))
"""


def test_host_code_that_writes_to_the_device_stops_the_compile(tmp_path):
    done = compile_with(tmp_path, HOST_WRITE_MAIN)
    assert done.returncode and "writes to out, which is device memory" in done.stdout
