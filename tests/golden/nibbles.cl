// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global float4* restrict column_inverses_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint* restrict repacked_ptr, __global half* restrict scales_ptr, __global half8* restrict transposed_ptr, __global half* restrict x_ptr);
__attribute__((reqd_work_group_size(128, 1, 1)))
__kernel void main_kernel(__global float4* restrict column_inverses_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint* restrict repacked_ptr, __global half* restrict scales_ptr, __global half8* restrict transposed_ptr, __global half* restrict x_ptr) {
  int row_block_ptr[1];
  uint largest_ptr[1];
  int own_row_ptr[1];
  int vector_ptr[1];
  half stored_x_ptr[4];
  __local uint by_thread_ptr[512];
  __local float factors_ptr[8];
  uint peak_ptr[1];
  int shift_ptr[1];
  int vector_ptr_1[1];
  float x_ptr_1[32];
  half stored_x_ptr_1[4];
  half line_ptr[8];
  uint largest_ptr_1[4];
  int other_ptr[1];
  bool is_active_ptr[1];
  float factors_ptr_1[4];
  float inverses_ptr_1[4];
  int shift_ptr_1[1];
  int iteration_ptr[1];
  uint packed_w_ptr[4];
  uint packed_w_ptr_1[4];
  uint packed_w_ptr_2[4];
  uint packed_w_ptr_3[4];
  half packed_w_ptr_4[1];
  half packed_w_ptr_5[1];
  half packed_w_ptr_6[1];
  half packed_w_ptr_7[1];
  float scale_ptr[1];
  float scale_ptr_1[1];
  float scale_ptr_2[1];
  float scale_ptr_3[1];
  float scales_ptr_1[4];
  uint codes_ptr[4];
  uint codes_ptr_1[4];
  uint codes_ptr_2[4];
  uint codes_ptr_3[4];
  if (4 <= (convert_int(get_group_id(0)))) {
    row_block_ptr[0] = ((convert_int(get_group_id(0))) - 4);
    largest_ptr[0] = (uint)0;
    own_row_ptr[0] = ((convert_int(get_local_id(0))) >> 4);
    vector_ptr[0] = ((convert_int(get_local_id(0))) & 15);
    #pragma unroll 1
    while (1) {
      if (!((vector_ptr[0] < 64))) { break; }
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + own_row_ptr[0]), (int)11) * 256) + (min((int)vector_ptr[0], (int)63) * 4)))), 0, stored_x_ptr + 0);
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 0))) & (uint)2147483647));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 1))) & (uint)2147483647));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 2))) & (uint)2147483647));
      largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 3))) & (uint)2147483647));
      vector_ptr[0] = (vector_ptr[0] + 16);
    }
    by_thread_ptr[(convert_int(get_local_id(0)))] = largest_ptr[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((convert_int(get_local_id(0))) < 8) {
      peak_ptr[0] = (uint)0;
      for (int other = 0; other < 16; ++other) {
        peak_ptr[0] = max((uint)peak_ptr[0], (uint)by_thread_ptr[(((convert_int(get_local_id(0))) * 16) + other)]);
      }
      shift_ptr[0] = max((int)(131 - max((int)(convert_int((peak_ptr[0] >> (uint)23))), (int)91)), (int)0);
      factors_ptr[(convert_int(get_local_id(0)))] = as_float(((convert_uint((shift_ptr[0] + 127))) << (uint)23));
      inverses_ptr[((row_block_ptr[0] * 8) + (convert_int(get_local_id(0))))] = as_float(((convert_uint((127 - shift_ptr[0]))) << (uint)23));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vector_ptr_1[0] = (convert_int(get_local_id(0)));
    #pragma unroll 1
    while (1) {
      if (!((vector_ptr_1[0] < 64))) { break; }
      #pragma unroll
      for (int unroll_r = 0; unroll_r < 8; ++unroll_r) {
        vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)((row_block_ptr[0] * 8) + unroll_r), (int)11) * 256) + (min((int)vector_ptr_1[0], (int)63) * 4)))), 0, stored_x_ptr_1 + 0);
        x_ptr_1[(unroll_r * 4)] = vload_half(0, ((half *)stored_x_ptr_1 + 0));
        x_ptr_1[((unroll_r * 4) + 1)] = vload_half(0, ((half *)stored_x_ptr_1 + 1));
        x_ptr_1[((unroll_r * 4) + 2)] = vload_half(0, ((half *)stored_x_ptr_1 + 2));
        x_ptr_1[((unroll_r * 4) + 3)] = vload_half(0, ((half *)stored_x_ptr_1 + 3));
      }
      #pragma unroll
      for (int unroll_store = 0; unroll_store < 4; ++unroll_store) {
        #pragma unroll
        for (int unroll_i = 0; unroll_i < 8; ++unroll_i) {
          line_ptr[unroll_i] = (convert_half((x_ptr_1[((unroll_i * 4) + unroll_store)] * factors_ptr[unroll_i])));
        }
        transposed_ptr[(((row_block_ptr[0] * 256) + (vector_ptr_1[0] * 4)) + unroll_store)] = vload8(0, line_ptr + 0);
      }
      vector_ptr_1[0] = (vector_ptr_1[0] + 128);
    }
  }
  if ((convert_int(get_group_id(0))) < 4) {
    #pragma unroll
    for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
      largest_ptr_1[unroll_i_1] = (uint)0;
    }
    for (int iteration = 0; iteration < ((23 - ((convert_int(get_local_id(0))) >> 3)) >> 4); ++iteration) {
      largest_ptr_1[0] = max((uint)largest_ptr_1[0], (uint)(as_uint((2.300000e+01f * vload_half(0, ((__global half *)q_scale_ptr + (((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration * 16)) + ((convert_int(get_local_id(0))) >> 3)))))) & (uint)2147483647));
      largest_ptr_1[1] = max((uint)largest_ptr_1[1], (uint)(as_uint((2.300000e+01f * vload_half(0, ((__global half *)q_scale_ptr + ((((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration * 16)) + ((convert_int(get_local_id(0))) >> 3)) + 8))))) & (uint)2147483647));
      largest_ptr_1[2] = max((uint)largest_ptr_1[2], (uint)(as_uint((2.300000e+01f * vload_half(0, ((__global half *)q_scale_ptr + ((((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration * 16)) + ((convert_int(get_local_id(0))) >> 3)) + 16))))) & (uint)2147483647));
      largest_ptr_1[3] = max((uint)largest_ptr_1[3], (uint)(as_uint((2.300000e+01f * vload_half(0, ((__global half *)q_scale_ptr + ((((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration * 16)) + ((convert_int(get_local_id(0))) >> 3)) + 24))))) & (uint)2147483647));
    }
    vstore4(vload4(0, largest_ptr_1 + 0), 0, by_thread_ptr + ((convert_int(get_local_id(0))) * 4));
    barrier(CLK_LOCAL_MEM_FENCE);
    other_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((other_ptr[0] < 16))) { break; }
      vstore4(max(vload4(0, largest_ptr_1 + 0), vload4(0, by_thread_ptr + ((other_ptr[0] * 32) + (((convert_int(get_local_id(0))) & 7) * 4)))), 0, largest_ptr_1 + 0);
      other_ptr[0] = (other_ptr[0] + 1);
    }
    is_active_ptr[0] = (bool)1;
    if (is_active_ptr[0]) {
      #pragma unroll
      for (int unroll_c = 0; unroll_c < 4; ++unroll_c) {
        shift_ptr_1[0] = max((int)(129 - max((int)(convert_int((largest_ptr_1[unroll_c] >> (uint)23))), (int)89)), (int)0);
        factors_ptr_1[unroll_c] = (as_float(((convert_uint((shift_ptr_1[0] + 127))) << (uint)23)) * -1.000000e+00f);
        inverses_ptr_1[unroll_c] = as_float(((convert_uint((127 - shift_ptr_1[0]))) << (uint)23));
      }
      if ((convert_int(get_local_id(0))) < 8) {
        column_inverses_ptr[(((convert_int(get_group_id(0))) * 8) + (convert_int(get_local_id(0))))] = vload4(0, inverses_ptr_1 + 0);
      }
      iteration_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((iteration_ptr[0] < ((23 - ((convert_int(get_local_id(0))) >> 3)) >> 4)))) { break; }
        vstore4(vload4(0, q_weight_ptr + (((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) & 7) * 128)) + (iteration_ptr[0] * 64)) + (((convert_int(get_local_id(0))) >> 3) * 4))), 0, packed_w_ptr + 0);
        vstore4(vload4(0, q_weight_ptr + ((((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) & 7) * 128)) + (iteration_ptr[0] * 64)) + (((convert_int(get_local_id(0))) >> 3) * 4)) + 32)), 0, packed_w_ptr_1 + 0);
        vstore4(vload4(0, q_weight_ptr + ((((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) & 7) * 128)) + (iteration_ptr[0] * 64)) + (((convert_int(get_local_id(0))) >> 3) * 4)) + 64)), 0, packed_w_ptr_2 + 0);
        vstore4(vload4(0, q_weight_ptr + ((((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) & 7) * 128)) + (iteration_ptr[0] * 64)) + (((convert_int(get_local_id(0))) >> 3) * 4)) + 96)), 0, packed_w_ptr_3 + 0);
        packed_w_ptr_4[0] = q_scale_ptr[(((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration_ptr[0] * 16)) + ((convert_int(get_local_id(0))) >> 3))];
        packed_w_ptr_5[0] = q_scale_ptr[((((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration_ptr[0] * 16)) + ((convert_int(get_local_id(0))) >> 3)) + 8)];
        packed_w_ptr_6[0] = q_scale_ptr[((((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration_ptr[0] * 16)) + ((convert_int(get_local_id(0))) >> 3)) + 16)];
        packed_w_ptr_7[0] = q_scale_ptr[((((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) & 7) * 32)) + (iteration_ptr[0] * 16)) + ((convert_int(get_local_id(0))) >> 3)) + 24)];
        scale_ptr[0] = vload_half(0, ((half *)packed_w_ptr_4 + 0));
        scale_ptr_1[0] = vload_half(0, ((half *)packed_w_ptr_5 + 0));
        scale_ptr_2[0] = vload_half(0, ((half *)packed_w_ptr_6 + 0));
        scale_ptr_3[0] = vload_half(0, ((half *)packed_w_ptr_7 + 0));
        scales_ptr_1[0] = scale_ptr[0];
        scales_ptr_1[1] = scale_ptr_1[0];
        scales_ptr_1[2] = scale_ptr_2[0];
        scales_ptr_1[3] = scale_ptr_3[0];
        vstore4((convert_half4((vload4(0, scales_ptr_1 + 0) * vload4(0, factors_ptr_1 + 0)))), 0, scales_ptr + ((((iteration_ptr[0] * 2048) + (((convert_int(get_local_id(0))) >> 3) * 128)) + ((convert_int(get_group_id(0))) * 32)) + (((convert_int(get_local_id(0))) & 7) * 4)));
        codes_ptr[0] = ((packed_w_ptr[0] & (uint)4294967295) ^ (uint)0);
        codes_ptr[1] = ((packed_w_ptr_1[0] & (uint)4294967295) ^ (uint)0);
        codes_ptr[2] = ((packed_w_ptr_2[0] & (uint)4294967295) ^ (uint)0);
        codes_ptr[3] = ((packed_w_ptr_3[0] & (uint)4294967295) ^ (uint)0);
        vstore4((~vload4(0, codes_ptr + 0)), 0, repacked_ptr + ((((iteration_ptr[0] * 8192) + (((convert_int(get_local_id(0))) >> 3) * 512)) + ((convert_int(get_group_id(0))) * 32)) + (((convert_int(get_local_id(0))) & 7) * 4)));
        codes_ptr_1[0] = ((packed_w_ptr[1] & (uint)4294967295) ^ (uint)0);
        codes_ptr_1[1] = ((packed_w_ptr_1[1] & (uint)4294967295) ^ (uint)0);
        codes_ptr_1[2] = ((packed_w_ptr_2[1] & (uint)4294967295) ^ (uint)0);
        codes_ptr_1[3] = ((packed_w_ptr_3[1] & (uint)4294967295) ^ (uint)0);
        vstore4((~vload4(0, codes_ptr_1 + 0)), 0, repacked_ptr + (((((iteration_ptr[0] * 8192) + (((convert_int(get_local_id(0))) >> 3) * 512)) + ((convert_int(get_group_id(0))) * 32)) + (((convert_int(get_local_id(0))) & 7) * 4)) + 128));
        codes_ptr_2[0] = ((packed_w_ptr[2] & (uint)4294967295) ^ (uint)0);
        codes_ptr_2[1] = ((packed_w_ptr_1[2] & (uint)4294967295) ^ (uint)0);
        codes_ptr_2[2] = ((packed_w_ptr_2[2] & (uint)4294967295) ^ (uint)0);
        codes_ptr_2[3] = ((packed_w_ptr_3[2] & (uint)4294967295) ^ (uint)0);
        vstore4((~vload4(0, codes_ptr_2 + 0)), 0, repacked_ptr + (((((iteration_ptr[0] * 8192) + (((convert_int(get_local_id(0))) >> 3) * 512)) + ((convert_int(get_group_id(0))) * 32)) + (((convert_int(get_local_id(0))) & 7) * 4)) + 256));
        codes_ptr_3[0] = ((packed_w_ptr[3] & (uint)4294967295) ^ (uint)0);
        codes_ptr_3[1] = ((packed_w_ptr_1[3] & (uint)4294967295) ^ (uint)0);
        codes_ptr_3[2] = ((packed_w_ptr_2[3] & (uint)4294967295) ^ (uint)0);
        codes_ptr_3[3] = ((packed_w_ptr_3[3] & (uint)4294967295) ^ (uint)0);
        vstore4((~vload4(0, codes_ptr_3 + 0)), 0, repacked_ptr + (((((iteration_ptr[0] * 8192) + (((convert_int(get_local_id(0))) >> 3) * 512)) + ((convert_int(get_group_id(0))) * 32)) + (((convert_int(get_local_id(0))) & 7) * 4)) + 384));
        iteration_ptr[0] = (iteration_ptr[0] + 1);
      }
    }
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

