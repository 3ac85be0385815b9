import pytest

from dlight_ext.environment import limits
from dlight_ext.errors import InputError
from dlight_ext.workloads.chat import open_chat
from dlight_ext.workloads.model_files import ModelFiles
from tests.workloads.tiny_models import TEMPLATE, write_json, write_tokenizer


def chat(folder, message="hello world", **settings):
    write_json(folder / "config.json", {"eos_token_id": [8, 9]})
    write_tokenizer(folder, **settings)
    return open_chat(ModelFiles.locate(str(folder)), message)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"bos_token": {"content": "<s>"}},
        {"chat_template": [{"name": "tools"}, {"name": "default", "template": TEMPLATE}]},
    ],
)
def test_the_message_is_put_in_the_template(tmp_path, settings):
    opened = chat(tmp_path, **settings)
    assert opened.tokens == [1, 3, 5, 6, 4]
    assert opened.stop_tokens == {2, 8, 9}


def test_a_template_file_wins(tmp_path):
    (tmp_path / "chat_template.jinja").write_text(
        "w30 {% generation %}{{ messages[0].content }} {%- endgeneration -%}"
    )
    assert chat(tmp_path).tokens == [30, 5, 6]


def test_a_base_model_gets_the_bare_text(tmp_path):
    assert chat(tmp_path, chat_template=None).tokens == [5, 6]
    with pytest.raises(InputError, match="prompt is empty"):
        chat(tmp_path, " ", chat_template=None)


def test_the_message_stays_text(tmp_path):
    assert chat(tmp_path, "{{ 'hello' }}").tokens == [1, 3, 0, 0, 0, 4]


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{{ messages.__class__.__mro__ }}", "unsafe"),
        ("{{ raise_exception('needs a system message') }}", "needs a system message"),
        ("{% if %}", "chat template"),
        ("{{ 'a' * 10**10 }}", "needs over 1024 MiB"),
        ("{{ 'a' * 10**7 }}", "adds more than 1,048,576 characters"),
    ],
)
def test_a_template_that_fails_or_leaves_the_sandbox_is_refused(tmp_path, template, message):
    with pytest.raises(InputError, match=message):
        chat(tmp_path, chat_template=template)


def test_a_template_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TEMPLATE_SECONDS", 0.5)
    with pytest.raises(InputError, match=r"no answer within 0\.5 s"):
        chat(tmp_path, chat_template="{% for _ in range(99999) %}" * 3 + "{% endfor %}" * 3)


def test_a_truncated_tokenizer_is_named(tmp_path):
    chat(tmp_path)
    (tmp_path / "tokenizer.json").write_text('{"version":')
    with pytest.raises(InputError, match=r"tokenizer\.json is not valid JSON"):
        open_chat(ModelFiles.locate(str(tmp_path)), "hello")
