import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dlight_ext.options import Options, configure
from dlight_ext.support.child import Child, ChildLost


def test_a_held_object_lasts_as_long_as_its_process():
    with Child(holding=list) as child:
        child.call(list.append, 1)
        assert child.call(list.copy) == [1] and child.is_running
        child.stop()
        assert not child.is_running and child.call(list.copy) == []


def test_it_has_its_makers_options_in_any_thread_and_the_given_environment():
    with configure(sm_count=3):
        child = Child(environment={"DLIGHT_EXT_SCATTER": "sorted"})
    with child, ThreadPoolExecutor() as pool:
        found = pool.submit(child.call, Options.current).result()
    assert found == Options(sm_count=3, scatter="sorted")


def test_a_crash_or_a_hang_costs_one_call():
    with Child("it") as child:
        with pytest.raises(ChildLost, match="it was killed by signal 6"):
            child.call(os.abort)
        with pytest.raises(ChildLost, match=r"no answer within 0\.1 s"):
            child.call(time.sleep, 600, timeout=0.1)
        assert child.call(abs, -1) == 1


def test_a_child_that_hangs_ends_with_its_parent():
    # The grandchild holds the pipe open, so this returns only once it has gone.
    hang = "import os, time; os.kill(os.getppid(), 9); time.sleep(60)"
    program = f"from dlight_ext.support.child import Child; Child().call(exec, {hang!r})"
    environment = {**os.environ, "TVM_BACKTRACE": "1"}
    ended = subprocess.run(
        [sys.executable, "-c", program], env=environment, capture_output=True, timeout=40
    )
    assert ended.returncode == -signal.SIGKILL
