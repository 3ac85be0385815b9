"""Weight formats, single linears and whole models to compile, with their references."""

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DEFAULT_QUANTIZATION = "q4f16_1"
