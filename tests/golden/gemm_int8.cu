__device__ __forceinline__ int dlight_pinned_int32(int value) {
  asm volatile("" : "+r"(value));
  return value;
}
__device__ __forceinline__ long long dlight_pinned_int64(long long value) {
  asm volatile("" : "+l"(value));
  return value;
}
__device__ __forceinline__ long long dlight_pointer(const void* at) {
  return (long long)at;
}
__device__ __forceinline__ unsigned dlight_pick_bytes(unsigned a0, unsigned a1, unsigned a2) {
  unsigned result;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(a0), "r"(a1), "r"(a2));
  return result;
}
__device__ __forceinline__ unsigned dlight_pinned_uint32(unsigned value) {
  asm volatile("" : "+r"(value));
  return value;
}
__device__ __forceinline__ void dlight_cp_async16(void* into, const void* from, bool exists) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "l"(from), "r"(exists ? 16 : 0)
      : "memory");
#else
  *(uint4*)into = exists ? __ldg((const uint4*)from) : uint4();
#endif
}
__device__ __forceinline__ void dlight_cp_async4(void* into, const void* from, bool exists) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "l"(from), "r"(exists ? 4 : 0)
      : "memory");
#else
  *(unsigned*)into = exists ? __ldg((const unsigned*)from) : unsigned();
#endif
}
__device__ __forceinline__ void dlight_cp_async_commit() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}
__device__ __forceinline__ void dlight_cp_async_wait2() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group 2;" ::: "memory");
#endif
}
__device__ __forceinline__ void dlight_load16(unsigned* into, const void* from, bool exists) {
  uint4 value = {};
  if (exists) value = __ldg((const uint4*)from);
  into[0] = value.x;
  into[1] = value.y;
  into[2] = value.z;
  into[3] = value.w;
}
__device__ __forceinline__ void dlight_load2(unsigned* into, const void* from, bool exists) {
  unsigned short value = {};
  if (exists) value = __ldg((const unsigned short*)from);
  into[0] = value;
}
__device__ __forceinline__ void dlight_load_shared16(unsigned* into, const void* from) {
  asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_load_shared8(unsigned* into, const void* from) {
  asm volatile("ld.shared.v2.u32 {%0, %1}, [%2];"
      : "=r"(into[0]), "=r"(into[1]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_mma_s8_s8(int* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%4}, {%8}, {%0,%1};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2,%3}, {%5}, {%8}, {%2,%3};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%6}, {%9}, {%0,%1};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2,%3}, {%7}, {%9}, {%2,%3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
__device__ __forceinline__ void dlight_mma_s8_s8_from(int* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1, int c0, int c1, int c2, int c3) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};"
      : "=r"(c[0]), "=r"(c[1]), "=r"(c[2]), "=r"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1), "r"(c0), "r"(c1), "r"(c2), "r"(c3));
#else
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%4}, {%8}, {%10,%11};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2,%3}, {%5}, {%8}, {%12,%13};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%6}, {%9}, {%0,%1};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2,%3}, {%7}, {%9}, {%2,%3};"
      : "=r"(c[0]), "=r"(c[1]), "=r"(c[2]), "=r"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1), "r"(c0), "r"(c1), "r"(c2), "r"(c3));
