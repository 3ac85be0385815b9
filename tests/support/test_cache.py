import subprocess
import sys

import pytest

from dlight_ext.support import cache


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path))
    return []


def get(builds, key="key"):
    def build(folder):
        builds.append(key)
        (folder / "data").write_text(f"made for {key}")

    return cache.cached("things", key, build)


def test_an_entry_is_built_once_for_each_key(builds):
    texts = [(get(builds, key) / "data").read_text() for key in "aba"]
    assert texts == ["made for a", "made for b", "made for a"]
    assert builds == ["a", "b"]


def test_an_entry_that_another_process_finishes_first_is_kept(builds):
    def build(folder):
        (folder / "data").write_text("second")
        get(builds)

    assert (cache.cached("things", "key", build) / "data").read_text() == "made for key"


def test_files_are_made_once_even_where_the_cache_cannot_be_written(builds, tmp_path):
    def make():
        builds.append("made")
        return {"code": b"\0\1"}

    assert [cache.cached_files("codes", 1, make) for _ in "ab"] == [{"code": b"\0\1"}] * 2
    (tmp_path / "blocked").write_text("not a folder")
    assert cache.cached_files("blocked", 1, make) == {"code": b"\0\1"} and len(builds) == 2


@pytest.mark.parametrize("name", ["data", "manifest.json"])
@pytest.mark.parametrize("content", [None, "", "MADE for key"])
def test_a_damaged_entry_is_rebuilt(builds, name, content):
    damaged = get(builds) / name
    damaged.unlink()
    if content is not None:
        damaged.write_text(content)
    assert [(get(builds) / "data").read_text() for _ in "ab"] == ["made for key"] * 2
    assert len(builds) == 2


def test_an_interrupted_build_leaves_nothing(builds, tmp_path):
    def build(folder):
        (folder / "data").write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("things", "key", build)
    assert list((tmp_path / "things").iterdir()) == []


def test_a_killed_writer_s_files_go_with_the_next_write(builds, tmp_path):
    die = "lambda folder: ((folder / 'half').touch(), os.kill(os.getpid(), 9))"
    program = f"import os; from dlight_ext.support.cache import cached; cached('things', 1, {die})"
    assert subprocess.run([sys.executable, "-c", program]).returncode == -9
    assert len(list((tmp_path / "things").iterdir())) == 1
    entry = get(builds)
    assert list((tmp_path / "things").iterdir()) == [entry]
