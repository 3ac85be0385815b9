// The calls that TVM's CUDA runtime makes to NVIDIA's libraries. Everything happens at once, in the
// caller's thread, so streams and events have nothing to do. Kernels are handed to ../driver.py.
#include <cstdio>
#include <cstring>

#include "heap.h"

namespace driver {

// The values that cudaError_t and CUresult share.
enum Status { kSuccess = 0, kInvalid = 1, kOutOfMemory = 2, kFailed = 719, kUnsupported = 801 };
constexpr int kMaxDynamicShared = 8;  // CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
constexpr int kCudaDevice = 2;        // kDLCUDA
constexpr int kAttributes = 256;
constexpr size_t kNominalMemory = size_t{16} << 30;

// Mirrored in ../abi.py. Each hook returns zero after it has set the error's text.
struct Hooks {
  i64 (*load)(const void* image);
  i64 (*find)(i64 module, const char* name);
  i64 (*allow_shared)(i64 function, int bytes);
  i64 (*launch)(i64 function, const void* config, void** arguments, i64 graph);
  i64 (*replay)(i64 graph);
};

Hooks hooks;
// TVM's own, for scratch on the host.
void* (*allocate_scratch)(int device_type, int device, u64 size, int code, int bits);
int (*free_scratch)(int device_type, int device, void* pointer);
int attributes[kAttributes], visible_devices;
i64 graphs;
thread_local i64 capturing;
thread_local char error[1024];

int refuse(Status status, const char* why) {
  std::snprintf(error, sizeof error, "%s", why);
  return status;
}

int checked(i64 result) { return result ? kSuccess : kFailed; }

template <class T>
int give(T* out, T value) {
  *out = value;
  return kSuccess;
}

// Whether a range that starts in or near a buffer of the device leaves it.
bool overruns(const void* start, size_t bytes) {
  const Allocation* buffer = heap::nearest(u64(start));
  return buffer && !buffer->holds(u64(start), bytes);
}

#pragma GCC visibility push(default)
extern "C" {

void emulator_set_hooks(const Hooks* given) { hooks = *given; }
void emulator_set_error(const char* text) { refuse(kFailed, text); }
void emulator_set_attribute(int attribute, int value) { attributes[attribute] = value; }
void emulator_set_visible(int visible) { visible_devices = visible; }

// Zero if the address is in no buffer.
i64 emulator_serial(u64 address) {
  std::lock_guard guard(heap::lock());
  const Allocation* buffer = heap::nearest(address);
  return buffer && buffer->holds(address, 0) ? buffer->serial : 0;
}

// Points a library's two slots away from TVM's pool, which rounds sizes up and reuses memory.
void emulator_take_scratch(decltype(allocate_scratch)* allocate, decltype(free_scratch)* release) {
  allocate_scratch = *allocate;
  free_scratch = *release;
  *allocate = [](int device_type, int device, u64 size, int code, int bits) {
    if (device_type == kCudaDevice) return heap::allocate(size);
    return allocate_scratch(device_type, device, size, code, bits);
  };
  *release = [](int device_type, int device, void* pointer) {
    if (device_type != kCudaDevice) return free_scratch(device_type, device, pointer);
    return heap::release(pointer) ? 0 : -1;
  };
}

const char* cudaGetErrorName(int) { return error; }
const char* cudaGetErrorString(int) { return error; }
int cuGetErrorName(int, const char** text) { return give<const char*>(text, error); }
int cuGetErrorString(int, const char** text) { return give<const char*>(text, error); }
int cudaGetLastError() { return kSuccess; }
int cudaPeekAtLastError() { return kSuccess; }

int cudaGetDeviceCount(int* count) { return give(count, visible_devices); }
int cudaGetDevice(int* device) { return give(device, 0); }
int cudaSetDevice(int device) { return device ? refuse(kInvalid, "there is one device") : 0; }
int cudaGetDeviceProperties(void*, int) { return refuse(kUnsupported, "no device properties"); }
int cudaMemGetInfo(size_t* free, size_t* total) { return give(free, *total = kNominalMemory); }

int cudaDeviceGetAttribute(int* value, int attribute, int) {
  return give(value, attribute >= 0 && attribute < kAttributes ? attributes[attribute] : 0);
}

int cuInit(unsigned) { return visible_devices ? kSuccess : refuse(kInvalid, "no device"); }
int cuDriverGetVersion(int* version) { return give(version, 13000); }
int cuDeviceGet(int* device, int) { return give(device, 0); }
int cuDeviceGetAttribute(int* value, int attribute, int device) {
  return cudaDeviceGetAttribute(value, attribute, device);
}

int cuDeviceGetName(char* name, int size, int) {
  std::snprintf(name, size, "CUDA emulator");
  return kSuccess;
}

int cudaMalloc(void** pointer, size_t size) {
  if (capturing) return refuse(kInvalid, "memory is allocated while a graph is captured");
  *pointer = heap::allocate(size);
  return *pointer ? kSuccess : refuse(kOutOfMemory, "out of memory");
}

int cudaFree(void* pointer) {
  if (capturing) return refuse(kInvalid, "memory is freed while a graph is captured");
  return !pointer || heap::release(pointer) ? kSuccess : refuse(kInvalid, "not a device buffer");
}

int cudaMallocHost(void** pointer, size_t size) { return cudaMalloc(pointer, size); }
int cudaFreeHost(void* pointer) { return cudaFree(pointer); }

int cudaMemcpyAsync(void* to, const void* from, size_t bytes, int, void*) {
  if (capturing) return refuse(kUnsupported, "the emulator's graphs hold kernels only");
  std::lock_guard guard(heap::lock());
  if (overruns(to, bytes) || overruns(from, bytes)) return refuse(kInvalid, "out-of-bounds copy");
  std::memmove(to, from, bytes);
  return kSuccess;
}

int cudaMemcpyPeerAsync() { return refuse(kInvalid, "there is one device"); }
int cuTensorMapEncodeTiled() { return refuse(kUnsupported, "the emulator has no tensor maps"); }

int cudaStreamCreate(i64* stream) { return give<i64>(stream, 1); }
int cudaStreamCreateWithFlags(i64* stream, unsigned) { return cudaStreamCreate(stream); }
int cudaStreamDestroy(i64) { return kSuccess; }
int cudaStreamSynchronize(i64) {
  return capturing ? refuse(kInvalid, "the host waits while a graph is captured") : kSuccess;
}
int cudaStreamWaitEvent(i64, i64, unsigned) { return kSuccess; }
int cudaEventCreate(i64* event) { return give<i64>(event, 1); }
int cudaEventDestroy(i64) { return kSuccess; }
int cudaEventRecord(i64, i64) { return kSuccess; }
int cudaEventSynchronize(i64) { return kSuccess; }
int cudaEventElapsedTime() { return refuse(kUnsupported, "the emulator reports no speed"); }

int cudaStreamBeginCapture(i64, int) { return give(&capturing, ++graphs); }
int cudaStreamEndCapture(i64, i64* graph) { return give(graph, capturing), give<i64>(&capturing, 0); }
int cudaGraphInstantiate(i64* executable, i64 graph) { return give(executable, graph); }
int cudaGraphLaunch(i64 graph, i64) { return checked(hooks.replay(graph)); }
int cudaGraphDestroy(i64) { return kSuccess; }
int cudaGraphExecDestroy(i64) { return kSuccess; }

int cuModuleLoadData(i64* module, const void* image) { return checked(*module = hooks.load(image)); }
int cuModuleUnload(i64) { return kSuccess; }

int cuModuleGetFunction(i64* function, i64 module, const char* name) {
  return checked(*function = hooks.find(module, name));
}

int cuFuncSetAttribute(i64 function, int attribute, int value) {
  if (attribute != kMaxDynamicShared) return refuse(kUnsupported, "an unknown kernel attribute");
  return checked(hooks.allow_shared(function, value));
}

int cuLaunchKernelEx(const void* config, i64 function, void** arguments, void**) {
  return checked(hooks.launch(function, config, arguments, capturing));
}

}  // extern "C"
#pragma GCC visibility pop

}  // namespace driver
