"""A text file as windows of tokens, each with the tokens that a model should predict."""

import codecs
import json
import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from dlight_ext.errors import InputError, blamed_on

# Fewer rows than this would test the small-batch kernels, not prefill.
FEWEST_TOKENS = 32
# The start of a huge file is enough: no real text averages this many bytes a token.
_BYTES_PER_TOKEN = 256
# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


@dataclass(frozen=True)
class Window:
    """`targets` are the tokens that follow each of the last `len(targets)` of `tokens`."""

    tokens: list[int]
    targets: list[int]


def read_text(path: Path, most_bytes: int) -> str:
    """The start of a file in UTF-8, or in UTF-16 or -32 with a mark, with Unix line ends."""
    with blamed_on(f"cannot read {path}", OSError), path.open("rb") as file:
        data = b""
        while chunk := file.read(min(most_bytes - len(data), 1 << 24)):
            data += chunk
    encoding = json.detect_encoding(data) if data.startswith(_MARKS) else "utf-8-sig"
    advice = "save it as UTF-8, or as UTF-16 with a byte order mark"
    try:
        text = codecs.getincrementaldecoder(encoding)().decode(data, final=len(data) < most_bytes)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not valid {error.encoding.upper()}: {advice}") from error
    if "\0" in text:
        raise InputError(f"{path} is not text, as it has NUL characters: {advice}")
    if not text.strip():
        raise InputError(f"{path} has no text")
    return re.sub(r"\r\n?", "\n", text)


def read_windows(path: Path, tokenizer: Any, most_targets: int, width: int) -> list[Window]:
    """Every token but the first is a target once. Each window starts as a document would."""
    if most_targets < FEWEST_TOKENS:
        raise InputError(f"perplexity needs at least {FEWEST_TOKENS} tokens, not {most_targets}")
    text = read_text(path, (most_targets + 1) * _BYTES_PER_TOKEN)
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
