"""MLC-LLM's hand-written kernels, which are in an earlier dialect of TVMScript."""

from typing import Any

from tvm import s_tir, tirx
from tvm.script import tirx as T
from tvm.tirx.script.parser import entry

from dlight_ext import tir
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function


def read_earlier_dialect(package: str = "mlc_llm") -> None:
    """Let the kernels that `package` defines from now on be parsed as their authors meant."""

    @replaces(entry, "parse")
    def parse(original: Function, program: Any, *args: Any, **kwargs: Any) -> Any:
        if getattr(program, "__module__", "").partition(".")[0] != package:
            return original(program, *args, **kwargs)
        func = original(program, *args, **kwargs | {"check_well_formed": False})
        if not _is_well_formed(func) or _scalars_outside_threads(func):
            func = _with_bindings(func)
        if kwargs.get("check_well_formed", True):
            s_tir.analysis.verify_well_formed(func)
        return func

    for name in ("reads", "writes"):
        replaces(T, name)(_inferred_if_misplaced)


def _inferred_if_misplaced(declare: Function, *regions: Any) -> None:
    """TVM refuses `T.reads` and `T.writes` under an `if`. Without them it infers the regions."""
    try:
        declare(*regions)
    except ValueError as error:
        if "did occur within the block" not in str(error):
            raise


def _is_well_formed(func: tirx.PrimFunc) -> bool:
    return bool(s_tir.analysis.verify_well_formed(func, assert_mode=False))


def _scalars(root: Any) -> set[tir.Buffer]:
    buffers = (allocation.buffer for allocation in tir.find(root, tirx.AllocBuffer))
    return {b for b in buffers if b.scope() == "local" and [*map(tir.constant, b.shape)] == [1]}


def _scalars_outside_threads(func: tirx.PrimFunc) -> set[tir.Buffer]:
    """TVM would put these in the device's memory, and have the host write to them."""
    threads = [loop for loop in tir.find(func.body, tirx.For) if loop.thread_binding is not None]
    return _scalars(func.body) - _scalars(threads) if threads else set()


def _with_bindings(func: tirx.PrimFunc) -> tirx.PrimFunc:
    """`x = value` used to bind a name, and now fills a buffer. Bind those never assigned again."""
    stored = [store.buffer for store in tir.find(func.body, tirx.BufferStore)]
    once = {buffer for buffer in _scalars(func.body) if sum(map(buffer.same_as, stored)) == 1}
    names: dict[tir.Buffer, tir.Var] = {}

    def bind(sequence: tirx.SeqStmt) -> tirx.Stmt:
        steps: list[tirx.Stmt] = []
        for step in sequence.seq:
            is_assignment = isinstance(step, tirx.BufferStore) and step.buffer in once
            if is_assignment and steps and _allocates(steps[-1], step.buffer):
                names[step.buffer] = tirx.Var(step.buffer.name, step.value.ty)
                steps[-1] = tirx.Bind(names[step.buffer], step.value)
            else:
                steps.append(step)
        return tirx.stmt_seq(*steps)

    body = tir.rewrite(func.body, tirx.SeqStmt, bind)
    body = tir.rewrite(body, tir.Load, lambda load: names.get(load.source, load))
    return func.with_body(tir.rewrite(body, s_tir.SBlock, _with_outer_regions))


def _allocates(step: tirx.Stmt, buffer: tir.Buffer) -> bool:
    return isinstance(step, tirx.AllocBuffer) and step.buffer.same_as(buffer)


def _with_outer_regions(block: s_tir.SBlock) -> s_tir.SBlock:
    """Infer the block's regions again. TVM's parser lists the block's own scalars among them."""
    listed = {region.source for region in (*block.reads, *block.writes)}
    outer = {buffer: buffer for buffer in listed - _scalars(block.body)}
    reads, writes = s_tir.analysis.get_sblock_read_write_region(block, outer)
    return s_tir.SBlock(
        block.iter_vars,
        reads,
        writes,
        block.name_hint,
        block.body,
        init=block.init,
        alloc_buffers=block.alloc_buffers,
        match_buffers=block.match_buffers,
        annotations=block.annotations,
    )
