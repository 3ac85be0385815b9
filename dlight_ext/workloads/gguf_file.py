"""Opening a GGUF file with the `gguf` package, which maps it and reads no tensor."""

from pathlib import Path
from typing import Any

import numpy as np

from dlight_ext.environment.limits import MOST_WORDS
from dlight_ext.errors import InputError, blamed_on, require

_MAGIC = b"GGUF"
_REQUIRED = object()


def is_gguf(path: Path) -> bool:
    """Some tools, such as Ollama, keep the file under a name with no suffix."""
    if not path.is_file():
        return False
    with blamed_on(f"cannot read {path}", OSError), path.open("rb") as file:
        return path.suffix.lower() == ".gguf" or file.read(len(_MAGIC)) == _MAGIC


def hint_at_gguf(folder: Path) -> str:
    """For a message about a folder, which may hold one model in several types."""
    inside = min(folder.glob("*.[gG][gG][uU][fF]"), default=None)
    return f". Name a GGUF file itself, such as {inside}" if inside else ""


class GgufFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._reader = _bounded_reader()(path)
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        except (ValueError, KeyError, IndexError, OverflowError, RecursionError) as error:
            raise InputError(
                f"{path} is truncated, damaged or no GGUF file ({error}): get it again"
            ) from error
        if self._reader.byte_order != "I":
            raise InputError(f"{path} is big-endian: convert it with gguf-convert-endian")
        if self.get("split.count", int, 1) > 1:
            raise InputError(f"{path} is one of several parts: join them with llama-gguf-split")
        self.tensors = {tensor.name: tensor for tensor in self._reader.tensors}

    def get(self, key: str, kind: type, default: Any = _REQUIRED) -> Any:
        if (field := self._reader.get_field(key)) is None:
            if default is _REQUIRED:
                raise InputError(f"{self.path} has no {key}")
            return default
        with blamed_on(f"{self.path} has a damaged {key}", ValueError, IndexError):
            value = field.contents()
        if not isinstance(value, kind):
            raise InputError(f"{self.path}: {key} is {type(value).__name__}, not {kind.__name__}")
        return value


def _bounded_reader() -> type:
    gguf = require("gguf", "gguf")

    class Reader(gguf.GGUFReader):  # type: ignore[name-defined]
        """The package's own reads on past the end, for as long as a damaged count says."""

        def _get(self, offset: int, dtype: Any, count: int = 1, *args: Any, **kw: Any) -> Any:
            self.data: np.ndarray = np.asarray(self.data)  # A memmap is slow to slice.
            if offset + np.dtype(dtype).itemsize * int(count) > len(self.data):
                raise ValueError(f"it ends too early, after {len(self.data):,} bytes")
            return super()._get(offset, dtype, count, *args, **kw)

        def _get_field_parts(self, offset: int, kind: int) -> Any:
            is_list = int(kind) == gguf.GGUFValueType.ARRAY
            if is_list and (length := self._get(offset + 4, np.uint64)[0]) > MOST_WORDS:
                raise ValueError(f"it has a list of {length:,} entries")
            return super()._get_field_parts(offset, kind)

    return Reader
