"""`pretend_gpu.py FOLDER ARGUMENT...` runs a kit on the emulator, dressed as a GPU with a clock.

A kernel takes 1 us, a cuBLAS call 3 us, and a copy 1 us for each 1000 bytes. cuBLAS is NumPy,
after the column-major definition in its manual. Each graph's buffers go to standard output.
From the side that FAULTY names on, calls fail, as after a real fault.
"""

import ctypes
import json
import os
import sys
from pathlib import Path

import numpy as np

from dlight_ext.devices import emulator

L2_BYTES = 10_000
ILLEGAL_ADDRESS = 700


class Runtime:
    def __init__(self, real):
        self.real, self.now, self.events, self.durations = real, 0.0, {}, {}
        self.gemms = []

    def __getattr__(self, name):
        return getattr(self.real, name)

    def cudaEventCreate(self, event):
        event._obj.value = len(self.events) + 1
        self.events[event._obj.value] = None

    def cudaEventRecord(self, event, _stream):
        self.events[event.value] = self.now

    def cudaEventElapsedTime(self, milliseconds, start, stop):
        milliseconds._obj.value = (self.events[stop.value] - self.events[start.value]) / 1e3

    def cudaMemcpyAsync(self, to, source, size, kind, stream):
        self.now += size.value / 1000
        return self.real.cudaMemcpyAsync(to, source, size, kind, stream)

    def cudaStreamBeginCapture(self, stream, mode):
        self.gemms = []
        return self.real.cudaStreamBeginCapture(stream, mode)

    def cudaGraphLaunch(self, graph, stream):
        if graph.value not in self.durations:  # Later replays only move the clock.
            with emulator.counting() as counts:
                assert self.real.cudaGraphLaunch(graph, stream) == 0
            for gemm in self.gemms:
                gemm()
            self.durations[graph.value] = len(counts.launches) + 3 * len(self.gemms)
            sizes = {at: t.size for launch in counts.launches for at, t in launch.buffers.items()}
            print(json.dumps(sum(sizes.values())))
        self.now += self.durations[graph.value]


class Cublas:
    def __getattr__(self, name):
        assert name in ("cublasCreate_v2", "cublasSetStream_v2", "cublasSetWorkspace_v2")
        return lambda *_: 0

    def cublasGemmEx(self, _handle, transpose_a, transpose_b, m, n, k, alpha, *rest):
        a, b, beta, c = rest[0:3], rest[3:6], rest[6], rest[7:10]

        def matrix(pointer, _type, leading, rows, columns, transposed=False):
            if transposed:
                return matrix(pointer, _type, leading, columns, rows).T
            memory = (ctypes.c_uint16 * (leading * columns)).from_address(pointer.value)
            return np.frombuffer(memory, np.float16).reshape(columns, leading).T[:rows]

        def gemm():
            assert beta._obj.value == 0
            product = matrix(*a, m, k, transpose_a).astype("f4") @ matrix(*b, k, n, transpose_b)
            matrix(*c, m, n)[...] = alpha._obj.value * product

        runtime.gemms.append(gemm)


if __name__ == "__main__":
    folder = Path(sys.argv.pop(1))
    sys.path.insert(0, str(folder))
    from kit import gpu, main, model, session

    class Pretender(gpu.Gpu):
        def __init__(self, libraries):
            super().__init__(libraries)
            self.name, self.is_emulator, self.l2_bytes = "Pretend GPU", False, L2_BYTES

    def check(self, name, *arguments, original=session.Session._check):
        if name == os.environ.get("FAULTY"):
            runtime.cudaStreamSynchronize = runtime.cudaMemcpyAsync = lambda *_: ILLEGAL_ADDRESS
        original(self, name, *arguments)

    session.Session._check = check
    runtime = Runtime(ctypes.CDLL(gpu.CUDART))
    gpu.first_library = lambda _: runtime
    session.Gpu, session.find_cublas, session._MIN_COPY_BYTES = Pretender, Cublas, 0
    model.Gpu = Pretender
    sys.exit(main.main(folder))
