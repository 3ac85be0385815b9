"""MLC-LLM's conv_template, which takes the place of a converted model's chat template."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from dlight_ext.errors import blamed_on
from dlight_ext.workloads.chat import Chat, encode
from dlight_ext.workloads.chat_template import check_length
from dlight_ext.workloads.model_files import MLC_CONFIG, ModelFiles, typed


class _Roles(Struct):
    user: str
    assistant: str


class _Template(Struct):
    roles: _Roles
    seps: Annotated[list[str], Meta(min_length=1)]
    system_template: str = "{system_message}"
    system_message: str = ""
    system_prefix_token_ids: tuple[int, ...] = ()
    add_role_after_system_message: bool = True
    role_templates: dict[str, str] | None = None
    role_content_sep: str = ""
    role_empty_sep: str = ""
    stop_token_ids: frozenset[int] = frozenset()
    stop_str: tuple[str, ...] = ()


def converted_chat(files: ModelFiles, tokenizer: Any, message: str) -> Chat:
    def filled(text: str, placeholder: str, value: str) -> str:
        text = text.replace("{function_string}", "")
        check_length(len(text) + text.count(placeholder) * len(value), message)
        return text.replace(placeholder, value)

    config = files.optional_json(MLC_CONFIG)
    with blamed_on(f"the conv_template in {MLC_CONFIG} is not valid, so rerun gen_config"):
        it = typed(config.get("conv_template"), _Template)
        system_message = it.system_message.replace("{function_string}", "")
        system = filled(it.system_template, "{system_message}", system_message)
        turn = (it.role_templates or {}).get("user", "{user_message}")
        turn = filled(turn, "{user_message}", message)
    names_user = it.add_role_after_system_message or not system
    user = it.roles.user + it.role_content_sep if names_user else ""
    text = system + user + turn + it.seps[0] + it.roles.assistant + it.role_empty_sep
    tokens = [*it.system_prefix_token_ids, *encode(tokenizer, text, add_special_tokens=False)]
    return Chat(tokens, it.stop_token_ids, tuple(filter(None, it.stop_str)), tokenizer)
