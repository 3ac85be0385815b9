"""An unscheduled PrimFunc as a list of stages, each of which defines one whole buffer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.tir import ir, tirx

# Inlining repeats a value for each of its uses, so a chain of reuses grows exponentially.
_MAX_INLINED_LOADS = 64
_COMBINERS = tirx.Add | tirx.Mul | tirx.Max | tirx.Min | tirx.And | tirx.Or


@dataclass(frozen=True, eq=False)
class Axis:
    """A variable that runs from 0 to `extent`."""

    var: tir.Var
    extent: tir.Expr

    @property
    def size(self) -> int | None:
        """The extent, or None if it is symbolic."""
        return tir.constant(self.extent)


@dataclass(frozen=True, eq=False)
class Stage:
    """`buffer[axes] = value`, or its sum over `reduced`. Axes of extent 1 appear as index 0.

    Only `read_blocks` gives reductions other than a sum from 0. Those have an `initial` value.
    """

    name: str
    buffer: tir.Buffer
    axes: tuple[Axis, ...]
    reduced: tuple[Axis, ...]
    value: tir.Expr
    combiner: type = tirx.Add
    initial: tir.Expr | None = None

    def at(self, indices: Sequence[tir.Expr]) -> tir.Expr:
        positions = {axis.var: index for axis, index in zip(self.axes, indices, strict=True)}
        return tir.substitute(self.value, positions)


def read_stages(func: tirx.PrimFunc) -> list[Stage]:
    """The function's sums and outputs, in order, with all other stages inlined into them."""
    stages = read_blocks(func)
    for stage in stages:
        if stage.combiner is not tirx.Add:
            raise Refusal(f"it is not a matmul: block {stage.name} reduces, but not by summing")
        if stage.initial is not None:
            raise Refusal(f"block {stage.name} does not sum from 0: add the first value afterwards")
    return inline_stages(func, stages)


def read_blocks(func: tirx.PrimFunc) -> list[Stage]:
    """A stage for each block, as written."""
    root = _root_block(func)
    nests = list(root.body) if isinstance(root.body, tirx.SeqStmt) else [root.body]
    stages = [_read_stage(nest) for nest in nests]
    _check_buffers(func, root, stages)
    return stages


def inline_stages(func: tirx.PrimFunc, stages: list[Stage]) -> list[Stage]:
    """Keep the reductions and the outputs."""
    inlined: dict[tir.Buffer, Stage] = {}
    kept = []
    for stage in stages:
        value = tir.rewrite(
            stage.value,
            tir.Load,
            lambda load: inlined[load.source].at(load.indices) if load.source in inlined else load,
        )
        if len(tir.find(value, tir.Load)) > _MAX_INLINED_LOADS:
            raise Refusal(f"block {stage.name} is too large to inline: fuse fewer operators")
        stage = replace(stage, value=value)
        if not stage.reduced:
            inlined[stage.buffer] = stage
        if stage.reduced or stage.buffer in set(func.params):
            kept.append(stage)
    return kept


def _root_block(func: tirx.PrimFunc) -> tir.Block:
    if not isinstance(func.body, tir.Realize):
        raise Refusal("it is not made of schedulable blocks")
    root = func.body.block
    if root.iter_vars or root.match_buffers or tir.constant(func.body.predicate) != 1:
        raise Refusal("its root block has axes, buffer views or a predicate")
    return root


def _check_buffers(func: tirx.PrimFunc, root: tir.Block, stages: list[Stage]) -> None:
    for buffer in [*filter(tirx.is_buffer_var, func.params), *root.alloc_buffers]:
        if buffer.scope() != "global":
            raise Refusal(f"{buffer.name} is in {buffer.scope()} memory, not plain global memory")
        if buffer.strides or tir.constant(buffer.elem_offset) != 0:
            raise Refusal(f"{buffer.name} has strides or an offset: pass a contiguous tensor")
    written = [stage.buffer for stage in stages]
    if len(set(written)) != len(written):
        raise Refusal("two blocks write the same buffer")
    undefined = {*written, *root.alloc_buffers}
    for stage in stages:
        for load in tir.find(stage.value, tir.Load):
            if load.source in undefined:
                raise Refusal(
                    f"it reads {load.source.name} before writing it, as in-place code does"
                )
        undefined.discard(stage.buffer)


