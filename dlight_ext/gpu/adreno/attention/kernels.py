"""The host's side of a call. RoPE has a kernel of its own, and so costs the other nothing."""

from collections.abc import Iterator, Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.attention.config import (
    Config,
    DecodeConfig,
    PrefillConfig,
    for_few_tokens,
    for_rope,
)
from dlight_ext.gpu.adreno.attention.decode import Launch
from dlight_ext.gpu.adreno.attention.prefill import emit_prefill
from dlight_ext.gpu.attention import rotates
from dlight_ext.gpu.function import scratch
from dlight_ext.patterns import Attention, DenseAttention
from dlight_ext.tir import tirx

# A work-group reads so many keys in less time than a phone takes to launch the merge.
_SHORT_CONTEXT = 512
# The host knows only the sequences' mean length, and among more keys than this one may be long.
_SHORT_BATCH = 1024
_FEW_TOKENS = 8


def attention_scratch(attention: Attention, config: Config) -> list[tir.Buffer]:
    """Its size does not depend on the call. A prefill needs none."""
    if isinstance(config, PrefillConfig):
        return []
    parts = _most_parts(attention, config)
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
        if isinstance(attention, DenseAttention):
            _dense(attention, config)
            return
        for with_rope in _each_rope_mode(attention):
            emit_prefill(attention, for_rope(config) if with_rope else config, with_rope)


def _dense(attention: DenseAttention, config: PrefillConfig) -> None:
    """An imported decoder has no other function for its single tokens."""
    is_few = attention.token.extent <= _FEW_TOKENS
    if attention.token.size is not None:
        emit_prefill(attention, for_few_tokens(config) if tir.constant(is_few) else config, False)
        return
    for own, applies in ((for_few_tokens(config), is_few), (config, tirx.Not(is_few))):
        with b.when(tirx.op.tvm_thread_invariant(applies)):
            emit_prefill(attention, own, False)


def _decode(attention: Attention, config: DecodeConfig, buffers: Sequence[tir.Buffer]) -> None:
    assert attention.page_table is not None
    sequences = attention.sequence_count
    with b.when(tirx.op.tvm_thread_invariant(sequences > 0)):
        # The host cannot read the lengths, but the page table's size gives their mean.
        keys = b.divide(attention.page_table.shape[0], sequences) * attention.page_size
        short = b.minimum(sequences * _SHORT_CONTEXT, _SHORT_BATCH)
        is_long = attention.page_table.shape[0] > short // attention.page_size
        useful = b.select(is_long, b.ceildiv(keys, config.tile_n * config.threads_y), 1)
        wanted = b.divide(_most_parts(attention, config), sequences)
        splits = b.on_host("splits", b.maximum(b.minimum(wanted, useful), 1))
        launch = Launch(attention, config, splits, *buffers)
        for with_rope in _each_rope_mode(attention):
            launch.attend(with_rope)
        with b.when(tirx.op.tvm_thread_invariant(splits > 1)):
            launch.merge()


def _most_parts(attention: Attention, config: DecodeConfig) -> int:
    """How many splits, of all sequences together, fill the config's work-groups."""
    each = b.ceildiv(attention.group, config.rows) * attention.kv_heads
    return max(config.work_groups // each, 1)


def _each_rope_mode(attention: Attention) -> Iterator[bool]:
    for with_rope in (True, False):
        applies = rotates(attention) if with_rope else tirx.Not(rotates(attention))
        with b.when(tirx.op.tvm_thread_invariant(applies)):
            yield with_rope
