import os
import subprocess
import sys

from tests.mlc_llm_support import made_up_checkout

ON_ANOTHER_TVM = """
import sys, tvm
tvm.__version__ = "0.26.dev1"
from dlight_ext.mlc import adapt
adapt.has_library = lambda package: True
adapt.checkpoints.read_without_torch = lambda: None
adapt.import_mlc_llm()
print(sys.modules["mlc_llm"].made_up, hasattr(tvm.tirx.PrimFunc, "buffer_map"))
"""


def test_mlc_llms_own_tvm_is_left_as_it_is(tmp_path):
    made_up_checkout(tmp_path, "made_up = True")
    child = subprocess.run(
        [sys.executable, "-c", ON_ANOTHER_TVM],
        env={**os.environ, "MLC_LLM_SOURCE_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (child.stdout, child.stderr) == ("True False\n", "")
