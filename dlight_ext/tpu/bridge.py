"""`to_jax`, which imports jax only when it is called."""

import importlib.util
import os
from typing import TYPE_CHECKING, Any

from dlight_ext.errors import DeviceError, InputError, require
from dlight_ext.options import Options
from dlight_ext.tpu.chips import CHIPS, DEFAULT_CHIP, Chip, parse_chip
from dlight_ext.tpu.graph import entry_of
from dlight_ext.tpu.settings import Settings

if TYPE_CHECKING:
    from dlight_ext.tpu.program import JaxFunction


def to_jax(
    func_or_mod: Any,
    interpret: Any = None,
    lowering: str = "auto",
    *,
    target: str = "tpu",
    **options: Any,
) -> "JaxFunction":
    """A PrimFunc or a stateless Relax function as one jittable function. See docs/tpu.md.

    `interpret` is True or Pallas's InterpretParams to run kernels in the interpreter, and False to
    compile them for a TPU. None interprets unless JAX runs on a TPU. `target` is the generation
    to plan tiles for: by default that of the TPU, or else v6e.
    """
    jax = require("jax", "tpu")
    if "TPU_LIBRARY_PATH" in os.environ or importlib.util.find_spec("libtpu"):
        keep_to_cpu_without_tpu()
    from jax.experimental.pallas.tpu import InterpretParams

    from dlight_ext.tpu.program import JaxFunction

    if not isinstance(interpret, bool | InterpretParams | None):
        raise InputError(f"interpret={interpret!r} is not None, a bool or InterpretParams")
    if interpret is None:
        interpret = jax.default_backend() != "tpu"
    chip = parse_chip(target) or attached_chip() or DEFAULT_CHIP
    settings = Settings(chip, lowering, Options.current(**options), interpret)
    return JaxFunction(*entry_of(func_or_mod), settings)


def keep_to_cpu_without_tpu() -> None:
    """Otherwise JAX loads libtpu to look for one, and libtpu may query a metadata server.

    Importing jax has already named the platforms if it saw a TPU, or if the user chose them.
    """
    config = require("jax", "tpu").config
    if config.values["jax_platforms"] is None:
        config.update("jax_platforms", "cpu")


def attached_chip() -> Chip | None:
    """The generation of the TPU that JAX runs on, if it does."""
    device = require("jax", "tpu").devices()[0]
    if device.platform != "tpu":
        return None
    for chip in CHIPS.values():
        if chip.device_kind == device.device_kind:
            return chip
    raise DeviceError(f"{device.device_kind} is not supported: only {', '.join(CHIPS)} are")
