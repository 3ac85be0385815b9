"""Finding MLC-LLM's Python package, without importing it."""

import hashlib
import importlib.util
import os
from pathlib import Path

from dlight_ext.errors import SetupError

_VARIABLE = "MLC_LLM_SOURCE_DIR"


def find_package() -> Path:
    """The `mlc_llm` folder of the checkout named by MLC_LLM_SOURCE_DIR, else the installed one."""
    if checkout := os.environ.get(_VARIABLE):
        package = Path(checkout).expanduser().resolve() / "python" / "mlc_llm"
        if not _is_mlc_llm(package):
            raise SetupError(
                f"{_VARIABLE}={checkout!r} is not a checkout of MLC-LLM: it lacks python/mlc_llm"
            )
        return package
    spec = importlib.util.find_spec("mlc_llm")
    if spec and spec.origin and _is_mlc_llm(Path(spec.origin).parent):
        return Path(spec.origin).parent
    raise SetupError(
        "MLC-LLM is not installed: clone https://github.com/mlc-ai/mlc-llm and set "
        f"{_VARIABLE} to that folder (it needs no build)"
    )


def _is_mlc_llm(package: Path) -> bool:
    # The packages of this name on PyPI are empty placeholders.
    return (package / "compiler_pass").is_dir()


def source_key() -> str:
    """A digest of MLC-LLM's Python, for the keys of cached libraries."""
    package, digest = find_package(), hashlib.sha256()
    for path in sorted(package.rglob("*.py")):
        digest.update(path.relative_to(package).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()
