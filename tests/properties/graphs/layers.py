"""The patterns that graphs are made of.

To add one, write a function from the graph and the activations to new activations, and list it in
`LAYERS`. It keeps their type, their leading sizes and about their magnitude. Its choices come from
`graph.dice`, and `Value.map` pairs any Relax operator with its meaning in NumPy.
"""

import math

import numpy as np
from tvm.relax import op

import dlight_ext
from dlight_ext.workloads.formats import get_quantization
from tests.properties.graphs.attention import attention_heads
from tests.properties.graphs.matrices import BYTE, matrix, stored
from tests.properties.graphs.transformer import gated_mlp, head_norms

WIDTHS = [16, 50, 64, 72, 96, 128, 128, 160, 256, 256]
_erf = np.vectorize(math.erf)
_ACTIVATIONS = {
    "relu": (op.nn.relu, lambda it: np.maximum(it, 0)),
    "silu": (op.nn.silu, lambda it: it * (1 + np.tanh(it / 2)) / 2),
    "gelu": (op.nn.gelu, lambda it: it * (1 + _erf(it / 2**0.5)) / 2),
    "tanh": (op.tanh, np.tanh),
}


def activation(graph, x):
    return x.map(*_ACTIVATIONS[graph.dice.pick("activation", _ACTIVATIONS.keys())])


def epilogue(graph, y):
    dice = graph.dice
    if dice.one_in("long epilogue", 6):
        for _ in range(dice.pick("steps", [3, 5, 7, 9])):  # Each uses y twice.
            y = (y.map(op.tanh, np.tanh) + y) * 0.5
        return y
    for _ in range(dice.pick("epilogues", [0, 1, 1, 2, 3])):
        kind = dice.pick("epilogue", ["bias", "activation", "added input", "widened", "output"])
        if kind == "bias":
            y = y + stored(graph, graph.normal(y.shape[-1:], y.dtype, 0.5))
        elif kind == "activation":
            y = activation(graph, y)
        elif kind == "added input":
            y = y + graph.input(graph.normal(y.shape, y.dtype, 0.5), y.shape)
        elif kind == "widened":
            y = (y.astype("float32") * 0.75).astype(y.dtype)
        else:
            graph.outputs.append(y)
    return y


def projected(graph, x, n=None):
    return x @ matrix(graph, x.shape[-1], n or graph.dice.pick("n", WIDTHS), x.dtype)


def linear(graph, x):
    return epilogue(graph, projected(graph, x))


def named_format(graph, x):
    short = {"float16": "f16", "bfloat16": "bf16", "float32": "f32"}[x.dtype]
    names = ["q4{}_1", "q4{}_0", "q8{}_channel", "q4{}_nvfp4"]
    format = get_quantization(graph.dice.pick("format", names).format(short))
    k, n = x.shape[-1], graph.dice.pick("n", WIDTHS)
    arrays = format.quantize(graph.normal([n, k], "float32", k**-0.5))
    y = x.map(
        lambda x, *parts: dlight_ext.quantized_linear(x, parts, format),
        lambda x, *_: x @ format.reference(arrays, k).T,
        *(stored(graph, it) for it in arrays),
    )
    return epilogue(graph, y)


