"""Errors that a user can act on. The command line prints each as one line."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType


class DlightExtError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(DlightExtError, ValueError):
    """An option, name, shape or file is not acceptable."""


class SetupError(DlightExtError, RuntimeError):
    """A package or tool is missing, or has a version that does not work."""


class DeviceError(DlightExtError, RuntimeError):
    """There is no device to run on, or it failed."""


class DeviceBusy(DeviceError):
    """A remote device is there, but is serving someone else."""


def first_line(error: Exception) -> str:
    """Somebody else's error, without the pages of IR that TVM appends."""
    return f"{type(error).__name__}: {next(iter(str(error).strip().splitlines()), '')}"


@contextmanager
def blamed_on(culprit: object, *kinds: type[Exception]) -> Iterator[None]:
    """Name the input that caused an error of these kinds, or by default an InputError."""
    kinds = kinds or (InputError,)
    try:
        yield
    except kinds as error:
        raise InputError(f"{culprit}: {getattr(error, 'strerror', None) or error}") from error


def require(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise SetupError(f"cannot import {module} ({error}): {install_hint(extra)}") from error


def install_hint(extra: str) -> str:
    return f"install the '{extra}' extra, with {install_command(extra)}"


def install_command(extra: str) -> str:
    """pip keeps the installed package, wherever it came from, and adds what the extra lists."""
    return f'pip install "dlight-ext[{extra}]"'
