// Function: main_kernel
__kernel void main_kernel(__global uint* restrict packed_ptr, __global char* restrict x_ptr);
__kernel void main_kernel(__global uint* restrict packed_ptr, __global char* restrict x_ptr) {
  bool is_active_ptr[1];
  is_active_ptr[0] = ((convert_int(get_local_id(0))) < 16);
  if (is_active_ptr[0]) {
    char condval;
    if ((convert_int(get_local_id(0))) < 16) {
      condval = x_ptr[(((convert_int(get_group_id(1))) * 64) + ((convert_int(get_local_id(0))) * 4))];
    } else {
      condval = (char)0;
    }
    char condval_1;
    if ((convert_int(get_local_id(0))) < 16) {
      condval_1 = x_ptr[((((convert_int(get_group_id(1))) * 64) + ((convert_int(get_local_id(0))) * 4)) + 1)];
    } else {
      condval_1 = (char)0;
    }
    char condval_2;
    if ((convert_int(get_local_id(0))) < 16) {
      condval_2 = x_ptr[((((convert_int(get_group_id(1))) * 64) + ((convert_int(get_local_id(0))) * 4)) + 2)];
    } else {
      condval_2 = (char)0;
    }
    char condval_3;
    if ((convert_int(get_local_id(0))) < 16) {
      condval_3 = x_ptr[((((convert_int(get_group_id(1))) * 64) + ((convert_int(get_local_id(0))) * 4)) + 3)];
    } else {
      condval_3 = (char)0;
    }
    packed_ptr[((((((convert_int(get_group_id(1))) >> 3) * 128) + (((convert_int(get_local_id(0))) >> 3) * 64)) + (((convert_int(get_group_id(1))) & 7) * 8)) + ((convert_int(get_local_id(0))) & 7))] = (((((uint)2155905152 ^ (((convert_uint(condval)) & (uint)255) << (uint)0)) ^ (((convert_uint(condval_1)) & (uint)255) << (uint)8)) ^ (((convert_uint(condval_2)) & (uint)255) << (uint)16)) ^ (((convert_uint(condval_3)) & (uint)255) << (uint)24));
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
__kernel void main_kernel_1(__global int* restrict compute_ptr, __global uint* restrict packed_ptr, __global char* restrict w_ptr);
__kernel void main_kernel_1(__global int* restrict compute_ptr, __global uint* restrict packed_ptr, __global char* restrict w_ptr) {
  bool is_active_ptr[1];
  int accumulator_ptr[32];
  uint packed_w_ptr[4];
  uint packed_w_ptr_1[4];
  uint packed_w_ptr_2[4];
  uint packed_w_ptr_3[4];
  uint packed_w_ptr_4[4];
  uint packed_w_ptr_5[4];
  uint packed_w_ptr_6[4];
  uint packed_w_ptr_7[4];
  uint w_ptr_1[1];
  uint w_ptr_2[1];
  uint w_ptr_3[1];
  uint w_ptr_4[1];
  uint w_ptr_5[1];
  uint w_ptr_6[1];
  uint w_ptr_7[1];
  uint w_ptr_8[1];
  uint w_ptr_9[1];
  uint w_ptr_10[1];
  uint w_ptr_11[1];
  uint w_ptr_12[1];
  uint w_ptr_13[1];
  uint w_ptr_14[1];
  uint w_ptr_15[1];
  uint w_ptr_16[1];
  uint w_ptr_17[1];
  uint w_ptr_18[1];
  uint w_ptr_19[1];
  uint w_ptr_20[1];
  uint w_ptr_21[1];
  uint w_ptr_22[1];
  uint w_ptr_23[1];
  uint w_ptr_24[1];
  uint w_ptr_25[1];
  uint w_ptr_26[1];
  uint w_ptr_27[1];
  uint w_ptr_28[1];
  uint w_ptr_29[1];
  uint w_ptr_30[1];
  uint w_ptr_31[1];
  uint w_ptr_32[1];
  int start_ptr[1];
  int start_ptr_1[1];
  int start_ptr_2[1];
  int start_ptr_3[1];
  uint x_ptr[8];
  int results_ptr[4];
  is_active_ptr[0] = (((bool)((convert_int(get_local_id(0))) < 8)) && ((bool)((convert_int(get_local_id(1))) < 3)));
  if (is_active_ptr[0]) {
    #pragma unroll
    for (int unroll_i = 0; unroll_i < 4; ++unroll_i) {
      #pragma unroll
      for (int unroll_i_1 = 0; unroll_i_1 < 8; ++unroll_i_1) {
        accumulator_ptr[((unroll_i * 8) + unroll_i_1)] = 0;
      }
    }
    for (int fragment = 0; fragment < 2; ++fragment) {
      vstore4(*(__global uint4*)(((__global char *)w_ptr + ((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)))), 0, packed_w_ptr + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 16))), 0, packed_w_ptr_1 + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 64))), 0, packed_w_ptr_2 + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 80))), 0, packed_w_ptr_3 + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 128))), 0, packed_w_ptr_4 + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 144))), 0, packed_w_ptr_5 + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 192))), 0, packed_w_ptr_6 + 0);
      vstore4(*(__global uint4*)(((__global char *)w_ptr + (((min((int)(convert_int(get_local_id(0))), (int)7) * 256) + (fragment * 32)) + 208))), 0, packed_w_ptr_7 + 0);
      w_ptr_1[0] = (packed_w_ptr[0] & (uint)4294967295);
      w_ptr_2[0] = (packed_w_ptr[1] & (uint)4294967295);
      w_ptr_3[0] = (packed_w_ptr[2] & (uint)4294967295);
      w_ptr_4[0] = (packed_w_ptr[3] & (uint)4294967295);
      w_ptr_5[0] = (packed_w_ptr_1[0] & (uint)4294967295);
      w_ptr_6[0] = (packed_w_ptr_1[1] & (uint)4294967295);
      w_ptr_7[0] = (packed_w_ptr_1[2] & (uint)4294967295);
      w_ptr_8[0] = (packed_w_ptr_1[3] & (uint)4294967295);
      w_ptr_9[0] = (packed_w_ptr_2[0] & (uint)4294967295);
      w_ptr_10[0] = (packed_w_ptr_2[1] & (uint)4294967295);
      w_ptr_11[0] = (packed_w_ptr_2[2] & (uint)4294967295);
      w_ptr_12[0] = (packed_w_ptr_2[3] & (uint)4294967295);
      w_ptr_13[0] = (packed_w_ptr_3[0] & (uint)4294967295);
      w_ptr_14[0] = (packed_w_ptr_3[1] & (uint)4294967295);
      w_ptr_15[0] = (packed_w_ptr_3[2] & (uint)4294967295);
      w_ptr_16[0] = (packed_w_ptr_3[3] & (uint)4294967295);
      w_ptr_17[0] = (packed_w_ptr_4[0] & (uint)4294967295);
      w_ptr_18[0] = (packed_w_ptr_4[1] & (uint)4294967295);
      w_ptr_19[0] = (packed_w_ptr_4[2] & (uint)4294967295);
      w_ptr_20[0] = (packed_w_ptr_4[3] & (uint)4294967295);
      w_ptr_21[0] = (packed_w_ptr_5[0] & (uint)4294967295);
      w_ptr_22[0] = (packed_w_ptr_5[1] & (uint)4294967295);
      w_ptr_23[0] = (packed_w_ptr_5[2] & (uint)4294967295);
      w_ptr_24[0] = (packed_w_ptr_5[3] & (uint)4294967295);
      w_ptr_25[0] = (packed_w_ptr_6[0] & (uint)4294967295);
      w_ptr_26[0] = (packed_w_ptr_6[1] & (uint)4294967295);
      w_ptr_27[0] = (packed_w_ptr_6[2] & (uint)4294967295);
      w_ptr_28[0] = (packed_w_ptr_6[3] & (uint)4294967295);
      w_ptr_29[0] = (packed_w_ptr_7[0] & (uint)4294967295);
      w_ptr_30[0] = (packed_w_ptr_7[1] & (uint)4294967295);
      w_ptr_31[0] = (packed_w_ptr_7[2] & (uint)4294967295);
      w_ptr_32[0] = (packed_w_ptr_7[3] & (uint)4294967295);
      start_ptr[0] = (dlight_dot(w_ptr_8[0], (uint)2155905152, dlight_dot(w_ptr_7[0], (uint)2155905152, dlight_dot(w_ptr_6[0], (uint)2155905152, dlight_dot(w_ptr_5[0], (uint)2155905152, dlight_dot(w_ptr_4[0], (uint)2155905152, dlight_dot(w_ptr_3[0], (uint)2155905152, dlight_dot(w_ptr_2[0], (uint)2155905152, dlight_dot(w_ptr_1[0], (uint)2155905152, 0)))))))) * -1);
      start_ptr_1[0] = (dlight_dot(w_ptr_16[0], (uint)2155905152, dlight_dot(w_ptr_15[0], (uint)2155905152, dlight_dot(w_ptr_14[0], (uint)2155905152, dlight_dot(w_ptr_13[0], (uint)2155905152, dlight_dot(w_ptr_12[0], (uint)2155905152, dlight_dot(w_ptr_11[0], (uint)2155905152, dlight_dot(w_ptr_10[0], (uint)2155905152, dlight_dot(w_ptr_9[0], (uint)2155905152, 0)))))))) * -1);
      start_ptr_2[0] = (dlight_dot(w_ptr_24[0], (uint)2155905152, dlight_dot(w_ptr_23[0], (uint)2155905152, dlight_dot(w_ptr_22[0], (uint)2155905152, dlight_dot(w_ptr_21[0], (uint)2155905152, dlight_dot(w_ptr_20[0], (uint)2155905152, dlight_dot(w_ptr_19[0], (uint)2155905152, dlight_dot(w_ptr_18[0], (uint)2155905152, dlight_dot(w_ptr_17[0], (uint)2155905152, 0)))))))) * -1);
      start_ptr_3[0] = (dlight_dot(w_ptr_32[0], (uint)2155905152, dlight_dot(w_ptr_31[0], (uint)2155905152, dlight_dot(w_ptr_30[0], (uint)2155905152, dlight_dot(w_ptr_29[0], (uint)2155905152, dlight_dot(w_ptr_28[0], (uint)2155905152, dlight_dot(w_ptr_27[0], (uint)2155905152, dlight_dot(w_ptr_26[0], (uint)2155905152, dlight_dot(w_ptr_25[0], (uint)2155905152, 0)))))))) * -1);
      vstore4(vload4(0, packed_ptr + ((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 4)), 0, x_ptr + 4);
      accumulator_ptr[0] = (accumulator_ptr[0] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[8] = (accumulator_ptr[8] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[16] = (accumulator_ptr[16] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[24] = (accumulator_ptr[24] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 8)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 12)), 0, x_ptr + 4);
      accumulator_ptr[1] = (accumulator_ptr[1] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[9] = (accumulator_ptr[9] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[17] = (accumulator_ptr[17] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[25] = (accumulator_ptr[25] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 16)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 20)), 0, x_ptr + 4);
      accumulator_ptr[2] = (accumulator_ptr[2] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[10] = (accumulator_ptr[10] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[18] = (accumulator_ptr[18] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[26] = (accumulator_ptr[26] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 24)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 28)), 0, x_ptr + 4);
      accumulator_ptr[3] = (accumulator_ptr[3] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[11] = (accumulator_ptr[11] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[19] = (accumulator_ptr[19] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[27] = (accumulator_ptr[27] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 32)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 36)), 0, x_ptr + 4);
      accumulator_ptr[4] = (accumulator_ptr[4] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[12] = (accumulator_ptr[12] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[20] = (accumulator_ptr[20] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[28] = (accumulator_ptr[28] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 40)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 44)), 0, x_ptr + 4);
      accumulator_ptr[5] = (accumulator_ptr[5] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[13] = (accumulator_ptr[13] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[21] = (accumulator_ptr[21] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[29] = (accumulator_ptr[29] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 48)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 52)), 0, x_ptr + 4);
      accumulator_ptr[6] = (accumulator_ptr[6] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[14] = (accumulator_ptr[14] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[22] = (accumulator_ptr[22] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[30] = (accumulator_ptr[30] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 56)), 0, x_ptr + 0);
      vstore4(vload4(0, packed_ptr + (((convert_int(min((uint)(convert_uint((((convert_int(get_local_id(1))) * 2) + fragment))), (uint)(uint)33554430))) * 64) + 60)), 0, x_ptr + 4);
      accumulator_ptr[7] = (accumulator_ptr[7] + dlight_dot(w_ptr_8[0], x_ptr[7], dlight_dot(w_ptr_7[0], x_ptr[6], dlight_dot(w_ptr_6[0], x_ptr[5], dlight_dot(w_ptr_5[0], x_ptr[4], dlight_dot(w_ptr_4[0], x_ptr[3], dlight_dot(w_ptr_3[0], x_ptr[2], dlight_dot(w_ptr_2[0], x_ptr[1], dlight_dot(w_ptr_1[0], x_ptr[0], start_ptr[0])))))))));
      accumulator_ptr[15] = (accumulator_ptr[15] + dlight_dot(w_ptr_16[0], x_ptr[7], dlight_dot(w_ptr_15[0], x_ptr[6], dlight_dot(w_ptr_14[0], x_ptr[5], dlight_dot(w_ptr_13[0], x_ptr[4], dlight_dot(w_ptr_12[0], x_ptr[3], dlight_dot(w_ptr_11[0], x_ptr[2], dlight_dot(w_ptr_10[0], x_ptr[1], dlight_dot(w_ptr_9[0], x_ptr[0], start_ptr_1[0])))))))));
      accumulator_ptr[23] = (accumulator_ptr[23] + dlight_dot(w_ptr_24[0], x_ptr[7], dlight_dot(w_ptr_23[0], x_ptr[6], dlight_dot(w_ptr_22[0], x_ptr[5], dlight_dot(w_ptr_21[0], x_ptr[4], dlight_dot(w_ptr_20[0], x_ptr[3], dlight_dot(w_ptr_19[0], x_ptr[2], dlight_dot(w_ptr_18[0], x_ptr[1], dlight_dot(w_ptr_17[0], x_ptr[0], start_ptr_2[0])))))))));
      accumulator_ptr[31] = (accumulator_ptr[31] + dlight_dot(w_ptr_32[0], x_ptr[7], dlight_dot(w_ptr_31[0], x_ptr[6], dlight_dot(w_ptr_30[0], x_ptr[5], dlight_dot(w_ptr_29[0], x_ptr[4], dlight_dot(w_ptr_28[0], x_ptr[3], dlight_dot(w_ptr_27[0], x_ptr[2], dlight_dot(w_ptr_26[0], x_ptr[1], dlight_dot(w_ptr_25[0], x_ptr[0], start_ptr_3[0])))))))));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[0];
      results_ptr[1] = accumulator_ptr[8];
      results_ptr[2] = accumulator_ptr[16];
      results_ptr[3] = accumulator_ptr[24];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + (((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[1];
      results_ptr[1] = accumulator_ptr[9];
      results_ptr[2] = accumulator_ptr[17];
      results_ptr[3] = accumulator_ptr[25];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 32));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[2];
      results_ptr[1] = accumulator_ptr[10];
      results_ptr[2] = accumulator_ptr[18];
      results_ptr[3] = accumulator_ptr[26];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 64));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[3];
      results_ptr[1] = accumulator_ptr[11];
      results_ptr[2] = accumulator_ptr[19];
      results_ptr[3] = accumulator_ptr[27];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 96));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[4];
      results_ptr[1] = accumulator_ptr[12];
      results_ptr[2] = accumulator_ptr[20];
      results_ptr[3] = accumulator_ptr[28];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 128));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[5];
      results_ptr[1] = accumulator_ptr[13];
      results_ptr[2] = accumulator_ptr[21];
      results_ptr[3] = accumulator_ptr[29];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 160));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[6];
      results_ptr[1] = accumulator_ptr[14];
      results_ptr[2] = accumulator_ptr[22];
      results_ptr[3] = accumulator_ptr[30];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 192));
    }
    if ((convert_int(get_local_id(1))) < 3) {
      results_ptr[0] = accumulator_ptr[7];
      results_ptr[1] = accumulator_ptr[15];
      results_ptr[2] = accumulator_ptr[23];
      results_ptr[3] = accumulator_ptr[31];
      vstore4(vload4(0, results_ptr + 0), 0, compute_ptr + ((((convert_int(get_local_id(1))) * 256) + ((convert_int(get_local_id(0))) * 4)) + 224));
    }
  }
}

