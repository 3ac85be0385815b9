"""Seeded fuzzing: valid inputs with a few edits, and junk. FUZZ_EXAMPLES=N sets how many."""

import os
import re
import struct
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

# Even without a database, Hypothesis keeps tables of characters.
set_hypothesis_home_dir(Path(__file__).parents[2] / ".pytest_cache" / "hypothesis")
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES") or 60)

_NUMBERS = ["0", "-1", "08", "1.5", "1e999", "4294967296", "9" * 19, "9" * 60 + ".0", "9" * 5000]
_MARKS = [*'\0\n\r\t {}[]()<>;:,.%@!|+-#"\\', "/*", "*/", "//", "\ud800", "\u0663", "\u00b2", "é"]
_SIZES = [struct.pack("<Q", size) for size in (0, 1, 255, 2**31, 2**40, 2**63, 2**64 - 1)]
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.")


def fuzz(*strategies, **named):
    """`given`, with the same examples on every run and no database."""
    seeded = settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # An example is one seed, so there is nothing to shrink.
        suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
    )
    return lambda test: seeded(given(*strategies, **named)(test))


@st.composite
def _edited(draw, parts, extras):
    """Parts are cut out, replaced, inserted, or cut off."""
    parts, random = list(parts), draw(st.randoms(use_true_random=True))
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(parts) + 1)
        numbers = [index for index, part in enumerate(parts) if part.isdigit()]
        new = random.choice(parts if parts and random.random() < 0.4 else extras)
        match random.choice(["number", "number", "cut", "cut", "replace", "insert", "end"]):
            case "number" if numbers and isinstance(new, str):
                parts[random.choice(numbers)] = random.choice(_NUMBERS)
            case "cut":
                del parts[at : at + random.randint(1, 8)]
            case "insert":
                parts.insert(at, new)
            case "end":
                del parts[at:]
            case _:
                parts[at : at + len(new) if isinstance(new, bytes) else at + 1] = [new]
    return parts


def damaged_text(*samples):
    edited = [_edited(_TOKEN.findall(sample), _NUMBERS + _MARKS) for sample in samples]
    return _mostly(st.one_of(edited).map("".join), st.text())


def damaged_bytes(sample):
    parts = [sample[at : at + 1] for at in range(len(sample))]
    return _mostly(_edited(parts, [*_SIZES, b"\0", b"\xff"]).map(b"".join), st.binary())


def _mostly(usual, junk):
    return st.integers(0, 7).flatmap(lambda pick: junk if pick == 7 else usual)


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner),
    max_leaves=4,
)
