import pytest

from dlight_ext.measure import cache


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


def test_a_change_to_this_package_builds_anew(builds, monkeypatch):
    first = get(builds)
    monkeypatch.setattr(cache, "source_digest", lambda: "edited")
    assert get(builds) != first


@pytest.mark.parametrize("name", ["data", "manifest.json"])
@pytest.mark.parametrize("content", [None, "", "MADE for key"])
def test_a_damaged_entry_is_rebuilt(builds, name, content):
    damaged = get(builds) / name
    damaged.unlink()
    if content is not None:
        damaged.write_text(content)
    assert (get(builds) / "data").read_text() == "made for key"
    assert len(builds) == 2


def test_an_interrupted_build_leaves_nothing(builds, tmp_path):
    def build(folder):
        (folder / "data").write_text("half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("things", "key", build)
    assert list((tmp_path / "things").iterdir()) == []
