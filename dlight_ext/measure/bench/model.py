"""A whole model compiled twice, with stock Dlight and with our rules: speed, logits and answers."""

import re
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from dlight_ext.devices import Device
from dlight_ext.errors import InputError
from dlight_ext.limits import USUAL_PROMPT_TOKENS
from dlight_ext.measure import sides
from dlight_ext.measure.kit.results import interleaved, median, ratio
from dlight_ext.measure.models import Model
from dlight_ext.measure.progress import track
from dlight_ext.measure.runner import ModelRunner, open_runners
from dlight_ext.measure.sides import OURS, SIDES, STOCK
from dlight_ext.pipeline.apply import Decision
from dlight_ext.workloads.chat import TOKENIZER, Chat

DEFAULT_PROMPT = "What is the capital of France?"
PHASES = {"prefill": "prompt_tokens", "decode": "decode_tokens"}  # And their counts in a report.
# Rounding in 16 bits moves logits by a few percent. A wrong kernel moves them by about 100%.
MAX_LOGIT_DIFFERENCE = 0.25


@dataclass(frozen=True)
class Plan:
    """`prompt` is answered. Its tokens, repeated or cut to `prompt_tokens`, are what is timed."""

    prompt: str | None = None
    prompt_tokens: int = USUAL_PROMPT_TOKENS
    decode_tokens: int = 8
    answer_tokens: int = 24
    repeats: int = 3
    shorter_prompts: Sequence[int] = ()  # Only their prefill is timed.


@dataclass
class _Side:
    text: str | None = None
    logits: np.ndarray | None = None
    rates: dict[str, list[float]] = field(default_factory=lambda: {p: [] for p in PHASES})
    shorter_rates: dict[int, list[float]] = field(default_factory=dict)
    kernels: dict[str, dict[str, float]] = field(default_factory=lambda: {p: {} for p in PHASES})


class ModelBench:
    """Creating one checks all input, before anything is compiled.

    `report` has the results so far, even after `run` has raised.
    """

    def __init__(self, model: Model, plan: Plan) -> None:
        self._model, self._plan = model, plan
        self._prompt = DEFAULT_PROMPT if plan.prompt is None else plan.prompt
        self._chat = model.chat(self._prompt)
        if self._chat is None and plan.prompt is not None:
            raise InputError(f"{model.files.name} has no {TOKENIZER}, so it cannot take a prompt")
        timed = plan.prompt_tokens + plan.decode_tokens
        self._check_fits(timed, f"{plan.prompt_tokens} tokens and {plan.decode_tokens} to decode")
        source = self._chat.tokens if self._chat else range(model.vocab)
        self._tokens = list(islice(cycle(source), timed))
        self._capacity = timed
        if self._chat:
            asked = len(self._chat.tokens)
            self._check_fits(asked, f"{asked} tokens")
            if max(source) >= model.vocab or min(source) < 0:
                raise InputError(f"the prompt has tokens outside the model's {model.vocab}")
            answered = asked + plan.answer_tokens
            self._capacity = max(timed, min(answered, model.context or answered))
        model.check_runnable()
        self._sides = {side: _Side() for side in SIDES}
        self._libraries: dict[str, Path] = {}
        self._decisions: dict[str, list[Decision]] = {}

    def _check_fits(self, tokens: int, what: str) -> None:
        if (context := self._model.context) is not None and tokens > context:
            raise InputError(
                f"the prompt is too long: {what}, but the model's context is {context}"
            )

    @property
    def has_results(self) -> bool:
        return any(s.text is not None or s.logits is not None for s in self._sides.values())

    def run(self, device: Device) -> None:
        for side in track(SIDES, "Compiling"):
            self._libraries[side], self._decisions[side] = self._model.library(device, side)
        weights = self._model.weights()
        with device.explained_errors("the model failed"):
            self._measure(device, open_runners(device, self._libraries, weights, self._capacity))

    def _compare_logits(self, device: Device, runners: dict[str, ModelRunner]) -> bool:
        """This also warms up. Returns whether the device can time each kernel."""
        with device.profile() as kernels:
            for side in track(SIDES, "Comparing logits"):
                self._sides[side].logits = self._logits(runners[side])
        return bool(kernels)

    def _measure(self, device: Device, runners: dict[str, ModelRunner]) -> None:
        if self._chat:
            for side in track(SIDES, "Answering"):
                self._sides[side].text = self._answer(runners[side], self._chat)
        can_profile = self._compare_logits(device, runners)
        if not device.reports_speed:
            return
        for side in track(interleaved(SIDES, self._plan.repeats), "Timing"):
            for phase in PHASES:
                start = time.perf_counter()
                tokens = self._run_phase(device, runners[side], phase)
                self._sides[side].rates[phase].append(tokens / (time.perf_counter() - start))
            for length in self._plan.shorter_prompts:
                start = time.perf_counter()
                runners[side].prefill(self._tokens[:length])
                device.sync()
                rate = length / (time.perf_counter() - start)
                self._sides[side].shorter_rates.setdefault(length, []).append(rate)
        for side in track(SIDES, "Profiling") if can_profile else ():
            for phase in PHASES:
                with device.profile() as kernels:
                    self._run_phase(device, runners[side], phase)
                self._sides[side].kernels[phase] = by_function(kernels, self._decisions[side])

    def _answer(self, runner: ModelRunner, chat: Chat) -> str:
        room = min(self._plan.answer_tokens, self._capacity - len(chat.tokens) + 1)
        answer: list[int] = []
        runner.prefill(chat.tokens)
        while (token := int(runner.logits().argmax())) not in chat.stop_tokens:
            answer.append(token)
            if len(answer) == room or chat.is_finished(answer):
                break
            runner.decode(token)
        return chat.text(answer)

    def _logits(self, runner: ModelRunner) -> np.ndarray:
        runner.prefill(self._tokens[: self._plan.prompt_tokens])
        rows = [runner.logits()]
        for token in self._tokens[self._plan.prompt_tokens :]:
            runner.decode(token)
            rows.append(runner.logits())
        return np.array(rows, np.float64)

    def _run_phase(self, device: Device, runner: ModelRunner, phase: str) -> int:
        """Both sides get the same tokens, whatever they would have predicted."""
        if phase == "prefill":
            runner.prefill(self._tokens[: self._plan.prompt_tokens])
            device.sync()
            return self._plan.prompt_tokens
        for token in self._tokens[self._plan.prompt_tokens :]:
            runner.decode(token)
            device.sync()  # A real decoder needs this token before it can start the next.
        return self._plan.decode_tokens

    def report(self, device: Device) -> dict[str, Any]:
        """The JSON document of docs/measuring.md. What was not measured is None."""
        model, plan = self._model, self._plan
        results = {side: _side_report(measured, plan) for side, measured in self._sides.items()}
        results[OURS]["functions_taken"] = sum(d.rule is not None for d in self._decisions[OURS])
        stock, ours = (self._sides[side].logits for side in SIDES)
        return {
            "model": model.files.name,
            "engine": None,
            **sides.conditions(device, model.target, model.quantization),
            "prompt": self._prompt if self._chat else None,
            "prompt_tokens": plan.prompt_tokens,
            "decode_tokens": plan.decode_tokens,
            **results,
            "speedup": {
                phase: ratio(*(results[side][f"{phase}_tok_s"] for side in (OURS, STOCK)))
                for phase in PHASES
            },
            "logits": None if stock is None or ours is None else compare_logits(stock, ours),
        }


