import os

# Set before any test imports TVM, and inherited by the commands that tests start.
for name in [name for name in os.environ if name.startswith("DLIGHT_EXT")]:
    if name not in ("DLIGHT_EXT_MESA", "DLIGHT_EXT_LIBTPU"):  # They only say where tools are.
        del os.environ[name]
os.environ["DLIGHT_EXT_STRICT"] = "1"
# JAX must not look for a TPU.
os.environ["JAX_PLATFORMS"] = "cpu"
# Pallas's interpreter can deadlock when its cores take all of JAX's threads.
os.environ["PJRT_NPROC"] = "8"
