"""Compares each rule's candidates with stock on a device, and records the fastest."""
