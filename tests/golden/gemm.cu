extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(float4* __restrict__ partial_sums_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(32) main_kernel_1(half* __restrict__ T_add_ptr, half* __restrict__ bias_ptr, float4* __restrict__ partial_sums_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(float4* __restrict__ partial_sums_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, half* __restrict__ x_ptr) {
  alignas(64) uint next_words_ptr[4];
  extern __shared__ __align__(64) uint ring_ptr[];
  alignas(64) int at_ptr[1];
  alignas(64) int at_ptr_1[1];
  alignas(64) int at_ptr_2[1];
  alignas(64) bool applies_ptr[1];
  alignas(64) int across_ptr[1];
  alignas(64) float sums_ptr[64];
  alignas(64) uint words_ptr[20];
  alignas(64) bool applies_ptr_1[1];
  alignas(64) int stage_ptr[1];
  alignas(64) uint shared_ptr[1];
  alignas(64) uint operands_ptr[16];
  alignas(64) uint shared_ptr_1[1];
  alignas(64) uint shared_ptr_2[1];
  alignas(64) uint shared_ptr_3[1];
  alignas(64) uint x_ptr_1[4];
  alignas(64) uint operands_ptr_1[16];
  alignas(64) uint operands_ptr_2[16];
  alignas(64) uint operands_ptr_3[16];
  alignas(64) float partial_ptr[4];
  #pragma unroll 1
  for (int segment = 0; segment < 2; ++segment) {
    at_ptr[0] = ((min(((int)blockIdx.x), 3) / 3) + segment);
    at_ptr_1[0] = max((((min(((int)blockIdx.x), 3) % 3) - (segment * 3)) - 1), 0);
    at_ptr_2[0] = (((min((((int)blockIdx.x) + 1), 3) - ((min(((int)blockIdx.x), 3) / 3) * 3)) - (segment * 3)) - 1);
    applies_ptr[0] = (at_ptr_1[0] < at_ptr_2[0]);
    if (applies_ptr[0]) {
      across_ptr[0] = at_ptr[0];
      sums_ptr[0] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[1] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[2] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[3] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[4] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[5] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[6] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[7] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[8] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[9] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[10] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[11] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[12] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[13] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[14] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[15] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[16] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[17] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[18] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[19] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[20] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[21] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[22] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[23] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[24] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[25] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[26] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[27] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[28] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[29] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[30] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[31] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[32] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[33] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[34] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[35] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[36] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[37] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[38] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[39] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[40] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[41] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[42] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[43] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[44] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[45] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[46] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[47] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[48] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[49] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[50] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[51] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[52] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[53] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[54] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[55] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[56] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[57] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[58] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[59] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[60] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[61] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[62] = 0x0p+0f/*0.000000e+00*/;
      sums_ptr[63] = 0x0p+0f/*0.000000e+00*/;
      dlight_load2((&(next_words_ptr[0])), (&(q_scale_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))])), (bool)1);
      dlight_load2((&(next_words_ptr[1])), (&(q_scale_ptr[((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)8)])), (bool)1);
      dlight_load2((&(next_words_ptr[2])), (&(q_scale_ptr[((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)16)])), (bool)1);
      dlight_load2((&(next_words_ptr[3])), (&(q_scale_ptr[((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)24)])), (bool)1);
      #pragma unroll 1
      for (int turn = 0; turn < ((at_ptr_2[0] + 3) - at_ptr_1[0]); ++turn) {
        dlight_wait_for_copies2();
        __syncthreads();
        if ((at_ptr_1[0] + turn) < at_ptr_2[0]) {
          #pragma unroll
          for (int lower = 0; lower < 8; ++lower) {
            #pragma unroll
            for (int further = 0; further < 1; ++further) {
              dlight_copy16((&(ring_ptr[((((turn & 3) * 6144) + (lower * 512)) + ((((int)threadIdx.x) ^ ((((int)threadIdx.x) & 31) >> 3)) * 4))])), (&(x_ptr[(((((((int64_t)lower) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)4) * (int64_t)256)) + (((int64_t)at_ptr_1[0]) * (int64_t)128)) + (((int64_t)turn) * (int64_t)128)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)15) * (int64_t)8))])), (bool)1);
            }
          }
          dlight_copy16((&(ring_ptr[((((turn & 3) * 6144) + (((int)threadIdx.x) * 4)) + 4096)])), (&(q_weight_ptr[((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)at_ptr_1[0]) * (int64_t)16)) + (((int64_t)turn) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4))])), (bool)1);
          dlight_copy16((&(ring_ptr[((((turn & 3) * 6144) + (((int)threadIdx.x) * 4)) + 4608)])), (&(q_weight_ptr[(((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)at_ptr_1[0]) * (int64_t)16)) + (((int64_t)turn) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)32)])), (bool)1);
          dlight_copy16((&(ring_ptr[((((turn & 3) * 6144) + (((int)threadIdx.x) * 4)) + 5120)])), (&(q_weight_ptr[(((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)at_ptr_1[0]) * (int64_t)16)) + (((int64_t)turn) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)64)])), (bool)1);
          dlight_copy16((&(ring_ptr[((((turn & 3) * 6144) + (((int)threadIdx.x) * 4)) + 5632)])), (&(q_weight_ptr[(((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)128) + (((int64_t)at_ptr_1[0]) * (int64_t)16)) + (((int64_t)turn) * (int64_t)16)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)4)) + (int64_t)96)])), (bool)1);
        }
        dlight_commit_copies();
        applies_ptr_1[0] = (3 <= turn);
        if (applies_ptr_1[0]) {
          stage_ptr[0] = ((turn + 1) & 3);
          dlight_load_shared16((&(words_ptr[0])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 4096)])));
          dlight_load_shared16((&(words_ptr[4])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 4608)])));
          dlight_load_shared16((&(words_ptr[8])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 5120)])));
          dlight_load_shared16((&(words_ptr[12])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (((int)threadIdx.x) * 4)) + 5632)])));
          words_ptr[16] = next_words_ptr[0];
          words_ptr[17] = next_words_ptr[1];
          words_ptr[18] = next_words_ptr[2];
          words_ptr[19] = next_words_ptr[3];
          if ((at_ptr_1[0] + turn) < (at_ptr_2[0] + 2)) {
            dlight_load2((&(next_words_ptr[0])), (&(q_scale_ptr[(((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)turn) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) - (int64_t)8)])), (bool)1);
            dlight_load2((&(next_words_ptr[1])), (&(q_scale_ptr[((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)turn) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))])), (bool)1);
            dlight_load2((&(next_words_ptr[2])), (&(q_scale_ptr[(((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)turn) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)8)])), (bool)1);
            dlight_load2((&(next_words_ptr[3])), (&(q_scale_ptr[(((((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)32) + (((int64_t)at_ptr_1[0]) * (int64_t)4)) + (((int64_t)turn) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)16)])), (bool)1);
          }
          shared_ptr[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[16] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[16] >> (uint)0))))), (uint)21520);
          operands_ptr[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[0], words_ptr[0], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[0], words_ptr[0], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[0], words_ptr[0], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[0], words_ptr[0], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          shared_ptr_1[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[17] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[17] >> (uint)0))))), (uint)21520);
          operands_ptr[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[4], words_ptr[4], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[4], words_ptr[4], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[4], words_ptr[4], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[4], words_ptr[4], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          shared_ptr_2[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[18] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[18] >> (uint)0))))), (uint)21520);
          operands_ptr[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[8], words_ptr[8], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[8], words_ptr[8], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[8], words_ptr[8], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[8], words_ptr[8], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          shared_ptr_3[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[19] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(words_ptr[19] >> (uint)0))))), (uint)21520);
          operands_ptr[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[12], words_ptr[12], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[12], words_ptr[12], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[12], words_ptr[12], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[12], words_ptr[12], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          #pragma unroll
          for (int tile = 0; tile < 8; ++tile) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (tile * 512)) + ((((((int)threadIdx.x) & 31) * 4) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(sums_ptr[(tile * 8)])), operands_ptr[0], operands_ptr[4], operands_ptr[1], operands_ptr[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[((tile * 8) + 4)])), operands_ptr[8], operands_ptr[12], operands_ptr[9], operands_ptr[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[(tile * 8)])), operands_ptr[2], operands_ptr[6], operands_ptr[3], operands_ptr[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(sums_ptr[((tile * 8) + 4)])), operands_ptr[10], operands_ptr[14], operands_ptr[11], operands_ptr[15], x_ptr_1[2], x_ptr_1[3]);
          }
          operands_ptr_1[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[1], words_ptr[1], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_1[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[1], words_ptr[1], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_1[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[1], words_ptr[1], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_1[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[1], words_ptr[1], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_1[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[5], words_ptr[5], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_1[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[5], words_ptr[5], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_1[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[5], words_ptr[5], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_1[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[5], words_ptr[5], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_1[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[9], words_ptr[9], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_1[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[9], words_ptr[9], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_1[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[9], words_ptr[9], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_1[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[9], words_ptr[9], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_1[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[13], words_ptr[13], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_1[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[13], words_ptr[13], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_1[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[13], words_ptr[13], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_1[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[13], words_ptr[13], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          #pragma unroll
          for (int tile_1 = 0; tile_1 < 8; ++tile_1) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (tile_1 * 512)) + (((((((int)threadIdx.x) & 31) * 4) + 1) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(sums_ptr[(tile_1 * 8)])), operands_ptr_1[0], operands_ptr_1[4], operands_ptr_1[1], operands_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[((tile_1 * 8) + 4)])), operands_ptr_1[8], operands_ptr_1[12], operands_ptr_1[9], operands_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[(tile_1 * 8)])), operands_ptr_1[2], operands_ptr_1[6], operands_ptr_1[3], operands_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(sums_ptr[((tile_1 * 8) + 4)])), operands_ptr_1[10], operands_ptr_1[14], operands_ptr_1[11], operands_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
          }
          operands_ptr_2[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[2], words_ptr[2], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_2[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[2], words_ptr[2], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_2[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[2], words_ptr[2], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_2[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[2], words_ptr[2], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_2[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[6], words_ptr[6], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_2[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[6], words_ptr[6], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_2[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[6], words_ptr[6], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_2[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[6], words_ptr[6], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_2[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[10], words_ptr[10], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_2[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[10], words_ptr[10], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_2[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[10], words_ptr[10], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_2[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[10], words_ptr[10], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_2[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[14], words_ptr[14], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_2[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[14], words_ptr[14], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_2[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[14], words_ptr[14], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_2[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[14], words_ptr[14], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          #pragma unroll
          for (int tile_2 = 0; tile_2 < 8; ++tile_2) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (tile_2 * 512)) + (((((((int)threadIdx.x) & 31) * 4) + 2) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(sums_ptr[(tile_2 * 8)])), operands_ptr_2[0], operands_ptr_2[4], operands_ptr_2[1], operands_ptr_2[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[((tile_2 * 8) + 4)])), operands_ptr_2[8], operands_ptr_2[12], operands_ptr_2[9], operands_ptr_2[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[(tile_2 * 8)])), operands_ptr_2[2], operands_ptr_2[6], operands_ptr_2[3], operands_ptr_2[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(sums_ptr[((tile_2 * 8) + 4)])), operands_ptr_2[10], operands_ptr_2[14], operands_ptr_2[11], operands_ptr_2[15], x_ptr_1[2], x_ptr_1[3]);
          }
          operands_ptr_3[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[3], words_ptr[3], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_3[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[3], words_ptr[3], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_3[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[3], words_ptr[3], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_3[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[3], words_ptr[3], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr[0]);
          operands_ptr_3[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[7], words_ptr[7], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_3[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[7], words_ptr[7], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_3[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[7], words_ptr[7], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_3[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[7], words_ptr[7], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_1[0]);
          operands_ptr_3[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[11], words_ptr[11], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_3[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[11], words_ptr[11], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_3[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[11], words_ptr[11], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_3[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[11], words_ptr[11], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_2[0]);
          operands_ptr_3[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[15], words_ptr[15], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_3[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[15], words_ptr[15], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_3[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[15], words_ptr[15], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          operands_ptr_3[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(words_ptr[15], words_ptr[15], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), shared_ptr_3[0]);
          #pragma unroll
          for (int tile_3 = 0; tile_3 < 8; ++tile_3) {
            dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 6144) + (tile_3 * 512)) + (((((((int)threadIdx.x) & 31) * 4) + 3) ^ ((((int)threadIdx.x) & 7) >> 1)) * 4))])));
            dlight_mma_f16_f16((&(sums_ptr[(tile_3 * 8)])), operands_ptr_3[0], operands_ptr_3[4], operands_ptr_3[1], operands_ptr_3[5], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[((tile_3 * 8) + 4)])), operands_ptr_3[8], operands_ptr_3[12], operands_ptr_3[9], operands_ptr_3[13], x_ptr_1[0], x_ptr_1[1]);
            dlight_mma_f16_f16((&(sums_ptr[(tile_3 * 8)])), operands_ptr_3[2], operands_ptr_3[6], operands_ptr_3[3], operands_ptr_3[7], x_ptr_1[2], x_ptr_1[3]);
            dlight_mma_f16_f16((&(sums_ptr[((tile_3 * 8) + 4)])), operands_ptr_3[10], operands_ptr_3[14], operands_ptr_3[11], operands_ptr_3[15], x_ptr_1[2], x_ptr_1[3]);
          }
        }
      }
      #pragma unroll
      for (int tile_4 = 0; tile_4 < 8; ++tile_4) {
        #pragma unroll
        for (int odd = 0; odd < 2; ++odd) {
          partial_ptr[0] = sums_ptr[((tile_4 * 8) + odd)];
          partial_ptr[1] = sums_ptr[(((tile_4 * 8) + odd) + 2)];
          partial_ptr[2] = sums_ptr[(((tile_4 * 8) + odd) + 4)];
          partial_ptr[3] = sums_ptr[(((tile_4 * 8) + odd) + 6)];
          partial_sums_ptr[((((((((int64_t)((int)blockIdx.x)) * (int64_t)2048) + (((int64_t)at_ptr[0]) * (int64_t)2048)) + (((int64_t)tile_4) * (int64_t)256)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)64)) + (((int64_t)odd) * (int64_t)32)) + (((int64_t)((int)threadIdx.x)) >> (int64_t)2))] = *(float4*)(partial_ptr + 0);
        }
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(32) main_kernel_1(half* __restrict__ T_add_ptr, half* __restrict__ bias_ptr, float4* __restrict__ partial_sums_ptr) {
  alignas(64) bool applies_ptr[1];
  alignas(64) int across_ptr[1];
  alignas(64) int block_ptr[1];
  alignas(64) int block_ptr_1[1];
  alignas(64) int slot_ptr[1];
  alignas(64) float totals_ptr[4];
  alignas(64) half results_ptr[4];
  applies_ptr[0] = (bool)1;
  if (applies_ptr[0]) {
    across_ptr[0] = 0;
    block_ptr[0] = 1;
    block_ptr_1[0] = 2;
    slot_ptr[0] = block_ptr[0];
    for (int batch = 0; batch < 2; ++batch) {
      totals_ptr[0] = 0x0p+0f/*0.000000e+00*/;
      totals_ptr[1] = 0x0p+0f/*0.000000e+00*/;
      totals_ptr[2] = 0x0p+0f/*0.000000e+00*/;
      totals_ptr[3] = 0x0p+0f/*0.000000e+00*/;
      for (int part = 0; part < ((block_ptr_1[0] + 1) - block_ptr[0]); ++part) {
        float4 __1;
          float4 v_ = *(float4*)(totals_ptr + 0);
          float4 v__1 = partial_sums_ptr[(((((((int64_t)slot_ptr[0]) * (int64_t)2048) + (((int64_t)part) * (int64_t)2048)) + (((int64_t)batch) * (int64_t)1024)) + (((int64_t)((int)blockIdx.x)) * (int64_t)32)) + ((int64_t)((int)threadIdx.x)))];
          __1.x = (v_.x+v__1.x);
          __1.y = (v_.y+v__1.y);
          __1.z = (v_.z+v__1.z);
          __1.w = (v_.w+v__1.w);
        *(float4*)(totals_ptr + 0) = __1;
      }
      if (across_ptr[0] < 1) {
        results_ptr[0] = (((half)totals_ptr[0]) + bias_ptr[((((int64_t)across_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4))]);
        results_ptr[1] = (((half)totals_ptr[1]) + bias_ptr[(((((int64_t)across_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)) + (int64_t)1)]);
        results_ptr[2] = (((half)totals_ptr[2]) + bias_ptr[(((((int64_t)across_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)) + (int64_t)2)]);
        results_ptr[3] = (((half)totals_ptr[3]) + bias_ptr[(((((int64_t)across_ptr[0]) * (int64_t)128) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)) + (int64_t)3)]);
        *(half4*)(T_add_ptr + ((((((int64_t)batch) * (int64_t)4096) + (((int64_t)((int)blockIdx.x)) * (int64_t)128)) + (((int64_t)across_ptr[0]) * (int64_t)128)) + (((int64_t)((int)threadIdx.x)) * (int64_t)4))) = *(half4*)(results_ptr + 0);
      }
    }
  }
}

