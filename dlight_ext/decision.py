"""What became of one function in a compile."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Decision:
    """What became of one PrimFunc. `rule` is None if it was left to stock Dlight.

    `shape` and `format` describe a function that a matcher recognised, and are otherwise None.
    `stock_rows` has the first and last of each range of row counts in which a function that a rule
    took still runs stock's kernels.
    """

    function: str
    rule: str | None
    reason: str
    shape: str | None = None
    format: str | None = None
    stock_rows: tuple[tuple[int, int], ...] = ()

    def __post_init__(self) -> None:
        """JSON gives lists."""
        object.__setattr__(self, "stock_rows", tuple(map(tuple, self.stock_rows)))

    def is_ours_at(self, rows: Collection[int]) -> bool:
        """Whether our kernels serve all these row counts, or if none is known, every one."""
        spans = [range(first, last + 1) for first, last in self.stock_rows]
        is_borrowed = any(it in span for span in spans for it in rows) if rows else bool(spans)
        return self.rule is not None and not is_borrowed
