"""Counts the machine code of the kernels that a function launches. Needs no GPU."""

from dlight_ext.measure.inspect.cuda import inspect_linear

__all__ = ["inspect_linear"]
