"""A whole model compiled twice, with stock Dlight and with our rules: speed, logits and answers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dlight_ext.decision import Decision
from dlight_ext.devices import Device
from dlight_ext.environment.limits import USUAL_PROMPT_TOKENS
from dlight_ext.errors import InputError
from dlight_ext.measure import sides
from dlight_ext.measure.kit.comparison import PHASES, Comparison, Run
from dlight_ext.measure.kit.results import interleaved
from dlight_ext.measure.models import Model
from dlight_ext.measure.progress import track
from dlight_ext.measure.runner import ModelRunner, open_runners
from dlight_ext.measure.sides import OURS, SIDES
from dlight_ext.workloads.chat import TOKENIZER, Chat

DEFAULT_PROMPT = "What is the capital of France?"


@dataclass(frozen=True)
class Plan:
    """`prompt` is answered. Its tokens, repeated or cut to each length, are what is timed."""

    prompt: str | None = None
    prompt_tokens: Sequence[int] = (USUAL_PROMPT_TOKENS,)
    decode_tokens: int = 8
    answer_tokens: int = 24
    repeats: int = 3

    def capacity(self, model: Model) -> int:
        """The tokens of the longest timed sequence, which must fit the model's context."""
        longest, decoded = max(self.prompt_tokens), self.decode_tokens
        _check_fits(model, longest + decoded, f"{longest} tokens and {decoded} to decode")
        return longest + decoded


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
        self._capacity = timed = plan.capacity(model)
        source = self._chat.tokens if self._chat else range(model.vocab)
        self._runs = {n: Run.of(source, n, plan.decode_tokens) for n in sorted(plan.prompt_tokens)}
        if self._chat:
            asked = len(self._chat.tokens)
            _check_fits(model, asked, f"{asked} tokens")
            if max(source) >= model.vocab or min(source) < 0:
                raise InputError(f"the prompt has tokens outside the model's {model.vocab}")
            answered = asked + plan.answer_tokens
            self._capacity = max(timed, min(answered, model.context or answered))
        model.check_runnable()
        self._comparison = Comparison(plan.prompt_tokens, plan.decode_tokens)
        self._libraries: dict[str, Path] = {}
        self._decisions: dict[str, list[Decision]] = {}

    @property
    def has_results(self) -> bool:
        return self._comparison.has_results

    def run(self, device: Device) -> None:
        for side in track(SIDES, "Compiling"):
            self._libraries[side], self._decisions[side] = self._model.library(device, side)
        weights = self._model.weights()
        with device.explained_errors("the model failed"):
            self._measure(device, open_runners(device, self._libraries, weights, self._capacity))

    def _compare_logits(self, device: Device, runners: dict[str, ModelRunner]) -> bool:
        """This also warms up and counts launches. Returns whether each kernel can be timed."""
        with device.profile() as kernels:
            for side in track(SIDES, "Comparing logits"):
                for length, run in self._runs.items():
                    with runners[side].counting() as counted:
                        self._comparison.add_logits(side, length, run.logits(runners[side]))
                measured = self._comparison.sides[side]
                for phase, launched in counted.items():  # Of the last prompt, which is the longest.
                    if launched is not None:
                        measured.launches[phase] = len(launched.kernels)
                        measured.layer_kernels[phase] = launched.of_one_layer()
                        measured.bytes_written[phase] = launched.bytes_written
        return bool(kernels)

    def _measure(self, device: Device, runners: dict[str, ModelRunner]) -> None:
        measured = self._comparison.sides
        self._answer_prompt(runners)
        can_profile = self._compare_logits(device, runners)
        if not device.reports_speed:
            return
        self._time(runners)
        for side in track(SIDES, "Profiling") if can_profile else ():
            for phase in PHASES:
                with device.profile() as kernels:
                    self._runs[max(self._runs)].rate(runners[side], phase)
                measured[side].kernels[phase] = by_function(kernels, self._decisions[side])

    def _time(self, runners: dict[str, ModelRunner]) -> None:
        for side in track(interleaved(SIDES, self._plan.repeats), "Timing"):
            for length, run in self._runs.items():
                self._comparison.sides[side].add_rates(length, run.rates(runners[side]))

    def _answer_prompt(self, runners: dict[str, ModelRunner]) -> None:
        if self._chat:
            for side in track(SIDES, "Answering"):
                self._comparison.sides[side].text = self._answer(runners[side], self._chat)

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

    def report(self, device: Device) -> dict[str, Any]:
        """The JSON document of docs/measuring.md. What was not measured is None."""
        model = self._model
        return {
            "model": model.files.name,
            "engine": None,
            **sides.conditions(device, model.target, model.quantization),
            "prompt": self._prompt if self._chat else None,
            "random_weights": False,
            **self._comparison.report(
                {side: facts_of(side, self._decisions[side]) for side in SIDES}
            ),
        }


def _check_fits(model: Model, tokens: int, what: str) -> None:
    if model.context is not None and tokens > model.context:
        raise InputError(
            f"the prompt is too long: {what}, but the model's context is {model.context}"
        )


def facts_of(side: str, decisions: list[Decision]) -> dict[str, Any]:
    """What a side's report says of its library, which is known without running it."""
    return {"functions_taken": sum(d.rule is not None for d in decisions)} if side == OURS else {}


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
