"""Repairs of TVM's faults, a file each.

Each has a test that shows the fault without it, so the next TVM tells us which to delete.
"""
