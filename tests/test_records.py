import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dlight_ext.errors import InputError
from dlight_ext.records import Entry, add_entries, read_entries

# Version 1, as users have it stored. Every later release has to read this text.
STORED = """{"format": "dlight_ext records", "version": 1, "entries": [{
 "workload": "linear N=64 K=128", "form": "(1, ?, 64)", "rows": 8, "target": "adreno",
 "device": "Téléphone", "stand_in": false, "kernels": "dlight_ext 0.1, TVM 0.27", "best": "stock",
 "seconds": {"stock": 0.001, "ours": 0.002}, "failures": {"other": "wrong"}, "suspects": []}]}
"""
ENTRY = Entry(
    *("linear N=64 K=128", "(1, ?, 64)", 8, "adreno", "Téléphone", False),
    *("dlight_ext 0.1, TVM 0.27", "stock", {"stock": 0.001, "ours": 0.002}, {"other": "wrong"}),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mes réglages.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [STORED, STORED.replace("\n", "\r\n").replace(": 8,", ": 8.0,")])
def test_a_stored_file_opens_however_it_was_saved(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    assert read_entries(path) == [ENTRY]


def test_adding_replaces_the_same_key_and_keeps_all_else(path):
    document = json.loads(STORED) | {"note": "mine"}
    document["entries"][0]["why"] = "hot day"
    document["entries"].append(asdict(replace(ENTRY, rows=2, kernels="older")) | {"extra": [1]})
    path.write_text(json.dumps(document))
    link = path.with_name("link.json")
    link.symlink_to(path)
    added = [replace(ENTRY, best="ours"), replace(ENTRY, device="another")]
    add_entries(link, added)
    assert link.is_symlink()
    assert read_entries(path) == [replace(ENTRY, rows=2, kernels="older"), *added]
    after = json.loads(path.read_text())
    assert after["note"] == "mine" and after["entries"][0] == document["entries"][1]
    assert after["entries"][1]["why"] == "hot day"


def test_an_unfinished_entry_replaces_no_result(path):
    unfinished = replace(ENTRY, best="", seconds={})
    for entry in (unfinished, ENTRY, unfinished):
        add_entries(path, [entry])
    assert read_entries(path) == [ENTRY]


def test_writers_at_the_same_time_lose_nothing(path):
    def write(rows):
        add_entries(path, [replace(ENTRY, rows=rows)])
        return len(read_entries(path))

    with ThreadPoolExecutor(4) as pool:
        assert min(pool.map(write, range(1, 61))) >= 1
    assert sorted(entry.rows for entry in read_entries(path)) == list(range(1, 61))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (STORED[:150], "not valid JSON"),
        ('{"model_type": "llama"}', "not a records file"),
        (STORED.replace('"version": 1', '"version": 2'), "version 2 .* upgrade"),
        (STORED.replace('"version": 1', '"version": true'), "needs a version"),
        (STORED.replace('"rows": 8', '"rows": 0'), "entry 1: .*rows"),
        (STORED.replace('"best": "stock"', '"best": 3'), "entry 1: .*best"),
        (STORED.replace("0.001", "NaN"), "entry 1: .*seconds"),
        pytest.param(STORED.replace("0.001", "9" * 400), "entry 1: .*seconds", id="beyond floats"),
    ],
)
def test_a_damaged_or_newer_file_is_an_error_and_is_never_overwritten(path, text, cause):
    path.write_text(text)
    with pytest.raises(InputError, match=cause):
        read_entries(path)
    with pytest.raises(InputError, match=cause):
        add_entries(path, [ENTRY])
    assert path.read_text() == text


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(key=st.sampled_from(["format", "version", "entries", *asdict(ENTRY)]), value=JSON)
def test_any_value_is_refused_or_survives_a_write(tmp_path_factory, key, value):
    path, document = tmp_path_factory.getbasetemp() / "fuzzed.json", json.loads(STORED)
    (document if key in document else document["entries"][0])[key] = value
    path.write_text(json.dumps(document))
    try:
        entries = read_entries(path)
    except InputError as error:
        assert path.name in str(error)
        return
    add_entries(path, entries)
    assert read_entries(path) == entries


def test_stray_spaces_do_not_hide_an_entry(path):
    typed = STORED.replace('"adreno"', '" Adreno "').replace('"best": "stock"', '"best": "stock "')
    path.write_text(typed.replace('0.27"', '0.27\\t"').replace('"linear', '" linear'))
    assert read_entries(path) == [ENTRY]
