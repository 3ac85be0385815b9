"""Renders a chat template, which is code from the internet.

Jinja's sandbox keeps it from files and from Python, but not from looping or allocating without
end. So the sandbox runs in a child process, with limits on time and memory.
"""

import json
import re
from contextlib import suppress
from datetime import datetime
from typing import Any, NoReturn

from dlight_ext.environment import limits
from dlight_ext.errors import InputError, require
from dlight_ext.support.child import Child

# Transformers' tag that marks the assistant's text for training. It changes no output.
_GENERATION = re.compile(r"(\{%[-+]?\s*)(end)?generation(?=\s*[-+]?%\})")


def render(template: Any, message: str, special_tokens: dict[str, Any]) -> str:
    """The prompt for one user message. An InputError or a ChildLost says what the template did."""
    require("jinja2.sandbox", "bench")
    with Child("it") as child:
        seconds = limits.MOST_TEMPLATE_SECONDS
        return child.call(_render, template, message, special_tokens, timeout=seconds)


def check_length(characters: int, message: str) -> None:
    if characters > len(message) + limits.MOST_TEMPLATE_CHARACTERS:
        raise InputError(f"it adds more than {limits.MOST_TEMPLATE_CHARACTERS:,} characters")


def _render(template: Any, message: str, special_tokens: dict[str, Any]) -> str:
    def raise_exception(text: str) -> NoReturn:
        raise ValueError(text)

    environment = require("jinja2.sandbox", "bench").ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = lambda value, indent=None: json.dumps(
        value, ensure_ascii=False, indent=indent
    )
    _limit_this_process()
    try:
        source = _GENERATION.sub(lambda it: it[1] + ("endif" if it[2] else "if true"), template)
        text: str = environment.from_string(source).render(
            **special_tokens,
            messages=[{"role": "user", "content": message}],
            add_generation_prompt=True,
            tools=None,
            raise_exception=raise_exception,
            strftime_now=datetime.now().strftime,
        )
    except MemoryError:
        raise InputError(f"it needs over {limits.MOST_TEMPLATE_BYTES >> 20} MiB") from None
    except Exception as error:  # A template can raise whatever Python can.
        raise InputError(str(error)[:400]) from None
    check_length(len(text), message)
    return text


def _limit_this_process() -> None:
    import resource

    # The limit on CPU time ends a loop even if the parent has been killed.
    for kind, most in (
        (resource.RLIMIT_AS, limits.MOST_TEMPLATE_BYTES),
        (resource.RLIMIT_CPU, 2 * limits.MOST_TEMPLATE_SECONDS),
    ):
        with suppress(ValueError):  # A lower limit is already set.
            resource.setrlimit(kind, (most, most))
