import codecs

import pytest
from tokenizers import Tokenizer, processors

from dlight_ext.environment.files import read_text
from dlight_ext.errors import InputError
from dlight_ext.workloads.text import read_windows
from tests.workloads.tiny_models import write_tokenizer

TEXT = "Caf\u00e9 \U0001f600\nsecond line\n"


@pytest.fixture
def tokenizer(tmp_path):
    write_tokenizer(tmp_path)
    return Tokenizer.from_file(str(tmp_path / "tokenizer.json"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "text.txt"


def words(first, stop):
    return " ".join(f"w{token}" for token in range(first, stop))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_files_read_alike_however_they_were_saved(path, encoding, line_end):
    path.write_bytes(("\ufeff" + TEXT.replace("\n", line_end)).encode(encoding))
    assert read_text(path, 1000) == TEXT


def test_the_limit_counts_characters(path):
    path.write_bytes(TEXT.encode())
    assert read_text(path, 5) == "Caf\u00e9 "


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "has no text"),
        (codecs.BOM_UTF8 + b" \r\n", "has no text"),
        ("caf\u00e9 noir".encode("cp1252"), "not text in UTF-8"),
        (TEXT.encode("utf-16")[:-1], "not text in UTF-8, -16"),
        (b"plain\0\0\0", "has no text"),
        (words(10, 42).encode(), "too short.* it has 32"),
    ],
)
def test_a_file_that_will_not_do_is_named(path, tokenizer, data, cause):
    path.write_bytes(data)
    with pytest.raises(InputError, match=f"text.txt.*{cause}"):
        read_windows(path, tokenizer, 100, 16)


@pytest.mark.parametrize(("most", "last"), [(40, 50), (2**31 - 1, 59)])
def test_every_token_but_the_first_is_predicted_once(path, tokenizer, most, last):
    path.write_text(words(10, 60))
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 1), ("</s>", 2)]
    )
    windows = read_windows(path, tokenizer, most, 16)
    assert [token for it in windows for token in it.targets] == list(range(11, last + 1))
    for window in windows:
        assert window.tokens == [1, *(target - 1 for target in window.targets)]
        assert len(window.tokens) <= 16


def test_a_special_token_in_the_file_is_text(path, tokenizer):
    path.write_text("w10</s>w11 " + words(10, 60))
    assert read_windows(path, tokenizer, 40, 16)[0].tokens[:2] == [0, 10]
