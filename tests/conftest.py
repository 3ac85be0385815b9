import os

# Set before any test imports TVM, and inherited by the commands that tests start.
for name in [name for name in os.environ if name.startswith("DLIGHT_EXT")]:
    del os.environ[name]
os.environ["DLIGHT_EXT_STRICT"] = "1"
