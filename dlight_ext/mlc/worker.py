"""A child process for work that imports MLC-LLM, so that the caller's TVM stays as it was."""

from collections.abc import Callable
from typing import Any

from dlight_ext.child import Child, Result
from dlight_ext.errors import DlightExtError
from dlight_ext.mlc.failures import describe_failure
from dlight_ext.mlc.source import find_package


class Worker(Child):
    def __init__(self) -> None:
        find_package()
        super().__init__("MLC-LLM's process")

    def call(
        self, function: Callable[..., Result], *arguments: Any, timeout: float | None = None
    ) -> Result:
        return super().call(_with_mlc_llm, function, arguments, timeout=timeout)


def _with_mlc_llm(function: Callable[..., Result], arguments: tuple) -> Result:
    from dlight_ext.mlc.adapt import import_mlc_llm

    try:
        import_mlc_llm()
        return function(*arguments)
    except DlightExtError:
        raise
    except Exception as error:
        raise DlightExtError(describe_failure(error)) from error
