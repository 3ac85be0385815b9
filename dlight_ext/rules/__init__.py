"""The schedule rules."""
