"""Transposed float16 activations in an image, which an Adreno reads through its texture cache."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.adreno.transpose import Transposed
from dlight_ext.gpu.tiles import Fragment, Tile
from dlight_ext.tir import ir, tirx

_SCOPE = "global.texture"
# In DLPack's codes. A phone has one OpenCL device.
_DEVICE, _FLOAT16 = (4, 0), (2, 16)
# Four float16. A wider texel is read as float32, which need not keep its bits.
_TEXEL, _TEXEL_BITS = 4, 64
# OpenCL promises images of this side, which hold a whole batch.
_SIDE = 2048
MOST_ELEMENTS = _SIDE * _SIDE * _TEXEL


@dataclass(frozen=True, eq=False)
class TransposedImage(Transposed):
    """`lines` only gives the size. Relax cannot plan an image, so each call makes and frees it."""

    image: tir.Var

    @classmethod
    def instead_of(cls, transposed: Transposed) -> "TransposedImage":
        pointer = ir.PointerType(ir.PrimType("float16"), _SCOPE)
        return cls(**vars(transposed), image=tir.Var("image", pointer))

    def around(self, kernels: tirx.Stmt) -> tirx.Stmt:
        """The runtime's own functions, as TVM's intrinsic for them does not lower."""
        height = b.ceildiv(self.lines.shape[0], _SIDE * _TEXEL)
        sizes = [tir.cast(it, "int64") for it in (_SIDE, height, 1)]
        shape = tirx.op.tvm_stack_make_shape(*sizes)
        described = *_DEVICE, *_FLOAT16, _SCOPE, len(sizes), shape, _TEXEL_BITS
        made = _call(self.image.ty, "tvm_call_packed", "device_api.opencl.alloc_nd", *described)
        freed = tirx.call_packed("device_api.opencl.free_nd", *_DEVICE, _SCOPE, self.image)
        return tirx.stmt_seq(tirx.Bind(self.image, made), kernels, tirx.Evaluate(freed))

    def read(self, first: tir.Expr, offset: b.Index, count: int) -> tir.Expr:
        cells, texel = Fragment("texels", [count], "float16"), ir.PrimType(f"float16x{_TEXEL}")
        for at in range(0, count, _TEXEL):
            place = self._place(first, offset + at)
            value = _call(texel, "texture2d_load", *place, b.vector(0, _TEXEL))
            cells[b.vector(at, _TEXEL)] = value
        return cells[:]

    def write(self, first: tir.Expr, line: Tile) -> None:
        for at in range(0, len(line), _TEXEL):
            # Named, or TVM stores an earlier value whose source reads the same.
            value = b.let("texel", line[b.vector(at, _TEXEL)])
            b.evaluate(_call(self.image.ty, "texture2d_store", *self._place(first, at), value))

    def _place(self, first: tir.Expr, offset: b.Index) -> list[tir.Expr]:
        texel = first // _TEXEL
        place = texel % _SIDE + offset // _TEXEL, texel // _SIDE, 0, _TEXEL_BITS
        return [self.image, *(tir.cast(it, "int32") for it in place)]


def _call(type: ir.Type, name: str, *arguments: tir.Expr | int | str) -> tir.Expr:
    return tirx.call_intrin(type, f"tirx.{name}", *arguments)
