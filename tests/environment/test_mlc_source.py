import sys

import pytest

from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import SetupError
from tests.mlc_llm_support import made_up_checkout


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch, tmp_path):
    monkeypatch.delenv("MLC_LLM_SOURCE_DIR", raising=False)
    monkeypatch.setattr(sys, "path", [str(tmp_path / "installed" / "python")])


def test_an_installed_package_is_found_without_importing_it(tmp_path):
    package = made_up_checkout(tmp_path / "installed", "raise SystemExit")
    assert find_package() == package


def test_a_named_checkout_wins(tmp_path, monkeypatch):
    made_up_checkout(tmp_path / "installed")
    package = made_up_checkout(tmp_path / "my checkout")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", "~/my checkout/")
    assert find_package() == package


def test_a_wrong_folder_is_an_error_even_with_a_package_installed(tmp_path, monkeypatch):
    made_up_checkout(tmp_path / "installed")
    monkeypatch.setenv("MLC_LLM_SOURCE_DIR", str(tmp_path))
    with pytest.raises(SetupError, match=r"MLC_LLM_SOURCE_DIR=.* lacks python/mlc_llm"):
        find_package()


def test_an_empty_placeholder_does_not_count(tmp_path):
    (made_up_checkout(tmp_path / "installed") / "compiler_pass").rmdir()
    with pytest.raises(SetupError, match=r"not installed.*MLC_LLM_SOURCE_DIR"):
        find_package()
