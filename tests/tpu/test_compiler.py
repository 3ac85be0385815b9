import os
import pickle
import sys
from types import SimpleNamespace

import pytest

from dlight_ext.errors import SetupError
from dlight_ext.options import Options
from dlight_ext.tpu import compiler
from dlight_ext.tpu.chips import CHIPS
from dlight_ext.tpu.settings import Settings
from tests.harness import linear
from tests.tpu.support import needs_libtpu, spelled_w8a8


def surroundings(*_):
    return dict(os.environ), sys.path


def test_the_child_alone_gets_libtpu_and_is_told_to_stay_offline(tmp_path, monkeypatch):
    (tmp_path / "libtpu").mkdir()
    (tmp_path / "unshare").write_text('#!/bin/sh\nexport UNSHARED="$1"; shift; exec "$@"\n')
    (tmp_path / "unshare").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("DLIGHT_EXT_LIBTPU", str(tmp_path))
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path))
    monkeypatch.setenv("TPU_SKIP_MDS_QUERY", "0")
    monkeypatch.setenv("TPU_NAME", "mine")
    with pytest.raises(SetupError, match="keep it off the network"):
        compiler._compile(None, tmp_path / "listings")

    monkeypatch.setattr(compiler, "_compile", surroundings)
    job = compiler.Job(linear("q0f16", 8, 8).prim_func(), Settings())
    ((seen, path),) = compiler.compile_ahead([job])
    assert path[0] == str(tmp_path) and path[0] not in sys.path and "TPU_NAME" not in seen
    names = ("UNSHARED", "JAX_PLATFORMS", "TPU_SKIP_MDS_QUERY", "ENABLE_RUNTIME_UPTIME_TELEMETRY")
    assert [seen[name] for name in names] == ["-n", "cpu", "1", "0"]


def test_the_childs_work_with_the_cpu_in_place_of_libtpus_device(tmp_path, monkeypatch):
    jax = pytest.importorskip("jax")
    cpu = SimpleNamespace(devices=jax.devices("cpu"))
    monkeypatch.setattr("jax.experimental.topologies.get_topology_desc", lambda *_: cpu)
    monkeypatch.setattr(compiler, "OFFLINE", {"JAX_PLATFORMS": "cpu"})
    func = linear("q4f16_1", 8, 32, ("m",)).prim_func()
    job = pickle.loads(pickle.dumps(compiler.Job(func, Settings(lowering="xla"), {"m": 2}, [0, 1])))
    assert compiler._compile(job, tmp_path / "listings") == {"vmem_bytes": None, "bundles": None}


@needs_libtpu
def test_one_ragged_row_compiles_for_every_generation():
    """Lowering to Mosaic accepts layouts that a generation's own compiler does not."""
    names = ("q8f16_channel", "q4f16_autoawq")
    functions = [linear(name, 136, 300, ("m",), "residual").prim_func() for name in names]
    jobs = [
        compiler.Job(func, Settings(chip, options=Options(activations="int8")), {"m": 1})
        for chip in CHIPS.values()
        for func in (*functions, spelled_w8a8(136, 300, "bfloat16"))
    ]
    results = compiler.compile_ahead(jobs, count=False)
    assert [it for it in results if "error" in it] == []
