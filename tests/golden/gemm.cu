__device__ __forceinline__ unsigned dlight_and_xor(unsigned a0, unsigned a1, unsigned a2) {
  unsigned result;
  asm("lop3.b32 %0, %1, %2, %3, 0x6a;" : "=r"(result) : "r"(a0), "r"(a1), "r"(a2));
  return result;
}
__device__ __forceinline__ unsigned dlight_mul_f16(unsigned a0, unsigned a1) {
  unsigned result;
  asm("mul.rn.f16x2 %0, %1, %2;" : "=r"(result) : "r"(a0), "r"(a1));
  return result;
}
__device__ __forceinline__ unsigned dlight_sub_f16(unsigned a0, unsigned a1) {
  unsigned result;
  asm("sub.rn.f16x2 %0, %1, %2;" : "=r"(result) : "r"(a0), "r"(a1));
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
__device__ __forceinline__ void dlight_load2(unsigned* into, const void* from, bool exists) {
  unsigned short value = {};
  if (exists) value = __ldg((const unsigned short*)from);
  into[0] = value;
}
__device__ __forceinline__ void dlight_load_shared16(unsigned* into, const void* from) {
  asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_mma_f16_f16(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(half4* __restrict__ partial_sums_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(32) main_kernel_1(half* __restrict__ T_add_ptr, half* __restrict__ bias_ptr, half4* __restrict__ partial_sums_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(half4* __restrict__ partial_sums_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr) {
  extern __shared__ __align__(64) uint stages_ptr[];
  alignas(64) int tile_ptr[1];
  alignas(64) int first_k_tile_ptr[1];
  alignas(64) int end_k_tile_ptr[1];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int n_tile_ptr[1];
  alignas(64) float accumulator_ptr[64];
  alignas(64) uint prefetched_ptr[4];
  alignas(64) uint packed_w_ptr[20];
  alignas(64) uint x_ptr_1[4];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int write_stage_ptr[1];
  alignas(64) bool is_active_ptr_2[1];
  alignas(64) int read_stage_ptr[1];
  alignas(64) uint scale_pair_ptr[1];
  alignas(64) uint w_ptr[16];
  alignas(64) uint scale_pair_ptr_1[1];
  alignas(64) uint scale_pair_ptr_2[1];
  alignas(64) uint scale_pair_ptr_3[1];
  alignas(64) uint w_ptr_1[16];
  alignas(64) uint w_ptr_2[16];
  alignas(64) uint w_ptr_3[16];
  alignas(64) half partial_ptr[4];
  #pragma unroll 1
  for (int segment = 0; segment < 2; ++segment) {
    tile_ptr[0] = ((min(((int)blockIdx.x), 3) / 3) + segment);
    first_k_tile_ptr[0] = max((((min(((int)blockIdx.x), 3) % 3) - (segment * 3)) - 1), 0);
    end_k_tile_ptr[0] = (((min((((int)blockIdx.x) + 1), 3) - ((min(((int)blockIdx.x), 3) / 3) * 3)) - (segment * 3)) - 1);
    is_active_ptr[0] = (first_k_tile_ptr[0] < end_k_tile_ptr[0]);
    if (is_active_ptr[0]) {
      n_tile_ptr[0] = tile_ptr[0];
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
      dlight_load2((&(prefetched_ptr[0])), (&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))])), (bool)1);
      dlight_load2((&(prefetched_ptr[1])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)8)])), (bool)1);
      dlight_load2((&(prefetched_ptr[2])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)16)])), (bool)1);
      dlight_load2((&(prefetched_ptr[3])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)24)])), (bool)1);
      #pragma unroll 1
      for (int iteration = 0; iteration < ((end_k_tile_ptr[0] + 3) - first_k_tile_ptr[0]); ++iteration) {
        dlight_cp_async_wait2();
        __syncthreads();
        is_active_ptr_1[0] = (iteration < (end_k_tile_ptr[0] - first_k_tile_ptr[0]));
        if (is_active_ptr_1[0]) {
          write_stage_ptr[0] = (iteration & 3);
          #pragma unroll
          for (int i = 0; i < 8; ++i) {
            #pragma unroll
            for (int j = 0; j < 1; ++j) {
              dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6144) + (i * 512)) + ((((int)threadIdx.x) ^ ((((int)threadIdx.x) & 31) >> 3)) * 4))])), (&(x_ptr[(((((((int64_t)i) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)4) * (int64_t)256)) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)128)) + (((int64_t)iteration) * (int64_t)128)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)15) * (int64_t)8))])), (bool)1);
            }
          }
          dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 4096)])), (&(q_weight_ptr[((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)16)) + (((int64_t)iteration) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))])), (bool)1);
          dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 4608)])), (&(q_weight_ptr[(((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)16)) + (((int64_t)iteration) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)32)])), (bool)1);
          dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 5120)])), (&(q_weight_ptr[(((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)16)) + (((int64_t)iteration) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)64)])), (bool)1);
          dlight_cp_async16((&(stages_ptr[(((write_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 5632)])), (&(q_weight_ptr[(((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)16)) + (((int64_t)iteration) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)96)])), (bool)1);
        }
        dlight_cp_async_commit();
        is_active_ptr_2[0] = (3 <= iteration);
        if (is_active_ptr_2[0]) {
          read_stage_ptr[0] = ((iteration + 1) & 3);
          dlight_load_shared16((&(packed_w_ptr[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 4096)])));
          dlight_load_shared16((&(packed_w_ptr[4])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 4608)])));
          dlight_load_shared16((&(packed_w_ptr[8])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 5120)])));
          dlight_load_shared16((&(packed_w_ptr[12])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 5632)])));
          packed_w_ptr[16] = prefetched_ptr[0];
          packed_w_ptr[17] = prefetched_ptr[1];
          packed_w_ptr[18] = prefetched_ptr[2];
          packed_w_ptr[19] = prefetched_ptr[3];
          if ((first_k_tile_ptr[0] + iteration) < (end_k_tile_ptr[0] + 2)) {
            dlight_load2((&(prefetched_ptr[0])), (&(q_scale_ptr[(((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) - (int64_t)8)])), (bool)1);
            dlight_load2((&(prefetched_ptr[1])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))])), (bool)1);
            dlight_load2((&(prefetched_ptr[2])), (&(q_scale_ptr[(((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)8)])), (bool)1);
            dlight_load2((&(prefetched_ptr[3])), (&(q_scale_ptr[(((((((int64_t)min(((n_tile_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)first_k_tile_ptr[0]) * (int64_t)4)) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)16)])), (bool)1);
          }
          scale_pair_ptr[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))))), (uint)21520);
          w_ptr[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          scale_pair_ptr_1[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))))), (uint)21520);
          w_ptr[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          scale_pair_ptr_2[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))))), (uint)21520);
          w_ptr[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          scale_pair_ptr_3[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))))), (uint)21520);
          w_ptr[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          #pragma unroll
          for (int m_tile = 0; m_tile < 8; ++m_tile) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (m_tile * 512)) + ((((((int)threadIdx.x) & 31) * 4) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile * 8)])), w_ptr[0], w_ptr[4], w_ptr[1], w_ptr[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile * 8) + 4)])), w_ptr[8], w_ptr[12], w_ptr[9], w_ptr[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile * 8)])), w_ptr[2], w_ptr[6], w_ptr[3], w_ptr[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile * 8) + 4)])), w_ptr[10], w_ptr[14], w_ptr[11], w_ptr[15], x_ptr_1[2], x_ptr_1[3]);
          }
          w_ptr_1[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_1[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_1[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_1[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_1[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_1[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_1[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_1[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_1[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_1[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_1[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_1[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_1[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_1[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_1[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_1[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          #pragma unroll
          for (int m_tile_1 = 0; m_tile_1 < 8; ++m_tile_1) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (m_tile_1 * 512)) + (((((((int)threadIdx.x) & 31) * 4) + 1) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile_1 * 8)])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile_1 * 8) + 4)])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile_1 * 8)])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile_1 * 8) + 4)])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
          }
          w_ptr_2[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_2[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_2[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_2[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_2[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_2[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_2[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_2[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_2[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_2[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_2[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_2[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_2[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_2[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_2[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_2[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          #pragma unroll
          for (int m_tile_2 = 0; m_tile_2 < 8; ++m_tile_2) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (m_tile_2 * 512)) + (((((((int)threadIdx.x) & 31) * 4) + 2) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile_2 * 8)])), w_ptr_2[0], w_ptr_2[4], w_ptr_2[1], w_ptr_2[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile_2 * 8) + 4)])), w_ptr_2[8], w_ptr_2[12], w_ptr_2[9], w_ptr_2[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile_2 * 8)])), w_ptr_2[2], w_ptr_2[6], w_ptr_2[3], w_ptr_2[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile_2 * 8) + 4)])), w_ptr_2[10], w_ptr_2[14], w_ptr_2[11], w_ptr_2[15], x_ptr_1[2], x_ptr_1[3]);
          }
          w_ptr_3[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_3[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_3[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_3[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
          w_ptr_3[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_3[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_3[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_3[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
          w_ptr_3[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_3[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_3[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_3[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
          w_ptr_3[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_3[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_3[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          w_ptr_3[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
          #pragma unroll
          for (int m_tile_3 = 0; m_tile_3 < 8; ++m_tile_3) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(stages_ptr[(((read_stage_ptr[0] * 6144) + (m_tile_3 * 512)) + (((((((int)threadIdx.x) & 31) * 4) + 3) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile_3 * 8)])), w_ptr_3[0], w_ptr_3[4], w_ptr_3[1], w_ptr_3[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile_3 * 8) + 4)])), w_ptr_3[8], w_ptr_3[12], w_ptr_3[9], w_ptr_3[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(accumulator_ptr[(m_tile_3 * 8)])), w_ptr_3[2], w_ptr_3[6], w_ptr_3[3], w_ptr_3[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(accumulator_ptr[((m_tile_3 * 8) + 4)])), w_ptr_3[10], w_ptr_3[14], w_ptr_3[11], w_ptr_3[15], x_ptr_1[2], x_ptr_1[3]);
          }
        }
      }
      #pragma unroll
      for (int m_tile_4 = 0; m_tile_4 < 8; ++m_tile_4) {
        #pragma unroll
        for (int odd = 0; odd < 2; ++odd) {
          partial_ptr[0] = ((half)accumulator_ptr[((m_tile_4 * 8) + odd)]);
          partial_ptr[1] = ((half)accumulator_ptr[(((m_tile_4 * 8) + odd) + 2)]);
          partial_ptr[2] = ((half)accumulator_ptr[(((m_tile_4 * 8) + odd) + 4)]);
          partial_ptr[3] = ((half)accumulator_ptr[(((m_tile_4 * 8) + odd) + 6)]);
          partial_sums_ptr[((((((((int64_t)((int)blockIdx.x)) * (int64_t)2048) + (((int64_t)tile_ptr[0]) * (int64_t)2048)) + (((int64_t)m_tile_4) * (int64_t)256)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)64)) + (((int64_t)odd) * (int64_t)32)) + (((int64_t)((int)threadIdx.x)) >> (int64_t)2))] = *(half4*)(partial_ptr + 0);
        }
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(32) main_kernel_1(half* __restrict__ T_add_ptr, half* __restrict__ bias_ptr, half4* __restrict__ partial_sums_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr) {
  alignas(64) bool is_active_ptr[1];
  alignas(64) int n_tile_ptr[1];
  alignas(64) int first_block_ptr[1];
  alignas(64) int last_block_ptr[1];
  alignas(64) int first_partial_ptr[1];
  alignas(64) float totals_ptr[4];
  alignas(64) float sums_ptr[4];
  alignas(64) int element_ptr[1];
  alignas(64) float first_ptr[1];
  alignas(64) int row_ptr[1];
  alignas(64) int column_ptr[1];
  alignas(64) int k_ptr[1];
  alignas(64) float total_ptr[1];
  alignas(64) half results_ptr[4];
  is_active_ptr[0] = (bool)1;
  if (is_active_ptr[0]) {
    n_tile_ptr[0] = 0;
    first_block_ptr[0] = 1;
    last_block_ptr[0] = 2;
    first_partial_ptr[0] = first_block_ptr[0];
    for (int batch = 0; batch < 2; ++batch) {
      totals_ptr[0] = 0x0p+0f/*0.000000e+00*/;
      totals_ptr[1] = 0x0p+0f/*0.000000e+00*/;
      totals_ptr[2] = 0x0p+0f/*0.000000e+00*/;
      totals_ptr[3] = 0x0p+0f/*0.000000e+00*/;
      for (int part = 0; part < ((last_block_ptr[0] + 1) - first_block_ptr[0]); ++part) {
        float4 __1;
          float4 v_ = *(float4*)(totals_ptr + 0);
          float4 __2;
          half4 v__1 = partial_sums_ptr[(((((((int64_t)first_partial_ptr[0]) * (int64_t)2048) + (((int64_t)part) * (int64_t)2048)) + (((int64_t)batch) * (int64_t)1024)) + (((int64_t)((int)blockIdx.x)) * (int64_t)32)) + ((int64_t)((int)threadIdx.x)))];
          __2.x = (float)(v__1.x);
          __2.y = (float)(v__1.y);
          __2.z = (float)(v__1.z);
          __2.w = (float)(v__1.w);
          __1.x = (v_.x+__2.x);
          __1.y = (v_.y+__2.y);
          __1.z = (v_.z+__2.z);
          __1.w = (v_.w+__2.w);
        *(float4*)(totals_ptr + 0) = __1;
      }
      sums_ptr[0] = totals_ptr[0];
      sums_ptr[1] = totals_ptr[1];
      sums_ptr[2] = totals_ptr[2];
      sums_ptr[3] = totals_ptr[3];
      if (!isfinite((((sums_ptr[0] + sums_ptr[1]) + sums_ptr[2]) + sums_ptr[3]))) {
        element_ptr[0] = 0;
        #pragma unroll 1
        while (1) {
          if (!((element_ptr[0] < 4))) { break; }
          first_ptr[0] = sums_ptr[0];
          if (!isfinite(first_ptr[0])) {
            row_ptr[0] = ((batch * 32) + ((int)blockIdx.x));
            column_ptr[0] = min((((n_tile_ptr[0] * 128) + (((int)threadIdx.x) * 4)) + element_ptr[0]), 127);
            k_ptr[0] = 0;
            total_ptr[0] = 0x0p+0f/*0.000000e+00*/;
            #pragma unroll 1
            while (1) {
              if (!(((k_ptr[0] < 256) && !(total_ptr[0] != total_ptr[0])))) { break; }
              total_ptr[0] = (total_ptr[0] + (((float)x_ptr[((((int64_t)row_ptr[0]) * (int64_t)256) + ((int64_t)k_ptr[0]))]) * ((float)((((half)((q_weight_ptr[((((int64_t)column_ptr[0]) * (int64_t)32) + (((int64_t)k_ptr[0]) >> (int64_t)3))] >> ((uint)((k_ptr[0] & 7) * 4))) & (uint)15)) - __float2half_rn(0x1.cp+2f/*7.000000e+00*/)) * q_scale_ptr[((((int64_t)column_ptr[0]) * (int64_t)8) + (((int64_t)k_ptr[0]) >> (int64_t)5))]))));
              k_ptr[0] = (k_ptr[0] + 1);
            }
            first_ptr[0] = total_ptr[0];
          }
          sums_ptr[0] = sums_ptr[1];
          sums_ptr[1] = sums_ptr[2];
          sums_ptr[2] = sums_ptr[3];
          sums_ptr[3] = first_ptr[0];
          element_ptr[0] = (element_ptr[0] + 1);
        }
      }
      if (n_tile_ptr[0] < 1) {
        results_ptr[0] = (((half)sums_ptr[0]) + bias_ptr[((((int64_t)n_tile_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4))]);
        results_ptr[1] = (((half)sums_ptr[1]) + bias_ptr[(((((int64_t)n_tile_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)) + (int64_t)1)]);
        results_ptr[2] = (((half)sums_ptr[2]) + bias_ptr[(((((int64_t)n_tile_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)) + (int64_t)2)]);
        results_ptr[3] = (((half)sums_ptr[3]) + bias_ptr[(((((int64_t)n_tile_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)) + (int64_t)3)]);
        *(half4*)(T_add_ptr + ((((((int64_t)batch) * (int64_t)4096) + (((int64_t)((int)blockIdx.x)) * (int64_t)128)) + (((int64_t)n_tile_ptr[0]) * (int64_t)128)) + (((int64_t)((int)threadIdx.x)) * (int64_t)4))) = *(half4*)(results_ptr + 0);
      }
    }
  }
}

