"""`bare_python.py SCRIPT ARGUMENT...` runs a script that can import only the standard library.

The emulator has been loaded by then, and goes on needing NumPy. `test_export.py` shows that the kit
does not import that either.
"""

import runpy
import sys
import sysconfig

if __name__ == "__main__":
    assert not {"tvm", "tvm_ffi"} & sys.modules.keys()
    allowed = {*sys.stdlib_module_names, "__main__", "kit", "numpy"}

    class Refuser:
        @staticmethod
        def find_spec(name, *_):
            if name.partition(".")[0] not in allowed:
                raise ModuleNotFoundError(f"a bare Python has no {name}")

    sysconfig.get_config_vars()  # Its data is a module that `stdlib_module_names` leaves out.
    hidden = [sys.modules.pop(it) for it in [*sys.modules] if it.partition(".")[0] not in allowed]
    sys.meta_path.insert(0, Refuser)
    sys.argv.pop(0)
    runpy.run_path(sys.argv[0], run_name="__main__")
