"""Writes the folder that compares and times a whole model's two libraries on an NVIDIA GPU."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dlight_ext.devices import open_device
from dlight_ext.environment.limits import MOST_TOKENS
from dlight_ext.errors import DlightExtError, InputError, SetupError
from dlight_ext.gpu.cuda.chips import arch_of
from dlight_ext.measure import sides
from dlight_ext.measure.bench.folder import new_folder
from dlight_ext.measure.bench.model import Plan, facts_of
from dlight_ext.measure.bench.random_weights import write_random_weights
from dlight_ext.measure.models import Model
from dlight_ext.measure.progress import track, warn
from dlight_ext.measure.sides import OURS, SIDES

_PROMPT_TOKENS = (128, 512, 2048)
_DECODE_TOKENS = 16


def usual_plan(model: Model, decode_tokens: int | None) -> Plan:
    """Prompts that keep a GPU busy, cut to what the model's context has room for."""
    decoded = decode_tokens or _DECODE_TOKENS
    room = max(_longest_prompt(model, decoded), 1)
    return Plan(prompt_tokens=[min(it, room) for it in _PROMPT_TOKENS], decode_tokens=decoded)


def export_model(folder: Path, models: Sequence[Model], plan: Plan) -> None:
    """`models` are one model, opened for each target. Only its config is read."""
    first = models[0]
    plan.capacity(first)
    first.check_exportable()
    with new_folder(folder) as (temporary, manifest):
        (temporary / "libraries").mkdir()
        builds = [_build(temporary, model) for model in models]
        side = next(name for name, it in builds[0]["sides"].items() if it["library"])
        device = open_device(first.target)
        weights = first.stored_weights(device, first.library(device, side)[0])
        manifest |= {"repeats": plan.repeats, "builds": builds}
        manifest["model"] = {
            "vocab": first.vocab,
            "prompt_tokens": sorted(set(plan.prompt_tokens)),
            "decode_tokens": plan.decode_tokens,
            "longest_prompt": _longest_prompt(first, plan.decode_tokens),
            "weights": write_random_weights(temporary, weights),
        }


def _longest_prompt(model: Model, decode_tokens: int) -> int:
    return MOST_TOKENS if model.context is None else model.context - decode_tokens


def _build(folder: Path, model: Model) -> dict[str, Any]:
    """A side that does not build is reported, and the other is still measured."""
    name = model.target.attrs["arch"]
    built = {side: _side(folder, model, side) for side in track(SIDES, f"Compiling for {name}")}
    failures = [it["failure"] for it in built.values() if it["failure"]]
    if len(failures) == len(SIDES):
        raise sides.BuildError(built[OURS]["failure"])
    for failure in failures:
        warn(f"on {name} the folder runs one side only, and compares nothing: {failure}")
    conditions = {
        "model": model.files.name,
        "engine": None,
        **sides.settings(model.target, model.quantization),
        "prompt": None,
        "random_weights": True,
    }
    return {"arch": arch_of(model.target), "conditions": conditions, "sides": built}


def _side(folder: Path, model: Model, side: str) -> dict[str, Any]:
    try:
        library, decisions = model.library(open_device(model.target), side)
    except (InputError, SetupError):
        raise
    except DlightExtError as error:
        return {"library": None, "facts": facts_of(side, []), "failure": str(error)}
    name = f"libraries/{side}_sm_{arch_of(model.target)}.so.gz"
    # MLC-LLM's libraries repeat every layer's code in a dozen functions.
    (folder / name).write_bytes(gzip.compress(library.read_bytes(), compresslevel=6, mtime=0))
    return {"library": name, "facts": facts_of(side, decisions), "failure": None}
