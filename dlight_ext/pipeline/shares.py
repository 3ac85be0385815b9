"""How much of a model's work each of its TIR functions does. A count of functions hides that."""

import functools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from dlight_ext import tir
from dlight_ext.decision import Decision
from dlight_ext.environment.limits import USUAL_PROMPT_TOKENS
from dlight_ext.patterns.attention import PARAMETERS, attention_kind
from dlight_ext.patterns.experts import looks_like_experts
from dlight_ext.tir import IRModule, ir, relax, tirx

# The functions of a prefill. A module that has neither is counted whole.
_ENTRIES = ("embed", "prefill")
_FUSED_QKV = "kv_cache_attention_with_fused_qkv"
# What the KV cache then calls besides attention: its RoPE and its append.
_BEFORE_ATTENTION = re.compile(r"fused_rope(_\w+_scaling)?|tir_kv_cache_transpose_append")
_ATTENDS = (_FUSED_QKV, "kv_cache_self_attention")
# A compile does not know it. The lm_head has one row, so it hardly moves the multiply-adds.
_USUAL_VOCABULARY = 32000


@dataclass
class Work:
    """Multiply-adds, bytes of weights, calls and their row counts, by the name of the function."""

    macs: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    rows: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    calls: Counter[str] = field(default_factory=Counter)

    def shares(self, names: Iterable[str]) -> dict[str, float | None]:
        """Of these functions together. A share of nothing is None."""
        names = list(names)

        def share(of: Mapping[str, float]) -> float | None:
            total = math.fsum(of.values())
            return math.fsum(of.get(name, 0) for name in names) / total if total else None

        return {"share_of_macs": share(self.macs), "share_of_weights": share(self.weights)}

    def taken(self, decisions: Iterable[Decision]) -> dict[str, float | None]:
        """Without what stock's kernels compute inside a function of ours."""
        return self.shares(it.function for it in decisions if self.is_ours(it))

    def is_ours(self, decision: Decision) -> bool:
        return decision.is_ours_at(self.rows.get(decision.function, ()))


def count_work(
    mod: IRModule, tokens: int = USUAL_PROMPT_TOKENS, vocab: int = _USUAL_VOCABULARY
) -> Work:
    """Of one prefill, in which any symbolic size but the vocabulary's counts the tokens."""
    graphs = {it.name_hint: f for it, f in mod.functions_items() if isinstance(f, relax.Function)}
    entries = [it for name, it in graphs.items() if name in _ENTRIES or "prefill" not in graphs]
    counter = _Counter(mod, tokens, vocab)
    for graph in entries:
        counter.add(graph)
    return counter.finish()


def count_decoding(mod: IRModule, cached: int, vocab: int = _USUAL_VOCABULARY) -> Work:
    """Of one token that follows `cached` others. Its embedding reads one row, and is left out."""
    counter = _Counter(mod, 1, vocab, cached)
    if "decode" in mod:
        counter.add(mod["decode"])
    return counter.finish()


