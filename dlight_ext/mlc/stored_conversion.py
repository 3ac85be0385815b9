"""From a quantized checkpoint to the parameters of one of MLC-LLM's models, a layer at a time."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from dlight_ext.errors import InputError
from dlight_ext.mlc.stored_layers import Part, StoredQuantize, parameter_names
from dlight_ext.workloads import STORED_LAYOUT
from dlight_ext.workloads.formats.stored import DTYPE
from dlight_ext.workloads.quantized_checkpoints import SECTIONS
from dlight_ext.workloads.stored import StoredCheckpoint

_LAYER = re.compile(r".*?\.\d+\.")


def unquantized(config: dict[str, Any]) -> dict[str, Any]:
    """Some of MLC-LLM's configs refuse every method but their own."""
    sections = {key: it for key, it in config.items() if key not in SECTIONS}
    if isinstance(text := config.get("text_config"), dict):
        sections["text_config"] = unquantized(text)
    return sections


class Conversion:
    """Creating one checks the checkpoint against the model. MLC-LLM's loader gives the names."""

    def __init__(self, model: Any, config: dict[str, Any], checkpoint: StoredCheckpoint) -> None:
        self.config = model.config.from_dict(unquantized(config))
        self._checkpoint, self._model = checkpoint, model
        self._mapping = model.source["huggingface-safetensor"](self.config, StoredQuantize())
        self._shapes = {
            name: tuple(it if isinstance(it, int) else self.config.vocab_size for it in param.shape)
            for name, param in model.model(self.config).named_parameters()
        }
        self._check_names()
        self._parts = {
            name.removesuffix(".weight"): self._split(name, sources)
            for name, sources in self._mapping.param_map.items()
            if any(checkpoint.tensors[it].encoding for it in sources)
        }

    @property
    def settings(self) -> dict[str, Any]:
        """What `compile` needs in the model's config, as JSON."""
        layout = {layer: self._described(layer) for layer in self._parts}
        return {STORED_LAYOUT: msgspec.to_builtins(layout)}

    def _described(self, layer: str) -> list[Part]:
        tensors = self._checkpoint.tensors
        return [
            Part(sum(tensors[it].shape[0] for it in part), tensors[part[0]].encoding)
            for part in self._parts[layer]
        ]

    def parameters(self) -> Iterator[tuple[str, np.ndarray]]:
        for name, sources in self._mapping.param_map.items():
            if (layer := name.removesuffix(".weight")) not in self._parts:
                array = self._mapping.map_func[name](*map(self._checkpoint.read, sources))
                self._check_shape(name, array.shape)
                yield name, array
                continue
            for index, part in enumerate(self._parts[layer]):
                own = parameter_names(self._described(layer), index)
                names = (f"{layer}.parts.{index}.{it}" for it in own)
                yield from zip(names, self._checkpoint.stacked(part), strict=True)

    def _check_names(self) -> None:
        """A tensor of a layer that the model left out would change what the layer computes."""
        checkpoint = self._checkpoint
        used = {it for sources in self._mapping.param_map.values() for it in sources}
        if missing := used - checkpoint.shapes.keys():
            raise InputError(f"{checkpoint.name} has no tensor {min(missing)}")
        layers = {match[0] for name in used if (match := _LAYER.match(name))}
        for name in sorted(checkpoint.shapes.keys() - used - self._mapping.unused_params):
            match = _LAYER.match(name)
            if match and match[0] in layers and not checkpoint.is_zero_bias(name):
                raise InputError(f"{checkpoint.name}: a {self._model.name} has no use for {name}")

    def _split(self, name: str, sources: list[str]) -> list[list[str]]:
        shapes = [self._checkpoint.shapes[it] for it in sources]
        if len(self._shapes[name]) > 2:
            raise InputError(
                f"{self._checkpoint.name} is a mixture of experts, whose codes cannot be kept"
            )
        if not self._only_stacks(name, [shape[0] for shape in shapes]):
            raise InputError(
                f"MLC-LLM rearranges {sources[0]} of a {self._model.name}, so its codes cannot be "
                "kept: use the unquantized model"
            )
        for shape in shapes:
            self._check_shape(name, (sum(it[0] for it in shapes), *shape[1:]))
        return self._checkpoint.parts(sources)

    def _only_stacks(self, name: str, rows: list[int]) -> bool:
        """Whether the loader does no more than that, tried on narrow matrices."""
        rng = np.random.default_rng(0)
        trials = [rng.standard_normal((count, 3)).astype(DTYPE) for count in rows]
        try:
            return np.array_equal(self._mapping.map_func[name](*trials), np.concatenate(trials))
        except ValueError:
            return False

    def _check_shape(self, name: str, found: tuple[int, ...]) -> None:
        if found != self._shapes[name]:
            raise InputError(
                f"{self._checkpoint.name}: {name} is {found}, but the config implies "
                f"{self._shapes[name]}"
            )