def _read_stage(nest: tirx.Stmt) -> Stage:
    loops: dict[tir.Var, tir.Expr] = {}
    while isinstance(nest, tirx.For):
        plain = nest.kind == tirx.ForKind.SERIAL and tir.constant(nest.min) == 0
        if not plain or (nest.step is not None and tir.constant(nest.step) != 1):
            raise Refusal("its loops are already scheduled, or do not count up from 0")
        loops[nest.loop_var] = nest.extent
        nest = nest.body
    if not isinstance(nest, tir.Realize):
        raise Refusal("it is not a sequence of loop nests with one block each")
    block = nest.block
    if not isinstance(block.body, tir.Store) or block.match_buffers or block.alloc_buffers:
        raise Refusal(f"block {block.name_hint} is not a single assignment")
    _check_binding(nest, loops)

    spatial = _axes(block, tirx.IterVar.DataPar)
    reduced = _axes(block, tirx.IterVar.CommReduce)
    if len(spatial) + len(reduced) != len(block.iter_vars):
        raise Refusal(f"block {block.name_hint} has an axis that is neither spatial nor reduced")
    if tir.uses([block.body, block.init], loops):
        raise Refusal(f"block {block.name_hint} uses a loop variable instead of a block axis")
    is_reduction = reduced or block.init is not None
    value, *how = _reduction(block) if is_reduction else (block.body.value, tirx.Add, None)
    units = {axis.var: 0 for axis in spatial + reduced if axis.size == 1}
    value = _pure(tir.substitute(value, units), block.name_hint)
    axes = _written_axes(block, spatial)
    return Stage(block.name_hint, block.body.buffer, axes, reduced, value, *how)


def _axes(block: tir.Block, kind: int) -> tuple[Axis, ...]:
    return tuple(Axis(it.var, it.dom.extent) for it in block.iter_vars if it.iter_type == kind)


def _check_binding(realize: tir.Realize, loops: dict[tir.Var, tir.Expr]) -> None:
    """The loops must visit each point of the block exactly once."""
    unused = dict(loops)
    exact = tir.constant(realize.predicate) == 1
    for axis, value in zip(realize.block.iter_vars, realize.iter_values, strict=True):
        extent = 1 if tir.constant(value) == 0 else unused.pop(value, None)
        exact = exact and extent is not None and tir.provably_equal(extent, axis.dom.extent)
        exact = exact and tir.constant(axis.dom.min) == 0
    if not exact or any(tir.constant(extent) != 1 for extent in unused.values()):
        raise Refusal(f"block {realize.block.name_hint} does not have one plain loop per axis")


def _written_axes(block: tir.Block, spatial: tuple[Axis, ...]) -> tuple[Axis, ...]:
    """The block's axes in the order of its buffer's, which they must cover exactly."""
    store = block.body
    unused = {axis.var: axis for axis in spatial}
    axes = []
    for index, extent in zip(store.indices, store.buffer.shape, strict=True):
        if tir.constant(index) == 0:
            axis: Axis | None = Axis(tirx.Var("unit", "int64"), tir.cast(1, "int64"))
        else:
            axis = unused.pop(index, None)
        if axis is None or not tir.provably_equal(axis.extent, extent):
            raise Refusal(f"block {block.name_hint} does not write all of {store.buffer.name}")
        axes.append(axis)
    if any(axis.size != 1 for axis in unused.values()):
        raise Refusal(f"block {block.name_hint} writes each element more than once")
    return tuple(axes)


def _reduction(block: tir.Block) -> tuple[tir.Expr, type, tir.Expr | None]:
    """The term, what combines the terms, and the first value unless it is a sum's 0."""
    store, init = block.body, block.init
    total = tir.load(store.buffer, *store.indices)
    terms = [store.value.a, store.value.b] if isinstance(store.value, _COMBINERS) else []
    others = [term for term in terms if not tir.same(term, total)]
    if len(others) != 1 or not _axes(block, tirx.IterVar.CommReduce):
        raise Refusal(f"it is not a matmul: block {block.name_hint} reduces, but not by summing")
    from_constant = (
        isinstance(init, tir.Store)
        and tir.same(tir.load(init.buffer, *init.indices), total)
        and isinstance(init.value, tirx.FloatImm | tirx.IntImm)
    )
    if not from_constant:
        raise Refusal(
            f"block {block.name_hint} does not sum from 0: add the first value afterwards"
        )
    from_zero = isinstance(store.value, tirx.Add) and init.value.value == 0
    return others[0], type(store.value), None if from_zero else init.value


def _pure(value: tir.Expr, block_name: str) -> tir.Expr:
    """The value in a form that is safe to repeat and to move."""
    for call in tir.find(value, ir.Call):
        effect = call.op.get_attr("TCallEffectKind") if isinstance(call.op, ir.Op) else None
        takes_memory = any(
            not isinstance(part.ty, ir.PrimType | ir.StringType) for part in (call, *call.args)
        )
        if effect is None or int(effect) > tirx.CallEffectKind.Pure.value or takes_memory:
            raise Refusal(f"block {block_name} makes a call that may touch memory")
    return tir.rewrite(value, tirx.Let, lambda let: tir.substitute(let.body, {let.var: let.value}))
