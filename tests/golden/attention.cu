extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ k_rope_pos_offset_ptr, int* __restrict__ length_info_ptr, float* __restrict__ lse_ptr, half* __restrict__ output_ptr, int* __restrict__ page_indptr_ptr, int* __restrict__ page_values_ptr, half* __restrict__ pages_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, half* __restrict__ q_ptr, int* __restrict__ q_indptr_ptr, int* __restrict__ q_rope_position_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int64_t pages_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, float rope_scale, float rope_theta, int rotary_mode, float sm_scale, int splits, int tiles, int total_len);
extern "C" __global__ void __launch_bounds__(64) main_kernel_1(float* __restrict__ lse_ptr, half* __restrict__ output_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, int* __restrict__ q_indptr_ptr, int batch_size, int q_indptr_elem_offset, int splits, int total_len);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ k_rope_pos_offset_ptr, int* __restrict__ length_info_ptr, float* __restrict__ lse_ptr, half* __restrict__ output_ptr, int* __restrict__ page_indptr_ptr, int* __restrict__ page_values_ptr, half* __restrict__ pages_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, half* __restrict__ q_ptr, int* __restrict__ q_indptr_ptr, int* __restrict__ q_rope_position_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int64_t pages_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, float rope_scale, float rope_theta, int rotary_mode, float sm_scale, int splits, int tiles, int total_len) {
  alignas(64) int tile_ptr[1];
  alignas(64) int sequence_ptr[1];
  alignas(64) int later_sequence_ptr[1];
  alignas(64) int middle_ptr[1];
  alignas(64) bool is_reached_ptr[1];
  alignas(64) int first_token_ptr[1];
  alignas(64) int token_count_ptr[1];
  alignas(64) int first_entry_ptr[1];
  alignas(64) int entry_count_ptr[1];
  alignas(64) int keys_ptr[1];
  alignas(64) int first_row_ptr[1];
  alignas(64) bool applies_ptr[1];
  alignas(64) int64_t kv_head_ptr[1];
  alignas(64) float outputs_ptr[32];
  alignas(64) float totals_ptr[4];
  alignas(64) float offsets_ptr[4];
  alignas(64) int steps_ptr[1];
  alignas(64) int each_ptr[1];
  alignas(64) int end_for_all_ptr[1];
  alignas(64) int end_for_any_ptr[1];
  alignas(64) bool applies_ptr_1[1];
  extern __shared__ __align__(64) half tiles_ptr[];
  alignas(64) int next_slots_ptr[2];
  alignas(64) int next_pages_ptr[2];
  alignas(64) float scores_ptr[64];
  alignas(64) int row_ptr[1];
  alignas(64) int64_t at_ptr[1];
  alignas(64) int64_t at_ptr_1[1];
  alignas(64) int64_t first_ptr[1];
  alignas(64) uint stored_ptr[1];
  alignas(64) int page_ptr[1];
  alignas(64) bool applies_ptr_2[1];
  alignas(64) int filled_ptr[1];
  alignas(64) int64_t page_ptr_1[1];
  alignas(64) int64_t slot_ptr[1];
  alignas(64) int64_t first_ptr_1[1];
  alignas(64) int64_t first_ptr_2[1];
  alignas(64) uint stored_ptr_1[1];
  alignas(64) int page_ptr_2[1];
  alignas(64) bool applies_ptr_3[1];
  alignas(64) int key_ptr[1];
  alignas(64) int stage_ptr[1];
  alignas(64) int position_ptr[1];
  alignas(64) uint pairs_ptr[2];
  alignas(64) int first_position_ptr[1];
  alignas(64) int position_ptr_1[1];
  alignas(64) uint pairs_ptr_1[2];
  alignas(64) bool applies_ptr_4[1];
  alignas(64) uint query_words_ptr[8];
  alignas(64) uint key_words_ptr[4];
  alignas(64) float scale_ptr[1];
  alignas(64) bool applies_ptr_5[1];
  alignas(64) int end_ptr[1];
  alignas(64) float greatest_ptr[1];
  alignas(64) float fading_ptr[1];
  alignas(64) float total_ptr[1];
  alignas(64) uint weights_ptr[8];
  alignas(64) uint value_words_ptr[4];
  alignas(64) float total_ptr_1[1];
  alignas(64) float inverse_ptr[1];
  alignas(64) int at_ptr_2[1];
  alignas(64) int at_ptr_3[1];
  alignas(64) bool applies_ptr_6[1];
  alignas(64) bool applies_ptr_7[1];
  alignas(64) int partial_ptr[1];
  tile_ptr[0] = ((tiles - (((int)blockIdx.x) >> 1)) - 1);
  sequence_ptr[0] = 0;
  later_sequence_ptr[0] = batch_size;
  #pragma unroll 1
  while (1) {
    if (!(((sequence_ptr[0] + 1) < later_sequence_ptr[0]))) { break; }
    middle_ptr[0] = ((sequence_ptr[0] + later_sequence_ptr[0]) >> 1);
    is_reached_ptr[0] = (((q_indptr_ptr[(middle_ptr[0] + q_indptr_elem_offset)] / 64) + middle_ptr[0]) <= tile_ptr[0]);
    int condval;
    if (is_reached_ptr[0]) {
      condval = middle_ptr[0];
    } else {
      condval = sequence_ptr[0];
    }
    sequence_ptr[0] = condval;
    int condval_1;
    if (is_reached_ptr[0]) {
      condval_1 = later_sequence_ptr[0];
    } else {
      condval_1 = middle_ptr[0];
    }
    later_sequence_ptr[0] = condval_1;
  }
  first_token_ptr[0] = q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)];
  token_count_ptr[0] = (q_indptr_ptr[((sequence_ptr[0] + q_indptr_elem_offset) + 1)] - first_token_ptr[0]);
  first_entry_ptr[0] = page_indptr_ptr[(sequence_ptr[0] + page_indptr_elem_offset)];
  entry_count_ptr[0] = (page_indptr_ptr[((sequence_ptr[0] + page_indptr_elem_offset) + 1)] - first_entry_ptr[0]);
  int condval_2;
  if (0 < entry_count_ptr[0]) {
    condval_2 = (((entry_count_ptr[0] * 16) + length_info_ptr[(sequence_ptr[0] + length_info_elem_offset)]) - 16);
  } else {
    condval_2 = 0;
  }
  keys_ptr[0] = condval_2;
  int condval_3;
  if (((tile_ptr[0] - (q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 64)) - sequence_ptr[0]) < 0) {
    condval_3 = (token_count_ptr[0] * 2);
  } else {
    condval_3 = (((tile_ptr[0] * 128) - ((q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 64) * 128)) - (sequence_ptr[0] * 128));
  }
  first_row_ptr[0] = condval_3;
  applies_ptr[0] = (first_row_ptr[0] < (token_count_ptr[0] * 2));
  if (applies_ptr[0]) {
    kv_head_ptr[0] = (((int64_t)((int)blockIdx.x)) & (int64_t)1);
    outputs_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[4] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[5] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[6] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[7] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[8] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[9] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[10] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[11] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[12] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[13] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[14] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[15] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[16] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[17] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[18] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[19] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[20] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[21] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[22] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[23] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[24] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[25] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[26] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[27] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[28] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[29] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[30] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[31] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    #pragma unroll
    for (int own = 0; own < 4; ++own) {
      offsets_ptr[own] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
    }
    int condval_4;
    if (0 < causal) {
      condval_4 = max((keys_ptr[0] - max(((token_count_ptr[0] - ((min((first_row_ptr[0] + 128), (token_count_ptr[0] * 2)) - 1) / 2)) - 1), 0)), 0);
    } else {
      condval_4 = keys_ptr[0];
    }
    steps_ptr[0] = ((condval_4 + 63) >> 6);
    each_ptr[0] = (((steps_ptr[0] + splits) - 1) / splits);
    steps_ptr[0] = min(each_ptr[0], (steps_ptr[0] - (((int)blockIdx.y) * each_ptr[0])));
    each_ptr[0] = ((((int)blockIdx.y) * each_ptr[0]) * 64);
    int condval_5;
    if (0 < causal) {
      condval_5 = max((keys_ptr[0] - max(((token_count_ptr[0] - ((((((int)threadIdx.x) >> 5) * 32) + first_row_ptr[0]) / 2)) - 1), 0)), 0);
    } else {
      condval_5 = keys_ptr[0];
    }
    end_for_all_ptr[0] = condval_5;
    int condval_6;
    if (0 < causal) {
      condval_6 = max((keys_ptr[0] - max(((token_count_ptr[0] - ((min(((((((int)threadIdx.x) >> 5) * 32) + first_row_ptr[0]) + 32), (token_count_ptr[0] * 2)) - 1) / 2)) - 1), 0)), 0);
    } else {
      condval_6 = keys_ptr[0];
    }
    end_for_any_ptr[0] = (((((((int)threadIdx.x) >> 5) * 32) + first_row_ptr[0]) < (token_count_ptr[0] * 2)) ? condval_6 : 0);
    applies_ptr_1[0] = (0 < steps_ptr[0]);
    if (applies_ptr_1[0]) {
      #pragma unroll
      for (int lower = 0; lower < 4; ++lower) {
        row_ptr[0] = min((((lower * 32) + (((int)threadIdx.x) >> 2)) + first_row_ptr[0]), ((token_count_ptr[0] * 2) - 1));
        at_ptr[0] = ((((int64_t)row_ptr[0]) / (int64_t)2) + ((int64_t)first_token_ptr[0]));
        at_ptr_1[0] = (((kv_head_ptr[0] * (int64_t)2) + ((int64_t)row_ptr[0])) - ((((int64_t)row_ptr[0]) / (int64_t)2) * (int64_t)2));
        first_ptr[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8);
        #pragma unroll
        for (int further = 0; further < 1; ++further) {
          dlight_copy16((&(tiles_ptr[(((lower * 1280) + ((((int)threadIdx.x) >> 2) * 40)) + ((((int)threadIdx.x) & 3) * 8))])), (&(q_ptr[(((at_ptr[0] * (int64_t)128) + (at_ptr_1[0] * (int64_t)32)) + first_ptr[0])])), (bool)1);
        }
      }
      #pragma unroll
      for (int lower_1 = 0; lower_1 < 2; ++lower_1) {
        stored_ptr[0] = ((uint)min((((lower_1 * 32) + (((int)threadIdx.x) >> 2)) + each_ptr[0]), (keys_ptr[0] - 1)));
        page_ptr[0] = page_values_ptr[((first_entry_ptr[0] + ((int)(stored_ptr[0] / (uint)16))) + page_values_elem_offset)];
        next_slots_ptr[lower_1] = ((int)(stored_ptr[0] % (uint)16));
        next_pages_ptr[lower_1] = page_ptr[0];
      }
      #pragma unroll 1
      for (int turn = 0; turn < (steps_ptr[0] + 1); ++turn) {
        dlight_wait_for_copies0();
        __syncthreads();
        applies_ptr_2[0] = (turn < steps_ptr[0]);
        if (applies_ptr_2[0]) {
          filled_ptr[0] = (turn & 1);
          #pragma unroll
          for (int lower_2 = 0; lower_2 < 2; ++lower_2) {
            page_ptr_1[0] = ((int64_t)next_pages_ptr[lower_2]);
            slot_ptr[0] = ((int64_t)next_slots_ptr[lower_2]);
            first_ptr_1[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8);
            #pragma unroll
            for (int further_1 = 0; further_1 < 1; ++further_1) {
              dlight_copy16((&(tiles_ptr[(((((filled_ptr[0] * 5120) + (lower_2 * 1280)) + ((((int)threadIdx.x) >> 2) * 40)) + ((((int)threadIdx.x) & 3) * 8)) + 5120)])), (&(pages_ptr[(((((page_ptr_1[0] * (int64_t)2048) + (kv_head_ptr[0] * (int64_t)512)) + (slot_ptr[0] * (int64_t)32)) + first_ptr_1[0]) + pages_elem_offset)])), (bool)1);
            }
            first_ptr_2[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8);
            #pragma unroll
            for (int further_2 = 0; further_2 < 1; ++further_2) {
              dlight_copy16((&(tiles_ptr[(((((filled_ptr[0] * 5120) + (lower_2 * 1280)) + ((((int)threadIdx.x) >> 2) * 40)) + ((((int)threadIdx.x) & 3) * 8)) + 7680)])), (&(pages_ptr[((((((page_ptr_1[0] * (int64_t)2048) + (kv_head_ptr[0] * (int64_t)512)) + (slot_ptr[0] * (int64_t)32)) + first_ptr_2[0]) + pages_elem_offset) + (int64_t)1024)])), (bool)1);
            }
          }
          #pragma unroll
          for (int lower_3 = 0; lower_3 < 2; ++lower_3) {
            stored_ptr_1[0] = ((uint)min((((((turn * 64) + (lower_3 * 32)) + (((int)threadIdx.x) >> 2)) + each_ptr[0]) + 64), (keys_ptr[0] - 1)));
            page_ptr_2[0] = page_values_ptr[((first_entry_ptr[0] + ((int)(stored_ptr_1[0] / (uint)16))) + page_values_elem_offset)];
            next_slots_ptr[lower_3] = ((int)(stored_ptr_1[0] % (uint)16));
            next_pages_ptr[lower_3] = page_ptr_2[0];
          }
        }
        dlight_commit_copies();
        applies_ptr_3[0] = (1 <= turn);
        if (applies_ptr_3[0]) {
          key_ptr[0] = (((turn * 64) + each_ptr[0]) - 64);
          stage_ptr[0] = ((turn + 1) & 1);
          if (rotary_mode == 1) {
            if (turn == 1) {
              #pragma unroll 1
              for (int further_3 = 0; further_3 < 1; ++further_3) {
                #pragma unroll 1
                for (int lower_4 = 0; lower_4 < 8; ++lower_4) {
                  position_ptr[0] = q_rope_position_ptr[(((min((((lower_4 * 16) + (((int)threadIdx.x) >> 3)) + first_row_ptr[0]), ((token_count_ptr[0] * 2) - 1)) / 2) + first_token_ptr[0]) + q_rope_position_elem_offset)];
                  dlight_load_shared4((&(pairs_ptr[0])), (&(tiles_ptr[(((lower_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2))])));
                  dlight_load_shared4((&(pairs_ptr[1])), (&(tiles_ptr[((((lower_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 16)])));
                  dlight_store_shared((&(tiles_ptr[(((lower_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2))])), dlight_pair_f16(((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[0])))) - (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[1]))))), ((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[0] >> (uint)16))))) - (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[1] >> (uint)16))))))));
                  dlight_store_shared((&(tiles_ptr[((((lower_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 16)])), dlight_pair_f16(((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[1])))) + (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[0]))))), ((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[1] >> (uint)16))))) + (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[0] >> (uint)16))))))));
                }
              }
            }
            first_position_ptr[0] = (k_rope_pos_offset_ptr[(sequence_ptr[0] + k_rope_pos_offset_elem_offset)] + key_ptr[0]);
            #pragma unroll 1
            for (int further_4 = 0; further_4 < 1; ++further_4) {
              #pragma unroll 1
              for (int lower_5 = 0; lower_5 < 4; ++lower_5) {
                position_ptr_1[0] = (((lower_5 * 16) + (((int)threadIdx.x) >> 3)) + first_position_ptr[0]);
                dlight_load_shared4((&(pairs_ptr_1[0])), (&(tiles_ptr[(((((stage_ptr[0] * 5120) + (lower_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5120)])));
                dlight_load_shared4((&(pairs_ptr_1[1])), (&(tiles_ptr[(((((stage_ptr[0] * 5120) + (lower_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5136)])));
                dlight_store_shared((&(tiles_ptr[(((((stage_ptr[0] * 5120) + (lower_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5120)])), dlight_pair_f16(((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[0])))) - (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[1]))))), ((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[0] >> (uint)16))))) - (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[1] >> (uint)16))))))));
                dlight_store_shared((&(tiles_ptr[(((((stage_ptr[0] * 5120) + (lower_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5136)])), dlight_pair_f16(((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[1])))) + (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[0]))))), ((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[1] >> (uint)16))))) + (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[0] >> (uint)16))))))));
              }
            }
            __syncthreads();
          }
          applies_ptr_4[0] = (key_ptr[0] < end_for_any_ptr[0]);
          if (applies_ptr_4[0]) {
            #pragma unroll
            for (int i = 0; i < 64; ++i) {
              scores_ptr[i] = 0x0p+0f/*0.000000e+00*/;
            }
            #pragma unroll
            for (int depth = 0; depth < 2; ++depth) {
              #pragma unroll
              for (int band = 0; band < 2; ++band) {
                dlight_ldmatrix((&(query_words_ptr[(band * 4)])), (&(tiles_ptr[((((((((int)threadIdx.x) >> 5) * 1280) + (band * 640)) + ((((int)threadIdx.x) & 15) * 40)) + (depth * 16)) + (((((int)threadIdx.x) & 31) >> 4) * 8))])));
              }
              #pragma unroll
              for (int square = 0; square < 4; ++square) {
                dlight_ldmatrix((&(key_words_ptr[0])), (&(tiles_ptr[(((((((stage_ptr[0] * 5120) + (square * 640)) + (((((int)threadIdx.x) & 31) >> 4) * 320)) + ((((int)threadIdx.x) & 7) * 40)) + (depth * 16)) + (((((int)threadIdx.x) & 15) >> 3) * 8)) + 5120)])));
                #pragma unroll
                for (int band_1 = 0; band_1 < 2; ++band_1) {
                  #pragma unroll
                  for (int side = 0; side < 2; ++side) {
                    dlight_mma_f16_f16((&(scores_ptr[(((square * 16) + (side * 8)) + (band_1 * 4))])), query_words_ptr[(band_1 * 4)], query_words_ptr[((band_1 * 4) + 1)], query_words_ptr[((band_1 * 4) + 2)], query_words_ptr[((band_1 * 4) + 3)], key_words_ptr[(side * 2)], key_words_ptr[((side * 2) + 1)]);
                  }
                }
              }
            }
            scale_ptr[0] = (sm_scale * 0x1.71547652b82fep+0f/*1.442695e+00*/);
            #pragma unroll
            for (int i_1 = 0; i_1 < 64; ++i_1) {
              scores_ptr[i_1] = (scores_ptr[i_1] * scale_ptr[0]);
            }
            applies_ptr_5[0] = ((key_ptr[0] < 0) || (end_for_all_ptr[0] < (key_ptr[0] + 64)));
            if (applies_ptr_5[0]) {
              #pragma unroll
              for (int own_1 = 0; own_1 < 4; ++own_1) {
                int condval_7;
                if (0 < causal) {
                  condval_7 = max((keys_ptr[0] - max(((token_count_ptr[0] - ((((((((int)threadIdx.x) >> 5) * 32) + (own_1 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) / 2)) - 1), 0)), 0);
                } else {
                  condval_7 = keys_ptr[0];
                }
                end_ptr[0] = ((condval_7 - key_ptr[0]) - ((((int)threadIdx.x) & 3) * 2));
                #pragma unroll
                for (int eighth = 0; eighth < 8; ++eighth) {
                  #pragma unroll
                  for (int odd = 0; odd < 2; ++odd) {
                    float condval_8;
                    if (((eighth * 8) + odd) < end_ptr[0]) {
                      condval_8 = scores_ptr[(((eighth * 8) + (own_1 * 2)) + odd)];
                    } else {
                      condval_8 = -0x1.c363cbf21f28ap+127f/*-3.000000e+38*/;
                    }
                    scores_ptr[(((eighth * 8) + (own_1 * 2)) + odd)] = condval_8;
                  }
                }
              }
            }
            #pragma unroll
            for (int own_2 = 0; own_2 < 4; ++own_2) {
              greatest_ptr[0] = scores_ptr[(own_2 * 2)];
              #pragma unroll
              for (int eighth_1 = 0; eighth_1 < 8; ++eighth_1) {
                #pragma unroll
                for (int odd_1 = 0; odd_1 < 2; ++odd_1) {
                  greatest_ptr[0] = max(greatest_ptr[0], scores_ptr[(((eighth_1 * 8) + (own_2 * 2)) + odd_1)]);
                }
              }
              greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 1));
              greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 2));
              greatest_ptr[0] = max(offsets_ptr[own_2], (greatest_ptr[0] - 0x1.cp+2f/*7.000000e+00*/));
              fading_ptr[0] = exp2f((offsets_ptr[own_2] - greatest_ptr[0]));
              offsets_ptr[own_2] = greatest_ptr[0];
              total_ptr[0] = (totals_ptr[own_2] * fading_ptr[0]);
              #pragma unroll
              for (int eighth_2 = 0; eighth_2 < 8; ++eighth_2) {
                #pragma unroll
                for (int odd_2 = 0; odd_2 < 2; ++odd_2) {
                  scores_ptr[(((eighth_2 * 8) + (own_2 * 2)) + odd_2)] = exp2f((scores_ptr[(((eighth_2 * 8) + (own_2 * 2)) + odd_2)] - greatest_ptr[0]));
                  total_ptr[0] = (total_ptr[0] + scores_ptr[(((eighth_2 * 8) + (own_2 * 2)) + odd_2)]);
                }
              }
              totals_ptr[own_2] = total_ptr[0];
              #pragma unroll
              for (int eighth_3 = 0; eighth_3 < 4; ++eighth_3) {
                #pragma unroll
                for (int odd_3 = 0; odd_3 < 2; ++odd_3) {
                  outputs_ptr[(((eighth_3 * 8) + (own_2 * 2)) + odd_3)] = (outputs_ptr[(((eighth_3 * 8) + (own_2 * 2)) + odd_3)] * fading_ptr[0]);
                }
              }
            }
            #pragma unroll
            for (int depth_1 = 0; depth_1 < 4; ++depth_1) {
              #pragma unroll
              for (int band_2 = 0; band_2 < 2; ++band_2) {
                weights_ptr[(band_2 * 4)] = dlight_pair_f16(scores_ptr[((depth_1 * 16) + (band_2 * 4))], scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 1)]);
                weights_ptr[((band_2 * 4) + 1)] = dlight_pair_f16(scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 2)], scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 3)]);
                weights_ptr[((band_2 * 4) + 2)] = dlight_pair_f16(scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 8)], scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 9)]);
                weights_ptr[((band_2 * 4) + 3)] = dlight_pair_f16(scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 10)], scores_ptr[(((depth_1 * 16) + (band_2 * 4)) + 11)]);
              }
              #pragma unroll
              for (int square_1 = 0; square_1 < 2; ++square_1) {
                dlight_ldmatrix_trans((&(value_words_ptr[0])), (&(tiles_ptr[((((((stage_ptr[0] * 5120) + (depth_1 * 640)) + ((((int)threadIdx.x) & 15) * 40)) + (square_1 * 16)) + (((((int)threadIdx.x) & 31) >> 4) * 8)) + 7680)])));
                #pragma unroll
                for (int band_3 = 0; band_3 < 2; ++band_3) {
                  #pragma unroll
                  for (int side_1 = 0; side_1 < 2; ++side_1) {
                    dlight_mma_f16_f16((&(outputs_ptr[(((square_1 * 16) + (side_1 * 8)) + (band_3 * 4))])), weights_ptr[(band_3 * 4)], weights_ptr[((band_3 * 4) + 1)], weights_ptr[((band_3 * 4) + 2)], weights_ptr[((band_3 * 4) + 3)], value_words_ptr[(side_1 * 2)], value_words_ptr[((side_1 * 2) + 1)]);
                  }
                }
              }
            }
          }
        }
      }
    }
    #pragma unroll
    for (int own_3 = 0; own_3 < 4; ++own_3) {
      total_ptr_1[0] = totals_ptr[own_3];
      total_ptr_1[0] = (total_ptr_1[0] + __shfl_xor_sync((uint)4294967295, total_ptr_1[0], 1));
      total_ptr_1[0] = (total_ptr_1[0] + __shfl_xor_sync((uint)4294967295, total_ptr_1[0], 2));
      float condval_9;
      if (total_ptr_1[0] == 0x0p+0f/*0.000000e+00*/) {
        condval_9 = 0x1p+0f/*1.000000e+00*/;
      } else {
        condval_9 = total_ptr_1[0];
      }
      total_ptr_1[0] = condval_9;
      inverse_ptr[0] = (0x1p+0f/*1.000000e+00*/ / total_ptr_1[0]);
      #pragma unroll
      for (int eighth_4 = 0; eighth_4 < 4; ++eighth_4) {
        #pragma unroll
        for (int odd_4 = 0; odd_4 < 2; ++odd_4) {
          outputs_ptr[(((eighth_4 * 8) + (own_3 * 2)) + odd_4)] = (outputs_ptr[(((eighth_4 * 8) + (own_3 * 2)) + odd_4)] * inverse_ptr[0]);
        }
      }
      total_ptr_1[0] = (offsets_ptr[own_3] + log2f(total_ptr_1[0]));
      at_ptr_2[0] = (((((((((int)threadIdx.x) >> 5) * 32) + (own_3 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) / 2) + first_token_ptr[0]);
      at_ptr_3[0] = (((((((((int)threadIdx.x) >> 5) * 32) + (own_3 * 8)) + ((((int)blockIdx.x) & 1) * 2)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) - (((((((((int)threadIdx.x) >> 5) * 32) + (own_3 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) / 2) * 2));
      applies_ptr_6[0] = (((((((((int)threadIdx.x) >> 5) * 32) + (own_3 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) < (token_count_ptr[0] * 2)) && (splits == 1));
      if (applies_ptr_6[0]) {
        #pragma unroll
        for (int eighth_5 = 0; eighth_5 < 4; ++eighth_5) {
          half2 __1;
          float2 v_ = *(float2*)(outputs_ptr + ((eighth_5 * 8) + (own_3 * 2)));
          __1.x = (half)(v_.x);
          __1.y = (half)(v_.y);
          *(half2*)(output_ptr + ((((at_ptr_2[0] * 128) + (at_ptr_3[0] * 32)) + (eighth_5 * 8)) + ((((int)threadIdx.x) & 3) * 2))) = __1;
        }
        if ((((int)threadIdx.x) % 4) == 0) {
          float condval_10;
          if (total_ptr_1[0] <= -0x1.93e5939a08ceap+99f/*-1.000000e+30*/) {
            condval_10 = -0x1.86ap+15f/*-5.000000e+04*/;
          } else {
            condval_10 = total_ptr_1[0];
          }
          lse_ptr[((at_ptr_2[0] * 4) + at_ptr_3[0])] = condval_10;
        }
      }
      applies_ptr_7[0] = (((((((((int)threadIdx.x) >> 5) * 32) + (own_3 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) < (token_count_ptr[0] * 2)) && (1 < splits));
      if (applies_ptr_7[0]) {
        partial_ptr[0] = ((((((int)blockIdx.y) * total_len) * 4) + (at_ptr_2[0] * 4)) + at_ptr_3[0]);
        #pragma unroll
        for (int eighth_6 = 0; eighth_6 < 4; ++eighth_6) {
          *(float2*)(partial_outputs_ptr + (((((int64_t)partial_ptr[0]) * (int64_t)32) + (((int64_t)eighth_6) * (int64_t)8)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)2))) = *(float2*)(outputs_ptr + ((eighth_6 * 8) + (own_3 * 2)));
        }
        if ((((int)threadIdx.x) % 4) == 0) {
          partial_lse_ptr[partial_ptr[0]] = total_ptr_1[0];
        }
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(64) main_kernel_1(float* __restrict__ lse_ptr, half* __restrict__ output_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, int* __restrict__ q_indptr_ptr, int batch_size, int q_indptr_elem_offset, int splits, int total_len) {
  alignas(64) bool applies_ptr[1];
  alignas(64) bool applies_ptr_1[1];
  alignas(64) int partial_ptr[1];
  alignas(64) float own_ptr[1];
  alignas(64) float greatest_ptr[1];
  alignas(64) float sums_ptr[4];
  alignas(64) int partial_ptr_1[1];
  alignas(64) float share_ptr[1];
  applies_ptr[0] = ((((int)blockIdx.y) - (total_len * 2)) < 0);
  if (applies_ptr[0]) {
    applies_ptr_1[0] = ((q_indptr_ptr[q_indptr_elem_offset] <= (((int)blockIdx.y) >> 1)) && ((((int)blockIdx.y) >> 1) < q_indptr_ptr[(batch_size + q_indptr_elem_offset)]));
    if (applies_ptr_1[0]) {
      partial_ptr[0] = ((((min(((int)threadIdx.x), (splits - 1)) * total_len) * 4) + (((int)blockIdx.y) * 2)) + ((int)threadIdx.y));
      own_ptr[0] = partial_lse_ptr[partial_ptr[0]];
      greatest_ptr[0] = own_ptr[0];
      greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 1));
      greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 2));
      greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 4));
      greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 8));
      greatest_ptr[0] = max(greatest_ptr[0], __shfl_xor_sync((uint)4294967295, greatest_ptr[0], 16));
      float condval;
      if (((int)threadIdx.x) < splits) {
        condval = exp2f((own_ptr[0] - greatest_ptr[0]));
      } else {
        condval = 0x0p+0f/*0.000000e+00*/;
      }
      own_ptr[0] = condval;
      own_ptr[0] = (own_ptr[0] + __shfl_xor_sync((uint)4294967295, own_ptr[0], 1));
      own_ptr[0] = (own_ptr[0] + __shfl_xor_sync((uint)4294967295, own_ptr[0], 2));
      own_ptr[0] = (own_ptr[0] + __shfl_xor_sync((uint)4294967295, own_ptr[0], 4));
      own_ptr[0] = (own_ptr[0] + __shfl_xor_sync((uint)4294967295, own_ptr[0], 8));
      own_ptr[0] = (own_ptr[0] + __shfl_xor_sync((uint)4294967295, own_ptr[0], 16));
      if (((int)threadIdx.x) == 0) {
        float condval_1;
        if ((greatest_ptr[0] + log2f(own_ptr[0])) <= -0x1.93e5939a08ceap+99f/*-1.000000e+30*/) {
          condval_1 = -0x1.86ap+15f/*-5.000000e+04*/;
        } else {
          condval_1 = (greatest_ptr[0] + log2f(own_ptr[0]));
        }
        lse_ptr[((((int)blockIdx.y) * 2) + ((int)threadIdx.y))] = condval_1;
      }
      for (int further = 0; further < ((39 - ((int)threadIdx.x)) >> 5); ++further) {
        sums_ptr[0] = 0x0p+0f/*0.000000e+00*/;
        sums_ptr[1] = 0x0p+0f/*0.000000e+00*/;
        sums_ptr[2] = 0x0p+0f/*0.000000e+00*/;
        sums_ptr[3] = 0x0p+0f/*0.000000e+00*/;
        for (int split = 0; split < splits; ++split) {
          partial_ptr_1[0] = ((((split * total_len) * 4) + (((int)blockIdx.y) * 2)) + ((int)threadIdx.y));
          share_ptr[0] = exp2f((partial_lse_ptr[partial_ptr_1[0]] - greatest_ptr[0]));
          float4 __1;
            float4 v_ = *(float4*)(sums_ptr + 0);
            float4 __2;
              float4 v__1 = *(float4*)(partial_outputs_ptr + (((((int64_t)further) * (int64_t)128) + (((int64_t)partial_ptr_1[0]) * (int64_t)32)) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)));
              float4 v__2 = make_float4(share_ptr[0], share_ptr[0], share_ptr[0], share_ptr[0]);
              __2.x = (v__1.x*v__2.x);
              __2.y = (v__1.y*v__2.y);
              __2.z = (v__1.z*v__2.z);
              __2.w = (v__1.w*v__2.w);
            __1.x = (v_.x+__2.x);
            __1.y = (v_.y+__2.y);
            __1.z = (v_.z+__2.z);
            __1.w = (v_.w+__2.w);
          *(float4*)(sums_ptr + 0) = __1;
        }
        half4 __3;
        float4 __4;
          float4 v__3 = *(float4*)(sums_ptr + 0);
          float4 v__4 = make_float4(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0]);
          __4.x = (v__3.x/v__4.x);
          __4.y = (v__3.y/v__4.y);
          __4.z = (v__3.z/v__4.z);
          __4.w = (v__3.w/v__4.w);
        __3.x = (half)(__4.x);
        __3.y = (half)(__4.y);
        __3.z = (half)(__4.z);
        __3.w = (half)(__4.w);
        *(half4*)(output_ptr + ((((further * 128) + (((int)blockIdx.y) * 64)) + (((int)threadIdx.y) * 32)) + (((int)threadIdx.x) * 4))) = __3;
      }
    }
  }
}

