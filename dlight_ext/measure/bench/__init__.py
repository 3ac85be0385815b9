"""Times stock Dlight against our rules: single kernels, whole models, and exported folders."""
