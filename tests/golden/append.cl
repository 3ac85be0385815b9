// Function: main_kernel
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif defined(cl_amd_fp16)
#pragma OPENCL EXTENSION cl_amd_fp16 : enable
#else
#error "Half precision floating point not supported by OpenCL implementation on your device." 
#endif

__kernel void main_kernel(__global half* restrict k_data_ptr, __global half* restrict pages_ptr, __global int* restrict position_map_ptr, __global half* restrict v_data_ptr, int ntoken, int pages_elem_offset, int position_map_elem_offset);
__kernel void main_kernel(__global half* restrict k_data_ptr, __global half* restrict pages_ptr, __global int* restrict position_map_ptr, __global half* restrict v_data_ptr, int ntoken, int pages_elem_offset, int position_map_elem_offset) {
  int slot_ptr[1];
  slot_ptr[0] = position_map_ptr[((convert_int(get_group_id(0))) + position_map_elem_offset)];
  half8 row = vload8(0, k_data_ptr + (((convert_int(get_group_id(0))) * 64) + ((convert_int(get_local_id(0))) * 8)));
  half8 row_1 = vload8(0, v_data_ptr + (((convert_int(get_group_id(0))) * 64) + ((convert_int(get_local_id(0))) * 8)));
  if (slot_ptr[0] != -1) {
    vstore8(row, 0, pages_ptr + ((((((slot_ptr[0] >> 4) * 2048) + (((convert_int(get_local_id(0))) >> 2) * 512)) + ((slot_ptr[0] & 15) * 32)) + (((convert_int(get_local_id(0))) & 3) * 8)) + pages_elem_offset));
    vstore8(row_1, 0, pages_ptr + (((((((slot_ptr[0] >> 4) * 2048) + (((convert_int(get_local_id(0))) >> 2) * 512)) + ((slot_ptr[0] & 15) * 32)) + (((convert_int(get_local_id(0))) & 3) * 8)) + pages_elem_offset) + 1024));
  }
}

