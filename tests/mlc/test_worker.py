import logging
import os
import signal
import sys

import pytest

from dlight_ext.errors import DlightExtError, InputError, SetupError
from dlight_ext.mlc.worker import Worker, describe_failure
from tests.mlc_llm_support import made_up_checkout, needs_mlc_llm


def chatter():
    print("from MLC-LLM")
    os.write(2, b"from TVM\n")
    logging.getLogger("dlight_ext").warning("%d%% from us", 100)
    return "mlc_llm" in sys.modules


def fail(error):
    raise error


@needs_mlc_llm
def test_only_results_errors_and_our_warnings_come_back(capfd, caplog, monkeypatch):
    monkeypatch.delenv("TVM_BACKTRACE", raising=False)
    with Worker() as worker:
        assert worker.call(chatter) is True
        with pytest.raises(InputError, match=r"^ours$"):
            worker.call(fail, InputError("ours"))
        with pytest.raises(DlightExtError, match=r"^MLC-LLM failed with KeyError: 'theirs'$"):
            worker.call(fail, KeyError("theirs"))
        with pytest.raises(DlightExtError, match="killed by signal 9"):
            worker.call(signal.raise_signal, signal.SIGKILL)
        with pytest.raises(DlightExtError, match=r"ended with status 1: last words$"):
            worker.call(sys.exit, "last words")
    assert caplog.messages == ["100% from us"]
    assert capfd.readouterr() == ("", "")
    assert "mlc_llm" not in sys.modules


@pytest.mark.parametrize(
    ("init", "message"),
    [
        ("import a_missing_package", "needs a_missing_package: install the 'mlc' extra"),
        ("from tvm import a_later_name", r"does not import with this TVM \(.*a_later_name"),
    ],
)
def test_an_mlc_llm_that_does_not_import_is_explained(tmp_path, monkeypatch, init, message):
    made_up_checkout(tmp_path, init)
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path))
    with Worker() as worker, pytest.raises(SetupError, match=message):
        worker.call(int)


def test_a_failure_is_one_line_without_the_module_that_tvm_appends():
    error = TypeError("first\nsecond\n\nError in pass:\n" + "x = 1\n" * 5000)
    assert describe_failure(error) == "MLC-LLM failed with TypeError: first second"


def test_a_failure_without_a_message_shows_its_line_of_code():
    with pytest.raises(AssertionError) as caught:
        fail(AssertionError())
    assert describe_failure(caught.value) == "MLC-LLM failed with AssertionError: raise error"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("a.cu(1): warning: unused\n\na.cu(9): error: no half\n", "a.cu(9): error: no half"),
        ("ld: cannot find -lm\ncollect2: error: 1\n", "ld: cannot find -lm collect2: error: 1"),
    ],
)
def test_a_compilers_failure_shows_its_error_and_not_the_source(output, cause):
    error = RuntimeError(f"#include <cuda.h>\n\nvoid kernel();\nCompilation error:\n{output}")
    assert describe_failure(error) == f"MLC-LLM failed with RuntimeError: {cause}"
