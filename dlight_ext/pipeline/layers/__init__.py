"""Graph rewrites that spare a transformer's layer its small kernels."""
