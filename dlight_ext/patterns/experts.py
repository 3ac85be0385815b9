"""Recognises the matmul of a mixture of experts, over rows that are sorted by expert.

MLC-LLM's arrives scheduled by hand. As with attention, it is taken if MLC-LLM's generator makes the
same function from its sizes, and if that generator is one whose meaning we have tested.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dlight_ext import tir
from dlight_ext.errors import SetupError, first_line
from dlight_ext.patterns.batched import parts_of, with_chosen_matrix
from dlight_ext.patterns.dequantization import match_weights
from dlight_ext.patterns.linear import FLOATS, Linear, Output, describe_product, find_product
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.stages import Axis
from dlight_ext.tir import tirx
from dlight_ext.tir.upstream_experts import ExpertsForm, generate, generators_file

# Of the generators that the tests ran against, by whether the weights are quantized.
_TESTED_FINGERPRINTS = {False: "a462d147e0b10523", True: "49b7bb19b9c97c4c"}
_WORDS = ("uint8", "uint16", "uint32")


@dataclass(frozen=True, eq=False)
class Experts:
    """Expert e has the rows from `starts[e] - origin` up to the next expert's.

    `linear` is the work on `count` rows from row `first` on, which belong to `expert`.
    """

    linear: Linear
    expert: tir.Var
    first: tir.Var
    count: tir.Var
    starts: tir.Buffer
    origin: tir.Expr
    row_count: tir.Expr
    form: ExpertsForm | None = None  # If it is MLC-LLM's.

    @property
    def expert_count(self) -> int:
        return int(self.starts.shape[0]) - 1

    @property
    def shape(self) -> str:
        sizes = f"M={tir.spell(self.row_count)} N={self.linear.n.size} K={self.linear.depth}"
        return f"{sizes}, {self.expert_count} experts" + ", gated" * self.linear.is_gated

    @property
    def format(self) -> str:
        return self.linear.format


def looks_like_experts(func: tirx.PrimFunc) -> bool:
    """Whether its parameters are rows and any scales, stacks of matrices, starts, and rows."""
    if len(func.params) < 4 or not all(map(tirx.is_buffer_var, func.params)):
        return False
    x, *stacks, starts, output = func.params
    if not len(x.shape) == len(output.shape) == 2:
        return False
    if len(stacks) > 1 and len(stacks[0].shape) == 2 and tir.same(stacks[0].shape[0], x.shape[0]):
        del stacks[0]
    if len(stacks) > 1 and [*map(tir.constant, stacks[-1].shape)] == [1]:
        del stacks[-1]  # One scale for all experts.
    counts = {tir.constant(it.shape[0]) if len(it.shape) > 1 else None for it in stacks}
    bounds = [*map(tir.constant, starts.shape)]
    are_integers = str(starts.dtype) in ("int32", "int64")
    return are_integers and all(count and bounds == [count + 1] for count in counts)


def match_experts(func: tirx.PrimFunc) -> Experts:
    if not looks_like_experts(func):
        raise Refusal("its parameters are not those of a matmul of experts")
    is_scheduled = any(it.thread_binding is not None for it in tir.find(func.body, tirx.For))
    return _mlc_llms(func) if is_scheduled else _match_plain_loops(func)


def fingerprint(file: Path, is_quantized: bool) -> str:
    """Changes with the code of MLC-LLM's generator."""
    tiny = ExpertsForm(3, 16, 64, "float16", *((4, 32) if is_quantized else ()))
    return tir.hash_of(_rebuilt(tiny, file))


