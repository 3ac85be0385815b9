"""Single kernels on this machine's NVIDIA GPU or the emulator, by running an exported folder."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tvm.target import Target

from dlight_ext.devices import Device, emulator
from dlight_ext.errors import DeviceError
from dlight_ext.files import read_json_object
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure.bench.export import SCRIPT, export
from dlight_ext.measure.bench.shapes import Shape
from dlight_ext.measure.kit.main import ERROR_PREFIX
from dlight_ext.measure.progress import announce
from dlight_ext.options import Options
from dlight_ext.workloads.formats import Quantization


class GpuBench:
    """`report` has the results so far, even after `run` has raised."""

    def __init__(
        self,
        shapes: Sequence[Shape],
        target: Target,
        quantization: Quantization,
        repeats: int,
        kernel: str = "linear",
    ) -> None:
        self._shapes, self._target, self._kernel = shapes, target, kernel
        self._quantization, self._repeats = quantization, repeats
        self._report: dict[str, Any] = {}

    @property
    def has_results(self) -> bool:
        return bool(self._report)

    def run(self, device: Device) -> None:
        command, environment = [sys.executable], None
        if device.is_stand_in:
            chip = chip_for(self._target, Options.current())
            command, environment = emulator.python_command(chip.arch, chip.sm_count)
        with tempfile.TemporaryDirectory() as temporary:
            folder, output = Path(temporary) / "kit", Path(temporary) / "report.json"
            settings = (self._shapes, [self._target], self._quantization, self._repeats)
            export(folder, *settings, candidates=False, kernel=self._kernel)
            announce("Measuring" if device.reports_speed else "Checking")
            try:
                done = subprocess.run(
                    [*command, folder / SCRIPT, "--quiet", "--output", output],
                    env=environment,
                    stderr=subprocess.PIPE,
                    text=True,
                )
            finally:
                self._report = read_json_object(output) if output.exists() else {}
        if not self._report or self._report["stopped"]:
            last = done.stderr.strip().rpartition("\n")[2].removeprefix(ERROR_PREFIX)
            cause = last or f"its process ended with status {done.returncode}"
            raise DeviceError(f"the run on {device.name} failed: {cause}")

    def report(self, device: Device) -> dict[str, Any]:
        return {**self._report, "device": device.name}
