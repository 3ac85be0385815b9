// Function: main_kernel
__kernel void main_kernel(__global float4* restrict transposed_ptr, __global float* restrict x_ptr);
__kernel void main_kernel_1(__global float* restrict matmul_ptr, __global float* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global float4* restrict transposed_ptr);
__kernel void main_kernel(__global float4* restrict transposed_ptr, __global float* restrict x_ptr) {
  float block_ptr[16];
  float x_ptr_1[4];
  bool applies_ptr[1];
  bool applies_ptr_1[1];
  bool applies_ptr_2[1];
  bool applies_ptr_3[1];
  float line_ptr[4];
  for (int turn = 0; turn < ((159 - (convert_int(get_local_id(0)))) >> 7); ++turn) {
    vstore4(vload4(0, x_ptr + (((convert_int(get_group_id(0))) * 400) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)96))), 0, x_ptr_1 + 0);
    applies_ptr[0] = (((turn * 128) + (convert_int(get_local_id(0)))) < 25);
    float condval;
    if (applies_ptr[0]) {
      condval = x_ptr_1[0];
    } else {
      condval = 0.000000e+00f;
    }
    block_ptr[0] = condval;
    applies_ptr_1[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 99);
    float condval_1;
    if (applies_ptr_1[0]) {
      condval_1 = x_ptr_1[1];
    } else {
      condval_1 = 0.000000e+00f;
    }
    block_ptr[1] = condval_1;
    applies_ptr_2[0] = (((turn * 256) + ((convert_int(get_local_id(0))) * 2)) < 49);
    float condval_2;
    if (applies_ptr_2[0]) {
      condval_2 = x_ptr_1[2];
    } else {
      condval_2 = 0.000000e+00f;
    }
    block_ptr[2] = condval_2;
    applies_ptr_3[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 97);
    float condval_3;
    if (applies_ptr_3[0]) {
      condval_3 = x_ptr_1[3];
    } else {
      condval_3 = 0.000000e+00f;
    }
    block_ptr[3] = condval_3;
    vstore4(vload4(0, x_ptr + ((((convert_int(get_group_id(0))) * 400) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)96)) + 100)), 0, x_ptr_1 + 0);
    applies_ptr[0] = (((turn * 128) + (convert_int(get_local_id(0)))) < 25);
    float condval_4;
    if (applies_ptr[0]) {
      condval_4 = x_ptr_1[0];
    } else {
      condval_4 = 0.000000e+00f;
    }
    block_ptr[4] = condval_4;
    applies_ptr_1[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 99);
    float condval_5;
    if (applies_ptr_1[0]) {
      condval_5 = x_ptr_1[1];
    } else {
      condval_5 = 0.000000e+00f;
    }
    block_ptr[5] = condval_5;
    applies_ptr_2[0] = (((turn * 256) + ((convert_int(get_local_id(0))) * 2)) < 49);
    float condval_6;
    if (applies_ptr_2[0]) {
      condval_6 = x_ptr_1[2];
    } else {
      condval_6 = 0.000000e+00f;
    }
    block_ptr[6] = condval_6;
    applies_ptr_3[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 97);
    float condval_7;
    if (applies_ptr_3[0]) {
      condval_7 = x_ptr_1[3];
    } else {
      condval_7 = 0.000000e+00f;
    }
    block_ptr[7] = condval_7;
    vstore4(vload4(0, x_ptr + ((((convert_int(get_group_id(0))) * 400) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)96)) + 200)), 0, x_ptr_1 + 0);
    applies_ptr[0] = (((turn * 128) + (convert_int(get_local_id(0)))) < 25);
    float condval_8;
    if (applies_ptr[0]) {
      condval_8 = x_ptr_1[0];
    } else {
      condval_8 = 0.000000e+00f;
    }
    block_ptr[8] = condval_8;
    applies_ptr_1[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 99);
    float condval_9;
    if (applies_ptr_1[0]) {
      condval_9 = x_ptr_1[1];
    } else {
      condval_9 = 0.000000e+00f;
    }
    block_ptr[9] = condval_9;
    applies_ptr_2[0] = (((turn * 256) + ((convert_int(get_local_id(0))) * 2)) < 49);
    float condval_10;
    if (applies_ptr_2[0]) {
      condval_10 = x_ptr_1[2];
    } else {
      condval_10 = 0.000000e+00f;
    }
    block_ptr[10] = condval_10;
    applies_ptr_3[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 97);
    float condval_11;
    if (applies_ptr_3[0]) {
      condval_11 = x_ptr_1[3];
    } else {
      condval_11 = 0.000000e+00f;
    }
    block_ptr[11] = condval_11;
    vstore4(vload4(0, x_ptr + ((((convert_int(get_group_id(0))) * 400) + min((int)((turn * 512) + ((convert_int(get_local_id(0))) * 4)), (int)96)) + 300)), 0, x_ptr_1 + 0);
    applies_ptr[0] = (((turn * 128) + (convert_int(get_local_id(0)))) < 25);
    float condval_12;
    if (applies_ptr[0]) {
      condval_12 = x_ptr_1[0];
    } else {
      condval_12 = 0.000000e+00f;
    }
    block_ptr[12] = condval_12;
    applies_ptr_1[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 99);
    float condval_13;
    if (applies_ptr_1[0]) {
      condval_13 = x_ptr_1[1];
    } else {
      condval_13 = 0.000000e+00f;
    }
    block_ptr[13] = condval_13;
    applies_ptr_2[0] = (((turn * 256) + ((convert_int(get_local_id(0))) * 2)) < 49);
    float condval_14;
    if (applies_ptr_2[0]) {
      condval_14 = x_ptr_1[2];
    } else {
      condval_14 = 0.000000e+00f;
    }
    block_ptr[14] = condval_14;
    applies_ptr_3[0] = (((turn * 512) + ((convert_int(get_local_id(0))) * 4)) < 97);
    float condval_15;
    if (applies_ptr_3[0]) {
      condval_15 = x_ptr_1[3];
    } else {
      condval_15 = 0.000000e+00f;
    }
    block_ptr[15] = condval_15;
    line_ptr[0] = block_ptr[0];
    line_ptr[1] = block_ptr[4];
    line_ptr[2] = block_ptr[8];
    line_ptr[3] = block_ptr[12];
    transposed_ptr[(((turn * 512) + ((convert_int(get_group_id(0))) * 128)) + ((convert_int(get_local_id(0))) * 4))] = vload4(0, line_ptr + 0);
    line_ptr[0] = block_ptr[1];
    line_ptr[1] = block_ptr[5];
    line_ptr[2] = block_ptr[9];
    line_ptr[3] = block_ptr[13];
    transposed_ptr[((((turn * 512) + ((convert_int(get_group_id(0))) * 128)) + ((convert_int(get_local_id(0))) * 4)) + 1)] = vload4(0, line_ptr + 0);
    line_ptr[0] = block_ptr[2];
    line_ptr[1] = block_ptr[6];
    line_ptr[2] = block_ptr[10];
    line_ptr[3] = block_ptr[14];
    transposed_ptr[((((turn * 512) + ((convert_int(get_group_id(0))) * 128)) + ((convert_int(get_local_id(0))) * 4)) + 2)] = vload4(0, line_ptr + 0);
    line_ptr[0] = block_ptr[3];
    line_ptr[1] = block_ptr[7];
    line_ptr[2] = block_ptr[11];
    line_ptr[3] = block_ptr[15];
    transposed_ptr[((((turn * 512) + ((convert_int(get_group_id(0))) * 128)) + ((convert_int(get_local_id(0))) * 4)) + 3)] = vload4(0, line_ptr + 0);
  }
}

