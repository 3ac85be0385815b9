"""What a PrimFunc computes: a frozen description, or a refusal with its reason."""

from dlight_ext.patterns.linear import Linear, Output, match_linear
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.weights import BitField, Source, WeightFormat, Weights

__all__ = [
    "BitField",
    "Linear",
    "Output",
    "Refusal",
    "Source",
    "WeightFormat",
    "Weights",
    "match_linear",
]