def _side_report(measured: _Side, plan: Plan) -> dict[str, Any]:
    by_length = {length: measured.shorter_rates.get(length, []) for length in plan.shorter_prompts}
    by_length[plan.prompt_tokens] = measured.rates["prefill"]
    return {
        **{f"{phase}_tok_s": median(measured.rates[phase]) for phase in PHASES},
        "text": measured.text,
        "runs_tok_s": measured.rates,
        "prefill_runs_by_tokens": {str(length): runs for length, runs in by_length.items()},
        "function_seconds": measured.kernels,
    }


def compare_logits(stock: np.ndarray, ours: np.ndarray) -> dict[str, Any]:
    """Rows are positions. Each is centred first, because a common offset changes no prediction."""
    with np.errstate(invalid="ignore", divide="ignore"):
        expected, found = (x - x.mean(axis=1, keepdims=True) for x in (stock, ours))
        gaps = np.linalg.norm(found - expected, axis=1)
        difference = float(np.max(np.where(gaps == 0, 0, gaps / np.linalg.norm(expected, axis=1))))
    return {
        "agree": difference <= MAX_LOGIT_DIFFERENCE,
        "difference": difference,
        "positions": len(stock),
        "same_top_token": int(np.sum(stock.argmax(axis=1) == ours.argmax(axis=1))),
    }


def by_function(kernels: dict[str, float], decisions: list[Decision]) -> dict[str, float]:
    """Add up the kernels of each function, which TVM names f_kernel, f_kernel_1 and so on."""
    known = {decision.function for decision in decisions}
    taken = sorted((d.function for d in decisions if d.rule), key=len, reverse=True)
    functions: dict[str, float] = defaultdict(float)
    for kernel, seconds in kernels.items():
        name = re.sub(r"_kernel(_\d+)?$", "", kernel)
        if name not in known:
            # MLC-LLM appends a number to the name of a function whose scratch it hoists.
            name = next((f for f in taken if name.removeprefix(f).isdecimal()), name)
        functions[name] += seconds
    return dict(sorted(functions.items(), key=lambda item: -item[1]))
