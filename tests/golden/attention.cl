// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict k_ptr, __global int* restrict k_rope_pos_offset_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global int* restrict q_rope_position_ptr, __global half* restrict v_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int kv_indptr_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, int qo_len, float rope_scale, float rope_theta, float sm_scale);
__kernel void main_kernel_1(__global half* restrict k_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global half* restrict v_ptr, int batch_size, int causal, int kv_indptr_elem_offset, int q_indptr_elem_offset, int qo_len, float sm_scale);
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
  float row_sum_ptr[8];
  float outputs_ptr[16];
  int iteration_ptr[1];
  __local float frequencies_ptr[16];
  int d_ptr[1];
  __local int ends_ptr[64];
  int first_key_ptr[1];
  int end_ptr[1];
  int own_end_ptr[1];
  __local float workspace_ptr[2048];
  __local int value_lines_ptr[64];
  __local float rescales_ptr[64];
  __local float row_maxes_ptr[64];
  int row_ptr[1];
  int position_ptr[1];
  int key_ptr[1];
  int position_ptr_1[1];
  float scores_ptr[32];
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
  float q_ptr_1[8];
  bool is_active_ptr[1];
  int count_ptr[1];
  int first_ptr[1];
  int line_ptr[1];
  float own_max_ptr[8];
  float combined_ptr[1];
  float rescale_ptr[8];
  float own_row_max_ptr[8];
  int part_ptr[1];
  float p_ptr[8];
  int steps_ptr_1[1];
  int step_ptr_1[1];
  int lines_ptr[4];
  float p_ptr_1[8];
  float combined_ptr_1[1];
  float rescale_ptr_1[8];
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
  row_sum_ptr[0] = 0.000000e+00f;
  row_sum_ptr[1] = 0.000000e+00f;
  row_sum_ptr[2] = 0.000000e+00f;
  row_sum_ptr[3] = 0.000000e+00f;
  row_sum_ptr[4] = 0.000000e+00f;
  row_sum_ptr[5] = 0.000000e+00f;
  row_sum_ptr[6] = 0.000000e+00f;
  row_sum_ptr[7] = 0.000000e+00f;
  outputs_ptr[0] = 0.000000e+00f;
  outputs_ptr[1] = 0.000000e+00f;
  outputs_ptr[2] = 0.000000e+00f;
  outputs_ptr[3] = 0.000000e+00f;
  outputs_ptr[4] = 0.000000e+00f;
  outputs_ptr[5] = 0.000000e+00f;
  outputs_ptr[6] = 0.000000e+00f;
  outputs_ptr[7] = 0.000000e+00f;
  outputs_ptr[8] = 0.000000e+00f;
  outputs_ptr[9] = 0.000000e+00f;
  outputs_ptr[10] = 0.000000e+00f;
  outputs_ptr[11] = 0.000000e+00f;
  outputs_ptr[12] = 0.000000e+00f;
  outputs_ptr[13] = 0.000000e+00f;
  outputs_ptr[14] = 0.000000e+00f;
  outputs_ptr[15] = 0.000000e+00f;
  iteration_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((iteration_ptr[0] < (((143 - (convert_int(get_local_id(0)))) - ((convert_int(get_local_id(1))) * 16)) >> 7)))) { break; }
    d_ptr[0] = (((iteration_ptr[0] * 128) + ((convert_int(get_local_id(1))) * 16)) + (convert_int(get_local_id(0))));
    frequencies_ptr[d_ptr[0]] = pow(rope_theta, ((convert_float(((d_ptr[0] & 15) * 2))) / 3.200000e+01f));
    iteration_ptr[0] = (iteration_ptr[0] + 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    int condval_3;
    if (0 < causal) {
      condval_3 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 16) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2)) - 1), (int)0)), (int)0);
    } else {
      condval_3 = entry_count_ptr[0];
    }
    ends_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))] = condval_3;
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
    condval_6 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 7) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_6 = entry_count_ptr[0];
  }
  own_end_ptr[0] = select(0, condval_6, (convert_int(((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) < (token_count_ptr[0] * 2)))));
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < end_ptr[0]))) { break; }
    row_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 3) * 16) + first_row_ptr[0]) + (convert_int(get_local_id(0)))), (int)((token_count_ptr[0] * 2) - 1));
    position_ptr[0] = q_rope_position_ptr[(((row_ptr[0] / 2) + first_token_ptr[0]) + q_rope_position_elem_offset)];
    row_ptr[0] = ((((first_token_ptr[0] * 16) + ((row_ptr[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr[0] * 4));
    key_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 3) * 16) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1));
    position_ptr_1[0] = (k_rope_pos_offset_ptr[(sequence_ptr[0] + k_rope_pos_offset_elem_offset)] + key_ptr[0]);
    key_ptr[0] = (((first_entry_ptr[0] * 8) + (key_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
    scores_ptr[0] = 0.000000e+00f;
    scores_ptr[1] = 0.000000e+00f;
    scores_ptr[2] = 0.000000e+00f;
    scores_ptr[3] = 0.000000e+00f;
    scores_ptr[4] = 0.000000e+00f;
    scores_ptr[5] = 0.000000e+00f;
    scores_ptr[6] = 0.000000e+00f;
    scores_ptr[7] = 0.000000e+00f;
    scores_ptr[8] = 0.000000e+00f;
    scores_ptr[9] = 0.000000e+00f;
    scores_ptr[10] = 0.000000e+00f;
    scores_ptr[11] = 0.000000e+00f;
    scores_ptr[12] = 0.000000e+00f;
    scores_ptr[13] = 0.000000e+00f;
    scores_ptr[14] = 0.000000e+00f;
    scores_ptr[15] = 0.000000e+00f;
    scores_ptr[16] = 0.000000e+00f;
    scores_ptr[17] = 0.000000e+00f;
    scores_ptr[18] = 0.000000e+00f;
    scores_ptr[19] = 0.000000e+00f;
    scores_ptr[20] = 0.000000e+00f;
    scores_ptr[21] = 0.000000e+00f;
    scores_ptr[22] = 0.000000e+00f;
    scores_ptr[23] = 0.000000e+00f;
    scores_ptr[24] = 0.000000e+00f;
    scores_ptr[25] = 0.000000e+00f;
    scores_ptr[26] = 0.000000e+00f;
    scores_ptr[27] = 0.000000e+00f;
    scores_ptr[28] = 0.000000e+00f;
    scores_ptr[29] = 0.000000e+00f;
    scores_ptr[30] = 0.000000e+00f;
    scores_ptr[31] = 0.000000e+00f;
    steps_ptr[0] = select(0, 2, (convert_int((0 < (own_end_ptr[0] - first_key_ptr[0])))));
    k_tile_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 2))) { break; }
      vstore4(vload_half4((convert_int(min((uint)(convert_uint((((row_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + ((convert_int(get_local_id(1))) >> 2)))), (uint)(uint)536870910))), ((__global half *)q_ptr + 0)), 0, chunk_ptr + 0);
      vstore4(vload_half4((convert_int(min((uint)(convert_uint(((((row_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + ((convert_int(get_local_id(1))) >> 2)) + 4))), (uint)(uint)536870910))), ((__global half *)q_ptr + 0)), 0, chunk_ptr + 4);
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr[0] = rint((angle_ptr[0] * 1.591549e-01f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 1.935307e-03f));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * 1.591549e-01f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 1.935307e-03f));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr[0]) + 4.779477e-14f) * angle_ptr[0]) + -1.147075e-11f) * angle_ptr[0]) + 2.087676e-09f) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + 2.480159e-05f) * angle_ptr[0]) + -1.388889e-03f) * angle_ptr[0]) + 4.166667e-02f) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + 2.811457e-15f) * square_ptr[0]) + -7.647164e-13f) * square_ptr[0]) + 1.605904e-10f) * square_ptr[0]) + -2.505211e-08f) * square_ptr[0]) + 2.755732e-06f) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + 8.333333e-03f) * square_ptr[0]) + -1.666667e-01f) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[4]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * 1.591549e-01f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 1.935307e-03f));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * 1.591549e-01f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 1.935307e-03f));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_2[0]) + 4.779477e-14f) * angle_ptr_2[0]) + -1.147075e-11f) * angle_ptr_2[0]) + 2.087676e-09f) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + 2.480159e-05f) * angle_ptr_2[0]) + -1.388889e-03f) * angle_ptr_2[0]) + 4.166667e-02f) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + 2.811457e-15f) * square_ptr_1[0]) + -7.647164e-13f) * square_ptr_1[0]) + 1.605904e-10f) * square_ptr_1[0]) + -2.505211e-08f) * square_ptr_1[0]) + 2.755732e-06f) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + 8.333333e-03f) * square_ptr_1[0]) + -1.666667e-01f) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[0]));
      chunk_ptr[0] = angle_ptr[0];
      chunk_ptr[4] = angle_ptr_2[0];
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr[0] = rint((angle_ptr[0] * 1.591549e-01f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 1.935307e-03f));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * 1.591549e-01f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 1.935307e-03f));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr[0]) + 4.779477e-14f) * angle_ptr[0]) + -1.147075e-11f) * angle_ptr[0]) + 2.087676e-09f) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + 2.480159e-05f) * angle_ptr[0]) + -1.388889e-03f) * angle_ptr[0]) + 4.166667e-02f) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + 2.811457e-15f) * square_ptr[0]) + -7.647164e-13f) * square_ptr[0]) + 1.605904e-10f) * square_ptr[0]) + -2.505211e-08f) * square_ptr[0]) + 2.755732e-06f) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + 8.333333e-03f) * square_ptr[0]) + -1.666667e-01f) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[5]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * 1.591549e-01f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 1.935307e-03f));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * 1.591549e-01f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 1.935307e-03f));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_2[0]) + 4.779477e-14f) * angle_ptr_2[0]) + -1.147075e-11f) * angle_ptr_2[0]) + 2.087676e-09f) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + 2.480159e-05f) * angle_ptr_2[0]) + -1.388889e-03f) * angle_ptr_2[0]) + 4.166667e-02f) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + 2.811457e-15f) * square_ptr_1[0]) + -7.647164e-13f) * square_ptr_1[0]) + 1.605904e-10f) * square_ptr_1[0]) + -2.505211e-08f) * square_ptr_1[0]) + 2.755732e-06f) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + 8.333333e-03f) * square_ptr_1[0]) + -1.666667e-01f) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[1]));
      chunk_ptr[1] = angle_ptr[0];
      chunk_ptr[5] = angle_ptr_2[0];
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr[0] = rint((angle_ptr[0] * 1.591549e-01f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 1.935307e-03f));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * 1.591549e-01f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 1.935307e-03f));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr[0]) + 4.779477e-14f) * angle_ptr[0]) + -1.147075e-11f) * angle_ptr[0]) + 2.087676e-09f) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + 2.480159e-05f) * angle_ptr[0]) + -1.388889e-03f) * angle_ptr[0]) + 4.166667e-02f) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + 2.811457e-15f) * square_ptr[0]) + -7.647164e-13f) * square_ptr[0]) + 1.605904e-10f) * square_ptr[0]) + -2.505211e-08f) * square_ptr[0]) + 2.755732e-06f) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + 8.333333e-03f) * square_ptr[0]) + -1.666667e-01f) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[6]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * 1.591549e-01f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 1.935307e-03f));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * 1.591549e-01f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 1.935307e-03f));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_2[0]) + 4.779477e-14f) * angle_ptr_2[0]) + -1.147075e-11f) * angle_ptr_2[0]) + 2.087676e-09f) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + 2.480159e-05f) * angle_ptr_2[0]) + -1.388889e-03f) * angle_ptr_2[0]) + 4.166667e-02f) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + 2.811457e-15f) * square_ptr_1[0]) + -7.647164e-13f) * square_ptr_1[0]) + 1.605904e-10f) * square_ptr_1[0]) + -2.505211e-08f) * square_ptr_1[0]) + 2.755732e-06f) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + 8.333333e-03f) * square_ptr_1[0]) + -1.666667e-01f) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[2]));
      chunk_ptr[2] = angle_ptr[0];
      chunk_ptr[6] = angle_ptr_2[0];
      angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr[0] = rint((angle_ptr[0] * 1.591549e-01f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
      angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 1.935307e-03f));
      angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
      angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_1[0] = rint((angle_ptr_1[0] * 1.591549e-01f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
      angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 1.935307e-03f));
      square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
      angle_ptr[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr[0]) + 4.779477e-14f) * angle_ptr[0]) + -1.147075e-11f) * angle_ptr[0]) + 2.087676e-09f) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + 2.480159e-05f) * angle_ptr[0]) + -1.388889e-03f) * angle_ptr[0]) + 4.166667e-02f) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + 2.811457e-15f) * square_ptr[0]) + -7.647164e-13f) * square_ptr[0]) + 1.605904e-10f) * square_ptr[0]) + -2.505211e-08f) * square_ptr[0]) + 2.755732e-06f) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + 8.333333e-03f) * square_ptr[0]) + -1.666667e-01f) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[7]));
      angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_2[0] = rint((angle_ptr_2[0] * 1.591549e-01f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
      angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 1.935307e-03f));
      angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
      angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_3[0] = rint((angle_ptr_3[0] * 1.591549e-01f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
      angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 1.935307e-03f));
      square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
      angle_ptr_2[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_2[0]) + 4.779477e-14f) * angle_ptr_2[0]) + -1.147075e-11f) * angle_ptr_2[0]) + 2.087676e-09f) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + 2.480159e-05f) * angle_ptr_2[0]) + -1.388889e-03f) * angle_ptr_2[0]) + 4.166667e-02f) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + 2.811457e-15f) * square_ptr_1[0]) + -7.647164e-13f) * square_ptr_1[0]) + 1.605904e-10f) * square_ptr_1[0]) + -2.505211e-08f) * square_ptr_1[0]) + 2.755732e-06f) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + 8.333333e-03f) * square_ptr_1[0]) + -1.666667e-01f) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[3]));
      chunk_ptr[3] = angle_ptr[0];
      chunk_ptr[7] = angle_ptr_2[0];
      vstore4(vload_half4((convert_int(min((uint)(convert_uint((((key_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + ((convert_int(get_local_id(1))) >> 2)))), (uint)(uint)536870910))), ((__global half *)k_ptr + 0)), 0, chunk_ptr_1 + 0);
      vstore4(vload_half4((convert_int(min((uint)(convert_uint(((((key_ptr[0] * 2) + (k_tile_ptr[0] * 2)) + ((convert_int(get_local_id(1))) >> 2)) + 4))), (uint)(uint)536870910))), ((__global half *)k_ptr + 0)), 0, chunk_ptr_1 + 4);
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * 1.591549e-01f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 1.935307e-03f));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * 1.591549e-01f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 1.935307e-03f));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_4[0]) + 4.779477e-14f) * angle_ptr_4[0]) + -1.147075e-11f) * angle_ptr_4[0]) + 2.087676e-09f) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + 2.480159e-05f) * angle_ptr_4[0]) + -1.388889e-03f) * angle_ptr_4[0]) + 4.166667e-02f) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + 2.811457e-15f) * square_ptr_2[0]) + -7.647164e-13f) * square_ptr_2[0]) + 1.605904e-10f) * square_ptr_2[0]) + -2.505211e-08f) * square_ptr_2[0]) + 2.755732e-06f) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + 8.333333e-03f) * square_ptr_2[0]) + -1.666667e-01f) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[4]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * 1.591549e-01f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 1.935307e-03f));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[(((k_tile_ptr[0] & 1) * 8) + (((convert_int(get_local_id(1))) >> 2) * 4))]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * 1.591549e-01f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 1.935307e-03f));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_6[0]) + 4.779477e-14f) * angle_ptr_6[0]) + -1.147075e-11f) * angle_ptr_6[0]) + 2.087676e-09f) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + 2.480159e-05f) * angle_ptr_6[0]) + -1.388889e-03f) * angle_ptr_6[0]) + 4.166667e-02f) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + 2.811457e-15f) * square_ptr_3[0]) + -7.647164e-13f) * square_ptr_3[0]) + 1.605904e-10f) * square_ptr_3[0]) + -2.505211e-08f) * square_ptr_3[0]) + 2.755732e-06f) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + 8.333333e-03f) * square_ptr_3[0]) + -1.666667e-01f) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[0]));
      chunk_ptr_1[0] = angle_ptr_4[0];
      chunk_ptr_1[4] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * 1.591549e-01f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 1.935307e-03f));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * 1.591549e-01f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 1.935307e-03f));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_4[0]) + 4.779477e-14f) * angle_ptr_4[0]) + -1.147075e-11f) * angle_ptr_4[0]) + 2.087676e-09f) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + 2.480159e-05f) * angle_ptr_4[0]) + -1.388889e-03f) * angle_ptr_4[0]) + 4.166667e-02f) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + 2.811457e-15f) * square_ptr_2[0]) + -7.647164e-13f) * square_ptr_2[0]) + 1.605904e-10f) * square_ptr_2[0]) + -2.505211e-08f) * square_ptr_2[0]) + 2.755732e-06f) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + 8.333333e-03f) * square_ptr_2[0]) + -1.666667e-01f) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[5]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * 1.591549e-01f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 1.935307e-03f));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 1) & 15)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * 1.591549e-01f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 1.935307e-03f));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_6[0]) + 4.779477e-14f) * angle_ptr_6[0]) + -1.147075e-11f) * angle_ptr_6[0]) + 2.087676e-09f) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + 2.480159e-05f) * angle_ptr_6[0]) + -1.388889e-03f) * angle_ptr_6[0]) + 4.166667e-02f) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + 2.811457e-15f) * square_ptr_3[0]) + -7.647164e-13f) * square_ptr_3[0]) + 1.605904e-10f) * square_ptr_3[0]) + -2.505211e-08f) * square_ptr_3[0]) + 2.755732e-06f) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + 8.333333e-03f) * square_ptr_3[0]) + -1.666667e-01f) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[1]));
      chunk_ptr_1[1] = angle_ptr_4[0];
      chunk_ptr_1[5] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * 1.591549e-01f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 1.935307e-03f));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * 1.591549e-01f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 1.935307e-03f));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_4[0]) + 4.779477e-14f) * angle_ptr_4[0]) + -1.147075e-11f) * angle_ptr_4[0]) + 2.087676e-09f) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + 2.480159e-05f) * angle_ptr_4[0]) + -1.388889e-03f) * angle_ptr_4[0]) + 4.166667e-02f) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + 2.811457e-15f) * square_ptr_2[0]) + -7.647164e-13f) * square_ptr_2[0]) + 1.605904e-10f) * square_ptr_2[0]) + -2.505211e-08f) * square_ptr_2[0]) + 2.755732e-06f) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + 8.333333e-03f) * square_ptr_2[0]) + -1.666667e-01f) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[6]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * 1.591549e-01f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 1.935307e-03f));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 2) & 15)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * 1.591549e-01f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 1.935307e-03f));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_6[0]) + 4.779477e-14f) * angle_ptr_6[0]) + -1.147075e-11f) * angle_ptr_6[0]) + 2.087676e-09f) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + 2.480159e-05f) * angle_ptr_6[0]) + -1.388889e-03f) * angle_ptr_6[0]) + 4.166667e-02f) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + 2.811457e-15f) * square_ptr_3[0]) + -7.647164e-13f) * square_ptr_3[0]) + 1.605904e-10f) * square_ptr_3[0]) + -2.505211e-08f) * square_ptr_3[0]) + 2.755732e-06f) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + 8.333333e-03f) * square_ptr_3[0]) + -1.666667e-01f) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[2]));
      chunk_ptr_1[2] = angle_ptr_4[0];
      chunk_ptr_1[6] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * 1.591549e-01f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 1.935307e-03f));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * 1.591549e-01f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 1.935307e-03f));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_4[0]) + 4.779477e-14f) * angle_ptr_4[0]) + -1.147075e-11f) * angle_ptr_4[0]) + 2.087676e-09f) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + 2.480159e-05f) * angle_ptr_4[0]) + -1.388889e-03f) * angle_ptr_4[0]) + 4.166667e-02f) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + 2.811457e-15f) * square_ptr_2[0]) + -7.647164e-13f) * square_ptr_2[0]) + 1.605904e-10f) * square_ptr_2[0]) + -2.505211e-08f) * square_ptr_2[0]) + 2.755732e-06f) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + 8.333333e-03f) * square_ptr_2[0]) + -1.666667e-01f) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[7]));
      angle_ptr_6[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * 1.591549e-01f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 1.935307e-03f));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(position_ptr_1[0])) * rope_scale) / frequencies_ptr[((((k_tile_ptr[0] * 8) + (((convert_int(get_local_id(1))) >> 2) * 4)) + 3) & 15)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * 1.591549e-01f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 1.935307e-03f));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((-1.561921e-16f * angle_ptr_6[0]) + 4.779477e-14f) * angle_ptr_6[0]) + -1.147075e-11f) * angle_ptr_6[0]) + 2.087676e-09f) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + 2.480159e-05f) * angle_ptr_6[0]) + -1.388889e-03f) * angle_ptr_6[0]) + 4.166667e-02f) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + 2.811457e-15f) * square_ptr_3[0]) + -7.647164e-13f) * square_ptr_3[0]) + 1.605904e-10f) * square_ptr_3[0]) + -2.505211e-08f) * square_ptr_3[0]) + 2.755732e-06f) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + 8.333333e-03f) * square_ptr_3[0]) + -1.666667e-01f) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[3]));
      chunk_ptr_1[3] = angle_ptr_4[0];
      chunk_ptr_1[7] = angle_ptr_6[0];
      barrier(CLK_LOCAL_MEM_FENCE);
      workspace_ptr[(((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0))))] = chunk_ptr[0];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 128)] = chunk_ptr[1];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 256)] = chunk_ptr[2];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 384)] = chunk_ptr[3];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 512)] = chunk_ptr[4];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 640)] = chunk_ptr[5];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 768)] = chunk_ptr[6];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 896)] = chunk_ptr[7];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 64)] = chunk_ptr_1[0];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 192)] = chunk_ptr_1[1];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 320)] = chunk_ptr_1[2];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 448)] = chunk_ptr_1[3];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 576)] = chunk_ptr_1[4];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 704)] = chunk_ptr_1[5];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 832)] = chunk_ptr_1[6];
      workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1024) + (((convert_int(get_local_id(1))) & 3) * 16)) + (convert_int(get_local_id(0)))) + 960)] = chunk_ptr_1[7];
      barrier(CLK_LOCAL_MEM_FENCE);
      step_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr[0] < steps_ptr[0]))) { break; }
        vstore4(vload4(0, workspace_ptr + ((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8))), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 4)), 0, q_ptr_1 + 4);
        float4 k = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 64));
        vstore4((vload4(0, scores_ptr + 0) + (k * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 128)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 132)), 0, q_ptr_1 + 4);
        float4 k_1 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 192));
        vstore4((vload4(0, scores_ptr + 0) + (k_1 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_1 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_1 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_1 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_1 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_1 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_1 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_1 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 256)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 260)), 0, q_ptr_1 + 4);
        float4 k_2 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 320));
        vstore4((vload4(0, scores_ptr + 0) + (k_2 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_2 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_2 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_2 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_2 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_2 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_2 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_2 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 384)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 388)), 0, q_ptr_1 + 4);
        float4 k_3 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 448));
        vstore4((vload4(0, scores_ptr + 0) + (k_3 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_3 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_3 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_3 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_3 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_3 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_3 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_3 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 512)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 516)), 0, q_ptr_1 + 4);
        float4 k_4 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 576));
        vstore4((vload4(0, scores_ptr + 0) + (k_4 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_4 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_4 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_4 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_4 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_4 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_4 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_4 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 640)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 644)), 0, q_ptr_1 + 4);
        float4 k_5 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 704));
        vstore4((vload4(0, scores_ptr + 0) + (k_5 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_5 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_5 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_5 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_5 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_5 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_5 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_5 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 768)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 772)), 0, q_ptr_1 + 4);
        float4 k_6 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 832));
        vstore4((vload4(0, scores_ptr + 0) + (k_6 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_6 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_6 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_6 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_6 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_6 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_6 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_6 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 896)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(1))) * 8)) + 900)), 0, q_ptr_1 + 4);
        float4 k_7 = vload4(0, workspace_ptr + (((step_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 4)) + 960));
        vstore4((vload4(0, scores_ptr + 0) + (k_7 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_7 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_7 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_7 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_7 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_7 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_7 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_7 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        step_ptr[0] = (step_ptr[0] + 1);
      }
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
    }
    scores_ptr[0] = (scores_ptr[0] * (sm_scale * 1.442695e+00f));
    scores_ptr[1] = (scores_ptr[1] * (sm_scale * 1.442695e+00f));
    scores_ptr[2] = (scores_ptr[2] * (sm_scale * 1.442695e+00f));
    scores_ptr[3] = (scores_ptr[3] * (sm_scale * 1.442695e+00f));
    scores_ptr[4] = (scores_ptr[4] * (sm_scale * 1.442695e+00f));
    scores_ptr[5] = (scores_ptr[5] * (sm_scale * 1.442695e+00f));
    scores_ptr[6] = (scores_ptr[6] * (sm_scale * 1.442695e+00f));
    scores_ptr[7] = (scores_ptr[7] * (sm_scale * 1.442695e+00f));
    scores_ptr[8] = (scores_ptr[8] * (sm_scale * 1.442695e+00f));
    scores_ptr[9] = (scores_ptr[9] * (sm_scale * 1.442695e+00f));
    scores_ptr[10] = (scores_ptr[10] * (sm_scale * 1.442695e+00f));
    scores_ptr[11] = (scores_ptr[11] * (sm_scale * 1.442695e+00f));
    scores_ptr[12] = (scores_ptr[12] * (sm_scale * 1.442695e+00f));
    scores_ptr[13] = (scores_ptr[13] * (sm_scale * 1.442695e+00f));
    scores_ptr[14] = (scores_ptr[14] * (sm_scale * 1.442695e+00f));
    scores_ptr[15] = (scores_ptr[15] * (sm_scale * 1.442695e+00f));
    scores_ptr[16] = (scores_ptr[16] * (sm_scale * 1.442695e+00f));
    scores_ptr[17] = (scores_ptr[17] * (sm_scale * 1.442695e+00f));
    scores_ptr[18] = (scores_ptr[18] * (sm_scale * 1.442695e+00f));
    scores_ptr[19] = (scores_ptr[19] * (sm_scale * 1.442695e+00f));
    scores_ptr[20] = (scores_ptr[20] * (sm_scale * 1.442695e+00f));
    scores_ptr[21] = (scores_ptr[21] * (sm_scale * 1.442695e+00f));
    scores_ptr[22] = (scores_ptr[22] * (sm_scale * 1.442695e+00f));
    scores_ptr[23] = (scores_ptr[23] * (sm_scale * 1.442695e+00f));
    scores_ptr[24] = (scores_ptr[24] * (sm_scale * 1.442695e+00f));
    scores_ptr[25] = (scores_ptr[25] * (sm_scale * 1.442695e+00f));
    scores_ptr[26] = (scores_ptr[26] * (sm_scale * 1.442695e+00f));
    scores_ptr[27] = (scores_ptr[27] * (sm_scale * 1.442695e+00f));
    scores_ptr[28] = (scores_ptr[28] * (sm_scale * 1.442695e+00f));
    scores_ptr[29] = (scores_ptr[29] * (sm_scale * 1.442695e+00f));
    scores_ptr[30] = (scores_ptr[30] * (sm_scale * 1.442695e+00f));
    scores_ptr[31] = (scores_ptr[31] * (sm_scale * 1.442695e+00f));
    is_active_ptr[0] = (ends_ptr[((convert_int(get_local_id(1))) * 8)] < (first_key_ptr[0] + 64));
    if (is_active_ptr[0]) {
      count_ptr[0] = ends_ptr[((convert_int(get_local_id(1))) * 8)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_7;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_7 = scores_ptr[0];
      } else {
        condval_7 = -2.000000e+30f;
      }
      scores_ptr[0] = condval_7;
      float condval_8;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_8 = scores_ptr[1];
      } else {
        condval_8 = -2.000000e+30f;
      }
      scores_ptr[1] = condval_8;
      float condval_9;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_9 = scores_ptr[2];
      } else {
        condval_9 = -2.000000e+30f;
      }
      scores_ptr[2] = condval_9;
      float condval_10;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_10 = scores_ptr[3];
      } else {
        condval_10 = -2.000000e+30f;
      }
      scores_ptr[3] = condval_10;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 1)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_11;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_11 = scores_ptr[4];
      } else {
        condval_11 = -2.000000e+30f;
      }
      scores_ptr[4] = condval_11;
      float condval_12;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_12 = scores_ptr[5];
      } else {
        condval_12 = -2.000000e+30f;
      }
      scores_ptr[5] = condval_12;
      float condval_13;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_13 = scores_ptr[6];
      } else {
        condval_13 = -2.000000e+30f;
      }
      scores_ptr[6] = condval_13;
      float condval_14;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_14 = scores_ptr[7];
      } else {
        condval_14 = -2.000000e+30f;
      }
      scores_ptr[7] = condval_14;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 2)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_15;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_15 = scores_ptr[8];
      } else {
        condval_15 = -2.000000e+30f;
      }
      scores_ptr[8] = condval_15;
      float condval_16;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_16 = scores_ptr[9];
      } else {
        condval_16 = -2.000000e+30f;
      }
      scores_ptr[9] = condval_16;
      float condval_17;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_17 = scores_ptr[10];
      } else {
        condval_17 = -2.000000e+30f;
      }
      scores_ptr[10] = condval_17;
      float condval_18;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_18 = scores_ptr[11];
      } else {
        condval_18 = -2.000000e+30f;
      }
      scores_ptr[11] = condval_18;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 3)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_19;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_19 = scores_ptr[12];
      } else {
        condval_19 = -2.000000e+30f;
      }
      scores_ptr[12] = condval_19;
      float condval_20;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_20 = scores_ptr[13];
      } else {
        condval_20 = -2.000000e+30f;
      }
      scores_ptr[13] = condval_20;
      float condval_21;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_21 = scores_ptr[14];
      } else {
        condval_21 = -2.000000e+30f;
      }
      scores_ptr[14] = condval_21;
      float condval_22;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_22 = scores_ptr[15];
      } else {
        condval_22 = -2.000000e+30f;
      }
      scores_ptr[15] = condval_22;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 4)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_23;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_23 = scores_ptr[16];
      } else {
        condval_23 = -2.000000e+30f;
      }
      scores_ptr[16] = condval_23;
      float condval_24;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_24 = scores_ptr[17];
      } else {
        condval_24 = -2.000000e+30f;
      }
      scores_ptr[17] = condval_24;
      float condval_25;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_25 = scores_ptr[18];
      } else {
        condval_25 = -2.000000e+30f;
      }
      scores_ptr[18] = condval_25;
      float condval_26;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_26 = scores_ptr[19];
      } else {
        condval_26 = -2.000000e+30f;
      }
      scores_ptr[19] = condval_26;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 5)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_27;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_27 = scores_ptr[20];
      } else {
        condval_27 = -2.000000e+30f;
      }
      scores_ptr[20] = condval_27;
      float condval_28;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_28 = scores_ptr[21];
      } else {
        condval_28 = -2.000000e+30f;
      }
      scores_ptr[21] = condval_28;
      float condval_29;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_29 = scores_ptr[22];
      } else {
        condval_29 = -2.000000e+30f;
      }
      scores_ptr[22] = condval_29;
      float condval_30;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_30 = scores_ptr[23];
      } else {
        condval_30 = -2.000000e+30f;
      }
      scores_ptr[23] = condval_30;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 6)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_31;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_31 = scores_ptr[24];
      } else {
        condval_31 = -2.000000e+30f;
      }
      scores_ptr[24] = condval_31;
      float condval_32;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_32 = scores_ptr[25];
      } else {
        condval_32 = -2.000000e+30f;
      }
      scores_ptr[25] = condval_32;
      float condval_33;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_33 = scores_ptr[26];
      } else {
        condval_33 = -2.000000e+30f;
      }
      scores_ptr[26] = condval_33;
      float condval_34;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_34 = scores_ptr[27];
      } else {
        condval_34 = -2.000000e+30f;
      }
      scores_ptr[27] = condval_34;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 7)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_35;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_35 = scores_ptr[28];
      } else {
        condval_35 = -2.000000e+30f;
      }
      scores_ptr[28] = condval_35;
      float condval_36;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_36 = scores_ptr[29];
      } else {
        condval_36 = -2.000000e+30f;
      }
      scores_ptr[29] = condval_36;
      float condval_37;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_37 = scores_ptr[30];
      } else {
        condval_37 = -2.000000e+30f;
      }
      scores_ptr[30] = condval_37;
      float condval_38;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_38 = scores_ptr[31];
      } else {
        condval_38 = -2.000000e+30f;
      }
      scores_ptr[31] = condval_38;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      line_ptr[0] = (((min((int)((((convert_int(get_local_id(1))) * 16) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1)) * 8) + (first_entry_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
      value_lines_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))] = line_ptr[0];
    }
    own_max_ptr[0] = max((float)max((float)scores_ptr[0], (float)scores_ptr[1]), (float)max((float)scores_ptr[2], (float)scores_ptr[3]));
    own_max_ptr[1] = max((float)max((float)scores_ptr[4], (float)scores_ptr[5]), (float)max((float)scores_ptr[6], (float)scores_ptr[7]));
    own_max_ptr[2] = max((float)max((float)scores_ptr[8], (float)scores_ptr[9]), (float)max((float)scores_ptr[10], (float)scores_ptr[11]));
    own_max_ptr[3] = max((float)max((float)scores_ptr[12], (float)scores_ptr[13]), (float)max((float)scores_ptr[14], (float)scores_ptr[15]));
    own_max_ptr[4] = max((float)max((float)scores_ptr[16], (float)scores_ptr[17]), (float)max((float)scores_ptr[18], (float)scores_ptr[19]));
    own_max_ptr[5] = max((float)max((float)scores_ptr[20], (float)scores_ptr[21]), (float)max((float)scores_ptr[22], (float)scores_ptr[23]));
    own_max_ptr[6] = max((float)max((float)scores_ptr[24], (float)scores_ptr[25]), (float)max((float)scores_ptr[26], (float)scores_ptr[27]));
    own_max_ptr[7] = max((float)max((float)scores_ptr[28], (float)scores_ptr[29]), (float)max((float)scores_ptr[30], (float)scores_ptr[31]));
    vstore4(vload4(0, own_max_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 8)));
    vstore4(vload4(0, own_max_ptr + 4), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 8)) + 4));
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      combined_ptr[0] = max((float)max((float)max((float)max((float)workspace_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 64)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 128)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 192)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 256)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 320)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 384)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 448)]))), (float)max((float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 512)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 576)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 640)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 704)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 768)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 832)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 896)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 960)]))));
      combined_ptr[0] = max((float)row_max_ptr[0], (float)combined_ptr[0]);
      rescales_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))] = exp2((row_max_ptr[0] - combined_ptr[0]));
      row_maxes_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))] = combined_ptr[0];
      row_max_ptr[0] = combined_ptr[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 8)), 0, rescale_ptr + 0);
    vstore4(vload4(0, rescales_ptr + (((convert_int(get_local_id(1))) * 8) + 4)), 0, rescale_ptr + 4);
    vstore2((vload2(0, outputs_ptr + 0) * ((float2)(rescale_ptr[0], rescale_ptr[0]))), 0, outputs_ptr + 0);
    vstore2((vload2(0, outputs_ptr + 2) * ((float2)(rescale_ptr[1], rescale_ptr[1]))), 0, outputs_ptr + 2);
    vstore2((vload2(0, outputs_ptr + 4) * ((float2)(rescale_ptr[2], rescale_ptr[2]))), 0, outputs_ptr + 4);
    vstore2((vload2(0, outputs_ptr + 6) * ((float2)(rescale_ptr[3], rescale_ptr[3]))), 0, outputs_ptr + 6);
    vstore2((vload2(0, outputs_ptr + 8) * ((float2)(rescale_ptr[4], rescale_ptr[4]))), 0, outputs_ptr + 8);
    vstore2((vload2(0, outputs_ptr + 10) * ((float2)(rescale_ptr[5], rescale_ptr[5]))), 0, outputs_ptr + 10);
    vstore2((vload2(0, outputs_ptr + 12) * ((float2)(rescale_ptr[6], rescale_ptr[6]))), 0, outputs_ptr + 12);
    vstore2((vload2(0, outputs_ptr + 14) * ((float2)(rescale_ptr[7], rescale_ptr[7]))), 0, outputs_ptr + 14);
    vstore4(vload4(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 8)), 0, own_row_max_ptr + 0);
    vstore4(vload4(0, row_maxes_ptr + (((convert_int(get_local_id(1))) * 8) + 4)), 0, own_row_max_ptr + 4);
    scores_ptr[0] = native_exp2((scores_ptr[0] - own_row_max_ptr[0]));
    scores_ptr[1] = native_exp2((scores_ptr[1] - own_row_max_ptr[0]));
    scores_ptr[2] = native_exp2((scores_ptr[2] - own_row_max_ptr[0]));
    scores_ptr[3] = native_exp2((scores_ptr[3] - own_row_max_ptr[0]));
    row_sum_ptr[0] = ((row_sum_ptr[0] * rescale_ptr[0]) + ((scores_ptr[0] + scores_ptr[1]) + (scores_ptr[2] + scores_ptr[3])));
    scores_ptr[4] = native_exp2((scores_ptr[4] - own_row_max_ptr[1]));
    scores_ptr[5] = native_exp2((scores_ptr[5] - own_row_max_ptr[1]));
    scores_ptr[6] = native_exp2((scores_ptr[6] - own_row_max_ptr[1]));
    scores_ptr[7] = native_exp2((scores_ptr[7] - own_row_max_ptr[1]));
    row_sum_ptr[1] = ((row_sum_ptr[1] * rescale_ptr[1]) + ((scores_ptr[4] + scores_ptr[5]) + (scores_ptr[6] + scores_ptr[7])));
    scores_ptr[8] = native_exp2((scores_ptr[8] - own_row_max_ptr[2]));
    scores_ptr[9] = native_exp2((scores_ptr[9] - own_row_max_ptr[2]));
    scores_ptr[10] = native_exp2((scores_ptr[10] - own_row_max_ptr[2]));
    scores_ptr[11] = native_exp2((scores_ptr[11] - own_row_max_ptr[2]));
    row_sum_ptr[2] = ((row_sum_ptr[2] * rescale_ptr[2]) + ((scores_ptr[8] + scores_ptr[9]) + (scores_ptr[10] + scores_ptr[11])));
    scores_ptr[12] = native_exp2((scores_ptr[12] - own_row_max_ptr[3]));
    scores_ptr[13] = native_exp2((scores_ptr[13] - own_row_max_ptr[3]));
    scores_ptr[14] = native_exp2((scores_ptr[14] - own_row_max_ptr[3]));
    scores_ptr[15] = native_exp2((scores_ptr[15] - own_row_max_ptr[3]));
    row_sum_ptr[3] = ((row_sum_ptr[3] * rescale_ptr[3]) + ((scores_ptr[12] + scores_ptr[13]) + (scores_ptr[14] + scores_ptr[15])));
    scores_ptr[16] = native_exp2((scores_ptr[16] - own_row_max_ptr[4]));
    scores_ptr[17] = native_exp2((scores_ptr[17] - own_row_max_ptr[4]));
    scores_ptr[18] = native_exp2((scores_ptr[18] - own_row_max_ptr[4]));
    scores_ptr[19] = native_exp2((scores_ptr[19] - own_row_max_ptr[4]));
    row_sum_ptr[4] = ((row_sum_ptr[4] * rescale_ptr[4]) + ((scores_ptr[16] + scores_ptr[17]) + (scores_ptr[18] + scores_ptr[19])));
    scores_ptr[20] = native_exp2((scores_ptr[20] - own_row_max_ptr[5]));
    scores_ptr[21] = native_exp2((scores_ptr[21] - own_row_max_ptr[5]));
    scores_ptr[22] = native_exp2((scores_ptr[22] - own_row_max_ptr[5]));
    scores_ptr[23] = native_exp2((scores_ptr[23] - own_row_max_ptr[5]));
    row_sum_ptr[5] = ((row_sum_ptr[5] * rescale_ptr[5]) + ((scores_ptr[20] + scores_ptr[21]) + (scores_ptr[22] + scores_ptr[23])));
    scores_ptr[24] = native_exp2((scores_ptr[24] - own_row_max_ptr[6]));
    scores_ptr[25] = native_exp2((scores_ptr[25] - own_row_max_ptr[6]));
    scores_ptr[26] = native_exp2((scores_ptr[26] - own_row_max_ptr[6]));
    scores_ptr[27] = native_exp2((scores_ptr[27] - own_row_max_ptr[6]));
    row_sum_ptr[6] = ((row_sum_ptr[6] * rescale_ptr[6]) + ((scores_ptr[24] + scores_ptr[25]) + (scores_ptr[26] + scores_ptr[27])));
    scores_ptr[28] = native_exp2((scores_ptr[28] - own_row_max_ptr[7]));
    scores_ptr[29] = native_exp2((scores_ptr[29] - own_row_max_ptr[7]));
    scores_ptr[30] = native_exp2((scores_ptr[30] - own_row_max_ptr[7]));
    scores_ptr[31] = native_exp2((scores_ptr[31] - own_row_max_ptr[7]));
    row_sum_ptr[7] = ((row_sum_ptr[7] * rescale_ptr[7]) + ((scores_ptr[28] + scores_ptr[29]) + (scores_ptr[30] + scores_ptr[31])));
    part_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr[0] < 2))) { break; }
      if (((convert_int(get_local_id(0))) >> 3) == part_ptr[0]) {
        p_ptr[0] = scores_ptr[0];
        p_ptr[1] = scores_ptr[4];
        p_ptr[2] = scores_ptr[8];
        p_ptr[3] = scores_ptr[12];
        p_ptr[4] = scores_ptr[16];
        p_ptr[5] = scores_ptr[20];
        p_ptr[6] = scores_ptr[24];
        p_ptr[7] = scores_ptr[28];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + ((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 4));
        p_ptr[0] = scores_ptr[1];
        p_ptr[1] = scores_ptr[5];
        p_ptr[2] = scores_ptr[9];
        p_ptr[3] = scores_ptr[13];
        p_ptr[4] = scores_ptr[17];
        p_ptr[5] = scores_ptr[21];
        p_ptr[6] = scores_ptr[25];
        p_ptr[7] = scores_ptr[29];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 64));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 68));
        p_ptr[0] = scores_ptr[2];
        p_ptr[1] = scores_ptr[6];
        p_ptr[2] = scores_ptr[10];
        p_ptr[3] = scores_ptr[14];
        p_ptr[4] = scores_ptr[18];
        p_ptr[5] = scores_ptr[22];
        p_ptr[6] = scores_ptr[26];
        p_ptr[7] = scores_ptr[30];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 128));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 132));
        p_ptr[0] = scores_ptr[3];
        p_ptr[1] = scores_ptr[7];
        p_ptr[2] = scores_ptr[11];
        p_ptr[3] = scores_ptr[15];
        p_ptr[4] = scores_ptr[19];
        p_ptr[5] = scores_ptr[23];
        p_ptr[6] = scores_ptr[27];
        p_ptr[7] = scores_ptr[31];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 192));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 7) * 256) + ((convert_int(get_local_id(1))) * 8)) + 196));
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      steps_ptr_1[0] = ((max((int)min((int)((own_end_ptr[0] - first_key_ptr[0]) - (part_ptr[0] * 32)), (int)32), (int)0) + 3) >> 2);
      step_ptr_1[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr_1[0] < steps_ptr_1[0]))) { break; }
        vstore4(vload4(0, value_lines_ptr + ((part_ptr[0] * 32) + (step_ptr_1[0] * 4))), 0, lines_ptr + 0);
        vstore4(vload4(0, workspace_ptr + ((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8))), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 4)), 0, p_ptr_1 + 4);
        float2 v = vload_half2((convert_int(min((uint)(convert_uint(((lines_ptr[0] * 4) + (convert_int(get_local_id(0)))))), (uint)(uint)1073741822))), ((__global half *)v_ptr + 0));
        vstore2((vload2(0, outputs_ptr + 0) + (v * ((float2)(p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore2((vload2(0, outputs_ptr + 2) + (v * ((float2)(p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 2);
        vstore2((vload2(0, outputs_ptr + 4) + (v * ((float2)(p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 4);
        vstore2((vload2(0, outputs_ptr + 6) + (v * ((float2)(p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 6);
        vstore2((vload2(0, outputs_ptr + 8) + (v * ((float2)(p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 8);
        vstore2((vload2(0, outputs_ptr + 10) + (v * ((float2)(p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 10);
        vstore2((vload2(0, outputs_ptr + 12) + (v * ((float2)(p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 12);
        vstore2((vload2(0, outputs_ptr + 14) + (v * ((float2)(p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 14);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 64)), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 68)), 0, p_ptr_1 + 4);
        float2 v_1 = vload_half2((convert_int(min((uint)(convert_uint(((lines_ptr[1] * 4) + (convert_int(get_local_id(0)))))), (uint)(uint)1073741822))), ((__global half *)v_ptr + 0));
        vstore2((vload2(0, outputs_ptr + 0) + (v_1 * ((float2)(p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore2((vload2(0, outputs_ptr + 2) + (v_1 * ((float2)(p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 2);
        vstore2((vload2(0, outputs_ptr + 4) + (v_1 * ((float2)(p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 4);
        vstore2((vload2(0, outputs_ptr + 6) + (v_1 * ((float2)(p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 6);
        vstore2((vload2(0, outputs_ptr + 8) + (v_1 * ((float2)(p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 8);
        vstore2((vload2(0, outputs_ptr + 10) + (v_1 * ((float2)(p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 10);
        vstore2((vload2(0, outputs_ptr + 12) + (v_1 * ((float2)(p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 12);
        vstore2((vload2(0, outputs_ptr + 14) + (v_1 * ((float2)(p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 14);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 128)), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 132)), 0, p_ptr_1 + 4);
        float2 v_2 = vload_half2((convert_int(min((uint)(convert_uint(((lines_ptr[2] * 4) + (convert_int(get_local_id(0)))))), (uint)(uint)1073741822))), ((__global half *)v_ptr + 0));
        vstore2((vload2(0, outputs_ptr + 0) + (v_2 * ((float2)(p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore2((vload2(0, outputs_ptr + 2) + (v_2 * ((float2)(p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 2);
        vstore2((vload2(0, outputs_ptr + 4) + (v_2 * ((float2)(p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 4);
        vstore2((vload2(0, outputs_ptr + 6) + (v_2 * ((float2)(p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 6);
        vstore2((vload2(0, outputs_ptr + 8) + (v_2 * ((float2)(p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 8);
        vstore2((vload2(0, outputs_ptr + 10) + (v_2 * ((float2)(p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 10);
        vstore2((vload2(0, outputs_ptr + 12) + (v_2 * ((float2)(p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 12);
        vstore2((vload2(0, outputs_ptr + 14) + (v_2 * ((float2)(p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 14);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 192)), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 256) + ((convert_int(get_local_id(1))) * 8)) + 196)), 0, p_ptr_1 + 4);
        float2 v_3 = vload_half2((convert_int(min((uint)(convert_uint(((lines_ptr[3] * 4) + (convert_int(get_local_id(0)))))), (uint)(uint)1073741822))), ((__global half *)v_ptr + 0));
        vstore2((vload2(0, outputs_ptr + 0) + (v_3 * ((float2)(p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore2((vload2(0, outputs_ptr + 2) + (v_3 * ((float2)(p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 2);
        vstore2((vload2(0, outputs_ptr + 4) + (v_3 * ((float2)(p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 4);
        vstore2((vload2(0, outputs_ptr + 6) + (v_3 * ((float2)(p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 6);
        vstore2((vload2(0, outputs_ptr + 8) + (v_3 * ((float2)(p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 8);
        vstore2((vload2(0, outputs_ptr + 10) + (v_3 * ((float2)(p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 10);
        vstore2((vload2(0, outputs_ptr + 12) + (v_3 * ((float2)(p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 12);
        vstore2((vload2(0, outputs_ptr + 14) + (v_3 * ((float2)(p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 14);
        step_ptr_1[0] = (step_ptr_1[0] + 1);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      part_ptr[0] = (part_ptr[0] + 1);
    }
    first_key_ptr[0] = (first_key_ptr[0] + 64);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, row_sum_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 8)));
  vstore4(vload4(0, row_sum_ptr + 4), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 8)) + 4));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    combined_ptr_1[0] = ((((workspace_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 64)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 192)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 320)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 448)]))) + (((workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 512)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 576)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 640)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 704)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 768)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 832)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 896)] + workspace_ptr[((((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0)))) + 960)]))));
    float condval_39;
    if (combined_ptr_1[0] == 0.000000e+00f) {
      condval_39 = combined_ptr_1[0];
    } else {
      condval_39 = (1.000000e+00f / combined_ptr_1[0]);
    }
    rescales_ptr[(((convert_int(get_local_id(1))) * 16) + (convert_int(get_local_id(0))))] = condval_39;
    if (((((convert_int(get_local_id(1))) * 16) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) < (token_count_ptr[0] * 2)) {
      float condval_40;
      if (combined_ptr_1[0] == 0.000000e+00f) {
        condval_40 = -5.000000e+04f;
      } else {
        condval_40 = (row_max_ptr[0] + log2(combined_ptr_1[0]));
      }
      lse_ptr[(((((((convert_int(get_local_id(1))) * 16) + (first_token_ptr[0] * 4)) + ((((((convert_int(get_local_id(1))) * 16) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2) * 2)) + ((convert_int(get_group_id(1))) * 2)) + first_row_ptr[0]) + (convert_int(get_local_id(0))))] = condval_40;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 8)), 0, rescale_ptr_1 + 0);
  vstore4(vload4(0, rescales_ptr + (((convert_int(get_local_id(1))) * 8) + 4)), 0, rescale_ptr_1 + 4);
  vstore2((vload2(0, outputs_ptr + 0) * ((float2)(rescale_ptr_1[0], rescale_ptr_1[0]))), 0, outputs_ptr + 0);
  vstore2((vload2(0, outputs_ptr + 2) * ((float2)(rescale_ptr_1[1], rescale_ptr_1[1]))), 0, outputs_ptr + 2);
  vstore2((vload2(0, outputs_ptr + 4) * ((float2)(rescale_ptr_1[2], rescale_ptr_1[2]))), 0, outputs_ptr + 4);
  vstore2((vload2(0, outputs_ptr + 6) * ((float2)(rescale_ptr_1[3], rescale_ptr_1[3]))), 0, outputs_ptr + 6);
  vstore2((vload2(0, outputs_ptr + 8) * ((float2)(rescale_ptr_1[4], rescale_ptr_1[4]))), 0, outputs_ptr + 8);
  vstore2((vload2(0, outputs_ptr + 10) * ((float2)(rescale_ptr_1[5], rescale_ptr_1[5]))), 0, outputs_ptr + 10);
  vstore2((vload2(0, outputs_ptr + 12) * ((float2)(rescale_ptr_1[6], rescale_ptr_1[6]))), 0, outputs_ptr + 12);
  vstore2((vload2(0, outputs_ptr + 14) * ((float2)(rescale_ptr_1[7], rescale_ptr_1[7]))), 0, outputs_ptr + 14);
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 0), 0, ((__global half *)output_ptr + (((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2))));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 1) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 2), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 1) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 32)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 2) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 4), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 2) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 64)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 3) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 6), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 3) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 96)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 4) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 8), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 4) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 128)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 5) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 10), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 5) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 160)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 6) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 12), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 6) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 192)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 7) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half2(vload2(0, outputs_ptr + 14), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 7) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 2)) + 224)));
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

__kernel void main_kernel(__global half* restrict k_ptr, __global int* restrict k_rope_pos_offset_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global int* restrict q_rope_position_ptr, __global half* restrict v_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int kv_indptr_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, int qo_len, float rope_scale, float rope_theta, float sm_scale);
__kernel void main_kernel_1(__global half* restrict k_ptr, __global int* restrict kv_indptr_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global half* restrict q_ptr, __global int* restrict q_indptr_ptr, __global half* restrict v_ptr, int batch_size, int causal, int kv_indptr_elem_offset, int q_indptr_elem_offset, int qo_len, float sm_scale);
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
  float row_sum_ptr[8];
  float outputs_ptr[32];
  __local int ends_ptr[128];
  int first_key_ptr[1];
  int end_ptr[1];
  int own_end_ptr[1];
  __local float workspace_ptr[2560];
  __local int value_lines_ptr[32];
  __local float rescales_ptr[128];
  __local float row_maxes_ptr[128];
  int row_ptr[1];
  int row_ptr_1[1];
  int key_ptr[1];
  float scores_ptr[32];
  int steps_ptr[1];
  int k_tile_ptr[1];
  float chunk_ptr[8];
  float chunk_ptr_1[8];
  float chunk_ptr_2[8];
  int step_ptr[1];
  float q_ptr_1[8];
  bool is_active_ptr[1];
  int count_ptr[1];
  int first_ptr[1];
  int line_ptr[1];
  float own_max_ptr[8];
  float combined_ptr[1];
  float rescale_ptr[8];
  float own_row_max_ptr[8];
  int part_ptr[1];
  float p_ptr[8];
  int steps_ptr_1[1];
  int step_ptr_1[1];
  int lines_ptr[4];
  float p_ptr_1[8];
  float combined_ptr_1[1];
  float rescale_ptr_1[8];
  bool is_active_ptr_1[1];
  sequence_ptr[0] = 0;
  later_sequence_ptr[0] = batch_size;
  #pragma unroll 1
  while (1) {
    if (!(((sequence_ptr[0] + 1) < later_sequence_ptr[0]))) { break; }
    middle_ptr[0] = ((sequence_ptr[0] + later_sequence_ptr[0]) >> 1);
    is_reached_ptr[0] = (((q_indptr_ptr[(middle_ptr[0] + q_indptr_elem_offset)] / 64) + middle_ptr[0]) < (((qo_len / 64) + batch_size) - (convert_int(get_group_id(0)))));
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
  if ((((((qo_len / 64) + batch_size) - (q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 64)) - (convert_int(get_group_id(0)))) - sequence_ptr[0]) < 1) {
    condval_2 = (token_count_ptr[0] * 2);
  } else {
    condval_2 = (((((((qo_len / 64) * 128) + (batch_size * 128)) - ((q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 64) * 128)) - ((convert_int(get_group_id(0))) * 128)) - (sequence_ptr[0] * 128)) - 128);
  }
  first_row_ptr[0] = condval_2;
  row_max_ptr[0] = -1.000000e+30f;
  row_sum_ptr[0] = 0.000000e+00f;
  row_sum_ptr[1] = 0.000000e+00f;
  row_sum_ptr[2] = 0.000000e+00f;
  row_sum_ptr[3] = 0.000000e+00f;
  row_sum_ptr[4] = 0.000000e+00f;
  row_sum_ptr[5] = 0.000000e+00f;
  row_sum_ptr[6] = 0.000000e+00f;
  row_sum_ptr[7] = 0.000000e+00f;
  outputs_ptr[0] = 0.000000e+00f;
  outputs_ptr[1] = 0.000000e+00f;
  outputs_ptr[2] = 0.000000e+00f;
  outputs_ptr[3] = 0.000000e+00f;
  outputs_ptr[4] = 0.000000e+00f;
  outputs_ptr[5] = 0.000000e+00f;
  outputs_ptr[6] = 0.000000e+00f;
  outputs_ptr[7] = 0.000000e+00f;
  outputs_ptr[8] = 0.000000e+00f;
  outputs_ptr[9] = 0.000000e+00f;
  outputs_ptr[10] = 0.000000e+00f;
  outputs_ptr[11] = 0.000000e+00f;
  outputs_ptr[12] = 0.000000e+00f;
  outputs_ptr[13] = 0.000000e+00f;
  outputs_ptr[14] = 0.000000e+00f;
  outputs_ptr[15] = 0.000000e+00f;
  outputs_ptr[16] = 0.000000e+00f;
  outputs_ptr[17] = 0.000000e+00f;
  outputs_ptr[18] = 0.000000e+00f;
  outputs_ptr[19] = 0.000000e+00f;
  outputs_ptr[20] = 0.000000e+00f;
  outputs_ptr[21] = 0.000000e+00f;
  outputs_ptr[22] = 0.000000e+00f;
  outputs_ptr[23] = 0.000000e+00f;
  outputs_ptr[24] = 0.000000e+00f;
  outputs_ptr[25] = 0.000000e+00f;
  outputs_ptr[26] = 0.000000e+00f;
  outputs_ptr[27] = 0.000000e+00f;
  outputs_ptr[28] = 0.000000e+00f;
  outputs_ptr[29] = 0.000000e+00f;
  outputs_ptr[30] = 0.000000e+00f;
  outputs_ptr[31] = 0.000000e+00f;
  int condval_3;
  if (0 < causal) {
    condval_3 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_3 = entry_count_ptr[0];
  }
  ends_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_3;
  barrier(CLK_LOCAL_MEM_FENCE);
  first_key_ptr[0] = 0;
  int condval_4;
  if (0 < causal) {
    condval_4 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - ((first_row_ptr[0] + 127) / 2)) - 1), (int)0)), (int)0);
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
    condval_6 = max((int)(entry_count_ptr[0] - max((int)((token_count_ptr[0] - (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 7) / 2)) - 1), (int)0)), (int)0);
  } else {
    condval_6 = entry_count_ptr[0];
  }
  own_end_ptr[0] = select(0, condval_6, (convert_int(((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) < (token_count_ptr[0] * 2)))));
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < end_ptr[0]))) { break; }
    row_ptr[0] = min((int)((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))), (int)((token_count_ptr[0] * 2) - 1));
    row_ptr[0] = ((((first_token_ptr[0] * 16) + ((row_ptr[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr[0] * 4));
    row_ptr_1[0] = min((int)((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))), (int)((token_count_ptr[0] * 2) - 1));
    row_ptr_1[0] = ((((first_token_ptr[0] * 16) + ((row_ptr_1[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr_1[0] * 4));
    key_ptr[0] = min((int)(((((convert_int(get_local_id(1))) & 3) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1));
    key_ptr[0] = (((first_entry_ptr[0] * 8) + (key_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
    scores_ptr[0] = 0.000000e+00f;
    scores_ptr[1] = 0.000000e+00f;
    scores_ptr[2] = 0.000000e+00f;
    scores_ptr[3] = 0.000000e+00f;
    scores_ptr[4] = 0.000000e+00f;
    scores_ptr[5] = 0.000000e+00f;
    scores_ptr[6] = 0.000000e+00f;
    scores_ptr[7] = 0.000000e+00f;
    scores_ptr[8] = 0.000000e+00f;
    scores_ptr[9] = 0.000000e+00f;
    scores_ptr[10] = 0.000000e+00f;
    scores_ptr[11] = 0.000000e+00f;
    scores_ptr[12] = 0.000000e+00f;
    scores_ptr[13] = 0.000000e+00f;
    scores_ptr[14] = 0.000000e+00f;
    scores_ptr[15] = 0.000000e+00f;
    scores_ptr[16] = 0.000000e+00f;
    scores_ptr[17] = 0.000000e+00f;
    scores_ptr[18] = 0.000000e+00f;
    scores_ptr[19] = 0.000000e+00f;
    scores_ptr[20] = 0.000000e+00f;
    scores_ptr[21] = 0.000000e+00f;
    scores_ptr[22] = 0.000000e+00f;
    scores_ptr[23] = 0.000000e+00f;
    scores_ptr[24] = 0.000000e+00f;
    scores_ptr[25] = 0.000000e+00f;
    scores_ptr[26] = 0.000000e+00f;
    scores_ptr[27] = 0.000000e+00f;
    scores_ptr[28] = 0.000000e+00f;
    scores_ptr[29] = 0.000000e+00f;
    scores_ptr[30] = 0.000000e+00f;
    scores_ptr[31] = 0.000000e+00f;
    steps_ptr[0] = select(0, 2, (convert_int((0 < (own_end_ptr[0] - first_key_ptr[0])))));
    k_tile_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 2))) { break; }
      vstore8(vload_half8((convert_int(min((uint)(convert_uint(((k_tile_ptr[0] * 2) + row_ptr[0]))), (uint)(uint)268435454))), ((__global half *)q_ptr + 0)), 0, chunk_ptr + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((k_tile_ptr[0] * 2) + row_ptr_1[0]) + 1))), (uint)(uint)268435454))), ((__global half *)q_ptr + 0)), 0, chunk_ptr_1 + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((k_tile_ptr[0] * 2) + (((convert_int(get_local_id(1))) & 7) >> 2)) + key_ptr[0]))), (uint)(uint)268435454))), ((__global half *)k_ptr + 0)), 0, chunk_ptr_2 + 0);
      barrier(CLK_LOCAL_MEM_FENCE);
      workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = chunk_ptr[0];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)] = chunk_ptr[1];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)] = chunk_ptr[2];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 480)] = chunk_ptr[3];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 640)] = chunk_ptr[4];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 800)] = chunk_ptr[5];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 960)] = chunk_ptr[6];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 1120)] = chunk_ptr[7];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 1280)] = chunk_ptr_1[0];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 1440)] = chunk_ptr_1[1];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 1600)] = chunk_ptr_1[2];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 1760)] = chunk_ptr_1[3];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 1920)] = chunk_ptr_1[4];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 2080)] = chunk_ptr_1[5];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 2240)] = chunk_ptr_1[6];
      workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 2400)] = chunk_ptr_1[7];
      if ((convert_int(get_local_id(1))) < 8) {
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 128)] = chunk_ptr_2[0];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 288)] = chunk_ptr_2[1];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 448)] = chunk_ptr_2[2];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 608)] = chunk_ptr_2[3];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 768)] = chunk_ptr_2[4];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 928)] = chunk_ptr_2[5];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 1088)] = chunk_ptr_2[6];
        workspace_ptr[((((((convert_int(get_local_id(1))) >> 2) * 1280) + (((convert_int(get_local_id(1))) & 3) * 8)) + (convert_int(get_local_id(0)))) + 1248)] = chunk_ptr_2[7];
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      step_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr[0] < steps_ptr[0]))) { break; }
        vstore4(vload4(0, workspace_ptr + ((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8))), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 4)), 0, q_ptr_1 + 4);
        float4 k = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 128));
        vstore4((vload4(0, scores_ptr + 0) + (k * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 160)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 164)), 0, q_ptr_1 + 4);
        float4 k_1 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 288));
        vstore4((vload4(0, scores_ptr + 0) + (k_1 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_1 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_1 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_1 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_1 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_1 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_1 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_1 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 320)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 324)), 0, q_ptr_1 + 4);
        float4 k_2 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 448));
        vstore4((vload4(0, scores_ptr + 0) + (k_2 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_2 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_2 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_2 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_2 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_2 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_2 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_2 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 480)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 484)), 0, q_ptr_1 + 4);
        float4 k_3 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 608));
        vstore4((vload4(0, scores_ptr + 0) + (k_3 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_3 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_3 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_3 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_3 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_3 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_3 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_3 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 640)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 644)), 0, q_ptr_1 + 4);
        float4 k_4 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 768));
        vstore4((vload4(0, scores_ptr + 0) + (k_4 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_4 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_4 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_4 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_4 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_4 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_4 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_4 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 800)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 804)), 0, q_ptr_1 + 4);
        float4 k_5 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 928));
        vstore4((vload4(0, scores_ptr + 0) + (k_5 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_5 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_5 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_5 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_5 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_5 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_5 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_5 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 960)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 964)), 0, q_ptr_1 + 4);
        float4 k_6 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 1088));
        vstore4((vload4(0, scores_ptr + 0) + (k_6 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_6 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_6 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_6 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_6 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_6 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_6 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_6 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 1120)), 0, q_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(1))) * 8)) + 1124)), 0, q_ptr_1 + 4);
        float4 k_7 = vload4(0, workspace_ptr + (((step_ptr[0] * 1280) + ((convert_int(get_local_id(0))) * 4)) + 1248));
        vstore4((vload4(0, scores_ptr + 0) + (k_7 * ((float4)(q_ptr_1[0], q_ptr_1[0], q_ptr_1[0], q_ptr_1[0])))), 0, scores_ptr + 0);
        vstore4((vload4(0, scores_ptr + 4) + (k_7 * ((float4)(q_ptr_1[1], q_ptr_1[1], q_ptr_1[1], q_ptr_1[1])))), 0, scores_ptr + 4);
        vstore4((vload4(0, scores_ptr + 8) + (k_7 * ((float4)(q_ptr_1[2], q_ptr_1[2], q_ptr_1[2], q_ptr_1[2])))), 0, scores_ptr + 8);
        vstore4((vload4(0, scores_ptr + 12) + (k_7 * ((float4)(q_ptr_1[3], q_ptr_1[3], q_ptr_1[3], q_ptr_1[3])))), 0, scores_ptr + 12);
        vstore4((vload4(0, scores_ptr + 16) + (k_7 * ((float4)(q_ptr_1[4], q_ptr_1[4], q_ptr_1[4], q_ptr_1[4])))), 0, scores_ptr + 16);
        vstore4((vload4(0, scores_ptr + 20) + (k_7 * ((float4)(q_ptr_1[5], q_ptr_1[5], q_ptr_1[5], q_ptr_1[5])))), 0, scores_ptr + 20);
        vstore4((vload4(0, scores_ptr + 24) + (k_7 * ((float4)(q_ptr_1[6], q_ptr_1[6], q_ptr_1[6], q_ptr_1[6])))), 0, scores_ptr + 24);
        vstore4((vload4(0, scores_ptr + 28) + (k_7 * ((float4)(q_ptr_1[7], q_ptr_1[7], q_ptr_1[7], q_ptr_1[7])))), 0, scores_ptr + 28);
        step_ptr[0] = (step_ptr[0] + 1);
      }
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
    }
    scores_ptr[0] = (scores_ptr[0] * (sm_scale * 1.442695e+00f));
    scores_ptr[1] = (scores_ptr[1] * (sm_scale * 1.442695e+00f));
    scores_ptr[2] = (scores_ptr[2] * (sm_scale * 1.442695e+00f));
    scores_ptr[3] = (scores_ptr[3] * (sm_scale * 1.442695e+00f));
    scores_ptr[4] = (scores_ptr[4] * (sm_scale * 1.442695e+00f));
    scores_ptr[5] = (scores_ptr[5] * (sm_scale * 1.442695e+00f));
    scores_ptr[6] = (scores_ptr[6] * (sm_scale * 1.442695e+00f));
    scores_ptr[7] = (scores_ptr[7] * (sm_scale * 1.442695e+00f));
    scores_ptr[8] = (scores_ptr[8] * (sm_scale * 1.442695e+00f));
    scores_ptr[9] = (scores_ptr[9] * (sm_scale * 1.442695e+00f));
    scores_ptr[10] = (scores_ptr[10] * (sm_scale * 1.442695e+00f));
    scores_ptr[11] = (scores_ptr[11] * (sm_scale * 1.442695e+00f));
    scores_ptr[12] = (scores_ptr[12] * (sm_scale * 1.442695e+00f));
    scores_ptr[13] = (scores_ptr[13] * (sm_scale * 1.442695e+00f));
    scores_ptr[14] = (scores_ptr[14] * (sm_scale * 1.442695e+00f));
    scores_ptr[15] = (scores_ptr[15] * (sm_scale * 1.442695e+00f));
    scores_ptr[16] = (scores_ptr[16] * (sm_scale * 1.442695e+00f));
    scores_ptr[17] = (scores_ptr[17] * (sm_scale * 1.442695e+00f));
    scores_ptr[18] = (scores_ptr[18] * (sm_scale * 1.442695e+00f));
    scores_ptr[19] = (scores_ptr[19] * (sm_scale * 1.442695e+00f));
    scores_ptr[20] = (scores_ptr[20] * (sm_scale * 1.442695e+00f));
    scores_ptr[21] = (scores_ptr[21] * (sm_scale * 1.442695e+00f));
    scores_ptr[22] = (scores_ptr[22] * (sm_scale * 1.442695e+00f));
    scores_ptr[23] = (scores_ptr[23] * (sm_scale * 1.442695e+00f));
    scores_ptr[24] = (scores_ptr[24] * (sm_scale * 1.442695e+00f));
    scores_ptr[25] = (scores_ptr[25] * (sm_scale * 1.442695e+00f));
    scores_ptr[26] = (scores_ptr[26] * (sm_scale * 1.442695e+00f));
    scores_ptr[27] = (scores_ptr[27] * (sm_scale * 1.442695e+00f));
    scores_ptr[28] = (scores_ptr[28] * (sm_scale * 1.442695e+00f));
    scores_ptr[29] = (scores_ptr[29] * (sm_scale * 1.442695e+00f));
    scores_ptr[30] = (scores_ptr[30] * (sm_scale * 1.442695e+00f));
    scores_ptr[31] = (scores_ptr[31] * (sm_scale * 1.442695e+00f));
    is_active_ptr[0] = (ends_ptr[((convert_int(get_local_id(1))) * 8)] < (first_key_ptr[0] + 32));
    if (is_active_ptr[0]) {
      count_ptr[0] = ends_ptr[((convert_int(get_local_id(1))) * 8)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_7;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_7 = scores_ptr[0];
      } else {
        condval_7 = -2.000000e+30f;
      }
      scores_ptr[0] = condval_7;
      float condval_8;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_8 = scores_ptr[1];
      } else {
        condval_8 = -2.000000e+30f;
      }
      scores_ptr[1] = condval_8;
      float condval_9;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_9 = scores_ptr[2];
      } else {
        condval_9 = -2.000000e+30f;
      }
      scores_ptr[2] = condval_9;
      float condval_10;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_10 = scores_ptr[3];
      } else {
        condval_10 = -2.000000e+30f;
      }
      scores_ptr[3] = condval_10;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 1)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_11;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_11 = scores_ptr[4];
      } else {
        condval_11 = -2.000000e+30f;
      }
      scores_ptr[4] = condval_11;
      float condval_12;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_12 = scores_ptr[5];
      } else {
        condval_12 = -2.000000e+30f;
      }
      scores_ptr[5] = condval_12;
      float condval_13;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_13 = scores_ptr[6];
      } else {
        condval_13 = -2.000000e+30f;
      }
      scores_ptr[6] = condval_13;
      float condval_14;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_14 = scores_ptr[7];
      } else {
        condval_14 = -2.000000e+30f;
      }
      scores_ptr[7] = condval_14;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 2)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_15;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_15 = scores_ptr[8];
      } else {
        condval_15 = -2.000000e+30f;
      }
      scores_ptr[8] = condval_15;
      float condval_16;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_16 = scores_ptr[9];
      } else {
        condval_16 = -2.000000e+30f;
      }
      scores_ptr[9] = condval_16;
      float condval_17;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_17 = scores_ptr[10];
      } else {
        condval_17 = -2.000000e+30f;
      }
      scores_ptr[10] = condval_17;
      float condval_18;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_18 = scores_ptr[11];
      } else {
        condval_18 = -2.000000e+30f;
      }
      scores_ptr[11] = condval_18;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 3)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_19;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_19 = scores_ptr[12];
      } else {
        condval_19 = -2.000000e+30f;
      }
      scores_ptr[12] = condval_19;
      float condval_20;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_20 = scores_ptr[13];
      } else {
        condval_20 = -2.000000e+30f;
      }
      scores_ptr[13] = condval_20;
      float condval_21;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_21 = scores_ptr[14];
      } else {
        condval_21 = -2.000000e+30f;
      }
      scores_ptr[14] = condval_21;
      float condval_22;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_22 = scores_ptr[15];
      } else {
        condval_22 = -2.000000e+30f;
      }
      scores_ptr[15] = condval_22;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 4)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_23;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_23 = scores_ptr[16];
      } else {
        condval_23 = -2.000000e+30f;
      }
      scores_ptr[16] = condval_23;
      float condval_24;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_24 = scores_ptr[17];
      } else {
        condval_24 = -2.000000e+30f;
      }
      scores_ptr[17] = condval_24;
      float condval_25;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_25 = scores_ptr[18];
      } else {
        condval_25 = -2.000000e+30f;
      }
      scores_ptr[18] = condval_25;
      float condval_26;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_26 = scores_ptr[19];
      } else {
        condval_26 = -2.000000e+30f;
      }
      scores_ptr[19] = condval_26;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 5)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_27;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_27 = scores_ptr[20];
      } else {
        condval_27 = -2.000000e+30f;
      }
      scores_ptr[20] = condval_27;
      float condval_28;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_28 = scores_ptr[21];
      } else {
        condval_28 = -2.000000e+30f;
      }
      scores_ptr[21] = condval_28;
      float condval_29;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_29 = scores_ptr[22];
      } else {
        condval_29 = -2.000000e+30f;
      }
      scores_ptr[22] = condval_29;
      float condval_30;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_30 = scores_ptr[23];
      } else {
        condval_30 = -2.000000e+30f;
      }
      scores_ptr[23] = condval_30;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 6)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_31;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_31 = scores_ptr[24];
      } else {
        condval_31 = -2.000000e+30f;
      }
      scores_ptr[24] = condval_31;
      float condval_32;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_32 = scores_ptr[25];
      } else {
        condval_32 = -2.000000e+30f;
      }
      scores_ptr[25] = condval_32;
      float condval_33;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_33 = scores_ptr[26];
      } else {
        condval_33 = -2.000000e+30f;
      }
      scores_ptr[26] = condval_33;
      float condval_34;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_34 = scores_ptr[27];
      } else {
        condval_34 = -2.000000e+30f;
      }
      scores_ptr[27] = condval_34;
      count_ptr[0] = ends_ptr[(((convert_int(get_local_id(1))) * 8) + 7)];
      first_ptr[0] = (((convert_int(get_local_id(0))) * 4) + first_key_ptr[0]);
      float condval_35;
      if ((convert_uint(first_ptr[0])) < (convert_uint(count_ptr[0]))) {
        condval_35 = scores_ptr[28];
      } else {
        condval_35 = -2.000000e+30f;
      }
      scores_ptr[28] = condval_35;
      float condval_36;
      if ((convert_uint((first_ptr[0] + 1))) < (convert_uint(count_ptr[0]))) {
        condval_36 = scores_ptr[29];
      } else {
        condval_36 = -2.000000e+30f;
      }
      scores_ptr[29] = condval_36;
      float condval_37;
      if ((convert_uint((first_ptr[0] + 2))) < (convert_uint(count_ptr[0]))) {
        condval_37 = scores_ptr[30];
      } else {
        condval_37 = -2.000000e+30f;
      }
      scores_ptr[30] = condval_37;
      float condval_38;
      if ((convert_uint((first_ptr[0] + 3))) < (convert_uint(count_ptr[0]))) {
        condval_38 = scores_ptr[31];
      } else {
        condval_38 = -2.000000e+30f;
      }
      scores_ptr[31] = condval_38;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      line_ptr[0] = (((min((int)((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1)) * 8) + (first_entry_ptr[0] * 8)) + ((convert_int(get_group_id(1))) * 4));
      value_lines_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = line_ptr[0];
    }
    own_max_ptr[0] = max((float)max((float)scores_ptr[0], (float)scores_ptr[1]), (float)max((float)scores_ptr[2], (float)scores_ptr[3]));
    own_max_ptr[1] = max((float)max((float)scores_ptr[4], (float)scores_ptr[5]), (float)max((float)scores_ptr[6], (float)scores_ptr[7]));
    own_max_ptr[2] = max((float)max((float)scores_ptr[8], (float)scores_ptr[9]), (float)max((float)scores_ptr[10], (float)scores_ptr[11]));
    own_max_ptr[3] = max((float)max((float)scores_ptr[12], (float)scores_ptr[13]), (float)max((float)scores_ptr[14], (float)scores_ptr[15]));
    own_max_ptr[4] = max((float)max((float)scores_ptr[16], (float)scores_ptr[17]), (float)max((float)scores_ptr[18], (float)scores_ptr[19]));
    own_max_ptr[5] = max((float)max((float)scores_ptr[20], (float)scores_ptr[21]), (float)max((float)scores_ptr[22], (float)scores_ptr[23]));
    own_max_ptr[6] = max((float)max((float)scores_ptr[24], (float)scores_ptr[25]), (float)max((float)scores_ptr[26], (float)scores_ptr[27]));
    own_max_ptr[7] = max((float)max((float)scores_ptr[28], (float)scores_ptr[29]), (float)max((float)scores_ptr[30], (float)scores_ptr[31]));
    vstore4(vload4(0, own_max_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 128) + ((convert_int(get_local_id(1))) * 8)));
    vstore4(vload4(0, own_max_ptr + 4), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 128) + ((convert_int(get_local_id(1))) * 8)) + 4));
    barrier(CLK_LOCAL_MEM_FENCE);
    combined_ptr[0] = max((float)max((float)max((float)workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 512)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 640)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 768)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 896)])));
    combined_ptr[0] = max((float)row_max_ptr[0], (float)combined_ptr[0]);
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = exp2((row_max_ptr[0] - combined_ptr[0]));
    row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr[0];
    row_max_ptr[0] = combined_ptr[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 8)), 0, rescale_ptr + 0);
    vstore4(vload4(0, rescales_ptr + (((convert_int(get_local_id(1))) * 8) + 4)), 0, rescale_ptr + 4);
    vstore4((vload4(0, outputs_ptr + 0) * ((float4)(rescale_ptr[0], rescale_ptr[0], rescale_ptr[0], rescale_ptr[0]))), 0, outputs_ptr + 0);
    vstore4((vload4(0, outputs_ptr + 4) * ((float4)(rescale_ptr[1], rescale_ptr[1], rescale_ptr[1], rescale_ptr[1]))), 0, outputs_ptr + 4);
    vstore4((vload4(0, outputs_ptr + 8) * ((float4)(rescale_ptr[2], rescale_ptr[2], rescale_ptr[2], rescale_ptr[2]))), 0, outputs_ptr + 8);
    vstore4((vload4(0, outputs_ptr + 12) * ((float4)(rescale_ptr[3], rescale_ptr[3], rescale_ptr[3], rescale_ptr[3]))), 0, outputs_ptr + 12);
    vstore4((vload4(0, outputs_ptr + 16) * ((float4)(rescale_ptr[4], rescale_ptr[4], rescale_ptr[4], rescale_ptr[4]))), 0, outputs_ptr + 16);
    vstore4((vload4(0, outputs_ptr + 20) * ((float4)(rescale_ptr[5], rescale_ptr[5], rescale_ptr[5], rescale_ptr[5]))), 0, outputs_ptr + 20);
    vstore4((vload4(0, outputs_ptr + 24) * ((float4)(rescale_ptr[6], rescale_ptr[6], rescale_ptr[6], rescale_ptr[6]))), 0, outputs_ptr + 24);
    vstore4((vload4(0, outputs_ptr + 28) * ((float4)(rescale_ptr[7], rescale_ptr[7], rescale_ptr[7], rescale_ptr[7]))), 0, outputs_ptr + 28);
    vstore4(vload4(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 8)), 0, own_row_max_ptr + 0);
    vstore4(vload4(0, row_maxes_ptr + (((convert_int(get_local_id(1))) * 8) + 4)), 0, own_row_max_ptr + 4);
    scores_ptr[0] = native_exp2((scores_ptr[0] - own_row_max_ptr[0]));
    scores_ptr[1] = native_exp2((scores_ptr[1] - own_row_max_ptr[0]));
    scores_ptr[2] = native_exp2((scores_ptr[2] - own_row_max_ptr[0]));
    scores_ptr[3] = native_exp2((scores_ptr[3] - own_row_max_ptr[0]));
    row_sum_ptr[0] = ((row_sum_ptr[0] * rescale_ptr[0]) + ((scores_ptr[0] + scores_ptr[1]) + (scores_ptr[2] + scores_ptr[3])));
    scores_ptr[4] = native_exp2((scores_ptr[4] - own_row_max_ptr[1]));
    scores_ptr[5] = native_exp2((scores_ptr[5] - own_row_max_ptr[1]));
    scores_ptr[6] = native_exp2((scores_ptr[6] - own_row_max_ptr[1]));
    scores_ptr[7] = native_exp2((scores_ptr[7] - own_row_max_ptr[1]));
    row_sum_ptr[1] = ((row_sum_ptr[1] * rescale_ptr[1]) + ((scores_ptr[4] + scores_ptr[5]) + (scores_ptr[6] + scores_ptr[7])));
    scores_ptr[8] = native_exp2((scores_ptr[8] - own_row_max_ptr[2]));
    scores_ptr[9] = native_exp2((scores_ptr[9] - own_row_max_ptr[2]));
    scores_ptr[10] = native_exp2((scores_ptr[10] - own_row_max_ptr[2]));
    scores_ptr[11] = native_exp2((scores_ptr[11] - own_row_max_ptr[2]));
    row_sum_ptr[2] = ((row_sum_ptr[2] * rescale_ptr[2]) + ((scores_ptr[8] + scores_ptr[9]) + (scores_ptr[10] + scores_ptr[11])));
    scores_ptr[12] = native_exp2((scores_ptr[12] - own_row_max_ptr[3]));
    scores_ptr[13] = native_exp2((scores_ptr[13] - own_row_max_ptr[3]));
    scores_ptr[14] = native_exp2((scores_ptr[14] - own_row_max_ptr[3]));
    scores_ptr[15] = native_exp2((scores_ptr[15] - own_row_max_ptr[3]));
    row_sum_ptr[3] = ((row_sum_ptr[3] * rescale_ptr[3]) + ((scores_ptr[12] + scores_ptr[13]) + (scores_ptr[14] + scores_ptr[15])));
    scores_ptr[16] = native_exp2((scores_ptr[16] - own_row_max_ptr[4]));
    scores_ptr[17] = native_exp2((scores_ptr[17] - own_row_max_ptr[4]));
    scores_ptr[18] = native_exp2((scores_ptr[18] - own_row_max_ptr[4]));
    scores_ptr[19] = native_exp2((scores_ptr[19] - own_row_max_ptr[4]));
    row_sum_ptr[4] = ((row_sum_ptr[4] * rescale_ptr[4]) + ((scores_ptr[16] + scores_ptr[17]) + (scores_ptr[18] + scores_ptr[19])));
    scores_ptr[20] = native_exp2((scores_ptr[20] - own_row_max_ptr[5]));
    scores_ptr[21] = native_exp2((scores_ptr[21] - own_row_max_ptr[5]));
    scores_ptr[22] = native_exp2((scores_ptr[22] - own_row_max_ptr[5]));
    scores_ptr[23] = native_exp2((scores_ptr[23] - own_row_max_ptr[5]));
    row_sum_ptr[5] = ((row_sum_ptr[5] * rescale_ptr[5]) + ((scores_ptr[20] + scores_ptr[21]) + (scores_ptr[22] + scores_ptr[23])));
    scores_ptr[24] = native_exp2((scores_ptr[24] - own_row_max_ptr[6]));
    scores_ptr[25] = native_exp2((scores_ptr[25] - own_row_max_ptr[6]));
    scores_ptr[26] = native_exp2((scores_ptr[26] - own_row_max_ptr[6]));
    scores_ptr[27] = native_exp2((scores_ptr[27] - own_row_max_ptr[6]));
    row_sum_ptr[6] = ((row_sum_ptr[6] * rescale_ptr[6]) + ((scores_ptr[24] + scores_ptr[25]) + (scores_ptr[26] + scores_ptr[27])));
    scores_ptr[28] = native_exp2((scores_ptr[28] - own_row_max_ptr[7]));
    scores_ptr[29] = native_exp2((scores_ptr[29] - own_row_max_ptr[7]));
    scores_ptr[30] = native_exp2((scores_ptr[30] - own_row_max_ptr[7]));
    scores_ptr[31] = native_exp2((scores_ptr[31] - own_row_max_ptr[7]));
    row_sum_ptr[7] = ((row_sum_ptr[7] * rescale_ptr[7]) + ((scores_ptr[28] + scores_ptr[29]) + (scores_ptr[30] + scores_ptr[31])));
    part_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr[0] < 2))) { break; }
      if (((convert_int(get_local_id(0))) >> 2) == part_ptr[0]) {
        p_ptr[0] = scores_ptr[0];
        p_ptr[1] = scores_ptr[4];
        p_ptr[2] = scores_ptr[8];
        p_ptr[3] = scores_ptr[12];
        p_ptr[4] = scores_ptr[16];
        p_ptr[5] = scores_ptr[20];
        p_ptr[6] = scores_ptr[24];
        p_ptr[7] = scores_ptr[28];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + ((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 4));
        p_ptr[0] = scores_ptr[1];
        p_ptr[1] = scores_ptr[5];
        p_ptr[2] = scores_ptr[9];
        p_ptr[3] = scores_ptr[13];
        p_ptr[4] = scores_ptr[17];
        p_ptr[5] = scores_ptr[21];
        p_ptr[6] = scores_ptr[25];
        p_ptr[7] = scores_ptr[29];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 128));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 132));
        p_ptr[0] = scores_ptr[2];
        p_ptr[1] = scores_ptr[6];
        p_ptr[2] = scores_ptr[10];
        p_ptr[3] = scores_ptr[14];
        p_ptr[4] = scores_ptr[18];
        p_ptr[5] = scores_ptr[22];
        p_ptr[6] = scores_ptr[26];
        p_ptr[7] = scores_ptr[30];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 256));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 260));
        p_ptr[0] = scores_ptr[3];
        p_ptr[1] = scores_ptr[7];
        p_ptr[2] = scores_ptr[11];
        p_ptr[3] = scores_ptr[15];
        p_ptr[4] = scores_ptr[19];
        p_ptr[5] = scores_ptr[23];
        p_ptr[6] = scores_ptr[27];
        p_ptr[7] = scores_ptr[31];
        vstore4(vload4(0, p_ptr + 0), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 384));
        vstore4(vload4(0, p_ptr + 4), 0, workspace_ptr + (((((convert_int(get_local_id(0))) & 3) * 512) + ((convert_int(get_local_id(1))) * 8)) + 388));
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      steps_ptr_1[0] = ((max((int)min((int)((own_end_ptr[0] - first_key_ptr[0]) - (part_ptr[0] * 16)), (int)16), (int)0) + 3) >> 2);
      step_ptr_1[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((step_ptr_1[0] < steps_ptr_1[0]))) { break; }
        vstore4(vload4(0, value_lines_ptr + ((part_ptr[0] * 16) + (step_ptr_1[0] * 4))), 0, lines_ptr + 0);
        vstore4(vload4(0, workspace_ptr + ((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8))), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 4)), 0, p_ptr_1 + 4);
        float4 v = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[0] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)v_ptr + 0));
        vstore4((vload4(0, outputs_ptr + 0) + (v * ((float4)(p_ptr_1[0], p_ptr_1[0], p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore4((vload4(0, outputs_ptr + 4) + (v * ((float4)(p_ptr_1[1], p_ptr_1[1], p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 4);
        vstore4((vload4(0, outputs_ptr + 8) + (v * ((float4)(p_ptr_1[2], p_ptr_1[2], p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 8);
        vstore4((vload4(0, outputs_ptr + 12) + (v * ((float4)(p_ptr_1[3], p_ptr_1[3], p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 12);
        vstore4((vload4(0, outputs_ptr + 16) + (v * ((float4)(p_ptr_1[4], p_ptr_1[4], p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 16);
        vstore4((vload4(0, outputs_ptr + 20) + (v * ((float4)(p_ptr_1[5], p_ptr_1[5], p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 20);
        vstore4((vload4(0, outputs_ptr + 24) + (v * ((float4)(p_ptr_1[6], p_ptr_1[6], p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 24);
        vstore4((vload4(0, outputs_ptr + 28) + (v * ((float4)(p_ptr_1[7], p_ptr_1[7], p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 128)), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 132)), 0, p_ptr_1 + 4);
        float4 v_1 = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[1] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)v_ptr + 0));
        vstore4((vload4(0, outputs_ptr + 0) + (v_1 * ((float4)(p_ptr_1[0], p_ptr_1[0], p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore4((vload4(0, outputs_ptr + 4) + (v_1 * ((float4)(p_ptr_1[1], p_ptr_1[1], p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 4);
        vstore4((vload4(0, outputs_ptr + 8) + (v_1 * ((float4)(p_ptr_1[2], p_ptr_1[2], p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 8);
        vstore4((vload4(0, outputs_ptr + 12) + (v_1 * ((float4)(p_ptr_1[3], p_ptr_1[3], p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 12);
        vstore4((vload4(0, outputs_ptr + 16) + (v_1 * ((float4)(p_ptr_1[4], p_ptr_1[4], p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 16);
        vstore4((vload4(0, outputs_ptr + 20) + (v_1 * ((float4)(p_ptr_1[5], p_ptr_1[5], p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 20);
        vstore4((vload4(0, outputs_ptr + 24) + (v_1 * ((float4)(p_ptr_1[6], p_ptr_1[6], p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 24);
        vstore4((vload4(0, outputs_ptr + 28) + (v_1 * ((float4)(p_ptr_1[7], p_ptr_1[7], p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 256)), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 260)), 0, p_ptr_1 + 4);
        float4 v_2 = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[2] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)v_ptr + 0));
        vstore4((vload4(0, outputs_ptr + 0) + (v_2 * ((float4)(p_ptr_1[0], p_ptr_1[0], p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore4((vload4(0, outputs_ptr + 4) + (v_2 * ((float4)(p_ptr_1[1], p_ptr_1[1], p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 4);
        vstore4((vload4(0, outputs_ptr + 8) + (v_2 * ((float4)(p_ptr_1[2], p_ptr_1[2], p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 8);
        vstore4((vload4(0, outputs_ptr + 12) + (v_2 * ((float4)(p_ptr_1[3], p_ptr_1[3], p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 12);
        vstore4((vload4(0, outputs_ptr + 16) + (v_2 * ((float4)(p_ptr_1[4], p_ptr_1[4], p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 16);
        vstore4((vload4(0, outputs_ptr + 20) + (v_2 * ((float4)(p_ptr_1[5], p_ptr_1[5], p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 20);
        vstore4((vload4(0, outputs_ptr + 24) + (v_2 * ((float4)(p_ptr_1[6], p_ptr_1[6], p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 24);
        vstore4((vload4(0, outputs_ptr + 28) + (v_2 * ((float4)(p_ptr_1[7], p_ptr_1[7], p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 28);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 384)), 0, p_ptr_1 + 0);
        vstore4(vload4(0, workspace_ptr + (((step_ptr_1[0] * 512) + ((convert_int(get_local_id(1))) * 8)) + 388)), 0, p_ptr_1 + 4);
        float4 v_3 = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[3] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)v_ptr + 0));
        vstore4((vload4(0, outputs_ptr + 0) + (v_3 * ((float4)(p_ptr_1[0], p_ptr_1[0], p_ptr_1[0], p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore4((vload4(0, outputs_ptr + 4) + (v_3 * ((float4)(p_ptr_1[1], p_ptr_1[1], p_ptr_1[1], p_ptr_1[1])))), 0, outputs_ptr + 4);
        vstore4((vload4(0, outputs_ptr + 8) + (v_3 * ((float4)(p_ptr_1[2], p_ptr_1[2], p_ptr_1[2], p_ptr_1[2])))), 0, outputs_ptr + 8);
        vstore4((vload4(0, outputs_ptr + 12) + (v_3 * ((float4)(p_ptr_1[3], p_ptr_1[3], p_ptr_1[3], p_ptr_1[3])))), 0, outputs_ptr + 12);
        vstore4((vload4(0, outputs_ptr + 16) + (v_3 * ((float4)(p_ptr_1[4], p_ptr_1[4], p_ptr_1[4], p_ptr_1[4])))), 0, outputs_ptr + 16);
        vstore4((vload4(0, outputs_ptr + 20) + (v_3 * ((float4)(p_ptr_1[5], p_ptr_1[5], p_ptr_1[5], p_ptr_1[5])))), 0, outputs_ptr + 20);
        vstore4((vload4(0, outputs_ptr + 24) + (v_3 * ((float4)(p_ptr_1[6], p_ptr_1[6], p_ptr_1[6], p_ptr_1[6])))), 0, outputs_ptr + 24);
        vstore4((vload4(0, outputs_ptr + 28) + (v_3 * ((float4)(p_ptr_1[7], p_ptr_1[7], p_ptr_1[7], p_ptr_1[7])))), 0, outputs_ptr + 28);
        step_ptr_1[0] = (step_ptr_1[0] + 1);
      }
      barrier(CLK_LOCAL_MEM_FENCE);
      part_ptr[0] = (part_ptr[0] + 1);
    }
    first_key_ptr[0] = (first_key_ptr[0] + 32);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, row_sum_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 128) + ((convert_int(get_local_id(1))) * 8)));
  vstore4(vload4(0, row_sum_ptr + 4), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 128) + ((convert_int(get_local_id(1))) * 8)) + 4));
  barrier(CLK_LOCAL_MEM_FENCE);
  combined_ptr_1[0] = (((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 512)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 640)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 768)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 896)])));
  float condval_39;
  if (combined_ptr_1[0] == 0.000000e+00f) {
    condval_39 = combined_ptr_1[0];
  } else {
    condval_39 = (1.000000e+00f / combined_ptr_1[0]);
  }
  rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = condval_39;
  if (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) < (token_count_ptr[0] * 2)) {
    float condval_40;
    if (combined_ptr_1[0] == 0.000000e+00f) {
      condval_40 = -5.000000e+04f;
    } else {
      condval_40 = (row_max_ptr[0] + log2(combined_ptr_1[0]));
    }
    lse_ptr[(((((((convert_int(get_local_id(1))) * 8) + (first_token_ptr[0] * 4)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + (convert_int(get_local_id(0)))) / 2) * 2)) + ((convert_int(get_group_id(1))) * 2)) + first_row_ptr[0]) + (convert_int(get_local_id(0))))] = condval_40;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, rescales_ptr + ((convert_int(get_local_id(1))) * 8)), 0, rescale_ptr_1 + 0);
  vstore4(vload4(0, rescales_ptr + (((convert_int(get_local_id(1))) * 8) + 4)), 0, rescale_ptr_1 + 4);
  vstore4((vload4(0, outputs_ptr + 0) * ((float4)(rescale_ptr_1[0], rescale_ptr_1[0], rescale_ptr_1[0], rescale_ptr_1[0]))), 0, outputs_ptr + 0);
  vstore4((vload4(0, outputs_ptr + 4) * ((float4)(rescale_ptr_1[1], rescale_ptr_1[1], rescale_ptr_1[1], rescale_ptr_1[1]))), 0, outputs_ptr + 4);
  vstore4((vload4(0, outputs_ptr + 8) * ((float4)(rescale_ptr_1[2], rescale_ptr_1[2], rescale_ptr_1[2], rescale_ptr_1[2]))), 0, outputs_ptr + 8);
  vstore4((vload4(0, outputs_ptr + 12) * ((float4)(rescale_ptr_1[3], rescale_ptr_1[3], rescale_ptr_1[3], rescale_ptr_1[3]))), 0, outputs_ptr + 12);
  vstore4((vload4(0, outputs_ptr + 16) * ((float4)(rescale_ptr_1[4], rescale_ptr_1[4], rescale_ptr_1[4], rescale_ptr_1[4]))), 0, outputs_ptr + 16);
  vstore4((vload4(0, outputs_ptr + 20) * ((float4)(rescale_ptr_1[5], rescale_ptr_1[5], rescale_ptr_1[5], rescale_ptr_1[5]))), 0, outputs_ptr + 20);
  vstore4((vload4(0, outputs_ptr + 24) * ((float4)(rescale_ptr_1[6], rescale_ptr_1[6], rescale_ptr_1[6], rescale_ptr_1[6]))), 0, outputs_ptr + 24);
  vstore4((vload4(0, outputs_ptr + 28) * ((float4)(rescale_ptr_1[7], rescale_ptr_1[7], rescale_ptr_1[7], rescale_ptr_1[7]))), 0, outputs_ptr + 28);
  is_active_ptr_1[0] = ((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 0), 0, ((__global half *)output_ptr + (((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4))));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 1) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 4), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 1) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 32)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 2) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 8), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 2) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 64)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 3) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 12), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 3) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 96)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 4) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 16), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 4) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 128)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 5) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 20), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 5) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 160)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 6) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 24), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 6) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 192)));
  }
  is_active_ptr_1[0] = (((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 7) < (token_count_ptr[0] * 2));
  if (is_active_ptr_1[0]) {
    vstore_half4(vload4(0, outputs_ptr + 28), 0, ((__global half *)output_ptr + ((((((((convert_int(get_local_id(1))) * 256) + (first_token_ptr[0] * 128)) + ((((((convert_int(get_local_id(1))) * 8) + first_row_ptr[0]) + 7) / 2) * 64)) + ((convert_int(get_group_id(1))) * 64)) + (first_row_ptr[0] * 32)) + ((convert_int(get_local_id(0))) * 4)) + 224)));
  }
}

