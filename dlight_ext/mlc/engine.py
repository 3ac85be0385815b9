"""A whole model's two libraries in MLC-LLM's own C++ engine."""

from contextlib import suppress
from typing import Any

import tvm

from dlight_ext.devices import Device, open_device
from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import DeviceError, DlightExtError, SetupError
from dlight_ext.measure.bench.model import ModelBench
from dlight_ext.measure.kit.comparison import PHASES, Rates, Run
from dlight_ext.measure.progress import track
from dlight_ext.measure.runner import ModelRunner
from dlight_ext.mlc.adapt import has_library
from dlight_ext.mlc.worker import Worker

_INSTRUCTIONS = "https://llm.mlc.ai/docs/install/mlc_llm.html"


def require_engine() -> None:
    with suppress(SetupError):
        if has_library(find_package()):
            return
    raise SetupError(
        f"MLC-LLM's engine is not installed: build its C++ library against TVM "
        f"{tvm.__version__} as {_INSTRUCTIONS} describes, and set MLC_LLM_SOURCE_DIR"
    )


class EngineBench(ModelBench):
    """The engine gives no logits, so TVM's VM compares those. The engine answers, and is timed."""

    def _measure(self, device: Device, runners: dict[str, ModelRunner]) -> None:
        self._compare_logits(device, runners)
        runners.clear()  # Frees their weights.
        repeats = self._plan.repeats if device.reports_speed else 0
        # One at a time, as each engine has a copy of the weights.
        for side, measured in track(self._comparison.sides.items(), "Running the engine"):
            try:
                with Worker(with_engine=True) as worker:
                    measured.text, measured.rates = worker.call(self._serve, side, repeats)
            except DlightExtError as error:
                raise DeviceError(f"the {side} library failed in the engine: {error}") from error

    def report(self, device: Device) -> dict[str, Any]:
        return {**super().report(device), "engine": "mlc"}

    def _serve(self, side: str, repeats: int) -> tuple[str | None, dict[int, list[Rates]]]:
        """In the worker: the greedy answer, and the engine's tok/s by the prompt's length."""
        from mlc_llm.protocol.generation_config import GenerationConfig
        from mlc_llm.serve import EngineConfig
        from mlc_llm.serve.sync_engine import SyncMLCEngine

        engine = SyncMLCEngine(
            str(self._model.weights().resolve()),
            open_device(self._model.target).tvm_device,
            model_lib=str(self._libraries[side].resolve()),
            engine_config=EngineConfig(
                max_num_sequence=1,
                max_total_sequence_length=max(2 * self._capacity, 256),
                prefix_cache_mode="disable",  # It would spare a repeated prompt its prefill.
                verbose=False,
            ),
        )

        def generate(prompt: list[int], most: int, **settings: Any) -> str:
            greedy = {"temperature": 0, "repetition_penalty": 1, "max_tokens": most}
            return engine.generate([prompt], GenerationConfig(**greedy, **settings))[0][0][0]

        plan, text = self._plan, None
        if chat := self._chat:
            stops = sorted(chat.stop_tokens)
            text = chat.cut(generate(chat.tokens, plan.answer_tokens, stop_token_ids=stops))

        def measure(run: Run) -> Rates:
            engine.reset()
            # The prefill gives the first token.
            generate(run.prompt, len(run.decoded) + 1, debug_config={"ignore_eos": True})
            metrics = engine.metrics()
            return {phase: metrics[f"{phase}_tokens_per_s"] for phase in PHASES}

        # The first run warms up, as drivers compile a kernel at its first launch.
        runs = self._runs.items()
        return text, {n: [measure(run) for _ in range(repeats + 1)][1:] for n, run in runs}
