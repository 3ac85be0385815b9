"""The process that Oclgrind starts, and in which it is the only OpenCL driver."""

import functools
import os
import re
import tempfile
from collections.abc import Sequence
from typing import Any

import numpy as np

from dlight_ext.devices.opencl_driver import image_array
from dlight_ext.errors import DeviceError, require

_WIDTHS = ("", "2", "3", "4", "8", "16")
_CONVERTED = ("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float")
# The built-ins that Oclgrind lacks for float16, by way of those that it has.
_FOR_EACH_WIDTH = """
OVERLOAD half{n} max(half{n} a, half{n} b) {{ return fmax(a, b); }}
OVERLOAD half{n} min(half{n} a, half{n} b) {{ return fmin(a, b); }}
"""
_IMAGES = """
OVERLOAD half4 read_imageh(read_only image2d_array_t image, int4 at) {
  return convert_half4(read_imagef(image, at));
}
OVERLOAD half4 read_imageh(read_only image2d_array_t image, sampler_t sampler, int4 at) {
  return convert_half4(read_imagef(image, sampler, at));
}
OVERLOAD void write_imageh(write_only image2d_array_t image, int4 at, half4 texel) {
  write_imagef(image, at, convert_float4(texel));
}
"""


def _prelude() -> str:
    lines = ["#pragma OPENCL EXTENSION cl_khr_fp16 : enable"]
    lines.append("#define OVERLOAD __attribute__((overloadable))")
    for n in _WIDTHS:
        for name in _CONVERTED:
            value = f"__builtin_convertvector(x, {name}{n})" if n else "x"
            lines.append(f"OVERLOAD {name}{n} convert_{name}{n}(half{n} x) {{ return {value}; }}")
        lines.append(_FOR_EACH_WIDTH.format(n=n))
    return "\n".join([*lines, _IMAGES, ""])


class Simulator:
    def __init__(self) -> None:
        self._log = tempfile.TemporaryFile("r")  # noqa: SIM115  (as long as the process)
        os.environ["OCLGRIND_LOG"] = f"/proc/self/fd/{self._log.fileno()}"
        cl = self._cl = require("pyopencl", "cpu-opencl")
        self._context = cl.Context(cl.get_platforms()[0].get_devices())
        self._queue = cl.CommandQueue(self._context)
        self._program = functools.lru_cache(64)(self._build)

    def launch(
        self,
        name: str,
        source: str,
        values: Sequence[int | np.generic],
        memory: dict[int, np.ndarray],
        groups: Sequence[int],
        group_size: Sequence[int],
    ) -> dict[int, np.ndarray]:
        """`memory` has the bytes or the texels at each address. Returns it after the launch."""
        cl = self._cl
        try:
            kernel = cl._cl.Kernel(self._program(source), name)
            held = {address: self._upload(array) for address, array in memory.items()}
            for index, value in enumerate(values):
                kernel.set_arg(index, held.get(value) if isinstance(value, int) else value)
            cl.enqueue_nd_range_kernel(self._queue, kernel, groups, group_size, g_times_l=True)
            after = {address: self._download(it, memory[address]) for address, it in held.items()}
        except cl.Error as error:
            cause = self._finding() or " ".join(str(error).split())
            raise DeviceError(f"Oclgrind cannot run the kernel {name}: {cause}") from error
        if finding := self._finding():
            raise DeviceError(f"Oclgrind stops the kernel {name}: {finding}")
        return after

    def _build(self, source: str) -> Any:
        """Unoptimised, or the compiler may drop or move the very accesses that race."""
        program = self._cl._cl._Program(self._context, _prelude() + source)
        program.build(b"-cl-ext=+cl_khr_fp16 -cl-opt-disable", self._context.devices)
        return program

    def _upload(self, array: np.ndarray) -> Any:
        cl, flags = self._cl, self._cl.mem_flags.READ_WRITE | self._cl.mem_flags.COPY_HOST_PTR
        if array.ndim == 1:
            return cl.Buffer(self._context, flags, hostbuf=array) if array.size else None
        return image_array(cl, self._context, array)

    def _download(self, held: Any, like: np.ndarray) -> np.ndarray:
        array = np.empty_like(like)
        place = {"origin": (0, 0, 0), "region": like.shape[2::-1]} if like.ndim > 1 else {}
        if held is not None:
            self._cl.enqueue_copy(self._queue, array, held, **place)
        return array

    def _finding(self) -> str | None:
        """The first that the log has gained, on one line."""
        self._queue.finish()
        reports = re.split(r"\n(?=[A-Z])", self._log.read())
        found = (it for it in reports if it.strip() and not _is_guess_for_an_atomic(it))
        return next((_shortened(it) for it in found), None)


def _is_guess_for_an_atomic(report: str) -> bool:
    """OpenCL 1.2 has no atomic load, so a loop of compare-and-swap starts from a volatile one."""
    return "data race" in report and "load volatile" in report and "atomic_cmpxchg" in report


def _shortened(report: str) -> str:
    """Without the LLVM instructions, and the numbers of lines, which count the prelude's."""
    lines = [line.strip() for line in report.splitlines()]
    dropped = re.compile(r"Kernel:|At line |.*!dbg ")
    return " ".join(" ".join(it[:120] for it in lines if not dropped.match(it)).split())
