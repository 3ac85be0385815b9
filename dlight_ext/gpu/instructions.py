"""The few operations that the shared kernel parts need each language to spell."""

from collections.abc import Container, Sequence
from typing import Protocol

from dlight_ext import tir


class Instructions(Protocol):
    """`cuda.ptx` and `adreno.opencl` are the two modules that provide these."""

    # The most that one kernel's arguments may take.
    PARAMETER_BYTES: int

    @property
    def ATOMIC_ADDS(self) -> Container[tuple[str, int]]:
        """The element types and counts that `atomic_add` takes."""

    def atomic_add(self, first: tir.Load, values: Sequence[tir.Expr]) -> None:
        """Add float32 values to adjacent elements in global memory."""

    def and_xor(self, value: tir.Expr, mask: int, bits: int) -> tir.Expr:
        """`value & mask ^ bits`."""

    def float_from_bits(self, bits: tir.Expr) -> tir.Expr: ...

    def bits_of_float(self, value: tir.Expr) -> tir.Expr: ...

    def nearest_int(self, value: tir.Expr) -> tir.Expr: ...
