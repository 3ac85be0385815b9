"""Which multi-row linears and gathers of MLC-LLM's models our rules take, and if they build."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tvm import s_tir, tirx

from dlight_ext import tir
from dlight_ext.errors import DlightExtError, InputError
from dlight_ext.mlc import compiling
from dlight_ext.mlc.coverage.configs import MODEL_CONFIGS
from dlight_ext.mlc.coverage.scratch import scratch_is_planned
from dlight_ext.mlc.platforms import require_compiler
from dlight_ext.mlc.worker import Worker, describe_failure
from dlight_ext.options import Options
from dlight_ext.targets import parse_target

TARGETS = ("adreno", "cuda")
_QUANTIZATIONS = ("q4f16_0", "q4f16_1", "q3f16_1", "q0f16")
# Quantization and number of tensor-parallel shards.
_ONLY_FOR_LLAMA = (("q4f16_autoawq", 1), ("q4f16_1", 2))


@dataclass(frozen=True)
class Case:
    target: str
    model: str
    quantization: str
    shards: int = 1


@dataclass(frozen=True)
class Outcome:
    """`linears` is None if MLC-LLM failed before our rules, and `compiles` if it was not tried."""

    linears: int | None = None
    missed: dict[str, str] = field(default_factory=dict)  # The reason, by function.
    unplanned: tuple[str, ...] = ()  # Our functions whose scratch is not in the memory plan.
    compiles: bool | None = None
    stock_compiles: bool | None = None  # Tried only after a failure with our rules.
    error: str | None = None
    gathers: int | None = None  # Embeddings among them.
    missed_gathers: dict[str, str] = field(default_factory=dict)
    experts: int | None = None  # Matmuls of experts, which `linears` includes.

    @property
    def gathers_taken(self) -> int | None:
        return None if self.gathers is None else self.gathers - len(self.missed_gathers)

    @property
    def taken(self) -> int | None:
        return None if self.linears is None else self.linears - len(self.missed)

    @property
    def is_broken_by_us(self) -> bool:
        return self.error is not None and bool(self.stock_compiles)


def select_cases(
    targets: Sequence[str] = (), models: Sequence[str] = (), quantizations: Sequence[str] = ()
) -> list[Case]:
    """The table's cases, narrowed by each filter that is not empty."""
    for target in targets:
        parse_target(target)
    models = _known("model", models, list(MODEL_CONFIGS))
    quantizations = _known("quantization", quantizations, [*_QUANTIZATIONS, "q4f16_autoawq"])
    cases = [
        Case(target, model, quantization, shards)
        for target in dict.fromkeys(targets or TARGETS)
        for model in models
        for quantization, shards in _formats(model)
        if quantization in quantizations
    ]
    if not cases:
        raise InputError("no case is left: q4f16_autoawq is for the Llama models only")
    return cases


def _known(kind: str, chosen: Sequence[str], names: list[str]) -> list[str]:
    chosen = [name.strip() for name in chosen]
    for name in chosen:
        if name.lower() not in map(str.lower, names):
            raise InputError(f"unknown {kind} {name!r}: the table has {', '.join(names)}")
    return [name for name in names if not chosen or name.lower() in map(str.lower, chosen)]


def _formats(model: str) -> list[tuple[str, int]]:
    is_llama = MODEL_CONFIGS[model]["model_type"] == "llama"
    return [*((name, 1) for name in _QUANTIZATIONS), *(_ONLY_FOR_LLAMA if is_llama else ())]


def measure(cases: Sequence[Case], decisions_only: bool = False) -> Iterator[Outcome]:
    """Yield each case's outcome. One child does them all: stock's CUDA rules are slow to import."""
    options = Options.current()
    with Worker() as worker:
        for case in () if decisions_only else cases:
            require_compiler(parse_target(case.target))
        for case in cases:
            config = MODEL_CONFIGS[case.model] | {
                "quantization": case.quantization,
                "tensor_parallel_shards": case.shards,
            }
            job = compiling.Job(config, str(parse_target(case.target)), options)
            outcome = _attempt(worker, job, decisions_only)
            if outcome.error is not None:
                stock = replace(job, options=replace(options, enabled=False))
                stock_works = _attempt(worker, stock, decisions_only).error is None
                outcome = replace(outcome, stock_compiles=stock_works)
            yield outcome


