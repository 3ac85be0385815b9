// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict T_multiply_ptr, __global half* restrict gain_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half* restrict x_ptr);
__attribute__((reqd_work_group_size(128, 1, 1)))
__kernel void main_kernel(__global half* restrict T_multiply_ptr, __global half* restrict gain_ptr, __global half* restrict q_scale_ptr, __global uint* restrict q_weight_ptr, __global half* restrict x_ptr) {
  float accumulator_ptr[4];
  uint packed_w_ptr[4];
  uint packed_w_ptr_1[4];
  uint packed_w_ptr_2[4];
  uint packed_w_ptr_3[4];
  half packed_w_ptr_4[1];
  half packed_w_ptr_5[1];
  half packed_w_ptr_6[1];
  half packed_w_ptr_7[1];
  int step_ptr[1];
  int end_ptr[1];
  float w_ptr[32];
  float scale_ptr[1];
  float scale_ptr_1[1];
  float scale_ptr_2[1];
  float scale_ptr_3[1];
  half stored_x_ptr[8];
  half stored_x_ptr_1[8];
  float x_ptr_1[1];
  float x_ptr_2[1];
  float x_ptr_3[1];
  float x_ptr_4[1];
  float x_ptr_5[1];
  float x_ptr_6[1];
  float x_ptr_7[1];
  float x_ptr_8[1];
  int row_ptr[1];
  float share_ptr[1];
  int vector_ptr[1];
  half stored_x_ptr_2[8];
  __local float shares_ptr[512];
  __local float folded_ptr[8];
  float sums_of_row_ptr[4];
  int part_ptr[1];
  float partial_ptr[4];
  float totals_ptr[4];
  float sums_of_row_ptr_1[4];
  int part_ptr_1[1];
  float row_factor_ptr[1];
  half results_ptr[2];
  #pragma unroll
  for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
    accumulator_ptr[unroll_i] = 0.000000e+00f;
  }
  vstore4(vload4(0, q_weight_ptr + ((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) >> 3) * 64)) + (((convert_int(get_local_id(0))) & 7) * 4))), 0, packed_w_ptr + 0);
  vstore4(vload4(0, q_weight_ptr + (((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) >> 3) * 64)) + (((convert_int(get_local_id(0))) & 7) * 4)) + 32)), 0, packed_w_ptr_1 + 0);
  vstore4(vload4(0, q_weight_ptr + (((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) >> 3) * 64)) + (((convert_int(get_local_id(0))) & 7) * 4)) + 2048)), 0, packed_w_ptr_2 + 0);
  vstore4(vload4(0, q_weight_ptr + (((((convert_int(get_group_id(0))) * 1024) + (((convert_int(get_local_id(0))) >> 3) * 64)) + (((convert_int(get_local_id(0))) & 7) * 4)) + 2080)), 0, packed_w_ptr_3 + 0);
  packed_w_ptr_4[0] = q_scale_ptr[((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) >> 3) * 16)) + ((convert_int(get_local_id(0))) & 7))];
  packed_w_ptr_5[0] = q_scale_ptr[(((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) >> 3) * 16)) + ((convert_int(get_local_id(0))) & 7)) + 8)];
  packed_w_ptr_6[0] = q_scale_ptr[(((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) >> 3) * 16)) + ((convert_int(get_local_id(0))) & 7)) + 512)];
  packed_w_ptr_7[0] = q_scale_ptr[(((((convert_int(get_group_id(0))) * 256) + (((convert_int(get_local_id(0))) >> 3) * 16)) + ((convert_int(get_local_id(0))) & 7)) + 520)];
  step_ptr[0] = (((convert_int(get_local_id(0))) & 7) * 4);
  end_ptr[0] = (step_ptr[0] + 4);
  #pragma unroll 1
  while (1) {
    if (!((step_ptr[0] < end_ptr[0]))) { break; }
    scale_ptr[0] = vload_half(0, ((half *)packed_w_ptr_4 + 0));
    w_ptr[0] = ((as_float(((packed_w_ptr[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr[0]);
    scale_ptr_1[0] = vload_half(0, ((half *)packed_w_ptr_6 + 0));
    w_ptr[1] = ((as_float(((packed_w_ptr_2[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_1[0]);
    scale_ptr_2[0] = vload_half(0, ((half *)packed_w_ptr_5 + 0));
    w_ptr[2] = ((as_float(((packed_w_ptr_1[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_2[0]);
    scale_ptr_3[0] = vload_half(0, ((half *)packed_w_ptr_7 + 0));
    w_ptr[3] = ((as_float(((packed_w_ptr_3[0] & (uint)15) | (uint)1258291200)) - 8.388615e+06f) * scale_ptr_3[0]);
    w_ptr[4] = ((as_float(((packed_w_ptr[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr[0]);
    w_ptr[5] = ((as_float(((packed_w_ptr_2[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_1[0]);
    w_ptr[6] = ((as_float(((packed_w_ptr_1[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]);
    w_ptr[7] = ((as_float(((packed_w_ptr_3[0] & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_3[0]);
    w_ptr[8] = ((as_float(((packed_w_ptr[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr[0]);
    w_ptr[9] = ((as_float(((packed_w_ptr_2[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_1[0]);
    w_ptr[10] = ((as_float(((packed_w_ptr_1[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]);
    w_ptr[11] = ((as_float(((packed_w_ptr_3[0] & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_3[0]);
    w_ptr[12] = ((as_float(((packed_w_ptr[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr[0]);
    w_ptr[13] = ((as_float(((packed_w_ptr_2[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_1[0]);
    w_ptr[14] = ((as_float(((packed_w_ptr_1[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]);
    w_ptr[15] = ((as_float(((packed_w_ptr_3[0] & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_3[0]);
    w_ptr[16] = ((as_float(((packed_w_ptr[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr[0]);
    w_ptr[17] = ((as_float(((packed_w_ptr_2[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_1[0]);
    w_ptr[18] = ((as_float(((packed_w_ptr_1[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_2[0]);
    w_ptr[19] = ((as_float(((packed_w_ptr_3[0] & (uint)983040) | (uint)1124073472)) - 1.350000e+02f) * scale_ptr_3[0]);
    w_ptr[20] = ((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr[0]);
    w_ptr[21] = ((as_float((((packed_w_ptr_2[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_1[0]);
    w_ptr[22] = ((as_float((((packed_w_ptr_1[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_2[0]);
    w_ptr[23] = ((as_float((((packed_w_ptr_3[0] >> (uint)16) & (uint)240) | (uint)1224736768)) - 5.242950e+05f) * scale_ptr_3[0]);
    w_ptr[24] = ((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr[0]);
    w_ptr[25] = ((as_float((((packed_w_ptr_2[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_1[0]);
    w_ptr[26] = ((as_float((((packed_w_ptr_1[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_2[0]);
    w_ptr[27] = ((as_float((((packed_w_ptr_3[0] >> (uint)16) & (uint)3840) | (uint)1191182336)) - 3.277500e+04f) * scale_ptr_3[0]);
    w_ptr[28] = ((as_float((((packed_w_ptr[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr[0]);
    w_ptr[29] = ((as_float((((packed_w_ptr_2[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_1[0]);
    w_ptr[30] = ((as_float((((packed_w_ptr_1[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_2[0]);
    w_ptr[31] = ((as_float((((packed_w_ptr_3[0] >> (uint)16) & (uint)61440) | (uint)1157627904)) - 2.055000e+03f) * scale_ptr_3[0]);
    vstore8(*(__global half8*)(((__global half *)x_ptr + ((convert_int(min((uint)(convert_uint(step_ptr[0])), (uint)(uint)268435454))) * 8))), 0, stored_x_ptr + 0);
    vstore8(*(__global half8*)(((__global half *)gain_ptr + ((convert_int(min((uint)(convert_uint(step_ptr[0])), (uint)(uint)268435454))) * 8))), 0, stored_x_ptr_1 + 0);
    x_ptr_1[0] = (vload_half(0, ((half *)stored_x_ptr + 0)) * vload_half(0, ((half *)stored_x_ptr_1 + 0)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_1[0])) * vload4(0, w_ptr + 0))), 0, accumulator_ptr + 0);
    x_ptr_2[0] = (vload_half(0, ((half *)stored_x_ptr + 1)) * vload_half(0, ((half *)stored_x_ptr_1 + 1)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_2[0])) * vload4(0, w_ptr + 4))), 0, accumulator_ptr + 0);
    x_ptr_3[0] = (vload_half(0, ((half *)stored_x_ptr + 2)) * vload_half(0, ((half *)stored_x_ptr_1 + 2)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_3[0])) * vload4(0, w_ptr + 8))), 0, accumulator_ptr + 0);
    x_ptr_4[0] = (vload_half(0, ((half *)stored_x_ptr + 3)) * vload_half(0, ((half *)stored_x_ptr_1 + 3)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_4[0])) * vload4(0, w_ptr + 12))), 0, accumulator_ptr + 0);
    x_ptr_5[0] = (vload_half(0, ((half *)stored_x_ptr + 4)) * vload_half(0, ((half *)stored_x_ptr_1 + 4)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_5[0])) * vload4(0, w_ptr + 16))), 0, accumulator_ptr + 0);
    x_ptr_6[0] = (vload_half(0, ((half *)stored_x_ptr + 5)) * vload_half(0, ((half *)stored_x_ptr_1 + 5)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_6[0])) * vload4(0, w_ptr + 20))), 0, accumulator_ptr + 0);
    x_ptr_7[0] = (vload_half(0, ((half *)stored_x_ptr + 6)) * vload_half(0, ((half *)stored_x_ptr_1 + 6)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_7[0])) * vload4(0, w_ptr + 24))), 0, accumulator_ptr + 0);
    x_ptr_8[0] = (vload_half(0, ((half *)stored_x_ptr + 7)) * vload_half(0, ((half *)stored_x_ptr_1 + 7)));
    vstore4((vload4(0, accumulator_ptr + 0) + (((float4)(x_ptr_8[0])) * vload4(0, w_ptr + 28))), 0, accumulator_ptr + 0);
    packed_w_ptr[0] = packed_w_ptr[1];
    packed_w_ptr[1] = packed_w_ptr[2];
    packed_w_ptr[2] = packed_w_ptr[3];
    packed_w_ptr_2[0] = packed_w_ptr_2[1];
    packed_w_ptr_2[1] = packed_w_ptr_2[2];
    packed_w_ptr_2[2] = packed_w_ptr_2[3];
    packed_w_ptr_1[0] = packed_w_ptr_1[1];
    packed_w_ptr_1[1] = packed_w_ptr_1[2];
    packed_w_ptr_1[2] = packed_w_ptr_1[3];
    packed_w_ptr_3[0] = packed_w_ptr_3[1];
    packed_w_ptr_3[1] = packed_w_ptr_3[2];
    packed_w_ptr_3[2] = packed_w_ptr_3[3];
    step_ptr[0] = (step_ptr[0] + 1);
  }
  row_ptr[0] = 0;
  share_ptr[0] = 0.000000e+00f;
  vector_ptr[0] = (convert_int(get_local_id(0)));
  #pragma unroll 1
  while (1) {
    if (!((vector_ptr[0] < 32))) { break; }
    vstore8(*(__global half8*)(((__global half *)x_ptr + (vector_ptr[0] * 8))), 0, stored_x_ptr_2 + 0);
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 0)) * vload_half(0, ((half *)stored_x_ptr_2 + 0))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 1)) * vload_half(0, ((half *)stored_x_ptr_2 + 1))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 2)) * vload_half(0, ((half *)stored_x_ptr_2 + 2))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 3)) * vload_half(0, ((half *)stored_x_ptr_2 + 3))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 4)) * vload_half(0, ((half *)stored_x_ptr_2 + 4))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 5)) * vload_half(0, ((half *)stored_x_ptr_2 + 5))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 6)) * vload_half(0, ((half *)stored_x_ptr_2 + 6))));
    share_ptr[0] = (share_ptr[0] + (vload_half(0, ((half *)stored_x_ptr_2 + 7)) * vload_half(0, ((half *)stored_x_ptr_2 + 7))));
    vector_ptr[0] = (vector_ptr[0] + 128);
  }
  shares_ptr[(convert_int(get_local_id(0)))] = share_ptr[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(0))) < 8) {
    #pragma unroll
    for (int unroll_i_1 = 0; unroll_i_1 < 4; ++unroll_i_1) {
      sums_of_row_ptr[unroll_i_1] = 0.000000e+00f;
    }
    part_ptr[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr[0] < 4))) { break; }
      vstore4((vload4(0, sums_of_row_ptr + 0) + vload4(0, shares_ptr + (((convert_int(get_local_id(0))) * 16) + (part_ptr[0] * 4)))), 0, sums_of_row_ptr + 0);
      part_ptr[0] = (part_ptr[0] + 1);
    }
    folded_ptr[(convert_int(get_local_id(0)))] = (((sums_of_row_ptr[0] + sums_of_row_ptr[1]) + sums_of_row_ptr[2]) + sums_of_row_ptr[3]);
  }
  partial_ptr[0] = accumulator_ptr[0];
  partial_ptr[1] = accumulator_ptr[1];
  partial_ptr[2] = accumulator_ptr[2];
  partial_ptr[3] = accumulator_ptr[3];
  barrier(CLK_LOCAL_MEM_FENCE);
  vstore4(vload4(0, partial_ptr + 0), 0, shares_ptr + ((((convert_int(get_local_id(0))) & 7) * 64) + (((convert_int(get_local_id(0))) >> 3) * 4)));
  barrier(CLK_LOCAL_MEM_FENCE);
  if ((convert_int(get_local_id(0))) < 16) {
    #pragma unroll
    for (int unroll_i_2 = 0; unroll_i_2 < 4; ++unroll_i_2) {
      totals_ptr[unroll_i_2] = 0.000000e+00f;
    }
    for (int part = 0; part < 8; ++part) {
      vstore4((vload4(0, totals_ptr + 0) + vload4(0, shares_ptr + ((part * 64) + ((convert_int(get_local_id(0))) * 4)))), 0, totals_ptr + 0);
    }
    #pragma unroll
    for (int unroll_i_3 = 0; unroll_i_3 < 4; ++unroll_i_3) {
      sums_of_row_ptr_1[unroll_i_3] = 0.000000e+00f;
    }
    part_ptr_1[0] = 0;
    #pragma unroll 1
    while (1) {
      if (!((part_ptr_1[0] < 2))) { break; }
      vstore4((vload4(0, sums_of_row_ptr_1 + 0) + vload4(0, folded_ptr + (part_ptr_1[0] * 4))), 0, sums_of_row_ptr_1 + 0);
      part_ptr_1[0] = (part_ptr_1[0] + 1);
    }
    row_factor_ptr[0] = (1.000000e+00f / sqrt((((((sums_of_row_ptr_1[0] + sums_of_row_ptr_1[1]) + sums_of_row_ptr_1[2]) + sums_of_row_ptr_1[3]) / 2.560000e+02f) + 1.000000e-05f)));
    results_ptr[0] = (convert_half((((totals_ptr[0] * row_factor_ptr[0]) * (convert_float(((half)1.000000e+00f / ((half)1.000000e+00f + exp(((half)0.000000e+00f - (convert_half((totals_ptr[0] * row_factor_ptr[0])))))))))) * (totals_ptr[1] * row_factor_ptr[0]))));
    results_ptr[1] = (convert_half((((totals_ptr[2] * row_factor_ptr[0]) * (convert_float(((half)1.000000e+00f / ((half)1.000000e+00f + exp(((half)0.000000e+00f - (convert_half((totals_ptr[2] * row_factor_ptr[0])))))))))) * (totals_ptr[3] * row_factor_ptr[0]))));
    vstore2(vload2(0, results_ptr + 0), 0, T_multiply_ptr + (((convert_int(get_group_id(0))) * 32) + ((convert_int(get_local_id(0))) * 2)));
  }
}

