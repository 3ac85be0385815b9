"""The parts of a transformer's layer that become one function, each with its near misses."""

import numpy as np
from tvm.relax import op

from tests.properties.graphs.matrices import matrix, stored

_GATES = {
    "silu": (op.nn.silu, lambda it: it * (1 + np.tanh(it / 2)) / 2),
    "gelu_tanh": (
        op.nn.gelu_tanh,
        lambda it: it * (1 + np.tanh((2 / np.pi) ** 0.5 * (it + 0.044715 * it**3))) / 2,
    ),
}


def rms_norm(graph, x, axes=(-1,)):
    epsilon = graph.dice.pick("epsilon", [1e-5, 1e-2])

    def reference(x, gain):
        return x / np.sqrt(np.mean(x * x, axes, keepdims=True) + epsilon) * gain

    gain = stored(graph, graph.normal([x.shape[it] for it in axes], x.dtype))
    return x.map(lambda x, gain: op.nn.rms_norm(x, gain, list(axes), epsilon), reference, gain)


def pieces(x, ends, axis):
    """One split, which all the pieces share."""
    split = x.graph.builder.emit(op.split(x.expr, ends, axis % len(x.shape)))
    return [
        x.map(lambda _, i=i: split[i], lambda it, i=i: np.split(it, ends, axis)[i])
        for i in range(len(ends) + 1)
    ]


def reshaped(x, *last, dropped=1):
    return x.map(
        lambda it: op.reshape(it, [*x.shape[:-dropped], *last]),
        lambda it: it.reshape(*it.shape[:-dropped], *last),
    )


def normalized(graph, x):
    if len(x.shape) < 2:  # TVM cannot legalize a vector's norm for any target.
        return x
    misses = {"none": 6, "also an output": 1, "overwritten": 1, "shifted": 1, "two axes": 1}
    miss = graph.dice.pick("norm's miss", misses)
    if miss == "two axes" and len(x.shape) > 2 and isinstance(x.shape[-2], int):
        return rms_norm(graph, x, (-2, -1))
    own = x * 0.75 if miss == "overwritten" else x
    y = rms_norm(graph, own)
    if miss == "also an output":
        graph.outputs.append(y)
    if miss == "overwritten":
        graph.outputs.append(graph.overwritten(own))
    return y + 0.25 if miss == "shifted" else y


def gated_mlp(graph, x):
    """A norm, one matrix for the gate and the up projection, and a residual."""
    dice, k = graph.dice, x.shape[-1]
    misses = ["swapped", "also an output", "gate as an output", "a gap", "summed too", "bias"]
    miss = dice.pick("gate's miss", {"none": 8} | dict.fromkeys(misses, 1))
    half, gap = dice.pick("half", [8, 24, 36, 64, 64, 136]), 16 * (miss == "a gap")
    y = normalized(graph, x) @ matrix(graph, k, 2 * half + gap, x.dtype)
    if miss == "bias":
        y = y + stored(graph, graph.normal(y.shape[-1:], y.dtype, 0.5))
    gate, *_, up = pieces(y, [half, half + gap] if gap else [half], -1)
    if miss == "swapped":
        gate, up = up, gate
    graph.outputs += {"also an output": [y], "gate as an output": [gate]}.get(miss, [])
    inner = gate.map(*_GATES[dice.pick("gate", _GATES.keys())]) * up
    inner = inner + up if miss == "summed too" else inner
    return x + inner * 0.5 @ matrix(graph, half, k, x.dtype)


def head_norms(graph, x):
    """As Qwen3 has them after one projection, and Gemma 3 after three."""
    dice, k = graph.dice, x.shape[-1]
    size, counts = dice.pick("head size", [8, 20, 64]), dice.pick("heads", [(2, 1, 1), (3, 2, 2)])
    if len(x.shape) < 2:
        return x * 0.5
    if dice.one_in("three projections", 3):
        parts = [reshaped(x @ matrix(graph, k, it * size, x.dtype), it, size) for it in counts]
    else:
        y = normalized(graph, x) @ matrix(graph, k, sum(counts) * size, x.dtype)
        parts = pieces(reshaped(y, sum(counts), size), [counts[0], sum(counts[:2])], -2)
    misses = ["reordered", "one left out", "also an output", "over heads too", "values too"]
    miss = dice.pick("heads' miss", {"none": 4} | dict.fromkeys(misses, 1))
    for i in range(3 if miss == "values too" else 2):
        parts[i] = rms_norm(graph, parts[i], (-2, -1) if miss == "over heads too" else (-1,))
    graph.outputs += parts[:1] if miss == "also an output" else []
    parts = {"reordered": parts[::-1], "one left out": parts[1:]}.get(miss, parts)
    axis = len(x.shape) - 1
    y = parts[0].map(
        lambda *it: op.concat(it, axis), lambda *it: np.concatenate(it, axis), *parts[1:]
    )
    width = y.shape[-2] * size
    return reshaped(y, width, dropped=2) @ matrix(graph, width, k, x.dtype)
