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
__device__ __forceinline__ void dlight_mma_s8_s8(int* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%4}, {%8}, {%0,%1};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2,%3}, {%5}, {%8}, {%2,%3};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0,%1}, {%6}, {%9}, {%0,%1};" "mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%2,%3}, {%7}, {%9}, {%2,%3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ compute_ptr, signed char* __restrict__ w_ptr, signed char* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ compute_ptr, signed char* __restrict__ w_ptr, signed char* __restrict__ x_ptr) {
  alignas(64) int n_tile_ptr[1];
  alignas(64) int accumulator_ptr[32];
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
  alignas(64) uint packed_w_ptr[16];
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
  alignas(64) uint picks_ptr[1];
  alignas(64) uint w_ptr_1[16];
  alignas(64) int results_ptr[4];
  n_tile_ptr[0] = 0;
  accumulator_ptr[0] = 0;
  accumulator_ptr[1] = 0;
  accumulator_ptr[2] = 0;
  accumulator_ptr[3] = 0;
  accumulator_ptr[4] = 0;
  accumulator_ptr[5] = 0;
  accumulator_ptr[6] = 0;
  accumulator_ptr[7] = 0;
  accumulator_ptr[8] = 0;
  accumulator_ptr[9] = 0;
  accumulator_ptr[10] = 0;
  accumulator_ptr[11] = 0;
  accumulator_ptr[12] = 0;
  accumulator_ptr[13] = 0;
  accumulator_ptr[14] = 0;
  accumulator_ptr[15] = 0;
  accumulator_ptr[16] = 0;
  accumulator_ptr[17] = 0;
  accumulator_ptr[18] = 0;
  accumulator_ptr[19] = 0;
  accumulator_ptr[20] = 0;
  accumulator_ptr[21] = 0;
  accumulator_ptr[22] = 0;
  accumulator_ptr[23] = 0;
  accumulator_ptr[24] = 0;
  accumulator_ptr[25] = 0;
  accumulator_ptr[26] = 0;
  accumulator_ptr[27] = 0;
  accumulator_ptr[28] = 0;
  accumulator_ptr[29] = 0;
  accumulator_ptr[30] = 0;
  accumulator_ptr[31] = 0;
  x_start_ptr[0] = dlight_pinned_int64(dlight_pointer((&(x_ptr[(((int)threadIdx.x) * 16)]))));
  x_offset_ptr[0] = dlight_pinned_int32(((((int)threadIdx.x) & 31) * 4));
  w_start_ptr[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16))]))));
  stride_ptr[0] = (dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 64)]))) - dlight_pointer((&(w_ptr[((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16))]))));
  w_start_ptr_1[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 64)]))));
  stride_ptr_1[0] = (dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 128)]))) - dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 64)]))));
  w_start_ptr_2[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 128)]))));
  stride_ptr_2[0] = (dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 192)]))) - dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 128)]))));
  w_start_ptr_3[0] = dlight_pinned_int64(dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 192)]))));
  stride_ptr_3[0] = (dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 256)]))) - dlight_pointer((&(w_ptr[(((min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 192)]))));
  #pragma unroll 1
  for (int iteration = 0; iteration < 4; ++iteration) {
    dlight_cp_async_wait2();
    __syncthreads();
    is_active_ptr[0] = (iteration < 1);
    if (is_active_ptr[0]) {
      write_stage_ptr[0] = iteration;
      #pragma unroll
      for (int i = 0; i < 1; ++i) {
        #pragma unroll
        for (int j = 0; j < 1; ++j) {
          k_tile_ptr[0] = ((uint)iteration);
          dlight_cp_async16((&(stages_ptr[((write_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4))])), ((void*)((((int64_t)k_tile_ptr[0]) * (int64_t)64) + x_start_ptr[0])), (((int)threadIdx.x) < 96));
        }
      }
      k_tile_ptr_1[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 512)])), ((void*)(w_start_ptr[0] + (((int64_t)k_tile_ptr_1[0]) * stride_ptr[0]))), (bool)1);
      k_tile_ptr_2[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 1024)])), ((void*)(w_start_ptr_1[0] + (((int64_t)k_tile_ptr_2[0]) * stride_ptr_1[0]))), (bool)1);
      k_tile_ptr_3[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 1536)])), ((void*)(w_start_ptr_2[0] + (((int64_t)k_tile_ptr_3[0]) * stride_ptr_2[0]))), (bool)1);
      k_tile_ptr_4[0] = ((uint)iteration);
      dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 2048)])), ((void*)(w_start_ptr_3[0] + (((int64_t)k_tile_ptr_4[0]) * stride_ptr_3[0]))), (bool)1);
    }
    dlight_cp_async_commit();
    is_active_ptr_1[0] = (iteration == 3);
    if (is_active_ptr_1[0]) {
      read_stage_ptr[0] = ((iteration + 1) & 3);
      dlight_load_shared16((&(packed_w_ptr[0])), (&(stages_ptr[(((read_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 512)])));
      dlight_load_shared16((&(packed_w_ptr[4])), (&(stages_ptr[(((read_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 1024)])));
      dlight_load_shared16((&(packed_w_ptr[8])), (&(stages_ptr[(((read_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 1536)])));
      dlight_load_shared16((&(packed_w_ptr[12])), (&(stages_ptr[(((read_stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 2048)])));
      picks_ptr[0] = ((uint)((((((int)threadIdx.x) & 7) >> 2) * 17476) + 12816));
      w_ptr_1[0] = dlight_pick_bytes((packed_w_ptr[0] & (uint)4294967295), (packed_w_ptr[0] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[1] = dlight_pick_bytes((packed_w_ptr[1] & (uint)4294967295), (packed_w_ptr[1] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[2] = dlight_pick_bytes((packed_w_ptr[2] & (uint)4294967295), (packed_w_ptr[2] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[3] = dlight_pick_bytes((packed_w_ptr[3] & (uint)4294967295), (packed_w_ptr[3] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[4] = dlight_pick_bytes((packed_w_ptr[4] & (uint)4294967295), (packed_w_ptr[4] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[5] = dlight_pick_bytes((packed_w_ptr[5] & (uint)4294967295), (packed_w_ptr[5] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[6] = dlight_pick_bytes((packed_w_ptr[6] & (uint)4294967295), (packed_w_ptr[6] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[7] = dlight_pick_bytes((packed_w_ptr[7] & (uint)4294967295), (packed_w_ptr[7] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[8] = dlight_pick_bytes((packed_w_ptr[8] & (uint)4294967295), (packed_w_ptr[8] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[9] = dlight_pick_bytes((packed_w_ptr[9] & (uint)4294967295), (packed_w_ptr[9] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[10] = dlight_pick_bytes((packed_w_ptr[10] & (uint)4294967295), (packed_w_ptr[10] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[11] = dlight_pick_bytes((packed_w_ptr[11] & (uint)4294967295), (packed_w_ptr[11] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[12] = dlight_pick_bytes((packed_w_ptr[12] & (uint)4294967295), (packed_w_ptr[12] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[13] = dlight_pick_bytes((packed_w_ptr[13] & (uint)4294967295), (packed_w_ptr[13] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[14] = dlight_pick_bytes((packed_w_ptr[14] & (uint)4294967295), (packed_w_ptr[14] & (uint)4294967295), picks_ptr[0]);
      w_ptr_1[15] = dlight_pick_bytes((packed_w_ptr[15] & (uint)4294967295), (packed_w_ptr[15] & (uint)4294967295), picks_ptr[0]);
      #pragma unroll
      for (int m_tile = 0; m_tile < 4; ++m_tile) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 2560) + (m_tile * 128)) + x_offset_ptr[0])])));
        dlight_mma_s8_s8((&(accumulator_ptr[(m_tile * 8)])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_s8_s8((&(accumulator_ptr[((m_tile * 8) + 4)])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_s8_s8((&(accumulator_ptr[(m_tile * 8)])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_s8_s8((&(accumulator_ptr[((m_tile * 8) + 4)])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
      }
    }
  }
  #pragma unroll
  for (int m_tile_1 = 0; m_tile_1 < 4; ++m_tile_1) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      if (m_tile_1 < 3) {
        if (((n_tile_ptr[0] * 4) + (((int)threadIdx.x) >> 5)) < 1) {
          results_ptr[0] = accumulator_ptr[((m_tile_1 * 8) + odd)];
          results_ptr[1] = accumulator_ptr[(((m_tile_1 * 8) + odd) + 2)];
          results_ptr[2] = accumulator_ptr[(((m_tile_1 * 8) + odd) + 4)];
          results_ptr[3] = accumulator_ptr[(((m_tile_1 * 8) + odd) + 6)];
          *(int4*)(compute_ptr + (((((m_tile_1 * 256) + (n_tile_ptr[0] * 128)) + ((((int)threadIdx.x) & 3) * 64)) + (odd * 32)) + ((((int)threadIdx.x) >> 2) * 4))) = *(int4*)(results_ptr + 0);
        }
      }
    }
  }
}

