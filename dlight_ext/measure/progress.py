"""Progress bars on standard error."""

import logging
import sys
from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def track(items: Collection[Item], doing: str) -> Iterable[Item]:
    """A bar on a terminal. In a log, or without tqdm, one line."""
    if sys.stderr.isatty():
        try:
            from tqdm import tqdm
        except ImportError:
            pass
        else:
            return tqdm(items, desc=doing, leave=False, file=sys.stderr)
    return _announced(items, doing)


def announce(doing: str) -> None:
    print(f"{doing}...", file=sys.stderr, flush=True)


def warn(message: str) -> None:
    logging.getLogger("dlight_ext").warning("dlight_ext: %s", message)


def _announced(items: Iterable[Item], doing: str) -> Iterator[Item]:
    announce(doing)
    yield from items
