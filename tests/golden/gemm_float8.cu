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
__device__ __forceinline__ void dlight_load_shared16(unsigned* into, const void* from) {
  asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_load_shared4(unsigned* into, const void* from) {
  asm volatile("ld.shared.u32 {%0}, [%1];"
      : "=r"(into[0]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_load_shared8(unsigned* into, const void* from) {
  asm volatile("ld.shared.v2.u32 {%0, %1}, [%2];"
      : "=r"(into[0]), "=r"(into[1]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_mma_e4m3_e4m3(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.e4m3.e4m3.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" "mma.sync.aligned.m16n8k16.row.col.f32.e4m3.e4m3.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
__device__ __forceinline__ void dlight_mma_e4m3_e4m3_from(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1, float c0, float c1, float c2, float c3) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%10,%11,%12,%13};"
      : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1), "f"(c0), "f"(c1), "f"(c2), "f"(c3));
#else
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.e4m3.e4m3.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%10,%11,%12,%13};" "mma.sync.aligned.m16n8k16.row.col.f32.e4m3.e4m3.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "=f"(c[0]), "=f"(c[1]), "=f"(c[2]), "=f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1), "f"(c0), "f"(c1), "f"(c2), "f"(c3));
#endif
}
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(__nv_fp8_e4m3* __restrict__ w_ptr, float* __restrict__ w_scale_ptr, __nv_fp8_e4m3* __restrict__ x_ptr, float* __restrict__ x_scale_ptr, nv_bfloat16* __restrict__ y_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(__nv_fp8_e4m3* __restrict__ w_ptr, float* __restrict__ w_scale_ptr, __nv_fp8_e4m3* __restrict__ x_ptr, float* __restrict__ x_scale_ptr, nv_bfloat16* __restrict__ y_ptr) {
  alignas(64) int n_tile_ptr[1];
  alignas(64) float accumulator_ptr[32];
  alignas(64) int64_t x_start_ptr[1];
  alignas(64) int x_offset_ptr[1];
  alignas(64) int64_t w_start_ptr[1];
  alignas(64) int64_t stride_ptr[1];
  alignas(64) int64_t w_start_ptr_1[1];
  alignas(64) int64_t stride_ptr_1[1];
  alignas(64) int64_t w_start_ptr_2[1];
  alignas(64) int64_t stride_ptr_2[1];
  alignas(64) int64_t w_start_ptr_3[1];
  alignas(64) int64_t stride_ptr_3[1];
  extern __shared__ __align__(64) uint stages_ptr[];
  alignas(64) uint packed_w_ptr[17];
  alignas(64) uint x_ptr_1[4];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int write_stage_ptr[1];
  alignas(64) uint k_tile_ptr[1];
  alignas(64) uint k_tile_ptr_1[1];
  alignas(64) uint k_tile_ptr_2[1];
  alignas(64) uint k_tile_ptr_3[1];
  alignas(64) uint k_tile_ptr_4[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int read_stage_ptr[1];
  alignas(64) float scale_ptr[1];
  alignas(64) float scale_ptr_1[1];
  alignas(64) float scale_ptr_2[1];
  alignas(64) float scale_ptr_3[1];
  alignas(64) uint codes_ptr[1];
  alignas(64) uint picks_ptr[1];
  alignas(64) uint w_ptr_1[16];
  alignas(64) uint codes_ptr_1[1];
  alignas(64) uint codes_ptr_2[1];
  alignas(64) uint codes_ptr_3[1];
  alignas(64) uint codes_ptr_4[1];
  alignas(64) uint codes_ptr_5[1];
  alignas(64) uint codes_ptr_6[1];
  alignas(64) uint codes_ptr_7[1];
  alignas(64) uint codes_ptr_8[1];
  alignas(64) uint codes_ptr_9[1];
  alignas(64) uint codes_ptr_10[1];
  alignas(64) uint codes_ptr_11[1];
  alignas(64) uint codes_ptr_12[1];
  alignas(64) uint codes_ptr_13[1];
  alignas(64) uint codes_ptr_14[1];
  alignas(64) uint codes_ptr_15[1];
  alignas(64) uint row_scales_ptr[2];
  alignas(64) float run_ptr[8];
  alignas(64) nv_bfloat16 results_ptr[4];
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
  x_start_ptr[0] = dlight_pinned_int64(dlight_pointer((&(x_ptr[(((((int)threadIdx.x) >> 2) * 256) + ((((int)threadIdx.x) & 3) * 16))]))));
  x_offset_ptr[0] = dlight_pinned_int32(((((int)threadIdx.x) & 31) * 4));
  w_start_ptr[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16))]))));
  stride_ptr[0] = (dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)64)]))) - dlight_pointer((&(w_ptr[((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16))]))));
  w_start_ptr_1[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)256)]))));
  stride_ptr_1[0] = (dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)320)]))) - dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)256)]))));
  w_start_ptr_2[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)512)]))));
  stride_ptr_2[0] = (dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)576)]))) - dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)512)]))));
  w_start_ptr_3[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)768)]))));
  stride_ptr_3[0] = (dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)832)]))) - dlight_pointer((&(w_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)16)) + (int64_t)768)]))));
  #pragma unroll 1
  for (int iteration = 0; iteration < 7; ++iteration) {
    dlight_cp_async_wait2();
    __syncthreads();
    is_active_ptr[0] = (iteration < 4);
    if (is_active_ptr[0]) {
      write_stage_ptr[0] = (iteration & 3);
      #pragma unroll
      for (int i = 0; i < 1; ++i) {
        #pragma unroll
        for (int j = 0; j < 1; ++j) {
          k_tile_ptr[0] = ((uint)iteration);
          dlight_cp_async16((&(stages_ptr[((write_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4))])), ((void*)((((int64_t)k_tile_ptr[0]) * (int64_t)64) + x_start_ptr[0])), (bool)1);
        }
      }
      if (((int)threadIdx.x) < 32) {
        dlight_cp_async4((&(stages_ptr[(((write_stage_ptr[0] * 2720) + ((int)threadIdx.x)) + 2688)])), (&(x_scale_ptr[((((int)threadIdx.x) * 2) + (iteration >> 1))])), (bool)1);
      }
      k_tile_ptr_1[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 512)])), ((void*)(w_start_ptr[0] + (((int64_t)k_tile_ptr_1[0]) * stride_ptr[0]))), (bool)1);
      k_tile_ptr_2[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 1024)])), ((void*)(w_start_ptr_1[0] + (((int64_t)k_tile_ptr_2[0]) * stride_ptr_1[0]))), (bool)1);
      k_tile_ptr_3[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 1536)])), ((void*)(w_start_ptr_2[0] + (((int64_t)k_tile_ptr_3[0]) * stride_ptr_2[0]))), (bool)1);
      k_tile_ptr_4[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 2048)])), ((void*)(w_start_ptr_3[0] + (((int64_t)k_tile_ptr_4[0]) * stride_ptr_3[0]))), (bool)1);
      dlight_cp_async4((&(stages_ptr[(((write_stage_ptr[0] * 2720) + ((int)threadIdx.x)) + 2560)])), (&(w_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) / (int64_t)32) * (int64_t)2) + (((((int64_t)iteration) * (int64_t)4) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) / (int64_t)8))])), (bool)1);
    }
    dlight_cp_async_commit();
    is_active_ptr_1[0] = (3 <= iteration);
    if (is_active_ptr_1[0]) {
      read_stage_ptr[0] = ((iteration + 1) & 3);
      dlight_load_shared16((&(packed_w_ptr[0])), (&(stages_ptr[(((read_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 512)])));
      dlight_load_shared16((&(packed_w_ptr[4])), (&(stages_ptr[(((read_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 1024)])));
      dlight_load_shared16((&(packed_w_ptr[8])), (&(stages_ptr[(((read_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 1536)])));
      dlight_load_shared16((&(packed_w_ptr[12])), (&(stages_ptr[(((read_stage_ptr[0] * 2720) + (((int)threadIdx.x) * 4)) + 2048)])));
      dlight_load_shared4((&(packed_w_ptr[16])), (&(stages_ptr[(((read_stage_ptr[0] * 2720) + ((int)threadIdx.x)) + 2560)])));
      scale_ptr[0] = __uint_as_float((packed_w_ptr[16] >> (uint)0));
      scale_ptr_1[0] = __uint_as_float((packed_w_ptr[16] >> (uint)0));
      scale_ptr_2[0] = __uint_as_float((packed_w_ptr[16] >> (uint)0));
      scale_ptr_3[0] = __uint_as_float((packed_w_ptr[16] >> (uint)0));
      codes_ptr[0] = (packed_w_ptr[0] & (uint)4294967295);
      picks_ptr[0] = ((uint)((((((int)threadIdx.x) & 7) >> 2) * 17476) + 12816));
      w_ptr_1[0] = dlight_pick_bytes(codes_ptr[0], codes_ptr[0], picks_ptr[0]);
      codes_ptr_1[0] = (packed_w_ptr[1] & (uint)4294967295);
      w_ptr_1[1] = dlight_pick_bytes(codes_ptr_1[0], codes_ptr_1[0], picks_ptr[0]);
      codes_ptr_2[0] = (packed_w_ptr[2] & (uint)4294967295);
      w_ptr_1[2] = dlight_pick_bytes(codes_ptr_2[0], codes_ptr_2[0], picks_ptr[0]);
      codes_ptr_3[0] = (packed_w_ptr[3] & (uint)4294967295);
      w_ptr_1[3] = dlight_pick_bytes(codes_ptr_3[0], codes_ptr_3[0], picks_ptr[0]);
      codes_ptr_4[0] = (packed_w_ptr[4] & (uint)4294967295);
      w_ptr_1[4] = dlight_pick_bytes(codes_ptr_4[0], codes_ptr_4[0], picks_ptr[0]);
      codes_ptr_5[0] = (packed_w_ptr[5] & (uint)4294967295);
      w_ptr_1[5] = dlight_pick_bytes(codes_ptr_5[0], codes_ptr_5[0], picks_ptr[0]);
      codes_ptr_6[0] = (packed_w_ptr[6] & (uint)4294967295);
      w_ptr_1[6] = dlight_pick_bytes(codes_ptr_6[0], codes_ptr_6[0], picks_ptr[0]);
      codes_ptr_7[0] = (packed_w_ptr[7] & (uint)4294967295);
      w_ptr_1[7] = dlight_pick_bytes(codes_ptr_7[0], codes_ptr_7[0], picks_ptr[0]);
      codes_ptr_8[0] = (packed_w_ptr[8] & (uint)4294967295);
      w_ptr_1[8] = dlight_pick_bytes(codes_ptr_8[0], codes_ptr_8[0], picks_ptr[0]);
      codes_ptr_9[0] = (packed_w_ptr[9] & (uint)4294967295);
      w_ptr_1[9] = dlight_pick_bytes(codes_ptr_9[0], codes_ptr_9[0], picks_ptr[0]);
      codes_ptr_10[0] = (packed_w_ptr[10] & (uint)4294967295);
      w_ptr_1[10] = dlight_pick_bytes(codes_ptr_10[0], codes_ptr_10[0], picks_ptr[0]);
      codes_ptr_11[0] = (packed_w_ptr[11] & (uint)4294967295);
      w_ptr_1[11] = dlight_pick_bytes(codes_ptr_11[0], codes_ptr_11[0], picks_ptr[0]);
      codes_ptr_12[0] = (packed_w_ptr[12] & (uint)4294967295);
      w_ptr_1[12] = dlight_pick_bytes(codes_ptr_12[0], codes_ptr_12[0], picks_ptr[0]);
      codes_ptr_13[0] = (packed_w_ptr[13] & (uint)4294967295);
      w_ptr_1[13] = dlight_pick_bytes(codes_ptr_13[0], codes_ptr_13[0], picks_ptr[0]);
      codes_ptr_14[0] = (packed_w_ptr[14] & (uint)4294967295);
      w_ptr_1[14] = dlight_pick_bytes(codes_ptr_14[0], codes_ptr_14[0], picks_ptr[0]);
      codes_ptr_15[0] = (packed_w_ptr[15] & (uint)4294967295);
      w_ptr_1[15] = dlight_pick_bytes(codes_ptr_15[0], codes_ptr_15[0], picks_ptr[0]);
      #pragma unroll
      for (int part = 0; part < 2; ++part) {
        #pragma unroll
        for (int m_tile = 0; m_tile < 3; ++m_tile) {
          if (((part * 3) + m_tile) < 4) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[((((read_stage_ptr[0] * 2720) + (part * 384)) + (m_tile * 128)) + x_offset_ptr[0])])));
            dlight_load_shared8((&(row_scales_ptr[0])), (&(stages_ptr[(((((read_stage_ptr[0] * 2720) + (part * 24)) + (m_tile * 8)) + ((((int)threadIdx.x) & 3) * 2)) + 2688)])));
            dlight_mma_e4m3_e4m3_from((&(run_ptr[0])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], x_ptr_1[0], x_ptr_1[1], 0x0p+0f/*0.000000e+00*/, 0x0p+0f/*0.000000e+00*/, 0x0p+0f/*0.000000e+00*/, 0x0p+0f/*0.000000e+00*/);
            dlight_mma_e4m3_e4m3_from((&(run_ptr[4])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], x_ptr_1[0], x_ptr_1[1], 0x0p+0f/*0.000000e+00*/, 0x0p+0f/*0.000000e+00*/, 0x0p+0f/*0.000000e+00*/, 0x0p+0f/*0.000000e+00*/);
            dlight_mma_e4m3_e4m3((&(run_ptr[0])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_e4m3_e4m3((&(run_ptr[4])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
            accumulator_ptr[((part * 24) + (m_tile * 8))] = (accumulator_ptr[((part * 24) + (m_tile * 8))] + (run_ptr[0] * (scale_ptr[0] * __uint_as_float(row_scales_ptr[0]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 1)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 1)] + (run_ptr[1] * (scale_ptr[0] * __uint_as_float(row_scales_ptr[1]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 2)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 2)] + (run_ptr[2] * (scale_ptr_1[0] * __uint_as_float(row_scales_ptr[0]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 3)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 3)] + (run_ptr[3] * (scale_ptr_1[0] * __uint_as_float(row_scales_ptr[1]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 4)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 4)] + (run_ptr[4] * (scale_ptr_2[0] * __uint_as_float(row_scales_ptr[0]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 5)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 5)] + (run_ptr[5] * (scale_ptr_2[0] * __uint_as_float(row_scales_ptr[1]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 6)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 6)] + (run_ptr[6] * (scale_ptr_3[0] * __uint_as_float(row_scales_ptr[0]))));
            accumulator_ptr[(((part * 24) + (m_tile * 8)) + 7)] = (accumulator_ptr[(((part * 24) + (m_tile * 8)) + 7)] + (run_ptr[7] * (scale_ptr_3[0] * __uint_as_float(row_scales_ptr[1]))));
          }
        }
      }
    }
  }
  #pragma unroll
  for (int m_tile_1 = 0; m_tile_1 < 4; ++m_tile_1) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      if (n_tile_ptr[0] < 1) {
        results_ptr[0] = ((nv_bfloat16)accumulator_ptr[((m_tile_1 * 8) + odd)]);
        results_ptr[1] = ((nv_bfloat16)accumulator_ptr[(((m_tile_1 * 8) + odd) + 2)]);
        results_ptr[2] = ((nv_bfloat16)accumulator_ptr[(((m_tile_1 * 8) + odd) + 4)]);
        results_ptr[3] = ((nv_bfloat16)accumulator_ptr[(((m_tile_1 * 8) + odd) + 6)]);
        *(nv_bfloat164*)(y_ptr + (((((((int64_t)m_tile_1) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)256)) + (((int64_t)odd) * (int64_t)128)) + (((int64_t)n_tile_ptr[0]) * (int64_t)128)) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)4))) = *(nv_bfloat164*)(results_ptr + 0);
      }
    }
  }
}

