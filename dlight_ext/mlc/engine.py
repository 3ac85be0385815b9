"""MLC-LLM's own C++ engine. Call all but `require_engine` in a `Worker`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import tvm

from dlight_ext.errors import SetupError
from dlight_ext.mlc.adapt import has_library
from dlight_ext.mlc.source import find_package

INSTRUCTIONS = "https://llm.mlc.ai/docs/install/mlc_llm.html"


def require_engine() -> None:
    try:
        is_there = has_library(find_package())
    except SetupError:
        is_there = False
    if not is_there:
        raise SetupError(
            f"MLC-LLM's engine is not installed: build its C++ library against TVM "
            f"{tvm.__version__} as {INSTRUCTIONS} describes, and set MLC_LLM_SOURCE_DIR"
        )


class Engine:
    """Greedy generation, for up to `batch` requests of `capacity` tokens each."""

    def __init__(
        self, model: Path, library: Path, device: tvm.runtime.Device, capacity: int, batch: int = 1
    ) -> None:
        from mlc_llm.serve import EngineConfig
        from mlc_llm.serve.sync_engine import SyncMLCEngine

        # A prefix cache would spare a repeated prompt its prefill.
        config = EngineConfig(
            max_num_sequence=batch,
            max_total_sequence_length=batch * max(2 * capacity, 256),
            prefix_cache_mode="disable",
            verbose=False,
        )
        self._engine = SyncMLCEngine(
            str(model.resolve()), device, model_lib=str(library.resolve()), engine_config=config
        )

    def answer(
        self, prompts: Sequence[Sequence[int]], most_tokens: int, stop_tokens: Sequence[int] = ()
    ) -> list[str]:
        return self._generate(prompts, max_tokens=most_tokens, stop_token_ids=list(stop_tokens))

    def rates(self, prompt: Sequence[int], decode_tokens: int) -> dict[str, float]:
        """The tok/s of each phase, as the engine itself reports them."""
        self._engine.reset()
        # The prefill gives the first token.
        self._generate([prompt], max_tokens=decode_tokens + 1, debug_config={"ignore_eos": True})
        metrics = self._engine.metrics()
        return {phase: metrics[f"{phase}_tokens_per_s"] for phase in ("prefill", "decode")}

    def _generate(self, prompts: Sequence[Sequence[int]], **settings: Any) -> list[str]:
        from mlc_llm.protocol.generation_config import GenerationConfig

        config = GenerationConfig(temperature=0, repetition_penalty=1, **settings)
        texts, _ = self._engine.generate([list(prompt) for prompt in prompts], config)
        return [choices[0] for choices in texts]
