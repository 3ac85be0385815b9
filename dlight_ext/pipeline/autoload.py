"""What `import tvm` runs, through the `tvm.backends` entry point."""

import sys

from dlight_ext.environment import versions
from dlight_ext.options import is_enabled


def autoload() -> None:
    """Put the rules into TVM's and MLC-LLM's pipelines. Options are read at each compile."""
    if "tvm.relax" not in sys.modules:  # TVM's runtime alone, which compiles nothing
        return
    if versions.unsupported_tvm() is None:
        from dlight_ext.pipeline import tvm_hook

        tvm_hook.install()
    elif is_enabled():
        versions.warn_once()
