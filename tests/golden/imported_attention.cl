// Function: main_kernel
__kernel void main_kernel(__global float* restrict input0_ptr, __global float* restrict input1_ptr, __global float* restrict input2_ptr, __global bool* restrict input3_ptr, __global float* restrict output_ptr, int keys);
__attribute__((reqd_work_group_size(8, 16, 1)))
__kernel void main_kernel(__global float* restrict input0_ptr, __global float* restrict input1_ptr, __global float* restrict input2_ptr, __global bool* restrict input3_ptr, __global float* restrict output_ptr, int keys) {
  int sequence_ptr[1];
  int first_line_ptr[1];
  int first_line_ptr_1[1];
  int first_line_ptr_2[1];
  int first_line_ptr_3[1];
  int first_row_ptr[1];
  float row_max_ptr[1];
  float row_sum_ptr[4];
  float outputs_ptr[8];
  __local int ends_ptr[64];
  int first_key_ptr[1];
  int end_ptr[1];
  int own_end_ptr[1];
  __local float workspace_ptr[1536];
  __local int value_lines_ptr[32];
  __local float rescales_ptr[64];
  __local float row_maxes_ptr[64];
  int row_ptr[1];
  int key_ptr[1];
  float scores_ptr[16];
  int steps_ptr[1];
  int k_tile_ptr[1];
  float chunk_ptr[8];
  float chunk_ptr_1[8];
  int step_ptr[1];
  float q_ptr[4];
  int token_ptr[1];
  int key_ptr_1[1];
  bool is_active_ptr[1];
  int count_ptr[1];
  int first_ptr[1];
  int line_ptr[1];
  float own_max_ptr[4];
  float combined_ptr[1];
  float rescale_ptr[4];
  float own_row_max_ptr[4];
  int part_ptr[1];
  float p_ptr[4];
  int steps_ptr_1[1];
  int step_ptr_1[1];
  int lines_ptr[4];
  float p_ptr_1[4];
  float combined_ptr_1[1];
  float inverse_ptr[4];
  bool is_active_ptr_1[1];
  sequence_ptr[0] = ((15 - (convert_int(get_group_id(0)))) / 2);
  first_line_ptr[0] = (convert_int(((((convert_long(sequence_ptr[0])) >> (long)2) * (long)280) + ((convert_long(sequence_ptr[0])) & (long)3))));
  first_line_ptr_1[0] = (convert_int((((((convert_long(sequence_ptr[0])) >> (long)2) * (convert_long(keys))) * (long)2) + (((convert_long(sequence_ptr[0])) & (long)3) >> (long)1))));
  first_line_ptr_2[0] = (convert_int((((((convert_long(sequence_ptr[0])) >> (long)2) * (convert_long(keys))) * (long)2) + (((convert_long(sequence_ptr[0])) & (long)3) >> (long)1))));
  first_line_ptr_3[0] = (convert_int(((convert_long(sequence_ptr[0])) * (long)70)));
  first_row_ptr[0] = ((960 - ((convert_int(get_group_id(0))) * 64)) - (sequence_ptr[0] * 128));
  row_max_ptr[0] = as_float((uint)4286578687);
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    row_sum_ptr[unroll_i] = 0.000000e+00f;
  }
  #pragma unroll
  for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
    outputs_ptr[(unroll_i_1 * 2)] = 0.000000e+00f;
    outputs_ptr[((unroll_i_1 * 2) + 1)] = 0.000000e+00f;
  }
  if ((convert_int(get_local_id(1))) < 8) {
    ends_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = keys;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  first_key_ptr[0] = 0;
  end_ptr[0] = keys;
  int condval;
  if (first_row_ptr[0] < 70) {
    condval = end_ptr[0];
  } else {
    condval = 0;
  }
  end_ptr[0] = condval;
  own_end_ptr[0] = select(0, keys, (convert_int(((((convert_int(get_local_id(1))) * 2) + (first_row_ptr[0] >> 1)) < 35))));
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < end_ptr[0]))) { break; }
    row_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 7) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))), (int)69);
    row_ptr[0] = ((row_ptr[0] * 12) + (first_line_ptr[0] * 3));
    key_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 3) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(keys - 1));
    key_ptr[0] = ((key_ptr[0] * 6) + (first_line_ptr_1[0] * 3));
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      #pragma unroll
      for (int unroll_i_3 = 0; unroll_i_3 < 4; ++unroll_i_3) {
        scores_ptr[((unroll_i_2 * 4) + unroll_i_3)] = 0.000000e+00f;
      }
    }
    steps_ptr[0] = select(0, 2, (convert_int((0 < (own_end_ptr[0] - first_key_ptr[0])))));
    k_tile_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 2))) { break; }
      vstore4(vload4(0, input0_ptr + ((convert_int(min((uint)(convert_uint(((min((int)((k_tile_ptr[0] * 2) + ((convert_int(get_local_id(1))) >> 3)), (int)2) * 2) + (row_ptr[0] * 2)))), (uint)(uint)536870910))) * 4)), 0, chunk_ptr + 0);
      vstore4(vload4(0, input0_ptr + ((convert_int(min((uint)(convert_uint((((min((int)((k_tile_ptr[0] * 2) + ((convert_int(get_local_id(1))) >> 3)), (int)2) * 2) + (row_ptr[0] * 2)) + 1))), (uint)(uint)536870910))) * 4)), 0, chunk_ptr + 4);
      vstore4(vload4(0, input1_ptr + ((convert_int(min((uint)(convert_uint(((min((int)((k_tile_ptr[0] * 2) + (((convert_int(get_local_id(1))) & 7) >> 2)), (int)2) * 2) + (key_ptr[0] * 2)))), (uint)(uint)536870910))) * 4)), 0, chunk_ptr_1 + 0);
      vstore4(vload4(0, input1_ptr + ((convert_int(min((uint)(convert_uint((((min((int)((k_tile_ptr[0] * 2) + (((convert_int(get_local_id(1))) & 7) >> 2)), (int)2) * 2) + (key_ptr[0] * 2)) + 1))), (uint)(uint)536870910))) * 4)), 0, chunk_ptr_1 + 4);
      barrier(CLK_LOCAL_MEM_FENCE);
      #pragma unroll
      for (int unroll_d = 0; unroll_d < 8; ++unroll_d) {
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 3) * 768) + (unroll_d * 96)) + (((convert_int(get_local_id(1))) & 7) * 8)) + (convert_int(get_local_id(0))))] = chunk_ptr[unroll_d];
      }
      if ((convert_int(get_local_id(1))) < 8) {
        #pragma unroll
        for (int unroll_d_1 = 0; unroll_d_1 < 8; ++unroll_d_1) {
          workspace_ptr[(((((((convert_int(get_local_id(1))) >> 2) * 768) + (unroll_d_1 * 96)) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 64)] = chunk_ptr_1[unroll_d_1];
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      steps_ptr[0] = min((int)steps_ptr[0], (int)(3 - (k_tile_ptr[0] * 2)));
      step_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr[0] < steps_ptr[0]))) { break; }
        vstore4(vload4(0, workspace_ptr + ((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4))), 0, q_ptr + 0);
        float4 k = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 64));
        #pragma unroll
        for (int unroll_r = 0; unroll_r < 4; ++unroll_r) {
          vstore4((vload4(0, scores_ptr + (unroll_r * 4)) + (k * ((float4)(q_ptr[unroll_r])))), 0, scores_ptr + (unroll_r * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 96)), 0, q_ptr + 0);
        float4 k_1 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 160));
        #pragma unroll
        for (int unroll_r_1 = 0; unroll_r_1 < 4; ++unroll_r_1) {
          vstore4((vload4(0, scores_ptr + (unroll_r_1 * 4)) + (k_1 * ((float4)(q_ptr[unroll_r_1])))), 0, scores_ptr + (unroll_r_1 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 192)), 0, q_ptr + 0);
        float4 k_2 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 256));
        #pragma unroll
        for (int unroll_r_2 = 0; unroll_r_2 < 4; ++unroll_r_2) {
          vstore4((vload4(0, scores_ptr + (unroll_r_2 * 4)) + (k_2 * ((float4)(q_ptr[unroll_r_2])))), 0, scores_ptr + (unroll_r_2 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 288)), 0, q_ptr + 0);
        float4 k_3 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 352));
        #pragma unroll
        for (int unroll_r_3 = 0; unroll_r_3 < 4; ++unroll_r_3) {
          vstore4((vload4(0, scores_ptr + (unroll_r_3 * 4)) + (k_3 * ((float4)(q_ptr[unroll_r_3])))), 0, scores_ptr + (unroll_r_3 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 384)), 0, q_ptr + 0);
        float4 k_4 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 448));
        #pragma unroll
        for (int unroll_r_4 = 0; unroll_r_4 < 4; ++unroll_r_4) {
          vstore4((vload4(0, scores_ptr + (unroll_r_4 * 4)) + (k_4 * ((float4)(q_ptr[unroll_r_4])))), 0, scores_ptr + (unroll_r_4 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 480)), 0, q_ptr + 0);
        float4 k_5 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 544));
        #pragma unroll
        for (int unroll_r_5 = 0; unroll_r_5 < 4; ++unroll_r_5) {
          vstore4((vload4(0, scores_ptr + (unroll_r_5 * 4)) + (k_5 * ((float4)(q_ptr[unroll_r_5])))), 0, scores_ptr + (unroll_r_5 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 576)), 0, q_ptr + 0);
        float4 k_6 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 640));
        #pragma unroll
        for (int unroll_r_6 = 0; unroll_r_6 < 4; ++unroll_r_6) {
          vstore4((vload4(0, scores_ptr + (unroll_r_6 * 4)) + (k_6 * ((float4)(q_ptr[unroll_r_6])))), 0, scores_ptr + (unroll_r_6 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 672)), 0, q_ptr + 0);
        float4 k_7 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 736));
        #pragma unroll
        for (int unroll_r_7 = 0; unroll_r_7 < 4; ++unroll_r_7) {
          vstore4((vload4(0, scores_ptr + (unroll_r_7 * 4)) + (k_7 * ((float4)(q_ptr[unroll_r_7])))), 0, scores_ptr + (unroll_r_7 * 4));
        }
        step_ptr[0] = (step_ptr[0] + 1);
      }
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
    }
    #pragma unroll
    for (int unroll_i_4 = 0; unroll_i_4 < 16; ++unroll_i_4) {
      token_ptr[0] = min((int)((((convert_int(get_local_id(1))) * 4) + (unroll_i_4 >> 2)) + first_row_ptr[0]), (int)69);
      key_ptr_1[0] = min((int)((((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]) + (unroll_i_4 & 3)), (int)(keys - 1));
      float condval_1;
      if (input3_ptr[(((((sequence_ptr[0] >> 2) * 70) + token_ptr[0]) * keys) + key_ptr_1[0])]) {
        condval_1 = (scores_ptr[unroll_i_4] * as_float((uint)1045497324));
      } else {
        condval_1 = -INFINITY;
      }
      scores_ptr[unroll_i_4] = condval_1;
    }
    is_active_ptr[0] = (ends_ptr[((convert_int(get_local_id(1))) * 4)] < (first_key_ptr[0] + 32));
    if (is_active_ptr[0]) {
      #pragma unroll
      for (int unroll_r_8 = 0; unroll_r_8 < 4; ++unroll_r_8) {
        count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 4) + unroll_r_8)];
        first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
        float condval_2;
        if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
          condval_2 = scores_ptr[(unroll_r_8 * 4)];
        } else {
          condval_2 = -INFINITY;
        }
        scores_ptr[(unroll_r_8 * 4)] = condval_2;
        float condval_3;
        if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
          condval_3 = scores_ptr[((unroll_r_8 * 4) + 1)];
        } else {
          condval_3 = -INFINITY;
        }
        scores_ptr[((unroll_r_8 * 4) + 1)] = condval_3;
        float condval_4;
        if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
          condval_4 = scores_ptr[((unroll_r_8 * 4) + 2)];
        } else {
          condval_4 = -INFINITY;
        }
        scores_ptr[((unroll_r_8 * 4) + 2)] = condval_4;
        float condval_5;
        if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
          condval_5 = scores_ptr[((unroll_r_8 * 4) + 3)];
        } else {
          condval_5 = -INFINITY;
        }
        scores_ptr[((unroll_r_8 * 4) + 3)] = condval_5;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      line_ptr[0] = ((min((int)((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(keys - 1)) * 4) + (first_line_ptr_2[0] * 2));
      value_lines_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = line_ptr[0];
    }
    #pragma unroll
    for (int unroll_r_9 = 0; unroll_r_9 < 4; ++unroll_r_9) {
      own_max_ptr[unroll_r_9] = max((float)max((float)scores_ptr[(unroll_r_9 * 4)], (float)scores_ptr[((unroll_r_9 * 4) + 1)]), (float)max((float)scores_ptr[((unroll_r_9 * 4) + 2)], (float)scores_ptr[((unroll_r_9 * 4) + 3)]));
    }
    vstore4(vload4(0, own_max_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 4)));
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 8) {
      combined_ptr[0] = max((float)max((float)max((float)workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)])));
      combined_ptr[0] = max((float)row_max_ptr[0], (float)combined_ptr[0]);
      rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = exp2(((row_max_ptr[0] - combined_ptr[0]) * 1.442695e+00f));
      row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr[0];
      row_max_ptr[0] = combined_ptr[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 4)), 0, rescale_ptr + 0);
    #pragma unroll
    for (int unroll_r_10 = 0; unroll_r_10 < 4; ++unroll_r_10) {
      vstore2((vload2(0, outputs_ptr + (unroll_r_10 * 2)) * ((float2)(rescale_ptr[unroll_r_10]))), 0, outputs_ptr + (unroll_r_10 * 2));
    }
    vstore4(vload4(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 4)), 0, own_row_max_ptr + 0);
    scores_ptr[0] = exp2(((scores_ptr[0] - own_row_max_ptr[0]) * 1.442695e+00f));
    scores_ptr[1] = exp2(((scores_ptr[1] - own_row_max_ptr[0]) * 1.442695e+00f));
    scores_ptr[2] = exp2(((scores_ptr[2] - own_row_max_ptr[0]) * 1.442695e+00f));
    scores_ptr[3] = exp2(((scores_ptr[3] - own_row_max_ptr[0]) * 1.442695e+00f));
    row_sum_ptr[0] = ((row_sum_ptr[0] * rescale_ptr[0]) + ((scores_ptr[0] + scores_ptr[1]) + (scores_ptr[2] + scores_ptr[3])));
    scores_ptr[4] = exp2(((scores_ptr[4] - own_row_max_ptr[1]) * 1.442695e+00f));
    scores_ptr[5] = exp2(((scores_ptr[5] - own_row_max_ptr[1]) * 1.442695e+00f));
    scores_ptr[6] = exp2(((scores_ptr[6] - own_row_max_ptr[1]) * 1.442695e+00f));
    scores_ptr[7] = exp2(((scores_ptr[7] - own_row_max_ptr[1]) * 1.442695e+00f));
    row_sum_ptr[1] = ((row_sum_ptr[1] * rescale_ptr[1]) + ((scores_ptr[4] + scores_ptr[5]) + (scores_ptr[6] + scores_ptr[7])));
    scores_ptr[8] = exp2(((scores_ptr[8] - own_row_max_ptr[2]) * 1.442695e+00f));
    scores_ptr[9] = exp2(((scores_ptr[9] - own_row_max_ptr[2]) * 1.442695e+00f));
    scores_ptr[10] = exp2(((scores_ptr[10] - own_row_max_ptr[2]) * 1.442695e+00f));
    scores_ptr[11] = exp2(((scores_ptr[11] - own_row_max_ptr[2]) * 1.442695e+00f));
    row_sum_ptr[2] = ((row_sum_ptr[2] * rescale_ptr[2]) + ((scores_ptr[8] + scores_ptr[9]) + (scores_ptr[10] + scores_ptr[11])));
    scores_ptr[12] = exp2(((scores_ptr[12] - own_row_max_ptr[3]) * 1.442695e+00f));
    scores_ptr[13] = exp2(((scores_ptr[13] - own_row_max_ptr[3]) * 1.442695e+00f));
    scores_ptr[14] = exp2(((scores_ptr[14] - own_row_max_ptr[3]) * 1.442695e+00f));
    scores_ptr[15] = exp2(((scores_ptr[15] - own_row_max_ptr[3]) * 1.442695e+00f));
    row_sum_ptr[3] = ((row_sum_ptr[3] * rescale_ptr[3]) + ((scores_ptr[12] + scores_ptr[13]) + (scores_ptr[14] + scores_ptr[15])));
    part_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr[0] < 2))) { break; }
      if (((convert_int(get_local_id(0))) >> 2) == part_ptr[0]) {
        #pragma unroll
        for (int unroll_key = 0; unroll_key < 4; ++unroll_key) {
          #pragma unroll
          for (int unroll_r_11 = 0; unroll_r_11 < 4; ++unroll_r_11) {
            p_ptr[unroll_r_11] = scores_ptr[((unroll_r_11 * 4) + unroll_key)];
          }
          vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 256) + (unroll_key * 64)) + ((convert_int(get_local_id(1))) * 4)));
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      steps_ptr_1[0] = ((max((int)min((int)((own_end_ptr[0] - first_key_ptr[0]) - (part_ptr[0] * 16)), (int)16), (int)0) + 3) >> 2);
      step_ptr_1[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr_1[0] < steps_ptr_1[0]))) { break; }
        vstore4(vload4(0, value_lines_ptr + ((part_ptr[0] * 16) + (step_ptr_1[0] * 4))), 0, lines_ptr + 0);
        #pragma unroll
        for (int unroll_key_1 = 0; unroll_key_1 < 4; ++unroll_key_1) {
          vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + (unroll_key_1 * 64)) + ((convert_int(get_local_id(1))) * 4))), 0, p_ptr_1 + 0);
          float2 v = vload2(0, input2_ptr + ((convert_int(min((uint)(convert_uint(((lines_ptr[unroll_key_1] * 4) + (convert_int(get_local_id(0)))))), (uint)(uint)1073741822))) * 2));
          #pragma unroll
          for (int unroll_r_12 = 0; unroll_r_12 < 4; ++unroll_r_12) {
            vstore2((vload2(0, outputs_ptr + (unroll_r_12 * 2)) + (v * ((float2)(p_ptr_1[unroll_r_12])))), 0, outputs_ptr + (unroll_r_12 * 2));
          }
        }
        step_ptr_1[0] = (step_ptr_1[0] + 1);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      part_ptr[0] = (part_ptr[0] + 1);
    }
    first_key_ptr[0] = (first_key_ptr[0] + 32);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, row_sum_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 8) {
    combined_ptr_1[0] = (((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)])));
    float condval_6;
    if (combined_ptr_1[0] != 0.000000e+00f) {
      condval_6 = (1.000000e+00f / combined_ptr_1[0]);
    } else {
      condval_6 = 0.000000e+00f;
    }
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_6;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 4)), 0, inverse_ptr + 0);
  #pragma unroll
  for (int unroll_r_13 = 0; unroll_r_13 < 4; ++unroll_r_13) {
    float condval_7;
    if (inverse_ptr[unroll_r_13] == 0.000000e+00f) {
      condval_7 = 0.000000e+00f;
    } else {
      condval_7 = (outputs_ptr[(unroll_r_13 * 2)] * inverse_ptr[unroll_r_13]);
    }
    outputs_ptr[(unroll_r_13 * 2)] = condval_7;
    float condval_8;
    if (inverse_ptr[unroll_r_13] == 0.000000e+00f) {
      condval_8 = 0.000000e+00f;
    } else {
      condval_8 = (outputs_ptr[((unroll_r_13 * 2) + 1)] * inverse_ptr[unroll_r_13]);
    }
    outputs_ptr[((unroll_r_13 * 2) + 1)] = condval_8;
  }
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 2) + (first_row_ptr[0] >> 1)) < 35);
  if (is_active_ptr_1[0]) {
    vstore2(vload2(0, outputs_ptr + 0), 0, output_ptr + (((((convert_int(get_local_id(1))) * 64) + (first_line_ptr_3[0] * 16)) + (first_row_ptr[0] * 16)) + ((convert_int(get_local_id(0))) * 2)));
  }
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 2) + ((first_row_ptr[0] + 1) >> 1)) < 35);
  if (is_active_ptr_1[0]) {
    vstore2(vload2(0, outputs_ptr + 2), 0, output_ptr + ((((((convert_int(get_local_id(1))) * 64) + (first_line_ptr_3[0] * 16)) + (first_row_ptr[0] * 16)) + ((convert_int(get_local_id(0))) * 2)) + 16));
  }
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 2) + (first_row_ptr[0] >> 1)) < 34);
  if (is_active_ptr_1[0]) {
    vstore2(vload2(0, outputs_ptr + 4), 0, output_ptr + ((((((convert_int(get_local_id(1))) * 64) + (first_line_ptr_3[0] * 16)) + (first_row_ptr[0] * 16)) + ((convert_int(get_local_id(0))) * 2)) + 32));
  }
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 2) + ((first_row_ptr[0] + 3) >> 1)) < 35);
  if (is_active_ptr_1[0]) {
    vstore2(vload2(0, outputs_ptr + 6), 0, output_ptr + ((((((convert_int(get_local_id(1))) * 64) + (first_line_ptr_3[0] * 16)) + (first_row_ptr[0] * 16)) + ((convert_int(get_local_id(0))) * 2)) + 48));
  }
}

