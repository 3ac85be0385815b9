"""What a CUDA target's chip offers."""

import os
import re
from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.environment import nvidia_driver
from dlight_ext.gpu import building as b
from dlight_ext.options import Options
from dlight_ext.tir import Target, tirx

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
# The architectures that GeForce cards have.
_GEFORCE_ARCHS = (75, 86, 89, 120)
# Those of the largest dies, for which scratch is sized.
_MOST_SMS, _MOST_BLACKWELL_SMS = 144, 192
# TVM's kDLCUDA, kMultiProcessorCount and kDLTensorDeviceId.
_CUDA_DEVICE, _SM_COUNT_ATTRIBUTE, _DEVICE_ID_FIELD = 2, 7, 9


@dataclass(frozen=True)
class Chip:
    """`arch` is 80 for sm_80, and 0 if the target names none.

    `sm_count` is what choices that are made while compiling assume. It affects speed alone.
    """

    arch: int
    sm_count: int
    max_shared_bytes: int
    # GeForce cards multiply into float32 sums at half the rate of float16 ones.
    is_geforce: bool = False
    has_wgmma: bool = False


def arch_of(target: Target) -> int:
    named = re.fullmatch(r"sm_(\d{1,4})[a-z]?", str(target.attrs.get("arch", "")))
    return int(named[1]) if named else 0


def chip_for(target: Target, options: Options) -> Chip:
    arch = arch_of(target)
    nearest = max((known for known in _CHIPS if known <= arch), default=0)
    usual_sm_count, shared_bytes = _CHIPS.get(nearest, _OLDER_CHIP)
    name, card = str(target.tag), nvidia_driver.first_card()
    if card is not None and card.arch == arch:
        name, usual_sm_count = name or card.name, card.sm_count
    # An unknown card may be one. What suits a GeForce is faster than stock on the others too.
    is_geforce = "geforce" in name.lower() if name else nearest in _GEFORCE_ARCHS
    sm_count = options.sm_count or usual_sm_count
    return Chip(arch, sm_count, shared_bytes, is_geforce, _is_for_hopper_alone(target))


def _is_for_hopper_alone(target: Target) -> bool:
    """With this variable, MLC-LLM compiles the one source for each architecture that it lists."""
    listed = {it.strip() for it in os.environ.get("MLC_MULTI_ARCH", "90a").split(",")}
    return str(target.attrs.get("arch", "")) == "sm_90a" and listed == {"90a"}


@dataclass(frozen=True)
class SmCount:
    """The SMs of the GPU that a call runs on: the option's, or else asked for at each call."""

    most: int
    is_given: bool

    @classmethod
    def of(cls, chip: Chip, options: Options) -> "SmCount":
        most = _MOST_SMS if chip.arch < 100 else _MOST_BLACKWELL_SMS
        return cls(options.sm_count or most, options.sm_count is not None)

    def on_host(self) -> b.Index:
        """For the kernels that follow. The query queues nothing, so a CUDA graph may be open."""
        if self.is_given:
            return self.most
        # Only in a tensor that it describes does TVM let a function see its device's number.
        null = tirx.reinterpret("handle", tir.cast(0, "uint64"))
        tensor = tirx.op.tvm_stack_make_array(null, null, null, 0, tir.cast(0, "int32"), 0)
        device = tirx.op.tvm_struct_get(tensor, 0, _DEVICE_ID_FIELD, "int32")
        count = tirx.call_packed("runtime.GetDeviceAttr", _CUDA_DEVICE, device, _SM_COUNT_ATTRIBUTE)
        return b.on_host("sms", b.maximum(b.minimum(b.let("reported_sms", count), self.most), 1))
