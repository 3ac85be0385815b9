// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global float* restrict column_scales_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint* restrict quantized_ptr, __global uint* restrict widened_ptr, __global half* restrict x_ptr);
__attribute__((reqd_work_group_size(128, 1, 1)))
__kernel void main_kernel(__global float* restrict column_scales_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint* restrict quantized_ptr, __global uint* restrict widened_ptr, __global half* restrict x_ptr) {
  int row_block_ptr[1];
  int k_tile_ptr[1];
  uint largest_ptr[1];
  half stored_x_ptr[4];
  float x_ptr_1[32];
  half stored_x_ptr_1[4];
  half stored_x_ptr_2[4];
  half stored_x_ptr_3[4];
  half stored_x_ptr_4[4];
  half stored_x_ptr_5[4];
  half stored_x_ptr_6[4];
  half stored_x_ptr_7[4];
  float scale_ptr[1];
  float inverse_ptr[1];
  int codes_ptr[32];
  uint largest_ptr_1[1];
  __local uint by_thread_ptr[128];
  int other_ptr[1];
  bool is_active_ptr[1];
  float bias_ptr[1];
  float scale_ptr_1[1];
  float inverse_ptr_1[1];
  float scales_ptr[1];
  int iteration_ptr[1];
  uint packed_w_ptr[4];
  half packed_w_ptr_1[1];
  float scale_ptr_2[1];
  uint w_ptr[1];
  uint w_ptr_1[1];
  uint w_ptr_2[1];
  uint w_ptr_3[1];
  uint w_ptr_4[1];
  uint w_ptr_5[1];
  uint w_ptr_6[1];
  uint w_ptr_7[1];
  if (16 <= (convert_int(get_group_id(0)))) {
    row_block_ptr[0] = ((convert_int(get_group_id(0))) - 16);
    k_tile_ptr[0] = ((convert_int(get_local_id(0))) >> 3);
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 8))) { break; }
      largest_ptr[0] = (uint)0;
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)(k_tile_ptr[0] * 32), (int)252)))), 0, stored_x_ptr + 0);
      x_ptr_1[0] = vload_half(0, ((half *)stored_x_ptr + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[0]) & (uint)2147483647));
      x_ptr_1[1] = vload_half(0, ((half *)stored_x_ptr + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[1]) & (uint)2147483647));
      x_ptr_1[2] = vload_half(0, ((half *)stored_x_ptr + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[2]) & (uint)2147483647));
      x_ptr_1[3] = vload_half(0, ((half *)stored_x_ptr + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[3]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 4), (int)252)))), 0, stored_x_ptr_1 + 0);
      x_ptr_1[4] = vload_half(0, ((half *)stored_x_ptr_1 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[4]) & (uint)2147483647));
      x_ptr_1[5] = vload_half(0, ((half *)stored_x_ptr_1 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[5]) & (uint)2147483647));
      x_ptr_1[6] = vload_half(0, ((half *)stored_x_ptr_1 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[6]) & (uint)2147483647));
      x_ptr_1[7] = vload_half(0, ((half *)stored_x_ptr_1 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[7]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 8), (int)252)))), 0, stored_x_ptr_2 + 0);
      x_ptr_1[8] = vload_half(0, ((half *)stored_x_ptr_2 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[8]) & (uint)2147483647));
      x_ptr_1[9] = vload_half(0, ((half *)stored_x_ptr_2 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[9]) & (uint)2147483647));
      x_ptr_1[10] = vload_half(0, ((half *)stored_x_ptr_2 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[10]) & (uint)2147483647));
      x_ptr_1[11] = vload_half(0, ((half *)stored_x_ptr_2 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[11]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 12), (int)252)))), 0, stored_x_ptr_3 + 0);
      x_ptr_1[12] = vload_half(0, ((half *)stored_x_ptr_3 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[12]) & (uint)2147483647));
      x_ptr_1[13] = vload_half(0, ((half *)stored_x_ptr_3 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[13]) & (uint)2147483647));
      x_ptr_1[14] = vload_half(0, ((half *)stored_x_ptr_3 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[14]) & (uint)2147483647));
      x_ptr_1[15] = vload_half(0, ((half *)stored_x_ptr_3 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[15]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 16), (int)252)))), 0, stored_x_ptr_4 + 0);
      x_ptr_1[16] = vload_half(0, ((half *)stored_x_ptr_4 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[16]) & (uint)2147483647));
      x_ptr_1[17] = vload_half(0, ((half *)stored_x_ptr_4 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[17]) & (uint)2147483647));
      x_ptr_1[18] = vload_half(0, ((half *)stored_x_ptr_4 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[18]) & (uint)2147483647));
      x_ptr_1[19] = vload_half(0, ((half *)stored_x_ptr_4 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[19]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 20), (int)252)))), 0, stored_x_ptr_5 + 0);
      x_ptr_1[20] = vload_half(0, ((half *)stored_x_ptr_5 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[20]) & (uint)2147483647));
      x_ptr_1[21] = vload_half(0, ((half *)stored_x_ptr_5 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[21]) & (uint)2147483647));
      x_ptr_1[22] = vload_half(0, ((half *)stored_x_ptr_5 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[22]) & (uint)2147483647));
      x_ptr_1[23] = vload_half(0, ((half *)stored_x_ptr_5 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[23]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 24), (int)252)))), 0, stored_x_ptr_6 + 0);
      x_ptr_1[24] = vload_half(0, ((half *)stored_x_ptr_6 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[24]) & (uint)2147483647));
      x_ptr_1[25] = vload_half(0, ((half *)stored_x_ptr_6 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[25]) & (uint)2147483647));
      x_ptr_1[26] = vload_half(0, ((half *)stored_x_ptr_6 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[26]) & (uint)2147483647));
      x_ptr_1[27] = vload_half(0, ((half *)stored_x_ptr_6 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[27]) & (uint)2147483647));
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7)), (int)8) * 256) + min((int)((k_tile_ptr[0] * 32) + 28), (int)252)))), 0, stored_x_ptr_7 + 0);
      x_ptr_1[28] = vload_half(0, ((half *)stored_x_ptr_7 + 0));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[28]) & (uint)2147483647));
      x_ptr_1[29] = vload_half(0, ((half *)stored_x_ptr_7 + 1));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[29]) & (uint)2147483647));
      x_ptr_1[30] = vload_half(0, ((half *)stored_x_ptr_7 + 2));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[30]) & (uint)2147483647));
      x_ptr_1[31] = vload_half(0, ((half *)stored_x_ptr_7 + 3));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(x_ptr_1[31]) & (uint)2147483647));
      scale_ptr[0] = (as_float(largest_ptr[0]) / 1.270000e+02f);
      inverse_ptr[0] = (1.000000e+00f / max((float)scale_ptr[0], (float)as_float((uint)8388608)));
      codes_ptr[0] = convert_int_rte((x_ptr_1[0] * inverse_ptr[0]));
      codes_ptr[1] = convert_int_rte((x_ptr_1[1] * inverse_ptr[0]));
      codes_ptr[2] = convert_int_rte((x_ptr_1[2] * inverse_ptr[0]));
      codes_ptr[3] = convert_int_rte((x_ptr_1[3] * inverse_ptr[0]));
      codes_ptr[4] = convert_int_rte((x_ptr_1[4] * inverse_ptr[0]));
      codes_ptr[5] = convert_int_rte((x_ptr_1[5] * inverse_ptr[0]));
      codes_ptr[6] = convert_int_rte((x_ptr_1[6] * inverse_ptr[0]));
      codes_ptr[7] = convert_int_rte((x_ptr_1[7] * inverse_ptr[0]));
      codes_ptr[8] = convert_int_rte((x_ptr_1[8] * inverse_ptr[0]));
      codes_ptr[9] = convert_int_rte((x_ptr_1[9] * inverse_ptr[0]));
      codes_ptr[10] = convert_int_rte((x_ptr_1[10] * inverse_ptr[0]));
      codes_ptr[11] = convert_int_rte((x_ptr_1[11] * inverse_ptr[0]));
      codes_ptr[12] = convert_int_rte((x_ptr_1[12] * inverse_ptr[0]));
      codes_ptr[13] = convert_int_rte((x_ptr_1[13] * inverse_ptr[0]));
      codes_ptr[14] = convert_int_rte((x_ptr_1[14] * inverse_ptr[0]));
      codes_ptr[15] = convert_int_rte((x_ptr_1[15] * inverse_ptr[0]));
      codes_ptr[16] = convert_int_rte((x_ptr_1[16] * inverse_ptr[0]));
      codes_ptr[17] = convert_int_rte((x_ptr_1[17] * inverse_ptr[0]));
      codes_ptr[18] = convert_int_rte((x_ptr_1[18] * inverse_ptr[0]));
      codes_ptr[19] = convert_int_rte((x_ptr_1[19] * inverse_ptr[0]));
      codes_ptr[20] = convert_int_rte((x_ptr_1[20] * inverse_ptr[0]));
      codes_ptr[21] = convert_int_rte((x_ptr_1[21] * inverse_ptr[0]));
      codes_ptr[22] = convert_int_rte((x_ptr_1[22] * inverse_ptr[0]));
      codes_ptr[23] = convert_int_rte((x_ptr_1[23] * inverse_ptr[0]));
      codes_ptr[24] = convert_int_rte((x_ptr_1[24] * inverse_ptr[0]));
      codes_ptr[25] = convert_int_rte((x_ptr_1[25] * inverse_ptr[0]));
      codes_ptr[26] = convert_int_rte((x_ptr_1[26] * inverse_ptr[0]));
      codes_ptr[27] = convert_int_rte((x_ptr_1[27] * inverse_ptr[0]));
      codes_ptr[28] = convert_int_rte((x_ptr_1[28] * inverse_ptr[0]));
      codes_ptr[29] = convert_int_rte((x_ptr_1[29] * inverse_ptr[0]));
      codes_ptr[30] = convert_int_rte((x_ptr_1[30] * inverse_ptr[0]));
      codes_ptr[31] = convert_int_rte((x_ptr_1[31] * inverse_ptr[0]));
      quantized_ptr[(((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7))] = (((((as_uint(codes_ptr[0]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[1]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[2]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[3]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 8)] = (((((as_uint(codes_ptr[4]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[5]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[6]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[7]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 16)] = (((((as_uint(codes_ptr[8]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[9]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[10]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[11]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 24)] = (((((as_uint(codes_ptr[12]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[13]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[14]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[15]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 32)] = (((((as_uint(codes_ptr[16]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[17]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[18]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[19]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 40)] = (((((as_uint(codes_ptr[20]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[21]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[22]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[23]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 48)] = (((((as_uint(codes_ptr[24]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[25]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[26]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[27]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 56)] = (((((as_uint(codes_ptr[28]) & (uint)255) << (uint)0) | ((as_uint(codes_ptr[29]) & (uint)255) << (uint)8)) | ((as_uint(codes_ptr[30]) & (uint)255) << (uint)16)) | ((as_uint(codes_ptr[31]) & (uint)255) << (uint)24));
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 64)] = as_uint(scale_ptr[0]);
      quantized_ptr[((((row_block_ptr[0] * 640) + (k_tile_ptr[0] * 80)) + ((convert_int(get_local_id(0))) & 7)) + 72)] = as_uint(((((((((((((((((((((((((((((((((0 - (codes_ptr[0] * 128)) - (codes_ptr[1] * 128)) - (codes_ptr[2] * 128)) - (codes_ptr[3] * 128)) - (codes_ptr[4] * 128)) - (codes_ptr[5] * 128)) - (codes_ptr[6] * 128)) - (codes_ptr[7] * 128)) - (codes_ptr[8] * 128)) - (codes_ptr[9] * 128)) - (codes_ptr[10] * 128)) - (codes_ptr[11] * 128)) - (codes_ptr[12] * 128)) - (codes_ptr[13] * 128)) - (codes_ptr[14] * 128)) - (codes_ptr[15] * 128)) - (codes_ptr[16] * 128)) - (codes_ptr[17] * 128)) - (codes_ptr[18] * 128)) - (codes_ptr[19] * 128)) - (codes_ptr[20] * 128)) - (codes_ptr[21] * 128)) - (codes_ptr[22] * 128)) - (codes_ptr[23] * 128)) - (codes_ptr[24] * 128)) - (codes_ptr[25] * 128)) - (codes_ptr[26] * 128)) - (codes_ptr[27] * 128)) - (codes_ptr[28] * 128)) - (codes_ptr[29] * 128)) - (codes_ptr[30] * 128)) - (codes_ptr[31] * 128)));
      k_tile_ptr[0] = (k_tile_ptr[0] + 16);
    }
  }
  if ((convert_int(get_group_id(0))) < 16) {
    largest_ptr_1[0] = (uint)0;
    for (int iteration = 0; iteration < ((23 - ((convert_int(get_local_id(0))) >> 3)) >> 4); ++iteration) {
      largest_ptr_1[0] = max((uint)largest_ptr_1[0], (uint)(as_uint((8.000000e+00f * vload_half(0, ((__global half *)q_scale_ptr + (((((convert_int(get_group_id(0))) * 64) + (iteration * 16)) + (((convert_int(get_local_id(0))) & 7) * 8)) + ((convert_int(get_local_id(0))) >> 3)))))) & (uint)2147483647));
    }
    by_thread_ptr[(convert_int(get_local_id(0)))] = largest_ptr_1[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    other_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((other_ptr[0] < 16))) { break; }
      largest_ptr_1[0] = max((uint)largest_ptr_1[0], (uint)by_thread_ptr[((other_ptr[0] * 8) + ((convert_int(get_local_id(0))) & 7))]);
      other_ptr[0] = (other_ptr[0] + 1);
    }
    is_active_ptr[0] = (bool)1;
    if (is_active_ptr[0]) {
      bias_ptr[0] = as_float((uint)1262485632);
      scale_ptr_1[0] = (as_float(largest_ptr_1[0]) / 1.270000e+02f);
      inverse_ptr_1[0] = (1.000000e+00f / max((float)scale_ptr_1[0], (float)as_float((uint)8388608)));
      if ((convert_int(get_local_id(0))) < 8) {
        scales_ptr[0] = scale_ptr_1[0];
        column_scales_ptr[(((convert_int(get_group_id(0))) * 8) + (convert_int(get_local_id(0))))] = scales_ptr[0];
      }
      iteration_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((iteration_ptr[0] < ((23 - ((convert_int(get_local_id(0))) >> 3)) >> 4)))) { break; }
        vstore4(vload4(0, q_weight_ptr + (((((convert_int(get_group_id(0))) * 256) + (iteration_ptr[0] * 64)) + (((convert_int(get_local_id(0))) & 7) * 32)) + (((convert_int(get_local_id(0))) >> 3) * 4))), 0, packed_w_ptr + 0);
        packed_w_ptr_1[0] = q_scale_ptr[(((((convert_int(get_group_id(0))) * 64) + (iteration_ptr[0] * 16)) + (((convert_int(get_local_id(0))) & 7) * 8)) + ((convert_int(get_local_id(0))) >> 3))];
        scale_ptr_2[0] = vload_half(0, ((half *)packed_w_ptr_1 + 0));
        scale_ptr_2[0] = (scale_ptr_2[0] * inverse_ptr_1[0]);
        w_ptr[0] = (((((as_uint((((as_float(((packed_w_ptr[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float(((packed_w_ptr[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float(((packed_w_ptr[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float(((packed_w_ptr[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7))] = w_ptr[0];
        w_ptr_1[0] = (((((as_uint((((as_float(((packed_w_ptr[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 128)] = w_ptr_1[0];
        w_ptr_2[0] = (((((as_uint((((as_float(((packed_w_ptr[1] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float(((packed_w_ptr[1] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float(((packed_w_ptr[1] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float(((packed_w_ptr[1] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 256)] = w_ptr_2[0];
        w_ptr_3[0] = (((((as_uint((((as_float(((packed_w_ptr[1] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float((((packed_w_ptr[1] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float((((packed_w_ptr[1] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float((((packed_w_ptr[1] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 384)] = w_ptr_3[0];
        w_ptr_4[0] = (((((as_uint((((as_float(((packed_w_ptr[2] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float(((packed_w_ptr[2] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float(((packed_w_ptr[2] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float(((packed_w_ptr[2] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 512)] = w_ptr_4[0];
        w_ptr_5[0] = (((((as_uint((((as_float(((packed_w_ptr[2] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float((((packed_w_ptr[2] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float((((packed_w_ptr[2] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float((((packed_w_ptr[2] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 640)] = w_ptr_5[0];
        w_ptr_6[0] = (((((as_uint((((as_float(((packed_w_ptr[3] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float(((packed_w_ptr[3] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float(((packed_w_ptr[3] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float(((packed_w_ptr[3] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 768)] = w_ptr_6[0];
        w_ptr_7[0] = (((((as_uint((((as_float(((packed_w_ptr[3] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)0) | ((as_uint((((as_float((((packed_w_ptr[3] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)8)) | ((as_uint((((as_float((((packed_w_ptr[3] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)16)) | ((as_uint((((as_float((((packed_w_ptr[3] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]) + bias_ptr[0])) & (uint)255) << (uint)24));
        widened_ptr[(((((iteration_ptr[0] * 16384) + (((convert_int(get_local_id(0))) >> 3) * 1024)) + ((convert_int(get_group_id(0))) * 8)) + ((convert_int(get_local_id(0))) & 7)) + 896)] = w_ptr_7[0];
        iteration_ptr[0] = (iteration_ptr[0] + 1);
      }
    }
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

__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global float* restrict column_scales_ptr, __global uint* restrict quantized_ptr, __global uint* restrict widened_ptr);
__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global float* restrict column_scales_ptr, __global uint* restrict quantized_ptr, __global uint* restrict widened_ptr) {
  bool is_active_ptr[1];
  float accumulator_ptr[32];
  int w_line_ptr[1];
  int k_tile_ptr[1];
  int end_ptr[1];
  int dots_ptr[32];
  int first_ptr[1];
  uint w_ptr[4];
  uint x_ptr[8];
  float w_scales_ptr[4];
  half results_ptr[4];
  is_active_ptr[0] = ((convert_int(get_local_id(0))) < 32);
  if (is_active_ptr[0]) {
    #pragma unroll
    for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
      #pragma unroll
      for (int unroll_i_1 = 0; unroll_i_1 < 8; ++unroll_i_1) {
        accumulator_ptr[((unroll_i * 8) + unroll_i_1)] = 0.000000e+00f;
      }
    }
    w_line_ptr[0] = (convert_int(get_local_id(0)));
    k_tile_ptr[0] = ((convert_int(get_local_id(1))) * 8);
    end_ptr[0] = (k_tile_ptr[0] + 8);
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < end_ptr[0]))) { break; }
      first_ptr[0] = (convert_int(min((uint)(convert_uint(k_tile_ptr[0])), (uint)(uint)26843544)));
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
      int8 starts = as_int8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 72)));
      #pragma unroll
      for (int unroll_c = 0; unroll_c < 4; ++unroll_c) {
        vstore8(starts, 0, dots_ptr + (unroll_c * 8));
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + (first_ptr[0] * 80)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_1 = 0; unroll_c_1 < 4; ++unroll_c_1) {
        #pragma unroll
        for (int unroll_r = 0; unroll_r < 8; ++unroll_r) {
          dots_ptr[((unroll_c_1 * 8) + unroll_r)] = dlight_dot(x_ptr[unroll_r], w_ptr[unroll_c_1], dots_ptr[((unroll_c_1 * 8) + unroll_r)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 8)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_2 = 0; unroll_c_2 < 4; ++unroll_c_2) {
        #pragma unroll
        for (int unroll_r_1 = 0; unroll_r_1 < 8; ++unroll_r_1) {
          dots_ptr[((unroll_c_2 * 8) + unroll_r_1)] = dlight_dot(x_ptr[unroll_r_1], w_ptr[unroll_c_2], dots_ptr[((unroll_c_2 * 8) + unroll_r_1)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 16)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_3 = 0; unroll_c_3 < 4; ++unroll_c_3) {
        #pragma unroll
        for (int unroll_r_2 = 0; unroll_r_2 < 8; ++unroll_r_2) {
          dots_ptr[((unroll_c_3 * 8) + unroll_r_2)] = dlight_dot(x_ptr[unroll_r_2], w_ptr[unroll_c_3], dots_ptr[((unroll_c_3 * 8) + unroll_r_2)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 24)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_4 = 0; unroll_c_4 < 4; ++unroll_c_4) {
        #pragma unroll
        for (int unroll_r_3 = 0; unroll_r_3 < 8; ++unroll_r_3) {
          dots_ptr[((unroll_c_4 * 8) + unroll_r_3)] = dlight_dot(x_ptr[unroll_r_3], w_ptr[unroll_c_4], dots_ptr[((unroll_c_4 * 8) + unroll_r_3)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 32)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_5 = 0; unroll_c_5 < 4; ++unroll_c_5) {
        #pragma unroll
        for (int unroll_r_4 = 0; unroll_r_4 < 8; ++unroll_r_4) {
          dots_ptr[((unroll_c_5 * 8) + unroll_r_4)] = dlight_dot(x_ptr[unroll_r_4], w_ptr[unroll_c_5], dots_ptr[((unroll_c_5 * 8) + unroll_r_4)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 40)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_6 = 0; unroll_c_6 < 4; ++unroll_c_6) {
        #pragma unroll
        for (int unroll_r_5 = 0; unroll_r_5 < 8; ++unroll_r_5) {
          dots_ptr[((unroll_c_6 * 8) + unroll_r_5)] = dlight_dot(x_ptr[unroll_r_5], w_ptr[unroll_c_6], dots_ptr[((unroll_c_6 * 8) + unroll_r_5)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 48)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_7 = 0; unroll_c_7 < 4; ++unroll_c_7) {
        #pragma unroll
        for (int unroll_r_6 = 0; unroll_r_6 < 8; ++unroll_r_6) {
          dots_ptr[((unroll_c_7 * 8) + unroll_r_6)] = dlight_dot(x_ptr[unroll_r_6], w_ptr[unroll_c_7], dots_ptr[((unroll_c_7 * 8) + unroll_r_6)]);
        }
      }
      vstore4(vload4(0, widened_ptr + (w_line_ptr[0] * 4)), 0, w_ptr + 0);
      w_line_ptr[0] = (w_line_ptr[0] + 32);
      vstore8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 56)), 0, x_ptr + 0);
      #pragma unroll
      for (int unroll_c_8 = 0; unroll_c_8 < 4; ++unroll_c_8) {
        #pragma unroll
        for (int unroll_r_7 = 0; unroll_r_7 < 8; ++unroll_r_7) {
          dots_ptr[((unroll_c_8 * 8) + unroll_r_7)] = dlight_dot(x_ptr[unroll_r_7], w_ptr[unroll_c_8], dots_ptr[((unroll_c_8 * 8) + unroll_r_7)]);
        }
      }
      float8 scales = as_float8(vload8(0, quantized_ptr + ((first_ptr[0] * 80) + 64)));
      #pragma unroll
      for (int unroll_c_9 = 0; unroll_c_9 < 4; ++unroll_c_9) {
        vstore8((vload8(0, accumulator_ptr + (unroll_c_9 * 8)) + ((convert_float8(vload8(0, dots_ptr + (unroll_c_9 * 8)))) * scales)), 0, accumulator_ptr + (unroll_c_9 * 8));
      }
    }
    vstore4(vload4(0, column_scales_ptr + ((convert_int(get_local_id(0))) * 4)), 0, w_scales_ptr + 0);
    results_ptr[0] = (convert_half((accumulator_ptr[0] * w_scales_ptr[0])));
    results_ptr[1] = (convert_half((accumulator_ptr[8] * w_scales_ptr[1])));
    results_ptr[2] = (convert_half((accumulator_ptr[16] * w_scales_ptr[2])));
    results_ptr[3] = (convert_half((accumulator_ptr[24] * w_scales_ptr[3])));
    vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + (((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)));
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[1] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[9] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[17] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[25] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[2] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[10] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[18] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[26] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 256));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[3] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[11] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[19] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[27] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 384));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[4] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[12] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[20] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[28] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 512));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[5] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[13] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[21] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[29] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 640));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[6] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[14] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[22] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[30] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 768));
    }
    if ((convert_int(get_local_id(1))) < 1) {
      results_ptr[0] = (convert_half((accumulator_ptr[7] * w_scales_ptr[0])));
      results_ptr[1] = (convert_half((accumulator_ptr[15] * w_scales_ptr[1])));
      results_ptr[2] = (convert_half((accumulator_ptr[23] * w_scales_ptr[2])));
      results_ptr[3] = (convert_half((accumulator_ptr[31] * w_scales_ptr[3])));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + 896));
    }
  }
}

