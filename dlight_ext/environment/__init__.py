"""What this machine has: its files, TVM, NVIDIA's driver and MLC-LLM, and the limits on input."""
