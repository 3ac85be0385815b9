"""Refuses a check that cannot fit in this machine's memory, before any long work."""

import os
import resource
from contextlib import suppress
from pathlib import Path

from dlight_ext.errors import InputError

_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def require_memory(size: int, what: str) -> None:
    if size > (room := _room()):
        raise InputError(
            f"{what} needs at least {size / 1e9:.1f} GB of memory for its data and its float64 "
            f"reference, and this process may have {max(room, 0) / 1e9:.1f} GB: use a smaller shape"
        )


def _room() -> int:
    page = resource.getpagesize()
    limits = [os.sysconf("SC_PHYS_PAGES") * page]
    with suppress(OSError, ValueError):  # There is none, or it is `max`.
        limits.append(int(_CGROUP_LIMIT.read_text()))
    if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
        with suppress(OSError):  # TVM's libraries already take a gigabyte or two of that.
            cap -= int(Path("/proc/self/statm").read_text().split()[0]) * page
        limits.append(cap)
    return min(limits)
