import os

# Set before any test imports TVM, and inherited by the commands that tests start.
for name in [name for name in os.environ if name.startswith("DLIGHT_EXT")]:
    if name != "DLIGHT_EXT_MESA":  # It says where a tool is, and changes no result.
        del os.environ[name]
os.environ["DLIGHT_EXT_STRICT"] = "1"
