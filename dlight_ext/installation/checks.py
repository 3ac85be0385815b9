"""What is installed and whether it works. Nothing here imports TVM, which may be what is broken."""

import os
import platform
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

from dlight_ext import __version__
from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import DeviceError, DlightExtError, InputError, SetupError, install_command
from dlight_ext.installation import trials
from dlight_ext.options import Options, cache_folder
from dlight_ext.records import read_entries
from dlight_ext.support.child import Child

if TYPE_CHECKING:
    from dlight_ext.devices import Remote

_DISTRIBUTION = "dlight-ext"
_TRIAL_SECONDS = 300


@dataclass(frozen=True)
class Check:
    """`absent` is for what is optional and not there; a `problem` keeps the rules from working."""

    name: str
    status: trials.Status
    detail: str


def check_installation(phone: "Remote | None" = None) -> list[Check]:
    return [
        Check("dlight_ext", "ok", f"{__version__}, on Python {platform.python_version()}"),
        _owner_of_tvm(),
        _entry_point(),
        _options(),
        Check("cache", "ok", str(cache_folder())),
        *_trials(phone),
        _mlc_llm(),
        *_extras(),
    ]


def _owner_of_tvm() -> Check:
    owners: dict[str, set[str]] = defaultdict(set)
    for package in metadata.distributions():
        if re.search(r"^tvm/__init__\.py,", package.read_text("RECORD") or "", re.MULTILINE):
            owners[str(package.locate_file("tvm"))].add(f"{package.name} {package.version}")
    if not owners:
        return Check("tvm package", "absent", "no installed wheel provides it")
    # The first folder on the path is the one that `import tvm` finds.
    folder, names = next(iter(owners.items()))
    if len(names) == 1:
        return Check("tvm package", "ok", f"{min(names)}, in {folder}")
    return Check(
        "tvm package",
        "problem",
        f"{' and '.join(sorted(names))} overwrite each other's files in {folder}: uninstall them "
        "all, then install one again. To keep MLC-LLM's, install dlight_ext with pip's --no-deps",
    )


def _entry_point() -> Check:
    points = metadata.entry_points(group="tvm.backends")
    if not any(point.module.startswith("dlight_ext.") for point in points):
        return Check("entry point", "problem", "not registered: install dlight_ext with pip")
    return Check("entry point", "ok", "registered in tvm.backends")


def _options() -> Check:
    try:
        options = asdict(Options.current())
        if options["records"] is not None:
            read_entries(Path(options["records"]))
    except InputError as error:
        return Check("options", "problem", str(error))
    options["records"] = options["records"] or "none"
    words = {True: "on", False: "off", None: "auto"}
    shown = (
        f"{name}={words[value] if isinstance(value, bool | None) else value}"
        for name, value in options.items()
    )
    return Check("options", "ok", " ".join(shown))


def _mlc_llm() -> Check:
    try:
        return Check("MLC-LLM", "ok", str(find_package()))
    except SetupError as error:
        is_named = bool(os.environ.get("MLC_LLM_SOURCE_DIR"))
        return Check("MLC-LLM", "problem" if is_named else "absent", str(error))


def _extras() -> Iterator[Check]:
    extras: dict[str, list[str]] = defaultdict(list)
    for line in (metadata.requires(_DISTRIBUTION) or []) if _is_installed(_DISTRIBUTION) else []:
        match = re.match(r"""([\w.-]+).*\bextra == ["']([\w-]+)""", line)
        if match and match[2] not in ("all", "dev"):
            extras[match[2]].append(match[1])
    for extra, packages in extras.items():
        if missing := [package for package in packages if not _is_installed(package)]:
            hint = f"lacks {', '.join(missing)}: {install_command(extra)}"
            yield Check(f"{extra} extra", "absent", hint)
        else:
            yield Check(f"{extra} extra", "ok", "installed")


def _is_installed(package: str) -> bool:
    return any(True for _ in metadata.distributions(name=package))


def _trials(phone: "Remote | None") -> Iterator[Check]:
    """Use TVM in another process: a mixed or mismatched one can crash as it is imported."""
    with Child("Python") as child:
        try:
            child.call(trials.import_tvm, timeout=_TRIAL_SECONDS)
        except DlightExtError as error:
            yield Check("TVM", "problem", f"`import tvm` fails: {error}")
            return
        asked: dict[str, Callable[[], trials.Finding]] = {}
        if phone:
            asked["phone"] = partial(trials.device_at, "adreno", phone)
        for name, trial in (trials.REQUIRED | trials.OPTIONAL | asked).items():
            try:
                yield Check(name, *child.call(trial, timeout=_TRIAL_SECONDS))
            except DlightExtError as error:
                is_absent = name in trials.OPTIONAL and isinstance(
                    error, DeviceError | SetupError | InputError
                )
                yield Check(name, "absent" if is_absent else "problem", str(error))
