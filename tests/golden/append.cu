extern "C" __global__ void __launch_bounds__(8) main_kernel(half* __restrict__ k_data_ptr, half* __restrict__ pages_ptr, int* __restrict__ position_map_ptr, half* __restrict__ v_data_ptr, int64_t ntoken, int64_t pages_elem_offset, int position_map_elem_offset);
extern "C" __global__ void __launch_bounds__(8) main_kernel(half* __restrict__ k_data_ptr, half* __restrict__ pages_ptr, int* __restrict__ position_map_ptr, half* __restrict__ v_data_ptr, int64_t ntoken, int64_t pages_elem_offset, int position_map_elem_offset) {
  alignas(64) int slot_ptr[1];
  slot_ptr[0] = position_map_ptr[(((int64_t)((int)blockIdx.x)) + ((int64_t)position_map_elem_offset))];
  uint4 row = *(uint4*)(k_data_ptr + ((((int64_t)((int)blockIdx.x)) * (int64_t)64) + (((int64_t)((int)threadIdx.x)) * (int64_t)8)));
  uint4 row_1 = *(uint4*)(v_data_ptr + ((((int64_t)((int)blockIdx.x)) * (int64_t)64) + (((int64_t)((int)threadIdx.x)) * (int64_t)8)));
  if (slot_ptr[0] != -1) {
    *(uint4*)(pages_ptr + ((((((((int64_t)slot_ptr[0]) >> (int64_t)4) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)512)) + ((((int64_t)slot_ptr[0]) & (int64_t)15) * (int64_t)32)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + pages_elem_offset)) = row;
    *(uint4*)(pages_ptr + (((((((((int64_t)slot_ptr[0]) >> (int64_t)4) * (int64_t)2048) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)512)) + ((((int64_t)slot_ptr[0]) & (int64_t)15) * (int64_t)32)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8)) + pages_elem_offset) + (int64_t)1024)) = row_1;
  }
}

