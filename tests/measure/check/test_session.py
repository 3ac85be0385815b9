from tvm import tirx

from dlight_ext import tir
from dlight_ext.measure.check.case import Case
from dlight_ext.measure.check.session import Session
from dlight_ext.measure.sides import OURS
from dlight_ext.targets import parse_target
from tests.harness import linear, schedule


def test_a_library_that_changes_an_input_fails_alone():
    func = linear("q4f16_1", 8, 32, (1,)).prim_func()
    right, decision = schedule(func, "adreno")
    *_, x, y = right.params

    def also_clear_x(store):
        clear = tirx.BufferStore(x, tir.cast(0, "float16"), [0, 0])
        return tirx.SeqStmt([store, clear]) if store.buffer.same_as(y) else store

    wrong = right.with_body(tir.rewrite(right.body, tirx.BufferStore, also_clear_x))
    session = Session(parse_target("adreno"))
    session.open()
    session.prepare(Case(func, 1))
    failures = [session.check(session.build(it), OURS).failure for it in (wrong, right)]
    assert decision.rule and failures == ["it changed its input x", None]