#endif
}
extern "C" __global__ void __launch_bounds__(128) main_kernel(float* __restrict__ column_steps_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ row_codes_ptr, float* __restrict__ row_steps_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(256, 1) main_kernel_1(half* __restrict__ NT_matmul_ptr, float* __restrict__ column_steps_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, uint* __restrict__ row_codes_ptr, float* __restrict__ row_steps_ptr);
extern "C" __global__ void __launch_bounds__(128) main_kernel(float* __restrict__ column_steps_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ row_codes_ptr, float* __restrict__ row_steps_ptr, half* __restrict__ x_ptr) {
  alignas(64) bool is_active_ptr[1];
  alignas(64) int column_ptr[1];
  alignas(64) uint largest_ptr[1];
  alignas(64) float other_ptr[1];
  alignas(64) float other_ptr_1[1];
  alignas(64) float other_ptr_2[1];
  alignas(64) float other_ptr_3[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int tile_ptr[1];
  alignas(64) int row_ptr[1];
  alignas(64) int k_tile_ptr[1];
  alignas(64) int k_ptr[1];
  alignas(64) uint pairs_ptr[4];
  alignas(64) float values_ptr[8];
  alignas(64) uint largest_ptr_1[1];
  alignas(64) float other_ptr_4[1];
  alignas(64) float other_ptr_5[1];
  alignas(64) float other_ptr_6[1];
  alignas(64) float other_ptr_7[1];
  alignas(64) float step_ptr[1];
  alignas(64) float sign_ptr[1];
  alignas(64) float inverse_ptr[1];
  alignas(64) int codes_ptr[8];
  alignas(64) uint codes_ptr_1[2];
  is_active_ptr[0] = (((int)blockIdx.x) < 512);
  if (is_active_ptr[0]) {
    column_ptr[0] = ((((int)blockIdx.x) * 8) + (((int)threadIdx.x) >> 4));
    largest_ptr[0] = (uint)0;
    for (int batch = 0; batch < 8; ++batch) {
      largest_ptr[0] = max(largest_ptr[0], (__float_as_uint((((float)q_scale_ptr[(((((int64_t)min(column_ptr[0], 4095)) * (int64_t)128) + (((int64_t)batch) * (int64_t)16)) + (((int64_t)((int)threadIdx.x)) & (int64_t)15))]) * 0x1p+3f/*8.000000e+00*/)) & (uint)2147483647));
    }
    other_ptr[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr[0]), 1);
    largest_ptr[0] = max(largest_ptr[0], __float_as_uint(other_ptr[0]));
    other_ptr_1[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr[0]), 2);
    largest_ptr[0] = max(largest_ptr[0], __float_as_uint(other_ptr_1[0]));
    other_ptr_2[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr[0]), 4);
    largest_ptr[0] = max(largest_ptr[0], __float_as_uint(other_ptr_2[0]));
    other_ptr_3[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr[0]), 8);
    largest_ptr[0] = max(largest_ptr[0], __float_as_uint(other_ptr_3[0]));
    if ((column_ptr[0] <= 4095) && ((((int)threadIdx.x) & 15) < 1)) {
      column_steps_ptr[column_ptr[0]] = (__uint_as_float(largest_ptr[0]) * 0x1.0624dd2f1a9fcp-7f/*8.000000e-03*/);
    }
  }
  is_active_ptr_1[0] = (512 <= ((int)blockIdx.x));
  if (is_active_ptr_1[0]) {
    tile_ptr[0] = (((((int)blockIdx.x) * 8) + (((int)threadIdx.x) >> 4)) - 4096);
    row_ptr[0] = (min(tile_ptr[0], 2047) >> 5);
    k_tile_ptr[0] = (tile_ptr[0] & 31);
    k_ptr[0] = ((k_tile_ptr[0] * 128) + ((((int)threadIdx.x) & 15) * 8));
    dlight_load16((&(pairs_ptr[0])), (&(x_ptr[((((int64_t)row_ptr[0]) * (int64_t)4096) + ((int64_t)k_ptr[0]))])), (k_ptr[0] < 4096));
    values_ptr[0] = ((float)__ushort_as_half(((ushort)pairs_ptr[0])));
    values_ptr[1] = ((float)__ushort_as_half(((ushort)(pairs_ptr[0] >> (uint)16))));
    values_ptr[2] = ((float)__ushort_as_half(((ushort)pairs_ptr[1])));
    values_ptr[3] = ((float)__ushort_as_half(((ushort)(pairs_ptr[1] >> (uint)16))));
    values_ptr[4] = ((float)__ushort_as_half(((ushort)pairs_ptr[2])));
    values_ptr[5] = ((float)__ushort_as_half(((ushort)(pairs_ptr[2] >> (uint)16))));
    values_ptr[6] = ((float)__ushort_as_half(((ushort)pairs_ptr[3])));
    values_ptr[7] = ((float)__ushort_as_half(((ushort)(pairs_ptr[3] >> (uint)16))));
    largest_ptr_1[0] = (uint)0;
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[0]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[1]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[2]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[3]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[4]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[5]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[6]) & (uint)2147483647));
    largest_ptr_1[0] = max(largest_ptr_1[0], (__float_as_uint(values_ptr[7]) & (uint)2147483647));
    other_ptr_4[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr_1[0]), 1);
    largest_ptr_1[0] = max(largest_ptr_1[0], __float_as_uint(other_ptr_4[0]));
    other_ptr_5[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr_1[0]), 2);
    largest_ptr_1[0] = max(largest_ptr_1[0], __float_as_uint(other_ptr_5[0]));
    other_ptr_6[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr_1[0]), 4);
    largest_ptr_1[0] = max(largest_ptr_1[0], __float_as_uint(other_ptr_6[0]));
    other_ptr_7[0] = __shfl_xor_sync((uint)4294967295, __uint_as_float(largest_ptr_1[0]), 8);
    largest_ptr_1[0] = max(largest_ptr_1[0], __float_as_uint(other_ptr_7[0]));
    step_ptr[0] = (__uint_as_float(largest_ptr_1[0]) * 0x1.0204081020408p-7f/*7.874016e-03*/);
    sign_ptr[0] = ((float)(1 - ((k_tile_ptr[0] & 1) * 2)));
    inverse_ptr[0] = (sign_ptr[0] / max(step_ptr[0], 0x1p-126f/*1.175494e-38*/));
    codes_ptr[0] = __float2int_rn((values_ptr[0] * inverse_ptr[0]));
    codes_ptr[1] = __float2int_rn((values_ptr[1] * inverse_ptr[0]));
    codes_ptr[2] = __float2int_rn((values_ptr[2] * inverse_ptr[0]));
    codes_ptr[3] = __float2int_rn((values_ptr[3] * inverse_ptr[0]));
    codes_ptr[4] = __float2int_rn((values_ptr[4] * inverse_ptr[0]));
    codes_ptr[5] = __float2int_rn((values_ptr[5] * inverse_ptr[0]));
    codes_ptr[6] = __float2int_rn((values_ptr[6] * inverse_ptr[0]));
    codes_ptr[7] = __float2int_rn((values_ptr[7] * inverse_ptr[0]));
    codes_ptr_1[0] = (((((((uint)codes_ptr[0]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[2]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[4]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[6]) & (uint)255) << (uint)24));
    codes_ptr_1[1] = (((((((uint)codes_ptr[1]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[3]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[5]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[7]) & (uint)255) << (uint)24));
    if (tile_ptr[0] < 2048) {
      *(uint2*)(row_codes_ptr + ((((int64_t)tile_ptr[0]) * (int64_t)32) + ((((int64_t)((int)threadIdx.x)) & (int64_t)15) * (int64_t)2))) = *(uint2*)(codes_ptr_1 + 0);
      if (((((int)threadIdx.x) & 15) & 15) < 1) {
        row_steps_ptr[tile_ptr[0]] = (step_ptr[0] * sign_ptr[0]);
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(256, 1) main_kernel_1(half* __restrict__ NT_matmul_ptr, float* __restrict__ column_steps_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, uint* __restrict__ row_codes_ptr, float* __restrict__ row_steps_ptr) {
  alignas(64) int n_tile_ptr[1];
  alignas(64) float accumulator_ptr[64];
  alignas(64) float biases_ptr[2];
  alignas(64) float inverse_steps_ptr[4];
  alignas(64) int start_ptr[4];
  alignas(64) int offset_ptr[1];
  alignas(64) int offset_ptr_1[1];
  alignas(64) int offset_ptr_2[1];
  alignas(64) int64_t start_ptr_1[1];
  alignas(64) int64_t stride_ptr[1];
  alignas(64) int64_t start_ptr_2[1];
  alignas(64) int64_t stride_ptr_1[1];
  alignas(64) int64_t start_ptr_3[1];
  alignas(64) int64_t stride_ptr_2[1];
  alignas(64) int k_tile_ptr[1];
  alignas(64) uint passed_ptr[1];
  alignas(64) int64_t distance_ptr[1];
  alignas(64) uint prefetched_ptr[4];
  alignas(64) int k_tile_ptr_1[1];
  alignas(64) uint passed_ptr_1[1];
  alignas(64) int64_t distance_ptr_1[1];
  alignas(64) int k_tile_ptr_2[1];
  alignas(64) uint passed_ptr_2[1];
  alignas(64) int64_t distance_ptr_2[1];
  alignas(64) int k_tile_ptr_3[1];
  alignas(64) uint passed_ptr_3[1];
  alignas(64) int64_t distance_ptr_3[1];
  extern __shared__ __align__(64) uint stages_ptr[];
  alignas(64) uint packed_w_ptr[20];
  alignas(64) uint x_ptr[8];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int write_stage_ptr[1];
  alignas(64) int k_tile_ptr_4[1];
  alignas(64) uint passed_ptr_4[1];
  alignas(64) int64_t distance_ptr_4[1];
  alignas(64) int tile_ptr[1];
  alignas(64) int k_tile_ptr_5[1];
  alignas(64) uint passed_ptr_5[1];
  alignas(64) int64_t distance_ptr_5[1];
  alignas(64) int k_tile_ptr_6[1];
  alignas(64) uint passed_ptr_6[1];
  alignas(64) int64_t distance_ptr_6[1];
  alignas(64) int k_tile_ptr_7[1];
  alignas(64) uint passed_ptr_7[1];
  alignas(64) int64_t distance_ptr_7[1];
  alignas(64) int k_tile_ptr_8[1];
  alignas(64) uint passed_ptr_8[1];
  alignas(64) int64_t distance_ptr_8[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int read_stage_ptr[1];
  alignas(64) int k_tile_ptr_9[1];
  alignas(64) uint passed_ptr_9[1];
  alignas(64) int64_t distance_ptr_9[1];
  alignas(64) int k_tile_ptr_10[1];
  alignas(64) uint passed_ptr_10[1];
  alignas(64) int64_t distance_ptr_10[1];
  alignas(64) int k_tile_ptr_11[1];
  alignas(64) uint passed_ptr_11[1];
  alignas(64) int64_t distance_ptr_11[1];
  alignas(64) int k_tile_ptr_12[1];
  alignas(64) uint passed_ptr_12[1];
  alignas(64) int64_t distance_ptr_12[1];
  alignas(64) float scale_ptr[1];
  alignas(64) uint factor_ptr[1];
  alignas(64) uint addend_ptr[1];
  alignas(64) uint widened_ptr[1];
  alignas(64) uint w_ptr[32];
  alignas(64) uint widened_ptr_1[1];
  alignas(64) uint widened_ptr_2[1];
  alignas(64) uint widened_ptr_3[1];
  alignas(64) uint widened_ptr_4[1];
  alignas(64) uint widened_ptr_5[1];
  alignas(64) uint widened_ptr_6[1];
  alignas(64) float scale_ptr_1[1];
  alignas(64) uint factor_ptr_1[1];
  alignas(64) uint addend_ptr_1[1];
  alignas(64) uint widened_ptr_7[1];
  alignas(64) uint widened_ptr_8[1];
  alignas(64) uint widened_ptr_9[1];
  alignas(64) uint widened_ptr_10[1];
  alignas(64) uint widened_ptr_11[1];
  alignas(64) uint widened_ptr_12[1];
  alignas(64) uint widened_ptr_13[1];
  alignas(64) float scale_ptr_2[1];
  alignas(64) uint factor_ptr_2[1];
  alignas(64) uint addend_ptr_2[1];
  alignas(64) uint widened_ptr_14[1];
  alignas(64) uint widened_ptr_15[1];
  alignas(64) uint widened_ptr_16[1];
  alignas(64) uint widened_ptr_17[1];
  alignas(64) uint widened_ptr_18[1];
  alignas(64) uint widened_ptr_19[1];
  alignas(64) uint widened_ptr_20[1];
  alignas(64) float scale_ptr_3[1];
  alignas(64) uint factor_ptr_3[1];
  alignas(64) uint addend_ptr_3[1];
  alignas(64) uint widened_ptr_21[1];
  alignas(64) uint widened_ptr_22[1];
  alignas(64) uint widened_ptr_23[1];
  alignas(64) uint widened_ptr_24[1];
  alignas(64) uint widened_ptr_25[1];
  alignas(64) uint widened_ptr_26[1];
  alignas(64) uint widened_ptr_27[1];
  alignas(64) uint row_scales_ptr[2];
  alignas(64) int run_ptr[8];
  alignas(64) uint row_scales_ptr_1[2];
  alignas(64) float steps_ptr[4];
  alignas(64) float bias_ptr[1];
  alignas(64) half results_ptr[4];
  n_tile_ptr[0] = ((int)blockIdx.x);
  accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[2] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[3] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[4] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[5] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[6] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[7] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[8] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[9] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[10] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[11] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[12] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[13] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[14] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[15] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[16] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[17] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[18] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[19] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[20] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[21] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[22] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[23] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[24] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[25] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[26] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[27] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[28] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[29] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[30] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[31] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[32] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[33] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[34] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[35] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[36] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[37] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[38] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[39] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[40] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[41] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[42] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[43] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[44] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[45] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[46] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[47] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[48] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[49] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[50] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[51] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[52] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[53] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[54] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[55] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[56] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[57] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[58] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[59] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[60] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[61] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[62] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[63] = 0x0p+0f/*0.000000e+00*/;
  biases_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  biases_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  float condval;
  if (column_steps_ptr[((int64_t)min(((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)), 4095))] < 0x1p-119f/*1.504633e-36*/) {
    condval = 0x1p-119f/*1.504633e-36*/;
  } else {
    condval = column_steps_ptr[((int64_t)min(((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)), 4095))];
  }
  inverse_steps_ptr[0] = __shfl_sync((uint)4294967295, (0x1p+4f/*1.600000e+01*/ / condval), (((int)threadIdx.x) & 31));
  float condval_1;
  if (column_steps_ptr[((int64_t)min((((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)) + 1), 4095))] < 0x1p-119f/*1.504633e-36*/) {
    condval_1 = 0x1p-119f/*1.504633e-36*/;
  } else {
    condval_1 = column_steps_ptr[((int64_t)min((((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)) + 1), 4095))];
  }
  inverse_steps_ptr[1] = __shfl_sync((uint)4294967295, (0x1p+4f/*1.600000e+01*/ / condval_1), (((int)threadIdx.x) & 31));
  float condval_2;
  if (column_steps_ptr[((int64_t)min((((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)) + 2), 4095))] < 0x1p-119f/*1.504633e-36*/) {
    condval_2 = 0x1p-119f/*1.504633e-36*/;
  } else {
    condval_2 = column_steps_ptr[((int64_t)min((((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)) + 2), 4095))];
  }
  inverse_steps_ptr[2] = __shfl_sync((uint)4294967295, (0x1p+4f/*1.600000e+01*/ / condval_2), (((int)threadIdx.x) & 31));
  float condval_3;
  if (column_steps_ptr[((int64_t)min((((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)) + 3), 4095))] < 0x1p-119f/*1.504633e-36*/) {
    condval_3 = 0x1p-119f/*1.504633e-36*/;
  } else {
    condval_3 = column_steps_ptr[((int64_t)min((((n_tile_ptr[0] * 256) + ((((int)threadIdx.x) >> 2) * 4)) + 3), 4095))];
  }
  inverse_steps_ptr[3] = __shfl_sync((uint)4294967295, (0x1p+4f/*1.600000e+01*/ / condval_3), (((int)threadIdx.x) & 31));
  start_ptr[0] = (int)(dlight_pick_bytes((uint)1262485504, (uint)1262485504, ((uint)(((((int)threadIdx.x) & 1) * 17476) + 12816))));
  start_ptr[1] = (int)(dlight_pick_bytes((uint)1262485504, (uint)1262485504, ((uint)(((((((int)threadIdx.x) & 31) >> 1) & 1) * 17476) + 12816))));
  start_ptr[2] = (int)(dlight_pick_bytes((uint)1262485504, (uint)1262485504, ((uint)(((((((int)threadIdx.x) & 31) >> 2) & 1) * 17476) + 12816))));
  start_ptr[3] = (int)(dlight_pick_bytes((uint)1262485504, (uint)1262485504, ((uint)(((((((int)threadIdx.x) & 31) >> 3) & 1) * 17476) + 12816))));
  offset_ptr[0] = dlight_pinned_int32(((((((int)threadIdx.x) & 31) * 2) ^ ((((int)threadIdx.x) & 7) >> 2)) * 4));
  offset_ptr_1[0] = dlight_pinned_int32((((((((int)threadIdx.x) & 31) * 2) + 1) ^ ((((int)threadIdx.x) & 7) >> 2)) * 4));
  offset_ptr_2[0] = dlight_pinned_int32((((((int)threadIdx.x) & 3) * 2) + 6144));
  start_ptr_1[0] = dlight_pinned_int64(dlight_pointer((&(row_codes_ptr[(((((int)threadIdx.x) >> 3) * 1024) + ((((int)threadIdx.x) & 7) * 4))]))));
  stride_ptr[0] = (dlight_pointer((&(row_codes_ptr[((((((int)threadIdx.x) >> 3) * 1024) + ((((int)threadIdx.x) & 7) * 4)) + 32)]))) - dlight_pointer((&(row_codes_ptr[(((((int)threadIdx.x) >> 3) * 1024) + ((((int)threadIdx.x) & 7) * 4))]))));
  start_ptr_2[0] = dlight_pinned_int64(dlight_pointer((&(q_weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))]))));
  stride_ptr_1[0] = (dlight_pointer((&(q_weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)16)]))) - dlight_pointer((&(q_weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))]))));
  start_ptr_3[0] = dlight_pinned_int64(dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
  stride_ptr_2[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)4)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
  k_tile_ptr[0] = 0;
  passed_ptr[0] = ((uint)k_tile_ptr[0]);
  distance_ptr[0] = (int64_t)0;
  dlight_load2((&(prefetched_ptr[0])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr[0]) * stride_ptr_2[0])) + distance_ptr[0])), (bool)1);
  k_tile_ptr_1[0] = 0;
  passed_ptr_1[0] = ((uint)k_tile_ptr_1[0]);
  distance_ptr_1[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)128)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
  dlight_load2((&(prefetched_ptr[1])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_1[0]) * stride_ptr_2[0])) + distance_ptr_1[0])), (bool)1);
  k_tile_ptr_2[0] = 0;
  passed_ptr_2[0] = ((uint)k_tile_ptr_2[0]);
  distance_ptr_2[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)256)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
  dlight_load2((&(prefetched_ptr[2])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_2[0]) * stride_ptr_2[0])) + distance_ptr_2[0])), (bool)1);
  k_tile_ptr_3[0] = 0;
  passed_ptr_3[0] = ((uint)k_tile_ptr_3[0]);
  distance_ptr_3[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)384)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
  dlight_load2((&(prefetched_ptr[3])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_3[0]) * stride_ptr_2[0])) + distance_ptr_3[0])), (bool)1);
  #pragma unroll 1
  for (int iteration = 0; iteration < 35; ++iteration) {
    dlight_cp_async_wait2();
    __syncthreads();
    is_active_ptr[0] = (iteration < 32);
    if (is_active_ptr[0]) {
      write_stage_ptr[0] = (iteration & 3);
      #pragma unroll
      for (int i = 0; i < 2; ++i) {
        #pragma unroll
        for (int j = 0; j < 1; ++j) {
          k_tile_ptr_4[0] = iteration;
          passed_ptr_4[0] = ((uint)k_tile_ptr_4[0]);
          distance_ptr_4[0] = (dlight_pointer((&(row_codes_ptr[(((i * 32768) + ((((int)threadIdx.x) >> 3) * 1024)) + ((((int)threadIdx.x) & 7) * 4))]))) - dlight_pointer((&(row_codes_ptr[(((((int)threadIdx.x) >> 3) * 1024) + ((((int)threadIdx.x) & 7) * 4))]))));
          dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6208) + (i * 1024)) + ((((int)threadIdx.x) ^ ((((int)threadIdx.x) & 15) >> 3)) * 4))])), ((void*)((start_ptr_1[0] + (((int64_t)passed_ptr_4[0]) * stride_ptr[0])) + distance_ptr_4[0])), (bool)1);
        }
      }
      if (((int)threadIdx.x) < 64) {
        tile_ptr[0] = ((((int)threadIdx.x) * 32) + iteration);
        dlight_cp_async4((&(stages_ptr[(((write_stage_ptr[0] * 6208) + ((int)threadIdx.x)) + 6144)])), (&(row_steps_ptr[tile_ptr[0]])), (bool)1);
      }
      k_tile_ptr_5[0] = iteration;
      passed_ptr_5[0] = ((uint)k_tile_ptr_5[0]);
      distance_ptr_5[0] = (int64_t)0;
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 2048)])), ((void*)((start_ptr_2[0] + (((int64_t)passed_ptr_5[0]) * stride_ptr_1[0])) + distance_ptr_5[0])), (bool)1);
      k_tile_ptr_6[0] = iteration;
      passed_ptr_6[0] = ((uint)k_tile_ptr_6[0]);
      distance_ptr_6[0] = (dlight_pointer((&(q_weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)512)]))) - dlight_pointer((&(q_weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))]))));
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 3072)])), ((void*)((start_ptr_2[0] + (((int64_t)passed_ptr_6[0]) * stride_ptr_1[0])) + distance_ptr_6[0])), (bool)1);
      k_tile_ptr_7[0] = iteration;
      passed_ptr_7[0] = ((uint)k_tile_ptr_7[0]);
      distance_ptr_7[0] = (dlight_pointer((&(q_weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)1024)]))) - dlight_pointer((&(q_weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))]))));
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 4096)])), ((void*)((start_ptr_2[0] + (((int64_t)passed_ptr_7[0]) * stride_ptr_1[0])) + distance_ptr_7[0])), (bool)1);
      k_tile_ptr_8[0] = iteration;
      passed_ptr_8[0] = ((uint)k_tile_ptr_8[0]);
      distance_ptr_8[0] = (dlight_pointer((&(q_weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)1536)]))) - dlight_pointer((&(q_weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))]))));
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 5120)])), ((void*)((start_ptr_2[0] + (((int64_t)passed_ptr_8[0]) * stride_ptr_1[0])) + distance_ptr_8[0])), (bool)1);
    }
    dlight_cp_async_commit();
    is_active_ptr_1[0] = (3 <= iteration);
    if (is_active_ptr_1[0]) {
      read_stage_ptr[0] = ((iteration + 1) & 3);
      dlight_load_shared16((&(packed_w_ptr[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 2048)])));
      dlight_load_shared16((&(packed_w_ptr[4])), (&(stages_ptr[(((read_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 3072)])));
      dlight_load_shared16((&(packed_w_ptr[8])), (&(stages_ptr[(((read_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 4096)])));
      dlight_load_shared16((&(packed_w_ptr[12])), (&(stages_ptr[(((read_stage_ptr[0] * 6208) + (((int)threadIdx.x) * 4)) + 5120)])));
      packed_w_ptr[16] = prefetched_ptr[0];
      packed_w_ptr[17] = prefetched_ptr[1];
      packed_w_ptr[18] = prefetched_ptr[2];
      packed_w_ptr[19] = prefetched_ptr[3];
      k_tile_ptr_9[0] = min((iteration - 2), 31);
      passed_ptr_9[0] = ((uint)k_tile_ptr_9[0]);
      distance_ptr_9[0] = (int64_t)0;
      dlight_load2((&(prefetched_ptr[0])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_9[0]) * stride_ptr_2[0])) + distance_ptr_9[0])), (bool)1);
      k_tile_ptr_10[0] = min((iteration - 2), 31);
      passed_ptr_10[0] = ((uint)k_tile_ptr_10[0]);
      distance_ptr_10[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)128)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
      dlight_load2((&(prefetched_ptr[1])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_10[0]) * stride_ptr_2[0])) + distance_ptr_10[0])), (bool)1);
      k_tile_ptr_11[0] = min((iteration - 2), 31);
      passed_ptr_11[0] = ((uint)k_tile_ptr_11[0]);
      distance_ptr_11[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)256)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
      dlight_load2((&(prefetched_ptr[2])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_11[0]) * stride_ptr_2[0])) + distance_ptr_11[0])), (bool)1);
      k_tile_ptr_12[0] = min((iteration - 2), 31);
      passed_ptr_12[0] = ((uint)k_tile_ptr_12[0]);
      distance_ptr_12[0] = (dlight_pointer((&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)384)]))) - dlight_pointer((&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 1023)) * (int64_t)512) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))]))));
      dlight_load2((&(prefetched_ptr[3])), ((void*)((start_ptr_3[0] + (((int64_t)passed_ptr_12[0]) * stride_ptr_2[0])) + distance_ptr_12[0])), (bool)1);
      scale_ptr[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))));
      factor_ptr[0] = ((uint)__float2int_rn((scale_ptr[0] * inverse_steps_ptr[0])));
      addend_ptr[0] = ((uint)8323201 - ((uint)7340144 * factor_ptr[0]));
      widened_ptr[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[0] & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (((((packed_w_ptr[0] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (uint)29521));
      w_ptr[0] = widened_ptr[0];
      widened_ptr_1[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[0] & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (((((packed_w_ptr[0] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (uint)29521));
      w_ptr[1] = widened_ptr_1[0];
      widened_ptr_2[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[1] & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (((((packed_w_ptr[1] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (uint)29521));
      w_ptr[2] = widened_ptr_2[0];
      widened_ptr_3[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[1] & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (((((packed_w_ptr[1] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (uint)29521));
      w_ptr[3] = widened_ptr_3[0];
      widened_ptr_4[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[2] & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (((((packed_w_ptr[2] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (uint)29521));
      w_ptr[4] = widened_ptr_4[0];
      widened_ptr_5[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[2] & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (((((packed_w_ptr[2] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (uint)29521));
      w_ptr[5] = widened_ptr_5[0];
      widened_ptr_6[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[3] & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (((((packed_w_ptr[3] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr[0] << (uint)4)) + addend_ptr[0]), (uint)29521));
      w_ptr[6] = widened_ptr_6[0];
      factor_ptr[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[3] & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (((((packed_w_ptr[3] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr[0] << (uint)0)) + addend_ptr[0]), (uint)29521));
      w_ptr[7] = factor_ptr[0];
      scale_ptr_1[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))));
      factor_ptr_1[0] = ((uint)__float2int_rn((scale_ptr_1[0] * inverse_steps_ptr[1])));
      addend_ptr_1[0] = ((uint)8323201 - ((uint)7340144 * factor_ptr_1[0]));
      widened_ptr_7[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[4] & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (((((packed_w_ptr[4] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[8] = widened_ptr_7[0];
      widened_ptr_8[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[4] & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (((((packed_w_ptr[4] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[9] = widened_ptr_8[0];
      widened_ptr_9[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[5] & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (((((packed_w_ptr[5] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[10] = widened_ptr_9[0];
      widened_ptr_10[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[5] & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (((((packed_w_ptr[5] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[11] = widened_ptr_10[0];
      widened_ptr_11[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[6] & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (((((packed_w_ptr[6] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[12] = widened_ptr_11[0];
      widened_ptr_12[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[6] & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (((((packed_w_ptr[6] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[13] = widened_ptr_12[0];
      widened_ptr_13[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[7] & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (((((packed_w_ptr[7] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_1[0] << (uint)4)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[14] = widened_ptr_13[0];
      factor_ptr_1[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[7] & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (((((packed_w_ptr[7] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_1[0] << (uint)0)) + addend_ptr_1[0]), (uint)29521));
      w_ptr[15] = factor_ptr_1[0];
      scale_ptr_2[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))));
      factor_ptr_2[0] = ((uint)__float2int_rn((scale_ptr_2[0] * inverse_steps_ptr[2])));
      addend_ptr_2[0] = ((uint)8323201 - ((uint)7340144 * factor_ptr_2[0]));
      widened_ptr_14[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[8] & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (((((packed_w_ptr[8] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[16] = widened_ptr_14[0];
      widened_ptr_15[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[8] & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (((((packed_w_ptr[8] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[17] = widened_ptr_15[0];
      widened_ptr_16[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[9] & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (((((packed_w_ptr[9] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[18] = widened_ptr_16[0];
      widened_ptr_17[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[9] & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (((((packed_w_ptr[9] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[19] = widened_ptr_17[0];
      widened_ptr_18[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[10] & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (((((packed_w_ptr[10] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[20] = widened_ptr_18[0];
      widened_ptr_19[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[10] & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (((((packed_w_ptr[10] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[21] = widened_ptr_19[0];
      widened_ptr_20[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[11] & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (((((packed_w_ptr[11] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_2[0] << (uint)4)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[22] = widened_ptr_20[0];
      factor_ptr_2[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[11] & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (((((packed_w_ptr[11] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_2[0] << (uint)0)) + addend_ptr_2[0]), (uint)29521));
      w_ptr[23] = factor_ptr_2[0];
      scale_ptr_3[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))));
      factor_ptr_3[0] = ((uint)__float2int_rn((scale_ptr_3[0] * inverse_steps_ptr[3])));
      addend_ptr_3[0] = ((uint)8323201 - ((uint)7340144 * factor_ptr_3[0]));
      widened_ptr_21[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[12] & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (((((packed_w_ptr[12] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[24] = widened_ptr_21[0];
      widened_ptr_22[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[12] & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (((((packed_w_ptr[12] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[25] = widened_ptr_22[0];
      widened_ptr_23[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[13] & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (((((packed_w_ptr[13] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[26] = widened_ptr_23[0];
      widened_ptr_24[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[13] & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (((((packed_w_ptr[13] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[27] = widened_ptr_24[0];
      widened_ptr_25[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[14] & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (((((packed_w_ptr[14] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[28] = widened_ptr_25[0];
      widened_ptr_26[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[14] & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (((((packed_w_ptr[14] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[29] = widened_ptr_26[0];
      widened_ptr_27[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[15] & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (((((packed_w_ptr[15] >> (uint)8) & (uint)983055) ^ (uint)0) * (factor_ptr_3[0] << (uint)4)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[30] = widened_ptr_27[0];
      factor_ptr_3[0] = dlight_pinned_uint32(__byte_perm(((((packed_w_ptr[15] & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (((((packed_w_ptr[15] >> (uint)8) & (uint)15728880) ^ (uint)0) * (factor_ptr_3[0] << (uint)0)) + addend_ptr_3[0]), (uint)29521));
      w_ptr[31] = factor_ptr_3[0];
      #pragma unroll
      for (int part = 0; part < 3; ++part) {
        #pragma unroll
        for (int m_tile = 0; m_tile < 3; ++m_tile) {
          if (((part * 3) + m_tile) < 8) {
            dlight_load_shared16((&(x_ptr[0])), (&(stages_ptr[((((read_stage_ptr[0] * 6208) + (part * 768)) + (m_tile * 256)) + offset_ptr[0])])));
            dlight_load_shared16((&(x_ptr[4])), (&(stages_ptr[((((read_stage_ptr[0] * 6208) + (part * 768)) + (m_tile * 256)) + offset_ptr_1[0])])));
            dlight_load_shared8((&(row_scales_ptr[0])), (&(stages_ptr[((((read_stage_ptr[0] * 6208) + (part * 24)) + (m_tile * 8)) + offset_ptr_2[0])])));
            dlight_mma_s8_s8_from((&(run_ptr[0])), w_ptr[0], w_ptr[8], w_ptr[1], w_ptr[9], x_ptr[0], x_ptr[1], start_ptr[0], start_ptr[1], start_ptr[2], start_ptr[3]);
            dlight_mma_s8_s8_from((&(run_ptr[4])), w_ptr[16], w_ptr[24], w_ptr[17], w_ptr[25], x_ptr[0], x_ptr[1], start_ptr[0], start_ptr[1], start_ptr[2], start_ptr[3]);
            dlight_mma_s8_s8((&(run_ptr[0])), w_ptr[2], w_ptr[10], w_ptr[3], w_ptr[11], x_ptr[2], x_ptr[3]);
            dlight_mma_s8_s8((&(run_ptr[4])), w_ptr[18], w_ptr[26], w_ptr[19], w_ptr[27], x_ptr[2], x_ptr[3]);
            dlight_mma_s8_s8((&(run_ptr[0])), w_ptr[4], w_ptr[12], w_ptr[5], w_ptr[13], x_ptr[4], x_ptr[5]);
            dlight_mma_s8_s8((&(run_ptr[4])), w_ptr[20], w_ptr[28], w_ptr[21], w_ptr[29], x_ptr[4], x_ptr[5]);
            dlight_mma_s8_s8((&(run_ptr[0])), w_ptr[6], w_ptr[14], w_ptr[7], w_ptr[15], x_ptr[6], x_ptr[7]);
            dlight_mma_s8_s8((&(run_ptr[4])), w_ptr[22], w_ptr[30], w_ptr[23], w_ptr[31], x_ptr[6], x_ptr[7]);
            accumulator_ptr[((part * 24) + (m_tile * 8))] = (accumulator_ptr[((part * 24) + (m_tile * 8))] + (__uint_as_float(((uint)run_ptr[0])) * __uint_as_float(row_scales_ptr[0])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 1)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 1)] + (__uint_as_float(((uint)run_ptr[1])) * __uint_as_float(row_scales_ptr[1])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 2)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 2)] + (__uint_as_float(((uint)run_ptr[2])) * __uint_as_float(row_scales_ptr[0])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 3)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 3)] + (__uint_as_float(((uint)run_ptr[3])) * __uint_as_float(row_scales_ptr[1])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 4)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 4)] + (__uint_as_float(((uint)run_ptr[4])) * __uint_as_float(row_scales_ptr[0])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 5)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 5)] + (__uint_as_float(((uint)run_ptr[5])) * __uint_as_float(row_scales_ptr[1])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 6)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 6)] + (__uint_as_float(((uint)run_ptr[6])) * __uint_as_float(row_scales_ptr[0])));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 7)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 7)] + (__uint_as_float(((uint)run_ptr[7])) * __uint_as_float(row_scales_ptr[1])));
          }
        }
      }
      dlight_load_shared8((&(row_scales_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6208) + (((((int)threadIdx.x) & 31) >> 2) * 8)) + offset_ptr_2[0])])));
      biases_ptr[0] = (biases_ptr[0] + (0x1.8p+23f/*1.258291e+07*/ * __uint_as_float(row_scales_ptr_1[0])));
      biases_ptr[1] = (biases_ptr[1] + (0x1.8p+23f/*1.258291e+07*/ * __uint_as_float(row_scales_ptr_1[1])));
    }
  }
  steps_ptr[0] = (0x1p+4f/*1.600000e+01*/ / inverse_steps_ptr[0]);
  steps_ptr[1] = (0x1p+4f/*1.600000e+01*/ / inverse_steps_ptr[1]);
  steps_ptr[2] = (0x1p+4f/*1.600000e+01*/ / inverse_steps_ptr[2]);
  steps_ptr[3] = (0x1p+4f/*1.600000e+01*/ / inverse_steps_ptr[3]);
  #pragma unroll
  for (int m_tile_1 = 0; m_tile_1 < 8; ++m_tile_1) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      bias_ptr[0] = __shfl_sync((uint)4294967295, biases_ptr[odd], ((m_tile_1 * 4) + (((int)threadIdx.x) & 3)));
      accumulator_ptr[((m_tile_1 * 8) + odd)] = ((accumulator_ptr[((m_tile_1 * 8) + odd)] - bias_ptr[0]) * steps_ptr[0]);
      accumulator_ptr[(((m_tile_1 * 8) + odd) + 2)] = ((accumulator_ptr[(((m_tile_1 * 8) + odd) + 2)] - bias_ptr[0]) * steps_ptr[1]);
      accumulator_ptr[(((m_tile_1 * 8) + odd) + 4)] = ((accumulator_ptr[(((m_tile_1 * 8) + odd) + 4)] - bias_ptr[0]) * steps_ptr[2]);
      accumulator_ptr[(((m_tile_1 * 8) + odd) + 6)] = ((accumulator_ptr[(((m_tile_1 * 8) + odd) + 6)] - bias_ptr[0]) * steps_ptr[3]);
    }
  }
  #pragma unroll
  for (int m_tile_2 = 0; m_tile_2 < 8; ++m_tile_2) {
    #pragma unroll
    for (int odd_1 = 0; odd_1 < 2; ++odd_1) {
      if (n_tile_ptr[0] < 16) {
        results_ptr[0] = ((half)accumulator_ptr[((m_tile_2 * 8) + odd_1)]);
        results_ptr[1] = ((half)accumulator_ptr[(((m_tile_2 * 8) + odd_1) + 2)]);
        results_ptr[2] = ((half)accumulator_ptr[(((m_tile_2 * 8) + odd_1) + 4)]);
        results_ptr[3] = ((half)accumulator_ptr[(((m_tile_2 * 8) + odd_1) + 6)]);
        *(half4*)(NT_matmul_ptr + (((((((int64_t)m_tile_2) * (int64_t)32768) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8192)) + (((int64_t)odd_1) * (int64_t)4096)) + (((int64_t)n_tile_ptr[0]) * (int64_t)256)) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)4))) = *(half4*)(results_ptr + 0);
      }
    }
  }
}

