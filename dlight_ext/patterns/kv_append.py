"""Recognises the KV cache's append, which copies each token's rows to its slot in the pages."""

from dataclasses import dataclass

from dlight_ext import tir
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.writes import Write, read_writes
from dlight_ext.tir import tirx

_UNKNOWN = "it does not copy whole rows of each token into pages"


@dataclass(frozen=True, eq=False)
class Append:
    """Each of `copies` moves an element, unless its token's `slot` is -1.

    They share their axes: the token, any heads, and the column, which is the last index on both
    sides. Where a row goes is carried along as it is written.
    """

    pages: tir.Buffer
    slot: tir.Load
    copies: tuple[Write, ...]

    @property
    def token_count(self) -> tir.Expr:
        return self.copies[0].axes[0].extent

    @property
    def sizes(self) -> list[int]:
        """Of one token's keys."""
        return [int(axis.extent) for axis in self.copies[0].axes[1:]]

    @property
    def shape(self) -> str:
        return f"rows of {' x '.join(map(str, self.sizes))}"

    @property
    def format(self) -> str:
        return f"{self.pages.dtype} append"


def looks_like_append(func: tirx.PrimFunc) -> bool:
    """By its parameters: pages, one or two tensors of rows, and an int32 slot for each token."""
    if len(func.params) not in (3, 4) or not all(map(tirx.is_buffer_var, func.params)):
        return False
    pages, *rows, slots = func.params
    has_slots = len(slots.shape) == 1 and slots.dtype == "int32"
    return has_slots and all(len(pages.shape) > len(it.shape) > 1 for it in rows)


def match_append(func: tirx.PrimFunc) -> Append:
    if not looks_like_append(func) or not (copies := read_writes(func)):
        raise Refusal(_UNKNOWN)
    pages, *_, slots = func.params
    variables, axes = copies[0].variables, copies[0].axes
    if len(axes) < 2 or not all(axis.size for axis in axes[1:]):
        raise Refusal("its heads and head size are not all constants above 0")
    slot, column = tir.load(slots, variables[0]), variables[-1]
    for copy in copies:
        source, (*row, last) = copy.value, copy.element.indices
        is_read_whole = (
            isinstance(source, tir.Load)
            and tir.same([list(source.indices), copy.variables], [variables, variables])
            and all(map(tir.provably_equal, source.source.shape, (it.extent for it in axes)))
            and tir.constant(source.source.elem_offset) == 0
        )
        is_written_whole = last.same_as(column) and not tir.uses(row, [column])
        if not (
            is_read_whole
            and is_written_whole
            and copy.element.source.same_as(pages)
            and tir.constant(pages.shape[-1]) == axes[-1].size
            and tir.same(list(copy.conditions), [tirx.NE(slot, tir.cast(-1, "int32"))])
        ):
            raise Refusal(_UNKNOWN)
    return Append(pages, slot, tuple(copies))
