"""`launcher.py ARCH SM_COUNT SCRIPT [ARGUMENT...]` runs a script whose GPU is the emulator."""

import importlib
import runpy
import sys
from pathlib import Path
from types import ModuleType


def main() -> None:
    # The real package imports TVM, whose libraries would take the place of the script's own.
    devices = sys.modules["dlight_ext.devices"] = ModuleType("dlight_ext.devices")
    devices.__path__ = [str(Path(__file__).parents[1])]
    emulator = importlib.import_module("dlight_ext.devices.emulator")
    vars(devices)["__getattr__"] = _of_real_package
    _, arch, sm_count, *sys.argv = sys.argv
    emulator.driver().pose_as(int(arch), int(sm_count))
    emulator.library.load().emulator_set_visible(1)
    sys.path.insert(0, str(Path(sys.argv[0]).resolve().parent))
    runpy.run_path(sys.argv[0], run_name="__main__")


def _of_real_package(name: str) -> object:
    """For a script that does want our devices, as the tests do."""
    if name.startswith("__"):
        raise AttributeError(name)
    if sys.modules["dlight_ext.devices"].__spec__ is None:
        del sys.modules["dlight_ext.devices"]
    return getattr(importlib.import_module("dlight_ext.devices"), name)


if __name__ == "__main__":
    main()
