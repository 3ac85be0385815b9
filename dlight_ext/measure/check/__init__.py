"""Checks what a scheduled function computes on a device against float64."""
