"""What became of one function in a compile."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Decision:
    """What became of one PrimFunc. `rule` is None if it was left to stock Dlight.

    `shape` and `format` describe a function that a matcher recognised, and are otherwise None.
    """

    function: str
    rule: str | None
    reason: str
    shape: str | None = None
    format: str | None = None
