__device__ __forceinline__ void dlight_add_float16x2(void* address, float v0, float v1) {
  atomicAdd((__half2*)address, __floats2half2_rn(v0, v1));
}
extern "C" __global__ void __launch_bounds__(128) main_kernel(half* __restrict__ out_buf_ptr);
extern "C" __global__ void __launch_bounds__(128) main_kernel_1(int* __restrict__ indices_ptr, half* __restrict__ out_buf_ptr, half* __restrict__ updates_ptr, int end, int64_t m);
extern "C" __global__ void __launch_bounds__(128) main_kernel(half* __restrict__ out_buf_ptr) {
  alignas(64) int block_ptr[1];
  alignas(64) bool is_active_ptr[1];
  alignas(64) half staged_ptr[8];
  block_ptr[0] = ((int)blockIdx.x);
  is_active_ptr[0] = (((((int64_t)block_ptr[0]) * (int64_t)8) + (((int64_t)((int)threadIdx.x)) >> (int64_t)4)) < (int64_t)25);
  if (is_active_ptr[0]) {
    staged_ptr[0] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[1] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[2] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[3] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[4] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[5] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[6] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    staged_ptr[7] = __float2half_rn(0x0p+0f/*0.000000e+00*/);
    *(uint4*)(out_buf_ptr + ((((int64_t)block_ptr[0]) * (int64_t)1024) + (((int64_t)((int)threadIdx.x)) * (int64_t)8))) = *(uint4*)(staged_ptr + 0);
  }
}

extern "C" __global__ void __launch_bounds__(128) main_kernel_1(int* __restrict__ indices_ptr, half* __restrict__ out_buf_ptr, half* __restrict__ updates_ptr, int end, int64_t m) {
  alignas(64) int block_ptr[1];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int current_ptr[1];
  alignas(64) float accumulator_ptr[2];
  alignas(64) int length_ptr[1];
  alignas(64) int following_ptr[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) half staged_ptr[2];
  block_ptr[0] = ((int)blockIdx.x);
  is_active_ptr[0] = (((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) < ((((m) + (int64_t)31) >> (int64_t)5) * (int64_t)32));
  if (is_active_ptr[0]) {
    current_ptr[0] = indices_ptr[((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) / (int64_t)32) * (int64_t)32)];
    accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    length_ptr[0] = ((int)min((m - ((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) / (int64_t)32) * (int64_t)32)), (int64_t)32));
    for (int step = 0; step < length_ptr[0]; ++step) {
      following_ptr[0] = indices_ptr[(((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) / (int64_t)32) * (int64_t)32) + ((int64_t)step))];
      is_active_ptr_1[0] = (following_ptr[0] != current_ptr[0]);
      if (is_active_ptr_1[0]) {
        dlight_add_float16x2((&(out_buf_ptr[((((int64_t)current_ptr[0]) * (int64_t)64) + ((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) % (int64_t)32) * (int64_t)2))])), accumulator_ptr[0], accumulator_ptr[1]);
        accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
        accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
        current_ptr[0] = following_ptr[0];
      }
      *(half2*)(staged_ptr + 0) = *(half2*)(updates_ptr + ((((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) / (int64_t)32) * (int64_t)2048) + (((int64_t)step) * (int64_t)64)) + ((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) % (int64_t)32) * (int64_t)2)));
      accumulator_ptr[0] = (accumulator_ptr[0] + ((float)staged_ptr[0]));
      accumulator_ptr[1] = (accumulator_ptr[1] + ((float)staged_ptr[1]));
    }
    dlight_add_float16x2((&(out_buf_ptr[((((int64_t)current_ptr[0]) * (int64_t)64) + ((((((int64_t)block_ptr[0]) * (int64_t)128) + ((int64_t)((int)threadIdx.x))) % (int64_t)32) * (int64_t)2))])), accumulator_ptr[0], accumulator_ptr[1]);
  }
}