def product_of_bytes(graph, x):
    """As ONNX's MatMulInteger is imported."""
    dice, (k, n) = graph.dice, (graph.dice.pick("k", WIDTHS), x.shape[-1])
    shape, byte = [*x.shape[:-1], k], dice.pick("bytes", ["int8", "uint8"])
    left = graph.input(graph.integers(shape, byte), shape).astype("int32")
    if byte == "uint8":
        left = left - stored(graph, np.array(125, byte)).astype("int32")
    if dice.one_in("transposed", 2):
        right = stored(graph, graph.integers([n, k], "int8")).transpose().astype("int32")
    else:
        right = stored(graph, graph.integers([k, n], "int8")).astype("int32")
    if dice.one_in("zero points", 3):
        right = right - stored(graph, graph.integers([n], "int8") // 16).astype("int32")
    y = (left @ right).astype("float32") * (k**-0.5 / BYTE**2)
    return x + epilogue(graph, y if x.dtype == "float32" else y.astype(x.dtype))


def shared_weights(graph, x):
    use = graph.dice.pick("shared", ["twice", "tied", "as an output"])
    k = x.shape[-1]
    weights = matrix(graph, k, k, x.dtype)
    y = epilogue(graph, x @ weights)
    if use == "as an output":
        graph.outputs.append(weights)
        return y
    return epilogue(graph, y @ (weights.transpose() if use == "tied" else weights))


def sum_of_linears(graph, x):
    first = projected(graph, x)
    return epilogue(graph, first + projected(graph, x, first.shape[-1]))


def constant_linear(graph, x):
    """Such as learned positions."""
    rows = x.shape[-2] if len(x.shape) > 1 and isinstance(x.shape[-2], int) else 1
    table = graph.constant(graph.normal([rows, 32] if len(x.shape) > 1 else [32], x.dtype))
    table = activation(graph, table) if graph.dice.one_in("computed from a constant", 2) else table
    layer = graph.dice.pick("constant layer", [linear, named_format])
    return x + projected(graph, layer(graph, table), x.shape[-1])


def in_place(graph, x):
    """What a linear reads is overwritten, at some point before the linear's epilogue ends."""
    dice, k, n = graph.dice, x.shape[-1], graph.dice.pick("n", WIDTHS)
    source = graph.input(graph.normal([n, k], x.dtype, k**-0.5))
    bias = graph.input(graph.normal([n], x.dtype))
    weights, shift = source.transpose(), activation(graph, bias)
    moment = dice.pick("overwritten", ["matrix, before", "matrix, after", "bias", "activations"])
    if moment == "matrix, before":
        graph.outputs.append(graph.overwritten(source))
    own = x * 0.75
    y = own @ weights
    if victim := {"matrix, after": source, "bias": bias, "activations": own}.get(moment):
        graph.outputs.append(graph.overwritten(victim))
    return epilogue(graph, y + shift)


def symbolic_width(graph, x):
    """One linear with a symbolic N, and one with that as its K."""
    k, width = x.shape[-1], graph.symbol("width")
    up = graph.input(graph.normal([width, k], x.dtype, k**-0.5), [width, k])
    down = graph.input(graph.normal([width, k], x.dtype, 0.2), [width, k])
    return x + activation(graph, x @ up.transpose()) @ down


def gated(graph, x):
    gate = activation(graph, projected(graph, x))
    return projected(graph, gate * projected(graph, x, gate.shape[-1]), x.shape[-1])


def norm(graph, x):
    def reference(x, gain):
        return x / np.sqrt(np.mean(x * x, -1, keepdims=True) + 1e-5) * gain

    if len(x.shape) < 2:  # TVM cannot legalize a vector's norm for any target.
        return activation(graph, x)
    gain = stored(graph, graph.normal(x.shape[-1:], x.dtype))
    return x.map(lambda x, gain: op.nn.rms_norm(x, gain, -1, 1e-5), reference, gain)


def residual(graph, x):
    inside = graph.dice.pick("inside", [norm, linear])(graph, x)
    return x + projected(graph, inside, x.shape[-1])


def attention(graph, x):
    """One head, spelt out as importers leave it."""

    def softmax(scores):
        powers = np.exp(scores - scores.max(-1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)

    if (rank := len(x.shape)) < 2:
        return linear(graph, x)
    query, key, value = (projected(graph, x, 32) for _ in range(3))
    scores = query @ key.transpose(*range(rank - 2), rank - 1, rank - 2) * 32**-0.5
    return scores.map(op.nn.softmax, softmax) @ value


# With how often each is chosen.
LAYERS = {
    linear: 8,
    named_format: 2,
    product_of_bytes: 3,
    shared_weights: 2,
    sum_of_linears: 1,
    constant_linear: 2,
    in_place: 3,
    symbolic_width: 1,
    gated: 1,
    gated_mlp: 4,
    head_norms: 2,
    norm: 1,
    residual: 1,
    attention: 1,
    attention_heads: 3,
}
