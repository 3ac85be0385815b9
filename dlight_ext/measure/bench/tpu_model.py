"""A whole model on a TPU, or in Pallas's interpreter: our kernels beside plain XLA."""

from typing import Any

from tvm.target import Target

from dlight_ext.measure import sides
from dlight_ext.measure.bench.model import ModelBench, Plan, facts_of
from dlight_ext.measure.bench.tpu import LOWERINGS, TpuDevice, explain_parts
from dlight_ext.measure.kit.results import OURS, SIDES, STOCK
from dlight_ext.measure.models import BuiltinModel
from dlight_ext.measure.progress import track
from dlight_ext.workloads.llama.on_tpu import TpuLlama
from dlight_ext.workloads.model_files import ModelFiles


class TpuBench(ModelBench):
    """Both sides read the same prepared weights."""

    def __init__(self, name: str, quantization: str | None, plan: Plan) -> None:
        files = ModelFiles.locate(name)
        self._llama = TpuLlama(files, quantization)
        # It reads the tokenizer and checks the checkpoint, and is never compiled.
        super().__init__(BuiltinModel(files, Target("llvm"), quantization), plan)

    def run(self, device: TpuDevice) -> None:  # type: ignore[override]
        target = device.chip.target
        self._decisions = {STOCK: [], OURS: explain_parts(self._llama.parts, target)}
        decoders: dict[str, Any] = {
            side: self._llama.decoder(self._capacity, lowering=LOWERINGS[side], target=target)
            for side in SIDES
        }
        self._llama.load(decoders[OURS], lambda calls: track(calls, "Quantizing"))
        decoders[STOCK].weights = decoders[OURS].weights
        self._answer_prompt(decoders)
        for side in track(SIDES, "Comparing logits"):
            for length, run in self._runs.items():
                self._comparison.add_logits(side, length, run.logits(decoders[side]))
        if device.is_attached:
            self._time(decoders)

    def report(self, device: TpuDevice) -> dict[str, Any]:  # type: ignore[override]
        return {
            "model": self._model.files.name,
            "engine": None,
            "device": device.name,
            "chips": self._llama.parts.chips,
            "stand_in": not device.is_attached,
            "timed": device.is_attached,
            **sides.settings(device.chip.target, self._model.quantization),
            "prompt": self._prompt if self._chat else None,
            "random_weights": False,
            **self._comparison.report({it: facts_of(it, self._decisions[it]) for it in SIDES}),
        }
