"""A stock rule may raise, or make a kernel that cannot launch, where the next works."""

import logging
from typing import Any

from dlight_ext.errors import first_line
from dlight_ext.options import is_enabled
from dlight_ext.pipeline.repairs.launches import check_schedule

logger = logging.getLogger("dlight_ext")


class DeclinesOnFailure:
    """A rule that has another after it. Anyone's but TVM's own fails as it would without us."""

    def __init__(self, rule: Any) -> None:
        self._rule = rule

    def apply(self, func: Any, target: Any, tunable: bool) -> Any:
        try:
            found = self._rule.apply(func, target, tunable)
            if found is not None and is_enabled():
                check_schedule(found, target)
            return found
        except Exception as error:
            if not type(self._rule).__module__.startswith("tvm."):
                raise
            message = "dlight_ext went on to stock Dlight's next rule, as its %s failed: %s"
            logger.warning(message, type(self._rule).__name__, first_line(error))
            return None
