"""A model's files: a folder, a GGUF file, or a Hugging Face repository fetched as it is needed."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from dlight_ext.environment.files import with_integers
from dlight_ext.errors import InputError, blamed_on
from dlight_ext.workloads import (
    DEFAULT_QUANTIZATION,
    STORED,
    gguf_model,
    hub,
    quantized_checkpoints,
)
from dlight_ext.workloads.gguf_file import hint_at_gguf, is_gguf
from dlight_ext.workloads.model_config import read_config

HF_CONFIG = "config.json"
MLC_CONFIG = "mlc-chat-config.json"
_HUB_NAME = re.compile(r"(?:HF://)?((?:\w[\w.-]*/)?\w[\w.-]*)", re.IGNORECASE | re.ASCII)

Count = Annotated[int, msgspec.Meta(gt=0)]
Settings = TypeVar("Settings")


def typed(section: object, kind: type[Settings]) -> Settings:
    """A section of a config, checked against `kind`'s fields. A null counts as absent."""
    if isinstance(section, dict):
        section = {key: with_integers(it) for key, it in section.items() if it is not None}
    with blamed_on("a setting is wrong", msgspec.ValidationError, UnicodeError):
        return msgspec.convert(section, kind)


@dataclass(frozen=True)
class ModelFiles:
    """`folder` holds at least the config. Anything else is there only after `fetch`."""

    name: str
    folder: Path
    repository: str | None = None
    hub_failed: bool = False

    @classmethod
    def locate(cls, model: str) -> "ModelFiles":
        """Accept a folder, the config file in one, a GGUF file, or a Hugging Face name."""
        path = Path(os.path.expanduser(model))  # noqa: PTH111  Path's raises on an unknown user.
        hub_name = _HUB_NAME.fullmatch(model)
        if path.name in (HF_CONFIG, MLC_CONFIG) and path.is_file():
            files = cls(model, path.parent)
        elif is_gguf(path):
            files = cls(model, gguf_model.folder_of(path))
        elif model and path.is_dir():
            files = cls(model, path)
        elif path.suffix.lower() == ".gguf":
            raise InputError(f"there is no file {model}: download a GGUF file with `hf download`")
        elif hub_name and not path.exists():
            files = cls._on_hub(model, hub_name[1])
        else:
            raise InputError(f"unknown model {model!r}: not a folder or a Hugging Face name")
        if not (files.is_mlc or (files.folder / HF_CONFIG).is_file()):
            hint = hint_at_gguf(files.folder)
            raise InputError(f"{model} is not a model: it has no {HF_CONFIG} or {MLC_CONFIG}{hint}")
        return files

    @classmethod
    def _on_hub(cls, model: str, repository: str) -> "ModelFiles":
        configs, failure = [], None
        for name in (HF_CONFIG, MLC_CONFIG):
            try:
                configs.append(hub.download(repository, name))
            except InputError as error:
                failure = failure or error
        if found := next(filter(None, configs), None):
            files = cls(model, found.parent, repository, hub_failed=failure is not None)
            if not files.is_mlc:
                files.fetch(list(quantized_checkpoints.SIDE_FILES))
            return files
        raise failure or InputError(
            f"unknown model {repository!r}: not a folder, and Hugging Face has no {HF_CONFIG} or "
            f"{MLC_CONFIG} under that name"
        )

    @property
    def is_mlc(self) -> bool:
        return (self.folder / MLC_CONFIG).is_file()

    def fetch(self, names: Sequence[str], weights: bool = False) -> None:
        """Download those of the named files that the repository has and the cache lacks.

        While the hub keeps failing, a small file that no earlier run got is taken not to exist.
        """
        if self.repository is None:
            return
        try:
            for name in names:
                if not (self.folder / name).is_file():
                    # A snapshot's folder is named after its commit: all files are of one revision.
                    hub.download(self.repository, name, self.folder.name, progress=weights)
        except InputError:
            if weights or not self.hub_failed:
                raise

    def chosen_format(self, quantization: str | None) -> str | None:
        """The name given, or else the checkpoint's default. Refuses one that it cannot become."""
        if self.is_mlc:
            return quantization
        config = self.folder / HF_CONFIG
        if quantization is None:
            is_quantized = quantized_checkpoints.method_of(config) is not None
            quantization = STORED if is_quantized else DEFAULT_QUANTIZATION
        name = quantization.strip().lower()
        quantized_checkpoints.require_convertible(config, name, self.name)
        return name

    def optional_json(self, name: str) -> dict[str, Any]:
        path = self.folder / name
        return read_config(path) if path.is_file() else {}
