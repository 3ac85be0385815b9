"""The host's side of a call. RoPE has a kernel of its own, and so costs the other nothing."""

from collections.abc import Iterator, Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention.config import Config, DecodeConfig, PrefillConfig, for_rope
from dlight_ext.gpu.adreno.attention.decode import Launch
from dlight_ext.gpu.adreno.attention.prefill import emit_prefill
from dlight_ext.gpu.attention import rotates
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import Attention
from dlight_ext.tir import tirx

# More sequences than fill this many work-groups take further launches, which bounds the scratch.
_WORK_GROUPS_PER_LAUNCH = 128


def attention_scratch(attention: Attention, config: Config) -> list[tir.Buffer]:
    """Its size does not depend on the call. A prefill needs none."""
    if isinstance(config, PrefillConfig):
        return []
    parts = _room_for(attention, config, _WORK_GROUPS_PER_LAUNCH) * config.threads_y
    return [
        scratch("part_outputs", parts * attention.heads * attention.value_dim, "float32"),
        scratch("part_lse", parts * attention.heads, "float32"),
    ]


def attention_kernels(
    attention: Attention, config: Config, buffers: Sequence[tir.Buffer]
) -> list[tirx.Stmt]:
    """`buffers` are those of `attention_scratch`."""
    if isinstance(config, DecodeConfig):
        return [b.build(lambda: _decode(attention, config, buffers))]
    return [b.build(lambda: _prefill(attention, config))]


def _prefill(attention: Attention, config: PrefillConfig) -> None:
    # TVM's runtime launches one work-group for an empty grid.
    with b.when(tirx.op.tvm_thread_invariant(attention.token_count > 0)):
        for with_rope in _each_rope_mode(attention):
            emit_prefill(attention, for_rope(config) if with_rope else config, with_rope)


def _decode(attention: Attention, config: DecodeConfig, buffers: Sequence[tir.Buffer]) -> None:
    assert attention.page_table is not None
    sequences = attention.sequence_count
    size = _room_for(attention, config, _WORK_GROUPS_PER_LAUNCH)
    with b.loop(b.ceildiv(sequences, size), "launch") as index:
        first = b.on_host("first", index * size)
        count = b.on_host("count", b.minimum(sequences - first, size))
        # The host cannot read the lengths, but the page table's size gives their mean.
        keys = b.divide(attention.page_table.shape[0], sequences) * attention.page_size
        useful = b.ceildiv(keys, config.tile_n * config.threads_y)
        wanted = b.divide(min(_room_for(attention, config, config.work_groups), size), count)
        splits = b.on_host("splits", b.maximum(b.minimum(wanted, useful), 1))
        launch = Launch(attention, config, first, count, splits, *buffers)
        for with_rope in _each_rope_mode(attention):
            launch.attend(with_rope)
        launch.merge()


def _room_for(attention: Attention, config: DecodeConfig, work_groups: int) -> int:
    """How many sequences, or splits of them, these work-groups take."""
    return max(work_groups // (b.ceildiv(attention.group, config.rows) * attention.kv_heads), 1)


def _each_rope_mode(attention: Attention) -> Iterator[bool]:
    for with_rope in (True, False):
        applies = rotates(attention) if with_rope else tirx.Not(rotates(attention))
        with b.when(tirx.op.tvm_thread_invariant(applies)):
            yield with_rope
