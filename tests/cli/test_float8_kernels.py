"""The commands reach the float8 GEMMs by their shapes."""

import pytest

from dlight_ext.measure.tuning.jobs import shape_jobs
from dlight_ext.options import Options
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import Workload
from tests.cli.running import refusal_of, report_of
from tests.devices.cuda_kernels import needs_emulator
from tests.harness import routes_for

SHAPE = ("--shape=20,40,144", "--target=cuda:sm_89")


@needs_emulator
def test_inspect_counts_float8_tensor_cores(capfd, monkeypatch):
    monkeypatch.setattr(Workload, "lacks_stock", "its matmul takes long to build")
    with routes_for([20]):
        report = report_of(capfd, "inspect", "--kernel=float8_blocks", *SHAPE)
    assert report["quantization"] == "e4m3 in blocks to bfloat16"
    assert "QMMA" in report["dlight_ext"]["hot_loop"]


@pytest.mark.parametrize("kernel", ["float8", "float8_blocks"])
def test_tune_has_candidates(kernel):
    subject = kernel, get_quantization("q0f16"), parse_target("cuda:sm_89"), Options()
    (job,) = shape_jobs([(512, 4096, 4096)], *subject)
    assert "float8" in job.plan.workload and len(job.names) > 3


def test_a_format_of_other_weights_is_refused(capfd):
    cause = refusal_of(capfd, "verify", "--kernel=float8", "--quantization=q4f16_1", *SHAPE)
    assert "use q0f16, q0bf16 or q0f32" in cause
