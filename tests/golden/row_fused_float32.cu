__device__ __forceinline__ void dlight_load16(unsigned* into, const void* from, bool exists) {
  uint4 value = {};
  if (exists) value = __ldg((const uint4*)from);
  into[0] = value.x;
  into[1] = value.y;
  into[2] = value.z;
  into[3] = value.w;
}
extern "C" __global__ void __launch_bounds__(64) main_kernel(float* __restrict__ NT_matmul_ptr, float* __restrict__ weight_ptr, float* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(64) main_kernel(float* __restrict__ NT_matmul_ptr, float* __restrict__ weight_ptr, float* __restrict__ x_ptr) {
  alignas(64) float accumulator_ptr[8];
  alignas(64) uint packed_w_ptr[32];
  alignas(64) bool is_active_ptr[1];
  alignas(64) float w_ptr[16];
  alignas(64) uint x_ptr_1[4];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) float w_ptr_1[16];
  alignas(64) uint x_ptr_2[4];
  __shared__ alignas(64) float4 by_part_ptr[16];
  alignas(64) float partial_ptr[4];
  alignas(64) float totals_ptr[4];
  alignas(64) float results_ptr[4];
  accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[2] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[3] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[4] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[5] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[6] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[7] = 0x0p+0f/*0.000000e+00*/;
  #pragma unroll 1
  for (int iteration = 0; iteration < (((0 - ((int)threadIdx.y)) >> 1) + 1); ++iteration) {
    #pragma unroll
    for (int stage = 0; stage < 1; ++stage) {
      dlight_load16((&(packed_w_ptr[0])), (&(weight_ptr[(((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8))])), (bool)1);
      dlight_load16((&(packed_w_ptr[4])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 4)])), (bool)1);
      dlight_load16((&(packed_w_ptr[8])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 100)])), (bool)1);
      dlight_load16((&(packed_w_ptr[12])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 104)])), (bool)1);
      dlight_load16((&(packed_w_ptr[16])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 200)])), (bool)1);
      dlight_load16((&(packed_w_ptr[20])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 204)])), (bool)1);
      dlight_load16((&(packed_w_ptr[24])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 300)])), (bool)1);
      dlight_load16((&(packed_w_ptr[28])), (&(weight_ptr[((((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + (iteration * 128)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 304)])), (bool)1);
      is_active_ptr[0] = (bool)1;
      if (is_active_ptr[0]) {
        w_ptr[0] = __uint_as_float((packed_w_ptr[0] >> (uint)0));
        w_ptr[1] = __uint_as_float((packed_w_ptr[1] >> (uint)0));
        w_ptr[2] = __uint_as_float((packed_w_ptr[2] >> (uint)0));
        w_ptr[3] = __uint_as_float((packed_w_ptr[3] >> (uint)0));
        w_ptr[4] = __uint_as_float((packed_w_ptr[8] >> (uint)0));
        w_ptr[5] = __uint_as_float((packed_w_ptr[9] >> (uint)0));
        w_ptr[6] = __uint_as_float((packed_w_ptr[10] >> (uint)0));
        w_ptr[7] = __uint_as_float((packed_w_ptr[11] >> (uint)0));
        w_ptr[8] = __uint_as_float((packed_w_ptr[16] >> (uint)0));
        w_ptr[9] = __uint_as_float((packed_w_ptr[17] >> (uint)0));
        w_ptr[10] = __uint_as_float((packed_w_ptr[18] >> (uint)0));
        w_ptr[11] = __uint_as_float((packed_w_ptr[19] >> (uint)0));
        w_ptr[12] = __uint_as_float((packed_w_ptr[24] >> (uint)0));
        w_ptr[13] = __uint_as_float((packed_w_ptr[25] >> (uint)0));
        w_ptr[14] = __uint_as_float((packed_w_ptr[26] >> (uint)0));
        w_ptr[15] = __uint_as_float((packed_w_ptr[27] >> (uint)0));
        #pragma unroll
        for (int row = 0; row < 2; ++row) {
          dlight_load16((&(x_ptr_1[0])), (&(x_ptr[((((iteration * 128) + (row * 100)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8))])), (bool)1);
          #pragma unroll
          for (int column = 0; column < 4; ++column) {
            accumulator_ptr[((row * 4) + column)] = (accumulator_ptr[((row * 4) + column)] + (__uint_as_float((x_ptr_1[0] >> (uint)0)) * w_ptr[(column * 4)]));
            accumulator_ptr[((row * 4) + column)] = (accumulator_ptr[((row * 4) + column)] + (__uint_as_float((x_ptr_1[1] >> (uint)0)) * w_ptr[((column * 4) + 1)]));
            accumulator_ptr[((row * 4) + column)] = (accumulator_ptr[((row * 4) + column)] + (__uint_as_float((x_ptr_1[2] >> (uint)0)) * w_ptr[((column * 4) + 2)]));
            accumulator_ptr[((row * 4) + column)] = (accumulator_ptr[((row * 4) + column)] + (__uint_as_float((x_ptr_1[3] >> (uint)0)) * w_ptr[((column * 4) + 3)]));
          }
        }
        w_ptr[0] = __uint_as_float((packed_w_ptr[4] >> (uint)0));
        w_ptr[1] = __uint_as_float((packed_w_ptr[5] >> (uint)0));
        w_ptr[2] = __uint_as_float((packed_w_ptr[6] >> (uint)0));
        w_ptr[3] = __uint_as_float((packed_w_ptr[7] >> (uint)0));
        w_ptr[4] = __uint_as_float((packed_w_ptr[12] >> (uint)0));
        w_ptr[5] = __uint_as_float((packed_w_ptr[13] >> (uint)0));
        w_ptr[6] = __uint_as_float((packed_w_ptr[14] >> (uint)0));
        w_ptr[7] = __uint_as_float((packed_w_ptr[15] >> (uint)0));
        w_ptr[8] = __uint_as_float((packed_w_ptr[20] >> (uint)0));
        w_ptr[9] = __uint_as_float((packed_w_ptr[21] >> (uint)0));
        w_ptr[10] = __uint_as_float((packed_w_ptr[22] >> (uint)0));
        w_ptr[11] = __uint_as_float((packed_w_ptr[23] >> (uint)0));
        w_ptr[12] = __uint_as_float((packed_w_ptr[28] >> (uint)0));
        w_ptr[13] = __uint_as_float((packed_w_ptr[29] >> (uint)0));
        w_ptr[14] = __uint_as_float((packed_w_ptr[30] >> (uint)0));
        w_ptr[15] = __uint_as_float((packed_w_ptr[31] >> (uint)0));
        #pragma unroll
        for (int row_1 = 0; row_1 < 2; ++row_1) {
          dlight_load16((&(x_ptr_1[0])), (&(x_ptr[(((((iteration * 128) + (row_1 * 100)) + (((int)threadIdx.y) * 64)) + ((((int)threadIdx.x) & 7) * 8)) + 4)])), (bool)1);
          #pragma unroll
          for (int column_1 = 0; column_1 < 4; ++column_1) {
            accumulator_ptr[((row_1 * 4) + column_1)] = (accumulator_ptr[((row_1 * 4) + column_1)] + (__uint_as_float((x_ptr_1[0] >> (uint)0)) * w_ptr[(column_1 * 4)]));
            accumulator_ptr[((row_1 * 4) + column_1)] = (accumulator_ptr[((row_1 * 4) + column_1)] + (__uint_as_float((x_ptr_1[1] >> (uint)0)) * w_ptr[((column_1 * 4) + 1)]));
            accumulator_ptr[((row_1 * 4) + column_1)] = (accumulator_ptr[((row_1 * 4) + column_1)] + (__uint_as_float((x_ptr_1[2] >> (uint)0)) * w_ptr[((column_1 * 4) + 2)]));
            accumulator_ptr[((row_1 * 4) + column_1)] = (accumulator_ptr[((row_1 * 4) + column_1)] + (__uint_as_float((x_ptr_1[3] >> (uint)0)) * w_ptr[((column_1 * 4) + 3)]));
          }
        }
      }
    }
  }
  is_active_ptr_1[0] = (((int)threadIdx.y) == 1);
  if (is_active_ptr_1[0]) {
    dlight_load16((&(packed_w_ptr[0])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 64)])), ((((int)threadIdx.x) & 7) < 5));
    dlight_load16((&(packed_w_ptr[4])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 68)])), ((((int)threadIdx.x) & 7) < 4));
    dlight_load16((&(packed_w_ptr[8])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 164)])), ((((int)threadIdx.x) & 7) < 5));
    dlight_load16((&(packed_w_ptr[12])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 168)])), ((((int)threadIdx.x) & 7) < 4));
    dlight_load16((&(packed_w_ptr[16])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 264)])), ((((int)threadIdx.x) & 7) < 5));
    dlight_load16((&(packed_w_ptr[20])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 268)])), ((((int)threadIdx.x) & 7) < 4));
    dlight_load16((&(packed_w_ptr[24])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 364)])), ((((int)threadIdx.x) & 7) < 5));
    dlight_load16((&(packed_w_ptr[28])), (&(weight_ptr[((((((int)blockIdx.x) * 1600) + ((((int)threadIdx.x) >> 3) * 400)) + ((((int)threadIdx.x) & 7) * 8)) + 368)])), ((((int)threadIdx.x) & 7) < 4));
    w_ptr_1[0] = __uint_as_float((packed_w_ptr[0] >> (uint)0));
    w_ptr_1[1] = __uint_as_float((packed_w_ptr[1] >> (uint)0));
    w_ptr_1[2] = __uint_as_float((packed_w_ptr[2] >> (uint)0));
    w_ptr_1[3] = __uint_as_float((packed_w_ptr[3] >> (uint)0));
    w_ptr_1[4] = __uint_as_float((packed_w_ptr[8] >> (uint)0));
    w_ptr_1[5] = __uint_as_float((packed_w_ptr[9] >> (uint)0));
    w_ptr_1[6] = __uint_as_float((packed_w_ptr[10] >> (uint)0));
    w_ptr_1[7] = __uint_as_float((packed_w_ptr[11] >> (uint)0));
    w_ptr_1[8] = __uint_as_float((packed_w_ptr[16] >> (uint)0));
    w_ptr_1[9] = __uint_as_float((packed_w_ptr[17] >> (uint)0));
    w_ptr_1[10] = __uint_as_float((packed_w_ptr[18] >> (uint)0));
    w_ptr_1[11] = __uint_as_float((packed_w_ptr[19] >> (uint)0));
    w_ptr_1[12] = __uint_as_float((packed_w_ptr[24] >> (uint)0));
    w_ptr_1[13] = __uint_as_float((packed_w_ptr[25] >> (uint)0));
    w_ptr_1[14] = __uint_as_float((packed_w_ptr[26] >> (uint)0));
    w_ptr_1[15] = __uint_as_float((packed_w_ptr[27] >> (uint)0));
    #pragma unroll
    for (int row_2 = 0; row_2 < 2; ++row_2) {
      dlight_load16((&(x_ptr_2[0])), (&(x_ptr[(((row_2 * 100) + ((((int)threadIdx.x) & 7) * 8)) + 64)])), ((((int)threadIdx.x) & 7) < 5));
      #pragma unroll
      for (int column_2 = 0; column_2 < 4; ++column_2) {
        accumulator_ptr[((row_2 * 4) + column_2)] = (accumulator_ptr[((row_2 * 4) + column_2)] + (__uint_as_float((x_ptr_2[0] >> (uint)0)) * w_ptr_1[(column_2 * 4)]));
        accumulator_ptr[((row_2 * 4) + column_2)] = (accumulator_ptr[((row_2 * 4) + column_2)] + (__uint_as_float((x_ptr_2[1] >> (uint)0)) * w_ptr_1[((column_2 * 4) + 1)]));
        accumulator_ptr[((row_2 * 4) + column_2)] = (accumulator_ptr[((row_2 * 4) + column_2)] + (__uint_as_float((x_ptr_2[2] >> (uint)0)) * w_ptr_1[((column_2 * 4) + 2)]));
        accumulator_ptr[((row_2 * 4) + column_2)] = (accumulator_ptr[((row_2 * 4) + column_2)] + (__uint_as_float((x_ptr_2[3] >> (uint)0)) * w_ptr_1[((column_2 * 4) + 3)]));
      }
    }
    w_ptr_1[0] = __uint_as_float((packed_w_ptr[4] >> (uint)0));
    w_ptr_1[1] = __uint_as_float((packed_w_ptr[5] >> (uint)0));
    w_ptr_1[2] = __uint_as_float((packed_w_ptr[6] >> (uint)0));
    w_ptr_1[3] = __uint_as_float((packed_w_ptr[7] >> (uint)0));
    w_ptr_1[4] = __uint_as_float((packed_w_ptr[12] >> (uint)0));
    w_ptr_1[5] = __uint_as_float((packed_w_ptr[13] >> (uint)0));
    w_ptr_1[6] = __uint_as_float((packed_w_ptr[14] >> (uint)0));
    w_ptr_1[7] = __uint_as_float((packed_w_ptr[15] >> (uint)0));
    w_ptr_1[8] = __uint_as_float((packed_w_ptr[20] >> (uint)0));
    w_ptr_1[9] = __uint_as_float((packed_w_ptr[21] >> (uint)0));
    w_ptr_1[10] = __uint_as_float((packed_w_ptr[22] >> (uint)0));
    w_ptr_1[11] = __uint_as_float((packed_w_ptr[23] >> (uint)0));
    w_ptr_1[12] = __uint_as_float((packed_w_ptr[28] >> (uint)0));
    w_ptr_1[13] = __uint_as_float((packed_w_ptr[29] >> (uint)0));
    w_ptr_1[14] = __uint_as_float((packed_w_ptr[30] >> (uint)0));
    w_ptr_1[15] = __uint_as_float((packed_w_ptr[31] >> (uint)0));
    #pragma unroll
    for (int row_3 = 0; row_3 < 2; ++row_3) {
      dlight_load16((&(x_ptr_2[0])), (&(x_ptr[(((row_3 * 100) + ((((int)threadIdx.x) & 7) * 8)) + 68)])), ((((int)threadIdx.x) & 7) < 4));
      #pragma unroll
      for (int column_3 = 0; column_3 < 4; ++column_3) {
        accumulator_ptr[((row_3 * 4) + column_3)] = (accumulator_ptr[((row_3 * 4) + column_3)] + (__uint_as_float((x_ptr_2[0] >> (uint)0)) * w_ptr_1[(column_3 * 4)]));
        accumulator_ptr[((row_3 * 4) + column_3)] = (accumulator_ptr[((row_3 * 4) + column_3)] + (__uint_as_float((x_ptr_2[1] >> (uint)0)) * w_ptr_1[((column_3 * 4) + 1)]));
        accumulator_ptr[((row_3 * 4) + column_3)] = (accumulator_ptr[((row_3 * 4) + column_3)] + (__uint_as_float((x_ptr_2[2] >> (uint)0)) * w_ptr_1[((column_3 * 4) + 2)]));
        accumulator_ptr[((row_3 * 4) + column_3)] = (accumulator_ptr[((row_3 * 4) + column_3)] + (__uint_as_float((x_ptr_2[3] >> (uint)0)) * w_ptr_1[((column_3 * 4) + 3)]));
      }
    }
  }
  #pragma unroll
  for (int row_4 = 0; row_4 < 2; ++row_4) {
    accumulator_ptr[(row_4 * 4)] = (accumulator_ptr[(row_4 * 4)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[(row_4 * 4)], 1));
    accumulator_ptr[((row_4 * 4) + 1)] = (accumulator_ptr[((row_4 * 4) + 1)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 1)], 1));
    accumulator_ptr[((row_4 * 4) + 2)] = (accumulator_ptr[((row_4 * 4) + 2)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 2)], 1));
    accumulator_ptr[((row_4 * 4) + 3)] = (accumulator_ptr[((row_4 * 4) + 3)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 3)], 1));
    accumulator_ptr[(row_4 * 4)] = (accumulator_ptr[(row_4 * 4)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[(row_4 * 4)], 2));
    accumulator_ptr[((row_4 * 4) + 1)] = (accumulator_ptr[((row_4 * 4) + 1)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 1)], 2));
    accumulator_ptr[((row_4 * 4) + 2)] = (accumulator_ptr[((row_4 * 4) + 2)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 2)], 2));
    accumulator_ptr[((row_4 * 4) + 3)] = (accumulator_ptr[((row_4 * 4) + 3)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 3)], 2));
    accumulator_ptr[(row_4 * 4)] = (accumulator_ptr[(row_4 * 4)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[(row_4 * 4)], 4));
    accumulator_ptr[((row_4 * 4) + 1)] = (accumulator_ptr[((row_4 * 4) + 1)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 1)], 4));
    accumulator_ptr[((row_4 * 4) + 2)] = (accumulator_ptr[((row_4 * 4) + 2)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 2)], 4));
    accumulator_ptr[((row_4 * 4) + 3)] = (accumulator_ptr[((row_4 * 4) + 3)] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[((row_4 * 4) + 3)], 4));
    if ((((int)threadIdx.x) & 7) < 1) {
      partial_ptr[0] = accumulator_ptr[(row_4 * 4)];
      partial_ptr[1] = accumulator_ptr[((row_4 * 4) + 1)];
      partial_ptr[2] = accumulator_ptr[((row_4 * 4) + 2)];
      partial_ptr[3] = accumulator_ptr[((row_4 * 4) + 3)];
      by_part_ptr[(((((int)threadIdx.y) * 8) + (row_4 * 4)) + (((int)threadIdx.x) >> 3))] = *(float4*)(partial_ptr + 0);
    }
  }
  __syncthreads();
  if (((((int)threadIdx.y) * 4) + (((int)threadIdx.x) >> 3)) < 1) {
    totals_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    for (int part = 0; part < 2; ++part) {
      float4 __1;
        float4 v_ = *(float4*)(totals_ptr + 0);
        float4 v__1 = by_part_ptr[(((((int)threadIdx.y) * 32) + (part * 8)) + ((int)threadIdx.x))];
        __1.x = (v_.x+v__1.x);
        __1.y = (v_.y+v__1.y);
        __1.z = (v_.z+v__1.z);
        __1.w = (v_.w+v__1.w);
      *(float4*)(totals_ptr + 0) = __1;
    }
    results_ptr[0] = totals_ptr[0];
    results_ptr[1] = totals_ptr[1];
    results_ptr[2] = totals_ptr[2];
    results_ptr[3] = totals_ptr[3];
    *(float4*)(NT_matmul_ptr + ((((((int)threadIdx.y) * 1024) + ((((int)threadIdx.x) >> 2) * 128)) + (((int)blockIdx.x) * 16)) + ((((int)threadIdx.x) & 3) * 4))) = *(float4*)(results_ptr + 0);
  }
}

