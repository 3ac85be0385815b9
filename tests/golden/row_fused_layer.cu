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
__device__ __forceinline__ unsigned dlight_pair_f16(float low, float high) {
  unsigned pair;
#if __CUDA_ARCH__ >= 800
  asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(low), "f"(high));
#else
  asm("{ .reg .b16 l, h; cvt.rn.f16.f32 l, %1; cvt.rn.f16.f32 h, %2;"
      "mov.b32 %0, {l, h}; }" : "=r"(pair) : "f"(low), "f"(high));
#endif
  return pair;
}
__device__ __forceinline__ unsigned dlight_sub_f16(unsigned a0, unsigned a1) {
  unsigned result;
  asm("sub.rn.f16x2 %0, %1, %2;" : "=r"(result) : "r"(a0), "r"(a1));
  return result;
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
__device__ __forceinline__ void dlight_mma_f16_f16(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
extern "C" __global__ void __launch_bounds__(32) main_kernel(half* __restrict__ T_multiply_ptr, half* __restrict__ gain_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(32) main_kernel(half* __restrict__ T_multiply_ptr, half* __restrict__ gain_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr) {
  alignas(64) int rows_ptr[1];
  alignas(64) float accumulator_ptr[8];
  __shared__ alignas(64) float shares_ptr[1];
  __shared__ alignas(64) uint normalized_ptr[320];
  alignas(64) float share_ptr[1];
  alignas(64) int vector_ptr[1];
  alignas(64) uint stored_ptr[4];
  alignas(64) int part_ptr[1];
  alignas(64) float factor_ptr[1];
  alignas(64) uint stored_ptr_1[4];
  alignas(64) uint stored_ptr_2[4];
  alignas(64) uint normalized_ptr_1[4];
  alignas(64) uint packed_w_ptr[20];
  alignas(64) uint scale_pair_ptr[1];
  alignas(64) uint w_ptr[16];
  alignas(64) uint scale_pair_ptr_1[1];
  alignas(64) uint scale_pair_ptr_2[1];
  alignas(64) uint scale_pair_ptr_3[1];
  alignas(64) uint x_ptr_1[4];
  alignas(64) uint w_ptr_1[16];
  alignas(64) uint w_ptr_2[16];
  alignas(64) uint w_ptr_3[16];
  alignas(64) float partial_ptr[4];
  alignas(64) float totals_ptr[4];
  alignas(64) half results_ptr[2];
  rows_ptr[0] = 1;
  accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[2] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[3] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[4] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[5] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[6] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[7] = 0x0p+0f/*0.000000e+00*/;
  #pragma unroll 1
  for (int row = 0; row < rows_ptr[0]; ++row) {
    share_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    vector_ptr[0] = ((int)threadIdx.x);
    #pragma unroll 1
    while (1) {
      if (!((vector_ptr[0] < 64))) { break; }
      dlight_load16((&(stored_ptr[0])), (&(x_ptr[(((int64_t)vector_ptr[0]) * (int64_t)8)])), (bool)1);
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)stored_ptr[0]))) * ((float)__ushort_as_half(((ushort)stored_ptr[0])))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)(stored_ptr[0] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr[0] >> (uint)16))))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)stored_ptr[1]))) * ((float)__ushort_as_half(((ushort)stored_ptr[1])))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)(stored_ptr[1] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr[1] >> (uint)16))))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)stored_ptr[2]))) * ((float)__ushort_as_half(((ushort)stored_ptr[2])))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)(stored_ptr[2] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr[2] >> (uint)16))))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)stored_ptr[3]))) * ((float)__ushort_as_half(((ushort)stored_ptr[3])))));
      share_ptr[0] = (share_ptr[0] + (((float)__ushort_as_half(((ushort)(stored_ptr[3] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr[3] >> (uint)16))))));
      vector_ptr[0] = (vector_ptr[0] + 32);
    }
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 1));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 2));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 4));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 8));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 16));
    __syncthreads();
    if (((int)threadIdx.x) < 1) {
      shares_ptr[row] = share_ptr[0];
    }
    __syncthreads();
    share_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    if (((int)threadIdx.x) < 1) {
      share_ptr[0] = (share_ptr[0] + shares_ptr[row]);
    }
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 1));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 2));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 4));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 8));
    share_ptr[0] = (share_ptr[0] + __shfl_xor_sync((uint)4294967295, share_ptr[0], 16));
    share_ptr[0] = rsqrtf(((share_ptr[0] / 0x1p+9f/*5.120000e+02*/) + 0x1.4f8b588e368f1p-17f/*1.000000e-05*/));
    for (int iteration = 0; iteration < 2; ++iteration) {
      part_ptr[0] = ((iteration * 32) + ((int)threadIdx.x));
      factor_ptr[0] = share_ptr[0];
      dlight_load16((&(stored_ptr_1[0])), (&(x_ptr[(((int64_t)part_ptr[0]) * (int64_t)8)])), (bool)1);
      dlight_load16((&(stored_ptr_2[0])), (&(gain_ptr[(((int64_t)part_ptr[0]) * (int64_t)8)])), (bool)1);
      normalized_ptr_1[0] = dlight_pair_f16(((((float)__ushort_as_half(((ushort)stored_ptr_1[0]))) * ((float)__ushort_as_half(((ushort)stored_ptr_2[0])))) * factor_ptr[0]), ((((float)__ushort_as_half(((ushort)(stored_ptr_1[0] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr_2[0] >> (uint)16))))) * factor_ptr[0]));
      normalized_ptr_1[1] = dlight_pair_f16(((((float)__ushort_as_half(((ushort)stored_ptr_1[1]))) * ((float)__ushort_as_half(((ushort)stored_ptr_2[1])))) * factor_ptr[0]), ((((float)__ushort_as_half(((ushort)(stored_ptr_1[1] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr_2[1] >> (uint)16))))) * factor_ptr[0]));
      normalized_ptr_1[2] = dlight_pair_f16(((((float)__ushort_as_half(((ushort)stored_ptr_1[2]))) * ((float)__ushort_as_half(((ushort)stored_ptr_2[2])))) * factor_ptr[0]), ((((float)__ushort_as_half(((ushort)(stored_ptr_1[2] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr_2[2] >> (uint)16))))) * factor_ptr[0]));
      normalized_ptr_1[3] = dlight_pair_f16(((((float)__ushort_as_half(((ushort)stored_ptr_1[3]))) * ((float)__ushort_as_half(((ushort)stored_ptr_2[3])))) * factor_ptr[0]), ((((float)__ushort_as_half(((ushort)(stored_ptr_1[3] >> (uint)16)))) * ((float)__ushort_as_half(((ushort)(stored_ptr_2[3] >> (uint)16))))) * factor_ptr[0]));
      *(uint4*)(normalized_ptr + (((row * 320) + ((part_ptr[0] >> 2) * 20)) + ((part_ptr[0] & 3) * 4))) = *(uint4*)(normalized_ptr_1 + 0);
    }
  }
  __syncthreads();
  #pragma unroll 1
  for (int iteration_1 = 0; iteration_1 < 1; ++iteration_1) {
    #pragma unroll
    for (int stage = 0; stage < 1; ++stage) {
      dlight_load16((&(packed_w_ptr[0])), (&(q_weight_ptr[(((((int)blockIdx.x) * 256) + ((((int)threadIdx.x) >> 4) * 128)) + ((((int)threadIdx.x) & 15) * 4))])), (bool)1);
      dlight_load16((&(packed_w_ptr[4])), (&(q_weight_ptr[((((((int)blockIdx.x) * 256) + ((((int)threadIdx.x) >> 4) * 128)) + ((((int)threadIdx.x) & 15) * 4)) + 64)])), (bool)1);
      dlight_load16((&(packed_w_ptr[8])), (&(q_weight_ptr[((((((int)blockIdx.x) * 256) + ((((int)threadIdx.x) >> 4) * 128)) + ((((int)threadIdx.x) & 15) * 4)) + 4096)])), (bool)1);
      dlight_load16((&(packed_w_ptr[12])), (&(q_weight_ptr[((((((int)blockIdx.x) * 256) + ((((int)threadIdx.x) >> 4) * 128)) + ((((int)threadIdx.x) & 15) * 4)) + 4160)])), (bool)1);
      dlight_load2((&(packed_w_ptr[16])), (&(q_scale_ptr[(((((int)blockIdx.x) * 64) + ((((int)threadIdx.x) >> 4) * 32)) + (((int)threadIdx.x) & 15))])), (bool)1);
      dlight_load2((&(packed_w_ptr[17])), (&(q_scale_ptr[((((((int)blockIdx.x) * 64) + ((((int)threadIdx.x) >> 4) * 32)) + (((int)threadIdx.x) & 15)) + 16)])), (bool)1);
      dlight_load2((&(packed_w_ptr[18])), (&(q_scale_ptr[((((((int)blockIdx.x) * 64) + ((((int)threadIdx.x) >> 4) * 32)) + (((int)threadIdx.x) & 15)) + 1024)])), (bool)1);
      dlight_load2((&(packed_w_ptr[19])), (&(q_scale_ptr[((((((int)blockIdx.x) * 64) + ((((int)threadIdx.x) >> 4) * 32)) + (((int)threadIdx.x) & 15)) + 1040)])), (bool)1);
      scale_pair_ptr[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))))), (uint)21520);
      w_ptr[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      scale_pair_ptr_1[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))))), (uint)21520);
      w_ptr[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      scale_pair_ptr_2[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))))), (uint)21520);
      w_ptr[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      scale_pair_ptr_3[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))))), (uint)21520);
      w_ptr[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int m_tile = 0; m_tile < 1; ++m_tile) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(normalized_ptr[((min((((int)threadIdx.x) >> 4), (rows_ptr[0] - 1)) * 320) + ((((int)threadIdx.x) & 15) * 20))])));
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr[0], w_ptr[4], w_ptr[1], w_ptr[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr[8], w_ptr[12], w_ptr[9], w_ptr[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr[2], w_ptr[6], w_ptr[3], w_ptr[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr[10], w_ptr[14], w_ptr[11], w_ptr[15], x_ptr_1[2], x_ptr_1[3]);
      }
      w_ptr_1[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_1[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_1[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_1[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int m_tile_1 = 0; m_tile_1 < 1; ++m_tile_1) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(normalized_ptr[(((min((((int)threadIdx.x) >> 4), (rows_ptr[0] - 1)) * 320) + ((((int)threadIdx.x) & 15) * 20)) + 4)])));
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
      }
      w_ptr_2[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_2[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_2[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_2[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int m_tile_2 = 0; m_tile_2 < 1; ++m_tile_2) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(normalized_ptr[(((min((((int)threadIdx.x) >> 4), (rows_ptr[0] - 1)) * 320) + ((((int)threadIdx.x) & 15) * 20)) + 8)])));
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr_2[0], w_ptr_2[4], w_ptr_2[1], w_ptr_2[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr_2[8], w_ptr_2[12], w_ptr_2[9], w_ptr_2[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr_2[2], w_ptr_2[6], w_ptr_2[3], w_ptr_2[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr_2[10], w_ptr_2[14], w_ptr_2[11], w_ptr_2[15], x_ptr_1[2], x_ptr_1[3]);
      }
      w_ptr_3[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_3[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_3[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_3[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int m_tile_3 = 0; m_tile_3 < 1; ++m_tile_3) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(normalized_ptr[(((min((((int)threadIdx.x) >> 4), (rows_ptr[0] - 1)) * 320) + ((((int)threadIdx.x) & 15) * 20)) + 12)])));
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr_3[0], w_ptr_3[4], w_ptr_3[1], w_ptr_3[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr_3[8], w_ptr_3[12], w_ptr_3[9], w_ptr_3[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_f16_f16((&(accumulator_ptr[0])), w_ptr_3[2], w_ptr_3[6], w_ptr_3[3], w_ptr_3[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_f16_f16((&(accumulator_ptr[4])), w_ptr_3[10], w_ptr_3[14], w_ptr_3[11], w_ptr_3[15], x_ptr_1[2], x_ptr_1[3]);
      }
    }
  }
  __syncthreads();
  #pragma unroll
  for (int m_tile_4 = 0; m_tile_4 < 1; ++m_tile_4) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      if ((((((int)threadIdx.x) & 1) * 2) + odd) == ((((int)threadIdx.x) & 15) >> 2)) {
        if ((((int)threadIdx.x) & 3) < 2) {
          partial_ptr[0] = accumulator_ptr[odd];
          partial_ptr[1] = accumulator_ptr[(odd + 2)];
          partial_ptr[2] = accumulator_ptr[(odd + 4)];
          partial_ptr[3] = accumulator_ptr[(odd + 6)];
          *(float4*)(((float*)normalized_ptr) + ((((((int)threadIdx.x) & 15) >> 2) * 8) + ((((int)threadIdx.x) >> 4) * 4))) = *(float4*)(partial_ptr + 0);
        }
      }
    }
  }
  __syncthreads();
  if (((int)threadIdx.x) < 2) {
    totals_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    for (int part = 0; part < 4; ++part) {
      float4 __1;
        float4 v_ = *(float4*)(totals_ptr + 0);
        float4 v__1 = *(float4*)(((float*)normalized_ptr) + ((part * 8) + (((int)threadIdx.x) * 4)));
        __1.x = (v_.x+v__1.x);
        __1.y = (v_.y+v__1.y);
        __1.z = (v_.z+v__1.z);
        __1.w = (v_.w+v__1.w);
      *(float4*)(totals_ptr + 0) = __1;
    }
    results_ptr[0] = ((((half)totals_ptr[0]) * (__float2half_rn(0x1p+0f/*1.000000e+00*/) / (__float2half_rn(0x1p+0f/*1.000000e+00*/) + hexp((__float2half_rn(0x0p+0f/*0.000000e+00*/) - ((half)totals_ptr[0])))))) * ((half)totals_ptr[1]));
    results_ptr[1] = ((((half)totals_ptr[2]) * (__float2half_rn(0x1p+0f/*1.000000e+00*/) / (__float2half_rn(0x1p+0f/*1.000000e+00*/) + hexp((__float2half_rn(0x0p+0f/*0.000000e+00*/) - ((half)totals_ptr[2])))))) * ((half)totals_ptr[3]));
    *(half2*)(T_multiply_ptr + ((((int)blockIdx.x) * 4) + (((int)threadIdx.x) * 2))) = *(half2*)(results_ptr + 0);
  }
}

