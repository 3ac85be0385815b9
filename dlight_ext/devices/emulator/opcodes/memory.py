"""Opcodes that access memory, copy it, or order the accesses."""

from dlight_ext.devices.emulator.abi import Flag, Kind, Space
from dlight_ext.devices.emulator.opcodes.words import (
    UPDATES,
    Form,
    UnknownOpcodeError,
    Words,
    changed,
    decodes,
)


@decodes("cvta")
def _convert_address(words: Words) -> Form:
    """The assembler adds an operand: where the space starts among generic addresses."""
    return changed(words.form("sub" if words.take("to") else "add"), space=words.space())


@decodes("ld ldu st")
def _load_or_store(words: Words) -> Form:
    form = changed(words.form(words.name[:2]), space=words.space(), has_output=words.name != "st")
    # TVM's reductions mark their shared memory volatile, and need barriers only between warps.
    if form.space == Space.SHARED and words.take("volatile"):
        return changed(form, flags=Flag.IN_LOCKSTEP)
    return changed(form, flags=words.ordering())


@decodes("atom red")
def _atomic(words: Words) -> Form:
    is_vector = words.take("v2", "v4", "v8") is not None
    form = changed(words.form("atom"), mode=words.index(UPDATES), space=words.space())
    if form.type.is_float and UPDATES[form.mode] != "add":
        raise UnknownOpcodeError
    form.flags = words.ordering("relaxed")
    least_arch = 90 if is_vector or form.type.kind == Kind.BFLOAT else 0
    return changed(form, has_output=words.name == "atom", least_arch=least_arch)


@decodes("cp")
def _copy(words: Words) -> Form:
    words.need("async")
    if words.take("bulk"):
        return changed(_bulk_copy(words), has_output=False, least_arch=90)
    if words.take("mbarrier"):
        words.need("arrive")
        form = changed(words.form("mbarrier.arrive after copies"), space=words.space())
        arrivals = bool(words.take("noinc"))
        return changed(form, mode=arrivals, has_output=False, least_arch=80, operand_counts=(1,))
    form = changed(words.form("cp.async", 0), has_output=False, least_arch=80)
    if action := words.take("commit_group", "wait_group", "wait_all"):
        return changed(form, operation=f"cp.async.{action}")
    words.need("global")
    return changed(form, space=words.space())


def _bulk_copy(words: Words) -> Form:
    if words.take("commit_group"):
        return Form("cp.async.bulk.commit_group")
    if words.take("wait_group"):
        return Form("cp.async.bulk.wait_group", mode=bool(words.take("read")), operand_counts=(1,))
    words.need("global"), words.need("shared::cta", "shared::cluster")
    count = 3 + bool(words.take("L2::cache_hint"))
    if words.take("bulk_group"):
        return Form("cp.async.bulk store", space=Space.SHARED, operand_counts=(count,))
    words.need("mbarrier::complete_tx::bytes")
    return Form("cp.async.bulk load", space=Space.SHARED, operand_counts=(count + 1,))


@decodes("mapa")
def _map_address(words: Words) -> Form:
    return changed(words.form("mapa"), space=words.space(), least_arch=90, operand_counts=(3,))


@decodes("membar fence")
def _fence(words: Words) -> Form:
    if words.take("proxy"):
        words.need("async"), words.take("shared::cta", "shared::cluster")
        return Form("fence.proxy.async", has_output=False, least_arch=90)
    if words.take("mbarrier_init"):  # It matters only to a cluster's other blocks.
        words.ordering()
        return Form("nothing", has_output=False, least_arch=90)
    return Form("fence", flags=words.ordering("acq_rel"), has_output=False)


@decodes("prefetch nanosleep")
def _hint(words: Words) -> Form:
    words.space()
    return Form("nothing", has_output=False)
