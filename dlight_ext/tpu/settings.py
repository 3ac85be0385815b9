"""Everything besides the function itself that decides how it is lowered."""

from dataclasses import dataclass, field
from typing import Any

from dlight_ext.errors import InputError
from dlight_ext.options import Options
from dlight_ext.tpu.chips import DEFAULT_CHIP, Chip

LOWERINGS = ("auto", "pallas", "xla")
# What makes the int8 kernel fast. `inspect` leaves each out in turn, to show its share.
OPTIMISATIONS = (
    "specialised_bodies",
    "bf16_quantization",
    "cached_input",
    "lazy_accumulator",
    "lean_scratch",
    "fused_peaks",
)


@dataclass(frozen=True)
class Settings:
    """`interpret` is a bool or Pallas's InterpretParams. `without` names OPTIMISATIONS."""

    chip: Chip = DEFAULT_CHIP
    lowering: str = "auto"
    options: Options = field(default_factory=Options)
    interpret: Any = False
    without: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.lowering not in LOWERINGS:
            raise InputError(
                f"lowering={self.lowering!r} is not valid: it accepts {', '.join(LOWERINGS)}"
            )

    def uses(self, optimisation: str) -> bool:
        assert optimisation in OPTIMISATIONS
        return optimisation not in self.without