def _attempt(worker: Worker, job: compiling.Job, decisions_only: bool) -> Outcome:
    worker.call(int)  # An installation that cannot import MLC-LLM is no case's outcome.
    try:
        return worker.call(_run, job, decisions_only)
    except DlightExtError as crash:
        return Outcome(compiles=False, error=str(crash))


def _run(job: compiling.Job, decisions_only: bool) -> Outcome:
    trace = compiling.Trace()
    try:
        compiling.run(job, "rules" if decisions_only else "library", trace)
    except Exception as error:
        return replace(count(trace), compiles=False, error=describe_failure(error))
    return replace(count(trace), compiles=None if decisions_only else True)


def count(trace: compiling.Trace) -> Outcome:
    """Count from the modules themselves, so that what our matcher overlooks shows as a miss."""
    if trace.before is None or trace.after is None:
        return Outcome()
    offered = {
        name.name_hint: func
        for name, func in trace.before.functions_items()
        if isinstance(func, tirx.PrimFunc)
    }
    # By MLC-LLM's own names for them.
    experts = [name for name in offered if re.search("group_gemm|moe_.*gemv", name)]
    plain = {name: func for name, func in offered.items() if not tir.is_scheduled(func)}
    linears = [
        name
        for name in offered
        if name in experts or (name in plain and is_multi_row_linear(plain[name]))
    ]
    gathers = [name for name, func in plain.items() if is_gather(func)]
    reasons = {decision.function: decision.reason for decision in trace.decisions}
    taken = {it.function for it in trace.decisions if it.rule}
    before, after = trace.before, trace.after

    def missed(names: list[str]) -> dict[str, str]:
        # A repair changes a function too, and leaves it stock's.
        left = (it for it in sorted(names) if it not in taken or tir.same(after[it], before[it]))
        return {name: reasons.get(name) or "the rules made no decision" for name in left}

    unplanned = sorted(name for name, planned in scratch_is_planned(trace).items() if not planned)
    return Outcome(
        linears=len(linears),
        missed=missed(linears),
        unplanned=tuple(unplanned),
        gathers=len(gathers),
        missed_gathers=missed(gathers),
        experts=len(experts),
    )


def is_gather(func: tirx.PrimFunc) -> bool:
    """Whether nothing is summed, and a block stores a value from a position that it has loaded."""
    blocks = tir.find(func.body, s_tir.SBlock)
    kinds = [axis.iter_type for block in blocks for axis in block.iter_vars]
    return tirx.IterVar.CommReduce not in kinds and any(
        isinstance(block.body, tirx.BufferStore)
        and any(tir.find(it.indices, tir.Load) for it in tir.find(block.body.value, tir.Load))
        for block in blocks
    )


def is_multi_row_linear(func: tirx.PrimFunc) -> bool:
    """Whether a block sums a product whose two factors each run along output axes of their own."""
    return any(_is_matrix_product(block) for block in tir.find(func.body, s_tir.SBlock))


def _is_matrix_product(block: s_tir.SBlock) -> bool:
    summed = {it.var for it in block.iter_vars if it.iter_type == tirx.IterVar.CommReduce}
    outputs = {it.var for it in block.iter_vars if tir.constant(it.dom.extent) != 1} - summed
    for product in tir.find(block.body, tirx.Mul) if summed else ():
        left, right = (_indexed_by(factor) for factor in (product.a, product.b))
        if left & right & summed and (left - right) & outputs and (right - left) & outputs:
            return True
    return False


def _indexed_by(expr: tirx.Expr) -> set[tirx.Var]:
    return set(tir.find([load.indices for load in tir.find(expr, tir.Load)], tirx.Var))
