import pytest

from dlight_ext.mlc.adaptations import PATCHES


@pytest.fixture(autouse=True)
def tvm_restored():
    yield
    PATCHES.undo()
