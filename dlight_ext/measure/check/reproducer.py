"""A failed check as a script that needs no model, and that script's way back in."""

import base64
import hashlib
import pprint
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext import __version__
from dlight_ext.devices import portable_options
from dlight_ext.environment.files import atomic_path
from dlight_ext.measure.check.trial import DEFAULT_COLUMNS
from dlight_ext.measure.check.verify import Function, Verification, taken_functions
from dlight_ext.options import Options, configure
from dlight_ext.records import Entry, add_entries, read_entries
from dlight_ext.rules.catalog import plan_for

# Whatever a model or a user named goes into CASE, as the repr of a string.
_SCRIPT = '''"""Written by `dlight-ext verify`. It schedules one function again, and runs it once.

Its exit status is 1 while the fault is there. It takes verify's --rpc flags.
"""

import sys

from dlight_ext.cli.verify import reproduce

CASE = {case}

if __name__ == "__main__":
    sys.exit(reproduce(CASE))
'''
_LINE = 88


def write_reproducer(folder: Path, function: Function, target: Target, device: str) -> Path:
    assert function.failed is not None
    (check, columns), options = function.failed, Options.current()
    entries = []
    if options.records and (plan := plan_for(function.compiled.func, target, options)):
        entries = _deciding(read_entries(Path(options.records)), plan.workload)
    # TVMScript would be easier to read, but parsing it runs it.
    packed = base64.b64encode(
        zlib.compress(tvm.ir.save_json(function.compiled.func).encode(), 9)
    ).decode()
    case = {
        "function": function.names[0],
        "about": f"{function.compiled.decision.shape}; {function.compiled.decision.format}",
        "found": f"{check.failure} ({device}, dlight_ext {__version__}, TVM {tvm.__version__})",
        "target": str(target),
        "options": {**asdict(portable_options(target, options)), "records": None},
        "records": [asdict(it) for it in entries],
        "rows": check.rows,
        "columns": columns,
        "tir": [packed[start : start + _LINE] for start in range(0, len(packed), _LINE)],
    }
    text = _SCRIPT.format(case=pprint.pformat(case, width=100, sort_dicts=False))
    name = re.sub(r"[^A-Za-z0-9]+", "_", function.names[0])[:60]
    path = folder / f"reproduce_{name}_{hashlib.sha256(text.encode()).hexdigest()[:8]}.py"
    with atomic_path(path) as temporary:
        temporary.write_text(text, encoding="utf-8")
    return path


def _deciding(entries: list[Entry], workload: str) -> list[Entry]:
    """The workload's entries, and each device's last, by which a build chooses the device."""
    last = {(it.device, it.stand_in, it.target, it.kernels): it for it in entries if it.best}
    return [it for it in entries if it.workload == workload or it in last.values()]


@contextmanager
def restored(case: dict[str, Any]) -> Iterator[Verification]:
    """The case's function as today's rules schedule it, with its options set in the block."""
    func = tvm.ir.load_json(zlib.decompress(base64.b64decode("".join(case["tir"]))).decode())
    target, name, options = Target(case["target"]), case["function"], dict(case["options"])
    with tempfile.TemporaryDirectory() as folder:
        if case["records"]:
            options["records"] = Path(folder) / "records.json"
            add_entries(options["records"], [Entry(**entry) for entry in case["records"]])
        with configure(**options):
            functions = taken_functions([(name, func)], target, {name: case["rows"]})
            yield Verification(functions, target, case["columns"] or DEFAULT_COLUMNS)
