"""What is recorded of each side of a comparison, on any device."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

STOCK, OURS = SIDES = ("stock", "dlight_ext")
_SECONDS_PER_SAMPLE = 0.05
_MAX_CALLS_PER_SAMPLE = 1000


@dataclass
class Measured:
    """One side at one shape. A side with a `failure` is not timed."""

    error: float | None = None
    failure: str | None = None
    seconds: list[float] = field(default_factory=list)
    bandwidth_share: float | None = None
    rotated_bytes: int | None = None

    def report(self) -> dict[str, Any]:
        return {
            "seconds": median(self.seconds),
            "runs_seconds": self.seconds,
            "error": self.error,
            "failure": self.failure,
            "bandwidth_share": self.bandwidth_share,
            "rotated_bytes": self.rotated_bytes,
        }


def shape_report(about: dict[str, Any], sides: dict[str, Measured]) -> dict[str, Any]:
    """An entry of `shapes` in docs/measuring.md. `about` has its m, n, k, rule and reason."""
    return {
        **about,
        **{side: sides[side].report() for side in SIDES},
        "speedup": ratio(*(median(sides[side].seconds) for side in SIDES)),
        "others": {name: side.report() for name, side in sides.items() if name not in SIDES},
    }


def sides_of(shape: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {**{side: shape[side] for side in SIDES}, **shape["others"]}


def first_failure(shapes: Sequence[dict[str, Any]]) -> str | None:
    """A speed means nothing if our result is wrong, so that fails the command."""
    for shape in shapes:
        if failure := shape[OURS]["failure"]:
            return ",".join(str(it) for it in shape.values() if type(it) is int) + f": {failure}"
    return None


def time_sides(
    sides: Mapping[str, Measured],
    sample: Callable[[str, int], float],
    repeats: int,
    hopeless: float | None = None,
) -> None:
    """Add `repeats` times to each side that has no failure, and that gets none meanwhile.

    `sample` gives the seconds of one among so many calls of a side. One that is `hopeless` times
    slower than the best is timed once only.
    """
    once = {name: sample(name, 1) for name, side in sides.items() if not side.failure}
    slow = [name for name in once if hopeless and once[name] > hopeless * min(once.values())]
    for name in slow:
        sides[name].seconds.append(once.pop(name))
    for name in interleaved(list(once), repeats):
        if not sides[name].failure:
            sides[name].seconds.append(sample(name, _calls_per_sample(once[name])))


def interleaved(sides: Sequence[str], repeats: int) -> list[str]:
    """Take turns, and swap who goes first, so that heat and other load fall on all alike."""
    return [side for repeat in range(repeats) for side in sides[:: -1 if repeat % 2 else 1]]


def _calls_per_sample(seconds_per_call: float) -> int:
    return int(min(_SECONDS_PER_SAMPLE / max(seconds_per_call, 1e-9) + 1, _MAX_CALLS_PER_SAMPLE))


def median(values: Sequence[float]) -> float | None:
    return statistics.median(values) if values else None


def ratio(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator and denominator else None