// Function: main_kernel_1
__kernel void main_kernel(__global float4* restrict transposed_ptr, __global float* restrict x_ptr);
__kernel void main_kernel_1(__global float* restrict matmul_ptr, __global float* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global float4* restrict transposed_ptr);
__kernel void main_kernel_1(__global float* restrict matmul_ptr, __global float* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global float4* restrict transposed_ptr) {
  int steps_ptr[1];
  float totals_ptr[16];
  int stage_ptr[1];
  __local float weights_ptr[4096];
  uint stored_ptr[1];
  uint stored_ptr_1[1];
  uint stored_ptr_2[1];
  uint stored_ptr_3[1];
  float stored_ptr_4[1];
  int corner_ptr[1];
  float values_ptr[1];
  int step_ptr[1];
  float own_ptr[4];
  bool applies_ptr[1];
  bool applies_ptr_1[1];
  float results_ptr[4];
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
    if (!((stage_ptr[0] < 4))) { break; }
    barrier(CLK_LOCAL_MEM_FENCE);
    stored_ptr[0] = q_weight_ptr[(((min((int)stage_ptr[0], (int)3) * 512) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    stored_ptr_1[0] = q_weight_ptr[(((min((int)((stage_ptr[0] * 4) + 1), (int)12) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    stored_ptr_2[0] = q_weight_ptr[(((min((int)((stage_ptr[0] * 4) + 2), (int)12) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    stored_ptr_3[0] = q_weight_ptr[(((min((int)((stage_ptr[0] * 4) + 3), (int)12) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    stored_ptr_4[0] = q_scale_ptr[(((min((int)stage_ptr[0], (int)3) * 128) + ((convert_int(get_local_id(1))) * 32)) + (convert_int(get_local_id(0))))];
    corner_ptr[0] = (((convert_int(get_local_id(1))) * 32) + (convert_int(get_local_id(0))));
    stored_ptr_4[0] = stored_ptr_4[0];
    values_ptr[0] = ((as_float(((stored_ptr[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * stored_ptr_4[0]);
    weights_ptr[corner_ptr[0]] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 128)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 256)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 384)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 512)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 640)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 768)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 896)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_1[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1024)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_1[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1152)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_1[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1280)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_1[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1408)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_1[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1536)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_1[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1664)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_1[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1792)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_1[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 1920)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_2[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2048)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_2[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2176)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_2[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2304)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_2[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2432)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_2[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2560)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_2[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2688)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_2[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2816)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_2[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 2944)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_3[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3072)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_3[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3200)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_3[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3328)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_3[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3456)] = values_ptr[0];
    values_ptr[0] = ((as_float(((stored_ptr_3[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3584)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_3[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3712)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_3[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3840)] = values_ptr[0];
    values_ptr[0] = ((as_float((((stored_ptr_3[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * stored_ptr_4[0]);
    weights_ptr[(corner_ptr[0] + 3968)] = values_ptr[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    step_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < steps_ptr[0]))) { break; }
      float4 x = transposed_ptr[(convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895)))];
      vstore4(vload4(0, weights_ptr + ((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4))), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_1 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 1)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 128)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_1 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_1 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_1 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_1 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_2 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 2)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 256)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_2 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_2 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_2 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_2 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_3 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 3)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 384)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_3 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_3 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_3 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_3 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_4 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 4)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 512)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_4 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_4 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_4 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_4 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_5 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 5)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 640)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_5 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_5 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_5 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_5 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_6 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 6)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 768)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_6 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_6 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_6 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_6 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_7 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 7)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 896)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_7 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_7 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_7 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_7 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_8 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 8)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1024)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_8 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_8 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_8 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_8 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_9 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 9)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1152)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_9 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_9 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_9 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_9 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_10 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 10)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1280)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_10 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_10 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_10 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_10 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_11 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 11)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1408)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_11 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_11 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_11 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_11 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_12 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 12)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1536)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_12 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_12 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_12 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_12 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_13 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 13)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1664)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_13 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_13 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_13 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_13 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_14 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 14)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1792)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_14 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_14 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_14 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_14 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      float4 x_15 = transposed_ptr[((convert_int(min((uint)(convert_uint(((((convert_int(get_local_id(1))) * 128) + (stage_ptr[0] * 32)) + (step_ptr[0] * 16)))), (uint)(uint)536870895))) + 15)];
      vstore4(vload4(0, weights_ptr + (((step_ptr[0] * 2048) + ((convert_int(get_local_id(0))) * 4)) + 1920)), 0, own_ptr + 0);
      vstore4((vload4(0, totals_ptr + 0) + (x_15 * ((float4)(own_ptr[0], own_ptr[0], own_ptr[0], own_ptr[0])))), 0, totals_ptr + 0);
      vstore4((vload4(0, totals_ptr + 4) + (x_15 * ((float4)(own_ptr[1], own_ptr[1], own_ptr[1], own_ptr[1])))), 0, totals_ptr + 4);
      vstore4((vload4(0, totals_ptr + 8) + (x_15 * ((float4)(own_ptr[2], own_ptr[2], own_ptr[2], own_ptr[2])))), 0, totals_ptr + 8);
      vstore4((vload4(0, totals_ptr + 12) + (x_15 * ((float4)(own_ptr[3], own_ptr[3], own_ptr[3], own_ptr[3])))), 0, totals_ptr + 12);
      step_ptr[0] = (step_ptr[0] + 1);
    }
    stage_ptr[0] = (stage_ptr[0] + 1);
  }
  applies_ptr[0] = ((convert_int(get_local_id(1))) < 3);
  if (applies_ptr[0]) {
    applies_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_1[0]) {
      results_ptr[0] = totals_ptr[0];
      results_ptr[1] = totals_ptr[4];
      results_ptr[2] = totals_ptr[8];
      results_ptr[3] = totals_ptr[12];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + (((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)));
    }
    applies_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_1[0]) {
      results_ptr[0] = totals_ptr[1];
      results_ptr[1] = totals_ptr[5];
      results_ptr[2] = totals_ptr[9];
      results_ptr[3] = totals_ptr[13];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    applies_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_1[0]) {
      results_ptr[0] = totals_ptr[2];
      results_ptr[1] = totals_ptr[6];
      results_ptr[2] = totals_ptr[10];
      results_ptr[3] = totals_ptr[14];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 256));
    }
    applies_ptr_1[0] = ((convert_int(get_local_id(1))) < 3);
    if (applies_ptr_1[0]) {
      results_ptr[0] = totals_ptr[3];
      results_ptr[1] = totals_ptr[7];
      results_ptr[2] = totals_ptr[11];
      results_ptr[3] = totals_ptr[15];
      vstore4(vload4(0, results_ptr + 0), 0, matmul_ptr + ((((convert_int(get_local_id(1))) * 512) + ((convert_int(get_local_id(0))) * 4)) + 384));
    }
  }
}

