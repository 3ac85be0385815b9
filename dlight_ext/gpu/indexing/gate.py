"""Which strategy a scatter-add uses. See docs/index-select.md."""

from typing import Literal

from dlight_ext.options import Options

Strategy = Literal["direct", "cached", "sorted"]

# Borrowed from FBGEMM's gate for ROCm, and measured on no GPU. Atomics on 16-bit floats cost
# more, so avoiding them pays sooner.
_SORT_FROM_16_BIT = 1_000_000
_SORT_FROM_FLOAT32 = 5_000_000


def choose_strategy(dtype: str, count: int, options: Options) -> Strategy:
    """The gate. `count` is the number of indices of all tables together."""
    if options.scatter != "auto":
        return options.scatter
    lower, upper = _thresholds(dtype, options)
    if lower <= count < upper:
        return "sorted"
    return "direct" if dtype == "float32" and count < lower else "cached"


def strategy_ranges(dtype: str, options: Options) -> list[tuple[Strategy, int | None]]:
    """The gate for any count: each strategy, and the count at which the next takes over."""
    starts = sorted({0, *_thresholds(dtype, options)})
    chosen = [choose_strategy(dtype, start, options) for start in starts]
    steps = zip(chosen, chosen[1:], starts[1:], strict=False)
    return [*((now, end) for now, then, end in steps if now != then), (chosen[-1], None)]


def _thresholds(dtype: str, options: Options) -> tuple[int, int]:
    default = _SORT_FROM_FLOAT32 if dtype == "float32" else _SORT_FROM_16_BIT
    return default if options.sort_from is None else options.sort_from, options.sort_below
