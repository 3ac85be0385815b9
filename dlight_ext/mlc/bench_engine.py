"""A whole model's two libraries in MLC-LLM's own engine."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tvm.target import Target

from dlight_ext.devices import Device, open_device
from dlight_ext.errors import DeviceError, DlightExtError
from dlight_ext.measure.bench.model import ModelBench
from dlight_ext.measure.progress import track
from dlight_ext.measure.sides import SIDES
from dlight_ext.mlc.engine import Engine
from dlight_ext.mlc.worker import Worker


class EngineBench(ModelBench):
    """The engine gives no logits, so TVM's VM compares those. The engine answers, and is timed."""

    def run(self, device: Device) -> None:
        libraries = self._compile(device)
        with device.explained_errors("the model failed"):
            self._compare_logits(device, self._runners(device, libraries))
        # One at a time, as each engine has a copy of the weights.
        for side in track(SIDES, "Running the engine"):
            request = _Request(
                self._model.weights(),
                libraries[side],
                str(self._model.target),
                self._capacity,
                self._tokens[: self._plan.prompt_tokens],
                self._plan.decode_tokens,
                self._plan.repeats if device.reports_speed else 0,
                self._chat.tokens if self._chat else [],
                self._plan.answer_tokens,
                sorted(self._chat.stop_tokens) if self._chat else [],
            )
            try:
                with Worker() as worker:
                    text, runs = worker.call(_serve, request)
            except DlightExtError as error:
                raise DeviceError(f"the {side} library failed in the engine: {error}") from error
            measured = self._sides[side]
            measured.text = self._chat.cut(text) if self._chat else None
            measured.rates = {phase: [run[phase] for run in runs] for phase in measured.rates}

    def report(self, device: Device) -> dict[str, Any]:
        return {**super().report(device), "engine": "mlc"}


@dataclass(frozen=True)
class _Request:
    model: Path
    library: Path
    target: str
    capacity: int
    timed_prompt: list[int]
    decode_tokens: int
    repeats: int
    question: list[int]
    answer_tokens: int
    stop_tokens: list[int]


def _serve(it: _Request) -> tuple[str, list[dict[str, float]]]:
    device = open_device(Target(it.target))
    engine = Engine(it.model, it.library, device.tvm_device, it.capacity)
    text = engine.answer([it.question], it.answer_tokens, it.stop_tokens)[0] if it.question else ""
    # The first run warms up: drivers compile a kernel at its first launch.
    runs = [engine.rates(it.timed_prompt, it.decode_tokens) for _ in range(it.repeats + 1)]
    return text, runs[1:]
