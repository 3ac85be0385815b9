import os

import pytest

from dlight_ext.environment.files import atomic_path, read_json_object
from dlight_ext.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "a.json").write_bytes('{\r\n"é": 1}\r\n'.encode(encoding))
    assert read_json_object(tmp_path / "a.json") == {"é": 1}


@pytest.mark.parametrize(("text", "cause"), [("{", "not valid JSON"), ("[]", "a JSON object")])
def test_bad_json_is_named(tmp_path, text, cause):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(InputError, match=f"a.json.*{cause}"):
        read_json_object(tmp_path / "a.json")


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "report.json"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_path(path) as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_a_file_that_may_never_end_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.json")
    with pytest.raises(InputError, match="not a regular file"):
        read_json_object(tmp_path / "pipe.json")


def test_a_legacy_encoding_is_named(tmp_path):
    (tmp_path / "a.json").write_bytes('{"é": 1}'.encode("cp1252"))
    with pytest.raises(InputError, match="not valid JSON in UTF-8"):
        read_json_object(tmp_path / "a.json")
