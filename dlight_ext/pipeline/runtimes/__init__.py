"""Makes a library that TVM 0.27 builds load on every TVM runtime since April 2026.

The bytecode and the module formats have not changed since then. Three things have: the sizes that
the KV cache is given, and how a shared and a static library look up their kernels.
"""
