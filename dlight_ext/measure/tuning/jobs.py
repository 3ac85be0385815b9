"""What there is to tune: a job for each workload and row count."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tvm import IRModule
from tvm.target import Target

from dlight_ext import targets
from dlight_ext.measure.bench.shapes import Shape
from dlight_ext.measure.check.trial import DEFAULT_COLUMNS
from dlight_ext.options import Options
from dlight_ext.records import STOCK, Entry
from dlight_ext.rules.catalog import plan_for
from dlight_ext.rules.linear import LinearPlan
from dlight_ext.rules.plan import Plan
from dlight_ext.rules.tuned import kernels_version
from dlight_ext.tir import tirx
from dlight_ext.workloads.formats import Quantization
from dlight_ext.workloads.kinds import kernel_workload, rows_of

# Another config has to beat the default by this factor, or noise would fill a library with them.
_MARGIN = 1.02


@dataclass(frozen=True, eq=False)
class Job:
    """`columns` is the size of a symbolic N."""

    plan: Plan
    rows: int
    columns: int = DEFAULT_COLUMNS

    @property
    def names(self) -> list[str]:
        """Stock, the default, then the other candidates."""
        return [STOCK, *self.plan.candidates(self.rows)]

    def candidate(self, name: str) -> tirx.PrimFunc:
        if name == STOCK:
            return self.plan.stock
        return self.plan.build([self.plan.candidates(self.rows)[name]])

    def blank_entry(self, device: str, stand_in: bool) -> Entry:
        plan, target = self.plan, targets.short_name(self.plan.target)
        return Entry(
            plan.workload, plan.form, self.rows, target, device, stand_in, kernels_version(), ""
        )

    def decided(self, entry: Entry, seconds: Mapping[str, float]) -> Entry:
        """The entry with these times and their winner, which is never slower than stock."""
        best, default = min(seconds, key=seconds.__getitem__, default=""), self.names[1]
        if best != STOCK and default in seconds:
            bar = min(_MARGIN * seconds[best], seconds.get(STOCK, seconds[default]))
            best = default if seconds[default] <= bar else best
        return replace(entry, best=best, seconds=dict(seconds), suspects=[])


def model_jobs(
    mod: IRModule, target: Target, vocab: int, options: Options, rows: Sequence[int] = ()
) -> list[Job]:
    """Fixed row counts come first. `rows` replaces the counts at which symbolic ones are tuned."""
    functions = sorted(mod.functions_items(), key=lambda item: item[0].name_hint)
    plans = [plan for _, func in functions if (plan := plan_for(func, target, options))]
    ranked = [
        ((not isinstance(plan, LinearPlan), plan.fixed_rows is None, rank), Job(plan, count, vocab))
        for plan in plans
        for rank, count in enumerate(_row_counts(plan, rows))
    ]
    return _distinct(job for _, job in sorted(ranked, key=lambda pair: pair[0]))


def shape_jobs(
    shapes: Sequence[Shape],
    kernel: str,
    quantization: Quantization,
    target: Target,
    options: Options,
) -> list[Job]:
    jobs = []
    for shape in shapes:
        func = kernel_workload(kernel, quantization, shape, target).prim_func()
        if plan := plan_for(func, target, options):
            jobs.append(Job(plan, rows_of(kernel, shape) // plan.groups))
    return _distinct(jobs)


def _distinct(jobs: Iterable[Job]) -> list[Job]:
    """One job for each entry, without those in which nothing is left to choose."""
    found: dict[object, Job] = {}
    for job in jobs:
        if job.plan.candidates(job.rows):
            found.setdefault(job.blank_entry("", False).key, job)
    return list(found.values())


def _row_counts(plan: Plan, chosen: Sequence[int]) -> Sequence[int]:
    if plan.fixed_rows is not None:
        return [plan.fixed_rows] if plan.fixed_rows else []
    return plan.rows_to_tune(chosen)
