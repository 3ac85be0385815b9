"""A whole model's two sides, on any device: what each runs, and what is recorded of it."""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from time import perf_counter
from typing import Any

from .results import OURS, SIDES, STOCK, median, ratio
from .runner import Runner

PHASES = {"prefill": "prompt_tokens", "decode": "decode_tokens"}  # And their counts in a report.
# Rounding in 16 bits moves logits by a few percent. A wrong kernel moves them by about 100%.
MAX_LOGIT_DIFFERENCE = 0.25

Rates = dict[str, float]  # One run's tok/s, by phase.
Logits = Sequence[Sequence[float]]  # A row for each position.


@dataclass(frozen=True)
class Run:
    """Both sides get the same tokens, whatever they would have predicted."""

    prompt: list[int]
    decoded: list[int]

    @classmethod
    def of(cls, source: Sequence[int], prompt_tokens: int, decode_tokens: int) -> "Run":
        tokens = list(islice(cycle(source), prompt_tokens + decode_tokens))
        return cls(tokens[:prompt_tokens], tokens[prompt_tokens:])

    def logits(self, runner: Runner) -> Logits:
        runner.prefill(self.prompt)
        rows = [array("f", runner.logits())]
        for token in self.decoded:
            runner.decode(token)
            rows.append(array("f", runner.logits()))
        return rows

    def rates(self, runner: Runner) -> Rates:
        return {phase: self.rate(runner, phase) for phase in PHASES}

    def rate(self, runner: Runner, phase: str) -> float:
        """The device must be idle, and is again afterwards. Decoding follows a prefill."""
        start = perf_counter()
        if phase == "prefill":
            runner.prefill(self.prompt)
            runner.sync()
            return len(self.prompt) / (perf_counter() - start)
        for token in self.decoded:
            runner.decode(token)
            runner.sync()  # A real decoder needs this token before it can start the next.
        return len(self.decoded) / (perf_counter() - start)


@dataclass
class Side:
    """`logits`, `rates` and `failures` are by the prompt's length, and the rest by phase."""

    text: str | None = None
    logits: dict[int, Logits] = field(default_factory=dict)
    rates: dict[int, list[Rates]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)
    kernels: dict[str, dict[str, float]] = field(default_factory=lambda: {p: {} for p in PHASES})
    launches: dict[str, int] = field(default_factory=dict)
    layer_kernels: dict[str, list[str] | None] = field(default_factory=dict)
    bytes_written: dict[str, int | None] = field(default_factory=dict)

    def add_rates(self, length: int, rates: Rates) -> None:
        self.rates.setdefault(length, []).append(rates)

    def report(self, lengths: Sequence[int]) -> dict[str, Any]:
        runs = {
            phase: {str(n): [run[phase] for run in self.rates.get(n, [])] for n in lengths}
            for phase in PHASES
        }
        longest = {phase: runs[phase][str(max(lengths))] for phase in PHASES}
        return {
            **{f"{phase}_tok_s": median(longest[phase]) for phase in PHASES},
            "text": self.text,
            "runs_tok_s": longest,
            **{f"{phase}_runs_by_tokens": runs[phase] for phase in PHASES},
            "failures_by_tokens": {str(length): why for length, why in self.failures.items()},
            "function_seconds": self.kernels,
            **{
                key: {phase: getattr(self, key).get(phase) for phase in PHASES}
                for key in ("launches", "layer_kernels", "bytes_written")
            },
        }


class Comparison:
    def __init__(self, prompt_tokens: Sequence[int], decode_tokens: int) -> None:
        self.lengths, self._decode_tokens = sorted(set(prompt_tokens)), decode_tokens
        self.sides = {side: Side() for side in SIDES}
        # By the prompt's length, at each position: the difference, and whether the top is the same.
        self._compared: dict[int, list[tuple[float, bool]]] = {}

    @property
    def has_results(self) -> bool:
        return any(side.text is not None or side.logits for side in self.sides.values())

    def add_logits(self, side: str, length: int, logits: Logits) -> None:
        self.sides[side].logits[length] = logits
        if not all(math.isfinite(sum(row)) for row in logits):
            self.sides[side].failures[length] = "its logits are not finite"
        if all(length in it.logits for it in self.sides.values()):
            pairs = zip(*(self.sides[it].logits[length] for it in (STOCK, OURS)), strict=True)
            self._compared[length] = [(_difference(a, b), _top(a) == _top(b)) for a, b in pairs]

    def report(self, facts: dict[str, dict[str, Any]]) -> dict[str, Any]:
        """The measured part of a model's report. `facts` has more keys for each side."""
        sides = {name: side.report(self.lengths) | facts[name] for name, side in self.sides.items()}
        return {
            "prompt_tokens": self.lengths[-1],
            "decode_tokens": self._decode_tokens,
            **sides,
            "speedup": {
                phase: ratio(*(sides[side][f"{phase}_tok_s"] for side in (OURS, STOCK)))
                for phase in PHASES
            },
            "logits": self._agreement() if self._compared else None,
        }

    def _agreement(self) -> dict[str, Any]:
        worst = {length: max(gap for gap, _ in rows) for length, rows in self._compared.items()}
        same = [is_same for rows in self._compared.values() for _, is_same in rows]
        return {
            "agree": max(worst.values()) <= MAX_LOGIT_DIFFERENCE,
            "difference": _if_finite(max(worst.values())),
            "difference_by_tokens": {str(length): _if_finite(it) for length, it in worst.items()},
            "positions": len(same),
            "same_top_token": sum(same),
        }


def model_failure(report: dict[str, Any]) -> str | None:
    """A speed means nothing unless both sides' logits agree, so all else fails the command."""
    for line in side_failures(report):
        return line
    if report["logits"] and not report["logits"]["agree"]:
        return "the two sides' logits disagree or are not finite"
    return None


def side_failures(report: dict[str, Any]) -> list[str]:
    return [
        f"{side}, at {length} tokens: {why}"
        for side in (OURS, STOCK)
        for length, why in report[side]["failures_by_tokens"].items()
    ]


def _difference(stock: Sequence[float], ours: Sequence[float]) -> float:
    """Infinite where there is nothing to compare. Flat logits are equal whatever the kernels."""
    expected, found = _centred(stock), _centred(ours)
    gap, length = math.dist(expected, found), math.hypot(*expected)
    return gap / length if math.isfinite(gap) and length else math.inf


def _centred(row: Sequence[float]) -> list[float]:
    """A common offset changes no prediction."""
    mean = sum(row) / len(row)
    return [it - mean for it in row]


def _top(row: Sequence[float]) -> int:
    return max(range(len(row)), key=row.__getitem__)


def _if_finite(number: float) -> float | None:
    return number if math.isfinite(number) else None
