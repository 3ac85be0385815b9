"""Runs each function that the rules take, on every branch of its dispatch, against float64."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from tvm.target import Target

from dlight_ext import tir
from dlight_ext.devices import Remote
from dlight_ext.errors import DlightExtError, InputError, SetupError
from dlight_ext.measure import sides
from dlight_ext.measure.check.case import Case, Check
from dlight_ext.measure.check.session import About, Session
from dlight_ext.measure.check.spans import Span, spans
from dlight_ext.measure.progress import track
from dlight_ext.measure.reference.nests import NoReferenceError
from dlight_ext.options import Options
from dlight_ext.rules.base import Compiled
from dlight_ext.rules.catalog import compile_function
from dlight_ext.support.child import Child
from dlight_ext.tir import tirx

# Multiply-adds in one call: some seconds' worth on each stand-in.
_EMULATOR_WORK, _STAND_IN_WORK = 4e8, 2e10
# Elements of the arguments that grow with the rows. The reference holds some in float64.
_MOST_ELEMENTS = 2**27
# Stands in for a vocabulary where that is too slow. It is a multiple of no tile.
_FEW_COLUMNS = 1003
_BUILD_SECONDS = 1800
# The reference and the emulator each do several times this many turns of a loop in a second.
_SLOWEST_RATE = 5e6


@dataclass(eq=False)
class Function:
    """Structurally equal functions, and what was found. `asked` are the user's row counts."""

    names: list[str]
    compiled: Compiled
    asked: list[int] = field(default_factory=list)
    # Each with the size of a symbolic N, if there is one.
    checks: list[tuple[Check, int | None]] = field(default_factory=list)
    not_covered: list[str] = field(default_factory=list)
    reproducer: str | None = None

    @property
    def failed(self) -> tuple[Check, int | None] | None:
        """The failed check with the fewest rows."""
        failures = [(check, columns) for check, columns in self.checks if check.failure]
        return min(failures, key=lambda pair: pair[0].rows, default=None)

    def report(self) -> dict[str, Any]:
        checks = sorted(self.checks, key=lambda pair: pair[0].rows)
        return {
            **asdict(self.compiled.decision),
            "function": self.names[0],
            "same_as": self.names[1:],
            "checks": [{**asdict(check), "columns": columns} for check, columns in checks],
            "not_covered": self.not_covered,
            "failure": self.failed and "at {0.rows} rows, {0.failure}".format(self.failed[0]),
            "reproducer": self.reproducer,
        }


def taken_functions(
    functions: Iterable[tuple[str, tirx.PrimFunc]], target: Target, rows: Mapping[str, int] = {}
) -> list[Function]:
    """Those that the rules take, each once. `rows` has a row count to add for some, by name."""
    groups: dict[str, list[tuple[tirx.PrimFunc, list[str]]]] = {}
    for name, func in functions:
        bare = func.without_attr("global_symbol").without_attr("target")
        similar = groups.setdefault(tir.hash_of(bare), [])
        if not any(tir.same(bare, other) for other, _ in similar):
            similar.append((bare, []))
        next(names for other, names in similar if tir.same(bare, other)).append(name)
    taken = []
    for func, names in (group for similar in groups.values() for group in similar):
        with target, sides.building(sides.OURS):
            compiled = compile_function(func, target, Options.current(), names[0])
        if compiled.plan:
            taken.append(Function(names, compiled, [rows[name] for name in names if name in rows]))
    return taken


@dataclass
class Verification:
    """`columns` is the size of a symbolic N. With `full`, a stand-in is spared no work."""

    functions: Sequence[Function]
    target: Target
    columns: int
    full: bool = False
    device: About = field(init=False)

    def run(self, remote: Remote | None, patience: float, only_asked: bool = False) -> None:
        """A small call gets `patience` seconds. What was found stays, even if this raises."""
        self._remote, self._patience = remote, patience
        for function in self.functions:
            for rows in function.asked:
                with suppress(NoReferenceError):
                    Case(function.compiled.func, rows, self.columns).require_memory()
        with Child("the process that ran it", partial(Session, self.target)) as self._child:
            self.device = self._child.call(Session.open, remote)
            for function in track(self.functions, "Verifying"):
                try:
                    self._verify(function, only_asked)
                except NoReferenceError as error:
                    function.not_covered.append(str(error))

    def _check(self, scheduled: tirx.PrimFunc, case: Case, side: str) -> Check:
        """A function that does not build or run is a failed check. A lost device raises."""
        timeout = self._patience + case.work()[0] / _SLOWEST_RATE
        if not self._child.is_running:
            self._child.call(Session.open, self._remote)
        try:
            library = self._child.call(Session.build, scheduled, timeout=_BUILD_SECONDS)
            return self._child.call(Session.verify, library, case, side, timeout=timeout)
        except (InputError, SetupError):
            raise
        except DlightExtError as error:
            # After a fault, a CUDA context or an RPC session is of no further use.
            self._child.stop()
            return Check(case.rows, None, None, str(error))

    def _verify(self, function: Function, only_asked: bool) -> None:
        func, scheduled = function.compiled.func, function.compiled.scheduled
        is_symbolic = Case(func, 1).has_symbolic_columns

        def passes(rows: int, columns: int, span: Span) -> bool:
            check = self._check(scheduled, Case(func, rows, columns), span.side)
            function.checks.append((check, columns if is_symbolic else None))
            return check.failure is None

        for span in spans(function.compiled, self.columns):
            asked = [rows for rows in function.asked if span.serves(rows)]
            good, left_out = span.first - 1, 0
            for rows in sorted({*asked, *([] if only_asked else span.samples)}):
                is_needed = rows in asked or not function.checks
                columns = self.columns if is_needed else self._affordable(func, rows)
                if columns is None:
                    left_out = rows
                    continue
                if not passes(rows, columns, span):
                    while not only_asked and rows - good > 1:
                        middle = (good + rows) // 2
                        is_right = passes(middle, columns, span)
                        good, rows = (middle, rows) if is_right else (good, middle)
                    return
                good = rows
            if left_out:
                part = f", past {good}" if left_out > good else f", at {left_out}"
                part = part if good >= span.first else ""
                function.not_covered.append(f"the branch for {span} rows{part}")

    def _affordable(self, func: tirx.PrimFunc, rows: int) -> int | None:
        """The size of a symbolic N for a call that is not too large, if there is such a call."""
        limit = _STAND_IN_WORK if self.device.reports_speed else _EMULATOR_WORK
        if self.full or not self.device.is_stand_in:
            limit = math.inf
        for columns in (self.columns, min(self.columns, _FEW_COLUMNS)):
            turns, elements = Case(func, rows, columns).work()
            if turns <= limit and elements <= _MOST_ELEMENTS:
                return columns
        return None
