"""Work on the GPU in a process of its own, so that a fault, a crash or a hang costs only that."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from .gpu import GpuError

Result = TypeVar("Result")
_SECONDS_TO_EXIT = 30


def isolated(work: Callable[[], Result], seconds: float) -> Result:
    """The caller must never have used CUDA itself, as CUDA does not survive a fork."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_serve, args=(work, sender), daemon=True)
    child.start()
    sender.close()
    try:
        if not receiver.poll(seconds):
            raise GpuError(f"it did not finish in {seconds:g} s (see --timeout)")
        failure, result = receiver.recv()
    except EOFError:
        child.join(_SECONDS_TO_EXIT)
        raise GpuError(f"its process {_ending(child.exitcode)}") from None
    finally:
        child.kill()
        child.join(_SECONDS_TO_EXIT)  # Until then, it holds its memory on the GPU.
        receiver.close()
    if failure is not None:
        raise GpuError(failure)
    return result


def _serve(work: Callable[[], Any], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent reports it, and ends this process.
    try:
        sender.send((None, work()))
    except (GpuError, OSError) as error:
        sender.send((str(error), None))
        os._exit(1)  # Before the work's tensors are freed, which a broken GPU may refuse.


def _ending(status: int | None) -> str:
    if status is not None and status < 0:
        return f"was ended by a signal: {signal.strsignal(-status)}"
    return f"ended with status {status}"
