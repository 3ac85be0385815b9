"""The Python half of the stand-in for NVIDIA's driver: modules, kernels, launches and graphs."""

import ctypes
import functools
import itertools
import struct
import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from dlight_ext.devices.emulator import abi, function, library, ptx
from dlight_ext.devices.emulator.function import Function, Mode, Request
from dlight_ext.devices.emulator.program import Program
from dlight_ext.errors import DeviceError

# A driver finds the end of a cubin from its header, so the PTX for the emulator can follow it.
PTX_MARK = b"\0PTX follows\0"
_ELF_HEADER = struct.Struct("<4s28xQQ6xHHHH")
# By cudaDeviceAttr: the threads of a block and along x, y and z, its shared memory, a warp's size.
_ATTRIBUTES = {1: function.MAX_THREADS, 2: 1024, 3: 1024, 4: 64, 8: 48 * 1024, 10: 32}
_SM_COUNT, _MAJOR, _MINOR, _OPT_IN_SHARED_BYTES = 16, 75, 76, 97


def runs_on(target: str, arch: int) -> bool:
    """Machine code runs on later GPUs of its own generation, unless its name ends in `a`."""
    own = int(target.removeprefix("sm_").rstrip("af"))
    return own == arch if target.endswith("a") else arch // 10 * 10 <= own <= arch


class Driver:
    """Answers native/driver.cc's hooks. A handle is a position in a list, counted from one."""

    def __init__(self) -> None:
        self.mode = Mode()
        self._arch = 0
        self._native = library.load()
        self._modules: list[ptx.Module] = []
        self._functions: list[Function] = []
        self._graphs: dict[int, list[tuple[Function, Request, dict[int, int]]]] = defaultdict(list)
        self._lock = threading.Lock()
        self._failures = threading.local()
        hooks = (kind(self._guarded(getattr(self, f"_{name}"))) for name, kind in abi.HOOKS.items())
        self._hooks = abi.Hooks(*hooks)
        self._native.emulator_set_hooks(ctypes.byref(self._hooks))

    def pose_as(self, arch: int, sm_count: int) -> None:
        """Set what the device says of itself. Each kernel's limits follow from its own PTX."""
        self._arch = arch
        chip = {_SM_COUNT: sm_count, _MAJOR: arch // 10, _MINOR: arch % 10}
        chip[_OPT_IN_SHARED_BYTES] = function.shared_limit(arch)
        for attribute, value in itertools.chain(_ATTRIBUTES.items(), chip.items()):
            self._native.emulator_set_attribute(attribute, value)

    def take_failure(self) -> BaseException | None:
        """What the last failed hook of this thread raised, which C++ could not carry."""
        return vars(self._failures).pop("last", None)

    def _guarded(self, hook: Callable[..., int | None]) -> Callable[..., int]:
        def guarded(*arguments: Any) -> int:
            try:
                with self._lock:
                    return hook(*arguments) or 1
            except BaseException as error:
                self._failures.last = error
                self._native.emulator_set_error((str(error) or repr(error)).encode())
                return 0

        return guarded

    def _load(self, image: int) -> int:
        if ctypes.string_at(image, 4) == b"\x7fELF":
            header = _ELF_HEADER.unpack(ctypes.string_at(image, _ELF_HEADER.size))
            _, segments, sections, segment_size, segment_count, section_size, section_count = header
            image += max(
                segments + segment_size * segment_count, sections + section_size * section_count
            )
            if ctypes.string_at(image, len(PTX_MARK)) == PTX_MARK:
                image += len(PTX_MARK)
        module = ptx.Module(ctypes.string_at(image).decode(errors="replace"))
        if not runs_on(module.target, self._arch):
            raise DeviceError(f"an sm_{self._arch} GPU cannot load code for {module.target}")
        self._modules.append(module)
        return len(self._modules)

    def _find(self, module: int, name: bytes) -> int:
        self._functions.append(Function(Program(self._modules[module - 1].kernel(name.decode()))))
        return len(self._functions)

    def _allow_shared(self, handle: int, size: int) -> None:
        self._functions[handle - 1].allow_shared(size)

    def _launch(self, handle: int, pointer: Any, arguments: Any, graph: int) -> None:
        kernel, config = self._functions[handle - 1], pointer.contents
        params = bytearray(kernel.program.param_bytes)
        for position, (offset, size) in enumerate(kernel.program.params):
            params[offset : offset + size] = ctypes.string_at(arguments[position], size)
        request = Request(
            tuple(config.grid), tuple(config.block), config.shared_bytes, bytes(params)
        )
        if graph:
            self._graphs[graph].append((kernel, request, self._buffers(kernel, request)))
        else:
            kernel.launch(request, self.mode)

    def _replay(self, graph: int) -> None:
        for kernel, request, buffers in self._graphs[graph]:
            if not buffers.items() <= self._buffers(kernel, request).items():
                raise DeviceError(
                    f"a CUDA graph replays {kernel.program.kernel.name} on memory that has been "
                    "freed since its capture"
                )
            kernel.launch(request, self.mode)

    def _buffers(self, kernel: Function, request: Request) -> dict[int, int]:
        """The serial number of the buffer that each pointer parameter is in, by its offset."""
        serials = {
            offset: self._native.emulator_serial(*struct.unpack_from("Q", request.params, offset))
            for offset, size in kernel.program.params
            if size == 8
        }
        return {offset: serial for offset, serial in serials.items() if serial}


@functools.cache
def driver() -> Driver:
    return Driver()
