"""The backend for each family of chips."""

from dlight_ext import targets
from dlight_ext.rules.adreno import Adreno, Mali
from dlight_ext.rules.backend import Backend
from dlight_ext.rules.cuda import Cuda
from dlight_ext.tir import Target

# By `targets.chip_family`.
BACKENDS: dict[str, Backend] = {"adreno": Adreno(), "mali": Mali(), "cuda": Cuda()}


def backend_of(target: Target) -> Backend | None:
    return BACKENDS.get(targets.chip_family(target))
