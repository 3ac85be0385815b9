"""What an unscheduled PrimFunc computes, in float64 NumPy, and data to compute it on.

It shares nothing with `patterns`, so that a matcher's mistake shows as a mismatch.
"""
