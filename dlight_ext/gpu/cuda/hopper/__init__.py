"""The GEMM for Hopper's own instructions, which only the target sm_90a has."""
