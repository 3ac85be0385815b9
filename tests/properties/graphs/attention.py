"""Attention as importers spell it, with its masks, and graphs that only look like it."""

from dataclasses import dataclass

import ml_dtypes
import numpy as np
from tvm import tirx
from tvm.relax import op

SPELLINGS = ("onnx", "torch", "operator")
MASKS = ("none", "causal", "lowest causal", "bias", "padding", "lowest padding", "where", "capped")
NEAR_MISSES = (
    *("scores used", "weights used", "other axis", "weights changed"),
    *("keys overwritten", "guard of another row", "bias from the scores"),
)


@dataclass(frozen=True)
class Variant:
    """With `empty_rows`, a padding mask hides every key from some tokens."""

    spelling: str = "onnx"
    mask: str = "none"
    near_miss: str | None = None
    empty_rows: bool = False


def attention_heads(graph, x):
    """The activations are the queries, and the keys and values are inputs."""
    dice, (*leading, width) = graph.dice, x.shape
    if not leading:
        return x * 0.75
    spelling = dice.pick("spelling", SPELLINGS)
    is_spelt_out = spelling != "operator"
    variant = Variant(
        spelling,
        dice.pick("mask", MASKS if is_spelt_out else ["none", "causal", "bias"]),
        dice.pick("near miss", NEAR_MISSES) if is_spelt_out and dice.one_in("misses", 4) else None,
    )
    batch, tokens = leading if len(leading) == 2 else (1, *leading)
    kv_heads, group = dice.pick("heads", [(1, 1), (2, 1), (1, 2), (2, 2)])
    kv_heads, group = (1, 1) if width % (kv_heads * group) else (kv_heads, group)
    size = width // (kv_heads * group)
    keys = dice.pick("keys", [3, 33, 150]) if dice.one_in("cross attention", 3) else tokens
    shape = [batch, keys, kv_heads, size]
    key, value = (graph.input(graph.normal(shape, x.dtype), shape) for _ in range(2))
    query = x.reshape(batch, tokens, kv_heads * group, size)
    return attend(graph, query, key, value, variant).reshape(*x.shape)


def attend(graph, query, key, value, variant):
    """All are [batch, position, head, d]."""
    if variant.spelling == "operator":
        return _operator(graph, query, key, value, variant)
    (_, _, heads, size), dtype, miss = query.shape, query.dtype, variant.near_miss
    is_torch, stored_keys = variant.spelling == "torch", key
    query, key, value = (it.transpose(0, 2, 1, 3) for it in (query, key, value))
    if is_torch:
        query, key, value = (it.astype("float32") for it in (query, key, value))
    key, value = (_for_each_head(it, heads) for it in (key, value))
    key = key.transpose(0, 1, 3, 2)
    if is_torch:
        scores = _bmm(query * size**-0.25, key * size**-0.25)
    else:
        scores = (query @ key).map(op.divide, np.divide, size**0.5)
    if miss == "scores used":
        graph.outputs.append(scores)
    if miss == "keys overwritten":
        graph.outputs.append(graph.overwritten(stored_keys))
    if miss == "bias from the scores":
        scores = scores + scores.map(op.nn.relu, lambda it: np.maximum(it, 0))
    scores = _masked(graph, scores, variant)
    axis = -2 if miss == "other axis" and variant.mask in ("none", "bias") else -1
    weights = scores.map(lambda it: op.nn.softmax(it, axis), lambda it: softmax(it, axis))
    if is_torch or miss == "guard of another row":
        weights = _without_masked_rows(
            weights, scores, -2 if miss == "guard of another row" else -1
        )
    elif variant.mask == "padding":
        weights = weights.map(op.isnan, np.isnan).map(
            op.where, np.where, _number(weights, 0), weights
        )
    if miss == "weights used":
        graph.outputs.append(weights)
    if miss == "weights changed":
        weights = weights * weights
    result = _bmm(weights, value).astype(dtype) if is_torch else weights @ value
    return result.transpose(0, 2, 1, 3)


