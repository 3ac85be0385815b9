// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict k_ptr, __global int* restrict k_rope_pos_offset_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global int* restrict q_rope_position_ptr, __global half* restrict v_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int kv_indptr_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, int qo_len, float rope_scale, float rope_theta, float sm_scale);
__attribute__((reqd_work_group_size(8, 16, 1)))
__kernel void main_kernel(__global half* restrict k_ptr, __global int* restrict k_rope_pos_offset_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global int* restrict q_rope_position_ptr, __global half* restrict v_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int kv_indptr_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, int qo_len, float rope_scale, float rope_theta, float sm_scale) {
  int sequence_ptr[1];
  int later_sequence_ptr[1];
  int middle_ptr[1];
  bool is_reached_ptr[1];
  int first_token_ptr[1];
  int token_count_ptr[1];
  int first_entry_ptr[1];
  int entry_count_ptr[1];
  int first_row_ptr[1];
  float row_max_ptr[1];
  float row_sum_ptr[4];
  float outputs_ptr[16];
  int iteration_ptr[1];
  __local float frequencies_ptr[16];
  int d_ptr[1];
  __local int ends_ptr[64];
  int first_key_ptr[1];
  int end_ptr[1];
  int own_end_ptr[1];
  __local float workspace_ptr[1280];
  __local int value_lines_ptr[16];
  __local float rescales_ptr[64];
  __local float row_maxes_ptr[64];
  int row_ptr[1];
  int position_ptr[1];
  int key_ptr[1];
  int position_ptr_1[1];
  float scores_ptr[8];
  int steps_ptr[1];
  int k_tile_ptr[1];
  float chunk_ptr[8];
  float angle_ptr[1];
  float turns_ptr[1];
  float angle_ptr_1[1];
  float turns_ptr_1[1];
  float square_ptr[1];
  float angle_ptr_2[1];
  float turns_ptr_2[1];
  float angle_ptr_3[1];
  float turns_ptr_3[1];
  float square_ptr_1[1];
  float chunk_ptr_1[8];
  float angle_ptr_4[1];
  float turns_ptr_4[1];
  float angle_ptr_5[1];
  float turns_ptr_5[1];
  float square_ptr_2[1];
  float angle_ptr_6[1];
  float turns_ptr_6[1];
  float angle_ptr_7[1];
  float turns_ptr_7[1];
  float square_ptr_3[1];
  int step_ptr[1];
  float q_ptr_1[4];
  bool is_active_ptr[1];
  int count_ptr[1];
  int first_ptr[1];
  int line_ptr[1];
  float own_max_ptr[4];
  float combined_ptr[1];
  float rescale_ptr[4];
  float own_row_max_ptr[4];
  float p_ptr[4];
  int steps_ptr_1[1];
  int step_ptr_1[1];
  int lines_ptr[4];
  float p_ptr_1[4];
  float combined_ptr_1[1];
  float rescale_ptr_1[4];
  bool is_active_ptr_1[1];
  sequence_ptr[0] = 0;
  later_sequence_ptr[0] = batch_size;
  #pragma unroll 1
  while (1) {
    if (!(((sequence_ptr[0] + 1) < later_sequence_ptr[0]))) { break; }
    middle_ptr[0] = ((sequence_ptr[0] + later_sequence_ptr[0]) >> 1);
    is_reached_ptr[0] = (((q_indptr_ptr[(middle_ptr[0] + q_indptr_elem_offset)] / 32) + middle_ptr[0]) < (((qo_len / 32) + batch_size) - (convert_int(get_group_id(0)))));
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
  first_entry_ptr[0] = kv_indptr_ptr[(sequence_ptr[0] + kv_indptr_elem_offset)];
  entry_count_ptr[0] = (kv_indptr_ptr[((sequence_ptr[0] + kv_indptr_elem_offset) + 1)] - first_entry_ptr[0]);
  int condval_2;
  if ((((((qo_len / 32) + batch_size) - (q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 32)) - (convert_int(get_group_id(0)))) - sequence_ptr[0]) < 1) {
    condval_2 = (token_count_ptr[0] * 2);
  } else {
    condval_2 = (((((((qo_len / 32) * 64) + (batch_size * 64)) - ((q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 32) * 64)) - ((convert_int(get_group_id(0))) * 64)) - (sequence_ptr[0] * 64)) - 64);
  }
  first_row_ptr[0] = condval_2;
  row_max_ptr[0] = -1.000000e+30f;
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    row_sum_ptr[unroll_i] = 0.000000e+00f;
  }
  #pragma unroll
  for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      outputs_ptr[((unroll_i_1 * 4) + unroll_i_2)] = 0.000000e+00f;
    }
  }
  iteration_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((iteration_ptr[0] < (((143 - (convert_int(get_local_id(0)))) - ((convert_int(get_local_id(1))) * 8)) >> 7)))) { break; }
    d_ptr[0] = (((iteration_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))));
    frequencies_ptr[d_ptr[0]] = pow(rope_theta, ((convert_float(((d_ptr[0] & 15) * 2))) / 3.200000e+01f));
    iteration_ptr[0] = (iteration_ptr[0] + 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 8) {
    int condval_3;
    if (0 < causal) {
      condval_3 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2)) - 1), (int)0)), (int)0);
    } else {
      condval_3 = entry_count_ptr[0];
    }
    ends_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  first_key_ptr[0] = 0;
  int condval_4;
  if (0 < causal) {
    condval_4 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - ((first_row_ptr[0] + 63) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_4 = entry_count_ptr[0];
  }
  end_ptr[0] = condval_4;
  int condval_5;
  if (first_row_ptr[0] < (token_count_ptr[0] * 2)) {
    condval_5 = end_ptr[0];
  } else {
    condval_5 = 0;
  }
  end_ptr[0] = condval_5;
  int condval_6;
  if (0 < causal) {
    condval_6 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 3) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_6 = entry_count_ptr[0];
  }
  own_end_ptr[0] = select(0, condval_6, (convert_int(((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) < (token_count_ptr[0] * 2)))));
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < end_ptr[0]))) { break; }
    row_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 7) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))), (int)((token_count_ptr[0] * 2) - 1));
    position_ptr[0] = q_rope_position_ptr[(((row_ptr[0] / 2) + first_token_ptr[0]) + q_rope_position_elem_offset)];
    row_ptr[0] = ((((first_token_ptr[0] * 16) + ((row_ptr[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr[0] * 4));
    key_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 1) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1));
    position_ptr_1[0] = (k_rope_pos_offset_ptr[(sequence_ptr[0] + k_rope_pos_offset_elem_offset)] + key_ptr[0]);
    key_ptr[0] = (((first_entry_ptr[0] * 8) + (key_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
    #pragma unroll
    for (int unroll_i_3 = 0; unroll_i_3 < 4; ++unroll_i_3) {
      scores_ptr[(unroll_i_3 * 2)] = 0.000000e+00f;
      scores_ptr[((unroll_i_3 * 2) + 1)] = 0.000000e+00f;
    }
    steps_ptr[0] = select(0, 2, (convert_int((0 < (own_end_ptr[0] - first_key_ptr[0])))));
    k_tile_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 2))) { break; }
      vstore4(vload_half4((convert_int(min((uint)(convert_uint((((row_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + ((convert_int(get_local_id(1))) >> 3)))), (uint)(uint)536870910))), ((__global half *)q_ptr + 0)), 0, chunk_ptr + 0);
      vstore4(vload_half4((convert_int(min((uint)(convert_uint(((((row_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + ((convert_int(get_local_id(1))) >> 3)) + 4))), (uint)(uint)536870910))), ((__global half *)q_ptr + 0)), 0, chunk_ptr + 4);
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 3) * 4))]);
      turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 3) * 4))]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[4]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 3) * 4))]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 3) * 4))]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[0]));
      chunk_ptr[0] = angle_ptr[0];
      chunk_ptr[4] = angle_ptr_2[0];
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 1) & 15)]);
      turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 1) & 15)]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[5]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 1) & 15)]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 1) & 15)]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[1]));
      chunk_ptr[1] = angle_ptr[0];
      chunk_ptr[5] = angle_ptr_2[0];
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 2) & 15)]);
      turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 2) & 15)]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[6]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 2) & 15)]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 2) & 15)]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[2]));
      chunk_ptr[2] = angle_ptr[0];
      chunk_ptr[6] = angle_ptr_2[0];
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 3) & 15)]);
      turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 3) & 15)]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[7]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 3) & 15)]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 3) * 4)) + 3) & 15)]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[3]));
      chunk_ptr[3] = angle_ptr[0];
      chunk_ptr[7] = angle_ptr_2[0];
      vstore4(vload_half4((convert_int(min((uint)(convert_uint((((key_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + (((convert_int(get_local_id(1))) & 3) >> 1)))), (uint)(uint)536870910))), ((__global half *)k_ptr + 0)), 0, chunk_ptr_1 + 0);
      vstore4(vload_half4((convert_int(min((uint)(convert_uint(((((key_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + (((convert_int(get_local_id(1))) & 3) >> 1)) + 4))), (uint)(uint)536870910))), ((__global half *)k_ptr + 0)), 0, chunk_ptr_1 + 4);
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4))]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4))]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[4]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4))]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4))]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[0]));
      chunk_ptr_1[0] = angle_ptr_4[0];
      chunk_ptr_1[4] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 1) & 15)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 1) & 15)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[5]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 1) & 15)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 1) & 15)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[1]));
      chunk_ptr_1[1] = angle_ptr_4[0];
      chunk_ptr_1[5] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 2) & 15)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 2) & 15)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[6]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 2) & 15)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 2) & 15)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[2]));
      chunk_ptr_1[2] = angle_ptr_4[0];
      chunk_ptr_1[6] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 3) & 15)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 3) & 15)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[7]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 3) & 15)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + ((((convert_int(get_local_id(1))) & 3) >> 1) * 4)) + 3) & 15)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[3]));
      chunk_ptr_1[3] = angle_ptr_4[0];
      chunk_ptr_1[7] = angle_ptr_6[0];
      barrier(CLK_LOCAL_MEM_FENCE);
      #pragma unroll
      for (int unroll_d = 0; unroll_d < 8; ++unroll_d) {
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 3) * 640) + (unroll_d * 80)) + (((convert_int(get_local_id(1))) & 7) * 8)) + (convert_int(get_local_id(0))))] = chunk_ptr[unroll_d];
      }
      if ((convert_int(get_local_id(1))) < 4) {
        #pragma unroll
        for (int unroll_d_1 = 0; unroll_d_1 < 8; ++unroll_d_1) {
          workspace_ptr[(((((((convert_int(get_local_id(1))) >> 1) * 640) + (unroll_d_1 * 80)) + (((convert_int(get_local_id(1))) & 1) * 8)) + (convert_int(get_local_id(0)))) + 64)] = chunk_ptr_1[unroll_d_1];
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      step_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr[0] < steps_ptr[0]))) { break; }
        vstore4(vload4(0, workspace_ptr + ((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4))), 0, q_ptr_1 + 0);
        float2 k = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 64));
        #pragma unroll
        for (int unroll_r = 0; unroll_r < 4; ++unroll_r) {
          vstore2((vload2(0, scores_ptr + (unroll_r * 2)) + (k * ((float2)(q_ptr_1[unroll_r])))), 0, scores_ptr + (unroll_r * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 80)), 0, q_ptr_1 + 0);
        float2 k_1 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 144));
        #pragma unroll
        for (int unroll_r_1 = 0; unroll_r_1 < 4; ++unroll_r_1) {
          vstore2((vload2(0, scores_ptr + (unroll_r_1 * 2)) + (k_1 * ((float2)(q_ptr_1[unroll_r_1])))), 0, scores_ptr + (unroll_r_1 * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 160)), 0, q_ptr_1 + 0);
        float2 k_2 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 224));
        #pragma unroll
        for (int unroll_r_2 = 0; unroll_r_2 < 4; ++unroll_r_2) {
          vstore2((vload2(0, scores_ptr + (unroll_r_2 * 2)) + (k_2 * ((float2)(q_ptr_1[unroll_r_2])))), 0, scores_ptr + (unroll_r_2 * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 240)), 0, q_ptr_1 + 0);
        float2 k_3 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 304));
        #pragma unroll
        for (int unroll_r_3 = 0; unroll_r_3 < 4; ++unroll_r_3) {
          vstore2((vload2(0, scores_ptr + (unroll_r_3 * 2)) + (k_3 * ((float2)(q_ptr_1[unroll_r_3])))), 0, scores_ptr + (unroll_r_3 * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 320)), 0, q_ptr_1 + 0);
        float2 k_4 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 384));
        #pragma unroll
        for (int unroll_r_4 = 0; unroll_r_4 < 4; ++unroll_r_4) {
          vstore2((vload2(0, scores_ptr + (unroll_r_4 * 2)) + (k_4 * ((float2)(q_ptr_1[unroll_r_4])))), 0, scores_ptr + (unroll_r_4 * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 400)), 0, q_ptr_1 + 0);
        float2 k_5 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 464));
        #pragma unroll
        for (int unroll_r_5 = 0; unroll_r_5 < 4; ++unroll_r_5) {
          vstore2((vload2(0, scores_ptr + (unroll_r_5 * 2)) + (k_5 * ((float2)(q_ptr_1[unroll_r_5])))), 0, scores_ptr + (unroll_r_5 * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 480)), 0, q_ptr_1 + 0);
        float2 k_6 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 544));
        #pragma unroll
        for (int unroll_r_6 = 0; unroll_r_6 < 4; ++unroll_r_6) {
          vstore2((vload2(0, scores_ptr + (unroll_r_6 * 2)) + (k_6 * ((float2)(q_ptr_1[unroll_r_6])))), 0, scores_ptr + (unroll_r_6 * 2));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(1))) * 4)) + 560)), 0, q_ptr_1 + 0);
        float2 k_7 = vload2(0, workspace_ptr + (((step_ptr[0] * 640) + ((convert_int(get_local_id(0))) * 2)) + 624));
        #pragma unroll
        for (int unroll_r_7 = 0; unroll_r_7 < 4; ++unroll_r_7) {
          vstore2((vload2(0, scores_ptr + (unroll_r_7 * 2)) + (k_7 * ((float2)(q_ptr_1[unroll_r_7])))), 0, scores_ptr + (unroll_r_7 * 2));
        }
        step_ptr[0] = (step_ptr[0] + 1);
      }
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
    }
    #pragma unroll
    for (int unroll_i_4 = 0; unroll_i_4 < 8; ++unroll_i_4) {
      scores_ptr[unroll_i_4] = (scores_ptr[unroll_i_4] * (sm_scale * 1.442695e+00f));
    }
    is_active_ptr[0] = (ends_ptr[((convert_int(get_local_id(1))) * 4)] < (first_key_ptr[0] + 16));
    if (is_active_ptr[0]) {
      #pragma unroll
      for (int unroll_r_8 = 0; unroll_r_8 < 4; ++unroll_r_8) {
        count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 4) + unroll_r_8)];
        first_ptr[0] = (((convert_int(get_local_id(0))) * 2) + first_key_ptr[0]);
        float condval_7;
        if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
          condval_7 = scores_ptr[(unroll_r_8 * 2)];
        } else {
          condval_7 = -2.000000e+30f;
        }
        scores_ptr[(unroll_r_8 * 2)] = condval_7;
        float condval_8;
        if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
          condval_8 = scores_ptr[((unroll_r_8 * 2) + 1)];
        } else {
          condval_8 = -2.000000e+30f;
        }
        scores_ptr[((unroll_r_8 * 2) + 1)] = condval_8;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 2) {
      line_ptr[0] = (((min((int)((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1)) * 8) + (first_entry_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
      value_lines_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = line_ptr[0];
    }
    #pragma unroll
    for (int unroll_r_9 = 0; unroll_r_9 < 4; ++unroll_r_9) {
      own_max_ptr[unroll_r_9] = max((float)scores_ptr[(unroll_r_9 * 2)], (float)scores_ptr[((unroll_r_9 * 2) + 1)]);
    }
    vstore4(vload4(0, own_max_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 4)));
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 8) {
      combined_ptr[0] = max((float)max((float)max((float)workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)])));
      combined_ptr[0] = max((float)row_max_ptr[0], (float)combined_ptr[0]);
      rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = exp2((row_max_ptr[0] - combined_ptr[0]));
      row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr[0];
      row_max_ptr[0] = combined_ptr[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 4)), 0, rescale_ptr + 0);
    #pragma unroll
    for (int unroll_r_10 = 0; unroll_r_10 < 4; ++unroll_r_10) {
      vstore4((vload4(0, outputs_ptr + (unroll_r_10 * 4)) * ((float4)(rescale_ptr[unroll_r_10]))), 0, outputs_ptr + (unroll_r_10 * 4));
    }
    vstore4(vload4(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 4)), 0, own_row_max_ptr + 0);
    #pragma unroll
    for (int unroll_r_11 = 0; unroll_r_11 < 4; ++unroll_r_11) {
      scores_ptr[(unroll_r_11 * 2)] = native_exp2((scores_ptr[(unroll_r_11 * 2)] - own_row_max_ptr[unroll_r_11]));
      scores_ptr[((unroll_r_11 * 2) + 1)] = native_exp2((scores_ptr[((unroll_r_11 * 2) + 1)] - own_row_max_ptr[unroll_r_11]));
      row_sum_ptr[unroll_r_11] = ((row_sum_ptr[unroll_r_11] * rescale_ptr[unroll_r_11]) + (scores_ptr[(unroll_r_11 * 2)] + scores_ptr[((unroll_r_11 * 2) + 1)]));
    }
    #pragma unroll
    for (int unroll_r_12 = 0; unroll_r_12 < 4; ++unroll_r_12) {
      p_ptr[unroll_r_12] = scores_ptr[(unroll_r_12 * 2)];
    }
    vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 128) + ((convert_int(get_local_id(1))) * 4)));
    #pragma unroll
    for (int unroll_r_13 = 0; unroll_r_13 < 4; ++unroll_r_13) {
      p_ptr[unroll_r_13] = scores_ptr[((unroll_r_13 * 2) + 1)];
    }
    vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 128) + ((convert_int(get_local_id(1))) * 4)) + 64));
    barrier(CLK_LOCAL_MEM_FENCE);
    steps_ptr_1[0] = ((max((int)min((int)(own_end_ptr[0] - first_key_ptr[0]), (int)16), (int)0) + 3) >> 2);
    step_ptr_1[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr_1[0] < steps_ptr_1[0]))) { break; }
      vstore4(vload4(0, value_lines_ptr + (step_ptr_1[0] * 4)), 0, lines_ptr + 0);
      #pragma unroll
      for (int unroll_key = 0; unroll_key < 4; ++unroll_key) {
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + (unroll_key * 64)) + ((convert_int(get_local_id(1))) * 4))), 0, p_ptr_1 + 0);
        float4 v = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[unroll_key] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)v_ptr + 0));
        #pragma unroll
        for (int unroll_r_14 = 0; unroll_r_14 < 4; ++unroll_r_14) {
          vstore4((vload4(0, outputs_ptr + (unroll_r_14 * 4)) + (v * ((float4)(p_ptr_1[unroll_r_14])))), 0, outputs_ptr + (unroll_r_14 * 4));
        }
      }
      step_ptr_1[0] = (step_ptr_1[0] + 1);
    }
    first_key_ptr[0] = (first_key_ptr[0] + 16);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, row_sum_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 8) {
    combined_ptr_1[0] = (((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)])));
    float condval_9;
    if (combined_ptr_1[0] == 0.000000e+00f) {
      condval_9 = combined_ptr_1[0];
    } else {
      condval_9 = (1.000000e+00f / combined_ptr_1[0]);
    }
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_9;
    if (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) < (token_count_ptr[0] * 2)) {
      float condval_10;
      if (combined_ptr_1[0] == 0.000000e+00f) {
        condval_10 = -5.000000e+04f;
      } else {
        condval_10 = (row_max_ptr[0] + log2(combined_ptr_1[0]));
      }
      lse_ptr[(((((((convert_int(get_local_id(1))) * 8) + (first_token_ptr[0] * 4)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2) * 2)) + ((convert_int(get_group_id(1))) * 2)) + first_row_ptr[0]) + (convert_int(get_local_id(0))))] = condval_10;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 4)), 0, rescale_ptr_1 + 0);
  #pragma unroll
  for (int unroll_r_15 = 0; unroll_r_15 < 4; ++unroll_r_15) {
    vstore4((vload4(0, outputs_ptr + (unroll_r_15 * 4)) * ((float4)(rescale_ptr_1[unroll_r_15]))), 0, outputs_ptr + (unroll_r_15 * 4));
  }
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 0), 0, ((__global half *)output_ptr + ((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4))));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 1) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 4), 0, ((__global half *)output_ptr + (((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + ((((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 1) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 32)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 2) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 8), 0, ((__global half *)output_ptr + (((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + ((((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 2) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 64)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 3) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 12), 0, ((__global half *)output_ptr + (((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + ((((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 3) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 96)));
  }
}

// Function: main_kernel_1
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel_1(__global half* restrict k_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global half* restrict v_ptr, int batch_size, int causal, int kv_indptr_elem_offset, int q_indptr_elem_offset, int qo_len, float sm_scale);
__attribute__((reqd_work_group_size(8, 16, 1)))
__kernel void main_kernel_1(__global half* restrict k_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global half* restrict v_ptr, int batch_size, int causal, int kv_indptr_elem_offset, int q_indptr_elem_offset, int qo_len, float sm_scale) {
  int sequence_ptr[1];
  int later_sequence_ptr[1];
  int middle_ptr[1];
  bool is_reached_ptr[1];
  int first_token_ptr[1];
  int token_count_ptr[1];
  int first_entry_ptr[1];
  int entry_count_ptr[1];
  int first_row_ptr[1];
  float row_max_ptr[1];
  float row_sum_ptr[4];
  float outputs_ptr[16];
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
  float q_ptr_1[4];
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
  float rescale_ptr_1[4];
  bool is_active_ptr_1[1];
  sequence_ptr[0] = 0;
  later_sequence_ptr[0] = batch_size;
  #pragma unroll 1
  while (1) {
    if (!(((sequence_ptr[0] + 1) < later_sequence_ptr[0]))) { break; }
    middle_ptr[0] = ((sequence_ptr[0] + later_sequence_ptr[0]) >> 1);
    is_reached_ptr[0] = (((q_indptr_ptr[(middle_ptr[0] + q_indptr_elem_offset)] / 32) + middle_ptr[0]) < (((qo_len / 32) + batch_size) - (convert_int(get_group_id(0)))));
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
  first_entry_ptr[0] = kv_indptr_ptr[(sequence_ptr[0] + kv_indptr_elem_offset)];
  entry_count_ptr[0] = (kv_indptr_ptr[((sequence_ptr[0] + kv_indptr_elem_offset) + 1)] - first_entry_ptr[0]);
  int condval_2;
  if ((((((qo_len / 32) + batch_size) - (q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 32)) - (convert_int(get_group_id(0)))) - sequence_ptr[0]) < 1) {
    condval_2 = (token_count_ptr[0] * 2);
  } else {
    condval_2 = (((((((qo_len / 32) * 64) + (batch_size * 64)) - ((q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 32) * 64)) - ((convert_int(get_group_id(0))) * 64)) - (sequence_ptr[0] * 64)) - 64);
  }
  first_row_ptr[0] = condval_2;
  row_max_ptr[0] = -1.000000e+30f;
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    row_sum_ptr[unroll_i] = 0.000000e+00f;
  }
  #pragma unroll
  for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      outputs_ptr[((unroll_i_1 * 4) + unroll_i_2)] = 0.000000e+00f;
    }
  }
  if ((convert_int(get_local_id(1))) < 8) {
    int condval_3;
    if (0 < causal) {
      condval_3 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2)) - 1), (int)0)), (int)0);
    } else {
      condval_3 = entry_count_ptr[0];
    }
    ends_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  first_key_ptr[0] = 0;
  int condval_4;
  if (0 < causal) {
    condval_4 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - ((first_row_ptr[0] + 63) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_4 = entry_count_ptr[0];
  }
  end_ptr[0] = condval_4;
  int condval_5;
  if (first_row_ptr[0] < (token_count_ptr[0] * 2)) {
    condval_5 = end_ptr[0];
  } else {
    condval_5 = 0;
  }
  end_ptr[0] = condval_5;
  int condval_6;
  if (0 < causal) {
    condval_6 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 3) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_6 = entry_count_ptr[0];
  }
  own_end_ptr[0] = select(0, condval_6, (convert_int(((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) < (token_count_ptr[0] * 2)))));
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < end_ptr[0]))) { break; }
    row_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 7) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))), (int)((token_count_ptr[0] * 2) - 1));
    row_ptr[0] = ((((first_token_ptr[0] * 16) + ((row_ptr[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr[0] * 4));
    key_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 3) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1));
    key_ptr[0] = (((first_entry_ptr[0] * 8) + (key_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
    #pragma unroll
    for (int unroll_i_3 = 0; unroll_i_3 < 4; ++unroll_i_3) {
      #pragma unroll
      for (int unroll_i_4 = 0; unroll_i_4 < 4; ++unroll_i_4) {
        scores_ptr[((unroll_i_3 * 4) + unroll_i_4)] = 0.000000e+00f;
      }
    }
    steps_ptr[0] = select(0, 2, (convert_int((0 < (own_end_ptr[0] - first_key_ptr[0])))));
    k_tile_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 2))) { break; }
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((k_tile_ptr[0] * 2) + ((convert_int(get_local_id(1))) >> 3)) + row_ptr[0]))), (uint)(uint)268435454))), ((__global half *)q_ptr + 0)), 0, chunk_ptr + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((k_tile_ptr[0] * 2) + (((convert_int(get_local_id(1))) & 7) >> 2)) + key_ptr[0]))), (uint)(uint)268435454))), ((__global half *)k_ptr + 0)), 0, chunk_ptr_1 + 0);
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
      step_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr[0] < steps_ptr[0]))) { break; }
        vstore4(vload4(0, workspace_ptr + ((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4))), 0, q_ptr_1 + 0);
        float4 k = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 64));
        #pragma unroll
        for (int unroll_r = 0; unroll_r < 4; ++unroll_r) {
          vstore4((vload4(0, scores_ptr + (unroll_r * 4)) + (k * ((float4)(q_ptr_1[unroll_r])))), 0, scores_ptr + (unroll_r * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 96)), 0, q_ptr_1 + 0);
        float4 k_1 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 160));
        #pragma unroll
        for (int unroll_r_1 = 0; unroll_r_1 < 4; ++unroll_r_1) {
          vstore4((vload4(0, scores_ptr + (unroll_r_1 * 4)) + (k_1 * ((float4)(q_ptr_1[unroll_r_1])))), 0, scores_ptr + (unroll_r_1 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 192)), 0, q_ptr_1 + 0);
        float4 k_2 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 256));
        #pragma unroll
        for (int unroll_r_2 = 0; unroll_r_2 < 4; ++unroll_r_2) {
          vstore4((vload4(0, scores_ptr + (unroll_r_2 * 4)) + (k_2 * ((float4)(q_ptr_1[unroll_r_2])))), 0, scores_ptr + (unroll_r_2 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 288)), 0, q_ptr_1 + 0);
        float4 k_3 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 352));
        #pragma unroll
        for (int unroll_r_3 = 0; unroll_r_3 < 4; ++unroll_r_3) {
          vstore4((vload4(0, scores_ptr + (unroll_r_3 * 4)) + (k_3 * ((float4)(q_ptr_1[unroll_r_3])))), 0, scores_ptr + (unroll_r_3 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 384)), 0, q_ptr_1 + 0);
        float4 k_4 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 448));
        #pragma unroll
        for (int unroll_r_4 = 0; unroll_r_4 < 4; ++unroll_r_4) {
          vstore4((vload4(0, scores_ptr + (unroll_r_4 * 4)) + (k_4 * ((float4)(q_ptr_1[unroll_r_4])))), 0, scores_ptr + (unroll_r_4 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 480)), 0, q_ptr_1 + 0);
        float4 k_5 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 544));
        #pragma unroll
        for (int unroll_r_5 = 0; unroll_r_5 < 4; ++unroll_r_5) {
          vstore4((vload4(0, scores_ptr + (unroll_r_5 * 4)) + (k_5 * ((float4)(q_ptr_1[unroll_r_5])))), 0, scores_ptr + (unroll_r_5 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 576)), 0, q_ptr_1 + 0);
        float4 k_6 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 640));
        #pragma unroll
        for (int unroll_r_6 = 0; unroll_r_6 < 4; ++unroll_r_6) {
          vstore4((vload4(0, scores_ptr + (unroll_r_6 * 4)) + (k_6 * ((float4)(q_ptr_1[unroll_r_6])))), 0, scores_ptr + (unroll_r_6 * 4));
        }
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(1))) * 4)) + 672)), 0, q_ptr_1 + 0);
        float4 k_7 = vload4(0, workspace_ptr + (((step_ptr[0] * 768) + ((convert_int(get_local_id(0))) * 4)) + 736));
        #pragma unroll
        for (int unroll_r_7 = 0; unroll_r_7 < 4; ++unroll_r_7) {
          vstore4((vload4(0, scores_ptr + (unroll_r_7 * 4)) + (k_7 * ((float4)(q_ptr_1[unroll_r_7])))), 0, scores_ptr + (unroll_r_7 * 4));
        }
        step_ptr[0] = (step_ptr[0] + 1);
      }
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
    }
    #pragma unroll
    for (int unroll_i_5 = 0; unroll_i_5 < 16; ++unroll_i_5) {
      scores_ptr[unroll_i_5] = (scores_ptr[unroll_i_5] * (sm_scale * 1.442695e+00f));
    }
    is_active_ptr[0] = (ends_ptr[((convert_int(get_local_id(1))) * 4)] < (first_key_ptr[0] + 32));
    if (is_active_ptr[0]) {
      #pragma unroll
      for (int unroll_r_8 = 0; unroll_r_8 < 4; ++unroll_r_8) {
        count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 4) + unroll_r_8)];
        first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
        float condval_7;
        if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
          condval_7 = scores_ptr[(unroll_r_8 * 4)];
        } else {
          condval_7 = -2.000000e+30f;
        }
        scores_ptr[(unroll_r_8 * 4)] = condval_7;
        float condval_8;
        if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
          condval_8 = scores_ptr[((unroll_r_8 * 4) + 1)];
        } else {
          condval_8 = -2.000000e+30f;
        }
        scores_ptr[((unroll_r_8 * 4) + 1)] = condval_8;
        float condval_9;
        if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
          condval_9 = scores_ptr[((unroll_r_8 * 4) + 2)];
        } else {
          condval_9 = -2.000000e+30f;
        }
        scores_ptr[((unroll_r_8 * 4) + 2)] = condval_9;
        float condval_10;
        if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
          condval_10 = scores_ptr[((unroll_r_8 * 4) + 3)];
        } else {
          condval_10 = -2.000000e+30f;
        }
        scores_ptr[((unroll_r_8 * 4) + 3)] = condval_10;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      line_ptr[0] = (((min((int)((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1)) * 8) + (first_entry_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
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
      rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = exp2((row_max_ptr[0] - combined_ptr[0]));
      row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr[0];
      row_max_ptr[0] = combined_ptr[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 4)), 0, rescale_ptr + 0);
    #pragma unroll
    for (int unroll_r_10 = 0; unroll_r_10 < 4; ++unroll_r_10) {
      vstore4((vload4(0, outputs_ptr + (unroll_r_10 * 4)) * ((float4)(rescale_ptr[unroll_r_10]))), 0, outputs_ptr + (unroll_r_10 * 4));
    }
    vstore4(vload4(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 4)), 0, own_row_max_ptr + 0);
    #pragma unroll
    for (int unroll_r_11 = 0; unroll_r_11 < 4; ++unroll_r_11) {
      scores_ptr[(unroll_r_11 * 4)] = native_exp2((scores_ptr[(unroll_r_11 * 4)] - own_row_max_ptr[unroll_r_11]));
      scores_ptr[((unroll_r_11 * 4) + 1)] = native_exp2((scores_ptr[((unroll_r_11 * 4) + 1)] - own_row_max_ptr[unroll_r_11]));
      scores_ptr[((unroll_r_11 * 4) + 2)] = native_exp2((scores_ptr[((unroll_r_11 * 4) + 2)] - own_row_max_ptr[unroll_r_11]));
      scores_ptr[((unroll_r_11 * 4) + 3)] = native_exp2((scores_ptr[((unroll_r_11 * 4) + 3)] - own_row_max_ptr[unroll_r_11]));
      row_sum_ptr[unroll_r_11] = ((row_sum_ptr[unroll_r_11] * rescale_ptr[unroll_r_11]) + ((scores_ptr[(unroll_r_11 * 4)] + scores_ptr[((unroll_r_11 * 4) + 1)]) + (scores_ptr[((unroll_r_11 * 4) + 2)] + scores_ptr[((unroll_r_11 * 4) + 3)])));
    }
    part_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr[0] < 2))) { break; }
      if (((convert_int(get_local_id(0))) >> 2) == part_ptr[0]) {
        #pragma unroll
        for (int unroll_key = 0; unroll_key < 4; ++unroll_key) {
          #pragma unroll
          for (int unroll_r_12 = 0; unroll_r_12 < 4; ++unroll_r_12) {
            p_ptr[unroll_r_12] = scores_ptr[((unroll_r_12 * 4) + unroll_key)];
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
          float4 v = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[unroll_key_1] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)v_ptr + 0));
          #pragma unroll
          for (int unroll_r_13 = 0; unroll_r_13 < 4; ++unroll_r_13) {
            vstore4((vload4(0, outputs_ptr + (unroll_r_13 * 4)) + (v * ((float4)(p_ptr_1[unroll_r_13])))), 0, outputs_ptr + (unroll_r_13 * 4));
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
    float condval_11;
    if (combined_ptr_1[0] == 0.000000e+00f) {
      condval_11 = combined_ptr_1[0];
    } else {
      condval_11 = (1.000000e+00f / combined_ptr_1[0]);
    }
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_11;
    if (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) < (token_count_ptr[0] * 2)) {
      float condval_12;
      if (combined_ptr_1[0] == 0.000000e+00f) {
        condval_12 = -5.000000e+04f;
      } else {
        condval_12 = (row_max_ptr[0] + log2(combined_ptr_1[0]));
      }
      lse_ptr[(((((((convert_int(get_local_id(1))) * 8) + (first_token_ptr[0] * 4)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2) * 2)) + ((convert_int(get_group_id(1))) * 2)) + first_row_ptr[0]) + (convert_int(get_local_id(0))))] = condval_12;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 4)), 0, rescale_ptr_1 + 0);
  #pragma unroll
  for (int unroll_r_14 = 0; unroll_r_14 < 4; ++unroll_r_14) {
    vstore4((vload4(0, outputs_ptr + (unroll_r_14 * 4)) * ((float4)(rescale_ptr_1[unroll_r_14]))), 0, outputs_ptr + (unroll_r_14 * 4));
  }
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 0), 0, ((__global half *)output_ptr + ((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4))));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 1) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 4), 0, ((__global half *)output_ptr + (((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + ((((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 1) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 32)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 2) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 8), 0, ((__global half *)output_ptr + (((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + ((((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 2) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 64)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 3) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 12), 0, ((__global half *)output_ptr + (((((((first_token_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 128)) + ((((((convert_int(get_local_id(1))) * 4) + first_row_ptr[0]) + 3) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 96)));
  }
}

