"""Opcodes that branch, or that threads execute together or wait at."""

from dlight_ext.devices.emulator.abi import Flag, Flow
from dlight_ext.devices.emulator.opcodes.words import UPDATES, Form, Words, changed, decodes

_SHUFFLES = ("up", "down", "bfly", "idx")


@decodes("bra ret exit trap")
def _leave(words: Words) -> Form:
    words.take("uni")
    if words.name == "trap":
        return Form("trap", has_output=False)
    return Form("nothing", flow=Flow.BRANCH if words.name == "bra" else Flow.EXIT, has_output=False)


@decodes("bar barrier")
def _barrier(words: Words) -> Form:
    """A barrier for all the block's threads, unless its operands turn out to count them."""
    is_aligned = words.take("aligned") or words.name == "bar"
    words.take("cta")
    if words.take("arrive"):
        return Form("bar.arrive", flow=Flow.LIVE_LANES, has_output=False, operand_counts=(2,))
    words.need("sync")
    if words.take("warp"):
        return Form("bar.warp", flow=Flow.MEMBERS, has_output=False)
    flags = 0 if is_aligned else Flag.UNALIGNED
    return Form("nothing", flow=Flow.BARRIER, flags=flags, has_output=False, operand_counts=(1, 2))


@decodes("mbarrier")
def _mbarrier(words: Words) -> Form:
    form = changed(words.form("mbarrier"), space=words.space(), least_arch=80)
    action = words.need("init", "inval", "arrive", "expect_tx", "test_wait", "try_wait")
    if action == "arrive" and words.take("expect_tx"):
        action = "arrive.expect_tx"
    if action == "try_wait" or action.endswith("expect_tx"):
        form.least_arch = 90
    if action.endswith("wait"):
        form = changed(form, flags=words.ordering("acquire"), mode=bool(words.take("parity")))
        return changed(form, operation="mbarrier.wait", operand_counts=(3, 4))
    counts = {"inval": (1,), "arrive": (2, 3), "arrive.expect_tx": (3,)}.get(action, (2,))
    form = changed(form, operation=f"mbarrier.{action}", operand_counts=counts)
    return changed(form, flags=words.ordering("release"), has_output=action.startswith("arrive"))


@decodes("elect")
def _elect(words: Words) -> Form:
    words.need("sync")
    return changed(words.form("elect", 0), flow=Flow.MEMBERS, least_arch=90, operand_counts=(3,))


@decodes("setmaxnreg")
def _set_registers(words: Words) -> Form:
    words.need("sync"), words.need("aligned")
    form = changed(words.form(f"setmaxnreg.{words.need('inc', 'dec')}"), flow=Flow.WHOLE_WARP)
    return changed(form, has_output=False, only_target="sm_90a", operand_counts=(1,))


@decodes("shfl vote match redux", floats=False)
def _collective(words: Words) -> Form:
    words.need("sync")
    form = changed(words.form(words.name), flow=Flow.MEMBERS)
    if words.name == "shfl":
        return changed(form, mode=words.index(_SHUFFLES))
    if words.name == "redux":
        return changed(form, mode=words.index(UPDATES[:6]), least_arch=80)
    if words.name == "match":
        words.need("any")
        return form
    vote = words.need("all", "any", "uni", "ballot")
    if vote in ("all", "any"):
        return changed(
            form, operation="redux", mode=UPDATES.index("and" if vote == "all" else "or")
        )
    return changed(form, operation=f"vote.{vote}")


@decodes("activemask")
def _active_mask(words: Words) -> Form:
    return changed(words.form("activemask"), flow=Flow.CONVERGED)
