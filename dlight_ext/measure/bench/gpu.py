"""Single kernels on this machine's NVIDIA GPU or the emulator, by running an exported folder."""

import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dlight_ext.devices import Device, emulator
from dlight_ext.environment.files import read_json_object
from dlight_ext.errors import DeviceError
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure.bench.export import export
from dlight_ext.measure.bench.folder import SCRIPT
from dlight_ext.measure.bench.shapes import ShapeBench
from dlight_ext.measure.kit.main import ERROR_PREFIX
from dlight_ext.measure.progress import announce
from dlight_ext.options import Options


@dataclass
class GpuBench(ShapeBench):
    _report: dict[str, Any] = field(default_factory=dict)

    @property
    def has_results(self) -> bool:
        return bool(self._report)

    def run(self, device: Device) -> None:
        command, environment = [sys.executable], None
        if device.is_stand_in:
            chip = chip_for(self.target, Options.current())
            command, environment = emulator.python_command(chip.arch, chip.sm_count)
        with tempfile.TemporaryDirectory() as temporary:
            folder, output = Path(temporary) / "kit", Path(temporary) / "report.json"
            settings = (self.shapes, [self.target], self.quantization, self.repeats)
            export(folder, *settings, candidates=False, kernel=self.kernel)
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
