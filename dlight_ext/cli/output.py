"""Printing: plain-text tables and JSON on standard output, everything else on standard error."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Any

from dlight_ext.errors import DlightExtError

_STDOUT, _STDERR = 1, 2


def printable(text: str) -> str:
    """Escape control characters, which a model or a file could aim at the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def print_error(message: str) -> None:
    print(f"dlight-ext: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def format_table(
    header: Sequence[str], rows: Sequence[Sequence[object]], right: Collection[int] = ()
) -> str:
    """Lay out columns, those numbered in `right` aligned to the right. None shows as a dash."""
    cells = [[printable("-" if c is None else str(c)) for c in row] for row in (header, *rows)]
    widths = [max(len(cell) for cell in column) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    aligns = [str.rjust if column in right else str.ljust for column in range(len(widths))]
    return "\n".join(
        "  ".join(align(c, w) for align, c, w in zip(aligns, row, widths, strict=True)).rstrip()
        for row in cells
    )


def print_json(document: Any) -> None:
    """Print strict JSON, in which NaN and the infinities are null."""
    print(json.dumps(json.loads(json.dumps(document), parse_constant=lambda _: None), indent=2))


def show(args: Namespace, document: Any, text: str, failure: str | None = None) -> int:
    """Print a command's result. Then the command fails with `failure`, or has the status 0."""
    print_json(document) if args.json else print(text)
    if failure is not None:
        raise DlightExtError(failure)
    return 0


@contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """Keep what libraries print, from Python or C, out of a command's result."""
    sys.stdout.flush()
    saved = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, _STDOUT)
        os.close(saved)
