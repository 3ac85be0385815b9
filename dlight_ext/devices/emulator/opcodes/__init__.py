"""What each PTX opcode means. An opcode with a modifier that is not listed here is refused."""

from dlight_ext.devices.emulator.opcodes import arithmetic, control, matrices, memory  # noqa: F401
from dlight_ext.devices.emulator.opcodes.words import UPDATES, Form, UnknownOpcodeError, decode

__all__ = ["SWAP_IF_EQUAL", "Form", "UnknownOpcodeError", "decode"]

SWAP_IF_EQUAL = UPDATES.index("cas")
