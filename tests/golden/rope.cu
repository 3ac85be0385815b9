__device__ __forceinline__ float dlight_pow(float x, float y) {
  if (y == 2.f) return x * x;
  if (y == 3.f) return x * x * x;
  if (y == 4.f) return (x * x) * (x * x);
  float size = y == 0.f || fabsf(x) == 1.f ? 1.f : __powf(fabsf(x), y);
  if (y != truncf(y)) return x < 0.f && isfinite(x) ? __uint_as_float(0x7fffffff) : size;
  return y == 2.f * truncf(0.5f * y) ? size : copysignf(size, x);
}
extern "C" __global__ void __launch_bounds__(32) main_kernel(half* __restrict__ k_ptr, int* __restrict__ position_map_ptr, half* __restrict__ q_ptr, half* __restrict__ qkv_ptr, half* __restrict__ v_ptr, int64_t apply_rope, int position_map_elem_offset, int seq_len);
extern "C" __global__ void __launch_bounds__(32) main_kernel(half* __restrict__ k_ptr, int* __restrict__ position_map_ptr, half* __restrict__ q_ptr, half* __restrict__ qkv_ptr, half* __restrict__ v_ptr, int64_t apply_rope, int position_map_elem_offset, int seq_len) {
  alignas(64) int head_ptr[1];
  alignas(64) int vector_ptr[1];
  alignas(64) int first_ptr[1];
  alignas(64) half x_ptr[16];
  alignas(64) int turns_ptr[1];
  alignas(64) int turn_ptr[1];
  __shared__ alignas(64) float factors_ptr[16];
  alignas(64) int angle_ptr[1];
  alignas(64) int d_ptr[1];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int head_ptr_1[1];
  alignas(64) int vector_ptr_1[1];
  alignas(64) int first_ptr_1[1];
  alignas(64) int second_ptr[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) float cos_ptr[4];
  alignas(64) float sin_ptr[4];
  alignas(64) float x_ptr_1[1];
  alignas(64) float x_ptr_2[1];
  alignas(64) float cos_ptr_1[4];
  alignas(64) float sin_ptr_1[4];
  alignas(64) float x_ptr_3[1];
  alignas(64) float x_ptr_4[1];
  head_ptr[0] = (min(((int)threadIdx.x), 15) >> 1);
  vector_ptr[0] = (min(((int)threadIdx.x), 15) & 1);
  int condval;
  if (vector_ptr[0] < 1) {
    condval = vector_ptr[0];
  } else {
    condval = (vector_ptr[0] * 2);
  }
  first_ptr[0] = condval;
  int condval_1;
  if (vector_ptr[0] < 1) {
    condval_1 = (vector_ptr[0] + 1);
  } else {
    condval_1 = ((vector_ptr[0] * 2) + 1);
  }
  vector_ptr[0] = condval_1;
  *(uint4*)(x_ptr + 0) = *(uint4*)(qkv_ptr + (((((int)blockIdx.x) * 256) + (head_ptr[0] * 32)) + (first_ptr[0] * 8)));
  *(uint4*)(x_ptr + 8) = *(uint4*)(qkv_ptr + (((((int)blockIdx.x) * 256) + (head_ptr[0] * 32)) + (vector_ptr[0] * 8)));
  turns_ptr[0] = (((int64_t)0 < apply_rope) ? ((39 - ((int)threadIdx.x)) >> 5) : 0);
  turn_ptr[0] = 0;
  #pragma unroll 1
  while (1) {
    if (!((turn_ptr[0] < turns_ptr[0]))) { break; }
    angle_ptr[0] = ((turn_ptr[0] * 32) + ((int)threadIdx.x));
    d_ptr[0] = angle_ptr[0];
    factors_ptr[angle_ptr[0]] = cosf(((((float)position_map_ptr[(((int)blockIdx.x) + position_map_elem_offset)]) * 0x1p-1f/*5.000000e-01*/) / dlight_pow(0x1.86ap+15f/*5.000000e+04*/, (((float)((d_ptr[0] & 7) * 2)) / 0x1p+4f/*1.600000e+01*/))));
    factors_ptr[(angle_ptr[0] + 8)] = sinf(((((float)position_map_ptr[(((int)blockIdx.x) + position_map_elem_offset)]) * 0x1p-1f/*5.000000e-01*/) / dlight_pow(0x1.86ap+15f/*5.000000e+04*/, (((float)((d_ptr[0] & 7) * 2)) / 0x1p+4f/*1.600000e+01*/))));
    turn_ptr[0] = (turn_ptr[0] + 1);
  }
  __syncthreads();
  is_active_ptr[0] = (((int)threadIdx.x) < 16);
  if (is_active_ptr[0]) {
    head_ptr_1[0] = (((int)threadIdx.x) >> 1);
    vector_ptr_1[0] = (((int)threadIdx.x) & 1);
    int condval_2;
    if (vector_ptr_1[0] < 1) {
      condval_2 = vector_ptr_1[0];
    } else {
      condval_2 = (vector_ptr_1[0] * 2);
    }
    first_ptr_1[0] = condval_2;
    int condval_3;
    if (vector_ptr_1[0] < 1) {
      condval_3 = (vector_ptr_1[0] + 1);
    } else {
      condval_3 = ((vector_ptr_1[0] * 2) + 1);
    }
    second_ptr[0] = condval_3;
    is_active_ptr_1[0] = ((((int64_t)0 < apply_rope) && (head_ptr_1[0] < 6)) && (vector_ptr_1[0] < 1));
    if (is_active_ptr_1[0]) {
      *(float4*)(cos_ptr + 0) = *(float4*)(factors_ptr + (vector_ptr_1[0] * 8));
      *(float4*)(sin_ptr + 0) = *(float4*)(factors_ptr + ((vector_ptr_1[0] * 8) + 8));
      x_ptr_1[0] = ((float)x_ptr[0]);
      x_ptr_2[0] = ((float)x_ptr[8]);
      x_ptr[0] = ((half)((cos_ptr[0] * x_ptr_1[0]) - (sin_ptr[0] * x_ptr_2[0])));
      x_ptr[8] = ((half)((cos_ptr[0] * x_ptr_2[0]) + (sin_ptr[0] * x_ptr_1[0])));
      x_ptr_1[0] = ((float)x_ptr[1]);
      x_ptr_2[0] = ((float)x_ptr[9]);
      x_ptr[1] = ((half)((cos_ptr[1] * x_ptr_1[0]) - (sin_ptr[1] * x_ptr_2[0])));
      x_ptr[9] = ((half)((cos_ptr[1] * x_ptr_2[0]) + (sin_ptr[1] * x_ptr_1[0])));
      x_ptr_1[0] = ((float)x_ptr[2]);
      x_ptr_2[0] = ((float)x_ptr[10]);
      x_ptr[2] = ((half)((cos_ptr[2] * x_ptr_1[0]) - (sin_ptr[2] * x_ptr_2[0])));
      x_ptr[10] = ((half)((cos_ptr[2] * x_ptr_2[0]) + (sin_ptr[2] * x_ptr_1[0])));
      x_ptr_1[0] = ((float)x_ptr[3]);
      x_ptr_2[0] = ((float)x_ptr[11]);
      x_ptr[3] = ((half)((cos_ptr[3] * x_ptr_1[0]) - (sin_ptr[3] * x_ptr_2[0])));
      x_ptr[11] = ((half)((cos_ptr[3] * x_ptr_2[0]) + (sin_ptr[3] * x_ptr_1[0])));
      *(float4*)(cos_ptr_1 + 0) = *(float4*)(factors_ptr + ((vector_ptr_1[0] * 8) + 4));
      *(float4*)(sin_ptr_1 + 0) = *(float4*)(factors_ptr + ((vector_ptr_1[0] * 8) + 12));
      x_ptr_3[0] = ((float)x_ptr[4]);
      x_ptr_4[0] = ((float)x_ptr[12]);
      x_ptr[4] = ((half)((cos_ptr_1[0] * x_ptr_3[0]) - (sin_ptr_1[0] * x_ptr_4[0])));
      x_ptr[12] = ((half)((cos_ptr_1[0] * x_ptr_4[0]) + (sin_ptr_1[0] * x_ptr_3[0])));
      x_ptr_3[0] = ((float)x_ptr[5]);
      x_ptr_4[0] = ((float)x_ptr[13]);
      x_ptr[5] = ((half)((cos_ptr_1[1] * x_ptr_3[0]) - (sin_ptr_1[1] * x_ptr_4[0])));
      x_ptr[13] = ((half)((cos_ptr_1[1] * x_ptr_4[0]) + (sin_ptr_1[1] * x_ptr_3[0])));
      x_ptr_3[0] = ((float)x_ptr[6]);
      x_ptr_4[0] = ((float)x_ptr[14]);
      x_ptr[6] = ((half)((cos_ptr_1[2] * x_ptr_3[0]) - (sin_ptr_1[2] * x_ptr_4[0])));
      x_ptr[14] = ((half)((cos_ptr_1[2] * x_ptr_4[0]) + (sin_ptr_1[2] * x_ptr_3[0])));
      x_ptr_3[0] = ((float)x_ptr[7]);
      x_ptr_4[0] = ((float)x_ptr[15]);
      x_ptr[7] = ((half)((cos_ptr_1[3] * x_ptr_3[0]) - (sin_ptr_1[3] * x_ptr_4[0])));
      x_ptr[15] = ((half)((cos_ptr_1[3] * x_ptr_4[0]) + (sin_ptr_1[3] * x_ptr_3[0])));
    }
    if (head_ptr_1[0] < 4) {
      *(uint4*)(q_ptr + (((((int)blockIdx.x) * 128) + (head_ptr_1[0] * 32)) + (first_ptr_1[0] * 8))) = *(uint4*)(x_ptr + 0);
      *(uint4*)(q_ptr + (((((int)blockIdx.x) * 128) + (head_ptr_1[0] * 32)) + (second_ptr[0] * 8))) = *(uint4*)(x_ptr + 8);
    }
    if ((4 <= head_ptr_1[0]) && (head_ptr_1[0] < 6)) {
      *(uint4*)(k_ptr + ((((((int)blockIdx.x) * 64) + (head_ptr_1[0] * 32)) + (first_ptr_1[0] * 8)) - 128)) = *(uint4*)(x_ptr + 0);
      *(uint4*)(k_ptr + ((((((int)blockIdx.x) * 64) + (head_ptr_1[0] * 32)) + (second_ptr[0] * 8)) - 128)) = *(uint4*)(x_ptr + 8);
    }
    if ((6 <= head_ptr_1[0]) && (head_ptr_1[0] < 8)) {
      *(uint4*)(v_ptr + ((((((int)blockIdx.x) * 64) + (head_ptr_1[0] * 32)) + (first_ptr_1[0] * 8)) - 192)) = *(uint4*)(x_ptr + 0);
      *(uint4*)(v_ptr + ((((((int)blockIdx.x) * 64) + (head_ptr_1[0] * 32)) + (second_ptr[0] * 8)) - 192)) = *(uint4*)(x_ptr + 8);
    }
  }
}