class _Counter:
    def __init__(self, mod: IRModule, tokens: int, vocab: int, cached: int | None = None) -> None:
        self._mod, self._tokens, self._vocab, self._cached = mod, tokens, vocab, cached
        self._work, self._sums = Work(), functools.cache(_sums)
        self._is_reshape = functools.cache(relax.analysis.has_reshape_pattern)
        self._readers: dict[Any, list[str]] = defaultdict(list)
        self._bytes: dict[Any, int] = {}

    def add(self, graph: relax.Function) -> None:
        inputs = int(graph.attrs.get("num_input", len(graph.params)))
        # Two functions read the same weight at the same place among their parameters.
        places: dict[Any, Any] = {it: at for at, it in enumerate(graph.params[inputs:])}
        layers, names = 0, [it.name_hint for it in self._mod.get_global_vars()]
        for binding in (it for block in graph.body.blocks for it in block.bindings):
            value = binding.value
            if isinstance(value, relax.TupleGetItem) and value.tuple_value in places:
                places[binding.var] = places[value.tuple_value], value.index
            elif isinstance(value, ir.Var) and value in places:
                places[binding.var] = places[value]
            elif tir.calls(value, "call_tir") or tir.calls(value, "call_tir_inplace"):
                self._add_call(value, places)
            elif tir.calls(value, "call_dps_packed"):
                symbol = str(getattr(value.args[0], "global_symbol", ""))
                layers += symbol.endswith(_ATTENDS)
                if symbol.endswith(_FUSED_QKV):
                    self._work.calls.update(filter(_BEFORE_ATTENTION.fullmatch, names))
        bounds = graph.attrs.get("tir_var_upper_bound", {})
        self._add_attention(layers, int(bounds.get("seq_len", self._tokens)))

    def finish(self) -> Work:
        for weight, readers in self._readers.items():
            for name in readers:
                self._work.weights[name] += self._bytes[weight] / len(readers)
        return self._work

    def _add_call(self, call: relax.Call, places: Mapping[Any, Any]) -> None:
        name, arguments = call.args[0].name_hint, list(getattr(call.args[1], "fields", ()))
        func, (result,) = self._mod[name], call.ty_args
        types = [*(it.ty for it in arguments), *getattr(result, "fields", [result])]
        shapes = [self._shape(it) for it in types if isinstance(it, relax.TensorType)]
        buffers = filter(tirx.is_buffer_var, func.params)
        sizes = {
            formal: actual
            for buffer, shape in zip(buffers, shapes, strict=False)
            for formal, actual in zip(buffer.shape, shape, strict=False)
        }
        if not self._is_reshape(func):  # TVM makes it a view, and launches nothing.
            self._work.calls[name] += 1
        for extents, rows in self._sums(func):
            self._work.macs[name] += math.prod(self._size(it, sizes) for it in extents)
            self._work.rows[name].add(math.prod(self._size(it, sizes) for it in rows))
        for argument in arguments:
            weight = argument if isinstance(argument, ir.GenericConst) else places.get(argument)
            if weight is not None and isinstance(argument.ty, relax.TensorType):
                bits = math.prod(self._shape(argument.ty)) * tir.bits_of(str(argument.ty.dtype))
                self._bytes[weight] = bits // 8
                self._readers[weight].append(name)

    def _add_attention(self, layers: int, chunk: int) -> None:
        """The KV cache calls one function within a chunk, and another for the chunks before it."""
        chunks = Counter([chunk] * (self._tokens // chunk) + [self._tokens % chunk])
        within = sum(count * size * (size + 1) // 2 for size, count in chunks.items())
        pairs = {"ragged prefill": within}
        pairs["paged prefill"] = self._tokens * (self._tokens + 1) // 2 - within
        if self._cached is not None:
            pairs = {"paged decode": self._cached + 1}
        functions = sorted(self._mod.functions_items(), key=lambda item: item[0].name_hint)
        for name, func in functions if layers else ():
            kind = attention_kind(func) if isinstance(func, tirx.PrimFunc) else None
            if kind is not None and kind in pairs:
                roles = dict(zip(PARAMETERS[kind], func.params, strict=True))
                (_, heads, depth), (*_, width) = roles["queries"].shape, roles["output"].shape
                self._work.calls[name.name_hint] += layers * bool(pairs[kind])
                self._work.rows[name.name_hint].update(filter(None, +chunks))
                self._work.macs[name.name_hint] += (
                    layers * pairs.pop(kind) * int(heads * (depth + width))
                )

    def _shape(self, tensor: relax.TensorType) -> list[int]:
        return [self._size(size, {}) for size in getattr(tensor.shape, "values", ())]

    def _size(self, size: tir.Expr, known: Mapping[tir.Expr, int]) -> int:
        def look_up(part: tir.Expr) -> int:
            is_vocabulary = isinstance(part, tir.Var) and "vocab" in part.name
            return known.get(part, self._vocab if is_vocabulary else self._tokens)

        return int(tir.evaluate(size, look_up))


def _sums(func: tirx.PrimFunc) -> list[tuple[list[tir.Expr], list[tir.Expr]]]:
    """The extents of each sum of products, and of its rows.

    Of the hand-scheduled, only experts have large ones.
    """
    if tir.is_scheduled(func):
        if not looks_like_experts(func):
            return []
        if any(loop.thread_binding is not None for loop in tir.find(func.body, tirx.For)):
            x, output = func.params[0], func.params[-1]
            return [([*x.shape, output.shape[1]], [x.shape[0]])]
    sums = []
    for block in (it for it in tir.find(func.body, tir.Block) if it.init is not None):
        if products := list(filter(_multiplies_arrays, tir.find(block.body, tirx.Mul))):
            sums.append(([it.dom.extent for it in block.iter_vars], _rows(block, products[-1])))
    return sums


def _rows(block: tir.Block, product: tirx.Mul) -> list[tir.Expr]:
    """The extents of the result's axes along which the weights stay the same."""
    axes = [it for it in block.iter_vars if it.iter_type == tirx.IterVar.DataPar]
    weights = [it for it in (product.a, product.b) if tir.uses(it, [n.var for n in axes[-1:]])]
    return [it.dom.extent for it in axes if not tir.uses(weights, [it.var])]


def _multiplies_arrays(product: tirx.Mul) -> bool:
    return all(tir.find(factor, tir.Load) for factor in (product.a, product.b))
