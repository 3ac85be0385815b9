"""A text file as windows of tokens, each with the tokens that a model should predict."""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import read_text
from dlight_ext.errors import InputError

# Fewer rows than this would test the small-batch kernels, not prefill.
FEWEST_TOKENS = 32
# The start of a huge file is enough: no real text averages this many characters a token.
_CHARACTERS_PER_TOKEN = 256


@dataclass(frozen=True)
class Window:
    """`targets` are the tokens that follow each of the last `len(targets)` of `tokens`."""

    tokens: list[int]
    targets: list[int]


def read_windows(path: Path, tokenizer: Any, most_targets: int, width: int) -> list[Window]:
    """Every token but the first is a target once. Each window starts as a document would."""
    if most_targets < FEWEST_TOKENS:
        raise InputError(f"perplexity needs at least {FEWEST_TOKENS} tokens, not {most_targets}")
    text = read_text(path, (most_targets + 1) * _CHARACTERS_PER_TOKEN)
    if "\0" in text or not text.strip():
        raise InputError(f"{path} has no text")
    tokenizer.encode_special_tokens = True  # A "</s>" in the file is text.
    encoding = tokenizer.encode(text)
    # What the tokenizer adds, such as a start token, belongs to no sequence.
    pairs = list(zip(encoding.ids, encoding.sequence_ids, strict=True))
    start = [token for token, _ in takewhile(lambda pair: pair[1] is None, pairs)]
    tokens = [token for token, sequence in pairs if sequence is not None][: most_targets + 1]
    if len(tokens) <= FEWEST_TOKENS:
        raise InputError(
            f"{path} is too short: perplexity needs more than {FEWEST_TOKENS} tokens, and it has "
            f"{len(tokens)}"
        )
    if (step := width - len(start)) < 1:
        raise InputError(f"a context of {width} tokens leaves no room for text")
    inputs, targets = tokens[:-1], tokens[1:]
    return [
        Window(start + inputs[first : first + step], targets[first : first + step])
        for first in range(0, len(targets), step)
    ]
