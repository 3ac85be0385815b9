"""Recognises the attention functions of TVM's KV cache, which arrive scheduled by hand.

There is no clean expression to match. So a function is taken if TVM's generator makes the same one
from the sizes in its signature, and if that generator is one whose meaning we have tested.
"""

import functools
import math
from dataclasses import asdict, dataclass

from dlight_ext import tir
from dlight_ext.errors import first_line
from dlight_ext.patterns.refusal import Refusal
from dlight_ext.patterns.rope import Rope, lift_rope
from dlight_ext.tir import tirx
from dlight_ext.tir.upstream_attention import AttentionForm, Kind, generate, generator_target

_SCALARS = "rotary_mode rope_scale rope_theta sm_scale"
_PAGES = "pages key_starts page_table lengths key_positions query_positions"
PARAMETERS: dict[Kind, list[str]] = {
    "paged prefill": f"queries query_starts {_PAGES} output lse causal {_SCALARS}".split(),
    "ragged prefill": (
        "queries query_starts keys values key_starts query_positions key_positions output lse "
        f"causal {_SCALARS}"
    ).split(),
    "paged decode": f"queries {_PAGES} output lse {_SCALARS}".split(),
}
# A role that is not listed is a vector's. Rank 0 is a scalar's.
_RANKS = {
    **dict.fromkeys(("queries", "keys", "values", "output"), (3,)),
    **dict.fromkeys(("causal", *_SCALARS.split()), (0,)),
    **{"pages": (5,), "lse": (2,), "lengths": (1, 2)},
}
# Of the generators that the tests ran against, by kind and by whether the window slides.
_TESTED_FINGERPRINTS = {
    ("paged prefill", False): "6bb4d65658cb6e64",
    ("paged prefill", True): "dd90c49567939504",
    ("ragged prefill", False): "67f8773dd9995ce5",
    ("paged decode", False): "0e5ea64cd59a0d0e",
    ("paged decode", True): "31c92d5bdfb618cc",
}
_DTYPES = ("float16", "bfloat16")
_USUAL_MAX_THREADS, _ADRENO_DECODE_THREADS, _ADRENO_PREFILL_LANES = 1024, 256, 8
_USUAL_SHARED_BYTES = 48 * 1024


@dataclass(frozen=True, eq=False)
class Attention(AttentionForm):
    """`softmax(sm_scale * q k) v` for a batch of sequences, and each softmax's base-2 logarithm.

    Head h uses KV head `h // group`. A row that sees no key has output 0 and `lse` -5e4.
    """

    queries: tir.Buffer  # [token, head, d]
    output: tir.Buffer  # [token, head, d]
    sm_scale: tir.Expr | None
    # Dense attention has none of these.
    lse: tir.Buffer | None = None  # [token, head]
    key_starts: tir.Buffer | None = None  # [sequence + 1], into `page_table` or else into `keys`
    query_positions: tir.Buffer | None = None  # [token], for RoPE
    key_positions: tir.Buffer | None = None  # [sequence], of its first key, for RoPE
    rope: Rope | None = None
    # A decode has neither: each sequence has one token, which sees every key.
    query_starts: tir.Buffer | None = None  # [sequence + 1]
    causal: tir.Var | None = None
    # Ragged
    keys: tir.Buffer | None = None  # [key, KV head, d]
    values: tir.Buffer | None = None
    # Paged
    pages: tir.Buffer | None = None  # [page, K or V, KV head, slot, d]
    page_table: tir.Buffer | None = None
    # [sequence], the keys in its last page. If it slides: that, the gap's end and the sinks.
    lengths: tir.Buffer | None = None

    @property
    def group(self) -> int:
        return self.heads // self.kv_heads

    @property
    def is_decode(self) -> bool:
        return self.kind == "paged decode"

    @property
    def token_count(self) -> tir.Expr:
        return self.queries.shape[0]

    @property
    def sequence_count(self) -> tir.Expr:
        assert self.key_positions is not None
        return self.key_positions.shape[0]

    @property
    def shape(self) -> str:
        return f"{self.heads} heads of {self.head_dim}, {self.kv_heads} KV heads"

    @property
    def format(self) -> str:
        return f"{self.dtype} {self.kind}{', sliding' if self.slides else ''}"


def attention_kind(func: tirx.PrimFunc) -> Kind | None:
    """The attention whose parameters the function has, if any. This does not read the body."""
    for kind, roles in PARAMETERS.items():
        if len(roles) == len(func.params):
            ranks = (len(it.shape) if tirx.is_buffer_var(it) else 0 for it in func.params)
            if all(rank in _RANKS.get(role, (1,)) for role, rank in zip(roles, ranks, strict=True)):
                return kind
    return None


