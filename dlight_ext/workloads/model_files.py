"""A model's files: a local folder, or a Hugging Face repository fetched as its parts are needed."""

import glob
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dlight_ext.errors import InputError, require
from dlight_ext.files import path_inside
from dlight_ext.model_config import read_config

HF_CONFIG = "config.json"
MLC_CONFIG = "mlc-chat-config.json"
_HUB_NAME = re.compile(r"(?:HF://)?((?:\w[\w.-]*/)?\w[\w.-]*)", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class ModelFiles:
    """`folder` holds at least the config. Anything else is there only after `fetch`."""

    name: str
    folder: Path
    repository: str | None = None

    @classmethod
    def locate(cls, model: str) -> "ModelFiles":
        """Accept a folder, the config file in one, or a name on the Hugging Face hub."""
        path = Path(os.path.expanduser(model))  # noqa: PTH111  Path's raises on an unknown user.
        hub_name = _HUB_NAME.fullmatch(model)
        if path.name in (HF_CONFIG, MLC_CONFIG) and path.is_file():
            files = cls(model, path.parent)
        elif model and path.is_dir():
            files = cls(model, path)
        elif hub_name and not path.exists():
            folder = _download(hub_name[1], [HF_CONFIG, MLC_CONFIG], revision=None, progress=False)
            files = cls(model, folder, hub_name[1])
        else:
            raise InputError(f"unknown model {model!r}: not a folder or a Hugging Face name")
        if not (files.is_mlc or (files.folder / HF_CONFIG).is_file()):
            raise InputError(f"{model} is not a model: it has no {HF_CONFIG} or {MLC_CONFIG}")
        return files

    @property
    def is_mlc(self) -> bool:
        return (self.folder / MLC_CONFIG).is_file()

    def fetch(self, names: Sequence[str], progress: bool = False) -> None:
        """Download those of the named files that the repository has and the cache lacks."""
        missing = [name for name in names if not (self.folder / name).is_file()]
        if self.repository and missing:
            # A snapshot's folder is named after its commit, so all files are of one revision.
            _download(self.repository, missing, self.folder.name, progress)

    def optional_json(self, name: str) -> dict[str, Any]:
        path = self.folder / name
        return read_config(path) if path.is_file() else {}

    def shard(self, name: object) -> Path:
        return path_inside(self.folder, name)


def _download(repository: str, names: Sequence[str], revision: str | None, progress: bool) -> Path:
    hub = require("huggingface_hub", "bench")
    http_error = require("huggingface_hub.errors", "bench").HTTPError
    verbosity = hub.logging.get_verbosity()
    hub.logging.set_verbosity_error()  # It warns of every optional file that is absent.
    bar = None if progress else _silent_bar()
    try:
        patterns = [glob.escape(name) for name in names]
        return Path(
            hub.snapshot_download(
                repository, revision=revision, allow_patterns=patterns, tqdm_class=bar
            )
        )
    except (OSError, ValueError, http_error) as error:
        cause = str(error).strip().splitlines()[0]
        if revision is None:
            raise InputError(
                f"unknown model {repository!r}: not a folder, and Hugging Face gave no such "
                f"model: {cause}"
            ) from error
        raise InputError(f"cannot download {repository}: {cause}") from error
    finally:
        hub.logging.set_verbosity(verbosity)


def _silent_bar() -> type:
    class Silent(require("tqdm", "bench").tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **{**kwargs, "disable": True})

    return Silent
