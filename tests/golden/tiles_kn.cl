// Function: main_kernel
__kernel void main_kernel(__global float4* restrict transposed_ptr, __global float* restrict x_ptr);
__kernel void main_kernel(__global float4* restrict transposed_ptr, __global float* restrict x_ptr) {
  int vector_ptr[1];
  float x_ptr_1[16];
  float stored_x_ptr[4];
  bool is_inside_ptr[1];
  bool is_inside_ptr_1[1];
  bool is_inside_ptr_2[1];
  bool is_inside_ptr_3[1];
  float line_ptr[4];
  vector_ptr[0] = (convert_int(get_local_id(0)));
  #pragma unroll 1
  while (1) {
    if (!((vector_ptr[0] < 32))) { break; }
    #pragma unroll
    for (int unroll_r = 0; unroll_r < 4; ++unroll_r) {
      vstore4(vload4(0, x_ptr + ((((convert_int(get_group_id(0))) * 400) + (unroll_r * 100)) + (min((int)vector_ptr[0], (int)24) * 4))), 0, stored_x_ptr + 0);
      is_inside_ptr[0] = (vector_ptr[0] < 25);
      is_inside_ptr_1[0] = (vector_ptr[0] < 25);
      is_inside_ptr_2[0] = (vector_ptr[0] < 25);
      is_inside_ptr_3[0] = (vector_ptr[0] < 25);
      float condval;
      if (is_inside_ptr[0]) {
        condval = stored_x_ptr[0];
      } else {
        condval = 0.000000e+00f;
      }
      x_ptr_1[(unroll_r * 4)] = condval;
      float condval_1;
      if (is_inside_ptr_1[0]) {
        condval_1 = stored_x_ptr[1];
      } else {
        condval_1 = 0.000000e+00f;
      }
      x_ptr_1[((unroll_r * 4) + 1)] = condval_1;
      float condval_2;
      if (is_inside_ptr_2[0]) {
        condval_2 = stored_x_ptr[2];
      } else {
        condval_2 = 0.000000e+00f;
      }
      x_ptr_1[((unroll_r * 4) + 2)] = condval_2;
      float condval_3;
      if (is_inside_ptr_3[0]) {
        condval_3 = stored_x_ptr[3];
      } else {
        condval_3 = 0.000000e+00f;
      }
      x_ptr_1[((unroll_r * 4) + 3)] = condval_3;
    }
    #pragma unroll
    for (int unroll_store = 0; unroll_store < 4; ++unroll_store) {
      #pragma unroll
      for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
        line_ptr[unroll_i] = x_ptr_1[((unroll_i * 4) + unroll_store)];
      }
      transposed_ptr[((((convert_int(get_group_id(0))) * 128) + (vector_ptr[0] * 4)) + unroll_store)] = vload4(0, line_ptr + 0);
    }
    vector_ptr[0] = (vector_ptr[0] + 128);
  }
}

