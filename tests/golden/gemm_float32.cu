extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(float* __restrict__ NT_matmul_ptr, float* __restrict__ weight_ptr, float* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(float* __restrict__ NT_matmul_ptr, float* __restrict__ weight_ptr, float* __restrict__ x_ptr) {
  alignas(64) int across_ptr[1];
  alignas(64) float sums_ptr[32];
  alignas(64) float corrections_ptr[32];
  alignas(64) int kept_ptr[1];
  alignas(64) int kept_ptr_1[1];
  alignas(64) int64_t kept_ptr_2[1];
  alignas(64) int64_t stride_ptr[1];
  alignas(64) int64_t kept_ptr_3[1];
  alignas(64) int64_t stride_ptr_1[1];
  alignas(64) int64_t kept_ptr_4[1];
  alignas(64) int64_t stride_ptr_2[1];
  alignas(64) int64_t kept_ptr_5[1];
  alignas(64) int64_t stride_ptr_3[1];
  alignas(64) int64_t kept_ptr_6[1];
  alignas(64) int64_t stride_ptr_4[1];
  alignas(64) int64_t kept_ptr_7[1];
  alignas(64) int64_t stride_ptr_5[1];
  alignas(64) int64_t kept_ptr_8[1];
  alignas(64) int64_t stride_ptr_6[1];
  alignas(64) int64_t kept_ptr_9[1];
  alignas(64) int64_t stride_ptr_7[1];
  extern __shared__ __align__(64) uint ring_ptr[];
  alignas(64) uint words_ptr[32];
  alignas(64) uint step_ptr[1];
  alignas(64) uint step_ptr_1[1];
  alignas(64) uint step_ptr_2[1];
  alignas(64) uint step_ptr_3[1];
  alignas(64) uint step_ptr_4[1];
  alignas(64) uint step_ptr_5[1];
  alignas(64) uint step_ptr_6[1];
  alignas(64) uint step_ptr_7[1];
  alignas(64) bool applies_ptr[1];
  alignas(64) int stage_ptr[1];
  alignas(64) uint operands_ptr[16];
  alignas(64) uint rest_ptr[16];
  alignas(64) float whole_ptr[1];
  alignas(64) uint x_ptr_1[4];
  alignas(64) uint rest_ptr_1[4];
  alignas(64) float whole_ptr_1[1];
  alignas(64) float leading_ptr[8];
  alignas(64) uint operands_ptr_1[16];
  alignas(64) uint rest_ptr_2[16];
  alignas(64) float whole_ptr_2[1];
  alignas(64) uint rest_ptr_3[4];
  alignas(64) float whole_ptr_3[1];
  alignas(64) float leading_ptr_1[8];
  alignas(64) int element_ptr[1];
  alignas(64) float first_ptr[1];
  alignas(64) int row_ptr[1];
  alignas(64) int column_ptr[1];
  alignas(64) int k_ptr[1];
  alignas(64) float total_ptr[1];
  alignas(64) float results_ptr[4];
  across_ptr[0] = 0;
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
  kept_ptr[0] = dlight_kept_int32(((((((int)threadIdx.x) & 31) * 2) ^ ((((int)threadIdx.x) & 7) >> 2)) * 4));
  kept_ptr_1[0] = dlight_kept_int32((((((((int)threadIdx.x) & 31) * 2) + 1) ^ ((((int)threadIdx.x) & 7) >> 2)) * 4));
  kept_ptr_2[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8))]))));
  stride_ptr[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)32)]))) - dlight_pointer((&(weight_ptr[((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8))]))));
  kept_ptr_3[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)4)]))));
  stride_ptr_1[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)36)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)4)]))));
  kept_ptr_4[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)256)]))));
  stride_ptr_2[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)288)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)256)]))));
  kept_ptr_5[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)260)]))));
  stride_ptr_3[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)292)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)260)]))));
  kept_ptr_6[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)512)]))));
  stride_ptr_4[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)544)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)512)]))));
  kept_ptr_7[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)516)]))));
  stride_ptr_5[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)548)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)516)]))));
  kept_ptr_8[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)768)]))));
  stride_ptr_6[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)800)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)768)]))));
  kept_ptr_9[0] = dlight_kept_int64(dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)772)]))));
  stride_ptr_7[0] = (dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)804)]))) - dlight_pointer((&(weight_ptr[(((((int64_t)min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 31)) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + (int64_t)772)]))));
  #pragma unroll 1
  for (int turn = 0; turn < 11; ++turn) {
    dlight_wait_for_copies2();
    __syncthreads();
    if (turn < 8) {
      #pragma unroll
      for (int lower = 0; lower < 2; ++lower) {
        #pragma unroll
        for (int further = 0; further < 1; ++further) {
          dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (lower * 512)) + ((((int)threadIdx.x) ^ ((((int)threadIdx.x) & 15) >> 3)) * 4))])), (&(x_ptr[((((lower * 4096) + ((((int)threadIdx.x) >> 3) * 256)) + (turn * 32)) + ((((int)threadIdx.x) & 7) * 4))])), (bool)1);
        }
      }
      step_ptr[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 1024)])), ((void*)(kept_ptr_2[0] + (((int64_t)step_ptr[0]) * stride_ptr[0]))), (bool)1);
      step_ptr_1[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 1536)])), ((void*)(kept_ptr_3[0] + (((int64_t)step_ptr_1[0]) * stride_ptr_1[0]))), (bool)1);
      step_ptr_2[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 2048)])), ((void*)(kept_ptr_4[0] + (((int64_t)step_ptr_2[0]) * stride_ptr_2[0]))), (bool)1);
      step_ptr_3[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 2560)])), ((void*)(kept_ptr_5[0] + (((int64_t)step_ptr_3[0]) * stride_ptr_3[0]))), (bool)1);
      step_ptr_4[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 3072)])), ((void*)(kept_ptr_6[0] + (((int64_t)step_ptr_4[0]) * stride_ptr_4[0]))), (bool)1);
      step_ptr_5[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 3584)])), ((void*)(kept_ptr_7[0] + (((int64_t)step_ptr_5[0]) * stride_ptr_5[0]))), (bool)1);
      step_ptr_6[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 4096)])), ((void*)(kept_ptr_8[0] + (((int64_t)step_ptr_6[0]) * stride_ptr_6[0]))), (bool)1);
      step_ptr_7[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((turn & 3) * 5120) + (((int)threadIdx.x) * 4)) + 4608)])), ((void*)(kept_ptr_9[0] + (((int64_t)step_ptr_7[0]) * stride_ptr_7[0]))), (bool)1);
    }
    dlight_commit_copies();
    applies_ptr[0] = (3 <= turn);
    if (applies_ptr[0]) {
      stage_ptr[0] = ((turn + 1) & 3);
      dlight_load_shared16((&(words_ptr[0])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 1024)])));
      dlight_load_shared16((&(words_ptr[4])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 1536)])));
      dlight_load_shared16((&(words_ptr[8])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 2048)])));
      dlight_load_shared16((&(words_ptr[12])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 2560)])));
      dlight_load_shared16((&(words_ptr[16])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 3072)])));
      dlight_load_shared16((&(words_ptr[20])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 3584)])));
      dlight_load_shared16((&(words_ptr[24])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 4096)])));
      dlight_load_shared16((&(words_ptr[28])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (((int)threadIdx.x) * 4)) + 4608)])));
      operands_ptr[0] = __float_as_uint(__uint_as_float((words_ptr[0] >> (uint)0)));
      operands_ptr[1] = __float_as_uint(__uint_as_float((words_ptr[1] >> (uint)0)));
      operands_ptr[2] = __float_as_uint(__uint_as_float((words_ptr[2] >> (uint)0)));
      operands_ptr[3] = __float_as_uint(__uint_as_float((words_ptr[3] >> (uint)0)));
      operands_ptr[4] = __float_as_uint(__uint_as_float((words_ptr[8] >> (uint)0)));
      operands_ptr[5] = __float_as_uint(__uint_as_float((words_ptr[9] >> (uint)0)));
      operands_ptr[6] = __float_as_uint(__uint_as_float((words_ptr[10] >> (uint)0)));
      operands_ptr[7] = __float_as_uint(__uint_as_float((words_ptr[11] >> (uint)0)));
      operands_ptr[8] = __float_as_uint(__uint_as_float((words_ptr[16] >> (uint)0)));
      operands_ptr[9] = __float_as_uint(__uint_as_float((words_ptr[17] >> (uint)0)));
      operands_ptr[10] = __float_as_uint(__uint_as_float((words_ptr[18] >> (uint)0)));
      operands_ptr[11] = __float_as_uint(__uint_as_float((words_ptr[19] >> (uint)0)));
      operands_ptr[12] = __float_as_uint(__uint_as_float((words_ptr[24] >> (uint)0)));
      operands_ptr[13] = __float_as_uint(__uint_as_float((words_ptr[25] >> (uint)0)));
      operands_ptr[14] = __float_as_uint(__uint_as_float((words_ptr[26] >> (uint)0)));
      operands_ptr[15] = __float_as_uint(__uint_as_float((words_ptr[27] >> (uint)0)));
      #pragma unroll
      for (int i = 0; i < 16; ++i) {
        whole_ptr[0] = __uint_as_float(operands_ptr[i]);
        operands_ptr[i] = (__float_as_uint(__fmul_rz(whole_ptr[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
        rest_ptr[i] = __float_as_uint((whole_ptr[0] - __uint_as_float(operands_ptr[i])));
      }
      #pragma unroll
      for (int tile = 0; tile < 4; ++tile) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (tile * 256)) + kept_ptr[0])])));
        #pragma unroll
        for (int i_1 = 0; i_1 < 4; ++i_1) {
          whole_ptr_1[0] = __uint_as_float(x_ptr_1[i_1]);
          x_ptr_1[i_1] = (__float_as_uint(__fmul_rz(whole_ptr_1[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
          rest_ptr_1[i_1] = __float_as_uint((whole_ptr_1[0] - __uint_as_float(x_ptr_1[i_1])));
        }
        leading_ptr[0] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[1] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[2] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[3] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[4] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[5] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[6] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr[7] = 0x0p+0f/*0.000000e+00*/;
        dlight_mma_tf32_tf32((&(leading_ptr[0])), operands_ptr[0], operands_ptr[4], operands_ptr[1], operands_ptr[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr[4])), operands_ptr[8], operands_ptr[12], operands_ptr[9], operands_ptr[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr[0])), operands_ptr[2], operands_ptr[6], operands_ptr[3], operands_ptr[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(leading_ptr[4])), operands_ptr[10], operands_ptr[14], operands_ptr[11], operands_ptr[15], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile * 8)])), operands_ptr[0], operands_ptr[4], operands_ptr[1], operands_ptr[5], rest_ptr_1[0], rest_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile * 8) + 4)])), operands_ptr[8], operands_ptr[12], operands_ptr[9], operands_ptr[13], rest_ptr_1[0], rest_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile * 8)])), operands_ptr[2], operands_ptr[6], operands_ptr[3], operands_ptr[7], rest_ptr_1[2], rest_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile * 8) + 4)])), operands_ptr[10], operands_ptr[14], operands_ptr[11], operands_ptr[15], rest_ptr_1[2], rest_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile * 8)])), rest_ptr[0], rest_ptr[4], rest_ptr[1], rest_ptr[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile * 8) + 4)])), rest_ptr[8], rest_ptr[12], rest_ptr[9], rest_ptr[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile * 8)])), rest_ptr[2], rest_ptr[6], rest_ptr[3], rest_ptr[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile * 8) + 4)])), rest_ptr[10], rest_ptr[14], rest_ptr[11], rest_ptr[15], x_ptr_1[2], x_ptr_1[3]);
        #pragma unroll
        for (int i_2 = 0; i_2 < 8; ++i_2) {
          sums_ptr[((tile * 8) + i_2)] = (sums_ptr[((tile * 8) + i_2)] + leading_ptr[i_2]);
        }
      }
      operands_ptr_1[0] = __float_as_uint(__uint_as_float((words_ptr[4] >> (uint)0)));
      operands_ptr_1[1] = __float_as_uint(__uint_as_float((words_ptr[5] >> (uint)0)));
      operands_ptr_1[2] = __float_as_uint(__uint_as_float((words_ptr[6] >> (uint)0)));
      operands_ptr_1[3] = __float_as_uint(__uint_as_float((words_ptr[7] >> (uint)0)));
      operands_ptr_1[4] = __float_as_uint(__uint_as_float((words_ptr[12] >> (uint)0)));
      operands_ptr_1[5] = __float_as_uint(__uint_as_float((words_ptr[13] >> (uint)0)));
      operands_ptr_1[6] = __float_as_uint(__uint_as_float((words_ptr[14] >> (uint)0)));
      operands_ptr_1[7] = __float_as_uint(__uint_as_float((words_ptr[15] >> (uint)0)));
      operands_ptr_1[8] = __float_as_uint(__uint_as_float((words_ptr[20] >> (uint)0)));
      operands_ptr_1[9] = __float_as_uint(__uint_as_float((words_ptr[21] >> (uint)0)));
      operands_ptr_1[10] = __float_as_uint(__uint_as_float((words_ptr[22] >> (uint)0)));
      operands_ptr_1[11] = __float_as_uint(__uint_as_float((words_ptr[23] >> (uint)0)));
      operands_ptr_1[12] = __float_as_uint(__uint_as_float((words_ptr[28] >> (uint)0)));
      operands_ptr_1[13] = __float_as_uint(__uint_as_float((words_ptr[29] >> (uint)0)));
      operands_ptr_1[14] = __float_as_uint(__uint_as_float((words_ptr[30] >> (uint)0)));
      operands_ptr_1[15] = __float_as_uint(__uint_as_float((words_ptr[31] >> (uint)0)));
      #pragma unroll
      for (int i_3 = 0; i_3 < 16; ++i_3) {
        whole_ptr_2[0] = __uint_as_float(operands_ptr_1[i_3]);
        operands_ptr_1[i_3] = (__float_as_uint(__fmul_rz(whole_ptr_2[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
        rest_ptr_2[i_3] = __float_as_uint((whole_ptr_2[0] - __uint_as_float(operands_ptr_1[i_3])));
      }
      #pragma unroll
      for (int tile_1 = 0; tile_1 < 4; ++tile_1) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 5120) + (tile_1 * 256)) + kept_ptr_1[0])])));
        #pragma unroll
        for (int i_4 = 0; i_4 < 4; ++i_4) {
          whole_ptr_3[0] = __uint_as_float(x_ptr_1[i_4]);
          x_ptr_1[i_4] = (__float_as_uint(__fmul_rz(whole_ptr_3[0], 0x1.0018p+0f/*1.000366e+00*/)) & (uint)4294959104);
          rest_ptr_3[i_4] = __float_as_uint((whole_ptr_3[0] - __uint_as_float(x_ptr_1[i_4])));
        }
        leading_ptr_1[0] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[1] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[2] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[3] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[4] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[5] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[6] = 0x0p+0f/*0.000000e+00*/;
        leading_ptr_1[7] = 0x0p+0f/*0.000000e+00*/;
        dlight_mma_tf32_tf32((&(leading_ptr_1[0])), operands_ptr_1[0], operands_ptr_1[4], operands_ptr_1[1], operands_ptr_1[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr_1[4])), operands_ptr_1[8], operands_ptr_1[12], operands_ptr_1[9], operands_ptr_1[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(leading_ptr_1[0])), operands_ptr_1[2], operands_ptr_1[6], operands_ptr_1[3], operands_ptr_1[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(leading_ptr_1[4])), operands_ptr_1[10], operands_ptr_1[14], operands_ptr_1[11], operands_ptr_1[15], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile_1 * 8)])), operands_ptr_1[0], operands_ptr_1[4], operands_ptr_1[1], operands_ptr_1[5], rest_ptr_3[0], rest_ptr_3[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile_1 * 8) + 4)])), operands_ptr_1[8], operands_ptr_1[12], operands_ptr_1[9], operands_ptr_1[13], rest_ptr_3[0], rest_ptr_3[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile_1 * 8)])), operands_ptr_1[2], operands_ptr_1[6], operands_ptr_1[3], operands_ptr_1[7], rest_ptr_3[2], rest_ptr_3[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile_1 * 8) + 4)])), operands_ptr_1[10], operands_ptr_1[14], operands_ptr_1[11], operands_ptr_1[15], rest_ptr_3[2], rest_ptr_3[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile_1 * 8)])), rest_ptr_2[0], rest_ptr_2[4], rest_ptr_2[1], rest_ptr_2[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile_1 * 8) + 4)])), rest_ptr_2[8], rest_ptr_2[12], rest_ptr_2[9], rest_ptr_2[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_tf32_tf32((&(corrections_ptr[(tile_1 * 8)])), rest_ptr_2[2], rest_ptr_2[6], rest_ptr_2[3], rest_ptr_2[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_tf32_tf32((&(corrections_ptr[((tile_1 * 8) + 4)])), rest_ptr_2[10], rest_ptr_2[14], rest_ptr_2[11], rest_ptr_2[15], x_ptr_1[2], x_ptr_1[3]);
        #pragma unroll
        for (int i_5 = 0; i_5 < 8; ++i_5) {
          sums_ptr[((tile_1 * 8) + i_5)] = (sums_ptr[((tile_1 * 8) + i_5)] + leading_ptr_1[i_5]);
        }
      }
    }
  }
  #pragma unroll
  for (int i_6 = 0; i_6 < 32; ++i_6) {
    sums_ptr[i_6] = (sums_ptr[i_6] + corrections_ptr[i_6]);
  }
  if (!isfinite((((((((((((((((((((((((((((((((sums_ptr[0] + sums_ptr[1]) + sums_ptr[2]) + sums_ptr[3]) + sums_ptr[4]) + sums_ptr[5]) + sums_ptr[6]) + sums_ptr[7]) + sums_ptr[8]) + sums_ptr[9]) + sums_ptr[10]) + sums_ptr[11]) + sums_ptr[12]) + sums_ptr[13]) + sums_ptr[14]) + sums_ptr[15]) + sums_ptr[16]) + sums_ptr[17]) + sums_ptr[18]) + sums_ptr[19]) + sums_ptr[20]) + sums_ptr[21]) + sums_ptr[22]) + sums_ptr[23]) + sums_ptr[24]) + sums_ptr[25]) + sums_ptr[26]) + sums_ptr[27]) + sums_ptr[28]) + sums_ptr[29]) + sums_ptr[30]) + sums_ptr[31]))) {
    element_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((element_ptr[0] < 32))) { break; }
      first_ptr[0] = sums_ptr[0];
      if (!isfinite(first_ptr[0])) {
        row_ptr[0] = min(((((element_ptr[0] >> 3) * 8) + ((((int)threadIdx.x) & 3) * 2)) + (element_ptr[0] & 1)), 31);
        column_ptr[0] = min((((across_ptr[0] * 128) + ((((int)threadIdx.x) >> 2) * 4)) + ((element_ptr[0] & 7) >> 1)), 127);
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
      sums_ptr[0] = sums_ptr[1];
      sums_ptr[1] = sums_ptr[2];
      sums_ptr[2] = sums_ptr[3];
      sums_ptr[3] = sums_ptr[4];
      sums_ptr[4] = sums_ptr[5];
      sums_ptr[5] = sums_ptr[6];
      sums_ptr[6] = sums_ptr[7];
      sums_ptr[7] = sums_ptr[8];
      sums_ptr[8] = sums_ptr[9];
      sums_ptr[9] = sums_ptr[10];
      sums_ptr[10] = sums_ptr[11];
      sums_ptr[11] = sums_ptr[12];
      sums_ptr[12] = sums_ptr[13];
      sums_ptr[13] = sums_ptr[14];
      sums_ptr[14] = sums_ptr[15];
      sums_ptr[15] = sums_ptr[16];
      sums_ptr[16] = sums_ptr[17];
      sums_ptr[17] = sums_ptr[18];
      sums_ptr[18] = sums_ptr[19];
      sums_ptr[19] = sums_ptr[20];
      sums_ptr[20] = sums_ptr[21];
      sums_ptr[21] = sums_ptr[22];
      sums_ptr[22] = sums_ptr[23];
      sums_ptr[23] = sums_ptr[24];
      sums_ptr[24] = sums_ptr[25];
      sums_ptr[25] = sums_ptr[26];
      sums_ptr[26] = sums_ptr[27];
      sums_ptr[27] = sums_ptr[28];
      sums_ptr[28] = sums_ptr[29];
      sums_ptr[29] = sums_ptr[30];
      sums_ptr[30] = sums_ptr[31];
      sums_ptr[31] = first_ptr[0];
      element_ptr[0] = (element_ptr[0] + 1);
    }
  }
  #pragma unroll
  for (int tile_2 = 0; tile_2 < 4; ++tile_2) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      if (across_ptr[0] < 1) {
        results_ptr[0] = sums_ptr[((tile_2 * 8) + odd)];
        results_ptr[1] = sums_ptr[(((tile_2 * 8) + odd) + 2)];
        results_ptr[2] = sums_ptr[(((tile_2 * 8) + odd) + 4)];
        results_ptr[3] = sums_ptr[(((tile_2 * 8) + odd) + 6)];
        *(float4*)(NT_matmul_ptr + (((((((int64_t)tile_2) * (int64_t)1024) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)256)) + (((int64_t)odd) * (int64_t)128)) + (((int64_t)across_ptr[0]) * (int64_t)128)) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)4))) = *(float4*)(results_ptr + 0);
      }
    }
  }
}

