"""TIR on TPUs: Pallas kernels for the linears, and a bridge that runs whole functions in JAX.

Importing this needs no jax. Only the calls do.
"""

from dlight_ext.tpu.bridge import to_jax
from dlight_ext.tpu.vm import CallThroughJax

__all__ = ["CallThroughJax", "to_jax"]
