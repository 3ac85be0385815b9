"""How well a model predicts a text: with stock Dlight, our rules, and our int8 activations."""

from pathlib import Path
from typing import Any

import numpy as np

from dlight_ext.decision import Decision
from dlight_ext.devices import Device
from dlight_ext.errors import InputError
from dlight_ext.measure import sides
from dlight_ext.measure.models import BuiltinModel, Model
from dlight_ext.measure.progress import track
from dlight_ext.measure.runner import open_runners
from dlight_ext.measure.sides import OURS, STOCK
from dlight_ext.options import configure
from dlight_ext.workloads.chat import TOKENIZER, open_tokenizer
from dlight_ext.workloads.text import Window, read_windows

INT8 = "dlight_ext_int8"
SIDES = (STOCK, OURS, INT8)
# Within one prefill chunk, so that one call gives all of a window's logits.
WINDOW = 512


class PerplexityBench:
    """Creating one checks all input, before anything is compiled.

    `report` covers the windows that every side has finished, even after `run` has raised.
    """

    def __init__(self, model: Model, path: Path, most_tokens: int) -> None:
        if not isinstance(model, BuiltinModel):
            raise InputError(
                f"{model.files.name} is an MLC-LLM model, whose prefill gives the last position's "
                "logits alone: name the Hugging Face model that it was converted from, with "
                f"--quantization {model.quantization}"
            )
        if (tokenizer := open_tokenizer(model.files)) is None:
            raise InputError(f"{model.files.name} has no {TOKENIZER}, so it cannot read a text")
        self._model, self._path = model, path
        self._width = min(WINDOW, model.context or WINDOW)
        self._windows = read_windows(path, tokenizer, most_tokens, self._width)
        if max(max(it.tokens + it.targets) for it in self._windows) >= model.vocab:
            raise InputError(f"{path} has tokens outside the model's {model.vocab}")
        model.check_runnable()
        self._decisions: dict[str, list[Decision]] = {}
        self._scores: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {side: [] for side in SIDES}

    @property
    def has_results(self) -> bool:
        return all(self._scores.values())

    def run(self, device: Device) -> None:
        model = self._model
        scorer = BuiltinModel(model.files, model.target, model.quantization, scoring=True)
        libraries = {}
        for side in track(SIDES, "Compiling"):
            with configure(activations="int8" if side == INT8 else "native"):
                libraries[side], self._decisions[side] = scorer.library(device, side)
        folder = model.weights()
        with device.explained_errors("the model failed"):
            runners = open_runners(device, libraries, folder, self._width)
            for window, side in track([(w, s) for w in self._windows for s in SIDES], "Predicting"):
                runners[side].prefill(window.tokens)
                self._scores[side].append(score(runners[side].logits(), window))

    def report(self, device: Device) -> dict[str, Any]:
        """The JSON document of docs/measuring.md."""
        finished = min(map(len, self._scores.values()))
        losses, tops = (
            {s: np.concatenate([it[part] for it in self._scores[s][:finished]]) for s in SIDES}
            for part in (0, 1)
        )
        with np.errstate(over="ignore", invalid="ignore"):
            results: dict[str, dict[str, Any]] = {
                side: {
                    "perplexity": float(np.exp(losses[side].mean())),
                    "perplexity_change": float(np.expm1((losses[side] - losses[STOCK]).mean())),
                    "top1_agreement": float(np.mean(tops[side] == tops[STOCK])),
                    "functions_taken": sum(d.rule is not None for d in self._decisions[side]),
                }
                for side in SIDES
            }
        changed = [
            it for it in self._decisions[INT8] if it.rule and it not in self._decisions[OURS]
        ]
        results[INT8]["functions_changed"] = len(changed)
        with configure(activations="native"):
            settings = sides.settings(self._model.target, self._model.quantization)
        return {
            "model": self._model.files.name,
            "device": device.name,
            "stand_in": device.is_stand_in,
            **settings,
            "text_file": str(self._path),
            "tokens": len(losses[STOCK]),
            "window": self._width,
            **results,
        }


def score(logits: np.ndarray, window: Window) -> tuple[np.ndarray, np.ndarray]:
    """Each target's negative log-likelihood, and the token that the model ranks first there."""
    rows = logits.reshape(len(window.tokens), -1)[-len(window.targets) :]
    losses = []
    with np.errstate(invalid="ignore"):
        for row, target in zip(rows, window.targets, strict=True):
            shifted = row.astype(np.float64) - row.max()
            losses.append(np.log(np.exp(shifted).sum()) - shifted[target])
    return np.array(losses), rows.argmax(axis=1)
