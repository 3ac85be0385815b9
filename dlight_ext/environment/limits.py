"""The largest sizes accepted. Each is well above what a real model needs."""

MOST_LAYERS = 1024  # Llama-3.1-405B has 126.
MOST_HEADS = 4096
MOST_EXPERTS = 2**14  # DeepSeek-V3 has 256.
MOST_COLUMNS = 2**20  # Llama-3.1-405B's MLP has 53,248.
MOST_WORDS = 2**22  # Gemma 3 has 262,208.
MOST_DEVICES = 1024
MOST_TOKENS = 2**24
MOST_REPEATS = 10_000
MOST_SECONDS = 30 * 24 * 3600
# Positions and a matrix's elements are indexed in 32 bits.
MOST_INDICES = 2**31 - 1

MOST_FILE_BYTES = 128 * 2**20  # Gemma 3's tokenizer.json has 32 MiB.
MOST_CONFIG_BYTES = 16 * 2**20

MOST_TEMPLATE_SECONDS = 20
MOST_TEMPLATE_BYTES = 2**30
MOST_TEMPLATE_CHARACTERS = 2**20  # What a chat template may add to the message.
# The prefill that `bench` times, and whose work `explain` and a compile's log share out.
USUAL_PROMPT_TOKENS = 128
