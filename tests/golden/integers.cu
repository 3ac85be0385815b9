extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ compute_ptr, signed char* __restrict__ w_ptr, signed char* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ compute_ptr, signed char* __restrict__ w_ptr, signed char* __restrict__ x_ptr) {
  alignas(64) int across_ptr[1];
  alignas(64) int sums_ptr[32];
  alignas(64) int kept_ptr[1];
  alignas(64) int64_t kept_ptr_1[1];
  alignas(64) int64_t stride_ptr[1];
  alignas(64) int64_t kept_ptr_2[1];
  alignas(64) int64_t stride_ptr_1[1];
  alignas(64) int64_t kept_ptr_3[1];
  alignas(64) int64_t stride_ptr_2[1];
  alignas(64) int64_t kept_ptr_4[1];
  alignas(64) int64_t stride_ptr_3[1];
  extern __shared__ __align__(64) uint ring_ptr[];
  alignas(64) uint words_ptr[16];
  alignas(64) uint step_ptr[1];
  alignas(64) uint step_ptr_1[1];
  alignas(64) uint step_ptr_2[1];
  alignas(64) uint step_ptr_3[1];
  alignas(64) bool applies_ptr[1];
  alignas(64) int stage_ptr[1];
  alignas(64) uint operands_ptr[16];
  alignas(64) uint x_ptr_1[4];
  alignas(64) int results_ptr[4];
  across_ptr[0] = 0;
  sums_ptr[0] = 0;
  sums_ptr[1] = 0;
  sums_ptr[2] = 0;
  sums_ptr[3] = 0;
  sums_ptr[4] = 0;
  sums_ptr[5] = 0;
  sums_ptr[6] = 0;
  sums_ptr[7] = 0;
  sums_ptr[8] = 0;
  sums_ptr[9] = 0;
  sums_ptr[10] = 0;
  sums_ptr[11] = 0;
  sums_ptr[12] = 0;
  sums_ptr[13] = 0;
  sums_ptr[14] = 0;
  sums_ptr[15] = 0;
  sums_ptr[16] = 0;
  sums_ptr[17] = 0;
  sums_ptr[18] = 0;
  sums_ptr[19] = 0;
  sums_ptr[20] = 0;
  sums_ptr[21] = 0;
  sums_ptr[22] = 0;
  sums_ptr[23] = 0;
  sums_ptr[24] = 0;
  sums_ptr[25] = 0;
  sums_ptr[26] = 0;
  sums_ptr[27] = 0;
  sums_ptr[28] = 0;
  sums_ptr[29] = 0;
  sums_ptr[30] = 0;
  sums_ptr[31] = 0;
  kept_ptr[0] = dlight_kept_int32(((((int)threadIdx.x) & 31) * 4));
  kept_ptr_1[0] = dlight_kept_int64(dlight_pointer((&(w_ptr[((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16))]))));
  stride_ptr[0] = (dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 64)]))) - dlight_pointer((&(w_ptr[((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16))]))));
  kept_ptr_2[0] = dlight_kept_int64(dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 64)]))));
  stride_ptr_1[0] = (dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 128)]))) - dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 64)]))));
  kept_ptr_3[0] = dlight_kept_int64(dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 128)]))));
  stride_ptr_2[0] = (dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 192)]))) - dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 128)]))));
  kept_ptr_4[0] = dlight_kept_int64(dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 192)]))));
  stride_ptr_3[0] = (dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 256)]))) - dlight_pointer((&(w_ptr[(((min(((across_ptr[0] * 32) + (((int)threadIdx.x) >> 2)), 7) * 256) + ((((int)threadIdx.x) & 3) * 16)) + 192)]))));
  #pragma unroll 1
  for (int turn = 0; turn < 4; ++turn) {
    dlight_wait_for_copies2();
    __syncthreads();
    if (turn < 1) {
      #pragma unroll
      for (int lower = 0; lower < 1; ++lower) {
        #pragma unroll
        for (int further = 0; further < 1; ++further) {
          dlight_copy16((&(ring_ptr[(((int)threadIdx.x) * 4)])), (&(x_ptr[((turn * 64) + (((int)threadIdx.x) * 16))])), (((int)threadIdx.x) < 96));
        }
      }
      step_ptr[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((int)threadIdx.x) * 4) + 512)])), ((void*)(kept_ptr_1[0] + (((int64_t)step_ptr[0]) * stride_ptr[0]))), (bool)1);
      step_ptr_1[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((int)threadIdx.x) * 4) + 1024)])), ((void*)(kept_ptr_2[0] + (((int64_t)step_ptr_1[0]) * stride_ptr_1[0]))), (bool)1);
      step_ptr_2[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((int)threadIdx.x) * 4) + 1536)])), ((void*)(kept_ptr_3[0] + (((int64_t)step_ptr_2[0]) * stride_ptr_2[0]))), (bool)1);
      step_ptr_3[0] = ((uint)turn);
      dlight_copy16((&(ring_ptr[((((int)threadIdx.x) * 4) + 2048)])), ((void*)(kept_ptr_4[0] + (((int64_t)step_ptr_3[0]) * stride_ptr_3[0]))), (bool)1);
    }
    dlight_commit_copies();
    applies_ptr[0] = (turn == 3);
    if (applies_ptr[0]) {
      stage_ptr[0] = ((turn + 1) & 3);
      dlight_load_shared16((&(words_ptr[0])), (&(ring_ptr[(((stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 512)])));
      dlight_load_shared16((&(words_ptr[4])), (&(ring_ptr[(((stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 1024)])));
      dlight_load_shared16((&(words_ptr[8])), (&(ring_ptr[(((stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 1536)])));
      dlight_load_shared16((&(words_ptr[12])), (&(ring_ptr[(((stage_ptr[0] * 2560) + (((int)threadIdx.x) * 4)) + 2048)])));
      operands_ptr[0] = (words_ptr[0] & (uint)4294967295);
      operands_ptr[1] = (words_ptr[1] & (uint)4294967295);
      operands_ptr[2] = (words_ptr[2] & (uint)4294967295);
      operands_ptr[3] = (words_ptr[3] & (uint)4294967295);
      operands_ptr[4] = (words_ptr[4] & (uint)4294967295);
      operands_ptr[5] = (words_ptr[5] & (uint)4294967295);
      operands_ptr[6] = (words_ptr[6] & (uint)4294967295);
      operands_ptr[7] = (words_ptr[7] & (uint)4294967295);
      operands_ptr[8] = (words_ptr[8] & (uint)4294967295);
      operands_ptr[9] = (words_ptr[9] & (uint)4294967295);
      operands_ptr[10] = (words_ptr[10] & (uint)4294967295);
      operands_ptr[11] = (words_ptr[11] & (uint)4294967295);
      operands_ptr[12] = (words_ptr[12] & (uint)4294967295);
      operands_ptr[13] = (words_ptr[13] & (uint)4294967295);
      operands_ptr[14] = (words_ptr[14] & (uint)4294967295);
      operands_ptr[15] = (words_ptr[15] & (uint)4294967295);
      #pragma unroll
      for (int tile = 0; tile < 4; ++tile) {
        dlight_load_shared16((&(x_ptr_1[0])), (&(ring_ptr[(((stage_ptr[0] * 2560) + (tile * 128)) + kept_ptr[0])])));
        dlight_mma_s8_s8((&(sums_ptr[(tile * 8)])), operands_ptr[0], operands_ptr[4], operands_ptr[1], operands_ptr[5], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_s8_s8((&(sums_ptr[((tile * 8) + 4)])), operands_ptr[8], operands_ptr[12], operands_ptr[9], operands_ptr[13], x_ptr_1[0], x_ptr_1[1]);
        dlight_mma_s8_s8((&(sums_ptr[(tile * 8)])), operands_ptr[2], operands_ptr[6], operands_ptr[3], operands_ptr[7], x_ptr_1[2], x_ptr_1[3]);
        dlight_mma_s8_s8((&(sums_ptr[((tile * 8) + 4)])), operands_ptr[10], operands_ptr[14], operands_ptr[11], operands_ptr[15], x_ptr_1[2], x_ptr_1[3]);
      }
    }
  }
  #pragma unroll
  for (int tile_1 = 0; tile_1 < 4; ++tile_1) {
    #pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      if (tile_1 < 3) {
        if (((across_ptr[0] * 4) + (((int)threadIdx.x) >> 5)) < 1) {
          results_ptr[0] = sums_ptr[((tile_1 * 8) + odd)];
          results_ptr[1] = sums_ptr[(((tile_1 * 8) + odd) + 2)];
          results_ptr[2] = sums_ptr[(((tile_1 * 8) + odd) + 4)];
          results_ptr[3] = sums_ptr[(((tile_1 * 8) + odd) + 6)];
          *(int4*)(compute_ptr + (((((tile_1 * 256) + (across_ptr[0] * 128)) + ((((int)threadIdx.x) & 3) * 64)) + (odd * 32)) + ((((int)threadIdx.x) >> 2) * 4))) = *(int4*)(results_ptr + 0);
        }
      }
    }
  }
}

