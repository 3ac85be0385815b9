"""Running, timing and comparing our kernels with stock Dlight's."""
