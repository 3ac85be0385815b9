import functools
import gc
import importlib
import os
import pkgutil
from contextlib import suppress

import pytest

# Set before any test imports TVM, and inherited by the commands that tests start.
for name in [name for name in os.environ if name.startswith("DLIGHT_EXT")]:
    if name not in ("DLIGHT_EXT_MESA", "DLIGHT_EXT_LIBTPU"):  # They only say where tools are.
        del os.environ[name]
os.environ["DLIGHT_EXT_STRICT"] = "1"
# Intel's OpenCL then compiles twice as fast, and no two threads move in lockstep.
os.environ["CL_CONFIG_USE_VECTORIZER"] = "False"
# Idle BLAS threads spin, on the core of another worker.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# JAX must not look for a TPU.
os.environ["JAX_PLATFORMS"] = "cpu"
# Pallas's interpreter can deadlock when its cores take all of JAX's threads.
os.environ["PJRT_NPROC"] = "8"


@pytest.fixture(scope="session", autouse=True)
def whole_package_imported():
    """Commands import late. A module first imported under a test's patch would keep it for good."""
    import dlight_ext

    for module in pkgutil.walk_packages(dlight_ext.__path__, "dlight_ext."):
        if not module.name.endswith("__main__"):
            with suppress(ModuleNotFoundError, dlight_ext.DlightExtError):  # An extra is absent.
                importlib.import_module(module.name)
    gc.freeze()  # Every full collection would walk through all those modules again.


@pytest.fixture
def no_children(monkeypatch):
    """A Child's calls run here. A new process takes seconds to import TVM."""
    from dlight_ext.support.child import Child

    held = functools.cache(lambda child: [child._holding()] if child._holding else [])
    monkeypatch.setattr(Child, "call", lambda child, f, *given, **_: f(*held(child), *given))