def _mlc_llms(func: tirx.PrimFunc) -> Experts:
    try:
        file = generators_file()
    except SetupError as error:
        raise Refusal(f"experts are checked against MLC-LLM's generator, but {error}") from error
    is_quantized = len(func.params) > 4
    if fingerprint(file, is_quantized) != _TESTED_FINGERPRINTS[is_quantized]:
        raise Refusal("this MLC-LLM's experts are not those that dlight_ext was tested with")
    form = _form(func)
    if not tir.same(tirx.PrimFunc(func.params, func.body), _rebuilt(form, file)):
        raise Refusal("it is not the matmul that MLC-LLM generates for experts of these sizes")
    if form.dtype not in FLOATS:
        raise Refusal(f"it computes in {form.dtype}, not {', '.join(FLOATS)}")

    x, stored, *scales, starts, output = func.params
    sizes = {"row": x.shape[0], "n": form.n, "k": form.k}
    row, n, k = (Axis(tirx.Var(it, "int32"), tir.cast(size, "int32")) for it, size in sizes.items())
    expert = tirx.Var("expert", "int32")
    weight = expert_weight(
        form, [functools.partial(tir.load, it, expert) for it in (stored, *scales)], n.var, k.var
    )
    weight, expert = _for_one_expert(weight, expert, n, k)
    total = tirx.Var("total", "float32" if is_quantized else form.dtype)
    result = Output(output, (row.var, n.var), tir.cast(total, form.dtype))
    activation, weights = tir.load(x, row.var, k.var), match_weights(weight, n, k)
    linear = Linear((row,), n, k, activation, weights, total, (result,))
    return replace(_experts(linear, expert, starts, tir.load(starts, 0)), form=form)


