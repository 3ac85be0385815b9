"""A child process for work that imports MLC-LLM, so that the caller's TVM stays as it was."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from dlight_ext.errors import DlightExtError
from dlight_ext.pipeline.mlc_compat.source import find_package

Result = TypeVar("Result")


class Worker:
    """Calls module-level functions in one child, which is replaced if it dies."""

    def __init__(self) -> None:
        find_package()
        self._child: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return `function(*arguments)`. Whatever goes wrong arrives as a DlightExtError."""
        if self._child is None:
            # -P: a folder named mlc_llm or tvm in the working directory must not be imported.
            command = [sys.executable, "-P", "-m", __name__]
            self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._child.stdin and self._child.stdout
        try:
            pickle.dump((function, arguments), self._child.stdin)
            self._child.stdin.flush()
            result, error = pickle.load(self._child.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            status = self._child.wait()
            self._stop()
            raise DlightExtError(f"MLC-LLM's process died with status {status}") from None
        if error is not None:
            raise error
        return result

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            with suppress(BrokenPipeError), child:
                child.kill()


def _serve() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # MLC-LLM prints its arguments, which must mix with neither the replies nor the caller's output.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        reply = _answer(*pickle.load(sys.stdin.buffer))
        pickle.dump(reply, replies)
        replies.flush()


def _answer(function: Callable[..., Any], arguments: tuple) -> tuple[Any, DlightExtError | None]:
    from dlight_ext.pipeline.mlc_compat.adapt import import_mlc_llm
    from dlight_ext.pipeline.mlc_compat.command import describe_failure

    try:
        import_mlc_llm()
        return function(*arguments), None
    except DlightExtError as error:
        return None, error
    except Exception as error:
        if os.environ.get("TVM_BACKTRACE") == "1":
            sys.excepthook(type(error), error, error.__traceback__)
        return None, DlightExtError(describe_failure(error))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _serve()