def _operator(graph, query, key, value, variant):
    (_, tokens, heads, size), keys = query.shape, key.shape[1]
    corner = (
        graph.dice.pick("corner", ["TopLeft", "BottomRight"]) if variant.mask == "causal" else None
    )
    scale, shape = graph.dice.pick("scale", [None, 0.125]), [1, heads, tokens, keys]
    bias = [graph.input(graph.normal(shape, query.dtype), shape)] if variant.mask == "bias" else []

    def reference(q, k, v, bias=0):
        k, v = (np.repeat(it, heads // it.shape[2], 2) for it in (k, v))
        scores = np.einsum("bihd,bjhd->bhij", q, k) * (scale or size**-0.5) + bias
        rows, columns = scores.shape[-2:]
        offset = {None: columns, "TopLeft": 0, "BottomRight": abs(rows - columns)}[corner]
        scores = np.where(np.tri(rows, columns, offset, bool), scores, -np.inf)
        return np.einsum("bhij,bjhd->bihd", softmax(scores, -1), v)

    def operator(q, k, v, bias=None):
        factor = scale and tirx.const(scale, query.dtype)
        return op.nn.attention(q, k, v, bias, factor, corner)

    if size % 8 or (isinstance(tokens, int) and tokens < 8):
        # This may be left to stock, which cannot build grouped heads.
        key, value = (_repeated(it, heads // it.shape[2], 2) for it in (key, value))
    return query.map(operator, reference, key, value, *bias)


def _masked(graph, scores, variant):
    (batch, _, tokens, keys), dtype, mask = scores.shape, scores.dtype, variant.mask
    hidden = float(ml_dtypes.finfo(dtype).min) if "lowest" in mask or mask == "where" else -np.inf
    if mask == "none":
        return scores
    if mask == "capped":
        return (scores * 0.5).map(op.tanh, np.tanh) * 2.0
    if mask == "bias":
        shape = [*scores.shape[1:]]
        return scores + graph.input(graph.normal(shape, dtype), shape)
    if "causal" in mask:
        rows, columns = (_arange(graph, scores, it) for it in (tokens, keys))
        distance = columns.reshape(1, keys) - rows.reshape(tokens, 1)
        is_seen = distance.map(op.less_equal, np.less_equal, 0)
    else:
        shape = [batch, 1, tokens, keys]
        array = graph.rng().random(graph.sizes_of(shape)) < 0.6
        array[..., 1::2, : array.shape[-1] * 2 // 3] = False  # Whole tiles of keys.
        array[..., -1] = True
        array[..., ::3, :] &= not variant.empty_rows
        is_seen = graph.input(array, shape)
    if mask == "where":
        return is_seen.map(op.where, np.where, scores, _number(scores, hidden))
    bias = is_seen.map(op.where, np.where, _number(scores, 0), _number(scores, hidden))

    def added(score, bias):
        """In the graph's type, the lowest number swallows a score."""
        with np.errstate(over="ignore"):
            return np.where(bias < 0, (score + bias).astype(dtype), score)

    return scores.map(op.add, added, bias)


def _without_masked_rows(weights, scores, axis):
    """As PyTorch's `_safe_softmax` is imported."""
    is_seen = scores.map(op.equal, np.equal, -np.inf).map(op.logical_not, np.logical_not)
    count = is_seen.astype("int8").map(
        lambda it: op.max(it, [axis], keepdims=True), lambda it: it.max(axis, keepdims=True)
    )
    is_empty = count.astype("bool").map(op.logical_not, np.logical_not)
    zeros = weights.map(op.full_like, lambda it, _: np.zeros_like(it), 0)
    return is_empty.map(op.where, np.where, zeros, weights)


def softmax(scores, axis):
    with np.errstate(invalid="ignore"):
        powers = np.exp(scores - scores.max(axis, keepdims=True))
        return powers / powers.sum(axis, keepdims=True)


def _bmm(left, right):
    """With one leading axis, as PyTorch multiplies."""

    def flat(it):
        shape = [it.shape[0] * it.shape[1], *it.shape[2:]]
        return it.map(lambda it: op.reshape(it, shape), lambda it: it.reshape(-1, *it.shape[2:]))

    shape, sizes = [*left.shape[:-1], right.shape[-1]], left.array.shape[:-1]
    return (flat(left) @ flat(right)).map(
        lambda it: op.reshape(it, shape), lambda it: it.reshape(*sizes, -1)
    )


def _for_each_head(value, heads):
    batch, kv_heads, *rest = value.shape
    shape, sizes = [batch, kv_heads, heads // kv_heads, *rest], value.graph.sizes_of
    wide = value.reshape(batch, kv_heads, 1, *rest)
    wide = wide.map(
        lambda it: op.broadcast_to(it, shape), lambda it: np.broadcast_to(it, sizes(shape))
    )
    return wide.reshape(batch, heads, *rest)


def _repeated(value, count, axis):
    return value.map(lambda it: op.repeat(it, count, axis), lambda it: np.repeat(it, count, axis))


def _arange(graph, beside, size):
    return beside.map(
        lambda _: op.arange(0, size, 1, "int64"), lambda _: np.arange(*graph.sizes_of([size]))
    )


def _number(beside, number):
    return beside.graph.constant(np.array(number, beside.dtype))
