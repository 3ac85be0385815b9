"""One of TVM's attention functions, with arguments and a reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from dlight_ext.errors import InputError
from dlight_ext.patterns.attention import PARAMETERS
from dlight_ext.tir import Target, tirx
from dlight_ext.tir.upstream_attention import AttentionForm, Kind, generate

Data = Literal["normal", "same sign", "outliers", "large scores"]
Arguments = dict[str, Any]

_NO_SCORE = -5e4
_SPARE_PAGES = 2


@dataclass(frozen=True)
class Batch:
    """One call. Sequence i has `tokens[i]` queries and `keys[i]` keys.

    Keys beyond the tokens are a prefix in the cache. Where the window slides, `gap` slots that
    hold nothing follow the first `sinks` keys.
    """

    tokens: Sequence[int]
    keys: Sequence[int]
    causal: bool = True
    rotates: bool = False
    data: Data = "normal"
    sinks: int = 0
    gap: int = 0
    rope_scale: float = 1.0
    rope_theta: float = 1e4
    unused: float = np.nan  # What the slots without a key hold.


@dataclass(frozen=True)
class AttentionWorkload:
    """`window` is for a paged prefill that `slides`, and `value_dim` for a ragged one."""

    kind: Kind
    heads: int
    kv_heads: int
    head_dim: int
    dtype: str = "float16"
    slides: bool = False
    window: int = 1024
    page_size: int = 16
    value_dim: int | None = None
    rope_scaling: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def form(self) -> AttentionForm:
        is_paged = self.kind != "ragged prefill"
        return AttentionForm(
            self.kind,
            self.heads,
            self.kv_heads,
            self.head_dim,
            self.head_dim if is_paged else self.value_dim or self.head_dim,
            self.dtype,
            self.page_size if is_paged else 0,
            self.slides and is_paged,
            self.window if self.slides and self.kind == "paged prefill" else 0,
        )

    def prim_func(self, target: Target) -> tirx.PrimFunc:
        if min(self.heads, self.kv_heads, self.head_dim) < 1 or self.heads % self.kv_heads:
            raise InputError(
                f"attention needs sizes above 0, and heads ({self.heads}) that are a multiple of "
                f"the KV heads ({self.kv_heads})"
            )
        return generate(self.form, target, self.rope_scaling)

    def arguments(self, rng: np.random.Generator, batch: Batch) -> Arguments:
        """By role, in the order of the parameters.

        Pages are out of order. The outputs are full of NaN.
        """
        if self.kind == "paged decode" and set(batch.tokens) - {1}:
            raise InputError("in a decode, each sequence has one token")
        form, tokens, keys = self.form, sum(batch.tokens), sum(batch.keys)
        offsets = rng.integers(0, 50, len(batch.keys))
        positions = [
            offset + max(known - new, 0) + np.arange(new)
            for offset, new, known in zip(offsets, batch.tokens, batch.keys, strict=True)
        ]
        spread = 6.0 if batch.data == "large scores" else 1.0
        found: Arguments = {
            "queries": self._sample(rng, batch.data, spread, tokens, form.heads, form.head_dim),
            "keys": self._sample(rng, batch.data, spread, keys, form.kv_heads, form.head_dim),
            "values": self._sample(rng, batch.data, 1.0, keys, form.kv_heads, form.value_dim),
            "query_starts": _starts(batch.tokens),
            "key_starts": _starts(batch.keys),
            "query_positions": np.concatenate([[], *positions]).astype(np.int32),
            "key_positions": offsets.astype(np.int32),
            "output": np.full((tokens, form.heads, form.value_dim), np.nan, self.dtype),
            "lse": np.full((tokens, form.heads), np.nan, np.float32),
            "causal": int(batch.causal),
            "rotary_mode": int(batch.rotates),
            "rope_scale": batch.rope_scale,
            "rope_theta": batch.rope_theta,
            "sm_scale": form.head_dim**-0.5,
        }
        if form.page_size:
            found |= self._in_pages(rng, batch, np.stack([found["keys"], found["values"]], 1))
        return {role: found[role] for role in PARAMETERS[self.kind]}

    def reference(self, arguments: Arguments) -> tuple[np.ndarray, np.ndarray]:
        """The output and the base-2 log-sum-exp, in float64."""
        output = np.zeros(arguments["output"].shape)
        lse = np.full(arguments["lse"].shape, _NO_SCORE)
        starts = arguments.get("query_starts", np.arange(len(output) + 1))
        for sequence in range(len(starts) - 1):
            own = slice(starts[sequence], starts[sequence + 1])
            q = arguments["queries"][own].astype(np.float64)
            k, v = (it.astype(np.float64) for it in self._keys_and_values(arguments, sequence))
            if arguments["rotary_mode"] == 1:
                q = self._rotated(q, arguments["query_positions"][own], arguments)
                positions = arguments["key_positions"][sequence] + np.arange(len(k))
                k = self._rotated(k, positions, arguments)
            visible = self._visible(len(q), len(k), bool(arguments.get("causal")))
            seeing = own.start + np.flatnonzero(visible.any(axis=1))
            for head in range(self.heads if len(seeing) else 0):
                kv_head = head // (self.heads // self.kv_heads)
                scores = q[:, head] @ k[:, kv_head].T * arguments["sm_scale"]
                scores = np.where(visible, scores, -np.inf)[seeing - own.start]
                greatest = scores.max(axis=1, keepdims=True)
                weights = np.exp(scores - greatest)
                total = weights.sum(axis=1, keepdims=True)
                output[seeing, head] = weights @ v[:, kv_head] / total
                lse[seeing, head] = (greatest + np.log(total))[:, 0] / np.log(2)
        return output, lse

    def useful_macs(self, batch: Batch) -> int:
        """The multiply-adds of both products, for the pairs that the mask lets through."""
        causal = batch.causal and self.kind != "paged decode"
        sizes = zip(batch.tokens, batch.keys, strict=True)
        pairs = sum(int(self._visible(tokens, keys, causal).sum()) for tokens, keys in sizes)
        return pairs * self.heads * (self.head_dim + self.form.value_dim)

    def _sample(
        self, rng: np.random.Generator, data: Data, spread: float, *shape: int
    ) -> np.ndarray:
        values = rng.standard_normal(shape, np.float32) * spread
        if data == "same sign":
            values = np.abs(values)
        elif data == "outliers":
            values[rng.random(shape) < 0.005] *= 20
        return values.astype(self.dtype)

    def _in_pages(self, rng: np.random.Generator, batch: Batch, pairs: np.ndarray) -> Arguments:
        size, keys = self.page_size, np.array(batch.keys, np.int64)
        sinks = np.minimum(batch.sinks, keys) * self.slides
        gaps = np.where(keys > sinks, batch.gap, 0) * self.slides
        counts = -(-(keys + gaps) // size)
        starts, key_starts = _starts(counts.tolist()), _starts(batch.keys)
        shape = (starts[-1] + _SPARE_PAGES, 2, self.kv_heads, size, self.head_dim)
        pages = np.full(shape, batch.unused, self.dtype)
        table = rng.permutation(len(pages))[: starts[-1]].astype(np.int32)
        for i, count in enumerate(keys):
            slots = np.arange(count) + gaps[i] * (np.arange(count) >= sinks[i])
            own = pairs[key_starts[i] : key_starts[i + 1]]
            pages[table[starts[i] + slots // size], :, :, slots % size] = own
        in_last_page = np.where(counts > 0, keys + gaps - (counts - 1) * size, 0)
        lengths = np.array([in_last_page, sinks + gaps, sinks], np.int32)
        lengths = lengths if self.slides else lengths[0]
        return {"pages": pages, "key_starts": starts, "page_table": table, "lengths": lengths}

    def _keys_and_values(self, arguments: Arguments, sequence: int) -> list[np.ndarray]:
        own = slice(*arguments["key_starts"][sequence : sequence + 2])
        if "pages" not in arguments:
            return [arguments["keys"][own], arguments["values"][own]]
        lengths = arguments["lengths"][..., sequence]
        in_last_page, gap_end, sinks = lengths if self.slides else (lengths, 0, 0)
        pages = arguments["pages"][arguments["page_table"][own]]
        slots = pages.transpose(1, 0, 3, 2, 4).reshape(2, -1, self.kv_heads, self.head_dim)
        slots = slots[:, : max((len(pages) - 1) * self.page_size + in_last_page, 0)]
        return list(np.concatenate([slots[:, :sinks], slots[:, gap_end:]], axis=1))

    def _visible(self, tokens: int, keys: int, causal: bool) -> np.ndarray:
        token, key = np.ogrid[:tokens, :keys]
        if not causal:
            return np.ones((tokens, keys), bool)
        if self.form.window > 0:  # The tokens follow the keys.
            return keys + token - key < self.form.window
        return key <= keys - tokens + token

    def _rotated(self, x: np.ndarray, positions: np.ndarray, arguments: Arguments) -> np.ndarray:
        half = self.head_dim // 2
        frequencies = self._scaled(arguments["rope_theta"] ** (-np.arange(half) / half))
        angles = positions[:, None, None] * arguments["rope_scale"] * frequencies
        turned = (x[..., :half] + 1j * x[..., half:]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], axis=-1)

    def _scaled(self, frequencies: np.ndarray) -> np.ndarray:
        scaling = self.rope_scaling
        if "rope_type" not in scaling:
            return frequencies
        if scaling["rope_type"] != "llama3":
            raise InputError(f"there is no reference for {scaling['rope_type']} RoPE scaling")
        turns = scaling["original_max_position_embeddings"] * frequencies / (2 * np.pi)
        band = scaling["low_freq_factor"], scaling["high_freq_factor"]
        return frequencies * np.interp(turns, band, (1 / scaling["factor"], 1))


def _starts(counts: Sequence[int]) -> np.ndarray:
    return np.cumsum([0, *counts]).astype(np.int32)
