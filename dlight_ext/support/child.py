"""A child process for work that may crash, hang, or change TVM for good."""

import logging
import os
import pickle
import select
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from logging.handlers import BufferingHandler
from typing import Any, Self, TypeVar

from dlight_ext.errors import DlightExtError, SetupError, first_line
from dlight_ext.options import configure, configured

Result = TypeVar("Result")

logger = logging.getLogger("dlight_ext")


class ChildLost(DlightExtError):
    """The child died, or was ended because it took too long."""


def wants_backtrace() -> bool:
    return os.environ.get("TVM_BACKTRACE") == "1"


class Child:
    """Calls functions in one process, which is replaced if it dies. It has the caller's options.

    With `holding`, each process makes one such object, and the functions are its class's methods.
    `environment` replaces this process's, and `wrapper` is a command that Python is started with.
    Our warnings are logged here. The hundreds that TVM prints show only with TVM_BACKTRACE=1.
    """

    def __init__(
        self,
        name: str = "the process",
        holding: Callable[[], object] | None = None,
        environment: Mapping[str, str] | None = None,
        wrapper: Sequence[str] = (),
    ) -> None:
        self._name, self._environment, self._wrapper = name, environment, wrapper
        self._holding, self._options = holding, configured()
        self._process: subprocess.Popen[bytes] | None = None
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115  (closed by __exit__)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._printed.close()

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def call(
        self, function: Callable[..., Result], *arguments: Any, timeout: float | None = None
    ) -> Result:
        """Return `function(*arguments)`. Whatever goes wrong arrives as a DlightExtError."""
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        self._printed.seek(0)
        self._printed.truncate()
        try:
            pickle.dump((self._options, self._holding, function, arguments), process.stdin)
            process.stdin.flush()
            if not select.select([process.stdout], [], [], timeout)[0]:
                self.stop()
                raise ChildLost(f"{self._name} gave no answer within {timeout:g} s")
            result, error, warnings = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = process.wait()
            self.stop()
            raise ChildLost(self._obituary(status)) from None
        for warning in warnings:
            logger.warning("%s", warning)
        if error is not None:
            raise error
        return result

    def kill(self) -> None:
        """For other threads: a call in progress raises ChildLost."""
        if (process := self._process) is not None:
            process.kill()

    def stop(self) -> None:
        """The next call starts a new process."""
        process, self._process = self._process, None
        if process is not None:
            with suppress(BrokenPipeError), process:
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        path = [(self._environment or {}).get("PYTHONPATH"), *sys.path]
        program = f"from {__name__} import serve; serve({os.getpid()})"
        return subprocess.Popen(
            # -P: a folder named mlc_llm or tvm in the working directory must not be imported.
            [*self._wrapper, sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if wants_backtrace() else self._printed,
            env={
                **(self._environment or os.environ),
                "PYTHONPATH": os.pathsep.join(filter(None, path)),
            },
        )

    def _obituary(self, status: int) -> str:
        if status < 0:
            return f"{self._name} was killed by signal {-status} (TVM_BACKTRACE=1 shows more)"
        self._printed.seek(0)
        last_words = self._printed.read().decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([f"{self._name} ended with status {status}", *last_words])


def serve(parent: int) -> None:
    """The child's side."""
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # What libraries print must not mix with the replies.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    log = BufferingHandler(capacity=sys.maxsize)
    log.setLevel(logging.WARNING)
    logger.addHandler(log)
    logger.propagate = False
    held: list[object] = []
    with suppress(KeyboardInterrupt):
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            result, error = _answer(held, *pickle.load(sys.stdin.buffer))
            pickle.dump((result, error, [record.getMessage() for record in log.buffer]), replies)
            replies.flush()
            log.flush()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end a call that hangs."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _answer(
    held: list[object],
    options: dict[str, Any],
    holding: Callable[[], object] | None,
    function: Callable[..., Any],
    arguments: tuple,
) -> tuple[Any, DlightExtError | None]:
    try:
        with configure(**options) if options else nullcontext():
            if holding and not held:
                held.append(holding())
            return function(*held, *arguments), None
    except Exception as error:
        if wants_backtrace():
            traceback.print_exception(error)
        if isinstance(error, DlightExtError):
            return None, error
        if isinstance(error, MemoryError):  # This machine's fault, and not that of the work.
            return None, SetupError(f"out of memory: {error}".removesuffix(": "))
        return None, DlightExtError(first_line(error))
