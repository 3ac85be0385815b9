"""5, 6 and 8 bits, as further entries in MLC-LLM's table of group quantizations."""

import dataclasses
import functools
from typing import Any

from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function
from dlight_ext.workloads.formats import QUANTIZATIONS, GroupQuantization

_PER_CHANNEL = "q8f16_channel"
NAMES = ("q5f16_1", "q6f16_1", "q8f16_1", _PER_CHANNEL)


def add_to_the_table() -> None:
    from mlc_llm.quantization import QUANTIZATION

    for name in NAMES:
        ours = QUANTIZATIONS[name]
        assert isinstance(ours, GroupQuantization)
        settings = {"quantize_dtype": f"int{ours.bits}", "group_size": ours.group_size or 32}
        QUANTIZATION[name] = dataclasses.replace(QUANTIZATION["q4f16_1"], name=name, **settings)
    _fit_groups_to_layers(QUANTIZATION[_PER_CHANNEL])


def _fit_groups_to_layers(per_channel: Any) -> None:
    """MLC-LLM has one group size for a model, so a scale per row needs an entry for each K."""
    from mlc_llm.quantization import group_quantization as mlc

    @functools.cache
    def for_depth(k: int) -> Any:
        size = k + -k % per_channel.num_elem_per_storage
        return dataclasses.replace(per_channel, group_size=size, tensor_parallel_shards=1)

    def convert(original: Function, layer: Any, entry: Any) -> Any:
        if entry.name in NAMES and entry.tensor_parallel_shards > 1:
            _check_sharding(layer.weight, entry)
        own = for_depth(int(layer.weight.shape[-1])) if entry is per_channel else entry
        return original(layer, own)

    replaces(mlc.GroupQuantizeLinear, "from_linear")(convert)
    replaces(mlc.GroupQuantizeEmbedding, "from_embedding")(convert)
    replaces(mlc.GroupQuantizeMixtralExperts, "from_mixtral_experts")(convert)

    @replaces(per_channel, "quantize_weight")
    def quantize_weight(_: Function, weight: Any, **settings: Any) -> Any:
        return for_depth(weight.shape[-1]).quantize_weight(weight, **settings)


def _check_sharding(weight: Any, entry: Any) -> None:
    """MLC-LLM's own check lets a group lie across two GPUs."""
    is_split = getattr(weight.attrs.get("shard_strategy"), "dim", None) == weight.ndim - 1
    if is_split and (entry.name == _PER_CHANNEL or weight.shape[-1] % entry.group_size):
        raise InputError(
            f"{entry.name}'s groups do not divide among {entry.tensor_parallel_shards} GPUs: "
            "use fewer, or a format with groups of 32, such as q8f16_1"
        )
