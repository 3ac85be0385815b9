"""Runs an exported folder on the emulator."""

import hashlib
import json
import subprocess

from dlight_ext.devices import emulator


def run(kit, *script, arch=80):
    """The finished process and its report. No compiler is on its PATH."""
    command, environment = emulator.python_command(arch, 4)
    done = subprocess.run(
        [*command, *(script or [kit / "run.py"])],
        env={**environment, "PATH": ""},
        capture_output=True,
        text=True,
    )
    path = kit / "results.json"
    return done, json.loads(path.read_text()) if path.exists() else None


def rewrite(kit, name, data):
    """Change one of the folder's files, as if it had been exported so."""
    (kit / name).write_bytes(data)
    manifest = json.loads((kit / "manifest.json").read_text())
    manifest["sha256"][name] = hashlib.sha256(data).hexdigest()
    (kit / "manifest.json").write_text(json.dumps(manifest))
