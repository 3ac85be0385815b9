// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict T_take_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global int* restrict tokens_ptr, int end, int seq_len);
__kernel void main_kernel(__global half* restrict T_take_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global int* restrict tokens_ptr, int end, int seq_len) {
  int block_ptr[1];
  bool is_active_ptr[1];
  int index_ptr[1];
  half results_ptr[8];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) < ((convert_long((seq_len))) * (long)8));
  if (is_active_ptr[0]) {
    index_ptr[0] = tokens_ptr[(((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 8)];
    results_ptr[0] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)0) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[1] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)4) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[2] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)8) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[3] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)12) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[4] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)16) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[5] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)20) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[6] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)24) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    results_ptr[7] = (convert_half((((convert_float(((q_weight_ptr[((index_ptr[0] * 8) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8))] >> (uint)28) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((index_ptr[0] * 2) + ((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 8) >> 2)))))));
    vstore8(vload8(0, results_ptr + 0), 0, T_take_ptr + ((block_ptr[0] * 1024) + ((convert_int(get_local_id(0))) * 8)));
  }
}

