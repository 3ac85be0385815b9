"""Builds OpenCL kernels in a process where Mesa believes that it has a phone's GPU.

It reads a JSON request, and follows each listing that Mesa logs with a line of its own. It runs
as a script, perhaps on another C library, and so imports nothing but the standard library.
"""

import ctypes
import json
import sys
from ctypes import byref, c_char_p, c_size_t, c_uint64, c_void_p

END_OF_KERNEL = "dlight_ext: private bytes "
NO_DEVICE, BUILD_FAILED = 3, 4
_DEVICE_TYPE_GPU = 4
_PROGRAM_BUILD_LOG = 0x1183
_KERNEL_PRIVATE_MEM_SIZE = 0x11B4


def main() -> int:
    request = json.load(sys.stdin)
    cl = ctypes.CDLL("libOpenCL.so.1")
    for function in (cl.clCreateContext, cl.clCreateProgramWithSource, cl.clCreateKernel):
        function.restype = c_void_p
    platform, device = c_void_p(), c_void_p()
    if cl.clGetPlatformIDs(1, byref(platform), None) or cl.clGetDeviceIDs(
        platform, c_uint64(_DEVICE_TYPE_GPU), 1, byref(device), None
    ):
        return NO_DEVICE
    context = c_void_p(cl.clCreateContext(None, 1, byref(device), None, None, None))
    for name, source in request["sources"].items():
        text = c_char_p(source.encode())
        program = c_void_p(cl.clCreateProgramWithSource(context, 1, byref(text), None, None))
        if cl.clBuildProgram(program, 1, byref(device), request["flags"].encode(), None, None):
            log = ctypes.create_string_buffer(1 << 20)
            size = c_size_t(len(log))
            cl.clGetProgramBuildInfo(program, device, _PROGRAM_BUILD_LOG, size, log, None)
            print(log.value.decode(errors="replace"), file=sys.stderr)
            return BUILD_FAILED
        kernel, private = c_void_p(cl.clCreateKernel(program, name.encode(), None)), c_uint64()
        if cl.clGetKernelWorkGroupInfo(
            kernel, device, _KERNEL_PRIVATE_MEM_SIZE, c_size_t(8), byref(private), None
        ):
            return BUILD_FAILED
        ctypes.CDLL(None).fflush(None)  # Mali's listing waits in the C library's buffer.
        print(f"{END_OF_KERNEL}{private.value}", file=sys.stderr, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
