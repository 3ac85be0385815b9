"""A model's tokenizer and chat template, as Hugging Face stores them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from dlight_ext.environment.files import read_json_object, read_text
from dlight_ext.errors import InputError, blamed_on, require
from dlight_ext.support.child import ChildLost
from dlight_ext.workloads import chat_template
from dlight_ext.workloads.model_files import HF_CONFIG, ModelFiles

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


def open_chat(
    files: ModelFiles, message: str, apply: Callable[[ModelFiles, Any, str], Chat] | None = None
) -> Chat | None:
    """Put a message in the model's template, or in `apply`'s. None if it has no tokenizer.json."""
    files.fetch(TOKENIZER_FILES)
    if (tokenizer := open_tokenizer(files)) is None:
        return None
    with blamed_on("the prompt is not valid UTF-8", UnicodeError):
        message.encode()
    chat = (apply or _hugging_face_chat)(files, tokenizer, message)
    if not chat.tokens:
        raise InputError("the prompt is empty")
    return chat


def open_tokenizer(files: ModelFiles) -> Any:
    """The model's `tokenizers.Tokenizer`, or None if it has no tokenizer.json."""
    files.fetch([TOKENIZER])
    path = files.folder / TOKENIZER
    if not path.is_file():
        return None
    tokenizers, text = require("tokenizers", "bench"), json.dumps(read_json_object(path))
    with blamed_on(f"{path} is truncated or damaged", Exception):  # It raises nothing narrower.
        tokenizer = tokenizers.Tokenizer.from_str(text)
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
    with blamed_on(f"the chat template of {files.name} failed", InputError, ChildLost):
        text = message if template is None else chat_template.render(template, message, special)
    tokens = encode(tokenizer, text, add_special_tokens=template is None)
    return Chat(tokens, frozenset(i for i in stops if isinstance(i, int)), (), tokenizer)


def _template(files: ModelFiles, settings: dict[str, Any]) -> Any:
    if (files.folder / _TEMPLATE).is_file():
        return read_text(files.folder / _TEMPLATE)
    template = settings.get("chat_template")
    if isinstance(template, list):
        named = {str(t.get("name")): t.get("template") for t in template if isinstance(t, dict)}
        return named.get("default")
    return template


def encode(tokenizer: Any, text: str, add_special_tokens: bool) -> list[int]:
    with blamed_on(f"the model's {TOKENIZER} cannot encode the prompt", Exception):
        return list(tokenizer.encode(text, add_special_tokens=add_special_tokens).ids)
