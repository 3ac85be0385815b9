import pytest

from dlight_ext.devices.opencl_driver import without_spaces
from dlight_ext.errors import DeviceError


def test_a_runtime_under_a_path_with_a_space_is_loaded_from_the_cache(tmp_path, monkeypatch):
    library = tmp_path / "my venv" / "runtime.so"
    library.parent.mkdir()
    library.write_text("code")
    library.with_name("builtins.rtl").write_text("data")
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "cache"))
    copy = without_spaces(library)
    assert " " not in str(copy.resolve()) and without_spaces(copy) == copy
    assert (copy.read_text(), copy.with_name("builtins.rtl").read_text()) == ("code", "data")
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path / "my cache"))
    with pytest.raises(DeviceError, match="set DLIGHT_EXT_CACHE to a folder without one"):
        without_spaces(library)
