"""Generates ways to store a matrix: the named formats, others like them, and near misses."""

from tvm import tirx

from dlight_ext.workloads.formats import QUANTIZATIONS, AwqQuantization, GptqQuantization
from dlight_ext.workloads.formats.base import in_layout

_BYTES = ["float8_e4m3fn", "float8_e5m2", "uint8", "int8"]
_ORDERS = {
    "low first": lambda at, count: at,
    "high first": lambda at, count: count - 1 - at,
    "interleaved": lambda at, count: at % 2 * ((count + 1) // 2) + at // 2,
    "half of them twice": lambda at, count: at % max(count // 2, 1),
    "rotated": lambda at, count: (at + 1) % count,
}


def weights(dice, n, k, dtype):
    """A function from a column and a depth to a weight of `dtype`."""
    kind = dice.pick("weights", {"named": 4, "packed": 9, "plain": 2, "bytes": 1, "float8": 1})
    if kind == "named":
        return _named(dice, n, k, dtype)
    layout = dice.pick("layout", ["NK", "KN"])
    matrix = _Matrix(dice, n, k, dtype, layout)
    value = getattr(matrix, kind)()
    if dice.one_in("decoded in the sum", 4):
        return value
    # Swapping the axes is its own inverse.
    stage = dice.compute(
        "dequantize", in_layout(layout, n, k), lambda i, j: value(*in_layout(layout, i, j))
    )
    return lambda column, depth: stage(*in_layout(layout, column, depth))


def integer_weights(dice, n, k):
    dtype = dice.pick("weight type", ["int8", "uint8"])
    return _Matrix(dice, n, k, dtype, dice.pick("layout", ["NK", "KN"])).stored("w", dtype, 1, 1)


def _named(dice, n, k, dtype):
    packs_n = isinstance(n, int) and n % 8 == 0
    names = {
        name: 4 if name[1] == "4" or "planar" in name else 1
        for name, it in QUANTIZATIONS.items()
        if it.dtype == dtype and (packs_n or not isinstance(it, AwqQuantization | GptqQuantization))
    }
    format = QUANTIZATIONS[dice.pick("format", names)]
    stored = [dice.input(it.name, it.shape, it.dtype) for it in format.tensors(n, k)]
    matrix = format.dequantize(stored, n, k)
    return lambda column, depth: matrix(*in_layout(format.layout, column, depth))


def _count(size, step):
    return 1 if step is None else size if step == 1 else (size + step - 1) // step


class _Matrix:
    def __init__(self, dice, n, k, dtype, layout):
        self.dice, self.n, self.k, self.dtype, self.layout = dice, n, k, dtype, layout

    def stored(self, name, dtype, n_step, k_step):
        """Reads an array with an element for so many columns and depths. None means all."""
        dice, layout = self.dice, self.layout
        if dice.one_in(f"{name} transposed", 10):
            layout = layout[::-1]
        is_padded = dice.one_in(f"{name} padded", 8)
        paddings = [dice.pick("padding", [0, 1, 2, 3, 8]) if is_padded else 0 for _ in "nk"]
        sizes = [
            _count(size, step) + padding
            for size, step, padding in zip(
                (self.n, self.k), (n_step, k_step), paddings, strict=True
            )
        ]
        squeezed = k_step is None and dice.one_in(f"{name} is a vector", 2)
        shape = sizes[:1] if squeezed else in_layout(layout, *sizes)
        layers = dice.pick("layers", [1, 2]) if dice.one_in(f"{name} stacked", 16) else 0
        array = dice.input(name, [layers] * bool(layers) + list(shape), dtype)

        def read(column, depth):
            at = [0 if s is None else i // s for i, s in ((column, n_step), (depth, k_step))]
            return array(
                *[layers - 1] * bool(layers), *(at[:1] if squeezed else in_layout(layout, *at))
            )

        return read

    def plain(self):
        dtype = self.dice.pick("stored as", {self.dtype: 9, "float32": 1, "float16": 1})
        read = self.stored("weight", dtype, 1, 1)
        return lambda column, depth: read(column, depth).astype(self.dtype)

    def bytes(self):
        dtype = self.dice.pick("word", ["int8", "uint8"])
        return self.scaled(self.stored("codes", dtype, 1, 1), 8 if dtype == "uint8" else 1)

    def float8(self):
        dtype = self.dice.pick("encoding", ["float8_e4m3fn", "float8_e5m2"])
        read = self.stored("weight", dtype, 1, 1)
        scale = self.stored("scale", self.dtype, 1, self.dice.pick("group", [None, 32, 128]))
        return lambda *at: read(*at).astype(self.dtype) * scale(*at)

    def packed(self):
        dice = self.dice
        bits = dice.pick("bits", {1: 1, 2: 2, 3: 2, 4: 8, 5: 1, 6: 1, 7: 1, 8: 3})
        along = dice.pick("packed along", {"k": 4, "n": 1})
        code = self.field("codes", bits, along, 1)
        if bits <= 6 and dice.one_in("second plane", 8):
            extra = dice.pick("high bits", [1, 2])
            low, high, shift = code, self.field("high", extra, along, 1), tirx.const(bits, "uint32")

            def code(*at):
                return low(*at).astype("uint32") | high(*at).astype("uint32") << shift

            bits += extra
        if bits <= 5 and dice.one_in("through a table", 5):
            return self.tabled(code, bits)
        return self.scaled(code, bits)

    def tabled(self, code, bits):
        dice = self.dice
        table = dice.input("table", [1 << bits], self.dtype)
        scale = self.scale(self.dtype, 1, dice.pick("group", [None, 32, 24, 16, 1]), bytes_in=2)
        order = dice.pick("order of the factors", [1, -1])
        return lambda *at: tirx.Mul(*[table[code(*at).astype("int32")], scale(*at)][::order])

    def scale(self, dtype, columns, group, bytes_in):
        """One time in `bytes_in` it is stored as a byte, which a matcher may take for the code."""
        dice = self.dice
        if not dice.one_in("one-byte scales", bytes_in):
            return self.stored("scale", dtype, columns, group)
        read = self.stored("scale", dice.pick("scale type", _BYTES), columns, group)
        if not dice.one_in("scaled again", 3):
            return lambda *at: read(*at).astype(dtype)
        rank = dice.pick("axes of the step", [0, 1])
        step = dice.input("step", [1] * rank, "float32")(*[0] * rank)
        return lambda *at: (read(*at).astype("float32") * step).astype(dtype)

    def field(self, name, bits, along, group):
        dice = self.dice
        word = dice.pick("word", {"uint32": 10, "uint16": 2, "uint8": 3, "int32": 1})
        count = int(word.lstrip("uint")) // bits
        if count > 2 and dice.one_in("spare bits", 10):
            count -= 1
        order = _ORDERS[dice.pick("order", dict(zip(_ORDERS, [10, 2, 2, 1, 1], strict=True)))]
        mask = (1 << bits) - 1
        if bits > 1 and dice.one_in("another mask", 12):
            mask = dice.pick("mask", [mask >> 1, mask - 1])
        steps = (1, count) if along == "k" else (count, group)
        read = self.stored(name, word, *steps)
        held = "uint32" if word != "int32" and dice.one_in("widened first", 2) else word

        def code(column, depth):
            shift = order((depth if along == "k" else column) % count, count) * bits
            return (read(column, depth).astype(held) >> shift.astype(held)) & tirx.const(mask, held)

        return code

    def scaled(self, code, bits):
        dice, dtype = self.dice, self.dtype
        group = dice.pick(
            "group", {32: 8, 16: 2, 64: 2, 128: 3, 8: 1, 24: 1, 40: 1, 7: 1, 1: 1, None: 3}
        )
        working = "float32" if dice.one_in("decoded in float32", 12) else dtype
        centred = self.centred(code, bits, group, working)
        columns = dice.pick("columns per scale", {1: 16, 2: 1, 16: 1, None: 1})
        read = self.scale(working, columns, group, bytes_in=12)
        twist = dice.pick("scale", {"as usual": 30, **dict.fromkeys(_SCALES, 1)})
        weight = _SCALES[twist](self, centred, read, group or self.k) if twist in _SCALES else None
        weight = weight or (lambda *at: centred(*at) * read(*at))
        return lambda column, depth: weight(column, depth).astype(dtype)

    def centred(self, code, bits, group, dtype):
        dice, half = self.dice, 1 << bits - 1
        kinds = {"constant": 10, "none": 1, "float": 3, "packed": 2, "integer": 1, "signed": 1}
        kind = dice.pick("zero point", {**kinds, "minus code": 1})
        if kind == "none":
            return lambda *at: code(*at).astype(dtype)
        if kind == "integer":
            return lambda *at: (code(*at).astype("int32") - half).astype(dtype)
        if kind == "signed":
            return lambda *at: ((code(*at).astype("int32") ^ half) - half).astype(dtype)
        if kind == "float":
            zero = self.stored("zero", dtype, 1, group)
        elif kind == "packed":
            zero = self.field("zeros", bits, "n", group)
        else:
            value = dice.pick("zero", {half - 1: 6, half: 3, half - 0.5: 1, -3: 1, 2 * half: 1})

            def zero(*_):
                return tirx.const(value, dtype)

        if kind == "minus code":
            return lambda *at: zero(*at) - code(*at).astype(dtype)
        return lambda *at: code(*at).astype(dtype) - zero(*at).astype(dtype)


def _with_offset(matrix, centred, scale, group):
    offset = matrix.stored("offset", matrix.dtype, 1, group)
    return lambda *at: centred(*at) * scale(*at) - offset(*at).astype(scale(*at).ty.dtype)


def _by_lookup(matrix, centred, scale, group):
    order = matrix.dice.input("order", [matrix.k], "int32")
    return lambda n, k: centred(n, k) * scale(n, order[k])


def _clipped(weight):
    high, low = (tirx.const(it, weight.ty.dtype) for it in (0.125, -0.125))
    return tirx.max(tirx.min(weight, high), low)


def _of_k(weight):
    return lambda matrix, centred, scale, group: (
        lambda n, k: weight(centred(n, k), lambda at: scale(n, at), k, matrix.k)
    )


# Each gives the weight, from the code less its zero point and the scale.
_SCALES = {
    "first": _of_k(lambda code, scale, k, size: scale(k) * code),
    "of the next weight": _of_k(lambda code, scale, k, size: code * scale((k + 1) % size)),
    "of the first group": _of_k(lambda code, scale, k, size: code * scale(k * 0)),
    "grows with k": _of_k(
        lambda code, scale, k, size: code * (scale(k) * (k % 2 + 1).astype(code.ty.dtype))
    ),
    "on the code's magnitude too": _of_k(
        lambda code, scale, k, size: (code + tirx.abs(code)) * scale(k)
    ),
    "over a constant": _of_k(
        lambda code, scale, k, size: code * scale(k) / tirx.const(4, code.ty.dtype)
    ),
    "clipped": _of_k(lambda code, scale, k, size: _clipped(code * scale(k))),
    "with an offset": _with_offset,
    "by lookup": _by_lookup,
}
