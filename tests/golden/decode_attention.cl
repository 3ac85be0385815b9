// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict Q_ptr, __global int* restrict k_rope_pos_offset_ptr, __global int* restrict length_info_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global int* restrict page_table_indptr_ptr, __global int* restrict page_table_values_ptr, __global half* restrict pages_ptr, __global float* restrict part_lse_ptr, __global float* restrict part_outputs_ptr, __global int* restrict q_rope_position_ptr, int B, int k_rope_pos_offset_elem_offset, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int pages_elem_offset, int q_rope_position_elem_offset, float rope_scale, float rope_theta, float sm_scale, int splits);
__attribute__((reqd_work_group_size(8, 16, 1)))
__kernel void main_kernel(__global half* restrict Q_ptr, __global int* restrict k_rope_pos_offset_ptr, __global int* restrict length_info_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global int* restrict page_table_indptr_ptr, __global int* restrict page_table_values_ptr, __global half* restrict pages_ptr, __global float* restrict part_lse_ptr, __global float* restrict part_outputs_ptr, __global int* restrict q_rope_position_ptr, int B, int k_rope_pos_offset_elem_offset, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int pages_elem_offset, int q_rope_position_elem_offset, float rope_scale, float rope_theta, float sm_scale, int splits) {
  int first_entry_ptr[1];
  int entry_count_ptr[1];
  float row_max_ptr[1];
  float row_sum_ptr[2];
  float outputs_ptr[8];
  int iteration_ptr[1];
  __local float frequencies_ptr[16];
  int d_ptr[1];
  __local float4 queries_ptr[16];
  int row_ptr[1];
  int position_ptr[1];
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
  int first_key_ptr[1];
  __local int value_lines_ptr[256];
  __local float workspace_ptr[1024];
  __local float rescales_ptr[32];
  __local float row_maxes_ptr[32];
  int key_ptr[1];
  uint stored_ptr[1];
  int page_ptr[1];
  int key_ptr_1[1];
  uint stored_ptr_1[1];
  int page_ptr_1[1];
  float scores_ptr[4];
  int steps_ptr[1];
  int step_ptr[1];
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
  float chunk_ptr_2[8];
  float angle_ptr_8[1];
  float turns_ptr_8[1];
  float angle_ptr_9[1];
  float turns_ptr_9[1];
  float square_ptr_4[1];
  float angle_ptr_10[1];
  float turns_ptr_10[1];
  float angle_ptr_11[1];
  float turns_ptr_11[1];
  float square_ptr_5[1];
  float q_ptr[8];
  uint stored_ptr_2[1];
  int page_ptr_2[1];
  float own_max_ptr[2];
  float combined_ptr[1];
  float rescale_ptr[2];
  float own_row_max_ptr[2];
  float p_ptr[2];
  int steps_ptr_1[1];
  int step_ptr_1[1];
  int lines_ptr[4];
  float p_ptr_1[2];
  int first_part_ptr[1];
  float combined_ptr_1[1];
  float weight_ptr[1];
  bool is_active_ptr[1];
  float joined_max_ptr[1];
  float total_ptr[1];
  float rescale_ptr_1[2];
  float joined_ptr[1];
  first_entry_ptr[0] = page_table_indptr_ptr[((convert_int(get_group_id(2))) + page_indptr_elem_offset)];
  entry_count_ptr[0] = (page_table_indptr_ptr[(((convert_int(get_group_id(2))) + page_indptr_elem_offset) + 1)] - first_entry_ptr[0]);
  int condval;
  if (0 < entry_count_ptr[0]) {
    condval = (((entry_count_ptr[0] * 16) + length_info_ptr[((convert_int(get_group_id(2))) + length_info_elem_offset)]) - 16);
  } else {
    condval = 0;
  }
  entry_count_ptr[0] = condval;
  row_max_ptr[0] = -1.000000e+30f;
  row_sum_ptr[0] = 0.000000e+00f;
  row_sum_ptr[1] = 0.000000e+00f;
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    outputs_ptr[unroll_i] = 0.000000e+00f;
  }
  #pragma unroll
  for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
    outputs_ptr[(unroll_i_1 + 4)] = 0.000000e+00f;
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
  if ((convert_int(get_local_id(1))) < 1) {
    row_ptr[0] = (((convert_int(get_local_id(1))) * 2) + ((convert_int(get_local_id(0))) >> 2));
    position_ptr[0] = q_rope_position_ptr[(((row_ptr[0] / 2) + (convert_int(get_group_id(2)))) + q_rope_position_elem_offset)];
    row_ptr[0] = (((((convert_int(get_group_id(2))) * 16) + ((row_ptr[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr[0] * 4));
    vstore4(vload_half4((convert_int(min((uint)(convert_uint(((row_ptr[0] * 2) + ((convert_int(get_local_id(0))) & 3)))), (uint)(uint)536870910))), ((__global half *)Q_ptr + 0)), 0, chunk_ptr + 0);
    vstore4(vload_half4((convert_int(min((uint)(convert_uint((((row_ptr[0] * 2) + ((convert_int(get_local_id(0))) & 3)) + 4))), (uint)(uint)536870910))), ((__global half *)Q_ptr + 0)), 0, chunk_ptr + 4);
    angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((convert_int(get_local_id(0))) & 3) * 4)]);
    turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
    angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
    angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((convert_int(get_local_id(0))) & 3) * 4)]);
    turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
    square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
    angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[4]));
    angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((convert_int(get_local_id(0))) & 3) * 4)]);
    turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
    angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
    angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[(((convert_int(get_local_id(0))) & 3) * 4)]);
    turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
    square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
    angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[0]));
    chunk_ptr[0] = angle_ptr[0];
    chunk_ptr[4] = angle_ptr_2[0];
    angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 1)]);
    turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
    angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
    angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 1)]);
    turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
    square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
    angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[5]));
    angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 1)]);
    turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
    angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
    angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 1)]);
    turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
    square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
    angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[1]));
    chunk_ptr[1] = angle_ptr[0];
    chunk_ptr[5] = angle_ptr_2[0];
    angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 2)]);
    turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
    angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
    angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 2)]);
    turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
    square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
    angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[6]));
    angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 2)]);
    turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
    angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
    angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 2)]);
    turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
    square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
    angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[2]));
    chunk_ptr[2] = angle_ptr[0];
    chunk_ptr[6] = angle_ptr_2[0];
    angle_ptr[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 3)]);
    turns_ptr[0] = rint((angle_ptr[0] * as_float((uint)1042479491)));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * 6.281250e+00f));
    angle_ptr[0] = (angle_ptr[0] - (turns_ptr[0] * as_float((uint)989702690)));
    angle_ptr[0] = (angle_ptr[0] * angle_ptr[0]);
    angle_ptr_1[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 3)]);
    turns_ptr_1[0] = rint((angle_ptr_1[0] * as_float((uint)1042479491)));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * 6.281250e+00f));
    angle_ptr_1[0] = (angle_ptr_1[0] - (turns_ptr_1[0] * as_float((uint)989702690)));
    square_ptr[0] = (angle_ptr_1[0] * angle_ptr_1[0]);
    angle_ptr[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr[0]) + as_float((uint)693583775)) * angle_ptr[0]) + as_float((uint)2907294629)) * angle_ptr[0]) + as_float((uint)823097031)) * angle_ptr[0]) + -2.755732e-07f) * angle_ptr[0]) + as_float((uint)936381697)) * angle_ptr[0]) + as_float((uint)3132492641)) * angle_ptr[0]) + as_float((uint)1026206379)) * angle_ptr[0]) + -5.000000e-01f) * angle_ptr[0]) + 1.000000e+00f) * chunk_ptr[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr[0]) + as_float((uint)659199548)) * square_ptr[0]) + as_float((uint)2874621855)) * square_ptr[0]) + as_float((uint)791712305)) * square_ptr[0]) + as_float((uint)3000447531)) * square_ptr[0]) + as_float((uint)909700893)) * square_ptr[0]) + -1.984127e-04f) * square_ptr[0]) + as_float((uint)1007192201)) * square_ptr[0]) + as_float((uint)3190467243)) * square_ptr[0]) + 1.000000e+00f) * angle_ptr_1[0]) * chunk_ptr[7]));
    angle_ptr_2[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 3)]);
    turns_ptr_2[0] = rint((angle_ptr_2[0] * as_float((uint)1042479491)));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * 6.281250e+00f));
    angle_ptr_2[0] = (angle_ptr_2[0] - (turns_ptr_2[0] * as_float((uint)989702690)));
    angle_ptr_2[0] = (angle_ptr_2[0] * angle_ptr_2[0]);
    angle_ptr_3[0] = (((convert_float(position_ptr[0])) * rope_scale) / frequencies_ptr[((((convert_int(get_local_id(0))) & 3) * 4) + 3)]);
    turns_ptr_3[0] = rint((angle_ptr_3[0] * as_float((uint)1042479491)));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * 6.281250e+00f));
    angle_ptr_3[0] = (angle_ptr_3[0] - (turns_ptr_3[0] * as_float((uint)989702690)));
    square_ptr_1[0] = (angle_ptr_3[0] * angle_ptr_3[0]);
    angle_ptr_2[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_2[0]) + as_float((uint)693583775)) * angle_ptr_2[0]) + as_float((uint)2907294629)) * angle_ptr_2[0]) + as_float((uint)823097031)) * angle_ptr_2[0]) + -2.755732e-07f) * angle_ptr_2[0]) + as_float((uint)936381697)) * angle_ptr_2[0]) + as_float((uint)3132492641)) * angle_ptr_2[0]) + as_float((uint)1026206379)) * angle_ptr_2[0]) + -5.000000e-01f) * angle_ptr_2[0]) + 1.000000e+00f) * chunk_ptr[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_1[0]) + as_float((uint)659199548)) * square_ptr_1[0]) + as_float((uint)2874621855)) * square_ptr_1[0]) + as_float((uint)791712305)) * square_ptr_1[0]) + as_float((uint)3000447531)) * square_ptr_1[0]) + as_float((uint)909700893)) * square_ptr_1[0]) + -1.984127e-04f) * square_ptr_1[0]) + as_float((uint)1007192201)) * square_ptr_1[0]) + as_float((uint)3190467243)) * square_ptr_1[0]) + 1.000000e+00f) * angle_ptr_3[0]) * chunk_ptr[3]));
    chunk_ptr[3] = angle_ptr[0];
    chunk_ptr[7] = angle_ptr_2[0];
    queries_ptr[(((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2))] = vload4(0, chunk_ptr + 0);
    queries_ptr[((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + 1)] = vload4(0, chunk_ptr + 4);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  first_key_ptr[0] = ((convert_int(get_group_id(0))) * 256);
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < entry_count_ptr[0]))) { break; }
    key_ptr[0] = min((int)((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]), (int)(entry_count_ptr[0] - 1));
    stored_ptr[0] = (convert_uint(key_ptr[0]));
    page_ptr[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr[0] / (uint)16)))) + page_values_elem_offset)];
    key_ptr[0] = (k_rope_pos_offset_ptr[((convert_int(get_group_id(2))) + k_rope_pos_offset_elem_offset)] + key_ptr[0]);
    page_ptr[0] = (((page_ptr[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr[0] % (uint)16))) * 4));
    key_ptr_1[0] = min((int)(((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]) + 1), (int)(entry_count_ptr[0] - 1));
    stored_ptr_1[0] = (convert_uint(key_ptr_1[0]));
    page_ptr_1[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr_1[0] / (uint)16)))) + page_values_elem_offset)];
    key_ptr_1[0] = (k_rope_pos_offset_ptr[((convert_int(get_group_id(2))) + k_rope_pos_offset_elem_offset)] + key_ptr_1[0]);
    page_ptr_1[0] = (((page_ptr_1[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr_1[0] % (uint)16))) * 4));
    scores_ptr[0] = 0.000000e+00f;
    scores_ptr[1] = 0.000000e+00f;
    scores_ptr[2] = 0.000000e+00f;
    scores_ptr[3] = 0.000000e+00f;
    steps_ptr[0] = select(0, 4, (convert_int((((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]) < entry_count_ptr[0]))));
    step_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < steps_ptr[0]))) { break; }
      vstore4(vload_half4((convert_int(min((uint)(convert_uint(((page_ptr[0] * 2) + step_ptr[0]))), (uint)(uint)536870910))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_1 + 0);
      vstore4(vload_half4((convert_int(min((uint)(convert_uint((((page_ptr[0] * 2) + step_ptr[0]) + 4))), (uint)(uint)536870910))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_1 + 4);
      angle_ptr_4[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[4]));
      angle_ptr_6[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[0]));
      chunk_ptr_1[0] = angle_ptr_4[0];
      chunk_ptr_1[4] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[5]));
      angle_ptr_6[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[1]));
      chunk_ptr_1[1] = angle_ptr_4[0];
      chunk_ptr_1[5] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[6]));
      angle_ptr_6[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[2]));
      chunk_ptr_1[2] = angle_ptr_4[0];
      chunk_ptr_1[6] = angle_ptr_6[0];
      angle_ptr_4[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_4[0] = rint((angle_ptr_4[0] * as_float((uint)1042479491)));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * 6.281250e+00f));
      angle_ptr_4[0] = (angle_ptr_4[0] - (turns_ptr_4[0] * as_float((uint)989702690)));
      angle_ptr_4[0] = (angle_ptr_4[0] * angle_ptr_4[0]);
      angle_ptr_5[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_5[0] = rint((angle_ptr_5[0] * as_float((uint)1042479491)));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * 6.281250e+00f));
      angle_ptr_5[0] = (angle_ptr_5[0] - (turns_ptr_5[0] * as_float((uint)989702690)));
      square_ptr_2[0] = (angle_ptr_5[0] * angle_ptr_5[0]);
      angle_ptr_4[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_4[0]) + as_float((uint)693583775)) * angle_ptr_4[0]) + as_float((uint)2907294629)) * angle_ptr_4[0]) + as_float((uint)823097031)) * angle_ptr_4[0]) + -2.755732e-07f) * angle_ptr_4[0]) + as_float((uint)936381697)) * angle_ptr_4[0]) + as_float((uint)3132492641)) * angle_ptr_4[0]) + as_float((uint)1026206379)) * angle_ptr_4[0]) + -5.000000e-01f) * angle_ptr_4[0]) + 1.000000e+00f) * chunk_ptr_1[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_2[0]) + as_float((uint)659199548)) * square_ptr_2[0]) + as_float((uint)2874621855)) * square_ptr_2[0]) + as_float((uint)791712305)) * square_ptr_2[0]) + as_float((uint)3000447531)) * square_ptr_2[0]) + as_float((uint)909700893)) * square_ptr_2[0]) + -1.984127e-04f) * square_ptr_2[0]) + as_float((uint)1007192201)) * square_ptr_2[0]) + as_float((uint)3190467243)) * square_ptr_2[0]) + 1.000000e+00f) * angle_ptr_5[0]) * chunk_ptr_1[7]));
      angle_ptr_6[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_6[0] = rint((angle_ptr_6[0] * as_float((uint)1042479491)));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * 6.281250e+00f));
      angle_ptr_6[0] = (angle_ptr_6[0] - (turns_ptr_6[0] * as_float((uint)989702690)));
      angle_ptr_6[0] = (angle_ptr_6[0] * angle_ptr_6[0]);
      angle_ptr_7[0] = (((convert_float(key_ptr[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_7[0] = rint((angle_ptr_7[0] * as_float((uint)1042479491)));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * 6.281250e+00f));
      angle_ptr_7[0] = (angle_ptr_7[0] - (turns_ptr_7[0] * as_float((uint)989702690)));
      square_ptr_3[0] = (angle_ptr_7[0] * angle_ptr_7[0]);
      angle_ptr_6[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_6[0]) + as_float((uint)693583775)) * angle_ptr_6[0]) + as_float((uint)2907294629)) * angle_ptr_6[0]) + as_float((uint)823097031)) * angle_ptr_6[0]) + -2.755732e-07f) * angle_ptr_6[0]) + as_float((uint)936381697)) * angle_ptr_6[0]) + as_float((uint)3132492641)) * angle_ptr_6[0]) + as_float((uint)1026206379)) * angle_ptr_6[0]) + -5.000000e-01f) * angle_ptr_6[0]) + 1.000000e+00f) * chunk_ptr_1[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_3[0]) + as_float((uint)659199548)) * square_ptr_3[0]) + as_float((uint)2874621855)) * square_ptr_3[0]) + as_float((uint)791712305)) * square_ptr_3[0]) + as_float((uint)3000447531)) * square_ptr_3[0]) + as_float((uint)909700893)) * square_ptr_3[0]) + -1.984127e-04f) * square_ptr_3[0]) + as_float((uint)1007192201)) * square_ptr_3[0]) + as_float((uint)3190467243)) * square_ptr_3[0]) + 1.000000e+00f) * angle_ptr_7[0]) * chunk_ptr_1[3]));
      chunk_ptr_1[3] = angle_ptr_4[0];
      chunk_ptr_1[7] = angle_ptr_6[0];
      vstore4(vload_half4((convert_int(min((uint)(convert_uint(((page_ptr_1[0] * 2) + step_ptr[0]))), (uint)(uint)536870910))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_2 + 0);
      vstore4(vload_half4((convert_int(min((uint)(convert_uint((((page_ptr_1[0] * 2) + step_ptr[0]) + 4))), (uint)(uint)536870910))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_2 + 4);
      angle_ptr_8[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_8[0] = rint((angle_ptr_8[0] * as_float((uint)1042479491)));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * 6.281250e+00f));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * as_float((uint)989702690)));
      angle_ptr_8[0] = (angle_ptr_8[0] * angle_ptr_8[0]);
      angle_ptr_9[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_9[0] = rint((angle_ptr_9[0] * as_float((uint)1042479491)));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * 6.281250e+00f));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * as_float((uint)989702690)));
      square_ptr_4[0] = (angle_ptr_9[0] * angle_ptr_9[0]);
      angle_ptr_8[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_8[0]) + as_float((uint)693583775)) * angle_ptr_8[0]) + as_float((uint)2907294629)) * angle_ptr_8[0]) + as_float((uint)823097031)) * angle_ptr_8[0]) + -2.755732e-07f) * angle_ptr_8[0]) + as_float((uint)936381697)) * angle_ptr_8[0]) + as_float((uint)3132492641)) * angle_ptr_8[0]) + as_float((uint)1026206379)) * angle_ptr_8[0]) + -5.000000e-01f) * angle_ptr_8[0]) + 1.000000e+00f) * chunk_ptr_2[0]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_4[0]) + as_float((uint)659199548)) * square_ptr_4[0]) + as_float((uint)2874621855)) * square_ptr_4[0]) + as_float((uint)791712305)) * square_ptr_4[0]) + as_float((uint)3000447531)) * square_ptr_4[0]) + as_float((uint)909700893)) * square_ptr_4[0]) + -1.984127e-04f) * square_ptr_4[0]) + as_float((uint)1007192201)) * square_ptr_4[0]) + as_float((uint)3190467243)) * square_ptr_4[0]) + 1.000000e+00f) * angle_ptr_9[0]) * chunk_ptr_2[4]));
      angle_ptr_10[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_10[0] = rint((angle_ptr_10[0] * as_float((uint)1042479491)));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * 6.281250e+00f));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * as_float((uint)989702690)));
      angle_ptr_10[0] = (angle_ptr_10[0] * angle_ptr_10[0]);
      angle_ptr_11[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[((step_ptr[0] & 3) * 4)]);
      turns_ptr_11[0] = rint((angle_ptr_11[0] * as_float((uint)1042479491)));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * 6.281250e+00f));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * as_float((uint)989702690)));
      square_ptr_5[0] = (angle_ptr_11[0] * angle_ptr_11[0]);
      angle_ptr_10[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_10[0]) + as_float((uint)693583775)) * angle_ptr_10[0]) + as_float((uint)2907294629)) * angle_ptr_10[0]) + as_float((uint)823097031)) * angle_ptr_10[0]) + -2.755732e-07f) * angle_ptr_10[0]) + as_float((uint)936381697)) * angle_ptr_10[0]) + as_float((uint)3132492641)) * angle_ptr_10[0]) + as_float((uint)1026206379)) * angle_ptr_10[0]) + -5.000000e-01f) * angle_ptr_10[0]) + 1.000000e+00f) * chunk_ptr_2[4]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_5[0]) + as_float((uint)659199548)) * square_ptr_5[0]) + as_float((uint)2874621855)) * square_ptr_5[0]) + as_float((uint)791712305)) * square_ptr_5[0]) + as_float((uint)3000447531)) * square_ptr_5[0]) + as_float((uint)909700893)) * square_ptr_5[0]) + -1.984127e-04f) * square_ptr_5[0]) + as_float((uint)1007192201)) * square_ptr_5[0]) + as_float((uint)3190467243)) * square_ptr_5[0]) + 1.000000e+00f) * angle_ptr_11[0]) * chunk_ptr_2[0]));
      chunk_ptr_2[0] = angle_ptr_8[0];
      chunk_ptr_2[4] = angle_ptr_10[0];
      angle_ptr_8[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_8[0] = rint((angle_ptr_8[0] * as_float((uint)1042479491)));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * 6.281250e+00f));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * as_float((uint)989702690)));
      angle_ptr_8[0] = (angle_ptr_8[0] * angle_ptr_8[0]);
      angle_ptr_9[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_9[0] = rint((angle_ptr_9[0] * as_float((uint)1042479491)));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * 6.281250e+00f));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * as_float((uint)989702690)));
      square_ptr_4[0] = (angle_ptr_9[0] * angle_ptr_9[0]);
      angle_ptr_8[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_8[0]) + as_float((uint)693583775)) * angle_ptr_8[0]) + as_float((uint)2907294629)) * angle_ptr_8[0]) + as_float((uint)823097031)) * angle_ptr_8[0]) + -2.755732e-07f) * angle_ptr_8[0]) + as_float((uint)936381697)) * angle_ptr_8[0]) + as_float((uint)3132492641)) * angle_ptr_8[0]) + as_float((uint)1026206379)) * angle_ptr_8[0]) + -5.000000e-01f) * angle_ptr_8[0]) + 1.000000e+00f) * chunk_ptr_2[1]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_4[0]) + as_float((uint)659199548)) * square_ptr_4[0]) + as_float((uint)2874621855)) * square_ptr_4[0]) + as_float((uint)791712305)) * square_ptr_4[0]) + as_float((uint)3000447531)) * square_ptr_4[0]) + as_float((uint)909700893)) * square_ptr_4[0]) + -1.984127e-04f) * square_ptr_4[0]) + as_float((uint)1007192201)) * square_ptr_4[0]) + as_float((uint)3190467243)) * square_ptr_4[0]) + 1.000000e+00f) * angle_ptr_9[0]) * chunk_ptr_2[5]));
      angle_ptr_10[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_10[0] = rint((angle_ptr_10[0] * as_float((uint)1042479491)));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * 6.281250e+00f));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * as_float((uint)989702690)));
      angle_ptr_10[0] = (angle_ptr_10[0] * angle_ptr_10[0]);
      angle_ptr_11[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 1)]);
      turns_ptr_11[0] = rint((angle_ptr_11[0] * as_float((uint)1042479491)));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * 6.281250e+00f));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * as_float((uint)989702690)));
      square_ptr_5[0] = (angle_ptr_11[0] * angle_ptr_11[0]);
      angle_ptr_10[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_10[0]) + as_float((uint)693583775)) * angle_ptr_10[0]) + as_float((uint)2907294629)) * angle_ptr_10[0]) + as_float((uint)823097031)) * angle_ptr_10[0]) + -2.755732e-07f) * angle_ptr_10[0]) + as_float((uint)936381697)) * angle_ptr_10[0]) + as_float((uint)3132492641)) * angle_ptr_10[0]) + as_float((uint)1026206379)) * angle_ptr_10[0]) + -5.000000e-01f) * angle_ptr_10[0]) + 1.000000e+00f) * chunk_ptr_2[5]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_5[0]) + as_float((uint)659199548)) * square_ptr_5[0]) + as_float((uint)2874621855)) * square_ptr_5[0]) + as_float((uint)791712305)) * square_ptr_5[0]) + as_float((uint)3000447531)) * square_ptr_5[0]) + as_float((uint)909700893)) * square_ptr_5[0]) + -1.984127e-04f) * square_ptr_5[0]) + as_float((uint)1007192201)) * square_ptr_5[0]) + as_float((uint)3190467243)) * square_ptr_5[0]) + 1.000000e+00f) * angle_ptr_11[0]) * chunk_ptr_2[1]));
      chunk_ptr_2[1] = angle_ptr_8[0];
      chunk_ptr_2[5] = angle_ptr_10[0];
      angle_ptr_8[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_8[0] = rint((angle_ptr_8[0] * as_float((uint)1042479491)));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * 6.281250e+00f));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * as_float((uint)989702690)));
      angle_ptr_8[0] = (angle_ptr_8[0] * angle_ptr_8[0]);
      angle_ptr_9[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_9[0] = rint((angle_ptr_9[0] * as_float((uint)1042479491)));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * 6.281250e+00f));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * as_float((uint)989702690)));
      square_ptr_4[0] = (angle_ptr_9[0] * angle_ptr_9[0]);
      angle_ptr_8[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_8[0]) + as_float((uint)693583775)) * angle_ptr_8[0]) + as_float((uint)2907294629)) * angle_ptr_8[0]) + as_float((uint)823097031)) * angle_ptr_8[0]) + -2.755732e-07f) * angle_ptr_8[0]) + as_float((uint)936381697)) * angle_ptr_8[0]) + as_float((uint)3132492641)) * angle_ptr_8[0]) + as_float((uint)1026206379)) * angle_ptr_8[0]) + -5.000000e-01f) * angle_ptr_8[0]) + 1.000000e+00f) * chunk_ptr_2[2]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_4[0]) + as_float((uint)659199548)) * square_ptr_4[0]) + as_float((uint)2874621855)) * square_ptr_4[0]) + as_float((uint)791712305)) * square_ptr_4[0]) + as_float((uint)3000447531)) * square_ptr_4[0]) + as_float((uint)909700893)) * square_ptr_4[0]) + -1.984127e-04f) * square_ptr_4[0]) + as_float((uint)1007192201)) * square_ptr_4[0]) + as_float((uint)3190467243)) * square_ptr_4[0]) + 1.000000e+00f) * angle_ptr_9[0]) * chunk_ptr_2[6]));
      angle_ptr_10[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_10[0] = rint((angle_ptr_10[0] * as_float((uint)1042479491)));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * 6.281250e+00f));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * as_float((uint)989702690)));
      angle_ptr_10[0] = (angle_ptr_10[0] * angle_ptr_10[0]);
      angle_ptr_11[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 2)]);
      turns_ptr_11[0] = rint((angle_ptr_11[0] * as_float((uint)1042479491)));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * 6.281250e+00f));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * as_float((uint)989702690)));
      square_ptr_5[0] = (angle_ptr_11[0] * angle_ptr_11[0]);
      angle_ptr_10[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_10[0]) + as_float((uint)693583775)) * angle_ptr_10[0]) + as_float((uint)2907294629)) * angle_ptr_10[0]) + as_float((uint)823097031)) * angle_ptr_10[0]) + -2.755732e-07f) * angle_ptr_10[0]) + as_float((uint)936381697)) * angle_ptr_10[0]) + as_float((uint)3132492641)) * angle_ptr_10[0]) + as_float((uint)1026206379)) * angle_ptr_10[0]) + -5.000000e-01f) * angle_ptr_10[0]) + 1.000000e+00f) * chunk_ptr_2[6]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_5[0]) + as_float((uint)659199548)) * square_ptr_5[0]) + as_float((uint)2874621855)) * square_ptr_5[0]) + as_float((uint)791712305)) * square_ptr_5[0]) + as_float((uint)3000447531)) * square_ptr_5[0]) + as_float((uint)909700893)) * square_ptr_5[0]) + -1.984127e-04f) * square_ptr_5[0]) + as_float((uint)1007192201)) * square_ptr_5[0]) + as_float((uint)3190467243)) * square_ptr_5[0]) + 1.000000e+00f) * angle_ptr_11[0]) * chunk_ptr_2[2]));
      chunk_ptr_2[2] = angle_ptr_8[0];
      chunk_ptr_2[6] = angle_ptr_10[0];
      angle_ptr_8[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_8[0] = rint((angle_ptr_8[0] * as_float((uint)1042479491)));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * 6.281250e+00f));
      angle_ptr_8[0] = (angle_ptr_8[0] - (turns_ptr_8[0] * as_float((uint)989702690)));
      angle_ptr_8[0] = (angle_ptr_8[0] * angle_ptr_8[0]);
      angle_ptr_9[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_9[0] = rint((angle_ptr_9[0] * as_float((uint)1042479491)));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * 6.281250e+00f));
      angle_ptr_9[0] = (angle_ptr_9[0] - (turns_ptr_9[0] * as_float((uint)989702690)));
      square_ptr_4[0] = (angle_ptr_9[0] * angle_ptr_9[0]);
      angle_ptr_8[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_8[0]) + as_float((uint)693583775)) * angle_ptr_8[0]) + as_float((uint)2907294629)) * angle_ptr_8[0]) + as_float((uint)823097031)) * angle_ptr_8[0]) + -2.755732e-07f) * angle_ptr_8[0]) + as_float((uint)936381697)) * angle_ptr_8[0]) + as_float((uint)3132492641)) * angle_ptr_8[0]) + as_float((uint)1026206379)) * angle_ptr_8[0]) + -5.000000e-01f) * angle_ptr_8[0]) + 1.000000e+00f) * chunk_ptr_2[3]) - ((((((((((((((((((((-8.220635e-18f * square_ptr_4[0]) + as_float((uint)659199548)) * square_ptr_4[0]) + as_float((uint)2874621855)) * square_ptr_4[0]) + as_float((uint)791712305)) * square_ptr_4[0]) + as_float((uint)3000447531)) * square_ptr_4[0]) + as_float((uint)909700893)) * square_ptr_4[0]) + -1.984127e-04f) * square_ptr_4[0]) + as_float((uint)1007192201)) * square_ptr_4[0]) + as_float((uint)3190467243)) * square_ptr_4[0]) + 1.000000e+00f) * angle_ptr_9[0]) * chunk_ptr_2[7]));
      angle_ptr_10[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_10[0] = rint((angle_ptr_10[0] * as_float((uint)1042479491)));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * 6.281250e+00f));
      angle_ptr_10[0] = (angle_ptr_10[0] - (turns_ptr_10[0] * as_float((uint)989702690)));
      angle_ptr_10[0] = (angle_ptr_10[0] * angle_ptr_10[0]);
      angle_ptr_11[0] = (((convert_float(key_ptr_1[0])) * rope_scale) / frequencies_ptr[(((step_ptr[0] & 3) * 4) + 3)]);
      turns_ptr_11[0] = rint((angle_ptr_11[0] * as_float((uint)1042479491)));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * 6.281250e+00f));
      angle_ptr_11[0] = (angle_ptr_11[0] - (turns_ptr_11[0] * as_float((uint)989702690)));
      square_ptr_5[0] = (angle_ptr_11[0] * angle_ptr_11[0]);
      angle_ptr_10[0] = ((((((((((((((((((((as_float((uint)2771653571) * angle_ptr_10[0]) + as_float((uint)693583775)) * angle_ptr_10[0]) + as_float((uint)2907294629)) * angle_ptr_10[0]) + as_float((uint)823097031)) * angle_ptr_10[0]) + -2.755732e-07f) * angle_ptr_10[0]) + as_float((uint)936381697)) * angle_ptr_10[0]) + as_float((uint)3132492641)) * angle_ptr_10[0]) + as_float((uint)1026206379)) * angle_ptr_10[0]) + -5.000000e-01f) * angle_ptr_10[0]) + 1.000000e+00f) * chunk_ptr_2[7]) + ((((((((((((((((((((-8.220635e-18f * square_ptr_5[0]) + as_float((uint)659199548)) * square_ptr_5[0]) + as_float((uint)2874621855)) * square_ptr_5[0]) + as_float((uint)791712305)) * square_ptr_5[0]) + as_float((uint)3000447531)) * square_ptr_5[0]) + as_float((uint)909700893)) * square_ptr_5[0]) + -1.984127e-04f) * square_ptr_5[0]) + as_float((uint)1007192201)) * square_ptr_5[0]) + as_float((uint)3190467243)) * square_ptr_5[0]) + 1.000000e+00f) * angle_ptr_11[0]) * chunk_ptr_2[3]));
      chunk_ptr_2[3] = angle_ptr_8[0];
      chunk_ptr_2[7] = angle_ptr_10[0];
      vstore4(queries_ptr[(step_ptr[0] * 2)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 2) + 1)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d = 0; unroll_d < 8; ++unroll_d) {
        scores_ptr[0] = (scores_ptr[0] + (q_ptr[unroll_d] * chunk_ptr_1[unroll_d]));
        scores_ptr[1] = (scores_ptr[1] + (q_ptr[unroll_d] * chunk_ptr_2[unroll_d]));
      }
      vstore4(queries_ptr[((step_ptr[0] * 2) + 8)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 2) + 9)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_1 = 0; unroll_d_1 < 8; ++unroll_d_1) {
        scores_ptr[2] = (scores_ptr[2] + (q_ptr[unroll_d_1] * chunk_ptr_1[unroll_d_1]));
        scores_ptr[3] = (scores_ptr[3] + (q_ptr[unroll_d_1] * chunk_ptr_2[unroll_d_1]));
      }
      step_ptr[0] = (step_ptr[0] + 1);
    }
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      float condval_1;
      if ((((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]) + (unroll_i_2 & 1)) < entry_count_ptr[0]) {
        condval_1 = (scores_ptr[unroll_i_2] * (sm_scale * 1.442695e+00f));
      } else {
        condval_1 = -2.000000e+30f;
      }
      scores_ptr[unroll_i_2] = condval_1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    stored_ptr_2[0] = (convert_uint(min((int)((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1))));
    page_ptr_2[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr_2[0] / (uint)16)))) + page_values_elem_offset)];
    page_ptr_2[0] = ((((page_ptr_2[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr_2[0] % (uint)16))) * 4)) + 128);
    value_lines_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = page_ptr_2[0];
    stored_ptr_2[0] = (convert_uint(min((int)(((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))) + 128), (int)(entry_count_ptr[0] - 1))));
    page_ptr_2[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr_2[0] / (uint)16)))) + page_values_elem_offset)];
    page_ptr_2[0] = ((((page_ptr_2[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr_2[0] % (uint)16))) * 4)) + 128);
    value_lines_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] = page_ptr_2[0];
    own_max_ptr[0] = max((float)scores_ptr[0], (float)scores_ptr[1]);
    own_max_ptr[1] = max((float)scores_ptr[2], (float)scores_ptr[3]);
    vstore2(vload2(0, own_max_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 32) + ((convert_int(get_local_id(1))) * 2)));
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      combined_ptr[0] = max((float)max((float)max((float)workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)])));
      combined_ptr[0] = max((float)row_max_ptr[0], (float)combined_ptr[0]);
      rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = exp2((row_max_ptr[0] - combined_ptr[0]));
      row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr[0];
      row_max_ptr[0] = combined_ptr[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore2(vload2(0, rescales_ptr + ((convert_int(get_local_id(1))) * 2)), 0, rescale_ptr + 0);
    vstore4((vload4(0, outputs_ptr + 0) * ((float4)(rescale_ptr[0]))), 0, outputs_ptr + 0);
    vstore4((vload4(0, outputs_ptr + 4) * ((float4)(rescale_ptr[1]))), 0, outputs_ptr + 4);
    vstore2(vload2(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 2)), 0, own_row_max_ptr + 0);
    scores_ptr[0] = native_exp2((scores_ptr[0] - own_row_max_ptr[0]));
    scores_ptr[1] = native_exp2((scores_ptr[1] - own_row_max_ptr[0]));
    row_sum_ptr[0] = ((row_sum_ptr[0] * rescale_ptr[0]) + (scores_ptr[0] + scores_ptr[1]));
    scores_ptr[2] = native_exp2((scores_ptr[2] - own_row_max_ptr[1]));
    scores_ptr[3] = native_exp2((scores_ptr[3] - own_row_max_ptr[1]));
    row_sum_ptr[1] = ((row_sum_ptr[1] * rescale_ptr[1]) + (scores_ptr[2] + scores_ptr[3]));
    p_ptr[0] = scores_ptr[0];
    p_ptr[1] = scores_ptr[2];
    vstore2(vload2(0, p_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 2)));
    p_ptr[0] = scores_ptr[1];
    p_ptr[1] = scores_ptr[3];
    vstore2(vload2(0, p_ptr + 0), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 2)) + 32));
    barrier(CLK_LOCAL_MEM_FENCE);
    steps_ptr_1[0] = ((max((int)min((int)((entry_count_ptr[0] - first_key_ptr[0]) - ((convert_int(get_local_id(1))) * 16)), (int)16), (int)0) + 3) >> 2);
    step_ptr_1[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr_1[0] < steps_ptr_1[0]))) { break; }
      vstore4(vload4(0, value_lines_ptr + (((convert_int(get_local_id(1))) * 16) + (step_ptr_1[0] * 4))), 0, lines_ptr + 0);
      #pragma unroll
      for (int unroll_key = 0; unroll_key < 4; ++unroll_key) {
        vstore2(vload2(0, workspace_ptr + (((step_ptr_1[0] * 128) + (unroll_key * 32)) + ((convert_int(get_local_id(1))) * 2))), 0, p_ptr_1 + 0);
        float4 v = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[unroll_key] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)pages_ptr + pages_elem_offset));
        vstore4((vload4(0, outputs_ptr + 0) + (v * ((float4)(p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore4((vload4(0, outputs_ptr + 4) + (v * ((float4)(p_ptr_1[1])))), 0, outputs_ptr + 4);
      }
      step_ptr_1[0] = (step_ptr_1[0] + 1);
    }
    first_key_ptr[0] = ((splits * 256) + first_key_ptr[0]);
  }
  first_part_ptr[0] = (((((convert_int(get_group_id(2))) * 4) + ((convert_int(get_group_id(1))) * 2)) * splits) + (convert_int(get_group_id(0))));
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore2(vload2(0, row_sum_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 32) + ((convert_int(get_local_id(1))) * 2)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    combined_ptr_1[0] = (((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)])));
    row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = row_max_ptr[0];
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr_1[0];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  weight_ptr[0] = 0.000000e+00f;
  is_active_ptr[0] = ((convert_int(get_local_id(1))) < 4);
  if (is_active_ptr[0]) {
    joined_max_ptr[0] = max((float)max((float)max((float)max((float)row_maxes_ptr[((convert_int(get_local_id(0))) & 1)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 2)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 4)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 6)])), (float)max((float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 8)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 10)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 12)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 14)]))), (float)max((float)max((float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 16)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 18)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 20)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 22)])), (float)max((float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 24)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 26)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 28)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 30)]))));
    total_ptr[0] = 0.000000e+00f;
    #pragma unroll
    for (int unroll_y = 0; unroll_y < 16; ++unroll_y) {
      total_ptr[0] = (total_ptr[0] + (rescales_ptr[((unroll_y * 2) + ((convert_int(get_local_id(0))) & 1))] * native_exp2((row_maxes_ptr[((unroll_y * 2) + ((convert_int(get_local_id(0))) & 1))] - joined_max_ptr[0]))));
    }
    float condval_2;
    if (total_ptr[0] == 0.000000e+00f) {
      condval_2 = 1.000000e+00f;
    } else {
      condval_2 = total_ptr[0];
    }
    total_ptr[0] = condval_2;
    weight_ptr[0] = (native_exp2((row_max_ptr[0] - joined_max_ptr[0])) / total_ptr[0]);
    if ((((convert_int(get_local_id(1))) * 4) + ((convert_int(get_local_id(0))) >> 1)) < 1) {
      if (splits == 1) {
        float condval_3;
        if ((joined_max_ptr[0] + log2(total_ptr[0])) <= -1.000000e+30f) {
          condval_3 = -5.000000e+04f;
        } else {
          condval_3 = (joined_max_ptr[0] + log2(total_ptr[0]));
        }
        lse_ptr[(((((convert_int(get_local_id(1))) * 8) + ((convert_int(get_group_id(2))) * 4)) + ((convert_int(get_group_id(1))) * 2)) + (convert_int(get_local_id(0))))] = condval_3;
      }
      if (1 < splits) {
        part_lse_ptr[(((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) * splits) + first_part_ptr[0])] = (joined_max_ptr[0] + log2(total_ptr[0]));
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = weight_ptr[0];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore2(vload2(0, rescales_ptr + ((convert_int(get_local_id(1))) * 2)), 0, rescale_ptr_1 + 0);
  vstore4((vload4(0, outputs_ptr + 0) * ((float4)(rescale_ptr_1[0]))), 0, outputs_ptr + 0);
  vstore4((vload4(0, outputs_ptr + 4) * ((float4)(rescale_ptr_1[1]))), 0, outputs_ptr + 4);
  vstore4(vload4(0, outputs_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(1))) * 32) + ((convert_int(get_local_id(0))) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    joined_ptr[0] = ((((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)]))) + (((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 288)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 352)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 416)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 480)]))));
    if (splits == 1) {
      vstore_half(joined_ptr[0], 0, ((__global half *)output_ptr + (((((convert_int(get_group_id(2))) * 128) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))))));
    }
    if (1 < splits) {
      part_outputs_ptr[(((first_part_ptr[0] * 32) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))))] = joined_ptr[0];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, outputs_ptr + 4), 0, workspace_ptr + (((convert_int(get_local_id(1))) * 32) + ((convert_int(get_local_id(0))) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    joined_ptr[0] = ((((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)]))) + (((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 288)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 352)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 416)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 480)]))));
    if (splits == 1) {
      vstore_half(joined_ptr[0], 0, ((__global half *)output_ptr + ((((((convert_int(get_group_id(2))) * 128) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0)))) + 32)));
    }
    if (1 < splits) {
      part_outputs_ptr[((((first_part_ptr[0] * 32) + (splits * 32)) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))))] = joined_ptr[0];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Function: main_kernel_1
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel_1(__global half* restrict Q_ptr, __global int* restrict length_info_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global int* restrict page_table_indptr_ptr, __global int* restrict page_table_values_ptr, __global half* restrict pages_ptr, __global float* restrict part_lse_ptr, __global float* restrict part_outputs_ptr, int B, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int pages_elem_offset, float sm_scale, int splits);
__attribute__((reqd_work_group_size(8, 16, 1)))
__kernel void main_kernel_1(__global half* restrict Q_ptr, __global int* restrict length_info_ptr, __global float* restrict lse_ptr, __global half* restrict output_ptr, __global int* restrict page_table_indptr_ptr, __global int* restrict page_table_values_ptr, __global half* restrict pages_ptr, __global float* restrict part_lse_ptr, __global float* restrict part_outputs_ptr, int B, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int pages_elem_offset, float sm_scale, int splits) {
  int first_entry_ptr[1];
  int entry_count_ptr[1];
  float row_max_ptr[1];
  float row_sum_ptr[2];
  float outputs_ptr[8];
  __local float4 queries_ptr[16];
  int row_ptr[1];
  float chunk_ptr[8];
  int first_key_ptr[1];
  __local int value_lines_ptr[256];
  __local float workspace_ptr[1024];
  __local float rescales_ptr[32];
  __local float row_maxes_ptr[32];
  int key_ptr[1];
  uint stored_ptr[1];
  int page_ptr[1];
  int key_ptr_1[1];
  uint stored_ptr_1[1];
  int page_ptr_1[1];
  float scores_ptr[4];
  int steps_ptr[1];
  int step_ptr[1];
  float chunk_ptr_1[8];
  float chunk_ptr_2[8];
  float q_ptr[8];
  uint stored_ptr_2[1];
  int page_ptr_2[1];
  float own_max_ptr[2];
  float combined_ptr[1];
  float rescale_ptr[2];
  float own_row_max_ptr[2];
  float p_ptr[2];
  int steps_ptr_1[1];
  int step_ptr_1[1];
  int lines_ptr[4];
  float p_ptr_1[2];
  int first_part_ptr[1];
  float combined_ptr_1[1];
  float weight_ptr[1];
  bool is_active_ptr[1];
  float joined_max_ptr[1];
  float total_ptr[1];
  float rescale_ptr_1[2];
  float joined_ptr[1];
  first_entry_ptr[0] = page_table_indptr_ptr[((convert_int(get_group_id(2))) + page_indptr_elem_offset)];
  entry_count_ptr[0] = (page_table_indptr_ptr[(((convert_int(get_group_id(2))) + page_indptr_elem_offset) + 1)] - first_entry_ptr[0]);
  int condval;
  if (0 < entry_count_ptr[0]) {
    condval = (((entry_count_ptr[0] * 16) + length_info_ptr[((convert_int(get_group_id(2))) + length_info_elem_offset)]) - 16);
  } else {
    condval = 0;
  }
  entry_count_ptr[0] = condval;
  row_max_ptr[0] = -1.000000e+30f;
  row_sum_ptr[0] = 0.000000e+00f;
  row_sum_ptr[1] = 0.000000e+00f;
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    outputs_ptr[unroll_i] = 0.000000e+00f;
  }
  #pragma unroll
  for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
    outputs_ptr[(unroll_i_1 + 4)] = 0.000000e+00f;
  }
  if ((convert_int(get_local_id(1))) < 1) {
    row_ptr[0] = (((convert_int(get_local_id(1))) * 2) + ((convert_int(get_local_id(0))) >> 2));
    row_ptr[0] = (((((convert_int(get_group_id(2))) * 16) + ((row_ptr[0] / 2) * 8)) + ((convert_int(get_group_id(1))) * 8)) + (row_ptr[0] * 4));
    vstore8(vload_half8((convert_int(min((uint)(convert_uint((row_ptr[0] + ((convert_int(get_local_id(0))) & 3)))), (uint)(uint)268435454))), ((__global half *)Q_ptr + 0)), 0, chunk_ptr + 0);
    queries_ptr[(((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2))] = vload4(0, chunk_ptr + 0);
    queries_ptr[((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + 1)] = vload4(0, chunk_ptr + 4);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  first_key_ptr[0] = ((convert_int(get_group_id(0))) * 256);
  #pragma unroll 1
  while (1) {
    if (!((first_key_ptr[0] < entry_count_ptr[0]))) { break; }
    key_ptr[0] = min((int)((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]), (int)(entry_count_ptr[0] - 1));
    stored_ptr[0] = (convert_uint(key_ptr[0]));
    page_ptr[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr[0] / (uint)16)))) + page_values_elem_offset)];
    page_ptr[0] = (((page_ptr[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr[0] % (uint)16))) * 4));
    key_ptr_1[0] = min((int)(((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]) + 1), (int)(entry_count_ptr[0] - 1));
    stored_ptr_1[0] = (convert_uint(key_ptr_1[0]));
    page_ptr_1[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr_1[0] / (uint)16)))) + page_values_elem_offset)];
    page_ptr_1[0] = (((page_ptr_1[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr_1[0] % (uint)16))) * 4));
    scores_ptr[0] = 0.000000e+00f;
    scores_ptr[1] = 0.000000e+00f;
    scores_ptr[2] = 0.000000e+00f;
    scores_ptr[3] = 0.000000e+00f;
    steps_ptr[0] = select(0, 1, (convert_int((((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]) < entry_count_ptr[0]))));
    step_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < steps_ptr[0]))) { break; }
      vstore8(vload_half8((convert_int(min((uint)(convert_uint(((step_ptr[0] * 4) + page_ptr[0]))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_1 + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint(((step_ptr[0] * 4) + page_ptr_1[0]))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_2 + 0);
      vstore4(queries_ptr[(step_ptr[0] * 8)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 1)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d = 0; unroll_d < 8; ++unroll_d) {
        scores_ptr[0] = (scores_ptr[0] + (q_ptr[unroll_d] * chunk_ptr_1[unroll_d]));
        scores_ptr[1] = (scores_ptr[1] + (q_ptr[unroll_d] * chunk_ptr_2[unroll_d]));
      }
      vstore4(queries_ptr[((step_ptr[0] * 8) + 8)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 9)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_1 = 0; unroll_d_1 < 8; ++unroll_d_1) {
        scores_ptr[2] = (scores_ptr[2] + (q_ptr[unroll_d_1] * chunk_ptr_1[unroll_d_1]));
        scores_ptr[3] = (scores_ptr[3] + (q_ptr[unroll_d_1] * chunk_ptr_2[unroll_d_1]));
      }
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((step_ptr[0] * 4) + page_ptr[0]) + 1))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_1 + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((step_ptr[0] * 4) + page_ptr_1[0]) + 1))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_2 + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 2)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 3)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_2 = 0; unroll_d_2 < 8; ++unroll_d_2) {
        scores_ptr[0] = (scores_ptr[0] + (q_ptr[unroll_d_2] * chunk_ptr_1[unroll_d_2]));
        scores_ptr[1] = (scores_ptr[1] + (q_ptr[unroll_d_2] * chunk_ptr_2[unroll_d_2]));
      }
      vstore4(queries_ptr[((step_ptr[0] * 8) + 10)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 11)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_3 = 0; unroll_d_3 < 8; ++unroll_d_3) {
        scores_ptr[2] = (scores_ptr[2] + (q_ptr[unroll_d_3] * chunk_ptr_1[unroll_d_3]));
        scores_ptr[3] = (scores_ptr[3] + (q_ptr[unroll_d_3] * chunk_ptr_2[unroll_d_3]));
      }
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((step_ptr[0] * 4) + page_ptr[0]) + 2))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_1 + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((step_ptr[0] * 4) + page_ptr_1[0]) + 2))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_2 + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 4)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 5)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_4 = 0; unroll_d_4 < 8; ++unroll_d_4) {
        scores_ptr[0] = (scores_ptr[0] + (q_ptr[unroll_d_4] * chunk_ptr_1[unroll_d_4]));
        scores_ptr[1] = (scores_ptr[1] + (q_ptr[unroll_d_4] * chunk_ptr_2[unroll_d_4]));
      }
      vstore4(queries_ptr[((step_ptr[0] * 8) + 12)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 13)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_5 = 0; unroll_d_5 < 8; ++unroll_d_5) {
        scores_ptr[2] = (scores_ptr[2] + (q_ptr[unroll_d_5] * chunk_ptr_1[unroll_d_5]));
        scores_ptr[3] = (scores_ptr[3] + (q_ptr[unroll_d_5] * chunk_ptr_2[unroll_d_5]));
      }
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((step_ptr[0] * 4) + page_ptr[0]) + 3))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_1 + 0);
      vstore8(vload_half8((convert_int(min((uint)(convert_uint((((step_ptr[0] * 4) + page_ptr_1[0]) + 3))), (uint)(uint)268435454))), ((__global half *)pages_ptr + pages_elem_offset)), 0, chunk_ptr_2 + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 6)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 7)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_6 = 0; unroll_d_6 < 8; ++unroll_d_6) {
        scores_ptr[0] = (scores_ptr[0] + (q_ptr[unroll_d_6] * chunk_ptr_1[unroll_d_6]));
        scores_ptr[1] = (scores_ptr[1] + (q_ptr[unroll_d_6] * chunk_ptr_2[unroll_d_6]));
      }
      vstore4(queries_ptr[((step_ptr[0] * 8) + 14)], 0, q_ptr + 0);
      vstore4(queries_ptr[((step_ptr[0] * 8) + 15)], 0, q_ptr + 4);
      #pragma unroll
      for (int unroll_d_7 = 0; unroll_d_7 < 8; ++unroll_d_7) {
        scores_ptr[2] = (scores_ptr[2] + (q_ptr[unroll_d_7] * chunk_ptr_1[unroll_d_7]));
        scores_ptr[3] = (scores_ptr[3] + (q_ptr[unroll_d_7] * chunk_ptr_2[unroll_d_7]));
      }
      step_ptr[0] = (step_ptr[0] + 1);
    }
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      float condval_1;
      if ((((((convert_int(get_local_id(1))) * 16) + ((convert_int(get_local_id(0))) * 2)) + first_key_ptr[0]) + (unroll_i_2 & 1)) < entry_count_ptr[0]) {
        condval_1 = (scores_ptr[unroll_i_2] * (sm_scale * 1.442695e+00f));
      } else {
        condval_1 = -2.000000e+30f;
      }
      scores_ptr[unroll_i_2] = condval_1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    stored_ptr_2[0] = (convert_uint(min((int)((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))), (int)(entry_count_ptr[0] - 1))));
    page_ptr_2[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr_2[0] / (uint)16)))) + page_values_elem_offset)];
    page_ptr_2[0] = ((((page_ptr_2[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr_2[0] % (uint)16))) * 4)) + 128);
    value_lines_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = page_ptr_2[0];
    stored_ptr_2[0] = (convert_uint(min((int)(((((convert_int(get_local_id(1))) * 8) + first_key_ptr[0]) + (convert_int(get_local_id(0)))) + 128), (int)(entry_count_ptr[0] - 1))));
    page_ptr_2[0] = page_table_values_ptr[((first_entry_ptr[0] + (convert_int((stored_ptr_2[0] / (uint)16)))) + page_values_elem_offset)];
    page_ptr_2[0] = ((((page_ptr_2[0] * 256) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int((stored_ptr_2[0] % (uint)16))) * 4)) + 128);
    value_lines_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] = page_ptr_2[0];
    own_max_ptr[0] = max((float)scores_ptr[0], (float)scores_ptr[1]);
    own_max_ptr[1] = max((float)scores_ptr[2], (float)scores_ptr[3]);
    vstore2(vload2(0, own_max_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 32) + ((convert_int(get_local_id(1))) * 2)));
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(1))) < 4) {
      combined_ptr[0] = max((float)max((float)max((float)workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])), (float)max((float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]), (float)max((float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)], (float)workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)])));
      combined_ptr[0] = max((float)row_max_ptr[0], (float)combined_ptr[0]);
      rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = exp2((row_max_ptr[0] - combined_ptr[0]));
      row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr[0];
      row_max_ptr[0] = combined_ptr[0];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore2(vload2(0, rescales_ptr + ((convert_int(get_local_id(1))) * 2)), 0, rescale_ptr + 0);
    vstore4((vload4(0, outputs_ptr + 0) * ((float4)(rescale_ptr[0]))), 0, outputs_ptr + 0);
    vstore4((vload4(0, outputs_ptr + 4) * ((float4)(rescale_ptr[1]))), 0, outputs_ptr + 4);
    vstore2(vload2(0, row_maxes_ptr + ((convert_int(get_local_id(1))) * 2)), 0, own_row_max_ptr + 0);
    scores_ptr[0] = native_exp2((scores_ptr[0] - own_row_max_ptr[0]));
    scores_ptr[1] = native_exp2((scores_ptr[1] - own_row_max_ptr[0]));
    row_sum_ptr[0] = ((row_sum_ptr[0] * rescale_ptr[0]) + (scores_ptr[0] + scores_ptr[1]));
    scores_ptr[2] = native_exp2((scores_ptr[2] - own_row_max_ptr[1]));
    scores_ptr[3] = native_exp2((scores_ptr[3] - own_row_max_ptr[1]));
    row_sum_ptr[1] = ((row_sum_ptr[1] * rescale_ptr[1]) + (scores_ptr[2] + scores_ptr[3]));
    p_ptr[0] = scores_ptr[0];
    p_ptr[1] = scores_ptr[2];
    vstore2(vload2(0, p_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 2)));
    p_ptr[0] = scores_ptr[1];
    p_ptr[1] = scores_ptr[3];
    vstore2(vload2(0, p_ptr + 0), 0, workspace_ptr + ((((convert_int(get_local_id(0))) * 64) + ((convert_int(get_local_id(1))) * 2)) + 32));
    barrier(CLK_LOCAL_MEM_FENCE);
    steps_ptr_1[0] = ((max((int)min((int)((entry_count_ptr[0] - first_key_ptr[0]) - ((convert_int(get_local_id(1))) * 16)), (int)16), (int)0) + 3) >> 2);
    step_ptr_1[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr_1[0] < steps_ptr_1[0]))) { break; }
      vstore4(vload4(0, value_lines_ptr + (((convert_int(get_local_id(1))) * 16) + (step_ptr_1[0] * 4))), 0, lines_ptr + 0);
      #pragma unroll
      for (int unroll_key = 0; unroll_key < 4; ++unroll_key) {
        vstore2(vload2(0, workspace_ptr + (((step_ptr_1[0] * 128) + (unroll_key * 32)) + ((convert_int(get_local_id(1))) * 2))), 0, p_ptr_1 + 0);
        float4 v = vload_half4((convert_int(min((uint)(convert_uint(((lines_ptr[unroll_key] * 2) + (convert_int(get_local_id(0)))))), (uint)(uint)536870910))), ((__global half *)pages_ptr + pages_elem_offset));
        vstore4((vload4(0, outputs_ptr + 0) + (v * ((float4)(p_ptr_1[0])))), 0, outputs_ptr + 0);
        vstore4((vload4(0, outputs_ptr + 4) + (v * ((float4)(p_ptr_1[1])))), 0, outputs_ptr + 4);
      }
      step_ptr_1[0] = (step_ptr_1[0] + 1);
    }
    first_key_ptr[0] = ((splits * 256) + first_key_ptr[0]);
  }
  first_part_ptr[0] = (((((convert_int(get_group_id(2))) * 4) + ((convert_int(get_group_id(1))) * 2)) * splits) + (convert_int(get_group_id(0))));
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore2(vload2(0, row_sum_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(0))) * 32) + ((convert_int(get_local_id(1))) * 2)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    combined_ptr_1[0] = (((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)])));
    row_maxes_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = row_max_ptr[0];
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = combined_ptr_1[0];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  weight_ptr[0] = 0.000000e+00f;
  is_active_ptr[0] = ((convert_int(get_local_id(1))) < 4);
  if (is_active_ptr[0]) {
    joined_max_ptr[0] = max((float)max((float)max((float)max((float)row_maxes_ptr[((convert_int(get_local_id(0))) & 1)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 2)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 4)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 6)])), (float)max((float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 8)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 10)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 12)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 14)]))), (float)max((float)max((float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 16)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 18)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 20)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 22)])), (float)max((float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 24)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 26)]), (float)max((float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 28)], (float)row_maxes_ptr[(((convert_int(get_local_id(0))) & 1) + 30)]))));
    total_ptr[0] = 0.000000e+00f;
    #pragma unroll
    for (int unroll_y = 0; unroll_y < 16; ++unroll_y) {
      total_ptr[0] = (total_ptr[0] + (rescales_ptr[((unroll_y * 2) + ((convert_int(get_local_id(0))) & 1))] * native_exp2((row_maxes_ptr[((unroll_y * 2) + ((convert_int(get_local_id(0))) & 1))] - joined_max_ptr[0]))));
    }
    float condval_2;
    if (total_ptr[0] == 0.000000e+00f) {
      condval_2 = 1.000000e+00f;
    } else {
      condval_2 = total_ptr[0];
    }
    total_ptr[0] = condval_2;
    weight_ptr[0] = (native_exp2((row_max_ptr[0] - joined_max_ptr[0])) / total_ptr[0]);
    if ((((convert_int(get_local_id(1))) * 4) + ((convert_int(get_local_id(0))) >> 1)) < 1) {
      if (splits == 1) {
        float condval_3;
        if ((joined_max_ptr[0] + log2(total_ptr[0])) <= -1.000000e+30f) {
          condval_3 = -5.000000e+04f;
        } else {
          condval_3 = (joined_max_ptr[0] + log2(total_ptr[0]));
        }
        lse_ptr[(((((convert_int(get_local_id(1))) * 8) + ((convert_int(get_group_id(2))) * 4)) + ((convert_int(get_group_id(1))) * 2)) + (convert_int(get_local_id(0))))] = condval_3;
      }
      if (1 < splits) {
        part_lse_ptr[(((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) * splits) + first_part_ptr[0])] = (joined_max_ptr[0] + log2(total_ptr[0]));
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    rescales_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] = weight_ptr[0];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore2(vload2(0, rescales_ptr + ((convert_int(get_local_id(1))) * 2)), 0, rescale_ptr_1 + 0);
  vstore4((vload4(0, outputs_ptr + 0) * ((float4)(rescale_ptr_1[0]))), 0, outputs_ptr + 0);
  vstore4((vload4(0, outputs_ptr + 4) * ((float4)(rescale_ptr_1[1]))), 0, outputs_ptr + 4);
  vstore4(vload4(0, outputs_ptr + 0), 0, workspace_ptr + (((convert_int(get_local_id(1))) * 32) + ((convert_int(get_local_id(0))) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    joined_ptr[0] = ((((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)]))) + (((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 288)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 352)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 416)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 480)]))));
    if (splits == 1) {
      vstore_half(joined_ptr[0], 0, ((__global half *)output_ptr + (((((convert_int(get_group_id(2))) * 128) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))))));
    }
    if (1 < splits) {
      part_outputs_ptr[(((first_part_ptr[0] * 32) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))))] = joined_ptr[0];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, outputs_ptr + 4), 0, workspace_ptr + (((convert_int(get_local_id(1))) * 32) + ((convert_int(get_local_id(0))) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(1))) < 4) {
    joined_ptr[0] = ((((workspace_ptr[(((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0))))] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 32)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 64)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 96)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 128)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 160)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 192)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 224)]))) + (((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 256)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 288)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 320)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 352)])) + ((workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 384)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 416)]) + (workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 448)] + workspace_ptr[((((convert_int(get_local_id(1))) * 8) + (convert_int(get_local_id(0)))) + 480)]))));
    if (splits == 1) {
      vstore_half(joined_ptr[0], 0, ((__global half *)output_ptr + ((((((convert_int(get_group_id(2))) * 128) + ((convert_int(get_group_id(1))) * 64)) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0)))) + 32)));
    }
    if (1 < splits) {
      part_outputs_ptr[((((first_part_ptr[0] * 32) + (splits * 32)) + ((convert_int(get_local_id(1))) * 8)) + (convert_int(get_local_id(0))))] = joined_ptr[0];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Function: main_kernel_2
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel_2(__global float* restrict lse_ptr, __global half* restrict output_ptr, __global float* restrict part_lse_ptr, __global float* restrict part_outputs_ptr, int B, int splits);
__kernel void main_kernel_2(__global float* restrict lse_ptr, __global half* restrict output_ptr, __global float* restrict part_lse_ptr, __global float* restrict part_outputs_ptr, int B, int splits) {
  bool is_active_ptr[1];
  int first_part_ptr[1];
  float row_max_ptr[1];
  int part_ptr[1];
  float row_sum_ptr[1];
  float accumulator_ptr[4];
  int part_ptr_1[1];
  float rescale_ptr[1];
  is_active_ptr[0] = ((convert_int(get_local_id(0))) < 32);
  if (is_active_ptr[0]) {
    first_part_ptr[0] = ((((convert_int(get_group_id(1))) * 4) + ((convert_int(get_local_id(0))) >> 3)) * splits);
    row_max_ptr[0] = -1.000000e+30f;
    part_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr[0] < splits))) { break; }
      row_max_ptr[0] = max((float)row_max_ptr[0], (float)part_lse_ptr[(first_part_ptr[0] + part_ptr[0])]);
      part_ptr[0] = (part_ptr[0] + 1);
    }
    row_sum_ptr[0] = 0.000000e+00f;
    #pragma unroll
    for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
      accumulator_ptr[unroll_i] = 0.000000e+00f;
    }
    part_ptr_1[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr_1[0] < splits))) { break; }
      rescale_ptr[0] = native_exp2((part_lse_ptr[(first_part_ptr[0] + part_ptr_1[0])] - row_max_ptr[0]));
      vstore4((vload4(0, accumulator_ptr + 0) + (vload4(0, part_outputs_ptr + (((first_part_ptr[0] * 32) + (part_ptr_1[0] * 32)) + (((convert_int(get_local_id(0))) & 7) * 4))) * ((float4)(rescale_ptr[0])))), 0, accumulator_ptr + 0);
      row_sum_ptr[0] = (row_sum_ptr[0] + rescale_ptr[0]);
      part_ptr_1[0] = (part_ptr_1[0] + 1);
    }
    vstore4((vload4(0, accumulator_ptr + 0) * ((float4)((1.000000e+00f / row_sum_ptr[0])))), 0, accumulator_ptr + 0);
    vstore_half4(vload4(0, accumulator_ptr + 0), 0, ((__global half *)output_ptr + (((convert_int(get_group_id(1))) * 128) + ((convert_int(get_local_id(0))) * 4))));
    if (((convert_int(get_local_id(0))) % 8) == 0) {
      float condval;
      if ((row_max_ptr[0] + log2(row_sum_ptr[0])) <= -1.000000e+30f) {
        condval = -5.000000e+04f;
      } else {
        condval = (row_max_ptr[0] + log2(row_sum_ptr[0]));
      }
      lse_ptr[(((convert_int(get_group_id(1))) * 4) + ((convert_int(get_local_id(0))) >> 3))] = condval;
    }
  }
}

