"""MLC-LLM's linears and embeddings over a checkpoint's own codes."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from tvm import te, tirx
from tvm.relax.frontend import nn

from dlight_ext.errors import InputError
from dlight_ext.workloads import STORED, linear_op
from dlight_ext.workloads.formats.stored import DTYPE, Encoding, format_of, without_order
from dlight_ext.workloads.llama import kernels
from dlight_ext.workloads.model_files import Count

# TVM's fusion then treats the function as a matmul, and gives it the elementwise work after it.
_LIKE_A_MATMUL = {"op_pattern": 4}
_OPAQUE = {"op_pattern": 8}


class Part(Struct, omit_defaults=True):
    """Adjacent rows of a layer that are stored alike. Without an encoding they are plain."""

    rows: Count
    encoding: Encoding | None = None


# For each layer that has codes, by its name in MLC-LLM's model.
Layout = dict[str, list[Part]]


def parameter_names(parts: list[Part], index: int) -> list[str]:
    """They spell the encoding, because the runtime checks a weight's name, and not its shape.

    So a library refuses the weights of another checkpoint, unless they are stored alike.
    """
    words = [f"rows{parts[index].rows}"] * (len(parts) > 1)
    if it := parts[index].encoding:
        words += [f"{it.code}_{it.bits}", f"g{it.group_size or 0}", it.zero]
        words += ["steps"] * it.has_steps + ["sorted"] * it.is_sorted
    return ["_".join([tensor.name, *words]) for tensor in format_of(it).tensors(1, 1)]


@dataclass
class StoredQuantize:
    """An entry for MLC-LLM's table of quantizations."""

    name: str = STORED
    kind: str = STORED
    model_dtype: str = DTYPE
    layout: Layout = field(default_factory=dict, repr=False)

    def quantize_model(self, model: nn.Module) -> nn.Module:
        layout, unseen = self.layout, set(self.layout)

        class Mutator(nn.Mutator):
            def visit_module(self, name: str, node: nn.Module) -> Any:
                if name not in layout:
                    return self.visit(name, node)
                if not isinstance(node, nn.Linear | nn.Embedding):
                    raise InputError(f"{name} is quantized, and is no linear layer or embedding")
                unseen.remove(name)
                return (_Linear if isinstance(node, nn.Linear) else _Embedding)(node, layout[name])

        model.to(self.model_dtype)
        model = Mutator().visit("", model)
        if unseen:
            raise InputError(f"the model has no layer {min(unseen)}: run gen_config again")
        return model


class _Matrix(nn.Module):
    def __init__(self, part: Part, names: list[str], whole: nn.Parameter) -> None:
        self.names = tuple(names)
        self.format, (rows, self.depth) = format_of(part.encoding), whole.shape
        # A vocabulary's size stays symbolic, or MLC-LLM would set aside a whole chunk's logits.
        self.rows = part.rows if isinstance(rows, int) else None
        tensors = self.format.tensors(self.rows or rows, self.depth)
        for name, tensor in zip(names, tensors, strict=True):
            parameter = nn.Parameter(tensor.shape, tensor.dtype)
            parameter.attrs = dict(whole.attrs)
            setattr(self, name, parameter)

    def stored(self) -> list[nn.Tensor]:
        return [getattr(self, name) for name in self.names]

    def forward(self, x: nn.Tensor, dtype: str) -> nn.Tensor:
        format, stored = self.format, self.stored()
        if unsorted := without_order(format):
            format, x = unsorted, nn.take(x, stored.pop(), axis=x.ndim - 1)

        def linear(*operands: te.Tensor) -> te.Tensor:
            n = self.rows or operands[0].shape[0]
            return linear_op.linear(format, operands[:-1], operands[-1], n, dtype)

        return nn.tensor_expr_op(linear, "stored_linear", [*stored, x], attrs=_LIKE_A_MATMUL)


def _matrices(parts: list[Part], whole: nn.Parameter) -> nn.ModuleList:
    return nn.ModuleList(
        [_Matrix(part, parameter_names(parts, index), whole) for index, part in enumerate(parts)]
    )


class _Linear(nn.Module):
    def __init__(self, layer: nn.Linear, parts: list[Part]) -> None:
        self.parts = _matrices(parts, layer.weight)
        self.bias, self.out_dtype = layer.bias, layer.out_dtype

    def forward(self, x: nn.Tensor) -> nn.Tensor:
        results = [part(x, self.out_dtype or DTYPE) for part in self.parts]
        y = results[0] if len(results) == 1 else nn.concat(results, dim=-1)
        return y if self.bias is None else y + self.bias


class _Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding, parts: list[Part]) -> None:
        self.parts = _matrices(parts, layer.weight)

    def forward(self, tokens: nn.Tensor) -> nn.Tensor:
        (table,) = self.parts
        words = table.rows or tirx.Var("vocab_size", "int64")
        func = kernels.embedding(table.format, words, table.depth)
        flat = tokens if tokens.ndim == 1 else nn.reshape(tokens, [-1])
        rows = nn.tensor_ir_op(
            func.without_attr("global_symbol").with_attrs(_OPAQUE),
            "stored_embedding",
            [*table.stored(), flat],
            nn.Tensor.placeholder([flat.shape[0], table.depth], DTYPE),
        )
        return rows if tokens.ndim == 1 else nn.reshape(rows, [*tokens.shape, table.depth])

    def lm_head_forward(self, x: nn.Tensor) -> nn.Tensor:
        return self.parts[0](x, "float32")
