// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global float* restrict inverses_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr);
__kernel void main_kernel_1(__global half* restrict T_add_ptr, __global half* restrict bias_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr);
__kernel void main_kernel(__global float* restrict inverses_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr) {
  uint largest_ptr[4];
  float block_ptr[16];
  half x_ptr_1[4];
  __local uint by_thread_ptr[512];
  __local float factors_ptr[4];
  uint peak_ptr[1];
  int shift_ptr[1];
  float block_ptr_1[16];
  half x_ptr_2[4];
  half line_ptr[4];
  largest_ptr[0] = (uint)0;
  largest_ptr[1] = (uint)0;
  largest_ptr[2] = (uint)0;
  largest_ptr[3] = (uint)0;
  for (int turn = 0; turn < ((191 - (convert_int(get_local_id(0)))) >> 7); ++turn) {
    vstore4(*(__global half4*)(((__global half *)x_ptr + (((convert_int(get_group_id(0))) * 1024) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)))), 0, x_ptr_1 + 0);
    block_ptr[0] = vload_half(0, ((half *)x_ptr_1 + 0));
    block_ptr[1] = vload_half(0, ((half *)x_ptr_1 + 1));
    block_ptr[2] = vload_half(0, ((half *)x_ptr_1 + 2));
    block_ptr[3] = vload_half(0, ((half *)x_ptr_1 + 3));
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)) + 256))), 0, x_ptr_1 + 0);
    block_ptr[4] = vload_half(0, ((half *)x_ptr_1 + 0));
    block_ptr[5] = vload_half(0, ((half *)x_ptr_1 + 1));
    block_ptr[6] = vload_half(0, ((half *)x_ptr_1 + 2));
    block_ptr[7] = vload_half(0, ((half *)x_ptr_1 + 3));
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)) + 512))), 0, x_ptr_1 + 0);
    block_ptr[8] = vload_half(0, ((half *)x_ptr_1 + 0));
    block_ptr[9] = vload_half(0, ((half *)x_ptr_1 + 1));
    block_ptr[10] = vload_half(0, ((half *)x_ptr_1 + 2));
    block_ptr[11] = vload_half(0, ((half *)x_ptr_1 + 3));
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)) + 768))), 0, x_ptr_1 + 0);
    block_ptr[12] = vload_half(0, ((half *)x_ptr_1 + 0));
    block_ptr[13] = vload_half(0, ((half *)x_ptr_1 + 1));
    block_ptr[14] = vload_half(0, ((half *)x_ptr_1 + 2));
    block_ptr[15] = vload_half(0, ((half *)x_ptr_1 + 3));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(block_ptr[0]) & (uint)2147483647));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(block_ptr[1]) & (uint)2147483647));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(block_ptr[2]) & (uint)2147483647));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(block_ptr[3]) & (uint)2147483647));
    largest_ptr[1] = max((uint)largest_ptr[1], (uint)(as_uint(block_ptr[4]) & (uint)2147483647));
    largest_ptr[1] = max((uint)largest_ptr[1], (uint)(as_uint(block_ptr[5]) & (uint)2147483647));
    largest_ptr[1] = max((uint)largest_ptr[1], (uint)(as_uint(block_ptr[6]) & (uint)2147483647));
    largest_ptr[1] = max((uint)largest_ptr[1], (uint)(as_uint(block_ptr[7]) & (uint)2147483647));
    largest_ptr[2] = max((uint)largest_ptr[2], (uint)(as_uint(block_ptr[8]) & (uint)2147483647));
    largest_ptr[2] = max((uint)largest_ptr[2], (uint)(as_uint(block_ptr[9]) & (uint)2147483647));
    largest_ptr[2] = max((uint)largest_ptr[2], (uint)(as_uint(block_ptr[10]) & (uint)2147483647));
    largest_ptr[2] = max((uint)largest_ptr[2], (uint)(as_uint(block_ptr[11]) & (uint)2147483647));
    largest_ptr[3] = max((uint)largest_ptr[3], (uint)(as_uint(block_ptr[12]) & (uint)2147483647));
    largest_ptr[3] = max((uint)largest_ptr[3], (uint)(as_uint(block_ptr[13]) & (uint)2147483647));
    largest_ptr[3] = max((uint)largest_ptr[3], (uint)(as_uint(block_ptr[14]) & (uint)2147483647));
    largest_ptr[3] = max((uint)largest_ptr[3], (uint)(as_uint(block_ptr[15]) & (uint)2147483647));
  }
  by_thread_ptr[((convert_int(get_local_id(0))) * 4)] = largest_ptr[0];
  by_thread_ptr[(((convert_int(get_local_id(0))) * 4) + 1)] = largest_ptr[1];
  by_thread_ptr[(((convert_int(get_local_id(0))) * 4) + 2)] = largest_ptr[2];
  by_thread_ptr[(((convert_int(get_local_id(0))) * 4) + 3)] = largest_ptr[3];
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(0))) < 4) {
    peak_ptr[0] = (uint)0;
    for (int other = 0; other < 128; ++other) {
      peak_ptr[0] = max((uint)peak_ptr[0], (uint)by_thread_ptr[((other * 4) + (convert_int(get_local_id(0))))]);
    }
    shift_ptr[0] = max((int)(131 - max((int)(convert_int((peak_ptr[0] >> (uint)23))), (int)91)), (int)0);
    factors_ptr[(convert_int(get_local_id(0)))] = as_float(((convert_uint((shift_ptr[0] + 127))) << (uint)23));
    inverses_ptr[(((convert_int(get_group_id(0))) * 4) + (convert_int(get_local_id(0))))] = as_float(((convert_uint((127 - shift_ptr[0]))) << (uint)23));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int turn_1 = 0; turn_1 < ((191 - (convert_int(get_local_id(0)))) >> 7); ++turn_1) {
    vstore4(*(__global half4*)(((__global half *)x_ptr + (((convert_int(get_group_id(0))) * 1024) + min((int)((turn_1 * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)))), 0, x_ptr_2 + 0);
    block_ptr_1[0] = vload_half(0, ((half *)x_ptr_2 + 0));
    block_ptr_1[1] = vload_half(0, ((half *)x_ptr_2 + 1));
    block_ptr_1[2] = vload_half(0, ((half *)x_ptr_2 + 2));
    block_ptr_1[3] = vload_half(0, ((half *)x_ptr_2 + 3));
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + min((int)((turn_1 * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)) + 256))), 0, x_ptr_2 + 0);
    block_ptr_1[4] = vload_half(0, ((half *)x_ptr_2 + 0));
    block_ptr_1[5] = vload_half(0, ((half *)x_ptr_2 + 1));
    block_ptr_1[6] = vload_half(0, ((half *)x_ptr_2 + 2));
    block_ptr_1[7] = vload_half(0, ((half *)x_ptr_2 + 3));
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + min((int)((turn_1 * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)) + 512))), 0, x_ptr_2 + 0);
    block_ptr_1[8] = vload_half(0, ((half *)x_ptr_2 + 0));
    block_ptr_1[9] = vload_half(0, ((half *)x_ptr_2 + 1));
    block_ptr_1[10] = vload_half(0, ((half *)x_ptr_2 + 2));
    block_ptr_1[11] = vload_half(0, ((half *)x_ptr_2 + 3));
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + min((int)((turn_1 * 512) + ((convert_int(get_local_id(0))) * 4)), (int)252)) + 768))), 0, x_ptr_2 + 0);
    block_ptr_1[12] = vload_half(0, ((half *)x_ptr_2 + 0));
    block_ptr_1[13] = vload_half(0, ((half *)x_ptr_2 + 1));
    block_ptr_1[14] = vload_half(0, ((half *)x_ptr_2 + 2));
    block_ptr_1[15] = vload_half(0, ((half *)x_ptr_2 + 3));
    line_ptr[0] = (convert_half((block_ptr_1[0] * factors_ptr[0])));
    line_ptr[1] = (convert_half((block_ptr_1[4] * factors_ptr[1])));
    line_ptr[2] = (convert_half((block_ptr_1[8] * factors_ptr[2])));
    line_ptr[3] = (convert_half((block_ptr_1[12] * factors_ptr[3])));
    transposed_ptr[(((turn_1 * 512) + ((convert_int(get_group_id(0))) * 256)) + ((convert_int(get_local_id(0))) * 4))] = vload4(0, line_ptr + 0);
    line_ptr[0] = (convert_half((block_ptr_1[1] * factors_ptr[0])));
    line_ptr[1] = (convert_half((block_ptr_1[5] * factors_ptr[1])));
    line_ptr[2] = (convert_half((block_ptr_1[9] * factors_ptr[2])));
    line_ptr[3] = (convert_half((block_ptr_1[13] * factors_ptr[3])));
    transposed_ptr[((((turn_1 * 512) + ((convert_int(get_group_id(0))) * 256)) + ((convert_int(get_local_id(0))) * 4)) + 1)] = vload4(0, line_ptr + 0);
    line_ptr[0] = (convert_half((block_ptr_1[2] * factors_ptr[0])));
    line_ptr[1] = (convert_half((block_ptr_1[6] * factors_ptr[1])));
    line_ptr[2] = (convert_half((block_ptr_1[10] * factors_ptr[2])));
    line_ptr[3] = (convert_half((block_ptr_1[14] * factors_ptr[3])));
    transposed_ptr[((((turn_1 * 512) + ((convert_int(get_group_id(0))) * 256)) + ((convert_int(get_local_id(0))) * 4)) + 2)] = vload4(0, line_ptr + 0);
    line_ptr[0] = (convert_half((block_ptr_1[3] * factors_ptr[0])));
    line_ptr[1] = (convert_half((block_ptr_1[7] * factors_ptr[1])));
    line_ptr[2] = (convert_half((block_ptr_1[11] * factors_ptr[2])));
    line_ptr[3] = (convert_half((block_ptr_1[15] * factors_ptr[3])));
    transposed_ptr[((((turn_1 * 512) + ((convert_int(get_group_id(0))) * 256)) + ((convert_int(get_local_id(0))) * 4)) + 3)] = vload4(0, line_ptr + 0);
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

