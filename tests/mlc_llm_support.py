"""For tests that need MLC-LLM's Python, which is on no package index."""

import os
import subprocess
import sys

import pytest

from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import SetupError

# Relax never calls these, so it cannot plan their scratch.
CALLED_BY_THE_KV_CACHE = ["batch_decode_paged_kv", "batch_decode_paged_kv_sliding_window"]


def _why_absent():
    try:
        find_package()
    except SetupError as error:
        return str(error)
    return ""


needs_mlc_llm = pytest.mark.skipif(bool(_why_absent()), reason=_why_absent())


def dlight_ext(*arguments, **variables):
    """Run the command in a process of its own, because `mlc` changes TVM for good."""
    command = [sys.executable, "-m", "dlight_ext.cli", *map(str, arguments)]
    return subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True)


def made_up_checkout(folder, init=""):
    """A folder that passes for a checkout, whose package runs `init`."""
    package = folder / "python" / "mlc_llm"
    (package / "compiler_pass").mkdir(parents=True)
    (package / "__init__.py").write_text(init)
    return package
