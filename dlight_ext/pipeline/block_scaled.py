"""Products of float8 with a scale for each block, as in Qwen3-FP8 and DeepSeek, in plain loops."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tvm import te

from dlight_ext import tir
from dlight_ext.patterns.experts import in_loop_over_experts
from dlight_ext.tir import tirx

# The attribute that has the blocks' sizes, in a function of experts.
BLOCKS = "dlight_ext.blocks"


@dataclass(frozen=True)
class BlockScaled:
    """The weights have a scale for each `block_n` by `block_k`, and a row one per `block_k`."""

    n: int
    k: int
    block_n: int = 128
    block_k: int = 128
    dtype: str = "float8_e4m3fn"
    out_dtype: str = "bfloat16"

    @property
    def blocks(self) -> tuple[int, int]:
        return -(-self.n // self.block_n), -(-self.k // self.block_k)

    def linear(self, rows: int | None = None) -> tirx.PrimFunc:
        """Parameters, here and below: x, its scales, w, its scales, and last the output."""
        return te.create_prim_func(self._tensors([_size(rows)], [], lambda at: []))

    def batched(self, count: int, rows: int | None = None) -> tirx.PrimFunc:
        """The rows' scales are transposed, as [batch][block][row]."""
        leading = [_size(count), _size(rows)]
        return te.create_prim_func(self._tensors(leading, [count], lambda at: at[:1]))

    def experts(self, count: int) -> tirx.PrimFunc:
        """For rows that are sorted by expert. The experts' starts come before the output."""
        expert = tirx.Var("expert", "int64")
        *operands, y = self._tensors([_size(None)], [count], lambda at: [expert])
        starts = te.placeholder([_size(count + 1)], "int32", "starts")
        func = in_loop_over_experts(te.create_prim_func([*operands, starts, y]), expert)
        return func.with_attr(BLOCKS, [self.block_n, self.block_k])

    def _tensors(
        self, leading: list[tir.Expr], stack: list[int], matrix: Callable[[list[Any]], list[Any]]
    ) -> list[te.Tensor]:
        """`matrix` picks from the `stack`, given a row's indices."""

        def placed(row: list[Any], block: Any) -> list[Any]:
            return [*row, block] if len(row) == 1 else [row[0], block, row[1]]

        x = te.placeholder([*leading, _size(self.k)], self.dtype, "x")
        x_scale = te.placeholder(placed(leading, _size(self.blocks[1])), "float32", "x_scale")
        w = te.placeholder([*map(_size, (*stack, self.n, self.k))], self.dtype, "w")
        w_scale = te.placeholder([*map(_size, (*stack, *self.blocks))], "float32", "w_scale")
        k, shape = te.reduce_axis((_size(0), _size(self.k)), "k"), [*leading, _size(self.n)]

        def dot(*at: tir.Var) -> tir.Expr:
            (*row, n), block = at, k // self.block_k
            left = x(*row, k).astype("float32") * x_scale(*placed(row, block))
            scale = w_scale(*matrix(row), n // self.block_n, block)
            return te.sum(left * (w(*matrix(row), n, k).astype("float32") * scale), k)

        sums = te.compute(shape, dot, "sums")
        y = te.compute(shape, lambda *at: sums(*at).astype(self.out_dtype), "y")
        return [x, x_scale, w, w_scale, y]


def _size(size: int | None) -> tir.Expr:
    return tirx.Var("m", "int64") if size is None else tir.cast(size, "int64")
