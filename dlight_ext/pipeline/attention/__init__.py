"""Finds attention in a Relax graph, and makes it one function for `FlashAttention`."""
