"""The ways in which importers make a matmul's matrix from what is stored."""

import numpy as np
from tvm.relax import op

# The root mean square of a random byte about the middle of its range.
BYTE = 74


def matrix(graph, k, n, dtype):
    """A (k, n) matrix that keeps activations at their size."""
    dice = graph.dice
    kinds = {plain: 4, scaled_in_groups: 3, merged: 1}
    make = dice.pick("matrix", kinds if dtype == "bfloat16" else {**kinds, dequantized: 5})
    if dice.one_in("transposed", 2):
        return make(graph, n, k, dtype, k**-0.5).transpose()
    return make(graph, k, n, dtype, k**-0.5)


def stored(graph, array):
    """Importers make weights constants, unless they are told to keep them as parameters."""
    return graph.input(array) if graph.dice.one_in("a parameter", 4) else graph.constant(array)


def plain(graph, rows, columns, dtype, size):
    held = graph.dice.pick("stored as", {dtype: 8, "float16": 1, "float32": 1})
    values = stored(graph, graph.normal([rows, columns], held, size))
    return values if held == dtype else values.astype(dtype)


def merged(graph, rows, columns, dtype, size):
    """As after adding an adapter."""
    first, second = (plain(graph, rows, columns, dtype, size / 2**0.5) for _ in range(2))
    return first + second


def dequantized(graph, rows, columns, dtype, size):
    dice = graph.dice
    byte, axis = dice.pick("codes", ["int8", "uint8"]), dice.pick("axis", [0, 1])
    in_blocks = columns % 16 == 0 and dice.one_in("blocks as rows", 4)
    shape, axis = ([rows * columns // 16, 16], 0) if in_blocks else ([rows, columns], axis)
    each = [] if dice.one_in("per tensor", 5) else [shape[axis]]
    spread = 0 if dice.one_in("symmetric", 2) else 9
    zero = graph.rng().integers(-spread, spread + 1, each) + (128 if byte == "uint8" else 0)
    # Many of these weights are past the largest float16, and TVM clips them.
    clips = dtype == "float16" and dice.one_in("clipped", 6)
    scale_type = dice.pick("scale type", [dtype, dtype, dtype, "float32"])
    scale = _scales(graph, each, scale_type, 50000 if clips else size)
    parts = graph.integers(shape, byte), scale, np.asarray(zero, byte)
    codes, scale, zero = (stored(graph, it) for it in parts)

    def reference(codes, scale, zero):
        scale, zero = (np.expand_dims(np.atleast_1d(it), 1 - axis) for it in (scale, zero))
        return np.clip((codes - zero) * scale, -65504, 65504)

    weights = codes.map(lambda *it: op.dequantize(*it, axis, dtype), reference, scale, zero)
    weights = weights * 2**-10 * (size / 48) if clips else weights
    return weights.reshape(rows, columns) if in_blocks else weights


def scaled_in_groups(graph, rows, columns, dtype, size):
    dice = graph.dice
    group = dice.pick("group", [it for it in (8, 32, columns) if columns % it == 0])
    codes = graph.integers([rows, columns // group, group], "int8")
    if dice.one_in("scales repeated", 2):
        scales = stored(graph, _scales(graph, codes.shape[:2], dtype, size))
        scales = scales.map(lambda it: op.repeat(it, group, 1), lambda it: it.repeat(group, 1))
        return stored(graph, codes.reshape(rows, columns)).astype(dtype) * scales
    scales = stored(graph, _scales(graph, [*codes.shape[:2], 1], dtype, size))
    return (stored(graph, codes).astype(dtype) * scales).reshape(rows, columns)


def _scales(graph, shape, dtype, size):
    return np.asarray(graph.rng().uniform(0.5, 1.5, shape) * size / BYTE, dtype)
