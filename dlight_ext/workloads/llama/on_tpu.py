"""A checkpoint as a `Decoder`, which prefills and decodes in JAX. See docs/tpu.md."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from dlight_ext.errors import InputError, require
from dlight_ext.tpu import to_jax
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.stateless import StatelessLlama, most_chips
from dlight_ext.workloads.llama.weights import check_checkpoint, list_weights
from dlight_ext.workloads.model_files import HF_CONFIG, ModelFiles
from dlight_ext.workloads.quantized_checkpoints import method_of

if TYPE_CHECKING:
    from dlight_ext.tpu.decoder import Decoder


def read_config(files: ModelFiles) -> LlamaConfig:
    if files.is_mlc:
        raise InputError(
            f"{files.name} is an MLC-LLM model: on a TPU, give its Hugging Face original"
        )
    if method := method_of(files.folder / HF_CONFIG):
        raise InputError(
            f"{files.name} is quantized already, with {method}: a TPU needs the unquantized one"
        )
    return LlamaConfig.read(files.folder / HF_CONFIG)


class TpuLlama:
    """It takes as many of this machine's chips as can have equal shares."""

    def __init__(self, files: ModelFiles, quantization: str | None = None) -> None:
        self._files, self._config = files, read_config(files)
        self._format = get_quantization(quantization)
        require("jax", "tpu")
        from dlight_ext.tpu.timing import chip_count

        chips = most_chips(self._config, chip_count())
        self.parts = StatelessLlama(self._config, self._format, chips)

    def decoder(self, capacity: int, **options: Any) -> "Decoder":
        """For sequences of up to `capacity` tokens. The options are `to_jax`'s."""
        return build_decoder(self.parts, capacity, **options)

    def load(self, decoder: "Decoder", track: Callable[[range], Iterable[int]] = iter) -> None:
        """Quantize the checkpoint onto the chips, with one part's weights in memory at a time."""
        checkpoint, calls = Checkpoint(self._files), self.parts.calls
        check_checkpoint(checkpoint, list_weights(self._config, self._format))
        for call in track(range(len(calls))):
            decoder.add_weights(calls[call], self.parts.parameters(checkpoint, call))


def build_decoder(
    model: StatelessLlama, capacity: int, mesh: Any = None, **options: Any
) -> "Decoder":
    """Without weights. `mesh` is by default of this machine's first chips."""
    parts = {name: to_jax(module, **options) for name, module in model.modules().items()}
    from dlight_ext.tpu.decoder import Decoder, Sizes, local_mesh

    config = model.config
    capacity = min(capacity, config.context)  # Attention has no sliding window.
    sizes = Sizes(config.layers, config.kv_heads, config.head_dim, config.vocab, capacity)
    return Decoder(parts, sizes, model.frequencies(), mesh or local_mesh(model.chips))
