"""A kind of kernel, and a range of row counts that it serves."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from dlight_ext import tir
from dlight_ext.tir import tirx

PlanType = TypeVar("PlanType")
Config = TypeVar("Config")


class Code(NamedTuple):
    """Kernels that run in order, and the scratch that they may use."""

    kernels: Sequence[tirx.Stmt]
    scratch: Sequence[tir.Buffer | None] = ()


class Family(ABC, Generic[PlanType, Config]):
    """One kind of kernel, made for each function whose description is a `takes`.

    `max_rows` is the most rows that a kernel will be given, or None for any number. A config is a
    frozen value, and `str(config)` is its name in records.
    """

    takes: ClassVar[type]
    # Stock's kernels are held to stock's error, and have nothing to tune.
    is_stock: ClassVar[bool] = False
    # Whether its kernels leave blockIdx.z free and use only plain scratch, for `gpu/grouped.py`.
    can_be_grouped: ClassVar[bool] = False
    # How many times the usual scratch one grouped launch may then take.
    grouped_room: ClassVar[int] = 1

    def __init__(self, plan: PlanType) -> None:
        self.plan = plan

    def limits(self) -> Sequence[int | None]:
        """Each `max_rows` that is worth a kernel of its own, in rising order."""
        return (None,)

    def is_preferred(self, max_rows: int | None) -> bool:
        """If not, a later family serves these rows unless records say otherwise."""
        return True

    def takes_over_above(self) -> int | None:
        """The row count, if any, at which the families before it stop."""
        return None

    @abstractmethod
    def default(self, max_rows: int | None) -> Config | None:
        """None if this is not the family's work. A Refusal says why it cannot do its work."""

    def candidates(self, config: Config, max_rows: int | None) -> Sequence[Config]:
        """What is worth timing, the default first. Nothing, if an option has decided."""
        return [config]

    def rivals(self, config: Config, max_rows: int | None) -> Sequence[Config]:
        """What is worth timing where another family is the default."""
        return [config]

    @abstractmethod
    def code(self, config: Config, max_rows: int | None) -> Code:
        """New statements each time, as records may give one config several ranges of rows."""

    def has_large_scratch(self, config: Config) -> bool:
        """If so, calls with too few rows to reach these kernels are not given it."""
        return False

    @abstractmethod
    def kind(self, config: Config) -> str:
        """A few words for `explain`."""

    def summary(self, routes: "Sequence[Route]", is_only_route: bool) -> str:
        """One phrase for each run of its routes that are of the same kind."""
        limits = {self.kind(route.config): route.max_rows for route in routes}
        if is_only_route:
            return next(iter(limits))
        return "; ".join(
            f"{kind} above" if limit is None else f"{kind} up to {limit} rows"
            for kind, limit in limits.items()
        )


@dataclass(frozen=True)
class Route:
    """The kernels for up to `max_rows` rows, or for the rest. With no family, stock's function."""

    max_rows: int | None
    config: Any
    family: Family | None = None

    @property
    def is_stock(self) -> bool:
        return self.family is None or self.family.is_stock
