"""What an Adreno's OpenCL driver refuses, and a CPU's would run."""

import math
import re
from collections.abc import Sequence

from dlight_ext.errors import DeviceError

# What Adreno's 600 to 800 series report, apart from the rules' own table, which this one checks.
_MOST_THREADS = 1024
_MOST_LOCAL_BYTES = 32 * 1024
_MOST_ARGUMENT_BYTES = 1024
# OpenCL bounds a launch by the device's size_t, which has 32 bits on many phones.
_MOST_WORK_ITEMS = 2**32 - 1


def check_kernel(name: str, source: str, argument_bytes: int, local_bytes: int) -> None:
    _check(name, "bytes of arguments", argument_bytes, _MOST_ARGUMENT_BYTES)
    _check(name, "bytes of local memory", local_bytes, _MOST_LOCAL_BYTES)
    if re.search(r"(\b|as_|convert_)half\d*\b", source.partition("cl_khr_fp16 : enable")[0]):
        raise DeviceError(f"the OpenCL kernel {name} uses half above the pragma that allows it")
    if re.search(r"\bdouble\d*\b", source):
        raise DeviceError(f"the OpenCL kernel {name} uses float64, which an Adreno lacks")


def check_launch(name: str, groups: Sequence[int], group_size: Sequence[int]) -> None:
    if (least := min(*groups, *group_size)) < 0:
        raise DeviceError(f"the OpenCL kernel {name} is launched with a size of {least}")
    _check(name, "threads in a work-group", math.prod(group_size), _MOST_THREADS)
    for axis, count, size in zip("xyz", groups, group_size, strict=True):
        _check(name, f"threads along {axis}", count * size, _MOST_WORK_ITEMS)


def _check(name: str, what: str, wanted: int, limit: int) -> None:
    if wanted > limit:
        raise DeviceError(
            f"the OpenCL kernel {name} asks for {wanted} {what}: an Adreno's limit is {limit}"
        )
