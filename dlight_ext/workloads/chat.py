"""A model's tokenizer and chat template: Hugging Face's in Jinja, or MLC-LLM's conv_template."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dlight_ext.errors import InputError, require
from dlight_ext.files import read_small_text
from dlight_ext.workloads import chat_template
from dlight_ext.workloads.model_files import HF_CONFIG, MLC_CONFIG, ModelFiles

TOKENIZER = "tokenizer.json"
_TOKENIZER_CONFIG = "tokenizer_config.json"
_GENERATION_CONFIG = "generation_config.json"
_TEMPLATE = "chat_template.jinja"
TOKENIZER_FILES = (TOKENIZER, _TOKENIZER_CONFIG, _GENERATION_CONFIG, _TEMPLATE)


@dataclass(frozen=True)
class Chat:
    """One user message, ready for the model to answer."""

    tokens: list[int]
    stop_tokens: frozenset[int]
    stop_texts: tuple[str, ...]
    tokenizer: Any

    def text(self, answer: Sequence[int]) -> str:
        return self.cut(self.tokenizer.decode(list(answer)))

    def cut(self, text: str) -> str:
        for stop in self.stop_texts:
            text = text.partition(stop)[0]
        return text

    def is_finished(self, answer: Sequence[int]) -> bool:
        text = self.tokenizer.decode(list(answer), skip_special_tokens=False)
        return any(stop in text for stop in self.stop_texts)


def open_chat(files: ModelFiles, message: str) -> Chat | None:
    """Put a message in the model's template. A model without tokenizer.json gives None."""
    files.fetch(TOKENIZER_FILES)
    if (tokenizer := open_tokenizer(files)) is None:
        return None
    try:
        message.encode()
    except UnicodeError:
        raise InputError("the prompt is not valid UTF-8") from None
    chat = (_mlc_chat if files.is_mlc else _hugging_face_chat)(files, tokenizer, message)
    if not chat.tokens:
        raise InputError("the prompt is empty")
    return chat


def open_tokenizer(files: ModelFiles) -> Any:
    """The model's `tokenizers.Tokenizer`, or None if it has no tokenizer.json."""
    files.fetch([TOKENIZER])
    path = files.folder / TOKENIZER
    if not path.is_file():
        return None
    tokenizers, text = require("tokenizers", "bench"), read_small_text(path)
    try:
        tokenizer = tokenizers.Tokenizer.from_str(text)
    except Exception as error:  # tokenizers raises nothing narrower.
        raise InputError(f"{path} is truncated or damaged: {error}") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def _hugging_face_chat(files: ModelFiles, tokenizer: Any, message: str) -> Chat:
    settings = files.optional_json(_TOKENIZER_CONFIG)
    special = {
        name: token.get("content") if isinstance(token, dict) else token
        for name, token in settings.items()
        if name.endswith("_token") and isinstance(token, str | dict)
    }
    stops = [tokenizer.token_to_id(str(special.get("eos_token")))]
    for name in (HF_CONFIG, _GENERATION_CONFIG):
        ids = files.optional_json(name).get("eos_token_id")
        stops += ids if isinstance(ids, list) else [ids]
    template = _template(files, settings)
    # A template writes its own special tokens. A base model has none, and just continues the text.
    text = message if template is None else _render(template, message, special, files.name)
    tokens = _encode(tokenizer, text, add_special_tokens=template is None)
    return Chat(tokens, frozenset(i for i in stops if isinstance(i, int)), (), tokenizer)


def _template(files: ModelFiles, settings: dict[str, Any]) -> Any:
    if (files.folder / _TEMPLATE).is_file():
        return read_small_text(files.folder / _TEMPLATE)
    template = settings.get("chat_template")
    if isinstance(template, list):
        named = {str(t.get("name")): t.get("template") for t in template if isinstance(t, dict)}
        return named.get("default")
    return template


def _render(template: Any, message: str, special: dict[str, Any], model: str) -> str:
    try:
        return chat_template.render(template, message, special)
    except InputError as error:
        raise InputError(f"the chat template of {model} failed: {error}") from None


def _encode(tokenizer: Any, text: str, add_special_tokens: bool) -> list[int]:
    try:
        return list(tokenizer.encode(text, add_special_tokens=add_special_tokens).ids)
    except Exception as error:  # tokenizers raises nothing narrower.
        raise InputError(f"the model's {TOKENIZER} cannot encode the prompt: {error}") from error


def _mlc_chat(files: ModelFiles, tokenizer: Any, message: str) -> Chat:
    template = files.optional_json(MLC_CONFIG).get("conv_template")
    if not isinstance(template, dict):
        raise InputError(f"{MLC_CONFIG} has no conv_template object: rerun gen_config")
    try:
        text = _mlc_prompt(template, message)
        prefix = [int(token) for token in template.get("system_prefix_token_ids") or []]
        stop_tokens = frozenset(int(token) for token in template.get("stop_token_ids") or [])
        stop_texts = tuple(str(stop) for stop in template.get("stop_str") or [] if stop)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"the conv_template in {MLC_CONFIG} is not valid: {error!r}") from error
    tokens = prefix + _encode(tokenizer, text, add_special_tokens=False)
    return Chat(tokens, stop_tokens, stop_texts, tokenizer)


def _mlc_prompt(template: dict[str, Any], message: str) -> str:
    def field(name: str, default: str = "") -> str:
        text = default if template.get(name) is None else template[name]
        return text.replace("{function_string}", "")

    roles = template["roles"]
    system = field("system_template", "{system_message}")
    system = _filled(system, "{system_message}", field("system_message"), message)
    names_user = template.get("add_role_after_system_message", True) or not system
    turn = template.get("role_templates", {}).get("user", "{user_message}")
    return "".join(
        [
            system,
            roles["user"] + field("role_content_sep") if names_user else "",
            _filled(turn.replace("{function_string}", ""), "{user_message}", message, message),
            template["seps"][0],
            roles["assistant"] + field("role_empty_sep"),
        ]
    )


def _filled(text: str, placeholder: str, value: str, message: str) -> str:
    chat_template.check_length(len(text) + text.count(placeholder) * len(value), message)
    return text.replace(placeholder, value)