def match_attention(func: tirx.PrimFunc) -> Attention:
    kind = attention_kind(func)
    if kind is None:
        raise Refusal("its parameters are not those of TVM's prefill or decode attention")
    roles = dict(zip(PARAMETERS[kind], func.params, strict=True))
    form = _form(kind, roles, func.body)
    if fingerprint(kind, form.slides) != _TESTED_FINGERPRINTS[kind, form.slides]:
        raise Refusal(f"this TVM's {kind} attention is not the one that dlight_ext was tested with")
    rope, essence = _essence(func, kind)
    if not any(tir.same(essence, _rebuilt(form, *target)) for target in _targets(kind, func.body)):
        raise Refusal(f"it is not the {kind} attention that TVM generates for these sizes")
    for role in ("rotary_mode", "rope_scale", "rope_theta"):
        del roles[role]
    return Attention(**asdict(form), **roles, rope=rope)


def fingerprint(kind: Kind, slides: bool) -> str:
    """Changes with the code of TVM's generator."""
    page_size = 0 if kind == "ragged prefill" else 16
    window = 24 if slides and kind == "paged prefill" else 0
    tiny = AttentionForm(kind, 4, 2, 16, 16, "float16", page_size, slides, window)
    return tir.hash_of(_rebuilt(tiny, False, _USUAL_MAX_THREADS, _USUAL_SHARED_BYTES))


def _form(kind: Kind, roles: dict[str, tir.Var], body: tirx.Stmt) -> AttentionForm:
    def size(role: str, axis: int) -> int:
        if not (known := tir.constant(roles[role].shape[axis])):
            raise Refusal("its heads, head size and page size are not all constants above 0")
        return known

    dtype = str(roles["queries"].dtype)
    if dtype not in _DTYPES:
        raise Refusal(f"its attention is in {dtype}, and ours takes {' and '.join(_DTYPES)}")
    is_paged = "pages" in roles
    heads, kv_heads = size("queries", 1), size("pages", 2) if is_paged else size("keys", 1)
    if heads % kv_heads:
        raise Refusal(f"its {heads} heads do not divide among {kv_heads} KV heads")
    page_size = size("pages", 3) if is_paged else 0
    slides = is_paged and len(roles["lengths"].shape) == 2
    window = _window(body) if slides and kind == "paged prefill" else 0
    dims = size("queries", 2), size("output", 2)
    return AttentionForm(kind, heads, kv_heads, *dims, dtype, page_size, slides, window)


def _window(body: tirx.Stmt) -> int:
    """From the mask's `max(window - row - 1, 0)`. A wrong guess fails the comparison."""
    for node in tir.find(body, tirx.Max):
        is_difference = isinstance(node.a, tirx.Sub) and isinstance(node.a.a, tirx.Sub)
        if is_difference and (window := tir.constant(node.a.a.a)) is not None:
            return window
    return 0


def _targets(kind: Kind, body: tirx.Stmt) -> list[tuple[bool, int, int]]:
    """What the generator may have been told of its target, with the likelier first."""
    loops = tir.find(body, tirx.For)
    if kind == "paged decode":
        bound = (it for it in loops if it.thread_binding is not None)
        axes = (it for it in bound if it.thread_binding.thread_tag.startswith("threadIdx"))
        threads = math.prod(tir.constant(it.extent) or 1 for it in axes)
        is_adreno = threads <= _ADRENO_DECODE_THREADS
    else:
        threads = _USUAL_MAX_THREADS
        lanes = [tir.constant(it.extent) for it in loops if it.kind == tirx.ForKind.VECTORIZED]
        is_adreno = _ADRENO_PREFILL_LANES in lanes
    # Tiles that were fitted to the shared memory are also the first to fit what they take of it.
    buffers = [buffer for block in tir.find(body, tir.Block) for buffer in block.alloc_buffers]
    limits = threads, tir.bytes_in(buffers, "shared")
    return [(is_adreno, *limits), (not is_adreno, *limits)]


@functools.lru_cache(maxsize=32)
def _rebuilt(
    form: AttentionForm, is_adreno: bool, max_threads: int, shared_bytes: int
) -> tirx.PrimFunc:
    try:
        func = generate(form, generator_target(is_adreno, max_threads, shared_bytes), {})
    except Exception as error:
        raise Refusal(f"TVM's generator cannot rebuild it: {first_line(error)}") from error
    if attention_kind(func) != form.kind:
        raise Refusal(f"this TVM's {form.kind} attention has other parameters")
    return _essence(func, form.kind)[1]


def _essence(func: tirx.PrimFunc, kind: Kind) -> tuple[Rope, tirx.PrimFunc]:
    """Its RoPE, and the rest without the attributes that a pipeline adds."""
    roles = dict(zip(PARAMETERS[kind], func.params, strict=True))
    rope, body = lift_rope(
        func.body, roles["rotary_mode"], roles["rope_scale"], roles["rope_theta"]
    )
    return rope, tirx.PrimFunc(func.params, body)
