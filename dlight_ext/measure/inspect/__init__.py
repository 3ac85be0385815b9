"""Counts the machine code of the kernels that a function launches. Needs no GPU."""

from dlight_ext.measure.inspect.report import inspect_linear, inspect_shape

__all__ = ["inspect_linear", "inspect_shape"]
