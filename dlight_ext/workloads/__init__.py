"""Weight formats, single linears and whole models to compile, with their references."""

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEFAULT_QUANTIZATION = "q4f16_1"
STORED = "stored"  # The quantization that keeps a checkpoint's own codes.
STORED_LAYOUT = "stored_layout"  # Where an MLC-LLM config then says how each layer is stored.
