// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict k_ptr, __global int* restrict position_map_ptr, __global half* restrict q_ptr, __global half* restrict qkv_ptr, __global half* restrict v_ptr, int apply_rope, int position_map_elem_offset, int seq_len);
__attribute__((reqd_work_group_size(32, 1, 1)))
__kernel void main_kernel(__global half* restrict k_ptr, __global int* restrict position_map_ptr, __global half* restrict q_ptr, __global half* restrict qkv_ptr, __global half* restrict v_ptr, int apply_rope, int position_map_elem_offset, int seq_len) {
  int head_ptr[1];
  int vector_ptr[1];
  int first_ptr[1];
  half x_ptr[16];
  int turns_ptr[1];
  int turn_ptr[1];
  __local float factors_ptr[32];
  int angle_ptr[1];
  int d_ptr[1];
  bool is_active_ptr[1];
  int head_ptr_1[1];
  int vector_ptr_1[1];
  int first_ptr_1[1];
  int second_ptr[1];
  bool is_active_ptr_1[1];
  float cos_ptr[4];
  float sin_ptr[4];
  float x_ptr_1[1];
  float x_ptr_2[1];
  float cos_ptr_1[4];
  float sin_ptr_1[4];
  float x_ptr_3[1];
  float x_ptr_4[1];
  head_ptr[0] = (min((int)(convert_int(get_local_id(0))), (int)15) >> 1);
  vector_ptr[0] = (min((int)(convert_int(get_local_id(0))), (int)15) & 1);
  first_ptr[0] = vector_ptr[0];
  vector_ptr[0] = (vector_ptr[0] + 2);
  vstore8(vload8(0, qkv_ptr + ((((convert_int(get_group_id(0))) * 256) + (head_ptr[0] * 32)) + (first_ptr[0] * 8))), 0, x_ptr + 0);
  vstore8(vload8(0, qkv_ptr + ((((convert_int(get_group_id(0))) * 256) + (head_ptr[0] * 32)) + (vector_ptr[0] * 8))), 0, x_ptr + 8);
  turns_ptr[0] = select(0, ((47 - (convert_int(get_local_id(0)))) >> 5), (convert_int((0 < apply_rope))));
  turn_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((turn_ptr[0] < turns_ptr[0]))) { break; }
    angle_ptr[0] = ((turn_ptr[0] * 32) + (convert_int(get_local_id(0))));
    d_ptr[0] = angle_ptr[0];
    factors_ptr[angle_ptr[0]] = cos((((convert_float(position_map_ptr[((convert_int(get_group_id(0))) + position_map_elem_offset)])) * 5.000000e-01f) / pow(5.000000e+04f, ((convert_float(((d_ptr[0] & 15) * 2))) / 3.200000e+01f))));
    factors_ptr[(angle_ptr[0] + 16)] = sin((((convert_float(position_map_ptr[((convert_int(get_group_id(0))) + position_map_elem_offset)])) * 5.000000e-01f) / pow(5.000000e+04f, ((convert_float(((d_ptr[0] & 15) * 2))) / 3.200000e+01f))));
    turn_ptr[0] = (turn_ptr[0] + 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  is_active_ptr[0] = ((convert_int(get_local_id(0))) < 16);
  if (is_active_ptr[0]) {
    head_ptr_1[0] = ((convert_int(get_local_id(0))) >> 1);
    vector_ptr_1[0] = ((convert_int(get_local_id(0))) & 1);
    first_ptr_1[0] = vector_ptr_1[0];
    second_ptr[0] = (vector_ptr_1[0] + 2);
    is_active_ptr_1[0] = (((bool)(0 < apply_rope)) && ((bool)(head_ptr_1[0] < 6)));
    if (is_active_ptr_1[0]) {
      vstore4(vload4(0, factors_ptr + (vector_ptr_1[0] * 8)), 0, cos_ptr + 0);
      vstore4(vload4(0, factors_ptr + ((vector_ptr_1[0] * 8) + 16)), 0, sin_ptr + 0);
      #pragma unroll
      for (int unroll_pair = 0; unroll_pair < 4; ++unroll_pair) {
        x_ptr_1[0] = (convert_float(x_ptr[unroll_pair]));
        x_ptr_2[0] = (convert_float(x_ptr[(unroll_pair + 8)]));
        x_ptr[unroll_pair] = (convert_half(((cos_ptr[unroll_pair] * x_ptr_1[0]) - (sin_ptr[unroll_pair] * x_ptr_2[0]))));
        x_ptr[(unroll_pair + 8)] = (convert_half(((cos_ptr[unroll_pair] * x_ptr_2[0]) + (sin_ptr[unroll_pair] * x_ptr_1[0]))));
      }
      vstore4(vload4(0, factors_ptr + ((vector_ptr_1[0] * 8) + 4)), 0, cos_ptr_1 + 0);
      vstore4(vload4(0, factors_ptr + ((vector_ptr_1[0] * 8) + 20)), 0, sin_ptr_1 + 0);
      #pragma unroll
      for (int unroll_pair_1 = 0; unroll_pair_1 < 4; ++unroll_pair_1) {
        x_ptr_3[0] = (convert_float(x_ptr[(unroll_pair_1 + 4)]));
        x_ptr_4[0] = (convert_float(x_ptr[(unroll_pair_1 + 12)]));
        x_ptr[(unroll_pair_1 + 4)] = (convert_half(((cos_ptr_1[unroll_pair_1] * x_ptr_3[0]) - (sin_ptr_1[unroll_pair_1] * x_ptr_4[0]))));
        x_ptr[(unroll_pair_1 + 12)] = (convert_half(((cos_ptr_1[unroll_pair_1] * x_ptr_4[0]) + (sin_ptr_1[unroll_pair_1] * x_ptr_3[0]))));
      }
    }
    if (head_ptr_1[0] < 4) {
      vstore8(vload8(0, x_ptr + 0), 0, q_ptr + ((((convert_int(get_group_id(0))) * 128) + (head_ptr_1[0] * 32)) + (first_ptr_1[0] * 8)));
      vstore8(vload8(0, x_ptr + 8), 0, q_ptr + ((((convert_int(get_group_id(0))) * 128) + (head_ptr_1[0] * 32)) + (second_ptr[0] * 8)));
    }
    if (((bool)(4 <= head_ptr_1[0])) && ((bool)(head_ptr_1[0] < 6))) {
      vstore8(vload8(0, x_ptr + 0), 0, k_ptr + (((((convert_int(get_group_id(0))) * 64) + (head_ptr_1[0] * 32)) + (first_ptr_1[0] * 8)) - 128));
      vstore8(vload8(0, x_ptr + 8), 0, k_ptr + (((((convert_int(get_group_id(0))) * 64) + (head_ptr_1[0] * 32)) + (second_ptr[0] * 8)) - 128));
    }
    if (((bool)(6 <= head_ptr_1[0])) && ((bool)(head_ptr_1[0] < 8))) {
      vstore8(vload8(0, x_ptr + 0), 0, v_ptr + (((((convert_int(get_group_id(0))) * 64) + (head_ptr_1[0] * 32)) + (first_ptr_1[0] * 8)) - 192));
      vstore8(vload8(0, x_ptr + 8), 0, v_ptr + (((((convert_int(get_group_id(0))) * 64) + (head_ptr_1[0] * 32)) + (second_ptr[0] * 8)) - 192));
    }
  }
}

