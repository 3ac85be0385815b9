"""The address of a remote device."""

import math
import re
from dataclasses import dataclass

from dlight_ext.errors import InputError

_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[^\s\[\]]+)\]|(?P<host>[^\s:/\[\]]+)):(?P<port>[0-9]{1,5})")


@dataclass(frozen=True)
class Remote:
    """A TVM RPC server, or a tracker when `key` is given.

    `timeout` is the longest that one call may go unanswered, in seconds. With a `lease`, the
    server ends the session after that many seconds, which frees it from a kernel that hangs.
    """

    host: str
    port: int
    key: str | None = None
    timeout: float = 600.0
    lease: int = 0

    def __post_init__(self) -> None:
        try:
            self.host.encode("idna")  # as the socket module will
        except UnicodeError:
            raise InputError(f"{self.host!r} is not a host name") from None
        if not 1 <= self.port <= 65535:
            raise InputError(f"port {self.port} is not between 1 and 65535")
        if self.key is not None and not re.fullmatch(r"\S+", self.key):
            raise InputError(f"the RPC key {self.key!r} must be one word")
        if not (self.timeout > 0 and math.isfinite(self.timeout)):
            raise InputError(f"the RPC time-out must be a positive number, not {self.timeout}")

    @classmethod
    def parse(cls, address: str, key: str | None = None, timeout: float = timeout) -> "Remote":
        """Read HOST:PORT, with an IPv6 host in brackets."""
        match = _ADDRESS.fullmatch(address.strip())
        if match is None or not address.strip().isprintable():
            raise InputError(f"{address!r} is not an RPC address: write HOST:PORT")
        return cls(match["ipv6"] or match["host"], int(match["port"]), key, timeout)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
