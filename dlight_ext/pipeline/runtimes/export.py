"""TVM's `export_library`, for a library that older runtimes load too."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tvm

from dlight_ext.pipeline.decisions import announce
from dlight_ext.pipeline.patches import Function
from dlight_ext.pipeline.runtimes import lookups, needs


def export_portably(
    export: Function,
    library: tvm.runtime.Module,
    file_name: str | Path,
    *,
    addons: Sequence[str] | None = None,
    quietly: bool = False,
    **settings: Any,
) -> Any:
    """`export` is `Module.export_library`, which may itself be a wrapper that calls this."""
    addons = list(addons or ())
    hosts = [it for it in library._collect_dso_modules() if it.kind == "llvm"]
    if not hosts or any(str(it).endswith(lookups.SUFFIX) for it in addons):
        return export(library, file_name, addons=addons, **settings)
    with tempfile.TemporaryDirectory() as folder:
        addons.insert(0, str(lookups.write_object(hosts[0], Path(folder))))
        result = export(library, file_name, addons=addons, **settings)
    if not quietly:
        announce(f"dlight_ext: {needs.describe(library)}")
    return result
