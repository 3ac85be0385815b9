// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global float* restrict inverses_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr);
__attribute__((reqd_work_group_size(128, 1, 1)))
__kernel void main_kernel(__global float* restrict inverses_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr) {
  uint largest_ptr[1];
  int own_row_ptr[1];
  int vector_ptr[1];
  half stored_x_ptr[4];
  __local uint by_thread_ptr[128];
  __local float factors_ptr[4];
  uint peak_ptr[1];
  int shift_ptr[1];
  int vector_ptr_1[1];
  float x_ptr_1[16];
  half stored_x_ptr_1[4];
  half line_ptr[4];
  largest_ptr[0] = (uint)0;
  own_row_ptr[0] = ((convert_int(get_local_id(0))) >> 5);
  vector_ptr[0] = ((convert_int(get_local_id(0))) & 31);
  #pragma unroll 1
  while (1) {
    if (!((vector_ptr[0] < 64))) { break; }
    vstore4(*(__global half4*)(((__global half *)x_ptr + ((min((int)(((convert_int(get_group_id(0))) * 4) + own_row_ptr[0]), (int)11) * 256) + (min((int)vector_ptr[0], (int)63) * 4)))), 0, stored_x_ptr + 0);
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 0))) & (uint)2147483647));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 1))) & (uint)2147483647));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 2))) & (uint)2147483647));
    largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint(vload_half(0, ((half *)stored_x_ptr + 3))) & (uint)2147483647));
    vector_ptr[0] = (vector_ptr[0] + 32);
  }
  by_thread_ptr[(convert_int(get_local_id(0)))] = largest_ptr[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(0))) < 4) {
    peak_ptr[0] = (uint)0;
    for (int other = 0; other < 32; ++other) {
      peak_ptr[0] = max((uint)peak_ptr[0], (uint)by_thread_ptr[(((convert_int(get_local_id(0))) * 32) + other)]);
    }
    shift_ptr[0] = max((int)(131 - max((int)(convert_int((peak_ptr[0] >> (uint)23))), (int)91)), (int)0);
    factors_ptr[(convert_int(get_local_id(0)))] = as_float(((convert_uint((shift_ptr[0] + 127))) << (uint)23));
    inverses_ptr[(((convert_int(get_group_id(0))) * 4) + (convert_int(get_local_id(0))))] = as_float(((convert_uint((127 - shift_ptr[0]))) << (uint)23));
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  vector_ptr_1[0] = (convert_int(get_local_id(0)));
  #pragma unroll 1
  while (1) {
    if (!((vector_ptr_1[0] < 64))) { break; }
    #pragma unroll
    for (int unroll_r = 0; unroll_r < 4; ++unroll_r) {
      vstore4(*(__global half4*)(((__global half *)x_ptr + ((((convert_int(get_group_id(0))) * 1024) + (unroll_r * 256)) + (min((int)vector_ptr_1[0], (int)63) * 4)))), 0, stored_x_ptr_1 + 0);
      x_ptr_1[(unroll_r * 4)] = vload_half(0, ((half *)stored_x_ptr_1 + 0));
      x_ptr_1[((unroll_r * 4) + 1)] = vload_half(0, ((half *)stored_x_ptr_1 + 1));
      x_ptr_1[((unroll_r * 4) + 2)] = vload_half(0, ((half *)stored_x_ptr_1 + 2));
      x_ptr_1[((unroll_r * 4) + 3)] = vload_half(0, ((half *)stored_x_ptr_1 + 3));
    }
    #pragma unroll
    for (int unroll_store = 0; unroll_store < 4; ++unroll_store) {
      #pragma unroll
      for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
        line_ptr[unroll_i] = (convert_half((x_ptr_1[((unroll_i * 4) + unroll_store)] * factors_ptr[unroll_i])));
      }
      transposed_ptr[((((convert_int(get_group_id(0))) * 256) + (vector_ptr_1[0] * 4)) + unroll_store)] = vload4(0, line_ptr + 0);
    }
    vector_ptr_1[0] = (vector_ptr_1[0] + 128);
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

__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr);
__attribute__((reqd_work_group_size(32, 4, 1)))
__kernel void main_kernel_1(__global half* restrict NT_matmul_ptr, __global float* restrict inverses_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half4* restrict transposed_ptr, __global half* restrict x_ptr) {
  uint largest_ptr[1];
  float peaks_ptr[8];
  half scales_ptr[8];
  float factor_ptr[1];
  int steps_ptr[1];
  float accumulator_ptr[16];
  int k_tile_ptr[1];
  uint packed_w_ptr[16];
  half packed_w_ptr_1[8];
  __local half w_tile_ptr[4096];
  half run_ptr[16];
  bool is_active_ptr[1];
  bool is_active_ptr_1[1];
  int corner_ptr[1];
  float scale_ptr[1];
  half w_ptr[1];
  int step_ptr[1];
  half w_ptr_1[4];
  float inverse_ptr[1];
  float inverse_ptr_1[1];
  float inverse_ptr_2[1];
  float inverse_ptr_3[1];
  bool is_active_ptr_2[1];
  float inverse_ptr_4[1];
  int element_ptr[1];
  float first_ptr[1];
  int row_ptr[1];
  int column_ptr[1];
  int k_ptr[1];
  float total_ptr[1];
  bool is_active_ptr_3[1];
  half results_ptr[4];
  largest_ptr[0] = (uint)0;
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 8; ++unroll_i) {
    peaks_ptr[unroll_i] = 0.000000e+00f;
  }
  vstore8(vload8(0, q_scale_ptr + (((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 8))), 0, scales_ptr + 0);
  for (int i = 0; i < 8; ++i) {
    peaks_ptr[i] = max((float)peaks_ptr[i], (float)fabs(vload_half(0, ((half *)scales_ptr + i))));
  }
  largest_ptr[0] = max((uint)largest_ptr[0], (uint)(as_uint((max((float)max((float)max((float)max((float)max((float)max((float)max((float)peaks_ptr[0], (float)peaks_ptr[1]), (float)peaks_ptr[2]), (float)peaks_ptr[3]), (float)peaks_ptr[4]), (float)peaks_ptr[5]), (float)peaks_ptr[6]), (float)peaks_ptr[7]) * 3.830000e+02f)) & (uint)2147483647));
  factor_ptr[0] = as_float(((convert_uint((max((int)(129 - max((int)(convert_int((largest_ptr[0] >> (uint)23))), (int)89)), (int)0) + 127))) << (uint)23));
  steps_ptr[0] = select(0, 2, (convert_int(((convert_int(get_local_id(1))) < 3))));
  #pragma unroll
  for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      accumulator_ptr[((unroll_i_1 * 4) + unroll_i_2)] = 0.000000e+00f;
    }
  }
  k_tile_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((k_tile_ptr[0] < 8))) { break; }
    #pragma unroll
    for (int unroll_i_3 = 0; unroll_i_3 < 4; ++unroll_i_3) {
      #pragma unroll
      for (int unroll_i_4 = 0; unroll_i_4 < 4; ++unroll_i_4) {
        run_ptr[((unroll_i_3 * 4) + unroll_i_4)] = (half)0.000000e+00f;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    packed_w_ptr[0] = packed_w_ptr[8];
    packed_w_ptr[1] = packed_w_ptr[9];
    packed_w_ptr[2] = packed_w_ptr[10];
    packed_w_ptr[3] = packed_w_ptr[11];
    packed_w_ptr[4] = packed_w_ptr[12];
    packed_w_ptr[5] = packed_w_ptr[13];
    packed_w_ptr[6] = packed_w_ptr[14];
    packed_w_ptr[7] = packed_w_ptr[15];
    is_active_ptr[0] = ((k_tile_ptr[0] % 2) == 0);
    if (is_active_ptr[0]) {
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 2048) + ((convert_int(get_local_id(0))) * 64)) + min((int)((k_tile_ptr[0] >> 1) * 16), (int)60))), 0, packed_w_ptr + 0);
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 2048) + ((convert_int(get_local_id(0))) * 64)) + min((int)(((k_tile_ptr[0] >> 1) * 16) + 4), (int)60))), 0, packed_w_ptr + 4);
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 2048) + ((convert_int(get_local_id(0))) * 64)) + min((int)(((k_tile_ptr[0] >> 1) * 16) + 8), (int)60))), 0, packed_w_ptr + 8);
      vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_local_id(1))) * 2048) + ((convert_int(get_local_id(0))) * 64)) + min((int)(((k_tile_ptr[0] >> 1) * 16) + 12), (int)60))), 0, packed_w_ptr + 12);
    }
    packed_w_ptr_1[0] = packed_w_ptr_1[1];
    packed_w_ptr_1[1] = packed_w_ptr_1[2];
    packed_w_ptr_1[2] = packed_w_ptr_1[3];
    packed_w_ptr_1[3] = packed_w_ptr_1[4];
    packed_w_ptr_1[4] = packed_w_ptr_1[5];
    packed_w_ptr_1[5] = packed_w_ptr_1[6];
    packed_w_ptr_1[6] = packed_w_ptr_1[7];
    is_active_ptr_1[0] = ((k_tile_ptr[0] % 8) == 0);
    if (is_active_ptr_1[0]) {
      vstore8(vload8(0, q_scale_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 8)) + (min((int)(k_tile_ptr[0] >> 3), (int)0) * 8))), 0, packed_w_ptr_1 + 0);
    }
    corner_ptr[0] = (((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))));
    scale_ptr[0] = vload_half(0, ((half *)packed_w_ptr_1 + 0));
    scale_ptr[0] = (scale_ptr[0] * factor_ptr[0]);
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[0] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[corner_ptr[0]] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[0] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 128)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 256)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 384)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[1] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 512)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[1] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 640)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[1] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 768)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[1] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 896)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[2] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1024)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[2] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1152)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[2] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1280)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[2] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1408)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[3] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1536)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[3] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1664)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[3] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1792)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[3] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 1920)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[4] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2048)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[4] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2176)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[4] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2304)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[4] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2432)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[5] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2560)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[5] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2688)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[5] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2816)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[5] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 2944)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[6] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3072)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[6] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3200)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[6] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3328)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[6] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3456)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[7] & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3584)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float(((packed_w_ptr[7] & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3712)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[7] >> (uint)16) & (uint)255) | (uint)1258291200)) - 8.388735e+06f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3840)] = w_ptr[0];
    w_ptr[0] = (convert_half(((as_float((((packed_w_ptr[7] >> (uint)16) & (uint)65280) | (uint)1191182336)) - 3.289500e+04f) * scale_ptr[0])));
    w_tile_ptr[(corner_ptr[0] + 3968)] = w_ptr[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    step_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < steps_ptr[0]))) { break; }
      half4 x = transposed_ptr[(convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895)))];
      vstore4(vload4(0, w_tile_ptr + ((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4))), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_1 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 1)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 128)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_1 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_1 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_1 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_1 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_2 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 2)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 256)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_2 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_2 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_2 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_2 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_3 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 3)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 384)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_3 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_3 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_3 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_3 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_4 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 4)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 512)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_4 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_4 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_4 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_4 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_5 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 5)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 640)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_5 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_5 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_5 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_5 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_6 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 6)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 768)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_6 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_6 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_6 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_6 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_7 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 7)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 896)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_7 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_7 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_7 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_7 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_8 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 8)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1024)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_8 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_8 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_8 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_8 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_9 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 9)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1152)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_9 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_9 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_9 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_9 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_10 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 10)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1280)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_10 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_10 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_10 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_10 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_11 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 11)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1408)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_11 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_11 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_11 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_11 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_12 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 12)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1536)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_12 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_12 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_12 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_12 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_13 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 13)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1664)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_13 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_13 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_13 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_13 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_14 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 14)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1792)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_14 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_14 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_14 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_14 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      half4 x_15 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 256) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 15)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1920)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, run_ptr + 0) + (x_15 * ((half4)(w_ptr_1[0])))), 0, run_ptr + 0);
      vstore4((vload4(0, run_ptr + 4) + (x_15 * ((half4)(w_ptr_1[1])))), 0, run_ptr + 4);
      vstore4((vload4(0, run_ptr + 8) + (x_15 * ((half4)(w_ptr_1[2])))), 0, run_ptr + 8);
      vstore4((vload4(0, run_ptr + 12) + (x_15 * ((half4)(w_ptr_1[3])))), 0, run_ptr + 12);
      step_ptr[0] = (step_ptr[0] + 1);
    }
    vstore4((vload4(0, accumulator_ptr + 0) + (convert_float4(vload4(0, run_ptr + 0)))), 0, accumulator_ptr + 0);
    vstore4((vload4(0, accumulator_ptr + 4) + (convert_float4(vload4(0, run_ptr + 4)))), 0, accumulator_ptr + 4);
    vstore4((vload4(0, accumulator_ptr + 8) + (convert_float4(vload4(0, run_ptr + 8)))), 0, accumulator_ptr + 8);
    vstore4((vload4(0, accumulator_ptr + 12) + (convert_float4(vload4(0, run_ptr + 12)))), 0, accumulator_ptr + 12);
    k_tile_ptr[0] = (k_tile_ptr[0] + 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  w_tile_ptr[(((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))))] = (convert_half(((convert_int((as_uint(factor_ptr[0]) >> (uint)23))) - 127)));
  barrier(CLK_LOCAL_MEM_FENCE);
  inverse_ptr[0] = as_float(((convert_uint((127 - (convert_int(w_tile_ptr[((convert_int(get_local_id(0))) * 4)]))))) << (uint)23));
  inverse_ptr_1[0] = as_float(((convert_uint((127 - (convert_int(w_tile_ptr[(((convert_int(get_local_id(0))) * 4) + 1)]))))) << (uint)23));
  inverse_ptr_2[0] = as_float(((convert_uint((127 - (convert_int(w_tile_ptr[(((convert_int(get_local_id(0))) * 4) + 2)]))))) << (uint)23));
  inverse_ptr_3[0] = as_float(((convert_uint((127 - (convert_int(w_tile_ptr[(((convert_int(get_local_id(0))) * 4) + 3)]))))) << (uint)23));
  is_active_ptr_2[0] = ((convert_int(get_local_id(1))) < 3);
  if (is_active_ptr_2[0]) {
    #pragma unroll
    for (int unroll_r = 0; unroll_r < 4; ++unroll_r) {
      inverse_ptr_4[0] = inverses_ptr[(((convert_int(get_local_id(1))) * 4) + unroll_r)];
      accumulator_ptr[unroll_r] = ((accumulator_ptr[unroll_r] * inverse_ptr_4[0]) * inverse_ptr[0]);
      accumulator_ptr[(unroll_r + 4)] = ((accumulator_ptr[(unroll_r + 4)] * inverse_ptr_4[0]) * inverse_ptr_1[0]);
      accumulator_ptr[(unroll_r + 8)] = ((accumulator_ptr[(unroll_r + 8)] * inverse_ptr_4[0]) * inverse_ptr_2[0]);
      accumulator_ptr[(unroll_r + 12)] = ((accumulator_ptr[(unroll_r + 12)] * inverse_ptr_4[0]) * inverse_ptr_3[0]);
    }
    if (!isfinite((((((((((((((((accumulator_ptr[0] + accumulator_ptr[1]) + accumulator_ptr[2]) + accumulator_ptr[3]) + accumulator_ptr[4]) + accumulator_ptr[5]) + accumulator_ptr[6]) + accumulator_ptr[7]) + accumulator_ptr[8]) + accumulator_ptr[9]) + accumulator_ptr[10]) + accumulator_ptr[11]) + accumulator_ptr[12]) + accumulator_ptr[13]) + accumulator_ptr[14]) + accumulator_ptr[15]))) {
      element_ptr[0] = 0;
      #pragma unroll 1
      while (1) {
        if (!((element_ptr[0] < 16))) { break; }
        first_ptr[0] = accumulator_ptr[0];
        if (!isfinite(first_ptr[0])) {
          row_ptr[0] = min((int)(((convert_int(get_local_id(1))) * 4) + (element_ptr[0] & 3)), (int)11);
          column_ptr[0] = min((int)(((convert_int(get_local_id(0))) * 4) + (element_ptr[0] >> 2)), (int)127);
          k_ptr[0] = 0;
          total_ptr[0] = 0.000000e+00f;
          #pragma unroll 1
          while (1) {
            if (!((((bool)(k_ptr[0] < 256)) && ((bool)!(total_ptr[0] != total_ptr[0]))))) { break; }
            total_ptr[0] = (total_ptr[0] + (vload_half(0, ((__global half *)x_ptr + ((row_ptr[0] * 256) + k_ptr[0]))) * (((convert_float(((q_weight_ptr[((column_ptr[0] * 64) + (k_ptr[0] >> 2))] >> (convert_uint(((k_ptr[0] & 3) * 8)))) & (uint)255))) - 1.270000e+02f) * vload_half(0, ((__global half *)q_scale_ptr + ((column_ptr[0] * 8) + (k_ptr[0] >> 5)))))));
            k_ptr[0] = (k_ptr[0] + 1);
          }
          first_ptr[0] = total_ptr[0];
        }
        #pragma unroll
        for (int unroll_i_5 = 0; unroll_i_5 < 15; ++unroll_i_5) {
          accumulator_ptr[unroll_i_5] = accumulator_ptr[(unroll_i_5 + 1)];
        }
        accumulator_ptr[15] = first_ptr[0];
        element_ptr[0] = (element_ptr[0] + 1);
      }
    }
    is_active_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_3[0]) {
      results_ptr[0] = (convert_half(accumulator_ptr[0]));
      results_ptr[1] = (convert_half(accumulator_ptr[4]));
      results_ptr[2] = (convert_half(accumulator_ptr[8]));
      results_ptr[3] = (convert_half(accumulator_ptr[12]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + (((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)));
    }
    is_active_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_3[0]) {
      results_ptr[0] = (convert_half(accumulator_ptr[1]));
      results_ptr[1] = (convert_half(accumulator_ptr[5]));
      results_ptr[2] = (convert_half(accumulator_ptr[9]));
      results_ptr[3] = (convert_half(accumulator_ptr[13]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    is_active_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_3[0]) {
      results_ptr[0] = (convert_half(accumulator_ptr[2]));
      results_ptr[1] = (convert_half(accumulator_ptr[6]));
      results_ptr[2] = (convert_half(accumulator_ptr[10]));
      results_ptr[3] = (convert_half(accumulator_ptr[14]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 256));
    }
    is_active_ptr_3[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_3[0]) {
      results_ptr[0] = (convert_half(accumulator_ptr[3]));
      results_ptr[1] = (convert_half(accumulator_ptr[7]));
      results_ptr[2] = (convert_half(accumulator_ptr[11]));
      results_ptr[3] = (convert_half(accumulator_ptr[15]));
      vstore4(vload4(0, results_ptr + 0), 0, NT_matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 384));
    }
  }
}

