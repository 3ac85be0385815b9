"""Repairs of TVM's faults, a file each.

Give each a test that shows the fault without it, so that the next TVM tells us which to delete.
"""
