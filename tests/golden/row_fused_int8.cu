__device__ __forceinline__ int dlight_dp4a(unsigned a0, unsigned a1, unsigned a2) {
  int result;
  asm("dp4a.u32.s32 %0, %1, %2, %3;" : "=r"(result) : "r"(a0), "r"(a1), "r"(a2));
  return result;
}
__device__ __forceinline__ void dlight_load16(unsigned* into, const void* from, bool exists) {
  uint4 value = {};
  if (exists) value = __ldg((const uint4*)from);
  into[0] = value.x;
  into[1] = value.y;
  into[2] = value.z;
  into[3] = value.w;
}
__device__ __forceinline__ void dlight_load2(unsigned* into, const void* from, bool exists) {
  unsigned short value = {};
  if (exists) value = __ldg((const unsigned short*)from);
  into[0] = value;
}
extern "C" __global__ void __launch_bounds__(64) main_kernel(uint4* __restrict__ quantized_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(32) main_kernel_1(half* __restrict__ NT_matmul_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, uint4* __restrict__ quantized_ptr);
extern "C" __global__ void __launch_bounds__(64) main_kernel(uint4* __restrict__ quantized_ptr, half* __restrict__ x_ptr) {
  alignas(64) bool is_active_ptr[1];
  alignas(64) float values_ptr[32];
  alignas(64) bool is_inside_ptr[1];
  alignas(64) uint largest_ptr[1];
  alignas(64) float step_ptr[1];
  alignas(64) uint record_ptr[12];
  alignas(64) float inverse_ptr[1];
  alignas(64) int codes_ptr[32];
  alignas(64) int sum_ptr[1];
  is_active_ptr[0] = (((int)threadIdx.x) < 16);
  if (is_active_ptr[0]) {
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval;
    if (is_inside_ptr[0]) {
      condval = ((float)x_ptr[min((((int)threadIdx.x) * 32), 255)]);
    } else {
      condval = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[0] = condval;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_1;
    if (is_inside_ptr[0]) {
      condval_1 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 1), 255)]);
    } else {
      condval_1 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[1] = condval_1;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_2;
    if (is_inside_ptr[0]) {
      condval_2 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 2), 255)]);
    } else {
      condval_2 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[2] = condval_2;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_3;
    if (is_inside_ptr[0]) {
      condval_3 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 3), 255)]);
    } else {
      condval_3 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[3] = condval_3;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_4;
    if (is_inside_ptr[0]) {
      condval_4 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 4), 255)]);
    } else {
      condval_4 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[4] = condval_4;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_5;
    if (is_inside_ptr[0]) {
      condval_5 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 5), 255)]);
    } else {
      condval_5 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[5] = condval_5;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_6;
    if (is_inside_ptr[0]) {
      condval_6 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 6), 255)]);
    } else {
      condval_6 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[6] = condval_6;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_7;
    if (is_inside_ptr[0]) {
      condval_7 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 7), 255)]);
    } else {
      condval_7 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[7] = condval_7;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_8;
    if (is_inside_ptr[0]) {
      condval_8 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 8), 255)]);
    } else {
      condval_8 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[8] = condval_8;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_9;
    if (is_inside_ptr[0]) {
      condval_9 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 9), 255)]);
    } else {
      condval_9 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[9] = condval_9;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_10;
    if (is_inside_ptr[0]) {
      condval_10 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 10), 255)]);
    } else {
      condval_10 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[10] = condval_10;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_11;
    if (is_inside_ptr[0]) {
      condval_11 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 11), 255)]);
    } else {
      condval_11 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[11] = condval_11;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_12;
    if (is_inside_ptr[0]) {
      condval_12 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 12), 255)]);
    } else {
      condval_12 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[12] = condval_12;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_13;
    if (is_inside_ptr[0]) {
      condval_13 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 13), 255)]);
    } else {
      condval_13 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[13] = condval_13;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_14;
    if (is_inside_ptr[0]) {
      condval_14 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 14), 255)]);
    } else {
      condval_14 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[14] = condval_14;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_15;
    if (is_inside_ptr[0]) {
      condval_15 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 15), 255)]);
    } else {
      condval_15 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[15] = condval_15;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_16;
    if (is_inside_ptr[0]) {
      condval_16 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 16), 255)]);
    } else {
      condval_16 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[16] = condval_16;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_17;
    if (is_inside_ptr[0]) {
      condval_17 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 17), 255)]);
    } else {
      condval_17 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[17] = condval_17;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_18;
    if (is_inside_ptr[0]) {
      condval_18 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 18), 255)]);
    } else {
      condval_18 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[18] = condval_18;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_19;
    if (is_inside_ptr[0]) {
      condval_19 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 19), 255)]);
    } else {
      condval_19 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[19] = condval_19;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_20;
    if (is_inside_ptr[0]) {
      condval_20 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 20), 255)]);
    } else {
      condval_20 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[20] = condval_20;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_21;
    if (is_inside_ptr[0]) {
      condval_21 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 21), 255)]);
    } else {
      condval_21 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[21] = condval_21;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_22;
    if (is_inside_ptr[0]) {
      condval_22 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 22), 255)]);
    } else {
      condval_22 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[22] = condval_22;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_23;
    if (is_inside_ptr[0]) {
      condval_23 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 23), 255)]);
    } else {
      condval_23 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[23] = condval_23;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_24;
    if (is_inside_ptr[0]) {
      condval_24 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 24), 255)]);
    } else {
      condval_24 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[24] = condval_24;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_25;
    if (is_inside_ptr[0]) {
      condval_25 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 25), 255)]);
    } else {
      condval_25 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[25] = condval_25;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_26;
    if (is_inside_ptr[0]) {
      condval_26 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 26), 255)]);
    } else {
      condval_26 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[26] = condval_26;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_27;
    if (is_inside_ptr[0]) {
      condval_27 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 27), 255)]);
    } else {
      condval_27 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[27] = condval_27;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_28;
    if (is_inside_ptr[0]) {
      condval_28 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 28), 255)]);
    } else {
      condval_28 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[28] = condval_28;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_29;
    if (is_inside_ptr[0]) {
      condval_29 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 29), 255)]);
    } else {
      condval_29 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[29] = condval_29;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_30;
    if (is_inside_ptr[0]) {
      condval_30 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 30), 255)]);
    } else {
      condval_30 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[30] = condval_30;
    is_inside_ptr[0] = (((int)threadIdx.x) < 8);
    float condval_31;
    if (is_inside_ptr[0]) {
      condval_31 = ((float)x_ptr[min(((((int)threadIdx.x) * 32) + 31), 255)]);
    } else {
      condval_31 = 0x0p+0f/*0.000000e+00*/;
    }
    values_ptr[31] = condval_31;
    largest_ptr[0] = (uint)0;
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[0]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[1]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[2]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[3]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[4]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[5]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[6]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[7]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[8]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[9]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[10]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[11]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[12]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[13]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[14]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[15]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[16]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[17]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[18]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[19]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[20]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[21]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[22]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[23]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[24]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[25]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[26]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[27]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[28]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[29]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[30]) & (uint)2147483647));
    largest_ptr[0] = max(largest_ptr[0], (__float_as_uint(values_ptr[31]) & (uint)2147483647));
    step_ptr[0] = (__uint_as_float(largest_ptr[0]) / 0x1.fcp+6f/*1.270000e+02*/);
    record_ptr[0] = (uint)0;
    record_ptr[1] = (uint)0;
    record_ptr[2] = (uint)0;
    record_ptr[3] = (uint)0;
    record_ptr[4] = (uint)0;
    record_ptr[5] = (uint)0;
    record_ptr[6] = (uint)0;
    record_ptr[7] = (uint)0;
    record_ptr[8] = (uint)0;
    record_ptr[9] = (uint)0;
    record_ptr[10] = (uint)0;
    record_ptr[11] = (uint)0;
    inverse_ptr[0] = (0x1p+0f/*1.000000e+00*/ / max(step_ptr[0], 0x1p-126f/*1.175494e-38*/));
    codes_ptr[0] = __float2int_rn((values_ptr[0] * inverse_ptr[0]));
    codes_ptr[1] = __float2int_rn((values_ptr[1] * inverse_ptr[0]));
    codes_ptr[2] = __float2int_rn((values_ptr[2] * inverse_ptr[0]));
    codes_ptr[3] = __float2int_rn((values_ptr[3] * inverse_ptr[0]));
    codes_ptr[4] = __float2int_rn((values_ptr[4] * inverse_ptr[0]));
    codes_ptr[5] = __float2int_rn((values_ptr[5] * inverse_ptr[0]));
    codes_ptr[6] = __float2int_rn((values_ptr[6] * inverse_ptr[0]));
    codes_ptr[7] = __float2int_rn((values_ptr[7] * inverse_ptr[0]));
    codes_ptr[8] = __float2int_rn((values_ptr[8] * inverse_ptr[0]));
    codes_ptr[9] = __float2int_rn((values_ptr[9] * inverse_ptr[0]));
    codes_ptr[10] = __float2int_rn((values_ptr[10] * inverse_ptr[0]));
    codes_ptr[11] = __float2int_rn((values_ptr[11] * inverse_ptr[0]));
    codes_ptr[12] = __float2int_rn((values_ptr[12] * inverse_ptr[0]));
    codes_ptr[13] = __float2int_rn((values_ptr[13] * inverse_ptr[0]));
    codes_ptr[14] = __float2int_rn((values_ptr[14] * inverse_ptr[0]));
    codes_ptr[15] = __float2int_rn((values_ptr[15] * inverse_ptr[0]));
    codes_ptr[16] = __float2int_rn((values_ptr[16] * inverse_ptr[0]));
    codes_ptr[17] = __float2int_rn((values_ptr[17] * inverse_ptr[0]));
    codes_ptr[18] = __float2int_rn((values_ptr[18] * inverse_ptr[0]));
    codes_ptr[19] = __float2int_rn((values_ptr[19] * inverse_ptr[0]));
    codes_ptr[20] = __float2int_rn((values_ptr[20] * inverse_ptr[0]));
    codes_ptr[21] = __float2int_rn((values_ptr[21] * inverse_ptr[0]));
    codes_ptr[22] = __float2int_rn((values_ptr[22] * inverse_ptr[0]));
    codes_ptr[23] = __float2int_rn((values_ptr[23] * inverse_ptr[0]));
    codes_ptr[24] = __float2int_rn((values_ptr[24] * inverse_ptr[0]));
    codes_ptr[25] = __float2int_rn((values_ptr[25] * inverse_ptr[0]));
    codes_ptr[26] = __float2int_rn((values_ptr[26] * inverse_ptr[0]));
    codes_ptr[27] = __float2int_rn((values_ptr[27] * inverse_ptr[0]));
    codes_ptr[28] = __float2int_rn((values_ptr[28] * inverse_ptr[0]));
    codes_ptr[29] = __float2int_rn((values_ptr[29] * inverse_ptr[0]));
    codes_ptr[30] = __float2int_rn((values_ptr[30] * inverse_ptr[0]));
    codes_ptr[31] = __float2int_rn((values_ptr[31] * inverse_ptr[0]));
    sum_ptr[0] = ((((((((((((((((((((((((((((((((0 - (codes_ptr[0] * 7)) - (codes_ptr[1] * 7)) - (codes_ptr[2] * 7)) - (codes_ptr[3] * 7)) - (codes_ptr[4] * 7)) - (codes_ptr[5] * 7)) - (codes_ptr[6] * 7)) - (codes_ptr[7] * 7)) - (codes_ptr[8] * 7)) - (codes_ptr[9] * 7)) - (codes_ptr[10] * 7)) - (codes_ptr[11] * 7)) - (codes_ptr[12] * 7)) - (codes_ptr[13] * 7)) - (codes_ptr[14] * 7)) - (codes_ptr[15] * 7)) - (codes_ptr[16] * 7)) - (codes_ptr[17] * 7)) - (codes_ptr[18] * 7)) - (codes_ptr[19] * 7)) - (codes_ptr[20] * 7)) - (codes_ptr[21] * 7)) - (codes_ptr[22] * 7)) - (codes_ptr[23] * 7)) - (codes_ptr[24] * 7)) - (codes_ptr[25] * 7)) - (codes_ptr[26] * 7)) - (codes_ptr[27] * 7)) - (codes_ptr[28] * 7)) - (codes_ptr[29] * 7)) - (codes_ptr[30] * 7)) - (codes_ptr[31] * 7));
    record_ptr[0] = (((((((uint)codes_ptr[0]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[2]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[4]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[6]) & (uint)255) << (uint)24));
    record_ptr[1] = (((((((uint)codes_ptr[1]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[3]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[5]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[7]) & (uint)255) << (uint)24));
    record_ptr[2] = (((((((uint)codes_ptr[8]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[10]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[12]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[14]) & (uint)255) << (uint)24));
    record_ptr[3] = (((((((uint)codes_ptr[9]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[11]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[13]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[15]) & (uint)255) << (uint)24));
    record_ptr[4] = (((((((uint)codes_ptr[16]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[18]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[20]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[22]) & (uint)255) << (uint)24));
    record_ptr[5] = (((((((uint)codes_ptr[17]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[19]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[21]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[23]) & (uint)255) << (uint)24));
    record_ptr[6] = (((((((uint)codes_ptr[24]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[26]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[28]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[30]) & (uint)255) << (uint)24));
    record_ptr[7] = (((((((uint)codes_ptr[25]) & (uint)255) << (uint)0) | ((((uint)codes_ptr[27]) & (uint)255) << (uint)8)) | ((((uint)codes_ptr[29]) & (uint)255) << (uint)16)) | ((((uint)codes_ptr[31]) & (uint)255) << (uint)24));
    record_ptr[8] = __float_as_uint(step_ptr[0]);
    record_ptr[9] = ((uint)sum_ptr[0]);
    quantized_ptr[(((int)threadIdx.x) * 3)] = *(uint4*)(record_ptr + 0);
    quantized_ptr[((((int)threadIdx.x) * 3) + 1)] = *(uint4*)(record_ptr + 4);
    quantized_ptr[((((int)threadIdx.x) * 3) + 2)] = *(uint4*)(record_ptr + 8);
  }
}

extern "C" __global__ void __launch_bounds__(32) main_kernel_1(half* __restrict__ NT_matmul_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr, uint4* __restrict__ quantized_ptr) {
  alignas(64) float accumulator_ptr[4];
  alignas(64) uint packed_w_ptr[20];
  alignas(64) uint codes_ptr[1];
  alignas(64) uint codes_ptr_1[1];
  alignas(64) uint codes_ptr_2[1];
  alignas(64) uint codes_ptr_3[1];
  alignas(64) uint codes_ptr_4[1];
  alignas(64) uint codes_ptr_5[1];
  alignas(64) uint codes_ptr_6[1];
  alignas(64) uint codes_ptr_7[1];
  alignas(64) float scale_ptr[1];
  alignas(64) uint codes_ptr_8[1];
  alignas(64) uint codes_ptr_9[1];
  alignas(64) uint codes_ptr_10[1];
  alignas(64) uint codes_ptr_11[1];
  alignas(64) uint codes_ptr_12[1];
  alignas(64) uint codes_ptr_13[1];
  alignas(64) uint codes_ptr_14[1];
  alignas(64) uint codes_ptr_15[1];
  alignas(64) float scale_ptr_1[1];
  alignas(64) uint codes_ptr_16[1];
  alignas(64) uint codes_ptr_17[1];
  alignas(64) uint codes_ptr_18[1];
  alignas(64) uint codes_ptr_19[1];
  alignas(64) uint codes_ptr_20[1];
  alignas(64) uint codes_ptr_21[1];
  alignas(64) uint codes_ptr_22[1];
  alignas(64) uint codes_ptr_23[1];
  alignas(64) float scale_ptr_2[1];
  alignas(64) uint codes_ptr_24[1];
  alignas(64) uint codes_ptr_25[1];
  alignas(64) uint codes_ptr_26[1];
  alignas(64) uint codes_ptr_27[1];
  alignas(64) uint codes_ptr_28[1];
  alignas(64) uint codes_ptr_29[1];
  alignas(64) uint codes_ptr_30[1];
  alignas(64) uint codes_ptr_31[1];
  alignas(64) float scale_ptr_3[1];
  alignas(64) uint record_ptr[12];
  __shared__ alignas(64) float4 by_part_ptr[4];
  alignas(64) float partial_ptr[4];
  alignas(64) float totals_ptr[4];
  alignas(64) half results_ptr[4];
  accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[2] = 0x0p+0f/*0.000000e+00*/;
  accumulator_ptr[3] = 0x0p+0f/*0.000000e+00*/;
  #pragma unroll 1
  for (int iteration = 0; iteration < 1; ++iteration) {
    #pragma unroll
    for (int stage = 0; stage < 1; ++stage) {
      dlight_load16((&(packed_w_ptr[0])), (&(q_weight_ptr[(((((int)blockIdx.x) * 512) + ((((int)threadIdx.x) >> 3) * 128)) + ((((int)threadIdx.x) & 7) * 4))])), (bool)1);
      dlight_load16((&(packed_w_ptr[4])), (&(q_weight_ptr[((((((int)blockIdx.x) * 512) + ((((int)threadIdx.x) >> 3) * 128)) + ((((int)threadIdx.x) & 7) * 4)) + 32)])), (bool)1);
      dlight_load16((&(packed_w_ptr[8])), (&(q_weight_ptr[((((((int)blockIdx.x) * 512) + ((((int)threadIdx.x) >> 3) * 128)) + ((((int)threadIdx.x) & 7) * 4)) + 64)])), (bool)1);
      dlight_load16((&(packed_w_ptr[12])), (&(q_weight_ptr[((((((int)blockIdx.x) * 512) + ((((int)threadIdx.x) >> 3) * 128)) + ((((int)threadIdx.x) & 7) * 4)) + 96)])), (bool)1);
      dlight_load2((&(packed_w_ptr[16])), (&(q_scale_ptr[(((((int)blockIdx.x) * 128) + ((((int)threadIdx.x) >> 3) * 32)) + (((int)threadIdx.x) & 7))])), (bool)1);
      dlight_load2((&(packed_w_ptr[17])), (&(q_scale_ptr[((((((int)blockIdx.x) * 128) + ((((int)threadIdx.x) >> 3) * 32)) + (((int)threadIdx.x) & 7)) + 8)])), (bool)1);
      dlight_load2((&(packed_w_ptr[18])), (&(q_scale_ptr[((((((int)blockIdx.x) * 128) + ((((int)threadIdx.x) >> 3) * 32)) + (((int)threadIdx.x) & 7)) + 16)])), (bool)1);
      dlight_load2((&(packed_w_ptr[19])), (&(q_scale_ptr[((((((int)blockIdx.x) * 128) + ((((int)threadIdx.x) >> 3) * 32)) + (((int)threadIdx.x) & 7)) + 24)])), (bool)1);
      codes_ptr[0] = (packed_w_ptr[0] & (uint)252645135);
      codes_ptr_1[0] = ((packed_w_ptr[0] >> (uint)4) & (uint)252645135);
      codes_ptr_2[0] = (packed_w_ptr[1] & (uint)252645135);
      codes_ptr_3[0] = ((packed_w_ptr[1] >> (uint)4) & (uint)252645135);
      codes_ptr_4[0] = (packed_w_ptr[2] & (uint)252645135);
      codes_ptr_5[0] = ((packed_w_ptr[2] >> (uint)4) & (uint)252645135);
      codes_ptr_6[0] = (packed_w_ptr[3] & (uint)252645135);
      codes_ptr_7[0] = ((packed_w_ptr[3] >> (uint)4) & (uint)252645135);
      scale_ptr[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))));
      codes_ptr_8[0] = (packed_w_ptr[4] & (uint)252645135);
      codes_ptr_9[0] = ((packed_w_ptr[4] >> (uint)4) & (uint)252645135);
      codes_ptr_10[0] = (packed_w_ptr[5] & (uint)252645135);
      codes_ptr_11[0] = ((packed_w_ptr[5] >> (uint)4) & (uint)252645135);
      codes_ptr_12[0] = (packed_w_ptr[6] & (uint)252645135);
      codes_ptr_13[0] = ((packed_w_ptr[6] >> (uint)4) & (uint)252645135);
      codes_ptr_14[0] = (packed_w_ptr[7] & (uint)252645135);
      codes_ptr_15[0] = ((packed_w_ptr[7] >> (uint)4) & (uint)252645135);
      scale_ptr_1[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))));
      codes_ptr_16[0] = (packed_w_ptr[8] & (uint)252645135);
      codes_ptr_17[0] = ((packed_w_ptr[8] >> (uint)4) & (uint)252645135);
      codes_ptr_18[0] = (packed_w_ptr[9] & (uint)252645135);
      codes_ptr_19[0] = ((packed_w_ptr[9] >> (uint)4) & (uint)252645135);
      codes_ptr_20[0] = (packed_w_ptr[10] & (uint)252645135);
      codes_ptr_21[0] = ((packed_w_ptr[10] >> (uint)4) & (uint)252645135);
      codes_ptr_22[0] = (packed_w_ptr[11] & (uint)252645135);
      codes_ptr_23[0] = ((packed_w_ptr[11] >> (uint)4) & (uint)252645135);
      scale_ptr_2[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))));
      codes_ptr_24[0] = (packed_w_ptr[12] & (uint)252645135);
      codes_ptr_25[0] = ((packed_w_ptr[12] >> (uint)4) & (uint)252645135);
      codes_ptr_26[0] = (packed_w_ptr[13] & (uint)252645135);
      codes_ptr_27[0] = ((packed_w_ptr[13] >> (uint)4) & (uint)252645135);
      codes_ptr_28[0] = (packed_w_ptr[14] & (uint)252645135);
      codes_ptr_29[0] = ((packed_w_ptr[14] >> (uint)4) & (uint)252645135);
      codes_ptr_30[0] = (packed_w_ptr[15] & (uint)252645135);
      codes_ptr_31[0] = ((packed_w_ptr[15] >> (uint)4) & (uint)252645135);
      scale_ptr_3[0] = ((float)__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))));
      #pragma unroll
      for (int row = 0; row < 1; ++row) {
        *(uint4*)(record_ptr + 0) = quantized_ptr[((((int)threadIdx.x) & 7) * 3)];
        *(uint4*)(record_ptr + 4) = quantized_ptr[(((((int)threadIdx.x) & 7) * 3) + 1)];
        *(uint4*)(record_ptr + 8) = quantized_ptr[(((((int)threadIdx.x) & 7) * 3) + 2)];
        accumulator_ptr[0] = (accumulator_ptr[0] + ((((float)dlight_dp4a(codes_ptr_7[0], record_ptr[7], dlight_dp4a(codes_ptr_6[0], record_ptr[6], dlight_dp4a(codes_ptr_5[0], record_ptr[5], dlight_dp4a(codes_ptr_4[0], record_ptr[4], dlight_dp4a(codes_ptr_3[0], record_ptr[3], dlight_dp4a(codes_ptr_2[0], record_ptr[2], dlight_dp4a(codes_ptr_1[0], record_ptr[1], dlight_dp4a(codes_ptr[0], record_ptr[0], ((int)record_ptr[9])))))))))) * __uint_as_float(record_ptr[8])) * scale_ptr[0]));
        accumulator_ptr[1] = (accumulator_ptr[1] + ((((float)dlight_dp4a(codes_ptr_15[0], record_ptr[7], dlight_dp4a(codes_ptr_14[0], record_ptr[6], dlight_dp4a(codes_ptr_13[0], record_ptr[5], dlight_dp4a(codes_ptr_12[0], record_ptr[4], dlight_dp4a(codes_ptr_11[0], record_ptr[3], dlight_dp4a(codes_ptr_10[0], record_ptr[2], dlight_dp4a(codes_ptr_9[0], record_ptr[1], dlight_dp4a(codes_ptr_8[0], record_ptr[0], ((int)record_ptr[9])))))))))) * __uint_as_float(record_ptr[8])) * scale_ptr_1[0]));
        accumulator_ptr[2] = (accumulator_ptr[2] + ((((float)dlight_dp4a(codes_ptr_23[0], record_ptr[7], dlight_dp4a(codes_ptr_22[0], record_ptr[6], dlight_dp4a(codes_ptr_21[0], record_ptr[5], dlight_dp4a(codes_ptr_20[0], record_ptr[4], dlight_dp4a(codes_ptr_19[0], record_ptr[3], dlight_dp4a(codes_ptr_18[0], record_ptr[2], dlight_dp4a(codes_ptr_17[0], record_ptr[1], dlight_dp4a(codes_ptr_16[0], record_ptr[0], ((int)record_ptr[9])))))))))) * __uint_as_float(record_ptr[8])) * scale_ptr_2[0]));
        accumulator_ptr[3] = (accumulator_ptr[3] + ((((float)dlight_dp4a(codes_ptr_31[0], record_ptr[7], dlight_dp4a(codes_ptr_30[0], record_ptr[6], dlight_dp4a(codes_ptr_29[0], record_ptr[5], dlight_dp4a(codes_ptr_28[0], record_ptr[4], dlight_dp4a(codes_ptr_27[0], record_ptr[3], dlight_dp4a(codes_ptr_26[0], record_ptr[2], dlight_dp4a(codes_ptr_25[0], record_ptr[1], dlight_dp4a(codes_ptr_24[0], record_ptr[0], ((int)record_ptr[9])))))))))) * __uint_as_float(record_ptr[8])) * scale_ptr_3[0]));
      }
    }
  }
  #pragma unroll
  for (int row_1 = 0; row_1 < 1; ++row_1) {
    accumulator_ptr[0] = (accumulator_ptr[0] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[0], 1));
    accumulator_ptr[1] = (accumulator_ptr[1] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[1], 1));
    accumulator_ptr[2] = (accumulator_ptr[2] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[2], 1));
    accumulator_ptr[3] = (accumulator_ptr[3] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[3], 1));
    accumulator_ptr[0] = (accumulator_ptr[0] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[0], 2));
    accumulator_ptr[1] = (accumulator_ptr[1] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[1], 2));
    accumulator_ptr[2] = (accumulator_ptr[2] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[2], 2));
    accumulator_ptr[3] = (accumulator_ptr[3] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[3], 2));
    accumulator_ptr[0] = (accumulator_ptr[0] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[0], 4));
    accumulator_ptr[1] = (accumulator_ptr[1] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[1], 4));
    accumulator_ptr[2] = (accumulator_ptr[2] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[2], 4));
    accumulator_ptr[3] = (accumulator_ptr[3] + __shfl_xor_sync((uint)4294967295, accumulator_ptr[3], 4));
    if ((((int)threadIdx.x) & 7) < 1) {
      partial_ptr[0] = accumulator_ptr[0];
      partial_ptr[1] = accumulator_ptr[1];
      partial_ptr[2] = accumulator_ptr[2];
      partial_ptr[3] = accumulator_ptr[3];
      by_part_ptr[(((int)threadIdx.x) >> 3)] = *(float4*)(partial_ptr + 0);
    }
  }
  __syncthreads();
  if (((int)threadIdx.x) < 4) {
    totals_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    totals_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    float4 __1;
      float4 v_ = *(float4*)(totals_ptr + 0);
      float4 v__1 = by_part_ptr[((int)threadIdx.x)];
      __1.x = (v_.x+v__1.x);
      __1.y = (v_.y+v__1.y);
      __1.z = (v_.z+v__1.z);
      __1.w = (v_.w+v__1.w);
    *(float4*)(totals_ptr + 0) = __1;
    results_ptr[0] = ((half)totals_ptr[0]);
    results_ptr[1] = ((half)totals_ptr[1]);
    results_ptr[2] = ((half)totals_ptr[2]);
    results_ptr[3] = ((half)totals_ptr[3]);
    *(half4*)(NT_matmul_ptr + ((((int)blockIdx.x) * 16) + (((int)threadIdx.x) * 4))) = *(half4*)(results_ptr + 0);
  }
}

