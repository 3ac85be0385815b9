"""The small kernels that TVM's KV cache launches around attention, for every target."""