def expert_weight(
    form: ExpertsForm, arrays: Sequence[Callable[..., tir.Expr]], n: tir.Var, k: tir.Var
) -> tir.Expr:
    """`arrays` read one expert's stored weights, and any scales."""
    if form.bits is None:
        return arrays[0](n, k)
    per_word = tir.bits_of(form.word_dtype) // form.bits
    word = arrays[0](n, k // per_word) >> tir.cast(k % per_word * form.bits, form.word_dtype)
    code = tir.cast(word & tir.cast(2**form.bits - 1, form.word_dtype), form.dtype)
    zero = tir.cast(2 ** (form.bits - 1) - 1, form.dtype)
    return (code - zero) * arrays[1](n, k // form.group_size)


def _form(func: tirx.PrimFunc) -> ExpertsForm:
    """Some of it is guessed from the body. A wrong guess fails the comparison."""
    x, stored, *scales, starts, output = func.params
    experts, n, k = (tir.constant(it) for it in (stored.shape[0], output.shape[1], x.shape[1]))
    if not (experts and n and k):
        raise Refusal("its experts, N and K are not all constants above 0")
    form = ExpertsForm(experts, n, k, str(x.dtype), index_dtype=str(starts.dtype))
    if not scales or str(stored.dtype) not in _WORDS:
        return form
    masks = (tir.constant(it.b) for it in tir.find(func.body, tirx.BitwiseAnd))
    loads = (it for it in tir.find(func.body, tir.Load) if it.source.same_as(scales[0]))
    groups = (it.indices[-1] for it in loads if isinstance(it.indices[-1], tirx.FloorDiv))
    group_size = next((tir.constant(index.b) for index in groups), None)
    bits = (next(masks, None) or 1).bit_length()
    return replace(form, bits=bits, group_size=group_size or k, word_dtype=str(stored.dtype))


@functools.lru_cache(maxsize=16)
def _rebuilt(form: ExpertsForm, file: Path) -> tirx.PrimFunc:
    try:
        func = generate(form, file)
    except Exception as error:
        raise Refusal(f"MLC-LLM's generator cannot rebuild it: {first_line(error)}") from error
    return tirx.PrimFunc(func.params, func.body)


def _match_plain_loops(func: tirx.PrimFunc) -> Experts:
    """A loop over the experts, around one block that takes that expert's rows, and an epilogue."""
    root, starts = func.body.block if isinstance(func.body, tir.Realize) else None, func.params[-2]
    loop, *epilogue = parts_of(root.body) if root else [None]
    blocks = tir.find(loop, tir.Realize) if isinstance(loop, tirx.For) else []
    if root is None or loop is None or len(blocks) != 1 or not blocks[0].iter_values:
        raise Refusal("it is not a loop over experts around one matmul")
    expert, (realize,) = loop.loop_var, blocks
    is_whole = (tir.constant(loop.min), tir.constant(loop.extent + 1)) == (0, int(starts.shape[0]))
    origins = [
        origin
        for origin in (tir.cast(0, str(starts.dtype)), tir.load(starts, 0))
        if tir.same(realize.predicate, _belongs(realize.iter_values[0], expert, starts, origin))
    ]
    if not (is_whole and origins):
        raise Refusal("its rows are not those between the starts of each expert and the next")
    nest = tir.rewrite(
        loop.body, tir.Realize, lambda it: tir.Realize(it.iter_values, True, it.block)
    )
    func = _with_nests(func, [nest, *epilogue])
    stages, product, (activation, weight), dtypes = find_product(func)
    row, *_, n = product.axes
    if not row.var.same_as(realize.block.iter_vars[0].var) or 1 in (row.size, n.size):
        raise Refusal("its result is not rows by columns")
    if tir.uses(activation, [expert]):
        raise Refusal("its activations depend on the expert")
    weight, expert = _for_one_expert(weight, expert, n, *product.reduced)
    linear = describe_product(func, stages, product, (activation, weight), dtypes)
    if len(linear.outputs) > 1 or linear.norm:
        raise Refusal("it has several outputs, or a norm")
    return _experts(linear, expert, starts, origins[0])


def in_loop_over_experts(
    func: tirx.PrimFunc, expert: tir.Var, origin: tir.Expr | int = 0
) -> tirx.PrimFunc:
    """Its first nest, whose weights use `expert`, then runs on each expert's own rows."""
    starts, (nest, *epilogue) = func.params[-2], parts_of(func.body.block.body)

    def for_own_rows(it: tir.Realize) -> tirx.Stmt:
        return tir.Realize(
            it.iter_values, _belongs(it.iter_values[0], expert, starts, origin), it.block
        )

    span = (tir.cast(it, tir.dtype_of(expert)) for it in (0, int(starts.shape[0]) - 1))
    loop = tirx.For(
        expert, *span, tirx.ForKind.SERIAL, tir.rewrite(nest, tir.Realize, for_own_rows)
    )
    # Stock's rules would spread the loop over experts among threads.
    return _with_nests(func, [loop, *epilogue]).with_attr("tirx.is_scheduled", True)


def _with_nests(func: tirx.PrimFunc, nests: list[tirx.Stmt]) -> tirx.PrimFunc:
    root = tir.Block([], [], [], "root", tirx.stmt_seq(*nests), None, func.body.block.alloc_buffers)
    return func.with_body(tir.Realize([], True, root))


def _belongs(
    row: tir.Expr, expert: tir.Expr, starts: tir.Buffer, origin: tir.Expr | int
) -> tir.Expr:
    first, end = (tir.load(starts, it) - origin for it in (expert, expert + 1))
    return tirx.all(first <= row, row < end)


def _for_one_expert(weight: tir.Expr, expert: tir.Var, *within: Axis) -> tuple[tir.Expr, tir.Var]:
    """The weight, and the variable that stands for `expert` in it."""
    choices: dict[tir.Var, tir.Expr] = {}
    weight = with_chosen_matrix(weight, [axis.var for axis in within], choices)
    if [value.same_as(expert) for value in choices.values()] != [True] or tir.uses(
        weight, [expert]
    ):
        raise Refusal("its weights are not a stack with one matrix for each expert")
    return weight, next(iter(choices))


def _experts(linear: Linear, expert: tir.Var, starts: tir.Buffer, origin: tir.Expr) -> Experts:
    """`linear` is over all the rows."""
    (row,), (output,) = linear.rows, linear.outputs
    first, count = tirx.Var("first", "int64"), tirx.Var("count", "int32")
    own = tirx.Var("row", "int64")

    def moved(load: tir.Load) -> tir.Expr:
        """In 64 bits, which MLC-LLM's are not."""
        return tir.load(load.source, *map(in_all_rows, load.indices))

    def in_all_rows(index: tir.Expr) -> tir.Expr:
        return (
            first + own if index.same_as(row.var) else tir.substitute(index, {row.var: first + own})
        )

    activation, value = tir.substitute(
        tir.rewrite([linear.activation, output.value], tir.Load, moved), {row.var: first + own}
    )
    output = replace(output, value=value, indices=tuple(map(in_all_rows, output.indices)))
    rows = (Axis(own, count),)
    linear = replace(linear, rows=rows, activation=activation, outputs=(output,), is_grouped=True)
    return Experts(linear, expert, first, count, starts, origin, row.extent)
