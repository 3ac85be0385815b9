import os
import signal
from pathlib import Path

import pytest
import tvm
from tvm import tirx

from dlight_ext.measure.tuning import search
from dlight_ext.measure.tuning.jobs import Job
from dlight_ext.records import STOCK, read_entries
from tests.cli.running import refusal_of, report_of, run
from tests.harness import Kernel, linear
from tests.rpc_server import rpc_server, rpc_tracker


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mes réglages" / "records.json"


def call(name, *arguments):
    return tirx.Evaluate(tirx.call_extern("int32", name, *arguments))


PLANTED = {
    "slow": lambda body: tirx.SeqStmt([call("usleep", 300_000), body]),
    "crashes": lambda body: call("abort"),
    "hangs": lambda body: call("sleep", 600),
    "writes nothing": lambda body: tirx.Evaluate(0),
    "right": lambda body: body,
}


def plant(monkeypatch, *names):
    """Make these the candidates, beside stock. The first is the default."""
    original = Job.candidate

    def candidate(job, name):
        if name == STOCK:
            return original(job, name)
        func = original(job, next(iter(job.plan.candidates(job.rows))))
        return func.with_body(PLANTED[name](func.body))

    monkeypatch.setattr(Job, "names", [STOCK, *names])
    monkeypatch.setattr(Job, "candidate", candidate)


def test_a_bad_candidate_costs_only_itself(capfd, caplog, monkeypatch, path):
    plant(monkeypatch, "writes nothing", "crashes", "hangs", "right")
    report = report_of(capfd, "tune", "--shape", "3,40,64", "--records", path, "--timeout", "12s")
    assert report["stand_in"] and "only a stand-in" in caplog.text
    (entry,) = read_entries(path)
    assert set(entry.seconds) == {STOCK, "right"} and entry.best in entry.seconds
    assert "result is wrong" in entry.failures["writes nothing"]
    assert "signal 6" in entry.failures["crashes"]
    assert "no answer within 12 s" in entry.failures["hangs"]


def test_stock_competes_on_a_long_sum(capfd, monkeypatch, path, no_children):
    """On rows of one sign, its one float16 sum would be wrong."""
    plant(monkeypatch, "right")
    arguments = ("--shape", "9,16,16384", "--repeats", 1, "--records", path)
    (entry,) = report_of(capfd, "tune", *arguments)["entries"]
    assert entry["failures"] == {} and set(entry["seconds"]) == {STOCK, "right"}


@pytest.fixture
def interruptible():
    """A shell starts its background jobs with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_an_interrupted_or_spent_run_goes_on_where_it_stopped(
    capfd, monkeypatch, path, interruptible
):
    plant(monkeypatch, "right")
    command = ["tune", "--records", path, *(f"--shape={m},40,64" for m in (1, 2, 3))]
    spent = report_of(capfd, *command, "--budget", "0.3s")
    assert (spent["measured"], spent["remaining"]) == (1, 2) and "budget" in spent["stopped"]

    def save_then_interrupt(*arguments, add_entries=search.records.add_entries):
        add_entries(*arguments)
        os.kill(os.getpid(), signal.SIGINT)

    with monkeypatch.context() as patched:
        patched.setattr(search.records, "add_entries", save_then_interrupt)
        status, out, _ = run(capfd, *command)
    assert status == 130 and "1 of 3 cases are left" in out
    before = read_entries(path)
    resumed = report_of(capfd, *command)
    assert (resumed["measured"], resumed["remaining"], resumed["stopped"]) == (1, 0, None)
    assert read_entries(path)[:2] == before and len(resumed["entries"]) == 3


def test_a_tracker_s_second_server_finishes_when_the_first_is_killed(
    capfd, monkeypatch, path, tmp_path
):
    def setup():
        """The first server to be sent a candidate dies of it."""
        upload = tvm.get_global_func("tvm.rpc.server.upload")

        def upload_or_die(*arguments):
            try:
                (tmp_path / "killed").touch(exist_ok=False)
            except FileExistsError:
                return upload(*arguments)
            os.kill(os.getppid(), signal.SIGKILL)  # The server, whose session this is.
            os._exit(1)

        tvm.register_global_func("tvm.rpc.server.upload", upload_or_die, override=True)

    plant(monkeypatch, "slow")
    with (
        rpc_tracker() as tracker,
        rpc_server(setup, tracker, "phone"),
        rpc_server(setup, tracker, "phone"),
    ):
        remote = ["--rpc-tracker", tracker, "--rpc-key", "phone"]
        shapes = [f"--shape={m},40,64" for m in (4, 16)]
        report = report_of(capfd, "tune", *shapes, *remote, "--records", path, "--repeats", 1)
    assert (tmp_path / "killed").exists() and "RPC" not in report["device"]
    assert [(it["best"], it["failures"]) for it in report["entries"]] == [(STOCK, {})] * 2

    monkeypatch.setenv("DLIGHT_EXT_RECORDS", str(path))
    workload = linear("q4f16_1", 40, 64)
    rebuilt = Kernel(workload.prim_func(), "adreno", "AdrenoMatmul")
    assert rebuilt.decision.reason.endswith("stock for 3 to 4 rows; stock for 9 to 32 rows")
    rebuilt.check(workload, [2, 4, 16, 33], 4e-3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--budget", "soon"], "not a time"),
        (["--rows", "4"], "--rows applies to a model"),
        (["--import", "a.json"], "measures nothing"),
        (["--target", "llvm"], "nothing to tune"),
        (["--target", "TPU:v6e"], "tune is for GPUs"),
        (["--records", Path(__file__)], "not valid JSON"),
    ],
)
def test_bad_arguments(capfd, path, arguments, cause):
    assert cause in refusal_of(capfd, "tune", "--shape", "4,64,64", "--records", path, *arguments)
