"""A language model's stateless parts, joined by a KV cache and spread over chips by `shard_map`."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.sharding import PartitionSpec

from dlight_ext.errors import InputError
from dlight_ext.tpu.attention import LayerCache, attend
from dlight_ext.tpu.program import JaxFunction

# Longer prompts are prefilled in pieces, which bounds the memory of attention's scores.
PREFILL_CHUNK = 1024
_CHIPS = "chips"
# Each chip's own array is a slice along the first axis; or all chips have the same.
_OWN, _SAME = PartitionSpec(_CHIPS), PartitionSpec()
_LAYER = ("qkv_proj", "o_proj", "mlp")
# By part, for each of its calls, the arrays that `prepare` made.
Weights = dict[str, list[list[Any]]]


class Sizes(NamedTuple):
    """`kv_heads` are one chip's, and `capacity` is the longest sequence."""

    layers: int
    kv_heads: int
    head_dim: int
    vocab: int
    capacity: int


def local_mesh(chips: int) -> jax.sharding.Mesh:
    return jax.sharding.Mesh(jax.local_devices()[:chips], (_CHIPS,))


class Decoder:
    """Runs one sequence. Calls return once the work is queued: `logits` or `sync` waits for it.

    Each part is `main(x, params)`. Decoders of the same model may share their `weights`.
    """

    def __init__(
        self, parts: Mapping[str, JaxFunction], sizes: Sizes, frequencies: np.ndarray, mesh: Any
    ) -> None:
        self._parts, self._sizes, self._frequencies, self._mesh = parts, sizes, frequencies, mesh
        self._own = jax.NamedSharding(mesh, _OWN)
        self.weights: Weights = {name: [] for name in parts}
        inputs = {name: part.input_shapes({"seq_len": 1}) for name, part in parts.items()}
        self._prepared = {
            name: jax.eval_shape(part.prepare, None, inputs[name][1])
            for name, part in parts.items()
        }
        self._prepare = {
            name: self._on_chips(functools.partial(_prepared_arrays, part), (_OWN,), _OWN)
            for name, part in parts.items()
        }
        # A TPU has no float16 matmul.
        dtype = jnp.float32 if inputs["mlp"][0].dtype == jnp.float32 else jnp.bfloat16
        self._held = jax.ShapeDtypeStruct((sizes.kv_heads, sizes.capacity, sizes.head_dim), dtype)
        self._embed = self._on_chips(functools.partial(self._call, "embed"), (_OWN, _SAME), _SAME)
        self._layer = self._on_chips(self._run_layer, (_OWN, _OWN, _SAME, _SAME), (_OWN, _SAME))
        self._head = self._on_chips(self._run_head, (_OWN, _SAME), _SAME)
        self._whole = jax.jit(self._forward, donate_argnums=1)
        self._cache: list[LayerCache] = []
        self._length = 0
        self._logits: Any = None

    def add_weights(self, part: str, stored: Sequence[np.ndarray]) -> None:
        """For the part's next call. Each array stacks all chips' along its first axis."""
        arrays = self._prepare[part](jax.device_put(tuple(stored), self._own))
        self.weights[part].append(jax.block_until_ready(arrays))

    def prefill(self, tokens: Sequence[int]) -> None:
        """Start a new sequence. Each new length of prompt is compiled."""
        self._check(tokens, 0)
        if not self._cache:
            held = self._stacked(self._held)
            zeros = functools.partial(jnp.zeros, held.shape, held.dtype, device=self._own)
            self._cache = [LayerCache(zeros(), zeros()) for _ in range(self._sizes.layers)]
        self._length = 0
        for start in range(0, len(tokens), PREFILL_CHUNK):
            self._step(tokens[start : start + PREFILL_CHUNK])

    def decode(self, token: int) -> None:
        if not self._length:
            raise InputError("decode continues a sequence: call prefill first")
        self._check([token], self._length)
        self._step([token])

    def logits(self) -> np.ndarray:
        """The scores of the token that follows the sequence so far."""
        return np.asarray(self._logits)

    def sync(self) -> None:
        jax.block_until_ready(self._logits)

    def trace(self, tokens: int) -> jax.stages.Traced:
        """One step's whole program, to compile ahead. This needs no weights."""
        layers, same = self._sizes.layers, jax.NamedSharding(self._mesh, _SAME)
        weights = {
            name: [[*map(self._stacked, jax.tree.leaves(it))]] * (layers if name in _LAYER else 1)
            for name, it in self._prepared.items()
        }
        held: Any = self._stacked(self._held)
        cache = [LayerCache(held, held)] * layers
        inputs = (jax.ShapeDtypeStruct(it, np.int32, sharding=same) for it in ([tokens], []))
        return self._whole.trace(weights, cache, *inputs)

    def _check(self, tokens: Sequence[int], start: int) -> None:
        """XLA would clamp an index that is out of range, and give a wrong answer."""
        capacity, vocab = self._sizes.capacity, self._sizes.vocab
        if not start < start + len(tokens) <= capacity:
            raise InputError(f"a sequence has 1 to {capacity} tokens, not {start + len(tokens)}")
        if not 0 <= min(tokens) <= max(tokens) < vocab:
            raise InputError(f"there are tokens outside the model's {vocab}")

    def _step(self, tokens: Sequence[int]) -> None:
        # A CPU would take minutes to compile the interpreter's loops again for every layer.
        forward = self._whole if jax.default_backend() == "tpu" else self._forward
        inputs = np.array(tokens, np.int32), np.int32(self._length)
        self._cache, self._logits = forward(self.weights, self._cache, *inputs)
        self._length += len(tokens)

    def _forward(
        self, weights: Weights, cache: list[LayerCache], tokens: Any, start: Any
    ) -> tuple[list[LayerCache], jax.Array]:
        x, updated = self._embed(weights["embed"][0], tokens), []
        for held, *layer in zip(cache, *(weights[name] for name in _LAYER), strict=True):
            held, x = self._layer(layer, held, x, start)
            updated.append(held)
        return updated, self._head(weights["lm_head"][0], x)

    def _run_layer(
        self, weights: list[Any], cache: LayerCache, x: jax.Array, start: jax.Array
    ) -> tuple[LayerCache, jax.Array]:
        qkv_proj, o_proj, mlp = (
            functools.partial(self._call, *pair) for pair in zip(_LAYER, weights, strict=True)
        )
        mixed, cache = attend(qkv_proj(x), start, cache, self._frequencies)
        x = _add_shares(x, o_proj(mixed))
        return cache, _add_shares(x, mlp(x))

    def _run_head(self, weights: list[Any], x: jax.Array) -> jax.Array:
        (logits,) = self._call("lm_head", weights, x[-1:])
        is_slice = len(logits) < self._sizes.vocab
        return jax.lax.all_gather(logits, _CHIPS, tiled=True) if is_slice else logits

    def _call(self, part: str, arrays: list[Any], x: jax.Array) -> jax.Array:
        return jax.tree.unflatten(jax.tree.structure(self._prepared[part]), arrays)(x)

    def _on_chips(self, function: Callable[..., Any], inputs: Any, outputs: Any) -> Any:
        # Pallas's results do not say along which axes of a mesh they vary.
        return jax.jit(
            jax.shard_map(
                function, mesh=self._mesh, in_specs=inputs, out_specs=outputs, check_vma=False
            )
        )

    def _stacked(self, one: Any) -> jax.ShapeDtypeStruct:
        shape = (one.shape[0] * self._mesh.size, *one.shape[1:])
        return jax.ShapeDtypeStruct(shape, one.dtype, sharding=self._own)


def _prepared_arrays(part: JaxFunction, stored: tuple[jax.Array, ...]) -> list[jax.Array]:
    return jax.tree.leaves(part.prepare(None, stored))


def _add_shares(residual: jax.Array, share: jax.Array) -> jax.Array:
    return (residual + jax.lax.psum(share.astype(jnp.float32), _CHIPS)).astype(residual.dtype)
