"""Functions that resemble a known linear, each with its own float64 meaning."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from tvm import te, tirx

N, K, GROUP = 40, 128, 32


def _half(value):
    return tirx.const(value, "float16")


def _word(value):
    return value.astype("uint32") if hasattr(value, "astype") else tirx.const(value, "uint32")


def _code(words, n, k, shift=None, mask=15):
    shift = k % 8 * 4 if shift is None else shift
    return (words[n, k // 8] >> _word(shift)) & _word(mask)


def _usual(words, scales, n, k):
    return (_code(words, n, k).astype("float16") - _half(7)) * scales[n, k // GROUP]


def _spread(scales):
    return np.repeat(scales, GROUP, axis=1)


@dataclass(frozen=True)
class Lookalike:
    """q4f16_1 with something changed: a tensor expression, then the same in NumPy.

    The NumPy side gets `codes[n, word, nibble]` and the scales.
    """

    weight: Any = _usual
    weight_values: Any = lambda codes, scales: (codes.reshape(N, K) - 7) * _spread(scales)
    activation: Any = lambda x, m, k: x[m, k]
    activation_values: Any = lambda x: x
    outputs: Any = field(default=lambda y: [y])
    output_values: Any = field(default=lambda y: [y])

    def prim_func(self, rows=None):
        rows = tirx.Var("m", "int64") if rows is None else rows
        words = te.placeholder((N, K // 8), "uint32", "words")
        scales = te.placeholder((N, K // GROUP), "float16", "scales")
        x = te.placeholder((rows, K), "float16", "x")
        w = te.compute((N, K), lambda n, k: self.weight(words, scales, n, k), name="dequantize")
        a = te.compute((rows, K), lambda m, k: self.activation(x, m, k), name="input")
        k = te.reduce_axis((0, K), "k")
        y = te.compute((rows, N), lambda m, n: te.sum(a[m, k] * w[n, k], k), name="NT_matmul")
        return te.create_prim_func([words, scales, x, *self.outputs(y)])

    def sample(self, rows):
        """The arguments, with poisoned outputs, and what those outputs should become."""
        rng = np.random.default_rng(rows)
        words = rng.integers(0, 2**32, (N, K // 8), np.uint32)
        scales = rng.uniform(0.005, 0.02, (N, K // GROUP)).astype(np.float16)
        x = rng.standard_normal((rows, K)).astype(np.float16)
        codes = (words[:, :, None] >> np.arange(0, 32, 4)) & 15
        weights = self.weight_values(codes, scales.astype(np.float64))
        expected = self.output_values(self.activation_values(x.astype(np.float64)) @ weights.T)
        return [
            words,
            scales,
            x,
            *(np.full(y.shape, np.nan, np.float16) for y in expected),
        ], expected


def _scaled(code, code_values):
    """Another way to reach `code - zero`."""
    return Lookalike(
        lambda words, scales, n, k: code(words, n, k) * scales[n, k // GROUP],
        lambda codes, scales: code_values(codes).reshape(N, K) * _spread(scales),
    )


def _minus(zero, **field):
    def code(words, n, k):
        arguments = {name: value(k) for name, value in field.items()}
        return _code(words, n, k, **arguments).astype("float16") - _half(zero)

    return code


def _elementwise(y, function):
    return te.compute(y.shape, lambda m, n: function(y[m, n]), name="after")


LOOKALIKES = {
    "zero point 8": _scaled(_minus(8), lambda codes: codes - 8),
    "zero point 7.5": _scaled(_minus(7.5), lambda codes: codes - 7.5),
    "zero point -3": _scaled(_minus(-3), lambda codes: codes + 3),
    "no zero point": _scaled(lambda *at: _code(*at).astype("float16"), lambda codes: codes),
    "high nibble first": _scaled(
        _minus(7, shift=lambda k: 28 - k % 8 * 4), lambda codes: codes[:, :, ::-1] - 7
    ),
    "interleaved nibbles": _scaled(
        _minus(7, shift=lambda k: k % 2 * 16 + k % 8 // 2 * 4),
        lambda codes: codes[:, :, [0, 4, 1, 5, 2, 6, 3, 7]] - 7,
    ),
    "half of the nibbles twice": _scaled(
        _minus(7, shift=lambda k: k % 4 * 4), lambda codes: codes[:, :, [0, 1, 2, 3] * 2] - 7
    ),
    "three bits of each nibble": _scaled(_minus(3, mask=lambda k: 7), lambda codes: codes % 8 - 3),
    "signed codes": _scaled(
        lambda *at: (_code(*at) ^ _word(8)).astype("float16") - _half(8),
        lambda codes: (codes ^ 8) - 8,
    ),
    "zero minus code": _scaled(
        lambda *at: _half(7) - _code(*at).astype("float16"), lambda codes: 7 - codes
    ),
    "an offset after scaling": Lookalike(
        lambda *at: _usual(*at) + _half(0.0625),
        lambda codes, scales: (codes.reshape(N, K) - 7) * _spread(scales) + 0.0625,
    ),
    "a scale that grows with k": Lookalike(
        lambda words, scales, n, k: (
            (_code(words, n, k).astype("float16") - _half(7))
            * (scales[n, k // GROUP] * (k % 2 + 1).astype("float16"))
        ),
        lambda codes, scales: (codes.reshape(N, K) - 7) * _spread(scales) * (np.arange(K) % 2 + 1),
    ),
    "the first group's scale throughout": Lookalike(
        lambda words, scales, n, k: (
            (_code(words, n, k).astype("float16") - _half(7)) * scales[n, 0]
        ),
        lambda codes, scales: (codes.reshape(N, K) - 7) * scales[:, :1],
    ),
    "reversed activations": Lookalike(
        activation=lambda x, m, k: x[m, K - 1 - k], activation_values=lambda x: x[:, ::-1]
    ),
    "rectified activations": Lookalike(
        activation=lambda x, m, k: te.max(x[m, k], _half(0)),
        activation_values=lambda x: np.maximum(x, 0),
    ),
    "the product is an output too": Lookalike(
        outputs=lambda y: [y, _elementwise(y, lambda value: value * value)],
        output_values=lambda y: [y, y * y],
    ),
    "a transposed output": Lookalike(
        outputs=lambda y: [te.compute(y.shape[::-1], lambda n, m: y[m, n], name="after")],
        output_values=lambda y: [y.T],
    ),
}
