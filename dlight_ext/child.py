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
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import BufferingHandler
from typing import Any, Self, TypeVar

from dlight_ext.errors import DlightExtError, first_line

Result = TypeVar("Result")

logger = logging.getLogger("dlight_ext")


class ChildLost(DlightExtError):
    """The child died, or was ended because it took too long."""


def wants_backtrace() -> bool:
    return os.environ.get("TVM_BACKTRACE") == "1"


class Child:
    """Calls module-level functions in one process, which is replaced if it dies.

    Our warnings are logged here. The hundreds that TVM prints show only with TVM_BACKTRACE=1.
    """

    def __init__(self, name: str = "the process") -> None:
        self._name = name
        self._process: subprocess.Popen[bytes] | None = None
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115  (closed by __exit__)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._printed.close()

    def call(
        self, function: Callable[..., Result], *arguments: Any, timeout: float | None = None
    ) -> Result:
        """Return `function(*arguments)`. Whatever goes wrong arrives as a DlightExtError."""
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        self._printed.seek(0)
        self._printed.truncate()
        try:
            pickle.dump((function, arguments), process.stdin)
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
        return subprocess.Popen(
            # -P: a folder named mlc_llm or tvm in the working directory must not be imported.
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({os.getpid()})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if wants_backtrace() else self._printed,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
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
    with suppress(KeyboardInterrupt):
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            result, error = _answer(*pickle.load(sys.stdin.buffer))
            pickle.dump((result, error, [record.getMessage() for record in log.buffer]), replies)
            replies.flush()
            log.flush()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end a call that hangs."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _answer(function: Callable[..., Any], arguments: tuple) -> tuple[Any, DlightExtError | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        if wants_backtrace():
            traceback.print_exception(error)
        if isinstance(error, DlightExtError):
            return None, error
        return None, DlightExtError(first_line(error))
