"""What every exported folder has: the kit, TVM's runtime, a manifest and a script."""

import hashlib
import json
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
import tvm
import tvm_ffi

from dlight_ext.environment.files import atomic_path
from dlight_ext.errors import InputError, SetupError
from dlight_ext.measure import kit
from dlight_ext.measure.kit.folder import MANIFEST, RUNTIME_FOLDER
from dlight_ext.measure.kit.gpu import CUDART
from dlight_ext.measure.kit.tvm_runtime import LIBRARIES

SCRIPT = "run.py"

_SCRIPT_TEXT = '''"""Checks and times this folder's libraries on this machine's GPU."""

import sys
from pathlib import Path

if sys.version_info < (3, 10):
    sys.exit("run.py: this needs Python 3.10 or later")

folder = Path(__file__).resolve().parent
sys.path.insert(0, str(folder))  # An isolated Python leaves it out.

from kit.main import main

sys.exit(main(folder))
'''
_CUDART_WHEEL = "nvidia-cuda-runtime"


@contextmanager
def new_folder(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yield where to write, and the manifest to fill. The folder appears whole or not at all."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"cannot export to {folder}: it exists, and is not an empty folder")
    with atomic_path(folder.resolve()) as temporary:
        _copy_runtime(temporary / RUNTIME_FOLDER)
        manifest: dict[str, Any] = {"processor": platform.machine()}
        yield temporary, manifest
        manifest["sha256"] = {
            path.relative_to(temporary).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(temporary.glob("*/*"))
        }
        (temporary / MANIFEST).write_text(json.dumps(manifest, indent=1))
        (temporary / SCRIPT).write_text(_SCRIPT_TEXT)
        source = Path(kit.__file__).parent
        shutil.copytree(source, temporary / "kit", ignore=shutil.ignore_patterns("__pycache__"))


def store_sample(folder: Path, sample: np.ndarray) -> str:
    """Returns its name in the folder."""
    data = sample.tobytes()
    name = f"samples/{hashlib.sha256(data).hexdigest()[:16]}.bin"
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(data)
    return name


def _copy_runtime(folder: Path) -> None:
    folder.mkdir(parents=True)
    homes = [
        Path(tvm_ffi.libinfo.find_libtvm_ffi()),
        Path(tvm.base._LOADED_LIBS["tvm_runtime"]._name),
    ]
    for name in LIBRARIES:
        found = [path for home in homes if (path := home.with_name(name)).is_file()]
        if not found:
            raise SetupError(f"measuring on a GPU needs TVM's {name}, and this TVM has none")
        shutil.copyfile(found[0], folder / name)
    for wheel in ("apache-tvm", "apache-tvm-ffi", _CUDART_WHEEL):
        for file in (f for found in metadata.distributions(name=wheel) for f in found.files or ()):
            if file.name == CUDART:
                shutil.copyfile(str(file.locate()), folder / CUDART)
            elif file.parent.name == "licenses":
                shutil.copyfile(str(file.locate()), folder / f"{file.name}.{wheel}")
