"""What the tools share: the cache, and child processes."""