__kernel void main_kernel(__global float* restrict inverses_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr);
__kernel void main_kernel_1(__global half* restrict T_add_ptr, __global half* restrict bias_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr);
__kernel void main_kernel_1(__global half* restrict T_add_ptr, __global half* restrict bias_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr) {
  uint largest_ptr[1];
  float peaks_ptr[8];
  half scales_ptr[8];
  float factor_ptr[1];
  int steps_ptr[1];
  float totals_ptr[16];
  int stage_ptr[1];
  uint stored_ptr[16];
  half stored_ptr_1[8];
  __local half weights_ptr[4096];
  half sums_ptr[16];
  bool applies_ptr[1];
  bool applies_ptr_1[1];
  int corner_ptr[1];
  float shared_ptr[1];
  half values_ptr[1];
  int step_ptr[1];
  half own_ptr[4];
  float inverse_ptr[1];
  float inverse_ptr_1[1];
  float inverse_ptr_2[1];
  float inverse_ptr_3[1];
  bool applies_ptr_2[1];
  float inverse_ptr_4[1];
  int element_ptr[1];
  float first_ptr[1];
  int row_ptr[1];
  int column_ptr[1];
  int k_ptr[1];
  float total_ptr[1];
  bool applies_ptr_3[1];
  half results_ptr[4];
  largest_ptr[0] = (uint)0;
  peaks_ptr[0] = 0.000000e+00f;
  peaks_ptr[1] = 0.000000e+00f;
  peaks_ptr[2] = 0.000000e+00f;
  peaks_ptr[3] = 0.000000e+00f;
  peaks_ptr[4] = 0.000000e+00f;
  peaks_ptr[5] = 0.000000e+00f;
  peaks_ptr[6] = 0.000000e+00f;
  peaks_ptr[7] = 0.000000e+00f;
  vstore8(vload8(0, q_scale_ptr + (((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 8))), 0, scales_ptr + 0);
  for (int i = 0; i < 8; ++i) {
    peaks_ptr[i] = max((float)peaks_ptr[i], (float)fabs(vload_half(0, ((half *)scales_ptr + i))));
  }
  largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint((max((float)max((float)max((float)max((float)max((float)max((float)max((float)peaks_ptr[0], (float)peaks_ptr[1]), (float)peaks_ptr[2]), (float)peaks_ptr[3]), (float)peaks_ptr[4]), (float)peaks_ptr[5]), (float)peaks_ptr[6]), (float)peaks_ptr[7]) * 2.300000e+01f)) & (uint)2147483647));
  factor_ptr[0] = as_float(((convert_uint((max((int)(129 - max((int)(convert_int((largest_ptr[0] >> (uint)23))), (int)89)), (int)0) + 127))) << (uint)23));
  steps_ptr[0] = select(0, 2, (convert_int(((convert_int(get_local_id(1))) < 3))));
  totals_ptr[0] = 0.000000e+00f;
  totals_ptr[1] = 0.000000e+00f;
  totals_ptr[2] = 0.000000e+00f;
  totals_ptr[3] = 0.000000e+00f;
  totals_ptr[4] = 0.000000e+00f;
  totals_ptr[5] = 0.000000e+00f;
  totals_ptr[6] = 0.000000e+00f;
  totals_ptr[7] = 0.000000e+00f;
  totals_ptr[8] = 0.000000e+00f;
  totals_ptr[9] = 0.000000e+00f;
  totals_ptr[10] = 0.000000e+00f;
  totals_ptr[11] = 0.000000e+00f;
  totals_ptr[12] = 0.000000e+00f;
  totals_ptr[13] = 0.000000e+00f;
  totals_ptr[14] = 0.000000e+00f;
  totals_ptr[15] = 0.000000e+00f;
  stage_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((stage_ptr[0] < 8))) { break; }
    sums_ptr[0] = (half)0.000000e+00f;
    sums_ptr[1] = (half)0.000000e+00f;
    sums_ptr[2] = (half)0.000000e+00f;
    sums_ptr[3] = (half)0.000000e+00f;
    sums_ptr[4] = (half)0.000000e+00f;
    sums_ptr[5] = (half)0.000000e+00f;
    sums_ptr[6] = (half)0.000000e+00f;
    sums_ptr[7] = (half)0.000000e+00f;
    sums_ptr[8] = (half)0.000000e+00f;
    sums_ptr[9] = (half)0.000000e+00f;
    sums_ptr[10] = (half)0.000000e+00f;
    sums_ptr[11] = (half)0.000000e+00f;
    sums_ptr[12] = (half)0.000000e+00f;
    sums_ptr[13] = (half)0.000000e+00f;
    sums_ptr[14] = (half)0.000000e+00f;
    sums_ptr[15] = (half)0.000000e+00f;
    barrier(CLK_LOCAL_MEM_FENCE);
    stored_ptr[0] = stored_ptr[4];
    stored_ptr[1] = stored_ptr[5];
    stored_ptr[2] = stored_ptr[6];
    stored_ptr[3] = stored_ptr[7];
    stored_ptr[4] = stored_ptr[8];
    stored_ptr[5] = stored_ptr[9];
    stored_ptr[6] = stored_ptr[10];
    stored_ptr[7] = stored_ptr[11];
    stored_ptr[8] = stored_ptr[12];
    stored_ptr[9] = stored_ptr[13];
    stored_ptr[10] = stored_ptr[14];
    stored_ptr[11] = stored_ptr[15];
    applies_ptr[0] = ((stage_ptr[0] % 4) == 0);
    if (applies_ptr[0]) {
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 32)) + min((int)((stage_ptr[0] >> 2) * 16), (int)28))), 0, stored_ptr + 0);
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 32)) + min((int)(((stage_ptr[0] >> 2) * 16) + 4), (int)28))), 0, stored_ptr + 4);
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 32)) + min((int)(((stage_ptr[0] >> 2) * 16) + 8), (int)28))), 0, stored_ptr + 8);
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 32)) + min((int)(((stage_ptr[0] >> 2) * 16) + 12), (int)28))), 0, stored_ptr + 12);
    }
    stored_ptr_1[0] = stored_ptr_1[1];
    stored_ptr_1[1] = stored_ptr_1[2];
    stored_ptr_1[2] = stored_ptr_1[3];
    stored_ptr_1[3] = stored_ptr_1[4];
    stored_ptr_1[4] = stored_ptr_1[5];
    stored_ptr_1[5] = stored_ptr_1[6];
    stored_ptr_1[6] = stored_ptr_1[7];
    applies_ptr_1[0] = ((stage_ptr[0] % 8) == 0);
    if (applies_ptr_1[0]) {
      vstore8(vload8(0, q_scale_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 8)) + (min((int)(stage_ptr[0] >> 3), (int)0) * 8))), 0, stored_ptr_1 + 0);
    }
    corner_ptr[0] = (((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))));
    shared_ptr[0] = vload_half(0, ((half *)stored_ptr_1 + 0));
    shared_ptr[0] = (shared_ptr[0] * factor_ptr[0]);
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * shared_ptr[0])));
    weights_ptr[corner_ptr[0]] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 128)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 256)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 384)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 512)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 640)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 768)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 896)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[1] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1024)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[1] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1152)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[1] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1280)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[1] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1408)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[1] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1536)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[1] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1664)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[1] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1792)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[1] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 1920)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[2] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2048)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[2] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2176)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[2] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2304)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[2] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2432)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[2] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2560)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[2] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2688)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[2] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2816)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[2] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 2944)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[3] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3072)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[3] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3200)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[3] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3328)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[3] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3456)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float(((stored_ptr[3] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3584)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[3] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3712)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[3] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3840)] = values_ptr[0];
    values_ptr[0] = (convert_half(((as_float((((stored_ptr[3] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * shared_ptr[0])));
    weights_ptr[(corner_ptr[0] + 3968)] = values_ptr[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    step_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < steps_ptr[0]))) { break; }
      half4 x = transposed_ptr[(convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895)))];
      vstore4(vload4(0, weights_ptr + ((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4))), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_1 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 1)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 128)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_1 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_1 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_1 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_1 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_2 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 2)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 256)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_2 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_2 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_2 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_2 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_3 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 3)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 384)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_3 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_3 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_3 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_3 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_4 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 4)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 512)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_4 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_4 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_4 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_4 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_5 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 5)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 640)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_5 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_5 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_5 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_5 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_6 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 6)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 768)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_6 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_6 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_6 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_6 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_7 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 7)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 896)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_7 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_7 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_7 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_7 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_8 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 8)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1024)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_8 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_8 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_8 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_8 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_9 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 9)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1152)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_9 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_9 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_9 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_9 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_10 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 10)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1280)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_10 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_10 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_10 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_10 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_11 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 11)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1408)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_11 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_11 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_11 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_11 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_12 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 12)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1536)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_12 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_12 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_12 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_12 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_13 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 13)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1664)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_13 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_13 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_13 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_13 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_14 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 14)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1792)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_14 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_14 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_14 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_14 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      half4 x_15 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 15)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1920)), 0, own_ptr + 0);
      vstore4((vload4(0, sums_ptr + 0) + (x_15 * ((half4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, sums_ptr + 0);
      vstore4((vload4(0, sums_ptr + 4) + (x_15 * ((half4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, sums_ptr + 4);
      vstore4((vload4(0, sums_ptr + 8) + (x_15 * ((half4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, sums_ptr + 8);
      vstore4((vload4(0, sums_ptr + 12) + (x_15 * ((half4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, sums_ptr + 12);
      step_ptr[0] = (step_ptr[0] + 1);
    }
    vstore4((vload4(0, totals_ptr + 0) + (convert_float4(vload4(0, sums_ptr + 0)))), 0, totals_ptr + 0);
    vstore4((vload4(0, totals_ptr + 4) + (convert_float4(vload4(0, sums_ptr + 4)))), 0, totals_ptr + 4);
    vstore4((vload4(0, totals_ptr + 8) + (convert_float4(vload4(0, sums_ptr + 8)))), 0, totals_ptr + 8);
    vstore4((vload4(0, totals_ptr + 12) + (convert_float4(vload4(0, sums_ptr + 12)))), 0, totals_ptr + 12);
    stage_ptr[0] = (stage_ptr[0] + 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  weights_ptr[(((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))))] = (convert_half(((convert_int((as_uint(factor_ptr[0]) >> (uint)23))) - 127)));
  barrier(CLK_LOCAL_MEM_FENCE);
  inverse_ptr[0] = as_float(((convert_uint((127 - (convert_int(weights_ptr[((convert_int(get_local_id(0))) * 4)]))))) << (uint)23));
  inverse_ptr_1[0] = as_float(((convert_uint((127 - (convert_int(weights_ptr[(((convert_int(get_local_id(0))) * 4) + 1)]))))) << (uint)23));
  inverse_ptr_2[0] = as_float(((convert_uint((127 - (convert_int(weights_ptr[(((convert_int(get_local_id(0))) * 4) + 2)]))))) << (uint)23));
  inverse_ptr_3[0] = as_float(((convert_uint((127 - (convert_int(weights_ptr[(((convert_int(get_local_id(0))) * 4) + 3)]))))) << (uint)23));
  applies_ptr_2[0] = ((convert_int(get_local_id(1))) < 3);
  if (applies_ptr_2[0]) {
    inverse_ptr_4[0] = inverses_ptr[((convert_int(get_local_id(1))) * 4)];
    totals_ptr[0] = ((totals_ptr[0] * inverse_ptr_4[0]) * inverse_ptr[0]);
    totals_ptr[4] = ((totals_ptr[4] * inverse_ptr_4[0]) * inverse_ptr_1[0]);
    totals_ptr[8] = ((totals_ptr[8] * inverse_ptr_4[0]) * inverse_ptr_2[0]);
    totals_ptr[12] = ((totals_ptr[12] * inverse_ptr_4[0]) * inverse_ptr_3[0]);
    inverse_ptr_4[0] = inverses_ptr[(((convert_int(get_local_id(1))) * 4) + 1)];
    totals_ptr[1] = ((totals_ptr[1] * inverse_ptr_4[0]) * inverse_ptr[0]);
    totals_ptr[5] = ((totals_ptr[5] * inverse_ptr_4[0]) * inverse_ptr_1[0]);
    totals_ptr[9] = ((totals_ptr[9] * inverse_ptr_4[0]) * inverse_ptr_2[0]);
    totals_ptr[13] = ((totals_ptr[13] * inverse_ptr_4[0]) * inverse_ptr_3[0]);
    inverse_ptr_4[0] = inverses_ptr[(((convert_int(get_local_id(1))) * 4) + 2)];
    totals_ptr[2] = ((totals_ptr[2] * inverse_ptr_4[0]) * inverse_ptr[0]);
    totals_ptr[6] = ((totals_ptr[6] * inverse_ptr_4[0]) * inverse_ptr_1[0]);
    totals_ptr[10] = ((totals_ptr[10] * inverse_ptr_4[0]) * inverse_ptr_2[0]);
    totals_ptr[14] = ((totals_ptr[14] * inverse_ptr_4[0]) * inverse_ptr_3[0]);
    inverse_ptr_4[0] = inverses_ptr[(((convert_int(get_local_id(1))) * 4) + 3)];
    totals_ptr[3] = ((totals_ptr[3] * inverse_ptr_4[0]) * inverse_ptr[0]);
    totals_ptr[7] = ((totals_ptr[7] * inverse_ptr_4[0]) * inverse_ptr_1[0]);
    totals_ptr[11] = ((totals_ptr[11] * inverse_ptr_4[0]) * inverse_ptr_2[0]);
    totals_ptr[15] = ((totals_ptr[15] * inverse_ptr_4[0]) * inverse_ptr_3[0]);
    if (!isfinite((((((((((((((((totals_ptr[0] + totals_ptr[1]) + totals_ptr[2]) + totals_ptr[3]) + totals_ptr[4]) + totals_ptr[5]) + totals_ptr[6]) + totals_ptr[7]) + totals_ptr[8]) + totals_ptr[9]) + totals_ptr[10]) + totals_ptr[11]) + totals_ptr[12]) + totals_ptr[13]) + totals_ptr[14]) + totals_ptr[15]))) {
      element_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((element_ptr[0] < 16))) { break; }
        first_ptr[0] = totals_ptr[0];
        if (!isfinite(first_ptr[0])) {
          row_ptr[0] = min((int)(((convert_int(get_local_id(1))) * 4) + (element_ptr[0] & 3)), (int)11);
          column_ptr[0] = min((int)(((convert_int(get_local_id(0))) * 4) + (element_ptr[0] >> 2)), (int)127);
          k_ptr[0] = 0;
          total_ptr[0] = 0.000000e+00f;
          #pragma unroll 1
          while (1) {
            if (!((((bool)(k_ptr[0] < 256)) && ((bool)!(total_ptr[0] != total_ptr[0]))))) { break; }
            total_ptr[0] = (total_ptr[0] + (vload_half(0, ((__global half *)x_ptr + ((row_ptr[0] * 256) + k_ptr[0]))) * (((convert_float(((q_weight_ptr[((column_ptr[0] * 32) + (k_ptr[0] >> 3))] >> (convert_uint(((k_ptr[0] & 7) * 4)))) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((column_ptr[0] * 8) + (k_ptr[0] >> 5)))))));
            k_ptr[0] = (k_ptr[0] + 1);
          }
          first_ptr[0] = total_ptr[0];
        }
        totals_ptr[0] = totals_ptr[1];
        totals_ptr[1] = totals_ptr[2];
        totals_ptr[2] = totals_ptr[3];
        totals_ptr[3] = totals_ptr[4];
        totals_ptr[4] = totals_ptr[5];
        totals_ptr[5] = totals_ptr[6];
        totals_ptr[6] = totals_ptr[7];
        totals_ptr[7] = totals_ptr[8];
        totals_ptr[8] = totals_ptr[9];
        totals_ptr[9] = totals_ptr[10];
        totals_ptr[10] = totals_ptr[11];
        totals_ptr[11] = totals_ptr[12];
        totals_ptr[12] = totals_ptr[13];
        totals_ptr[13] = totals_ptr[14];
        totals_ptr[14] = totals_ptr[15];
        totals_ptr[15] = first_ptr[0];
        element_ptr[0] = (element_ptr[0] + 1);
      }
    }
    applies_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_3[0]) {
      results_ptr[0] = ((convert_half(totals_ptr[0])) + bias_ptr[((convert_int(get_local_id(0))) * 4)]);
      results_ptr[1] = ((convert_half(totals_ptr[4])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 1)]);
      results_ptr[2] = ((convert_half(totals_ptr[8])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 2)]);
      results_ptr[3] = ((convert_half(totals_ptr[12])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 3)]);
      vstore4(vload4(0, results_ptr + 0), 0, T_add_ptr + (((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)));
    }
    applies_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_3[0]) {
      results_ptr[0] = ((convert_half(totals_ptr[1])) + bias_ptr[((convert_int(get_local_id(0))) * 4)]);
      results_ptr[1] = ((convert_half(totals_ptr[5])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 1)]);
      results_ptr[2] = ((convert_half(totals_ptr[9])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 2)]);
      results_ptr[3] = ((convert_half(totals_ptr[13])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 3)]);
      vstore4(vload4(0, results_ptr + 0), 0, T_add_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    applies_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_3[0]) {
      results_ptr[0] = ((convert_half(totals_ptr[2])) + bias_ptr[((convert_int(get_local_id(0))) * 4)]);
      results_ptr[1] = ((convert_half(totals_ptr[6])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 1)]);
      results_ptr[2] = ((convert_half(totals_ptr[10])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 2)]);
      results_ptr[3] = ((convert_half(totals_ptr[14])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 3)]);
      vstore4(vload4(0, results_ptr + 0), 0, T_add_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 256));
    }
    applies_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_3[0]) {
      results_ptr[0] = ((convert_half(totals_ptr[3])) + bias_ptr[((convert_int(get_local_id(0))) * 4)]);
      results_ptr[1] = ((convert_half(totals_ptr[7])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 1)]);
      results_ptr[2] = ((convert_half(totals_ptr[11])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 2)]);
      results_ptr[3] = ((convert_half(totals_ptr[15])) + bias_ptr[(((convert_int(get_local_id(0))) * 4) + 3)]);
      vstore4(vload4(0, results_ptr + 0), 0, T_add_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 384));
    }
  }
}

