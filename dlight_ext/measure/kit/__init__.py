"""Checks and times kernels and models on an NVIDIA GPU, for `bench` and the folder it exports.

This package is copied into that folder, to run on whatever Python 3.10 or later is there. So it
imports only itself and the standard library, and calls TVM's runtime through its C interface:
TVM's Python binding is built for one version of Python.
"""
