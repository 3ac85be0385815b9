"""A bench report as a chart."""

import statistics
import textwrap
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import atomic_path, check_writable
from dlight_ext.errors import InputError, require
from dlight_ext.measure.kit.comparison import PHASES
from dlight_ext.measure.kit.results import OURS, SIDES, STOCK, sides_of
from dlight_ext.measure.kit.text import three_digits
from dlight_ext.workloads.kinds import KERNELS

_FORMATS = (".png", ".svg", ".pdf")
_COLOURS = {STOCK: "#8a8f98", OURS: "#1f6fb2"}
_OTHER_COLOUR = "#c5c9cf"
_PANELS_PER_ROW = 4


def check_plot(path: Path) -> None:
    """Refuse now what `write_plot` would refuse after the measuring."""
    check_writable(path)
    if path.is_dir():
        raise InputError(f"cannot plot to {path}: it is a folder")
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot plot to {path}: name a file that ends in {', '.join(_FORMATS)}")
    require("matplotlib.figure", "bench")


def write_plot(report: dict[str, Any], path: Path) -> None:
    """Each bar is a median, and its whisker runs from the slowest run to the fastest."""
    panels = _panels(report)
    columns = min(len(panels), _PANELS_PER_ROW)
    rows = -(-len(panels) // columns)
    figure = require("matplotlib.figure", "bench").Figure(
        figsize=(max(3.4 * columns, 6.8), 3.2 * rows + 0.8), layout="constrained"
    )
    for index, (title, unit, runs) in enumerate(panels, start=1):
        axes = figure.add_subplot(rows, columns, index, title=title, ylabel=unit)
        (_draw_lines if isinstance(runs[OURS], dict) else _draw_bars)(axes, runs)
        axes.spines[["top", "right"]].set_visible(False)
    caveat = " (a stand-in: not a GPU's speed)" if report["stand_in"] else ""
    lines = [
        f"{report.get('model') or report['kernel'].capitalize()}, {report['quantization']}",
        report["device"] + caveat,
    ]
    title = "\n".join(textwrap.fill(line, 85) for line in lines)
    figure.suptitle(title, fontsize="medium", parse_math=False)
    with atomic_path(path) as temporary:
        figure.savefig(temporary, dpi=150)


def _draw_bars(axes: Any, runs: dict[str, list[float]]) -> None:
    for side, values in runs.items():
        colour = _COLOURS.get(side, _OTHER_COLOUR)
        middle = statistics.median(values) if values else 0
        whisker = [[middle - min(values)], [max(values) - middle]] if values else None
        bar = axes.bar(side, middle, color=colour, yerr=whisker, capsize=4)
        axes.bar_label(bar, [three_digits(middle) if values else "no result"], padding=2)
    axes.tick_params("x", labelrotation=30 if len(runs) > 3 else 0)
    axes.margins(y=0.15)


def _draw_lines(axes: Any, runs: dict[str, dict[str, list[float]]]) -> None:
    for side, by_length in runs.items():
        points = {int(length): statistics.median(it) for length, it in by_length.items() if it}
        axes.plot(list(points), list(points.values()), "o-", color=_COLOURS[side], label=side)
    axes.set_xscale("log", base=2)
    axes.set_xticks(list(map(int, runs[OURS])), list(runs[OURS]))
    axes.set(xlabel="tokens in the prompt", ylim=(0, None))
    axes.legend(frameon=False)


def _panels(report: dict[str, Any]) -> list[tuple[str, str, dict[str, Any]]]:
    if "shapes" in report:
        return [
            (
                ", ".join(f"{key.upper()}={shape[key]}" for key in KERNELS[report["kernel"]].keys),
                "\N{MICRO SIGN}s (lower is better)",
                {side: [1e6 * s for s in r["runs_seconds"]] for side, r in sides_of(shape).items()},
            )
            for shape in report["shapes"]
        ]
    panels = [
        (
            f"{phase.capitalize()}, {report[count]} tokens",
            "tok/s (higher is better)",
            {side: report[side]["runs_tok_s"][phase] for side in SIDES},
        )
        for phase, count in PHASES.items()
    ]
    by_length = {side: report[side]["prefill_runs_by_tokens"] for side in SIDES}
    if len(by_length[OURS]) > 1:
        panels[0] = "Prefill", "tok/s (higher is better)", by_length
    return panels
