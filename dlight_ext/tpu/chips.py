"""The TPU generations, and the targets that name them."""

from dataclasses import dataclass

from dlight_ext.errors import InputError

_MIB = 2**20


@dataclass(frozen=True)
class Chip:
    """One TensorCore. The rates are the peaks that JAX lists for it.

    `vmem_limit` is what a kernel may take. XLA keeps the rest for the arrays between kernels.
    """

    name: str
    device_kind: str
    topology: str
    vmem_limit: int
    bytes_per_second: float
    bf16_ops_per_second: float
    int8_ops_per_second: float

    @property
    def target(self) -> str:
        return f"tpu:{self.name}"


CHIPS = {
    chip.name: chip
    for chip in (
        Chip("v5e", "TPU v5 lite", "v5e:2x2", 64 * _MIB, 8.2e11, 1.97e14, 3.94e14),
        Chip("v6e", "TPU v6 lite", "v6e:2x2", 64 * _MIB, 1.64e12, 9.2e14, 1.84e15),
        # Its matrix unit has no int8 mode.
        Chip("7x", "TPU7x", "tpu7x:2x2x1", 48 * _MIB, 3.7e12, 1.155e15, 1.155e15),
    )
}
DEFAULT_CHIP = CHIPS["v6e"]


def parse_chip(target: str) -> Chip | None:
    """The generation that a target names. Plain `tpu` names none."""
    targets = {"tpu": None, **{chip.target: chip for chip in CHIPS.values()}}
    try:
        return targets[str(target).strip().lower()]
    except KeyError:
        raise InputError(f"unknown TPU target {target!r}: use {', '.join(targets)}") from None
