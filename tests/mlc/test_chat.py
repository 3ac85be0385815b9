import pytest

from dlight_ext.cli.subject import open_model
from dlight_ext.errors import InputError
from dlight_ext.targets import parse_target
from tests.workloads.tiny_models import write_json, write_tokenizer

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


def chat(folder, template):
    config = {"quantization": "q4f16_1", "vocab_size": 100, "conv_template": template}
    write_json(folder / "mlc-chat-config.json", config)
    write_tokenizer(folder)
    return open_model(str(folder), parse_target("adreno")).chat("hello world")


@pytest.mark.parametrize(
    ("template", "named"),
    [("llama-2", "got `str`"), (CONV_TEMPLATE | {"seps": []}, "seps"), ({"seps": [""]}, "roles")],
)
def test_what_is_wrong_with_a_conv_template_is_named(tmp_path, template, named):
    with pytest.raises(InputError, match=f"conv_template.*{named}"):
        chat(tmp_path, template)


def test_a_conv_template_that_explodes_is_refused(tmp_path):
    huge = {"system_template": "{system_message}" * 10**4, "system_message": "a" * 10**4}
    with pytest.raises(InputError, match="adds more than"):
        chat(tmp_path, CONV_TEMPLATE | huge)


@pytest.mark.parametrize(("names_user", "role"), [(True, [3]), (False, [])])
def test_an_mlc_folder_uses_its_conv_template(tmp_path, names_user, role):
    template = {**CONV_TEMPLATE, "add_role_after_system_message": names_user}
    opened = chat(tmp_path, template)
    assert opened.tokens == [1, 10, 11, *role, 12, 5, 6, 14, 4, 13]
    assert opened.stop_tokens == {2}
    assert opened.is_finished([5, 20]) and not opened.is_finished([5])
    assert opened.text([5, 20]) == "hello "
