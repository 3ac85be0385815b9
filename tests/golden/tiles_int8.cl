// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global uint4* restrict quantized_ptr, __global half* restrict x_ptr);
__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint4* restrict quantized_ptr);
__kernel void main_kernel(__global uint4* restrict quantized_ptr, __global half* restrict x_ptr) {
  bool is_active_ptr[1];
  uint largest_ptr[1];
  float values_ptr[32];
  float other_ptr[1];
  uint record_ptr[12];
  float inverse_ptr[1];
  int codes_ptr[32];
  int offset_ptr[1];
  int sum_ptr[1];
  is_active_ptr[0] = ((convert_int(get_local_id(0))) < 8);
  if (is_active_ptr[0]) {
    largest_ptr[0] = (uint)0;
    values_ptr[0] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)((convert_int(get_local_id(0))) * 32), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[0]) & (uint)2147483647));
    values_ptr[1] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 1), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[1]) & (uint)2147483647));
    values_ptr[2] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 2), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[2]) & (uint)2147483647));
    values_ptr[3] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 3), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[3]) & (uint)2147483647));
    values_ptr[4] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 4), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[4]) & (uint)2147483647));
    values_ptr[5] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 5), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[5]) & (uint)2147483647));
    values_ptr[6] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 6), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[6]) & (uint)2147483647));
    values_ptr[7] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 7), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[7]) & (uint)2147483647));
    values_ptr[8] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 8), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[8]) & (uint)2147483647));
    values_ptr[9] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 9), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[9]) & (uint)2147483647));
    values_ptr[10] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 10), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[10]) & (uint)2147483647));
    values_ptr[11] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 11), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[11]) & (uint)2147483647));
    values_ptr[12] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 12), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[12]) & (uint)2147483647));
    values_ptr[13] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 13), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[13]) & (uint)2147483647));
    values_ptr[14] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 14), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[14]) & (uint)2147483647));
    values_ptr[15] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 15), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[15]) & (uint)2147483647));
    values_ptr[16] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 16), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[16]) & (uint)2147483647));
    values_ptr[17] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 17), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[17]) & (uint)2147483647));
    values_ptr[18] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 18), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[18]) & (uint)2147483647));
    values_ptr[19] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 19), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[19]) & (uint)2147483647));
    values_ptr[20] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 20), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[20]) & (uint)2147483647));
    values_ptr[21] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 21), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[21]) & (uint)2147483647));
    values_ptr[22] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 22), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[22]) & (uint)2147483647));
    values_ptr[23] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 23), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[23]) & (uint)2147483647));
    values_ptr[24] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 24), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[24]) & (uint)2147483647));
    values_ptr[25] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 25), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[25]) & (uint)2147483647));
    values_ptr[26] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 26), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[26]) & (uint)2147483647));
    values_ptr[27] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 27), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[27]) & (uint)2147483647));
    values_ptr[28] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 28), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[28]) & (uint)2147483647));
    values_ptr[29] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 29), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[29]) & (uint)2147483647));
    values_ptr[30] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 30), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[30]) & (uint)2147483647));
    values_ptr[31] = vload_half(0, ((__global half *)x_ptr + ((min((int)(convert_int(get_group_id(1))), (int)8) * 256) + min((int)(((convert_int(get_local_id(0))) * 32) + 31), (int)255))));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(values_ptr[31]) & (uint)2147483647));
    other_ptr[0] = min((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)max((float)0.000000e+00f, (float)values_ptr[0]), (float)values_ptr[1]), (float)values_ptr[2]), (float)values_ptr[3]), (float)values_ptr[4]), (float)values_ptr[5]), (float)values_ptr[6]), (float)values_ptr[7]), (float)values_ptr[8]), (float)values_ptr[9]), (float)values_ptr[10]), (float)values_ptr[11]), (float)values_ptr[12]), (float)values_ptr[13]), (float)values_ptr[14]), (float)values_ptr[15]), (float)values_ptr[16]), (float)values_ptr[17]), (float)values_ptr[18]), (float)values_ptr[19]), (float)values_ptr[20]), (float)values_ptr[21]), (float)values_ptr[22]), (float)values_ptr[23]), (float)values_ptr[24]), (float)values_ptr[25]), (float)values_ptr[26]), (float)values_ptr[27]), (float)values_ptr[28]), (float)values_ptr[29]), (float)values_ptr[30]), (float)values_ptr[31]), (float)(0.000000e+00f - min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)min((float)0.000000e+00f, (float)values_ptr[0]), (float)values_ptr[1]), (float)values_ptr[2]), (float)values_ptr[3]), (float)values_ptr[4]), (float)values_ptr[5]), (float)values_ptr[6]), (float)values_ptr[7]), (float)values_ptr[8]), (float)values_ptr[9]), (float)values_ptr[10]), (float)values_ptr[11]), (float)values_ptr[12]), (float)values_ptr[13]), (float)values_ptr[14]), (float)values_ptr[15]), (float)values_ptr[16]), (float)values_ptr[17]), (float)values_ptr[18]), (float)values_ptr[19]), (float)values_ptr[20]), (float)values_ptr[21]), (float)values_ptr[22]), (float)values_ptr[23]), (float)values_ptr[24]), (float)values_ptr[25]), (float)values_ptr[26]), (float)values_ptr[27]), (float)values_ptr[28]), (float)values_ptr[29]), (float)values_ptr[30]), (float)values_ptr[31])));
    other_ptr[0] = ((as_float(largest_ptr[0]) / 2.540000e+02f) + (other_ptr[0] / 2.540000e+02f));
    record_ptr[0] = (uint)0;
    record_ptr[1] = (uint)0;
    record_ptr[2] = (uint)0;
    record_ptr[3] = (uint)0;
    record_ptr[4] = (uint)0;
    record_ptr[5] = (uint)0;
    record_ptr[6] = (uint)0;
    record_ptr[7] = (uint)0;
    record_ptr[8] = (uint)0;
    record_ptr[9] = (uint)0;
    record_ptr[10] = (uint)0;
    record_ptr[11] = (uint)0;
    inverse_ptr[0] = (1.000000e+00f / max((float)other_ptr[0], (float)1.175494e-38f));
    codes_ptr[0] = convert_int_rte((values_ptr[0] * inverse_ptr[0]));
    codes_ptr[1] = convert_int_rte((values_ptr[1] * inverse_ptr[0]));
    codes_ptr[2] = convert_int_rte((values_ptr[2] * inverse_ptr[0]));
    codes_ptr[3] = convert_int_rte((values_ptr[3] * inverse_ptr[0]));
    codes_ptr[4] = convert_int_rte((values_ptr[4] * inverse_ptr[0]));
    codes_ptr[5] = convert_int_rte((values_ptr[5] * inverse_ptr[0]));
    codes_ptr[6] = convert_int_rte((values_ptr[6] * inverse_ptr[0]));
    codes_ptr[7] = convert_int_rte((values_ptr[7] * inverse_ptr[0]));
    codes_ptr[8] = convert_int_rte((values_ptr[8] * inverse_ptr[0]));
    codes_ptr[9] = convert_int_rte((values_ptr[9] * inverse_ptr[0]));
    codes_ptr[10] = convert_int_rte((values_ptr[10] * inverse_ptr[0]));
    codes_ptr[11] = convert_int_rte((values_ptr[11] * inverse_ptr[0]));
    codes_ptr[12] = convert_int_rte((values_ptr[12] * inverse_ptr[0]));
    codes_ptr[13] = convert_int_rte((values_ptr[13] * inverse_ptr[0]));
    codes_ptr[14] = convert_int_rte((values_ptr[14] * inverse_ptr[0]));
    codes_ptr[15] = convert_int_rte((values_ptr[15] * inverse_ptr[0]));
    codes_ptr[16] = convert_int_rte((values_ptr[16] * inverse_ptr[0]));
    codes_ptr[17] = convert_int_rte((values_ptr[17] * inverse_ptr[0]));
    codes_ptr[18] = convert_int_rte((values_ptr[18] * inverse_ptr[0]));
    codes_ptr[19] = convert_int_rte((values_ptr[19] * inverse_ptr[0]));
    codes_ptr[20] = convert_int_rte((values_ptr[20] * inverse_ptr[0]));
    codes_ptr[21] = convert_int_rte((values_ptr[21] * inverse_ptr[0]));
    codes_ptr[22] = convert_int_rte((values_ptr[22] * inverse_ptr[0]));
    codes_ptr[23] = convert_int_rte((values_ptr[23] * inverse_ptr[0]));
    codes_ptr[24] = convert_int_rte((values_ptr[24] * inverse_ptr[0]));
    codes_ptr[25] = convert_int_rte((values_ptr[25] * inverse_ptr[0]));
    codes_ptr[26] = convert_int_rte((values_ptr[26] * inverse_ptr[0]));
    codes_ptr[27] = convert_int_rte((values_ptr[27] * inverse_ptr[0]));
    codes_ptr[28] = convert_int_rte((values_ptr[28] * inverse_ptr[0]));
    codes_ptr[29] = convert_int_rte((values_ptr[29] * inverse_ptr[0]));
    codes_ptr[30] = convert_int_rte((values_ptr[30] * inverse_ptr[0]));
    codes_ptr[31] = convert_int_rte((values_ptr[31] * inverse_ptr[0]));
    offset_ptr[0] = (min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)min((int)0, (int)codes_ptr[0]), (int)codes_ptr[1]), (int)codes_ptr[2]), (int)codes_ptr[3]), (int)codes_ptr[4]), (int)codes_ptr[5]), (int)codes_ptr[6]), (int)codes_ptr[7]), (int)codes_ptr[8]), (int)codes_ptr[9]), (int)codes_ptr[10]), (int)codes_ptr[11]), (int)codes_ptr[12]), (int)codes_ptr[13]), (int)codes_ptr[14]), (int)codes_ptr[15]), (int)codes_ptr[16]), (int)codes_ptr[17]), (int)codes_ptr[18]), (int)codes_ptr[19]), (int)codes_ptr[20]), (int)codes_ptr[21]), (int)codes_ptr[22]), (int)codes_ptr[23]), (int)codes_ptr[24]), (int)codes_ptr[25]), (int)codes_ptr[26]), (int)codes_ptr[27]), (int)codes_ptr[28]), (int)codes_ptr[29]), (int)codes_ptr[30]), (int)codes_ptr[31]) + 128);
    sum_ptr[0] = ((((((((((((((((((((((((((((((((0 - (codes_ptr[0] * 7)) - (codes_ptr[1] * 7)) - (codes_ptr[2] * 7)) - (codes_ptr[3] * 7)) - (codes_ptr[4] * 7)) - (codes_ptr[5] * 7)) - (codes_ptr[6] * 7)) - (codes_ptr[7] * 7)) - (codes_ptr[8] * 7)) - (codes_ptr[9] * 7)) - (codes_ptr[10] * 7)) - (codes_ptr[11] * 7)) - (codes_ptr[12] * 7)) - (codes_ptr[13] * 7)) - (codes_ptr[14] * 7)) - (codes_ptr[15] * 7)) - (codes_ptr[16] * 7)) - (codes_ptr[17] * 7)) - (codes_ptr[18] * 7)) - (codes_ptr[19] * 7)) - (codes_ptr[20] * 7)) - (codes_ptr[21] * 7)) - (codes_ptr[22] * 7)) - (codes_ptr[23] * 7)) - (codes_ptr[24] * 7)) - (codes_ptr[25] * 7)) - (codes_ptr[26] * 7)) - (codes_ptr[27] * 7)) - (codes_ptr[28] * 7)) - (codes_ptr[29] * 7)) - (codes_ptr[30] * 7)) - (codes_ptr[31] * 7));
    record_ptr[0] = ((((((convert_uint((codes_ptr[0] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[2] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[4] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[6] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[1] = ((((((convert_uint((codes_ptr[1] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[3] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[5] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[7] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[2] = ((((((convert_uint((codes_ptr[8] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[10] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[12] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[14] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[3] = ((((((convert_uint((codes_ptr[9] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[11] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[13] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[15] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[4] = ((((((convert_uint((codes_ptr[16] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[18] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[20] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[22] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[5] = ((((((convert_uint((codes_ptr[17] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[19] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[21] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[23] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[6] = ((((((convert_uint((codes_ptr[24] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[26] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[28] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[30] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[7] = ((((((convert_uint((codes_ptr[25] - offset_ptr[0]))) & (uint)255) << (uint)0) | (((convert_uint((codes_ptr[27] - offset_ptr[0]))) & (uint)255) << (uint)8)) | (((convert_uint((codes_ptr[29] - offset_ptr[0]))) & (uint)255) << (uint)16)) | (((convert_uint((codes_ptr[31] - offset_ptr[0]))) & (uint)255) << (uint)24));
    record_ptr[8] = as_uint(other_ptr[0]);
    record_ptr[9] = (convert_uint(sum_ptr[0]));
    record_ptr[10] = (convert_uint(offset_ptr[0]));
    quantized_ptr[(((((convert_int(get_group_id(1))) >> 3) * 192) + ((convert_int(get_local_id(0))) * 24)) + (((convert_int(get_group_id(1))) & 7) * 3))] = vload4(0, record_ptr + 0);
    quantized_ptr[((((((convert_int(get_group_id(1))) >> 3) * 192) + ((convert_int(get_local_id(0))) * 24)) + (((convert_int(get_group_id(1))) & 7) * 3)) + 1)] = vload4(0, record_ptr + 4);
    quantized_ptr[((((((convert_int(get_group_id(1))) >> 3) * 192) + ((convert_int(get_local_id(0))) * 24)) + (((convert_int(get_group_id(1))) & 7) * 3)) + 2)] = vload4(0, record_ptr + 8);
  }
}

// Function: main_kernel_1

#if defined(__opencl_c_integer_dot_product_input_4x8bit_packed)
#define dlight_dot dot_acc_sat_4x8packed_su_int
#elif defined(cl_qcom_dot_product8)
#pragma OPENCL EXTENSION cl_qcom_dot_product8 : enable
#define dlight_dot qcom_dot8_acc
#elif defined(cl_khr_integer_dot_product) && defined(__clang__)
int __attribute__((overloadable)) dot_acc_sat_4x8packed_su_int(uint, uint, int);
#define dlight_dot dot_acc_sat_4x8packed_su_int
#else
int dlight_dot(uint signed_bytes, uint unsigned_bytes, int total) {
  int4 products = convert_int4(as_char4(signed_bytes)) * convert_int4(as_uchar4(unsigned_bytes));
  return total + products.x + products.y + products.z + products.w;
}
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global uint4* restrict quantized_ptr, __global half* restrict x_ptr);
__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint4* restrict quantized_ptr);
__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint4* restrict quantized_ptr) {
  bool is_active_ptr[1];
  float accumulator_ptr[32];
  uint packed_w_ptr[4];
  uint packed_w_ptr_1[4];
  uint packed_w_ptr_2[4];
  uint packed_w_ptr_3[4];
  half packed_w_ptr_4[1];
  half packed_w_ptr_5[1];
  half packed_w_ptr_6[1];
  half packed_w_ptr_7[1];
  uint codes_ptr[1];
  uint codes_ptr_1[1];
  uint codes_ptr_2[1];
  uint codes_ptr_3[1];
  uint codes_ptr_4[1];
  uint codes_ptr_5[1];
  uint codes_ptr_6[1];
  uint codes_ptr_7[1];
  float scale_ptr[1];
  uint codes_ptr_8[1];
  uint codes_ptr_9[1];
  uint codes_ptr_10[1];
  uint codes_ptr_11[1];
  uint codes_ptr_12[1];
  uint codes_ptr_13[1];
  uint codes_ptr_14[1];
  uint codes_ptr_15[1];
  float scale_ptr_1[1];
  uint codes_ptr_16[1];
  uint codes_ptr_17[1];
  uint codes_ptr_18[1];
  uint codes_ptr_19[1];
  uint codes_ptr_20[1];
  uint codes_ptr_21[1];
  uint codes_ptr_22[1];
  uint codes_ptr_23[1];
  float scale_ptr_2[1];
  uint codes_ptr_24[1];
  uint codes_ptr_25[1];
  uint codes_ptr_26[1];
  uint codes_ptr_27[1];
  uint codes_ptr_28[1];
  uint codes_ptr_29[1];
  uint codes_ptr_30[1];
  uint codes_ptr_31[1];
  float scale_ptr_3[1];
  int total_ptr[1];
  int total_ptr_1[1];
  int total_ptr_2[1];
  int total_ptr_3[1];
  uint record_ptr[12];
  half results_ptr[4];
  is_active_ptr[0] = ((convert_int(get_local_id(0))) < 32);
  if (is_active_ptr[0]) {
    accumulator_ptr[0] = 0.000000e+00f;
    accumulator_ptr[1] = 0.000000e+00f;
    accumulator_ptr[2] = 0.000000e+00f;
    accumulator_ptr[3] = 0.000000e+00f;
    accumulator_ptr[4] = 0.000000e+00f;
    accumulator_ptr[5] = 0.000000e+00f;
    accumulator_ptr[6] = 0.000000e+00f;
    accumulator_ptr[7] = 0.000000e+00f;
    accumulator_ptr[8] = 0.000000e+00f;
    accumulator_ptr[9] = 0.000000e+00f;
    accumulator_ptr[10] = 0.000000e+00f;
    accumulator_ptr[11] = 0.000000e+00f;
    accumulator_ptr[12] = 0.000000e+00f;
    accumulator_ptr[13] = 0.000000e+00f;
    accumulator_ptr[14] = 0.000000e+00f;
    accumulator_ptr[15] = 0.000000e+00f;
    accumulator_ptr[16] = 0.000000e+00f;
    accumulator_ptr[17] = 0.000000e+00f;
    accumulator_ptr[18] = 0.000000e+00f;
    accumulator_ptr[19] = 0.000000e+00f;
    accumulator_ptr[20] = 0.000000e+00f;
    accumulator_ptr[21] = 0.000000e+00f;
    accumulator_ptr[22] = 0.000000e+00f;
    accumulator_ptr[23] = 0.000000e+00f;
    accumulator_ptr[24] = 0.000000e+00f;
    accumulator_ptr[25] = 0.000000e+00f;
    accumulator_ptr[26] = 0.000000e+00f;
    accumulator_ptr[27] = 0.000000e+00f;
    accumulator_ptr[28] = 0.000000e+00f;
    accumulator_ptr[29] = 0.000000e+00f;
    accumulator_ptr[30] = 0.000000e+00f;
    accumulator_ptr[31] = 0.000000e+00f;
    for (int fragment = 0; fragment < 8; ++fragment) {
      vstore4(vload4(0, q_weight_ptr + ((min((int)(convert_int(get_local_id(0))), (int)31) * 128) + (fragment * 4))), 0, packed_w_ptr + 0);
      vstore4(vload4(0, q_weight_ptr + (((min((int)(convert_int(get_local_id(0))), (int)31) * 128) + (fragment * 4)) + 32)), 0, packed_w_ptr_1 + 0);
      vstore4(vload4(0, q_weight_ptr + (((min((int)(convert_int(get_local_id(0))), (int)31) * 128) + (fragment * 4)) + 64)), 0, packed_w_ptr_2 + 0);
      vstore4(vload4(0, q_weight_ptr + (((min((int)(convert_int(get_local_id(0))), (int)31) * 128) + (fragment * 4)) + 96)), 0, packed_w_ptr_3 + 0);
      packed_w_ptr_4[0] = q_scale_ptr[((min((int)(convert_int(get_local_id(0))), (int)31) * 32) + fragment)];
      packed_w_ptr_5[0] = q_scale_ptr[(((min((int)(convert_int(get_local_id(0))), (int)31) * 32) + fragment) + 8)];
      packed_w_ptr_6[0] = q_scale_ptr[(((min((int)(convert_int(get_local_id(0))), (int)31) * 32) + fragment) + 16)];
      packed_w_ptr_7[0] = q_scale_ptr[(((min((int)(convert_int(get_local_id(0))), (int)31) * 32) + fragment) + 24)];
      codes_ptr[0] = (packed_w_ptr[0] & (uint)252645135);
      codes_ptr_1[0] = ((packed_w_ptr[0] >> (uint)4) & (uint)252645135);
      codes_ptr_2[0] = (packed_w_ptr[1] & (uint)252645135);
      codes_ptr_3[0] = ((packed_w_ptr[1] >> (uint)4) & (uint)252645135);
      codes_ptr_4[0] = (packed_w_ptr[2] & (uint)252645135);
      codes_ptr_5[0] = ((packed_w_ptr[2] >> (uint)4) & (uint)252645135);
      codes_ptr_6[0] = (packed_w_ptr[3] & (uint)252645135);
      codes_ptr_7[0] = ((packed_w_ptr[3] >> (uint)4) & (uint)252645135);
      scale_ptr[0] = vload_half(0, ((half *)packed_w_ptr_4 + 0));
      codes_ptr_8[0] = (packed_w_ptr_1[0] & (uint)252645135);
      codes_ptr_9[0] = ((packed_w_ptr_1[0] >> (uint)4) & (uint)252645135);
      codes_ptr_10[0] = (packed_w_ptr_1[1] & (uint)252645135);
      codes_ptr_11[0] = ((packed_w_ptr_1[1] >> (uint)4) & (uint)252645135);
      codes_ptr_12[0] = (packed_w_ptr_1[2] & (uint)252645135);
      codes_ptr_13[0] = ((packed_w_ptr_1[2] >> (uint)4) & (uint)252645135);
      codes_ptr_14[0] = (packed_w_ptr_1[3] & (uint)252645135);
      codes_ptr_15[0] = ((packed_w_ptr_1[3] >> (uint)4) & (uint)252645135);
      scale_ptr_1[0] = vload_half(0, ((half *)packed_w_ptr_5 + 0));
      codes_ptr_16[0] = (packed_w_ptr_2[0] & (uint)252645135);
      codes_ptr_17[0] = ((packed_w_ptr_2[0] >> (uint)4) & (uint)252645135);
      codes_ptr_18[0] = (packed_w_ptr_2[1] & (uint)252645135);
      codes_ptr_19[0] = ((packed_w_ptr_2[1] >> (uint)4) & (uint)252645135);
      codes_ptr_20[0] = (packed_w_ptr_2[2] & (uint)252645135);
      codes_ptr_21[0] = ((packed_w_ptr_2[2] >> (uint)4) & (uint)252645135);
      codes_ptr_22[0] = (packed_w_ptr_2[3] & (uint)252645135);
      codes_ptr_23[0] = ((packed_w_ptr_2[3] >> (uint)4) & (uint)252645135);
      scale_ptr_2[0] = vload_half(0, ((half *)packed_w_ptr_6 + 0));
      codes_ptr_24[0] = (packed_w_ptr_3[0] & (uint)252645135);
      codes_ptr_25[0] = ((packed_w_ptr_3[0] >> (uint)4) & (uint)252645135);
      codes_ptr_26[0] = (packed_w_ptr_3[1] & (uint)252645135);
      codes_ptr_27[0] = ((packed_w_ptr_3[1] >> (uint)4) & (uint)252645135);
      codes_ptr_28[0] = (packed_w_ptr_3[2] & (uint)252645135);
      codes_ptr_29[0] = ((packed_w_ptr_3[2] >> (uint)4) & (uint)252645135);
      codes_ptr_30[0] = (packed_w_ptr_3[3] & (uint)252645135);
      codes_ptr_31[0] = ((packed_w_ptr_3[3] >> (uint)4) & (uint)252645135);
      scale_ptr_3[0] = vload_half(0, ((half *)packed_w_ptr_7 + 0));
      total_ptr[0] = dlight_dot((uint)16843009, codes_ptr_7[0], dlight_dot((uint)16843009, codes_ptr_6[0], dlight_dot((uint)16843009, codes_ptr_5[0], dlight_dot((uint)16843009, codes_ptr_4[0], dlight_dot((uint)16843009, codes_ptr_3[0], dlight_dot((uint)16843009, codes_ptr_2[0], dlight_dot((uint)16843009, codes_ptr_1[0], dlight_dot((uint)16843009, codes_ptr[0], 0))))))));
      total_ptr_1[0] = dlight_dot((uint)16843009, codes_ptr_15[0], dlight_dot((uint)16843009, codes_ptr_14[0], dlight_dot((uint)16843009, codes_ptr_13[0], dlight_dot((uint)16843009, codes_ptr_12[0], dlight_dot((uint)16843009, codes_ptr_11[0], dlight_dot((uint)16843009, codes_ptr_10[0], dlight_dot((uint)16843009, codes_ptr_9[0], dlight_dot((uint)16843009, codes_ptr_8[0], 0))))))));
      total_ptr_2[0] = dlight_dot((uint)16843009, codes_ptr_23[0], dlight_dot((uint)16843009, codes_ptr_22[0], dlight_dot((uint)16843009, codes_ptr_21[0], dlight_dot((uint)16843009, codes_ptr_20[0], dlight_dot((uint)16843009, codes_ptr_19[0], dlight_dot((uint)16843009, codes_ptr_18[0], dlight_dot((uint)16843009, codes_ptr_17[0], dlight_dot((uint)16843009, codes_ptr_16[0], 0))))))));
      total_ptr_3[0] = dlight_dot((uint)16843009, codes_ptr_31[0], dlight_dot((uint)16843009, codes_ptr_30[0], dlight_dot((uint)16843009, codes_ptr_29[0], dlight_dot((uint)16843009, codes_ptr_28[0], dlight_dot((uint)16843009, codes_ptr_27[0], dlight_dot((uint)16843009, codes_ptr_26[0], dlight_dot((uint)16843009, codes_ptr_25[0], dlight_dot((uint)16843009, codes_ptr_24[0], 0))))))));
      vstore4(quantized_ptr[((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 1)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 2)], 0, record_ptr + 8);
      accumulator_ptr[0] = (accumulator_ptr[0] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[8] = (accumulator_ptr[8] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[16] = (accumulator_ptr[16] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[24] = (accumulator_ptr[24] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 3)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 4)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 5)], 0, record_ptr + 8);
      accumulator_ptr[1] = (accumulator_ptr[1] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[9] = (accumulator_ptr[9] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[17] = (accumulator_ptr[17] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[25] = (accumulator_ptr[25] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 6)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 7)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 8)], 0, record_ptr + 8);
      accumulator_ptr[2] = (accumulator_ptr[2] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[10] = (accumulator_ptr[10] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[18] = (accumulator_ptr[18] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[26] = (accumulator_ptr[26] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 9)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 10)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 11)], 0, record_ptr + 8);
      accumulator_ptr[3] = (accumulator_ptr[3] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[11] = (accumulator_ptr[11] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[19] = (accumulator_ptr[19] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[27] = (accumulator_ptr[27] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 12)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 13)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 14)], 0, record_ptr + 8);
      accumulator_ptr[4] = (accumulator_ptr[4] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[12] = (accumulator_ptr[12] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[20] = (accumulator_ptr[20] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[28] = (accumulator_ptr[28] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 15)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 16)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 17)], 0, record_ptr + 8);
      accumulator_ptr[5] = (accumulator_ptr[5] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[13] = (accumulator_ptr[13] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[21] = (accumulator_ptr[21] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[29] = (accumulator_ptr[29] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 18)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 19)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 20)], 0, record_ptr + 8);
      accumulator_ptr[6] = (accumulator_ptr[6] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[14] = (accumulator_ptr[14] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[22] = (accumulator_ptr[22] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[30] = (accumulator_ptr[30] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 21)], 0, record_ptr + 0);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 22)], 0, record_ptr + 4);
      vstore4(quantized_ptr[(((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 8) + fragment))), (uint)(uint)22369620))) * 24) + 23)], 0, record_ptr + 8);
      accumulator_ptr[7] = (accumulator_ptr[7] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_7[0], dlight_dot(record_ptr[6], codes_ptr_6[0], dlight_dot(record_ptr[5], codes_ptr_5[0], dlight_dot(record_ptr[4], codes_ptr_4[0], dlight_dot(record_ptr[3], codes_ptr_3[0], dlight_dot(record_ptr[2], codes_ptr_2[0], dlight_dot(record_ptr[1], codes_ptr_1[0], dlight_dot(record_ptr[0], codes_ptr[0], mad24((convert_int(record_ptr[10])), total_ptr[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr[0]));
      accumulator_ptr[15] = (accumulator_ptr[15] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_15[0], dlight_dot(record_ptr[6], codes_ptr_14[0], dlight_dot(record_ptr[5], codes_ptr_13[0], dlight_dot(record_ptr[4], codes_ptr_12[0], dlight_dot(record_ptr[3], codes_ptr_11[0], dlight_dot(record_ptr[2], codes_ptr_10[0], dlight_dot(record_ptr[1], codes_ptr_9[0], dlight_dot(record_ptr[0], codes_ptr_8[0], mad24((convert_int(record_ptr[10])), total_ptr_1[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_1[0]));
      accumulator_ptr[23] = (accumulator_ptr[23] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_23[0], dlight_dot(record_ptr[6], codes_ptr_22[0], dlight_dot(record_ptr[5], codes_ptr_21[0], dlight_dot(record_ptr[4], codes_ptr_20[0], dlight_dot(record_ptr[3], codes_ptr_19[0], dlight_dot(record_ptr[2], codes_ptr_18[0], dlight_dot(record_ptr[1], codes_ptr_17[0], dlight_dot(record_ptr[0], codes_ptr_16[0], mad24((convert_int(record_ptr[10])), total_ptr_2[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_2[0]));
      accumulator_ptr[31] = (accumulator_ptr[31] + (((convert_float(dlight_dot(record_ptr[7], codes_ptr_31[0], dlight_dot(record_ptr[6], codes_ptr_30[0], dlight_dot(record_ptr[5], codes_ptr_29[0], dlight_dot(record_ptr[4], codes_ptr_28[0], dlight_dot(record_ptr[3], codes_ptr_27[0], dlight_dot(record_ptr[2], codes_ptr_26[0], dlight_dot(record_ptr[1], codes_ptr_25[0], dlight_dot(record_ptr[0], codes_ptr_24[0], mad24((convert_int(record_ptr[10])), total_ptr_3[0], (convert_int(record_ptr[9]))))))))))))) * as_float(record_ptr[8])) * scale_ptr_3[0]));
    }
    results_ptr[0] = (convert_half(accumulator_ptr[0]));
    results_ptr[1] = (convert_half(accumulator_ptr[8]));
    results_ptr[2] = (convert_half(accumulator_ptr[16]));
    results_ptr[3] = (convert_half(accumulator_ptr[24]));
    vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + (((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)));
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[1]));
      results_ptr[1] = (convert_half(accumulator_ptr[9]));
      results_ptr[2] = (convert_half(accumulator_ptr[17]));
      results_ptr[3] = (convert_half(accumulator_ptr[25]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[2]));
      results_ptr[1] = (convert_half(accumulator_ptr[10]));
      results_ptr[2] = (convert_half(accumulator_ptr[18]));
      results_ptr[3] = (convert_half(accumulator_ptr[26]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 256));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[3]));
      results_ptr[1] = (convert_half(accumulator_ptr[11]));
      results_ptr[2] = (convert_half(accumulator_ptr[19]));
      results_ptr[3] = (convert_half(accumulator_ptr[27]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 384));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[4]));
      results_ptr[1] = (convert_half(accumulator_ptr[12]));
      results_ptr[2] = (convert_half(accumulator_ptr[20]));
      results_ptr[3] = (convert_half(accumulator_ptr[28]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 512));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[5]));
      results_ptr[1] = (convert_half(accumulator_ptr[13]));
      results_ptr[2] = (convert_half(accumulator_ptr[21]));
      results_ptr[3] = (convert_half(accumulator_ptr[29]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 640));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[6]));
      results_ptr[1] = (convert_half(accumulator_ptr[14]));
      results_ptr[2] = (convert_half(accumulator_ptr[22]));
      results_ptr[3] = (convert_half(accumulator_ptr[30]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 768));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half(accumulator_ptr[7]));
      results_ptr[1] = (convert_half(accumulator_ptr[15]));
      results_ptr[2] = (convert_half(accumulator_ptr[23]));
      results_ptr[3] = (convert_half(accumulator_ptr[31]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 896));
    }
  }
}

