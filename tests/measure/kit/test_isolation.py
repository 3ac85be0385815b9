import multiprocessing
import os
import signal
import time

import pytest

from dlight_ext.measure.kit.gpu import GpuError
from dlight_ext.measure.kit.isolation import isolated

# The kit's own process has no threads, but pytest's has those of other tests.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*")


def test_a_result_larger_than_a_pipe_comes_back():
    assert isolated(lambda: bytes(2**20), 60) == bytes(2**20)


@pytest.mark.parametrize(
    ("work", "seconds", "cause"),
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), 60, "ended by a signal: Killed"),
        (lambda: os._exit(3), 60, "ended with status 3"),
        (lambda: time.sleep(600), 0.1, "did not finish in 0.1 s"),
    ],
)
def test_a_crash_or_a_hang_is_an_error_and_leaves_no_process(work, seconds, cause):
    before = multiprocessing.active_children()
    with pytest.raises(GpuError, match=cause):
        isolated(work, seconds)
    assert set(multiprocessing.active_children()) <= set(before)
