"""What a PrimFunc computes: a frozen description, or a refusal with its reason."""

from dlight_ext.patterns.attention import Attention, attention_kind, match_attention
from dlight_ext.patterns.batched import Batched, match_batched
from dlight_ext.patterns.dense_attention import DenseAttention
from dlight_ext.patterns.experts import Experts, match_experts
from dlight_ext.patterns.index_add import IndexAdd, match_index_add
from dlight_ext.patterns.index_select import IndexSelect, match_index_select
from dlight_ext.patterns.kv_append import Append
from dlight_ext.patterns.linear import Linear, Output, match_linear
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.split_rope import SplitRope
from dlight_ext.patterns.weights import BitField, Source, WeightFormat, Weights

__all__ = [
    "Append",
    "Attention",
    "Batched",
    "BitField",
    "DenseAttention",
    "Experts",
    "IndexAdd",
    "IndexSelect",
    "Linear",
    "Output",
    "Refusal",
    "Source",
    "SplitRope",
    "WeightFormat",
    "Weights",
    "attention_kind",
    "match_attention",
    "match_batched",
    "match_experts",
    "match_index_add",
    "match_index_select",
    "match_linear",
]
