"""Kernels for Qualcomm's Adreno GPUs, through OpenCL."""
