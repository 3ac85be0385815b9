"""Generates linears, and functions that are one change away from being one."""

from tvm import te, tirx, topi

from tests.properties.weights import integer_weights, weights

DTYPES = {"float16": 6, "bfloat16": 2, "float32": 2}
_ROWS = [1, 1, 2, 3, 4, 5, 7, 8, 9, 13, 16, 17, 24, 32, 33, 50, 64, 70, 129]


def linear(dice):
    dtype = dice.pick("type", DTYPES)
    is_deep = dice.one_in("deep", 12)
    depths = [1024, 2048, 2500, 4096] if is_deep else [32, 64, 96, 128, 160, 256, 384, 640]
    k = dice.pick("k", range(2, 300) if dice.one_in("ragged k", 3) else depths)
    n = dice.pick("n", range(2, 140) if dice.one_in("ragged n", 3) else [8, 16, 24, 40, 64, 136])
    n = dice.size("n") if dice.one_in("symbolic n", 8) else n
    leading = [dice.size(size) for size in _leading(dice)]
    if dice.one_in("integers", 12):
        x = dice.input("x", [*leading, k], dice.pick("activation type", ["int8", "uint8"]))
        weight = integer_weights(dice, n, k)
        y = _reduce(dice, [*leading, n], k, lambda at, depth: x(*at, depth), weight, "int32")
        if dice.one_in("scaled", 2):
            sums, scale = y, dice.input("scale", [n], "float32")
            y = te.compute(y.shape, lambda *at: (sums(*at) * scale(at[-1])).astype(dtype))
        return dice.prim_func([y])
    activation = _activation(dice, leading, k, dtype)
    if leading and dice.one_in("batched", 10):
        y = _batched(dice, leading, n, k, activation, dtype)
    else:
        y = _reduce(dice, [*leading, n], k, activation, weights(dice, n, k, dtype), dtype)
    stages = [y]
    for _ in range(dice.pick("epilogues", {0: 4, 1: 4, 2: 2, 3: 1})):
        stages.append(elementwise(dice, stages[-1], dtype))
    last = _ending(dice, stages[-1])
    earlier = [stage for stage in stages if stage is not last and dice.one_in("also an output", 8)]
    return dice.prim_func([*earlier, last])


