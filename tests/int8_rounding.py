"""In NumPy, the numbers that CUDA's int8 GEMM multiplies in place of its operands."""

import numpy as np

_SMALLEST = np.float32(2.0**-126)


def rounded_rows(x, run=None, tile_k=128):
    """Each run is whole steps, of its largest magnitude over 127.

    A run is the same part of each quarter of a k-tile.
    """
    rows, k = x.shape
    run = run or max(it for it in (32, 64, 128) if it <= tile_k and it <= max(k // 32, 32))
    padded = np.pad(x.astype(np.float32), [(0, 0), (0, -k % tile_k)])
    runs = padded.reshape(rows, -1, 4, tile_k // run, run // 4)
    steps = np.abs(runs).max((2, 4), keepdims=True) * np.float32(1 / 127)
    codes = np.rint(runs * (1 / np.maximum(steps, _SMALLEST)))
    return (codes * steps).reshape(rows, -1)[:, :k]


def rounded_weights(centred, scales, reach, bits=4):
    """For `centred * scales`, both (N, K), where no centred code can be larger than `reach`."""
    scales = scales.astype(np.float32)
    steps = (np.abs(scales) * np.float32(reach)).max(-1, keepdims=True) * np.float32(1 / 125)
    unit = 16 if bits <= 4 else 2
    factors = unit * np.rint(scales * (256 // unit / np.maximum(steps, _SMALLEST * 128)))
    rounds_ties_down = np.arange(centred.shape[1]) // (4 if bits == 4 else 2) % 2
    return np.floor((centred * factors + 128 - rounds_ties_down) / 256).astype(np.float32) * steps
