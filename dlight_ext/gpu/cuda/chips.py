"""What a CUDA target's chip offers."""

import re
from dataclasses import dataclass

from dlight_ext import targets
from dlight_ext.options import Options
from dlight_ext.tir import Target

_KIB = 1024
# By architecture: the SMs of its usual data-centre card, and the shared memory of one block.
_CHIPS = {
    70: (80, 96 * _KIB),  # V100
    75: (40, 64 * _KIB),  # T4
    80: (108, 163 * _KIB),  # A100
    86: (72, 99 * _KIB),  # A10
    87: (16, 163 * _KIB),  # Jetson AGX Orin
    89: (142, 99 * _KIB),  # L40S
    90: (132, 227 * _KIB),  # H100 SXM
    100: (148, 227 * _KIB),  # B200
    120: (170, 99 * _KIB),  # RTX 5090
}
_OLDER_CHIP = (56, 48 * _KIB)


@dataclass(frozen=True)
class Chip:
    """`arch` is 80 for sm_80, and 0 if the target names none. `sm_count` affects speed alone."""

    arch: int
    sm_count: int
    max_shared_bytes: int


def arch_of(target: Target) -> int:
    named = re.fullmatch(r"sm_(\d{1,4})[a-z]?", str(target.attrs.get("arch", "")))
    return int(named[1]) if named else 0


def chip_for(target: Target, options: Options) -> Chip:
    arch = arch_of(target)
    nearest = max((known for known in _CHIPS if known <= arch), default=0)
    usual_sm_count, shared_bytes = _CHIPS.get(nearest, _OLDER_CHIP)
    sm_count = options.sm_count or targets.local_sm_count(arch) or usual_sm_count
    return Chip(arch, sm_count, shared_bytes)
