"""The parts of a report's text that `bench` and its exported folder both print."""

import statistics
from collections.abc import Sequence
from typing import Any

from .comparison import PHASES, side_failures
from .results import OURS, SIDES, median, ratio

SPEED_HEADER = ("tok/s: median (range)", *SIDES, "speed-up")


def speed_rows(report: dict[str, Any]) -> list[list[str | None]]:
    """A model's prefill at each length, and then its decoding."""
    rows = []
    for phase in PHASES:
        stock, ours = (report[side][f"{phase}_runs_by_tokens"] for side in SIDES)
        name = "prefill," if phase == "prefill" else f"decode {report['decode_tokens']}, after"
        for length in ours:
            speedup = times(ratio(median(ours[length]), median(stock[length])))
            rows.append(
                [f"{name} {length} tokens", spread(stock[length]), spread(ours[length]), speedup]
            )
    return rows


def model_facts(report: dict[str, Any]) -> list[str]:
    lines = [f"Rules:   took {report[OURS]['functions_taken']} of the model's functions"]
    if report["random_weights"]:
        lines.append("Weights: random, and the same on both sides")
    lines.append(f"Logits:  {_agreement(report['logits'])}")
    return lines + [f"Failed:  {failure}" for failure in side_failures(report)]


def _agreement(logits: dict[str, Any] | None) -> str:
    if logits is None:
        return "not compared"
    verdict = "agree" if logits["agree"] else "DISAGREE"
    if logits["difference"] is None:
        return f"{verdict}: they are flat or not finite"
    return (
        f"{verdict}: they differ by at most {logits['difference']:.2%}, with the same top token "
        f"at {logits['same_top_token']} of {logits['positions']} positions"
    )


def spread(values: Sequence[float]) -> str | None:
    if not values:
        return None
    low, middle, high = (three_digits(f(values)) for f in (min, statistics.median, max))
    return f"{middle} ({low}-{high})"


def times(speedup: float | None) -> str | None:
    return None if speedup is None else f"{speedup:.2f}x"


def three_digits(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:#.3g}"
