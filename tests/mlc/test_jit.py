"""MLC-LLM's JIT in a program that imports it without our command, as `MLCEngine` does."""

import io
import json
import os
import subprocess
import sys

from dlight_ext.mlc import jit
from tests.mlc_llm_support import made_up_checkout

# It uses its two imports as MLC-LLM's does.
JIT = """
import hashlib, os, subprocess, sys

def jit():
    subprocess.run([sys.executable, "-m", "mlc_llm", "compile", "model"], check=False, env=os.environ)
    return hashlib.md5(b"the model").hexdigest()
"""  # noqa: E501
PROGRAM = """
import hashlib, json, subprocess, sys
from pathlib import Path
from mlc_llm.interface import jit
import dlight_ext

started, keys = [], [hashlib.md5(b"the model").hexdigest()]
subprocess.run = lambda command, env, **_: started.append((command[2:], env["DLIGHT_EXT_ACTIVATIONS"]))
records = Path(sys.argv[1])
for options in ({}, {"activations": "int8"}, {"enabled": False}, *[{"records": records}] * 2, {}):
    records.write_text(str(len(keys)))
    with dlight_ext.configure(**options):
        keys.append(jit.jit())
print(json.dumps([started, keys]))
"""  # noqa: E501


def test_it_compiles_through_our_command_and_keys_its_cache_on_the_options(tmp_path):
    package = made_up_checkout(tmp_path, init="import tvm")
    (package / "interface").mkdir()
    (package / "interface" / "jit.py").write_text(JIT)
    path = f"{package.parent}:{os.environ.get('PYTHONPATH', '')}"
    command = [sys.executable, "-c", PROGRAM, tmp_path / "records.json"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path})
    started, keys = json.loads(output)
    assert started[1] == [["-m", "dlight_ext.cli", "mlc", "compile", "model"], "int8"]
    assert started[-1][1] == "native"
    assert len(set(keys[:-1])) == 6 and keys[-1] == keys[1]


def test_checkpoints_that_are_stored_in_unlike_ways_have_keys_of_their_own():
    def name(**settings):
        file = io.StringIO(json.dumps({"quantization": "stored", **settings}))
        return jit._with_layout(file)["quantization"]

    assert len({name(), name(stored_layout={"a": []}), name(stored_layout={"b": []})}) == 3
