import pytest

from dlight_ext import limits
from dlight_ext.errors import InputError
from dlight_ext.workloads.chat import open_chat
from dlight_ext.workloads.model_files import ModelFiles
from tests.workloads.tiny_models import TEMPLATE, write_json, write_tokenizer

CONV_TEMPLATE = {
    "system_template": "w10 {system_message} ",
    "system_message": "w11",
    "system_prefix_token_ids": [1],
    "roles": {"user": "user", "assistant": "bot"},
    "role_templates": {"user": "w12 {user_message}"},
    "role_content_sep": " ",
    "role_empty_sep": " w13",
    "seps": [" w14 ", " w15 "],
    "stop_str": ["w20"],
    "stop_token_ids": [2],
}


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


def test_a_conv_template_that_explodes_is_refused(tmp_path):
    huge = {"system_template": "{system_message}" * 10**4, "system_message": "a" * 10**4}
    write_json(tmp_path / "mlc-chat-config.json", {"conv_template": CONV_TEMPLATE | huge})
    with pytest.raises(InputError, match="adds more than"):
        chat(tmp_path)


def test_a_truncated_tokenizer_is_named(tmp_path):
    chat(tmp_path)
    (tmp_path / "tokenizer.json").write_text('{"version":')
    with pytest.raises(InputError, match=r"tokenizer\.json is truncated"):
        open_chat(ModelFiles.locate(str(tmp_path)), "hello")


@pytest.mark.parametrize(("names_user", "role"), [(True, [3]), (False, [])])
def test_an_mlc_folder_uses_its_conv_template(tmp_path, names_user, role):
    template = {**CONV_TEMPLATE, "add_role_after_system_message": names_user}
    write_json(tmp_path / "mlc-chat-config.json", {"conv_template": template})
    opened = chat(tmp_path)
    assert opened.tokens == [1, 10, 11, *role, 12, 5, 6, 14, 4, 13]
    assert opened.stop_tokens == {2}
    assert opened.is_finished([5, 20]) and not opened.is_finished([5])
    assert opened.text([5, 20]) == "hello "
