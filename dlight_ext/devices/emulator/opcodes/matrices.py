"""Opcodes of the tensor cores."""

from dlight_ext.devices.emulator.abi import Flag, Flow
from dlight_ext.devices.emulator.opcodes.words import (
    TYPES,
    Form,
    UnknownOpcodeError,
    Words,
    changed,
    decodes,
)

_WGMMA_TYPES = [
    tuple({TYPES[name] for name in names.split()} for names in inputs_and_results)
    for inputs_and_results in (
        ("f16", "f16 f32"),
        ("bf16", "f32"),
        ("e4m3 e5m2", "f16 f32"),
        ("s8 u8", "s32"),
    )
]


def _whole_warp(words: Words, operation: str, type_count: int) -> Form:
    words.need("sync"), words.need("aligned")
    return changed(words.form(operation, type_count), flow=Flow.WHOLE_WARP)


@decodes("mma")
def _mma(words: Words) -> Form:
    words.need("row"), words.need("col")
    if words.take("tf32"):
        words.need("tf32"), words.need("m16n8k8")
        if words.types != [TYPES["f32"]] * 2:
            raise UnknownOpcodeError
        return changed(_whole_warp(words, "mma", 2), mode=8, least_arch=80)
    form = _whole_warp(words, "mma", 4)
    result, a, b, addend = words.types
    shape = words.need("m16n8k8", "m16n8k16", "m16n8k32", "m16n8k64", "m8n8k16", "m8n8k32")
    if result != addend or a.bits > 16 or a.is_float8 != b.is_float8:
        raise UnknownOpcodeError
    least_arch = 75 if shape == "m16n8k8" or shape.startswith("m8") else 80
    return changed(form, source=a, second=b, mode=int(shape.split("k")[1]), least_arch=least_arch)


@decodes("wgmma")
def _wgmma(words: Words) -> Form:
    action = words.need("mma_async", "fence", "commit_group", "wait_group")
    if action != "mma_async":
        form = changed(_whole_warp(words, f"wgmma.{action}", 0), only_target="sm_90a")
        return changed(form, has_output=False, operand_counts=(int(action == "wait_group"),))
    form = changed(_whole_warp(words, "wgmma", 3), only_target="sm_90a")
    result, a, b = words.types
    if not any({a, b} <= inputs and result in results for inputs, results in _WGMMA_TYPES):
        raise UnknownOpcodeError
    widths = [n for n in range(8, 257, 8) if a.is_float or n <= 32 or n % 16 == 0]
    columns = widths[words.index([f"m64n{n}k{256 // a.bits}" for n in widths])]
    # The accumulators, B's descriptor, whether to add, two signs, and whether B is transposed.
    common = columns * result.bits // 64 + 2 + 2 * a.is_float + (a.bits == 16)
    counts = common + 1 + (a.bits == 16), common + 4  # with A's descriptor, or its registers
    return changed(form, source=a, second=b, mode=columns, operand_counts=counts)


@decodes("wmma")
def _wmma(words: Words) -> Form:
    action = words.need("load", "store", "mma")
    words.need("m16n16k16")
    is_transposed = words.need("row", "col") == "col"
    if action != "mma":
        words.need("a", "b", "c", "d")
        form = changed(_whole_warp(words, f"wmma.{action}", 1), space=words.space())
        return changed(form, flags=Flag.TRANSPOSED * is_transposed, has_output=action == "load")
    words.need("row", "col")
    if len(words.types) == 2:  # half-precision inputs go without saying
        words.types[1:1] = [TYPES["f16"]] * 2
    form = _whole_warp(words, "wmma.mma", 4)
    if form.type != form.source:
        raise UnknownOpcodeError
    return changed(form, source=words.types[1], second=words.types[2])


@decodes("ldmatrix stmatrix movmatrix")
def _move_matrix(words: Words) -> Form:
    form = changed(_whole_warp(words, words.name, 1), space=words.space())
    words.need("m8n8"), words.take("x1", "x2", "x4")
    if words.name == "stmatrix":
        changed(form, has_output=False, least_arch=90)
    return changed(form, flags=Flag.TRANSPOSED if words.take("trans") else 0)