def _leading(dice):
    if dice.one_in("symbolic rows", 10):
        return dice.pick("rows", [("m",), (1, "m"), ("m", 1), (2, "m"), ("b", "m"), ("m", 3)])
    rows = dice.pick("m", _ROWS)
    shapes = [(rows,), (rows,), (1, rows), (rows, 1), (2, (rows + 1) // 2), (1, 3, (rows + 2) // 3)]
    return dice.pick("rows", shapes + [()] * (rows == 1))


def _activation(dice, leading, k, dtype):
    """A function from the leading indices and a depth."""
    twists = ["reversed", "shifted", "rectified", "gained", "gated", "transposed", "gathered"]
    twists += ["padded", "mixed type"]
    kind = dice.pick("activations", {"plain": 24, **dict.fromkeys(twists, 1)})
    if kind == "gathered" and leading:
        ids, table = dice.input("ids", leading, "int32"), dice.input("x", [11, k], dtype)
        return lambda at, depth: table(ids(*at), depth)
    if kind == "transposed":
        x = dice.input("x", [k, *leading], dtype)
        return lambda at, depth: x(depth, *at)
    width = {"shifted": k + 1, "gated": 2 * k, "padded": k - 1}.get(kind, k)
    stored = dice.pick("activation type", [*DTYPES, "int8"]) if kind == "mixed type" else dtype
    x, zero = dice.input("x", [*leading, width], stored), tirx.const(0, dtype)
    gain = dice.input("gain", [k], dtype) if kind == "gained" else None
    value = {
        "reversed": lambda at, depth: x(*at, k - 1 - depth),
        "shifted": lambda at, depth: x(*at, depth + 1),
        "rectified": lambda at, depth: tirx.max(x(*at, depth), zero),
        "gained": lambda at, depth: x(*at, depth) * gain[depth],
        "gated": lambda at, depth: x(*at, depth) * tirx.sigmoid(x(*at, depth + k)),
        "padded": lambda at, depth: tirx.if_then_else(depth < k - 1, x(*at, depth), zero),
    }.get(kind)
    if value is None:
        return lambda at, depth: x(*at, depth)
    stage = dice.compute("input", [*leading, k], lambda *at: value(at[:-1], at[-1]))
    return lambda at, depth: stage(*at, depth)


def _batched(dice, leading, n, k, activation, dtype):
    axis = dice.pick("axis of the groups", range(len(leading)))
    kind = dice.pick("matrix", ["own", "shared by two", "looked up"])
    count = {"own": leading[axis], "shared by two": (leading[axis] + 1) // 2}.get(kind, 3)
    ids = dice.input("matrices", [leading[axis]], "int32") if kind == "looked up" else None
    order = dice.pick("layout", [1, -1])
    stack = dice.input("stack", [count, *[n, k][::order]], dtype)
    depth = te.reduce_axis((dice.size(0), dice.size(k)), "k")

    def total(*at):
        matrix = {"own": at[axis], "shared by two": at[axis] // 2}.get(kind)
        weight = stack(ids(at[axis]) if matrix is None else matrix, *[at[-1], depth][::order])
        return te.sum(activation(at[:-1], depth).astype(dtype) * weight, depth)

    return dice.compute("matmul", [*leading, n], total)


def _reduce(dice, shape, k, activation, weight, dtype):
    misses = ["maximum", "of sums", "one short", "from 1", "two axes", "twice", "batched"]
    misses += ["negated", "rounded products", "weight first"]
    kind = dice.pick("reduction", {"sum": 50, **dict.fromkeys(misses, 1)})
    wide = "float32" if dice.one_in("sums in float32", 4) else dtype

    def term(at, depth):
        x, w = activation(at[:-1], depth), weight(at[-1], depth)
        if kind == "rounded products":
            return (x.astype(dtype) * w).astype(wide)
        x, w = x.astype(wide), w.astype(wide)
        if kind == "batched" and len(at) > 1:
            w = w * (at[0] % 2 + 1).astype(wide)
        return {"of sums": x + w, "negated": -(x * w), "weight first": w * x}.get(kind, x * w)

    def axis(start, stop):
        return te.reduce_axis((dice.size(start), dice.size(stop)), "k")

    def total(*at):
        if kind == "two axes":
            outer, inner = axis(0, 2), axis(0, k // 2)
            return te.sum(term(at, outer * (k // 2) + inner), [outer, inner])
        depth = axis(int(kind == "from 1"), k - (kind == "one short"))
        return (te.max if kind == "maximum" else te.sum)(term(at, depth.var), depth)

    y = dice.compute("matmul", shape, total)
    return topi.add(y, dice.compute("again", shape, total)) if kind == "twice" else y


def elementwise(dice, y, dtype):
    """One more stage of the same shape."""
    own, shape = str(y.dtype), list(y.shape)
    kinds = {"bias": 4, "residual": 4, "silu": 2, "cast": 3, "row scale": 1, "shifted bias": 1}
    kinds |= dict.fromkeys(["relu", "gelu", "tanh", "square", "leaky", "masked", "halved"], 1)
    kind = dice.pick("epilogue", kinds)
    if kind == "cast":
        return topi.cast(y, "float32" if own != "float32" else dtype)
    shapes = {"bias": shape[-1:], "residual": shape, "row scale": shape[:-1]}
    shapes["shifted bias"] = [shape[-1] + 1]
    operand = dice.input("operand", shapes[kind], own) if kind in shapes else None

    def number(value):
        return tirx.const(value, own)

    def gelu(value):
        return value * (number(0.5) + tirx.erf(value.astype("float32")).astype(own) * number(0.5))

    value = {
        "bias": lambda it, at: it + operand[at[-1]],
        "shifted bias": lambda it, at: it + operand[at[-1] + 1],
        "residual": lambda it, at: operand(*at) + it,
        "row scale": lambda it, at: it * operand(*at[:-1]),
        "silu": lambda it, at: it * tirx.sigmoid(it),
        "relu": lambda it, at: tirx.max(it, number(0)),
        "gelu": lambda it, at: gelu(it),
        "tanh": lambda it, at: tirx.tanh(it.astype("float32")).astype(own),
        "square": lambda it, at: it * it * number(0.25),
        "leaky": lambda it, at: tirx.Select(it > number(0), it, it * number(0.125)),
        "masked": lambda it, at: tirx.if_then_else(at[-1] % 3 <= at[0] % 2, it, number(0)),
        "halved": lambda it, at: it / number(2),
    }[kind]
    return dice.compute("after", shape, lambda *at: value(y(*at), at))


def _ending(dice, y):
    endings = ["transposed", "flattened", "sliced", "rolled", "with a neighbour", "compared"]
    endings += ["broadcast"]
    kind = dice.pick("ending", {"none": 50, **dict.fromkeys([*endings, "unit axis", "bytes"], 1)})
    shape, n = list(y.shape), y.shape[-1]

    def following(at):
        return y(*at[:-1], tirx.min(at[-1] + 1, n - 1))

    return {
        "none": lambda: y,
        "transposed": lambda: topi.transpose(y),
        "flattened": lambda: topi.reshape(y, [topi.utils.prod(shape)]),
        "sliced": lambda: dice.compute("slice", [*shape[:-1], n - 1], lambda *at: y(*at)),
        "rolled": lambda: dice.compute("roll", shape, lambda *at: following(at)),
        "with a neighbour": lambda: dice.compute("pair", shape, lambda *i: y(*i) + following(i)),
        # Not with 0: a square that underflows is not above it, where float64's is.
        "compared": lambda: topi.greater(y, tirx.const(0.25, y.dtype)),
        "bytes": lambda: topi.cast(topi.clip(y, -100.0, 100.0), "int8"),
        "broadcast": lambda: dice.compute("each", [*shape, 3], lambda *at: y(*at[:-1])),
        "unit axis": lambda: topi.expand_dims(y, len(shape) - 1),
    }[kind]()