__kernel void main_kernel_1(__global half* restrict T_add_ptr, __global half* restrict bias_ptr, __global float4* restrict column_inverses_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint* restrict repacked_ptr, __global half* restrict scales_ptr, __global half8* restrict transposed_ptr, __global half* restrict x_ptr);
__kernel void main_kernel_1(__global half* restrict T_add_ptr, __global half* restrict bias_ptr, __global float4* restrict column_inverses_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global uint* restrict repacked_ptr, __global half* restrict scales_ptr, __global half8* restrict transposed_ptr, __global half* restrict x_ptr) {
  bool is_active_ptr[1];
  int thread_ptr[1];
  int x_line_ptr[1];
  int scale_line_ptr[1];
  int w_line_ptr[1];
  half run_ptr[64];
  __local half local_sums_ptr[4096];
  half4 accumulator_ptr[8];
  int k_tile_ptr[1];
  int scale_group_ptr[1];
  int line_ptr[1];
  half8 offset_ptr[1];
  int word_ptr[1];
  int line_ptr_1[1];
  int first_ptr[1];
  half w_ptr[8];
  half w_ptr_1[8];
  half w_ptr_2[8];
  bool is_active_ptr_1[1];
  half w_ptr_3[8];
  half w_ptr_4[8];
  half w_ptr_5[8];
  half w_ptr_6[8];
  half w_ptr_7[8];
  int column_quad_ptr[1];
  int r_ptr[1];
  int row_ptr[1];
  float sums_ptr[4];
  int element_ptr[1];
  float first_ptr_1[1];
  int row_ptr_1[1];
  int column_ptr[1];
  int k_ptr[1];
  float total_ptr[1];
  half results_ptr[4];
  is_active_ptr[0] = (((bool)((convert_int(get_local_id(0))) < 16)) && ((bool)((convert_int(get_local_id(1))) < 2)));
  if (is_active_ptr[0]) {
    thread_ptr[0] = (((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))));
    x_line_ptr[0] = ((convert_int(get_local_id(1))) * 32);
    scale_line_ptr[0] = (convert_int(get_local_id(0)));
    w_line_ptr[0] = (convert_int(get_local_id(0)));
    #pragma unroll
    for (int unroll_i = 0; unroll_i < 8; ++unroll_i) {
      #pragma unroll
      for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
        run_ptr[((unroll_i * 8) + unroll_i_1)] = (half)0.000000e+00f;
      }
      #pragma unroll
      for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
        run_ptr[(((unroll_i * 8) + unroll_i_2) + 4)] = (half)0.000000e+00f;
      }
    }
    #pragma unroll
    for (int unroll_c = 0; unroll_c < 4; ++unroll_c) {
      vstore4(vload4(0, run_ptr + (unroll_c * 8)), 0, ((__local half *)local_sums_ptr + ((unroll_c * 1024) + (thread_ptr[0] * 4))));
      vstore4(vload4(0, run_ptr + ((unroll_c * 8) + 4)), 0, ((__local half *)local_sums_ptr + (((unroll_c * 1024) + (thread_ptr[0] * 4)) + 512)));
    }
    #pragma unroll
    for (int unroll_c_1 = 0; unroll_c_1 < 4; ++unroll_c_1) {
      accumulator_ptr[(unroll_c_1 * 2)] = vload4(0, run_ptr + ((unroll_c_1 * 8) + 32));
      accumulator_ptr[((unroll_c_1 * 2) + 1)] = vload4(0, run_ptr + ((unroll_c_1 * 8) + 36));
    }
    k_tile_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((k_tile_ptr[0] < 4))) { break; }
      scale_group_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((scale_group_ptr[0] < 2))) { break; }
        line_ptr[0] = scale_line_ptr[0];
        scale_line_ptr[0] = (scale_line_ptr[0] + 16);
        half8 scale = as_half8(*(__global uint4*)(((__global half *)scales_ptr + (line_ptr[0] * 8))));
        offset_ptr[0] = (scale * ((half8)((half)-8.000000e+00f)));
        word_ptr[0] = 0;
        #pragma unroll 1
        while (1) {
          if (!((word_ptr[0] < 4))) { break; }
          line_ptr_1[0] = w_line_ptr[0];
          w_line_ptr[0] = (w_line_ptr[0] + 16);
          uint8 codes = *(__global uint8*)(((__global uint *)repacked_ptr + (line_ptr_1[0] * 8)));
          first_ptr[0] = (convert_int(min((uint)(convert_uint(x_line_ptr[0])), (uint)(uint)33554430)));
          x_line_ptr[0] = (x_line_ptr[0] + 1);
          half8 x = transposed_ptr[(first_ptr[0] * 8)];
          vstore8((((convert_half8(((codes >> ((uint8)((uint)0))) & ((uint8)((uint)15))))) * scale) + offset_ptr[0]), 0, w_ptr + 0);
          #pragma unroll
          for (int unroll_c_2 = 0; unroll_c_2 < 8; ++unroll_c_2) {
            vstore8((vload8(0, run_ptr + (unroll_c_2 * 8)) + (x * ((half8)(w_ptr[unroll_c_2])))), 0, run_ptr + (unroll_c_2 * 8));
          }
          half8 x_1 = transposed_ptr[((first_ptr[0] * 8) + 1)];
          vstore8((((convert_half8(((codes >> ((uint8)((uint)4))) & ((uint8)((uint)15))))) * scale) + offset_ptr[0]), 0, w_ptr_1 + 0);
          #pragma unroll
          for (int unroll_c_3 = 0; unroll_c_3 < 8; ++unroll_c_3) {
            vstore8((vload8(0, run_ptr + (unroll_c_3 * 8)) + (x_1 * ((half8)(w_ptr_1[unroll_c_3])))), 0, run_ptr + (unroll_c_3 * 8));
          }
          half8 x_2 = transposed_ptr[((first_ptr[0] * 8) + 2)];
          vstore8((((convert_half8(((codes >> ((uint8)((uint)8))) & ((uint8)((uint)15))))) * scale) + offset_ptr[0]), 0, w_ptr_2 + 0);
          #pragma unroll
          for (int unroll_c_4 = 0; unroll_c_4 < 8; ++unroll_c_4) {
            vstore8((vload8(0, run_ptr + (unroll_c_4 * 8)) + (x_2 * ((half8)(w_ptr_2[unroll_c_4])))), 0, run_ptr + (unroll_c_4 * 8));
          }
          is_active_ptr_1[0] = (x_line_ptr[0] != -3);
          if (is_active_ptr_1[0]) {
            half8 x_3 = transposed_ptr[((first_ptr[0] * 8) + 3)];
            vstore8((((convert_half8(((codes >> ((uint8)((uint)12))) & ((uint8)((uint)15))))) * scale) + offset_ptr[0]), 0, w_ptr_3 + 0);
            #pragma unroll
            for (int unroll_c_5 = 0; unroll_c_5 < 8; ++unroll_c_5) {
              vstore8((vload8(0, run_ptr + (unroll_c_5 * 8)) + (x_3 * ((half8)(w_ptr_3[unroll_c_5])))), 0, run_ptr + (unroll_c_5 * 8));
            }
            half8 x_4 = transposed_ptr[((first_ptr[0] * 8) + 4)];
            vstore8((((convert_half8((((convert_ushort8((codes >> ((uint8)((uint)16))))) >> ((ushort8)((ushort)0))) & ((ushort8)((ushort)15))))) * scale) + offset_ptr[0]), 0, w_ptr_4 + 0);
            #pragma unroll
            for (int unroll_c_6 = 0; unroll_c_6 < 8; ++unroll_c_6) {
              vstore8((vload8(0, run_ptr + (unroll_c_6 * 8)) + (x_4 * ((half8)(w_ptr_4[unroll_c_6])))), 0, run_ptr + (unroll_c_6 * 8));
            }
            half8 x_5 = transposed_ptr[((first_ptr[0] * 8) + 5)];
            vstore8((((convert_half8((((convert_ushort8((codes >> ((uint8)((uint)16))))) >> ((ushort8)((ushort)4))) & ((ushort8)((ushort)15))))) * scale) + offset_ptr[0]), 0, w_ptr_5 + 0);
            #pragma unroll
            for (int unroll_c_7 = 0; unroll_c_7 < 8; ++unroll_c_7) {
              vstore8((vload8(0, run_ptr + (unroll_c_7 * 8)) + (x_5 * ((half8)(w_ptr_5[unroll_c_7])))), 0, run_ptr + (unroll_c_7 * 8));
            }
            half8 x_6 = transposed_ptr[((first_ptr[0] * 8) + 6)];
            vstore8((((convert_half8((((convert_ushort8((codes >> ((uint8)((uint)16))))) >> ((ushort8)((ushort)8))) & ((ushort8)((ushort)15))))) * scale) + offset_ptr[0]), 0, w_ptr_6 + 0);
            #pragma unroll
            for (int unroll_c_8 = 0; unroll_c_8 < 8; ++unroll_c_8) {
              vstore8((vload8(0, run_ptr + (unroll_c_8 * 8)) + (x_6 * ((half8)(w_ptr_6[unroll_c_8])))), 0, run_ptr + (unroll_c_8 * 8));
            }
            half8 x_7 = transposed_ptr[((first_ptr[0] * 8) + 7)];
            vstore8((((convert_half8((((convert_ushort8((codes >> ((uint8)((uint)16))))) >> ((ushort8)((ushort)12))) & ((ushort8)((ushort)15))))) * scale) + offset_ptr[0]), 0, w_ptr_7 + 0);
            #pragma unroll
            for (int unroll_c_9 = 0; unroll_c_9 < 8; ++unroll_c_9) {
              vstore8((vload8(0, run_ptr + (unroll_c_9 * 8)) + (x_7 * ((half8)(w_ptr_7[unroll_c_9])))), 0, run_ptr + (unroll_c_9 * 8));
            }
          }
          word_ptr[0] = (word_ptr[0] + 1);
        }
        scale_group_ptr[0] = (scale_group_ptr[0] + 1);
      }
      half4 before = vload4(0, local_sums_ptr + (thread_ptr[0] * 4));
      half4 after = (before + (vload4(0, run_ptr + 0) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 0) + ((before - after) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 0);
      vstore4(after, 0, ((__local half *)local_sums_ptr + (thread_ptr[0] * 4)));
      half4 before_1 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 512));
      half4 after_1 = (before_1 + (vload4(0, run_ptr + 4) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 4) + ((before_1 - after_1) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 4);
      vstore4(after_1, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 512)));
      half4 before_2 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 1024));
      half4 after_2 = (before_2 + (vload4(0, run_ptr + 8) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 8) + ((before_2 - after_2) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 8);
      vstore4(after_2, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 1024)));
      half4 before_3 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 1536));
      half4 after_3 = (before_3 + (vload4(0, run_ptr + 12) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 12) + ((before_3 - after_3) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 12);
      vstore4(after_3, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 1536)));
      half4 before_4 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 2048));
      half4 after_4 = (before_4 + (vload4(0, run_ptr + 16) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 16) + ((before_4 - after_4) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 16);
      vstore4(after_4, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 2048)));
      half4 before_5 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 2560));
      half4 after_5 = (before_5 + (vload4(0, run_ptr + 20) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 20) + ((before_5 - after_5) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 20);
      vstore4(after_5, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 2560)));
      half4 before_6 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 3072));
      half4 after_6 = (before_6 + (vload4(0, run_ptr + 24) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 24) + ((before_6 - after_6) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 24);
      vstore4(after_6, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 3072)));
      half4 before_7 = vload4(0, local_sums_ptr + ((thread_ptr[0] * 4) + 3584));
      half4 after_7 = (before_7 + (vload4(0, run_ptr + 28) * ((half4)((half)7.500000e-01f))));
      vstore4((vload4(0, run_ptr + 28) + ((before_7 - after_7) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + 28);
      vstore4(after_7, 0, ((__local half *)local_sums_ptr + ((thread_ptr[0] * 4) + 3584)));
      #pragma unroll
      for (int unroll_c_10 = 0; unroll_c_10 < 4; ++unroll_c_10) {
        half4 before_8 = accumulator_ptr[(unroll_c_10 * 2)];
        half4 after_8 = (before_8 + (vload4(0, run_ptr + ((unroll_c_10 * 8) + 32)) * ((half4)((half)7.500000e-01f))));
        vstore4((vload4(0, run_ptr + ((unroll_c_10 * 8) + 32)) + ((before_8 - after_8) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + ((unroll_c_10 * 8) + 32));
        accumulator_ptr[(unroll_c_10 * 2)] = after_8;
        half4 before_9 = accumulator_ptr[((unroll_c_10 * 2) + 1)];
        half4 after_9 = (before_9 + (vload4(0, run_ptr + ((unroll_c_10 * 8) + 36)) * ((half4)((half)7.500000e-01f))));
        vstore4((vload4(0, run_ptr + ((unroll_c_10 * 8) + 36)) + ((before_9 - after_9) * ((half4)((half)2.000000e+00f)))), 0, run_ptr + ((unroll_c_10 * 8) + 36));
        accumulator_ptr[((unroll_c_10 * 2) + 1)] = after_9;
      }
      k_tile_ptr[0] = (k_tile_ptr[0] + 1);
    }
    #pragma unroll
    for (int unroll_c_11 = 0; unroll_c_11 < 4; ++unroll_c_11) {
      vstore4((vload4(0, local_sums_ptr + ((unroll_c_11 * 1024) + (thread_ptr[0] * 4))) + (vload4(0, run_ptr + (unroll_c_11 * 8)) * ((half4)((half)5.000000e-01f)))), 0, ((__local half *)local_sums_ptr + ((unroll_c_11 * 1024) + (thread_ptr[0] * 4))));
      vstore4((vload4(0, local_sums_ptr + (((unroll_c_11 * 1024) + (thread_ptr[0] * 4)) + 512)) + (vload4(0, run_ptr + ((unroll_c_11 * 8) + 4)) * ((half4)((half)5.000000e-01f)))), 0, ((__local half *)local_sums_ptr + (((unroll_c_11 * 1024) + (thread_ptr[0] * 4)) + 512)));
    }
    #pragma unroll
    for (int unroll_c_12 = 0; unroll_c_12 < 4; ++unroll_c_12) {
      accumulator_ptr[(unroll_c_12 * 2)] = (accumulator_ptr[(unroll_c_12 * 2)] + (vload4(0, run_ptr + ((unroll_c_12 * 8) + 32)) * ((half4)((half)5.000000e-01f))));
      accumulator_ptr[((unroll_c_12 * 2) + 1)] = (accumulator_ptr[((unroll_c_12 * 2) + 1)] + (vload4(0, run_ptr + ((unroll_c_12 * 8) + 36)) * ((half4)((half)5.000000e-01f))));
    }
    column_quad_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((column_quad_ptr[0] < 2))) { break; }
      if (0 < column_quad_ptr[0]) {
        #pragma unroll
        for (int unroll_c_13 = 0; unroll_c_13 < 4; ++unroll_c_13) {
          vstore4(accumulator_ptr[(unroll_c_13 * 2)], 0, ((__local half *)local_sums_ptr + ((unroll_c_13 * 1024) + (thread_ptr[0] * 4))));
          vstore4(accumulator_ptr[((unroll_c_13 * 2) + 1)], 0, ((__local half *)local_sums_ptr + (((unroll_c_13 * 1024) + (thread_ptr[0] * 4)) + 512)));
        }
      }
      r_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!(((max((int)((convert_int(get_local_id(1))) * 8), (int)4) + r_ptr[0]) < 12))) { break; }
        row_ptr[0] = (((convert_int(get_local_id(1))) * 8) + r_ptr[0]);
        #pragma unroll
        for (int unroll_c_14 = 0; unroll_c_14 < 4; ++unroll_c_14) {
          sums_ptr[unroll_c_14] = (convert_float(local_sums_ptr[((((unroll_c_14 * 1024) + ((r_ptr[0] >> 2) * 512)) + (thread_ptr[0] * 4)) + (r_ptr[0] & 3))]));
        }
        vstore4(((vload4(0, sums_ptr + 0) * ((float4)((inverses_ptr[(((convert_int(get_local_id(1))) * 8) + r_ptr[0])] * 2.000000e+00f)))) * column_inverses_ptr[(((convert_int(get_local_id(0))) * 2) + column_quad_ptr[0])]), 0, sums_ptr + 0);
        if (!isfinite((((sums_ptr[0] + sums_ptr[1]) + sums_ptr[2]) + sums_ptr[3]))) {
          element_ptr[0] = 0;
          #pragma unroll 1
          while (1) {
            if (!((element_ptr[0] < 4))) { break; }
            first_ptr_1[0] = sums_ptr[0];
            if (!isfinite(first_ptr_1[0])) {
              row_ptr_1[0] = min((int)row_ptr[0], (int)11);
              column_ptr[0] = min((int)((((convert_int(get_local_id(0))) * 8) + (column_quad_ptr[0] * 4)) + element_ptr[0]), (int)127);
              k_ptr[0] = 0;
              total_ptr[0] = 0.000000e+00f;
              #pragma unroll 1
              while (1) {
                if (!((((bool)(k_ptr[0] < 256)) && ((bool)!(total_ptr[0] != total_ptr[0]))))) { break; }
                total_ptr[0] = (total_ptr[0] + (vload_half(0, ((__global half *)x_ptr + ((row_ptr_1[0] * 256) + k_ptr[0]))) * (((convert_float(((q_weight_ptr[((column_ptr[0] * 32) + (k_ptr[0] >> 3))] >> (convert_uint(((k_ptr[0] & 7) * 4)))) & (uint)15))) - 7.000000e+00f) * vload_half(0, ((__global half *)q_scale_ptr + ((column_ptr[0] * 8) + (k_ptr[0] >> 5)))))));
                k_ptr[0] = (k_ptr[0] + 1);
              }
              first_ptr_1[0] = total_ptr[0];
            }
            #pragma unroll
            for (int unroll_i_3 = 0; unroll_i_3 < 3; ++unroll_i_3) {
              sums_ptr[unroll_i_3] = sums_ptr[(unroll_i_3 + 1)];
            }
            sums_ptr[3] = first_ptr_1[0];
            element_ptr[0] = (element_ptr[0] + 1);
          }
        }
        results_ptr[0] = ((convert_half(sums_ptr[0])) + bias_ptr[(((convert_int(get_local_id(0))) * 8) + (column_quad_ptr[0] * 4))]);
        results_ptr[1] = ((convert_half(sums_ptr[1])) + bias_ptr[((((convert_int(get_local_id(0))) * 8) + (column_quad_ptr[0] * 4)) + 1)]);
        results_ptr[2] = ((convert_half(sums_ptr[2])) + bias_ptr[((((convert_int(get_local_id(0))) * 8) + (column_quad_ptr[0] * 4)) + 2)]);
        results_ptr[3] = ((convert_half(sums_ptr[3])) + bias_ptr[((((convert_int(get_local_id(0))) * 8) + (column_quad_ptr[0] * 4)) + 3)]);
        vstore4(vload4(0, results_ptr + 0), 0, T_add_ptr + (((row_ptr[0] * 128) + ((convert_int(get_local_id(0))) * 8)) + (column_quad_ptr[0] * 4)));
        r_ptr[0] = (r_ptr[0] + 1);
      }
      column_quad_ptr[0] = (column_quad_ptr[0] + 1);
    }
  }
}

