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
__device__ __forceinline__ void dlight_cp_async16(void* into, const void* from, bool exists) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "l"(from), "r"(exists ? 16 : 0)
      : "memory");
#else
  *(uint4*)into = exists ? __ldg((const uint4*)from) : uint4();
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
__device__ __forceinline__ void dlight_load_shared16(unsigned* into, const void* from) {
  asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_mma_tf32_tf32(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" "mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(float* __restrict__ NT_matmul_ptr, float* __restrict__ weight_ptr, float* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(float* __restrict__ NT_matmul_ptr, float* __restrict__ weight_ptr, float* __restrict__ x_ptr) {
  alignas(64) int n_tile_ptr[1];
  alignas(64) float accumulator_ptr[32];
  alignas(64) float corrections_ptr[32];
  alignas(64) int x_offset_ptr[1];
  alignas(64) int x_offset_ptr_1[1];
  alignas(64) int64_t w_start_ptr[1];
  alignas(64) int64_t stride_ptr[1];
  alignas(64) int64_t w_start_ptr_1[1];
  alignas(64) int64_t stride_ptr_1[1];
  alignas(64) int64_t w_start_ptr_2[1];
  alignas(64) int64_t stride_ptr_2[1];
  alignas(64) int64_t w_start_ptr_3[1];
  alignas(64) int64_t stride_ptr_3[1];
  alignas(64) int64_t w_start_ptr_4[1];
  alignas(64) int64_t stride_ptr_4[1];
  alignas(64) int64_t w_start_ptr_5[1];
  alignas(64) int64_t stride_ptr_5[1];
  alignas(64) int64_t w_start_ptr_6[1];
  alignas(64) int64_t stride_ptr_6[1];
  alignas(64) int64_t w_start_ptr_7[1];
  alignas(64) int64_t stride_ptr_7[1];
  extern __shared__ __align__(64) uint stages_ptr[];
  alignas(64) uint packed_w_ptr[32];
  alignas(64) uint x_ptr_1[4];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int write_stage_ptr[1];
  alignas(64) uint k_tile_ptr[1];
  alignas(64) uint k_tile_ptr_1[1];
  alignas(64) uint k_tile_ptr_2[1];
  alignas(64) uint k_tile_ptr_3[1];
  alignas(64) uint k_tile_ptr_4[1];
  alignas(64) uint k_tile_ptr_5[1];
  alignas(64) uint k_tile_ptr_6[1];
  alignas(64) uint k_tile_ptr_7[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int read_stage_ptr[1];
  alignas(64) uint w_ptr[16];
  alignas(64) uint w_rest_ptr[16];
  alignas(64) float whole_ptr[1];
  alignas(64) uint x_rest_ptr[4];
  alignas(64) float whole_ptr_1[1];
  alignas(64) float leading_ptr[8];
  alignas(64) uint w_ptr_1[16];
  alignas(64) uint w_rest_ptr_1[16];
  alignas(64) float whole_ptr_2[1];
  alignas(64) uint x_rest_ptr_1[4];
  alignas(64) float whole_ptr_3[1];
  alignas(64) float leading_ptr_1[8];
  alignas(64) int element_ptr[1];
  alignas(64) float first_ptr[1];
  alignas(64) int row_ptr[1];
  alignas(64) int column_ptr[1];
  alignas(64) int k_ptr[1];
  alignas(64) float total_ptr[1];
  alignas(64) float results_ptr[4];
  n_tile_ptr[0] = 0;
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
  corrections_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[2] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[3] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[4] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[5] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[6] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[7] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[8] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[9] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[10] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[11] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[12] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[13] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[14] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[15] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[16] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[17] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[18] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[19] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[20] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[21] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[22] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[23] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[24] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[25] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[26] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[27] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[28] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[29] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[30] = 0x0p+0f/*0.000000e+00*/;
  corrections_ptr[31] = 0x0p+0f/*0.000000e+00*/;
  x_offset_ptr[0] = dlight_pinned_int32(((((((int)threadIdx.x) & 31) * 2) ^ ((((int)threadIdx.x) & 7) >> 2)) * 4));
  x_offset_ptr_1[0] = dlight_pinned_int32((((((((int)threadIdx.x) & 31) * 2) + 1) ^ ((((int)threadIdx.x) & 7) >> 2)) * 4));
  w_start_ptr[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8))]))));
  stride_ptr[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)32)]))) - dlight_pointer((&(weight_ptr[((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8))]))));
  w_start_ptr_1[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)4)]))));
  stride_ptr_1[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)36)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)4)]))));
  w_start_ptr_2[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)256)]))));
  stride_ptr_2[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)288)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)256)]))));
  w_start_ptr_3[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)260)]))));
  stride_ptr_3[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)292)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)260)]))));
  w_start_ptr_4[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)512)]))));
  stride_ptr_4[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)544)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)512)]))));
  w_start_ptr_5[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)516)]))));
  stride_ptr_5[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)548)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)516)]))));
  w_start_ptr_6[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)768)]))));
  stride_ptr_6[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)800)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)768)]))));
  w_start_ptr_7[0] = dlight_pinned_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)772)]))));
  stride_ptr_7[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)804)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)772)]))));
  #pragma unroll 1
  for (int iteration = 0; iteration < 11; ++iteration) {
    dlight_cp_async_wait2();
    __syncthreads();
    is_active_ptr[0] = (iteration < 8);
    if (is_active_ptr[0]) {
      write_stage_ptr[0] = (iteration & 3);
      #pragma unroll
      for (int i = 0; i < 2; ++i) {
        #pragma unroll
        for (int j = 0; j < 1; ++j) {
          dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (i * 512)) + ((((int)threadIdx.x) ^ ((((int)threadIdx.x) & 15) >> 3)) * 4))])), (&(x_ptr[((((i * 4096) + ((((int)threadIdx.x) >> 3) * 256)) + (iteration * 32)) + ((((int)threadIdx.x) & 7) * 4))])), (bool)1);
        }
      }
      k_tile_ptr[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 1024)])), ((void*)(w_start_ptr[0] + (((int64_t)k_tile_ptr[0]) * stride_ptr[0]))), (bool)1);
      k_tile_ptr_1[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 1536)])), ((void*)(w_start_ptr_1[0] + (((int64_t)k_tile_ptr_1[0]) * stride_ptr_1[0]))), (bool)1);
      k_tile_ptr_2[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 2048)])), ((void*)(w_start_ptr_2[0] + (((int64_t)k_tile_ptr_2[0]) * stride_ptr_2[0]))), (bool)1);
      k_tile_ptr_3[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 2560)])), ((void*)(w_start_ptr_3[0] + (((int64_t)k_tile_ptr_3[0]) * stride_ptr_3[0]))), (bool)1);
      k_tile_ptr_4[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 3072)])), ((void*)(w_start_ptr_4[0] + (((int64_t)k_tile_ptr_4[0]) * stride_ptr_4[0]))), (bool)1);
      k_tile_ptr_5[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 3584)])), ((void*)(w_start_ptr_5[0] + (((int64_t)k_tile_ptr_5[0]) * stride_ptr_5[0]))), (bool)1);
      k_tile_ptr_6[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 4096)])), ((void*)(w_start_ptr_6[0] + (((int64_t)k_tile_ptr_6[0]) * stride_ptr_6[0]))), (bool)1);
      k_tile_ptr_7[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 4608)])), ((void*)(w_start_ptr_7[0] + (((int64_t)k_tile_ptr_7[0]) * stride_ptr_7[0]))), (bool)1);
    }
    dlight_cp_async_commit();
    is_active_ptr_1[0] = (3 <= iteration);
    if (is_active_ptr_1[0]) {
      read_stage_ptr[0] = ((iteration + 1) & 3);
      dlight_load_shared16((&(packed_w_ptr[0])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 1024)])));
      dlight_load_shared16((&(packed_w_ptr[4])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 1536)])));
      dlight_load_shared16((&(packed_w_ptr[8])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 2048)])));
      dlight_load_shared16((&(packed_w_ptr[12])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 2560)])));
      dlight_load_shared16((&(packed_w_ptr[16])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 3072)])));
      dlight_load_shared16((&(packed_w_ptr[20])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 3584)])));
      dlight_load_shared16((&(packed_w_ptr[24])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 4096)])));
      dlight_load_shared16((&(packed_w_ptr[28])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 4608)])));
      w_ptr[0] = __float_as_uint(__uint_as_float((packed_w_ptr[0] >> (uint)0)));
      w_ptr[1] = __float_as_uint(__uint_as_float((packed_w_ptr[1] >> (uint)0)));
      w_ptr[2] = __float_as_uint(__uint_as_float((packed_w_ptr[2] >> (uint)0)));
      w_ptr[3] = __float_as_uint(__uint_as_float((packed_w_ptr[3] >> (uint)0)));
      w_ptr[4] = __float_as_uint(__uint_as_float((packed_w_ptr[8] >> (uint)0)));
      w_ptr[5] = __float_as_uint(__uint_as_float((packed_w_ptr[9] >> (uint)0)));
      w_ptr[6] = __float_as_uint(__uint_as_float((packed_w_ptr[10] >> (uint)0)));
      w_ptr[7] = __float_as_uint(__uint_as_float((packed_w_ptr[11] >> (uint)0)));
      w_ptr[8] = __float_as_uint(__uint_as_float((packed_w_ptr[16] >> (uint)0)));
      w_ptr[9] = __float_as_uint(__uint_as_float((packed_w_ptr[17] >> (uint)0)));
      w_ptr[10] = __float_as_uint(__uint_as_float((packed_w_ptr[18] >> (uint)0)));
      w_ptr[11] = __float_as_uint(__uint_as_float((packed_w_ptr[19] >> (uint)0)));
      w_ptr[12] = __float_as_uint(__uint_as_float((packed_w_ptr[24] >> (uint)0)));
      w_ptr[13] = __float_as_uint(__uint_as_float((packed_w_ptr[25] >> (uint)0)));
      w_ptr[14] = __float_as_uint(__uint_as_float((packed_w_ptr[26] >> (uint)0)));
      w_ptr[15] = __float_as_uint(__uint_as_float((packed_w_ptr[27] >> (uint)0)));
      #pragma unroll
      for (int i_1 = 0; i_1 < 16; ++i_1) {
        whole_ptr[0] = __uint_as_float(w_ptr[i_1]);
        w_ptr[i_1] = (__float_as_uint(__fmul_rz(whole_ptr[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
        w_rest_ptr[i_1] = __float_as_uint((whole_ptr[0] - __uint_as_float(w_ptr[i_1])));
      }
      #pragma unroll
      for (int m_tile = 0; m_tile < 4; ++m_tile) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (m_tile * 256)) + x_offset_ptr[0])])));
        #pragma unroll
        for (int i_2 = 0; i_2 < 4; ++i_2) {
          whole_ptr_1[0] = __uint_as_float(x_ptr_1[i_2]);
          x_ptr_1[i_2] = (__float_as_uint(__fmul_rz(whole_ptr_1[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
          x_rest_ptr[i_2] = __float_as_uint((whole_ptr_1[0] - __uint_as_float(x_ptr_1[i_2])));
        }
        leading_ptr[0] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[1] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[2] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[3] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[4] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[5] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[6] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[7] = 0x0p+0f/*0.000000e+00*/;
        dlight_mma_tf32_tf32((&(leading_ptr[0])), w_ptr[0], w_ptr[4], w_ptr[1], w_ptr[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr[4])), w_ptr[8], w_ptr[12], w_ptr[9], w_ptr[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr[0])), w_ptr[2], w_ptr[6], w_ptr[3], w_ptr[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(leading_ptr[4])), w_ptr[10], w_ptr[14], w_ptr[11], w_ptr[15], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile * 8)])), w_ptr[0], w_ptr[4], w_ptr[1], w_ptr[5], x_rest_ptr[0], x_rest_ptr[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile * 8) + 4)])), w_ptr[8], w_ptr[12], w_ptr[9], w_ptr[13], x_rest_ptr[0], x_rest_ptr[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile * 8)])), w_ptr[2], w_ptr[6], w_ptr[3], w_ptr[7], x_rest_ptr[2], x_rest_ptr[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile * 8) + 4)])), w_ptr[10], w_ptr[14], w_ptr[11], w_ptr[15], x_rest_ptr[2], x_rest_ptr[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile * 8)])), w_rest_ptr[0], w_rest_ptr[4], w_rest_ptr[1], w_rest_ptr[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile * 8) + 4)])), w_rest_ptr[8], w_rest_ptr[12], w_rest_ptr[9], w_rest_ptr[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile * 8)])), w_rest_ptr[2], w_rest_ptr[6], w_rest_ptr[3], w_rest_ptr[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile * 8) + 4)])), w_rest_ptr[10], w_rest_ptr[14], w_rest_ptr[11], w_rest_ptr[15], x_ptr_1[2], x_ptr_1[3]);
        #pragma unroll
        for (int i_3 = 0; i_3 < 8; ++i_3) {
          accumulator_ptr[((m_tile * 8) + i_3)] = (accumulator_ptr[((m_tile * 8) + i_3)] + leading_ptr[i_3]);
        }
      }
      w_ptr_1[0] = __float_as_uint(__uint_as_float((packed_w_ptr[4] >> (uint)0)));
      w_ptr_1[1] = __float_as_uint(__uint_as_float((packed_w_ptr[5] >> (uint)0)));
      w_ptr_1[2] = __float_as_uint(__uint_as_float((packed_w_ptr[6] >> (uint)0)));
      w_ptr_1[3] = __float_as_uint(__uint_as_float((packed_w_ptr[7] >> (uint)0)));
      w_ptr_1[4] = __float_as_uint(__uint_as_float((packed_w_ptr[12] >> (uint)0)));
      w_ptr_1[5] = __float_as_uint(__uint_as_float((packed_w_ptr[13] >> (uint)0)));
      w_ptr_1[6] = __float_as_uint(__uint_as_float((packed_w_ptr[14] >> (uint)0)));
      w_ptr_1[7] = __float_as_uint(__uint_as_float((packed_w_ptr[15] >> (uint)0)));
      w_ptr_1[8] = __float_as_uint(__uint_as_float((packed_w_ptr[20] >> (uint)0)));
      w_ptr_1[9] = __float_as_uint(__uint_as_float((packed_w_ptr[21] >> (uint)0)));
      w_ptr_1[10] = __float_as_uint(__uint_as_float((packed_w_ptr[22] >> (uint)0)));
      w_ptr_1[11] = __float_as_uint(__uint_as_float((packed_w_ptr[23] >> (uint)0)));
      w_ptr_1[12] = __float_as_uint(__uint_as_float((packed_w_ptr[28] >> (uint)0)));
      w_ptr_1[13] = __float_as_uint(__uint_as_float((packed_w_ptr[29] >> (uint)0)));
      w_ptr_1[14] = __float_as_uint(__uint_as_float((packed_w_ptr[30] >> (uint)0)));
      w_ptr_1[15] = __float_as_uint(__uint_as_float((packed_w_ptr[31] >> (uint)0)));
      #pragma unroll
      for (int i_4 = 0; i_4 < 16; ++i_4) {
        whole_ptr_2[0] = __uint_as_float(w_ptr_1[i_4]);
        w_ptr_1[i_4] = (__float_as_uint(__fmul_rz(whole_ptr_2[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
        w_rest_ptr_1[i_4] = __float_as_uint((whole_ptr_2[0] - __uint_as_float(w_ptr_1[i_4])));
      }
      #pragma unroll
      for (int m_tile_1 = 0; m_tile_1 < 4; ++m_tile_1) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 5120) + (m_tile_1 * 256)) + x_offset_ptr_1[0])])));
        #pragma unroll
        for (int i_5 = 0; i_5 < 4; ++i_5) {
          whole_ptr_3[0] = __uint_as_float(x_ptr_1[i_5]);
          x_ptr_1[i_5] = (__float_as_uint(__fmul_rz(whole_ptr_3[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
          x_rest_ptr_1[i_5] = __float_as_uint((whole_ptr_3[0] - __uint_as_float(x_ptr_1[i_5])));
        }
        leading_ptr_1[0] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[1] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[2] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[3] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[4] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[5] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[6] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[7] = 0x0p+0f/*0.000000e+00*/;
        dlight_mma_tf32_tf32((&(leading_ptr_1[0])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr_1[4])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr_1[0])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(leading_ptr_1[4])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile_1 * 8)])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], x_rest_ptr_1[0], x_rest_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile_1 * 8) + 4)])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], x_rest_ptr_1[0], x_rest_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile_1 * 8)])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], x_rest_ptr_1[2], x_rest_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile_1 * 8) + 4)])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], x_rest_ptr_1[2], x_rest_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile_1 * 8)])), w_rest_ptr_1[0], w_rest_ptr_1[4], w_rest_ptr_1[1], w_rest_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile_1 * 8) + 4)])), w_rest_ptr_1[8], w_rest_ptr_1[12], w_rest_ptr_1[9], w_rest_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(m_tile_1 * 8)])), w_rest_ptr_1[2], w_rest_ptr_1[6], w_rest_ptr_1[3], w_rest_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((m_tile_1 * 8) + 4)])), w_rest_ptr_1[10], w_rest_ptr_1[14], w_rest_ptr_1[11], w_rest_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
        #pragma unroll
        for (int i_6 = 0; i_6 < 8; ++i_6) {
          accumulator_ptr[((m_tile_1 * 8) + i_6)] = (accumulator_ptr[((m_tile_1 * 8) + i_6)] + leading_ptr_1[i_6]);
        }
      }
    }
  }
  #pragma unroll
  for (int i_7 = 0; i_7 < 32; ++i_7) {
    accumulator_ptr[i_7] = (accumulator_ptr[i_7] + corrections_ptr[i_7]);
  }
  if (!isfinite((((((((((((((((((((((((((((((((accumulator_ptr[0] + accumulator_ptr[1]) + accumulator_ptr[2]) + accumulator_ptr[3]) + accumulator_ptr[4]) + accumulator_ptr[5]) + accumulator_ptr[6]) + accumulator_ptr[7]) + accumulator_ptr[8]) + accumulator_ptr[9]) + accumulator_ptr[10]) + accumulator_ptr[11]) + accumulator_ptr[12]) + accumulator_ptr[13]) + accumulator_ptr[14]) + accumulator_ptr[15]) + accumulator_ptr[16]) + accumulator_ptr[17]) + accumulator_ptr[18]) + accumulator_ptr[19]) + accumulator_ptr[20]) + accumulator_ptr[21]) + accumulator_ptr[22]) + accumulator_ptr[23]) + accumulator_ptr[24]) + accumulator_ptr[25]) + accumulator_ptr[26]) + accumulator_ptr[27]) + accumulator_ptr[28]) + accumulator_ptr[29]) + accumulator_ptr[30]) + accumulator_ptr[31]))) {
    element_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((element_ptr[0] < 32))) { break; }
      first_ptr[0] = accumulator_ptr[0];
      if (!isfinite(first_ptr[0])) {
        row_ptr[0] = min(((((element_ptr[0] >> 3) * 8) + ((((int)threadIdx.x) & 3) * 2)) + (element_ptr[0] & 1)), 31);
        column_ptr[0] = min((((n_tile_ptr[0] * 128) + ((((int)threadIdx.x) >> 2) * 4)) + ((element_ptr[0] & 7) >> 1)), 127);
        k_ptr[0] = 0;
        total_ptr[0] = 0x0p+0f/*0.000000e+00*/;
        #pragma unroll 1
        while (1) {
          if (!(((k_ptr[0] < 256) && !(total_ptr[0] != total_ptr[0])))) { break; }
          total_ptr[0] = (total_ptr[0] + (x_ptr[((((int64_t)row_ptr[0]) * (int64_t)256) + ((int64_t)k_ptr[0]))] * weight_ptr[((((int64_t)column_ptr[0]) * (int64_t)256) + ((int64_t)k_ptr[0]))]));
          k_ptr[0] = (k_ptr[0] + 1);
        }
        first_ptr[0] = total_ptr[0];
      }
      accumulator_ptr[0] = accumulator_ptr[1];
      accumulator_ptr[1] = accumulator_ptr[2];
      accumulator_ptr[2] = accumulator_ptr[3];
      accumulator_ptr[3] = accumulator_ptr[4];
      accumulator_ptr[4] = accumulator_ptr[5];
      accumulator_ptr[5] = accumulator_ptr[6];
      accumulator_ptr[6] = accumulator_ptr[7];
      accumulator_ptr[7] = accumulator_ptr[8];
      accumulator_ptr[8] = accumulator_ptr[9];
      accumulator_ptr[9] = accumulator_ptr[10];
      accumulator_ptr[10] = accumulator_ptr[11];
      accumulator_ptr[11] = accumulator_ptr[12];
      accumulator_ptr[12] = accumulator_ptr[13];
      accumulator_ptr[13] = accumulator_ptr[14];
      accumulator_ptr[14] = accumulator_ptr[15];
      accumulator_ptr[15] = accumulator_ptr[16];
      accumulator_ptr[16] = accumulator_ptr[17];
      accumulator_ptr[17] = accumulator_ptr[18];
      accumulator_ptr[18] = accumulator_ptr[19];
      accumulator_ptr[19] = accumulator_ptr[20];
      accumulator_ptr[20] = accumulator_ptr[21];
      accumulator_ptr[21] = accumulator_ptr[22];
      accumulator_ptr[22] = accumulator_ptr[23];
      accumulator_ptr[23] = accumulator_ptr[24];
      accumulator_ptr[24] = accumulator_ptr[25];
      accumulator_ptr[25] = accumulator_ptr[26];
      accumulator_ptr[26] = accumulator_ptr[27];
      accumulator_ptr[27] = accumulator_ptr[28];
      accumulator_ptr[28] = accumulator_ptr[29];
      accumulator_ptr[29] = accumulator_ptr[30];
      accumulator_ptr[30] = accumulator_ptr[31];
      accumulator_ptr[31] = first_ptr[0];
      element_ptr[0] = (element_ptr[0] + 1);
    }
  }
  #pragma unroll
  for (int m_tile_2 = 0; m_tile_2 < 4; ++m_tile_2) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      if (n_tile_ptr[0] < 1) {
        results_ptr[0] = accumulator_ptr[((m_tile_2 * 8) + odd)];
        results_ptr[1] = accumulator_ptr[(((m_tile_2 * 8) + odd) + 2)];
        results_ptr[2] = accumulator_ptr[(((m_tile_2 * 8) + odd) + 4)];
        results_ptr[3] = accumulator_ptr[(((m_tile_2 * 8) + odd) + 6)];
        *(float4*)(NT_matmul_ptr + (((((((int64_t)m_tile_2) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)256)) + (((int64_t)odd) * (int64_t)128)) + (((int64_t)n_tile_ptr[0]) * (int64_t)128)) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)4))) = *(float4*)(results_ptr + 0);
      }
    }
  }
}