// Function: main_kernel_1
__kernel void main_kernel_1(__global float* restrict matmul_ptr, __global float* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global float4* restrict transposed_ptr, __global float* restrict x_ptr);
__attribute__((reqd_work_group_size(32, 4, 1)))
__kernel void main_kernel_1(__global float* restrict matmul_ptr, __global float* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global float4* restrict transposed_ptr, __global float* restrict x_ptr) {
  int steps_ptr[1];
  float accumulator_ptr[16];
  int k_tile_ptr[1];
  __local float w_tile_ptr[4096];
  uint packed_w_ptr[1];
  uint packed_w_ptr_1[1];
  uint packed_w_ptr_2[1];
  uint packed_w_ptr_3[1];
  float packed_w_ptr_4[1];
  int corner_ptr[1];
  float w_ptr[1];
  int step_ptr[1];
  float w_ptr_1[4];
  bool is_active_ptr[1];
  int element_ptr[1];
  float first_ptr[1];
  int row_ptr[1];
  int column_ptr[1];
  int k_ptr[1];
  float total_ptr[1];
  bool is_active_ptr_1[1];
  float results_ptr[4];
  steps_ptr[0] = select(0, 2, (convert_int(((convert_int(get_local_id(1))) < 3))));
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    #pragma unroll
    for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
      accumulator_ptr[((unroll_i * 4) + unroll_i_1)] = 0.000000e+00f;
    }
  }
  k_tile_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((k_tile_ptr[0] < 4))) { break; }
    barrier(CLK_LOCAL_MEM_FENCE);
    packed_w_ptr[0] = q_weight_ptr[(((min((int)k_tile_ptr[0], (int)3) * 512) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    packed_w_ptr_1[0] = q_weight_ptr[(((min((int)((k_tile_ptr[0] * 4) + 1), (int)12) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    packed_w_ptr_2[0] = q_weight_ptr[(((min((int)((k_tile_ptr[0] * 4) + 2), (int)12) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    packed_w_ptr_3[0] = q_weight_ptr[(((min((int)((k_tile_ptr[0] * 4) + 3), (int)12) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    packed_w_ptr_4[0] = q_scale_ptr[(((min((int)k_tile_ptr[0], (int)3) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    corner_ptr[0] = (((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))));
    packed_w_ptr_4[0] = packed_w_ptr_4[0];
    w_ptr[0] = ((as_float(((packed_w_ptr[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * packed_w_ptr_4[0]);
    w_tile_ptr[corner_ptr[0]] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 128)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 256)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 384)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 512)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 640)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 768)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 896)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_1[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1024)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_1[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1152)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_1[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1280)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_1[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1408)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_1[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1536)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_1[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1664)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_1[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1792)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_1[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 1920)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_2[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2048)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_2[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2176)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_2[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2304)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_2[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2432)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_2[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2560)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_2[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2688)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_2[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2816)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_2[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 2944)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_3[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3072)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_3[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3200)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_3[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3328)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_3[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3456)] = w_ptr[0];
    w_ptr[0] = ((as_float(((packed_w_ptr_3[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3584)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_3[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3712)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_3[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3840)] = w_ptr[0];
    w_ptr[0] = ((as_float((((packed_w_ptr_3[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * packed_w_ptr_4[0]);
    w_tile_ptr[(corner_ptr[0] + 3968)] = w_ptr[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    step_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < steps_ptr[0]))) { break; }
      float4 x = transposed_ptr[(convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895)))];
      vstore4(vload4(0, w_tile_ptr + ((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4))), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_1 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 1)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 128)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_1 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_1 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_1 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_1 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_2 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 2)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 256)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_2 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_2 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_2 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_2 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_3 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 3)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 384)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_3 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_3 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_3 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_3 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_4 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 4)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 512)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_4 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_4 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_4 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_4 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_5 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 5)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 640)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_5 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_5 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_5 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_5 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_6 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 6)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 768)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_6 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_6 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_6 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_6 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_7 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 7)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 896)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_7 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_7 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_7 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_7 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_8 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 8)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1024)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_8 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_8 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_8 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_8 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_9 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 9)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1152)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_9 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_9 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_9 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_9 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_10 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 10)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1280)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_10 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_10 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_10 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_10 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_11 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 11)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1408)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_11 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_11 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_11 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_11 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_12 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 12)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1536)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_12 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_12 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_12 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_12 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_13 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 13)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1664)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_13 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_13 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_13 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_13 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_14 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 14)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1792)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_14 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_14 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_14 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_14 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      float4 x_15 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (k_tile_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 15)];
      vstore4(vload4(0, w_tile_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1920)), 0, w_ptr_1 + 0);
      vstore4((vload4(0, accumulator_ptr + 0) + (x_15 * ((float4)(w_ptr_1[0])))), 0, accumulator_ptr + 0);
      vstore4((vload4(0, accumulator_ptr + 4) + (x_15 * ((float4)(w_ptr_1[1])))), 0, accumulator_ptr + 4);
      vstore4((vload4(0, accumulator_ptr + 8) + (x_15 * ((float4)(w_ptr_1[2])))), 0, accumulator_ptr + 8);
      vstore4((vload4(0, accumulator_ptr + 12) + (x_15 * ((float4)(w_ptr_1[3])))), 0, accumulator_ptr + 12);
      step_ptr[0] = (step_ptr[0] + 1);
    }
    k_tile_ptr[0] = (k_tile_ptr[0] + 1);
  }
  is_active_ptr[0] = ((convert_int(get_local_id(1))) < 3);
  if (is_active_ptr[0]) {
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
            if (!((((bool)(k_ptr[0] < 100)) && ((bool)!(total_ptr[0] != total_ptr[0]))))) { break; }
            total_ptr[0] = (total_ptr[0] + (x_ptr[((row_ptr[0] * 100) + k_ptr[0])] * (((convert_float(((q_weight_ptr[(((k_ptr[0] >> 3) * 128) + column_ptr[0])] >> (convert_uint(((k_ptr[0] & 7) * 4)))) & (uint)15))) - 7.000000e+00f) * q_scale_ptr[(((k_ptr[0] >> 5) * 128) + column_ptr[0])])));
            k_ptr[0] = (k_ptr[0] + 1);
          }
          first_ptr[0] = total_ptr[0];
        }
        #pragma unroll
        for (int unroll_i_2 = 0; unroll_i_2 < 15; ++unroll_i_2) {
          accumulator_ptr[unroll_i_2] = accumulator_ptr[(unroll_i_2 + 1)];
        }
        accumulator_ptr[15] = first_ptr[0];
        element_ptr[0] = (element_ptr[0] + 1);
      }
    }
    is_active_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_1[0]) {
      results_ptr[0] = accumulator_ptr[0];
      results_ptr[1] = accumulator_ptr[4];
      results_ptr[2] = accumulator_ptr[8];
      results_ptr[3] = accumulator_ptr[12];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + (((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)));
    }
    is_active_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_1[0]) {
      results_ptr[0] = accumulator_ptr[1];
      results_ptr[1] = accumulator_ptr[5];
      results_ptr[2] = accumulator_ptr[9];
      results_ptr[3] = accumulator_ptr[13];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    is_active_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_1[0]) {
      results_ptr[0] = accumulator_ptr[2];
      results_ptr[1] = accumulator_ptr[6];
      results_ptr[2] = accumulator_ptr[10];
      results_ptr[3] = accumulator_ptr[14];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 256));
    }
    is_active_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (is_active_ptr_1[0]) {
      results_ptr[0] = accumulator_ptr[3];
      results_ptr[1] = accumulator_ptr[7];
      results_ptr[2] = accumulator_ptr[11];
      results_ptr[3] = accumulator_ptr[15];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 384));
    }
  }
}

