"""Gathers and scatter-adds, which are the same kernels on CUDA and Adreno."""
