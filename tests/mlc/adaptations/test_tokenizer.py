import pytest
from tokenizers import Tokenizer, decoders, models, normalizers

from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations.tokenizer import describe

SPACE = "\N{LOWER ONE EIGHTH BLOCK}"
FALLBACK = [decoders.Replace(SPACE, " "), decoders.ByteFallback(), decoders.Fuse()]


@pytest.mark.parametrize(
    ("normalizer", "decoder", "expected"),
    [
        (None, decoders.ByteLevel(), ["byte_level", False, False]),
        (
            normalizers.Sequence([normalizers.Prepend(SPACE), normalizers.Replace(" ", SPACE)]),
            decoders.Sequence([*FALLBACK, decoders.Strip(" ", 1, 0)]),
            ["byte_fallback", True, True],
        ),
        (
            normalizers.Replace(" ", SPACE),
            decoders.Sequence(FALLBACK),
            ["byte_fallback", False, False],
        ),
    ],
    ids=["as Llama 3", "as Llama 2", "as Gemma"],
)
def test_each_family(tmp_path, caplog, normalizer, decoder, expected):
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer, tokenizer.decoder = normalizer, decoder
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    keys = ["token_postproc_method", "prepend_space_in_encode", "strip_space_in_decode"]
    assert describe(tmp_path) == dict(zip(keys, expected, strict=True))
    assert caplog.records == []


def test_a_guess_is_announced(tmp_path, caplog):
    assert describe(tmp_path)["token_postproc_method"] == "byte_fallback"
    assert "assuming byte fallback" in caplog.text


def test_a_truncated_file_is_named(tmp_path):
    (tmp_path / "tokenizer.json").write_text('{"decoder": {')
    with pytest.raises(InputError, match=r"tokenizer\.json is not valid JSON"):
        describe(tmp_path)
