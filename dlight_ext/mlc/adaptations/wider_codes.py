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
    _make_each_row_one_group(QUANTIZATION[_PER_CHANNEL])


def _make_each_row_one_group(entry: Any) -> None:
    """MLC-LLM has one group size for a whole model, so each layer gets an entry of its own."""
    from mlc_llm.quantization import group_quantization as mlc

    @functools.cache
    def for_depth(k: int) -> Any:
        size = k + -k % entry.num_elem_per_storage
        return dataclasses.replace(entry, group_size=size, tensor_parallel_shards=1)

    def convert(original: Function, layer: Any, config: Any) -> Any:
        if config is not entry:
            return original(layer, config)
        if entry.tensor_parallel_shards > 1:
            raise InputError(f"{entry.name} cannot be sharded over several GPUs: use q8f16_1")
        return original(layer, for_depth(int(layer.weight.shape[-1])))

    replaces(mlc.GroupQuantizeLinear, "from_linear")(convert)
    replaces(mlc.GroupQuantizeEmbedding, "from_embedding")(convert)
    replaces(mlc.GroupQuantizeMixtralExperts, "from_mixtral_experts")(convert)

    @replaces(entry, "quantize_weight")
    def quantize_weight(_: Function, weight: Any, **settings: Any) -> Any:
        return for_depth(weight.shape[-1]).quantize_weight(weight, **settings)
