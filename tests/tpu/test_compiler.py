import json
import subprocess
from pathlib import Path

from dlight_ext.options import Options
from dlight_ext.tpu import compiler
from dlight_ext.tpu.chips import CHIPS
from dlight_ext.tpu.settings import Settings
from tests.harness import linear
from tests.tpu.support import needs_libtpu, spelled_w8a8


def test_the_child_alone_gets_libtpu_and_is_told_to_stay_offline(tmp_path, monkeypatch):
    (tmp_path / "libtpu").mkdir()
    monkeypatch.setenv("DLIGHT_EXT_LIBTPU", str(tmp_path))
    monkeypatch.setenv("DLIGHT_EXT_CACHE", str(tmp_path))
    monkeypatch.setenv("TPU_SKIP_MDS_QUERY", "0")
    monkeypatch.setattr(compiler.shutil, "which", lambda name: name)

    def run(command, env=None, **_):
        if env:
            report = [{"command": command, "env": env}]
            (Path(command[-1]) / "results.json").write_text(json.dumps(report))
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(compiler.subprocess, "run", run)
    (seen,) = compiler.compile_ahead([compiler.Job(linear("q0f16", 8, 8).prim_func(), Settings())])
    assert seen["command"][:2] == ["unshare", "-n"]
    assert seen["env"]["PYTHONPATH"].startswith(str(tmp_path))
    names = ("JAX_PLATFORMS", "TPU_SKIP_MDS_QUERY", "ENABLE_RUNTIME_UPTIME_TELEMETRY")
    assert [seen["env"][name] for name in names] == ["cpu", "1", "0"]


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
