"""The options, and the only reader of the `DLIGHT_EXT*` environment variables."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from dlight_ext.environment.limits import MOST_INDICES
from dlight_ext.errors import InputError

_SWITCH = dict.fromkeys(("1", "on", "true", "yes"), True)
_SWITCH |= dict.fromkeys(("0", "off", "false", "no"), False)
_SWITCHES = "0/1, on/off, true/false or yes/no"
_STREAM_K = {"auto": "auto"} | {word: "on" if on else "off" for word, on in _SWITCH.items()}

Parser = Callable[[object], Any]


def _one_of(accepted: str, words: Mapping[Any, Any], numbers: range = range(0)) -> Parser:
    """Reads a word in any case, or a whole number. `accepted` tells the user which."""

    def parse(value: object) -> Any:
        text = None if value is None else str(value).strip().lower()
        if text in words:
            return words[text]
        if text and text.isdecimal() and int(text) in numbers:
            return int(text)
        raise ValueError(accepted)

    return parse


def _named(*names: str) -> Parser:
    return _one_of(f"{', '.join(names[:-1])} or {names[-1]}", {name: name for name in names})


def _number(least: int, most: int, auto: bool = True) -> Parser:
    accepted = "auto or " * auto + f"a whole number from {least} to {most}"
    return _one_of(accepted, dict.fromkeys(("auto", None) * auto), range(least, most + 1))


def _records(value: object) -> str | None:
    if value is None or value == "":
        return None
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise ValueError("the path of a file that dlight-ext tune wrote")
    # Absolute, because child processes and later calls may have another working directory.
    return str(Path(os.path.expanduser(value)).absolute())  # noqa: PTH111  (it never raises)


def _device(value: object) -> str | None:
    return None if value is None else str(value).strip() or None


_FIELDS: dict[str, tuple[str, Parser]] = {
    "enabled": ("DLIGHT_EXT", _one_of(_SWITCHES, _SWITCH)),
    "activations": ("DLIGHT_EXT_ACTIVATIONS", _named("native", "int8")),
    "stream_k": ("DLIGHT_EXT_STREAM_K", _one_of(f"auto, {_SWITCHES}", _STREAM_K)),
    "sm_count": ("DLIGHT_EXT_SM_COUNT", _number(1, 4096)),
    "scatter": ("DLIGHT_EXT_SCATTER", _named("auto", "direct", "cached", "sorted")),
    "sort_from": ("DLIGHT_EXT_SORT_FROM", _number(0, MOST_INDICES)),
    "sort_below": ("DLIGHT_EXT_SORT_BELOW", _number(0, MOST_INDICES, auto=False)),
    "records": ("DLIGHT_EXT_RECORDS", _records),
    "device": ("DLIGHT_EXT_DEVICE", _device),
    "attention": ("DLIGHT_EXT_ATTENTION", _one_of(_SWITCHES, _SWITCH)),
    "fusion": ("DLIGHT_EXT_FUSION", _one_of(_SWITCHES, _SWITCH)),
    "strict": ("DLIGHT_EXT_STRICT", _one_of(_SWITCHES, _SWITCH)),
}
_configured: ContextVar[Mapping[str, Any]] = ContextVar("dlight_ext_options")


@dataclass(frozen=True)
class Options:
    """What the rules may do. See docs/rules.md."""

    enabled: bool = True
    activations: Literal["native", "int8"] = "native"
    stream_k: Literal["auto", "on", "off"] = "auto"
    sm_count: int | None = None
    strict: bool = False
    scatter: Literal["auto", "direct", "cached", "sorted"] = "auto"
    sort_from: int | None = None
    sort_below: int = 15_000_000
    records: str | None = None
    device: str | None = None
    attention: bool = True
    fusion: bool = True

    def __post_init__(self) -> None:
        for name in _FIELDS:
            object.__setattr__(self, name, _parse(name, getattr(self, name), source=name))

    @classmethod
    def current(cls, **overrides: Any) -> "Options":
        """Arguments win over `configure`, which wins over the environment."""
        values = {**_configured.get({}), **checked(overrides)}
        for name, (variable, _) in _FIELDS.items():
            if name not in values and os.environ.get(variable):
                values[name] = _parse(name, os.environ[variable], source=variable)
        return cls(**values)

    def as_variables(self) -> dict[str, str]:
        """The environment in which another process has these options."""
        values = {variable: getattr(self, name) for name, (variable, _) in _FIELDS.items()}
        return {name: "" if value is None else str(value) for name, value in values.items()}


def _parse(name: str, value: object, source: str) -> Any:
    try:
        return _FIELDS[name][1](value)
    except ValueError as accepted:
        raise InputError(f"{source}={value!r} is not valid: it accepts {accepted}") from None


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """Validate keyword options, leaving those not given to be resolved later."""
    for name in options:
        if name not in _FIELDS:
            raise InputError(f"unknown option {name!r}: the options are {', '.join(_FIELDS)}")
    return {name: _parse(name, value, source=name) for name, value in options.items()}


@contextmanager
def configure(**options: Any) -> Iterator[Options]:
    """Set the options that the default pipelines use, in this thread, until the block ends."""
    token = _configured.set({**_configured.get({}), **checked(options)})
    try:
        yield Options.current()
    finally:
        _configured.reset(token)


def is_enabled() -> bool:
    """Never raises: a value that is not valid stops only a build that reaches the rules."""
    from_variable = _SWITCH.get(os.environ.get("DLIGHT_EXT", "").strip().lower(), True)
    return bool(_configured.get({}).get("enabled", from_variable))


def configured() -> dict[str, Any]:
    """What `configure` has set, which another process cannot read from the environment."""
    return dict(_configured.get({}))


def cache_folder() -> Path:
    """Where quantized weights and built libraries are kept. It is safe to delete."""
    if folder := os.environ.get("DLIGHT_EXT_CACHE"):
        return Path(folder).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dlight_ext"


def mesa_folder() -> Path | None:
    """A folder of unpacked Mesa packages, which `inspect` uses in place of the system's."""
    return _folder("DLIGHT_EXT_MESA")


def libtpu_folder() -> Path | None:
    """A folder that holds the libtpu package, for those who keep it out of their environment."""
    return _folder("DLIGHT_EXT_LIBTPU")


def _folder(variable: str) -> Path | None:
    folder = os.environ.get(variable)
    return Path(folder).expanduser().absolute() if folder else None
