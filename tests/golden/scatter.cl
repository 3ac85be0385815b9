// Function: main_kernel
__kernel void main_kernel(__global float* restrict out_buf_ptr);
__kernel void main_kernel(__global float* restrict out_buf_ptr) {
  int block_ptr[1];
  bool is_active_ptr[1];
  float staged_ptr[4];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)4) + ((convert_long((convert_int(get_local_id(0))))) >> (long)5)) < (long)25);
  if (is_active_ptr[0]) {
    staged_ptr[0] = 0.000000e+00f;
    staged_ptr[1] = 0.000000e+00f;
    staged_ptr[2] = 0.000000e+00f;
    staged_ptr[3] = 0.000000e+00f;
    vstore4(vload4(0, staged_ptr + 0), 0, out_buf_ptr + ((block_ptr[0] * 512) + ((convert_int(get_local_id(0))) * 4)));
  }
}

// Function: main_kernel_1

#ifndef DLIGHT_ADD_FLOAT32X1
#define DLIGHT_ADD_FLOAT32X1

void dlight_add_float32x1(__global void* address, float v0) {
  volatile __global uint* word = (volatile __global uint*)address;
  uint found = *word, seen;
  do {
    seen = found;
    found = atomic_cmpxchg(word, seen, as_uint(as_float(seen) + v0));
  } while (found != seen);
}
#endif
__kernel void main_kernel_1(__global int* restrict indices_ptr, __global float* restrict out_buf_ptr, __global float* restrict updates_ptr, int end, int m);
__kernel void main_kernel_1(__global int* restrict indices_ptr, __global float* restrict out_buf_ptr, __global float* restrict updates_ptr, int end, int m) {
  int block_ptr[1];
  bool is_active_ptr[1];
  int current_ptr[1];
  float accumulator_ptr[1];
  float staged_ptr[1];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) < ((m) * (long)64));
  if (is_active_ptr[0]) {
    current_ptr[0] = indices_ptr[(((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64)];
    accumulator_ptr[0] = 0.000000e+00f;
    staged_ptr[0] = updates_ptr[((block_ptr[0] * 128) + (convert_int(get_local_id(0))))];
    accumulator_ptr[0] = (accumulator_ptr[0] + staged_ptr[0]);
    dlight_add_float32x1(((__global float *)out_buf_ptr + ((current_ptr[0] * 64) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))), accumulator_ptr[0]);
  }
}

// Function: main_kernel_10

#ifndef DLIGHT_ADD_FLOAT32X1
#define DLIGHT_ADD_FLOAT32X1

void dlight_add_float32x1(__global void* address, float v0) {
  volatile __global uint* word = (volatile __global uint*)address;
  uint found = *word, seen;
  do {
    seen = found;
    found = atomic_cmpxchg(word, seen, as_uint(as_float(seen) + v0));
  } while (found != seen);
}
#endif

#ifndef DLIGHT_ADD_FLOAT32X1
#define DLIGHT_ADD_FLOAT32X1

void dlight_add_float32x1(__global void* address, float v0) {
  volatile __global uint* word = (volatile __global uint*)address;
  uint found = *word, seen;
  do {
    seen = found;
    found = atomic_cmpxchg(word, seen, as_uint(as_float(seen) + v0));
  } while (found != seen);
}
#endif
__kernel void main_kernel_10(__global int* restrict indices_ptr, __global float* restrict out_buf_ptr, __global float* restrict updates_ptr, int end, int m);
__kernel void main_kernel_10(__global int* restrict indices_ptr, __global float* restrict out_buf_ptr, __global float* restrict updates_ptr, int end, int m) {
  int block_ptr[1];
  bool is_active_ptr[1];
  int current_ptr[1];
  float accumulator_ptr[1];
  int length_ptr[1];
  int following_ptr[1];
  bool is_active_ptr_1[1];
  float staged_ptr[1];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) < ((((m) + (long)31) >> (long)5) * (long)64));
  if (is_active_ptr[0]) {
    current_ptr[0] = indices_ptr[((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 32)];
    accumulator_ptr[0] = 0.000000e+00f;
    length_ptr[0] = (convert_int(min((long)((convert_long(m)) - (((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) / (long)64) * (long)32)), (long)(long)32)));
    for (int step = 0; step < length_ptr[0]; ++step) {
      following_ptr[0] = indices_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 32) + step)];
      is_active_ptr_1[0] = (following_ptr[0] != current_ptr[0]);
      if (is_active_ptr_1[0]) {
        dlight_add_float32x1(((__global float *)out_buf_ptr + ((current_ptr[0] * 64) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))), accumulator_ptr[0]);
        accumulator_ptr[0] = 0.000000e+00f;
        current_ptr[0] = following_ptr[0];
      }
      staged_ptr[0] = updates_ptr[((((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 2048) + (step * 64)) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))];
      accumulator_ptr[0] = (accumulator_ptr[0] + staged_ptr[0]);
    }
    dlight_add_float32x1(((__global float *)out_buf_ptr + ((current_ptr[0] * 64) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))), accumulator_ptr[0]);
  }
}

// Function: main_kernel_2
__kernel void main_kernel_2(__global int* restrict indices_ptr, __global int* restrict keys_ptr, __global float* restrict out_buf_ptr, int end, int m);
__kernel void main_kernel_2(__global int* restrict indices_ptr, __global int* restrict keys_ptr, __global float* restrict out_buf_ptr, int end, int m) {
  bool is_early_ptr[1];
  int block_ptr[1];
  bool is_active_ptr[1];
  float staged_ptr[4];
  int block_ptr_1[1];
  bool is_active_ptr_1[1];
  is_early_ptr[0] = ((convert_int(get_group_id(0))) < 7);
  if (is_early_ptr[0]) {
    block_ptr[0] = (convert_int(get_group_id(0)));
    is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)4) + ((convert_long((convert_int(get_local_id(0))))) >> (long)5)) < (long)25);
    if (is_active_ptr[0]) {
      staged_ptr[0] = 0.000000e+00f;
      staged_ptr[1] = 0.000000e+00f;
      staged_ptr[2] = 0.000000e+00f;
      staged_ptr[3] = 0.000000e+00f;
      vstore4(vload4(0, staged_ptr + 0), 0, out_buf_ptr + ((block_ptr[0] * 512) + ((convert_int(get_local_id(0))) * 4)));
    }
  }
  if (!is_early_ptr[0]) {
    block_ptr_1[0] = ((convert_int(get_group_id(0))) - 7);
    is_active_ptr_1[0] = ((((convert_long(block_ptr_1[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) < (m));
    if (is_active_ptr_1[0]) {
      keys_ptr[((block_ptr_1[0] * 128) + (convert_int(get_local_id(0))))] = indices_ptr[((block_ptr_1[0] * 128) + (convert_int(get_local_id(0))))];
    }
  }
}

// Function: main_kernel_3
__kernel void main_kernel_3(__global int* restrict rows_ptr, int m);
__kernel void main_kernel_3(__global int* restrict rows_ptr, int m) {
  if ((((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0)))) < m) {
    rows_ptr[(((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0))))] = (((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0))));
  }
}

// Function: main_kernel_4
__kernel void main_kernel_4(__global int* restrict keys_ptr, __global int* restrict rows_ptr, __global int* restrict spare_keys_ptr, __global int* restrict spare_rows_ptr, int m);
__attribute__((reqd_work_group_size(64, 1, 1)))
__kernel void main_kernel_4(__global int* restrict keys_ptr, __global int* restrict rows_ptr, __global int* restrict spare_keys_ptr, __global int* restrict spare_rows_ptr, int m) {
  __local int _ptr[128];
  __local int _ptr_1[128];
  int _ptr_2[1];
  int _ptr_3[1];
  int _ptr_4[1];
  int _ptr_5[1];
  for (int v = 0; v < 2; ++v) {
    if (((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v) < m) {
      _ptr[(((convert_int(get_local_id(0))) * 2) + v)] = keys_ptr[((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v)];
      _ptr_1[(((convert_int(get_local_id(0))) * 2) + v)] = rows_ptr[((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v)];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int v_1 = 0; v_1 < min((int)128, (int)(m - ((convert_int(get_group_id(0))) * 128))); ++v_1) {
    if (((bool)((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) < 127)) && ((bool)(((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) + 1) < (m - ((convert_int(get_group_id(0))) * 128))))) {
      _ptr_2[0] = _ptr[(((convert_int(get_local_id(0))) * 2) + (v_1 & 1))];
      _ptr_3[0] = _ptr[((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) + 1)];
      if (_ptr_3[0] < _ptr_2[0]) {
        _ptr_4[0] = _ptr[(((convert_int(get_local_id(0))) * 2) + (v_1 & 1))];
        _ptr[(((convert_int(get_local_id(0))) * 2) + (v_1 & 1))] = _ptr[((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) + 1)];
        _ptr[((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) + 1)] = _ptr_4[0];
        _ptr_5[0] = _ptr_1[(((convert_int(get_local_id(0))) * 2) + (v_1 & 1))];
        _ptr_1[(((convert_int(get_local_id(0))) * 2) + (v_1 & 1))] = _ptr_1[((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) + 1)];
        _ptr_1[((((convert_int(get_local_id(0))) * 2) + (v_1 & 1)) + 1)] = _ptr_5[0];
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int v_2 = 0; v_2 < 2; ++v_2) {
    if (((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v_2) < m) {
      keys_ptr[((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v_2)] = _ptr[(((convert_int(get_local_id(0))) * 2) + v_2)];
      spare_keys_ptr[((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v_2)] = _ptr[(((convert_int(get_local_id(0))) * 2) + v_2)];
      rows_ptr[((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v_2)] = _ptr_1[(((convert_int(get_local_id(0))) * 2) + v_2)];
      spare_rows_ptr[((((convert_int(get_group_id(0))) * 128) + ((convert_int(get_local_id(0))) * 2)) + v_2)] = _ptr_1[(((convert_int(get_local_id(0))) * 2) + v_2)];
    }
  }
}

// Function: main_kernel_5
__kernel void main_kernel_5(__global int* restrict keys_ptr, __global int* restrict rows_ptr, __global int* restrict spare_keys_ptr, __global int* restrict spare_rows_ptr, int m, int v);
__kernel void main_kernel_5(__global int* restrict keys_ptr, __global int* restrict rows_ptr, __global int* restrict spare_keys_ptr, __global int* restrict spare_rows_ptr, int m, int v) {
  long _ptr[1];
  long _ptr_1[1];
  long _ptr_2[1];
  long _ptr_3[1];
  long _ptr_4[1];
  long _ptr_5[1];
  long _ptr_6[1];
  long _ptr_7[1];
  long _ptr_8[1];
  long _ptr_9[1];
  if (((2 << (v + 7)) * (convert_int(get_group_id(0)))) < m) {
    if ((((2 << (v + 7)) + 1023) >> 10) == 1) {
      if ((v % 2) == 0) {
        _ptr[0] = (convert_long(max((int)0, (int)((min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) - min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))));
        _ptr_1[0] = (convert_long(min((int)((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8)), (int)min((int)((2 << (v + 7)) >> 1), (int)(m - ((2 << (v + 7)) * (convert_int(get_group_id(0)))))))));
        #pragma unroll 1
        while (1) {
          if (!((_ptr[0] < _ptr_1[0]))) { break; }
          if (keys_ptr[((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + ((_ptr[0] + _ptr_1[0]) >> (long)1))] <= keys_ptr[((((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) + (convert_long(((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))))) - ((_ptr[0] + _ptr_1[0]) >> (long)1)) - (long)1)]) {
            _ptr[0] = (((_ptr[0] + _ptr_1[0]) >> (long)1) + (long)1);
          } else {
            _ptr_1[0] = ((_ptr[0] + _ptr_1[0]) >> (long)1);
          }
        }
        _ptr_2[0] = ((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + _ptr[0]);
        _ptr_3[0] = (((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) + (convert_long(((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))))) - _ptr_1[0]);
        for (int v_1 = 0; v_1 < min((int)((min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m) - ((2 << (v + 7)) * (convert_int(get_group_id(0))))) - ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))), (int)(((2 << (v + 7)) + 255) >> 8)); ++v_1) {
          if (((bool)(_ptr_2[0] < (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))))) && ((bool)(_ptr_3[0] < (convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))))) {
            if (keys_ptr[_ptr_2[0]] <= keys_ptr[_ptr_3[0]]) {
              spare_keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = keys_ptr[_ptr_2[0]];
              spare_rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = rows_ptr[_ptr_2[0]];
              _ptr_2[0] = (_ptr_2[0] + (long)1);
            } else {
              spare_keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = keys_ptr[_ptr_3[0]];
              spare_rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = rows_ptr[_ptr_3[0]];
              _ptr_3[0] = (_ptr_3[0] + (long)1);
            }
          } else {
            if (_ptr_2[0] < (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) {
              spare_keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = keys_ptr[_ptr_2[0]];
              spare_rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = rows_ptr[_ptr_2[0]];
              _ptr_2[0] = (_ptr_2[0] + (long)1);
            } else {
              spare_keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = keys_ptr[_ptr_3[0]];
              spare_rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_1)] = rows_ptr[_ptr_3[0]];
              _ptr_3[0] = (_ptr_3[0] + (long)1);
            }
          }
        }
      } else {
        _ptr[0] = (convert_long(max((int)0, (int)((min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) - min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))));
        _ptr_1[0] = (convert_long(min((int)((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8)), (int)min((int)((2 << (v + 7)) >> 1), (int)(m - ((2 << (v + 7)) * (convert_int(get_group_id(0)))))))));
        #pragma unroll 1
        while (1) {
          if (!((_ptr[0] < _ptr_1[0]))) { break; }
          if (spare_keys_ptr[((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + ((_ptr[0] + _ptr_1[0]) >> (long)1))] <= spare_keys_ptr[((((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) + (convert_long(((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))))) - ((_ptr[0] + _ptr_1[0]) >> (long)1)) - (long)1)]) {
            _ptr[0] = (((_ptr[0] + _ptr_1[0]) >> (long)1) + (long)1);
          } else {
            _ptr_1[0] = ((_ptr[0] + _ptr_1[0]) >> (long)1);
          }
        }
        _ptr_2[0] = ((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + _ptr[0]);
        _ptr_3[0] = (((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) + (convert_long(((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))))) - _ptr_1[0]);
        for (int v_2 = 0; v_2 < min((int)((min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m) - ((2 << (v + 7)) * (convert_int(get_group_id(0))))) - ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))), (int)(((2 << (v + 7)) + 255) >> 8)); ++v_2) {
          if (((bool)(_ptr_2[0] < (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))))) && ((bool)(_ptr_3[0] < (convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))))) {
            if (spare_keys_ptr[_ptr_2[0]] <= spare_keys_ptr[_ptr_3[0]]) {
              keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_keys_ptr[_ptr_2[0]];
              rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_rows_ptr[_ptr_2[0]];
              _ptr_2[0] = (_ptr_2[0] + (long)1);
            } else {
              keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_keys_ptr[_ptr_3[0]];
              rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_rows_ptr[_ptr_3[0]];
              _ptr_3[0] = (_ptr_3[0] + (long)1);
            }
          } else {
            if (_ptr_2[0] < (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) {
              keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_keys_ptr[_ptr_2[0]];
              rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_rows_ptr[_ptr_2[0]];
              _ptr_2[0] = (_ptr_2[0] + (long)1);
            } else {
              keys_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_keys_ptr[_ptr_3[0]];
              rows_ptr[((((2 << (v + 7)) * (convert_int(get_group_id(0)))) + ((convert_int(get_local_id(0))) * (((2 << (v + 7)) + 255) >> 8))) + v_2)] = spare_rows_ptr[_ptr_3[0]];
              _ptr_3[0] = (_ptr_3[0] + (long)1);
            }
          }
        }
      }
    } else {
      if ((v % 2) == 0) {
        _ptr_4[0] = (convert_long(max((int)0, (int)((((convert_int(get_group_id(2))) * 1024) + min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)) - min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))));
        _ptr_5[0] = (convert_long(min((int)((convert_int(get_group_id(2))) * 1024), (int)min((int)((2 << (v + 7)) >> 1), (int)(m - ((2 << (v + 7)) * (convert_int(get_group_id(0)))))))));
        #pragma unroll 1
        while (1) {
          if (!((_ptr_4[0] < _ptr_5[0]))) { break; }
          if (keys_ptr[((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + ((_ptr_4[0] + _ptr_5[0]) >> (long)1))] <= keys_ptr[(((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - ((_ptr_4[0] + _ptr_5[0]) >> (long)1)) - (long)1)]) {
            _ptr_4[0] = (((_ptr_4[0] + _ptr_5[0]) >> (long)1) + (long)1);
          } else {
            _ptr_5[0] = ((_ptr_4[0] + _ptr_5[0]) >> (long)1);
          }
        }
        _ptr_6[0] = max((long)(long)0, (long)(((convert_long((convert_int(get_local_id(0))))) * (long)4) - min((long)((((convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m))) + _ptr_5[0]) - (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - ((convert_long((convert_int(get_group_id(2))))) * (long)1024)), (long)(long)1024)));
        _ptr_7[0] = min((long)((convert_long((convert_int(get_local_id(0))))) * (long)4), (long)min((long)(((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) - (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) - _ptr_4[0]), (long)(long)1024));
        #pragma unroll 1
        while (1) {
          if (!((_ptr_6[0] < _ptr_7[0]))) { break; }
          if (keys_ptr[(((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + _ptr_4[0]) + ((_ptr_6[0] + _ptr_7[0]) >> (long)1))] <= keys_ptr[(((((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + ((convert_long((convert_int(get_local_id(0))))) * (long)4)) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - _ptr_5[0]) - ((_ptr_6[0] + _ptr_7[0]) >> (long)1)) - (long)1)]) {
            _ptr_6[0] = (((_ptr_6[0] + _ptr_7[0]) >> (long)1) + (long)1);
          } else {
            _ptr_7[0] = ((_ptr_6[0] + _ptr_7[0]) >> (long)1);
          }
        }
        _ptr_8[0] = (((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + _ptr_4[0]) + _ptr_6[0]);
        _ptr_9[0] = ((((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + ((convert_long((convert_int(get_local_id(0))))) * (long)4)) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - _ptr_5[0]) - _ptr_7[0]);
        for (int v_3 = 0; v_3 < (convert_int(min((long)((min((long)((((convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m))) + _ptr_5[0]) - (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - ((convert_long((convert_int(get_group_id(2))))) * (long)1024)), (long)(long)1024) + min((long)((convert_long(min((int)((2 << (v + 7)) >> 1), (int)(m - ((2 << (v + 7)) * (convert_int(get_group_id(0)))))))) - _ptr_4[0]), (long)(long)1024)) - ((convert_long((convert_int(get_local_id(0))))) * (long)4)), (long)(long)4))); ++v_3) {
          if (((bool)(((bool)(_ptr_8[0] < ((min((long)(((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) - (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) - _ptr_4[0]), (long)(long)1024) + (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) + _ptr_4[0]))) && ((bool)(_ptr_9[0] < (((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) + (long)1024) - _ptr_5[0]))))) && ((bool)(_ptr_9[0] < (convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))))) {
            if (keys_ptr[_ptr_8[0]] <= keys_ptr[_ptr_9[0]]) {
              spare_keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = keys_ptr[_ptr_8[0]];
              spare_rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = rows_ptr[_ptr_8[0]];
              _ptr_8[0] = (_ptr_8[0] + (long)1);
            } else {
              spare_keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = keys_ptr[_ptr_9[0]];
              spare_rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = rows_ptr[_ptr_9[0]];
              _ptr_9[0] = (_ptr_9[0] + (long)1);
            }
          } else {
            if (_ptr_8[0] < ((min((long)(((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) - (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) - _ptr_4[0]), (long)(long)1024) + (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) + _ptr_4[0])) {
              spare_keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = keys_ptr[_ptr_8[0]];
              spare_rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = rows_ptr[_ptr_8[0]];
              _ptr_8[0] = (_ptr_8[0] + (long)1);
            } else {
              spare_keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = keys_ptr[_ptr_9[0]];
              spare_rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_3)] = rows_ptr[_ptr_9[0]];
              _ptr_9[0] = (_ptr_9[0] + (long)1);
            }
          }
        }
      } else {
        _ptr_4[0] = (convert_long(max((int)0, (int)((((convert_int(get_group_id(2))) * 1024) + min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)) - min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))));
        _ptr_5[0] = (convert_long(min((int)((convert_int(get_group_id(2))) * 1024), (int)min((int)((2 << (v + 7)) >> 1), (int)(m - ((2 << (v + 7)) * (convert_int(get_group_id(0)))))))));
        #pragma unroll 1
        while (1) {
          if (!((_ptr_4[0] < _ptr_5[0]))) { break; }
          if (spare_keys_ptr[((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + ((_ptr_4[0] + _ptr_5[0]) >> (long)1))] <= spare_keys_ptr[(((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - ((_ptr_4[0] + _ptr_5[0]) >> (long)1)) - (long)1)]) {
            _ptr_4[0] = (((_ptr_4[0] + _ptr_5[0]) >> (long)1) + (long)1);
          } else {
            _ptr_5[0] = ((_ptr_4[0] + _ptr_5[0]) >> (long)1);
          }
        }
        _ptr_6[0] = max((long)(long)0, (long)(((convert_long((convert_int(get_local_id(0))))) * (long)4) - min((long)((((convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m))) + _ptr_5[0]) - (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - ((convert_long((convert_int(get_group_id(2))))) * (long)1024)), (long)(long)1024)));
        _ptr_7[0] = min((long)((convert_long((convert_int(get_local_id(0))))) * (long)4), (long)min((long)(((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) - (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) - _ptr_4[0]), (long)(long)1024));
        #pragma unroll 1
        while (1) {
          if (!((_ptr_6[0] < _ptr_7[0]))) { break; }
          if (spare_keys_ptr[(((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + _ptr_4[0]) + ((_ptr_6[0] + _ptr_7[0]) >> (long)1))] <= spare_keys_ptr[(((((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + ((convert_long((convert_int(get_local_id(0))))) * (long)4)) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - _ptr_5[0]) - ((_ptr_6[0] + _ptr_7[0]) >> (long)1)) - (long)1)]) {
            _ptr_6[0] = (((_ptr_6[0] + _ptr_7[0]) >> (long)1) + (long)1);
          } else {
            _ptr_7[0] = ((_ptr_6[0] + _ptr_7[0]) >> (long)1);
          }
        }
        _ptr_8[0] = (((convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0)))))) + _ptr_4[0]) + _ptr_6[0]);
        _ptr_9[0] = ((((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + ((convert_long((convert_int(get_local_id(0))))) * (long)4)) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - _ptr_5[0]) - _ptr_7[0]);
        for (int v_4 = 0; v_4 < (convert_int(min((long)((min((long)((((convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m))) + _ptr_5[0]) - (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) - ((convert_long((convert_int(get_group_id(2))))) * (long)1024)), (long)(long)1024) + min((long)((convert_long(min((int)((2 << (v + 7)) >> 1), (int)(m - ((2 << (v + 7)) * (convert_int(get_group_id(0)))))))) - _ptr_4[0]), (long)(long)1024)) - ((convert_long((convert_int(get_local_id(0))))) * (long)4)), (long)(long)4))); ++v_4) {
          if (((bool)(((bool)(_ptr_8[0] < ((min((long)(((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) - (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) - _ptr_4[0]), (long)(long)1024) + (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) + _ptr_4[0]))) && ((bool)(_ptr_9[0] < (((((convert_long((convert_int(get_group_id(2))))) * (long)1024) + (convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m)))) + (long)1024) - _ptr_5[0]))))) && ((bool)(_ptr_9[0] < (convert_long(min((int)(((convert_int(get_group_id(0))) + 1) * (2 << (v + 7))), (int)m)))))) {
            if (spare_keys_ptr[_ptr_8[0]] <= spare_keys_ptr[_ptr_9[0]]) {
              keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_keys_ptr[_ptr_8[0]];
              rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_rows_ptr[_ptr_8[0]];
              _ptr_8[0] = (_ptr_8[0] + (long)1);
            } else {
              keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_keys_ptr[_ptr_9[0]];
              rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_rows_ptr[_ptr_9[0]];
              _ptr_9[0] = (_ptr_9[0] + (long)1);
            }
          } else {
            if (_ptr_8[0] < ((min((long)(((convert_long(min((int)(((2 << (v + 7)) >> 1) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))), (int)m))) - (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) - _ptr_4[0]), (long)(long)1024) + (convert_long(((2 << (v + 7)) * (convert_int(get_group_id(0))))))) + _ptr_4[0])) {
              keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_keys_ptr[_ptr_8[0]];
              rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_rows_ptr[_ptr_8[0]];
              _ptr_8[0] = (_ptr_8[0] + (long)1);
            } else {
              keys_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_keys_ptr[_ptr_9[0]];
              rows_ptr[(((((convert_int(get_group_id(2))) * 1024) + ((convert_int(get_local_id(0))) * 4)) + ((2 << (v + 7)) * (convert_int(get_group_id(0))))) + v_4)] = spare_rows_ptr[_ptr_9[0]];
              _ptr_9[0] = (_ptr_9[0] + (long)1);
            }
          }
        }
      }
    }
  }
}

// Function: main_kernel_6
__kernel void main_kernel_6(__global int* restrict keys_ptr, __global int* restrict rows_ptr, __global int* restrict spare_keys_ptr, __global int* restrict spare_rows_ptr, int m);
__kernel void main_kernel_6(__global int* restrict keys_ptr, __global int* restrict rows_ptr, __global int* restrict spare_keys_ptr, __global int* restrict spare_rows_ptr, int m) {
  if ((((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0)))) < m) {
    keys_ptr[(((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0))))] = spare_keys_ptr[(((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0))))];
    rows_ptr[(((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0))))] = spare_rows_ptr[(((convert_int(get_group_id(0))) * 256) + (convert_int(get_local_id(0))))];
  }
}

// Function: main_kernel_7
__kernel void main_kernel_7(__global int* restrict keys_ptr, __global float* restrict parts_ptr, __global int* restrict rows_ptr, __global float* restrict updates_ptr, int end, int m);
__kernel void main_kernel_7(__global int* restrict keys_ptr, __global float* restrict parts_ptr, __global int* restrict rows_ptr, __global float* restrict updates_ptr, int end, int m) {
  int block_ptr[1];
  bool is_active_ptr[1];
  bool is_active_ptr_1[1];
  int key_ptr[1];
  int step_ptr[1];
  int length_ptr[1];
  float accumulator_ptr[1];
  int row_ptr[1];
  float staged_ptr[1];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) < ((((m) + (long)127) >> (long)7) * (long)64));
  if (is_active_ptr[0]) {
    is_active_ptr_1[0] = ((long)63 < (((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))));
    if (is_active_ptr_1[0]) {
      key_ptr[0] = keys_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) - 1)];
      step_ptr[0] = 0;
      length_ptr[0] = (convert_int(min((long)((convert_long(m)) - (((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) / (long)64) * (long)128)), (long)(long)128)));
      accumulator_ptr[0] = 0.000000e+00f;
      #pragma unroll 1
      while (1) {
        if (!((((bool)(step_ptr[0] < length_ptr[0])) && ((bool)(keys_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + step_ptr[0])] == key_ptr[0]))))) { break; }
        row_ptr[0] = rows_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + step_ptr[0])];
        staged_ptr[0] = updates_ptr[((row_ptr[0] * 64) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))];
        accumulator_ptr[0] = (accumulator_ptr[0] + staged_ptr[0]);
        step_ptr[0] = (step_ptr[0] + 1);
      }
      accumulator_ptr[0] = accumulator_ptr[0];
      parts_ptr[((block_ptr[0] * 128) + (convert_int(get_local_id(0))))] = accumulator_ptr[0];
    }
  }
}

// Function: main_kernel_8
__kernel void main_kernel_8(__global int* restrict keys_ptr, __global float* restrict out_buf_ptr, __global float* restrict parts_ptr, __global int* restrict rows_ptr, __global float* restrict updates_ptr, int end, int m);
__kernel void main_kernel_8(__global int* restrict keys_ptr, __global float* restrict out_buf_ptr, __global float* restrict parts_ptr, __global int* restrict rows_ptr, __global float* restrict updates_ptr, int end, int m) {
  int block_ptr[1];
  bool is_active_ptr[1];
  int step_ptr[1];
  int length_ptr[1];
  bool is_active_ptr_1[1];
  int earlier_ptr[1];
  int key_ptr[1];
  float accumulator_ptr[1];
  int row_ptr[1];
  float staged_ptr[1];
  bool is_active_ptr_2[1];
  int step_ptr_1[1];
  float staged_ptr_1[1];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) < ((((m) + (long)127) >> (long)7) * (long)64));
  if (is_active_ptr[0]) {
    step_ptr[0] = 0;
    length_ptr[0] = (convert_int(min((long)((convert_long(m)) - (((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) / (long)64) * (long)128)), (long)(long)128)));
    is_active_ptr_1[0] = ((long)63 < (((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))));
    if (is_active_ptr_1[0]) {
      earlier_ptr[0] = keys_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) - 1)];
      #pragma unroll 1
      while (1) {
        if (!((((bool)(step_ptr[0] < length_ptr[0])) && ((bool)(keys_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + step_ptr[0])] == earlier_ptr[0]))))) { break; }
        step_ptr[0] = (step_ptr[0] + 1);
      }
    }
    #pragma unroll 1
    while (1) {
      if (!((step_ptr[0] < length_ptr[0]))) { break; }
      key_ptr[0] = keys_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + step_ptr[0])];
      accumulator_ptr[0] = 0.000000e+00f;
      #pragma unroll 1
      while (1) {
        if (!((((bool)(step_ptr[0] < length_ptr[0])) && ((bool)(keys_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + step_ptr[0])] == key_ptr[0]))))) { break; }
        row_ptr[0] = rows_ptr[(((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + step_ptr[0])];
        staged_ptr[0] = updates_ptr[((row_ptr[0] * 64) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))];
        accumulator_ptr[0] = (accumulator_ptr[0] + staged_ptr[0]);
        step_ptr[0] = (step_ptr[0] + 1);
      }
      is_active_ptr_2[0] = (length_ptr[0] <= step_ptr[0]);
      if (is_active_ptr_2[0]) {
        step_ptr_1[0] = 0;
        #pragma unroll 1
        while (1) {
          if (!((((bool)(((((((convert_long(block_ptr[0])) * (long)128) + (convert_long((convert_int(get_local_id(0)))))) / (long)64) + (convert_long(step_ptr_1[0]))) + (long)1) < (((convert_long(m)) + (long)127) >> (long)7))) && ((bool)(keys_ptr[((((((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) / 64) * 128) + (step_ptr_1[0] * 128)) + 128)] == key_ptr[0]))))) { break; }
          staged_ptr_1[0] = parts_ptr[((((block_ptr[0] * 128) + (step_ptr_1[0] * 64)) + (convert_int(get_local_id(0)))) + 64)];
          accumulator_ptr[0] = (accumulator_ptr[0] + staged_ptr_1[0]);
          step_ptr_1[0] = (step_ptr_1[0] + 1);
        }
      }
      accumulator_ptr[0] = accumulator_ptr[0];
      out_buf_ptr[((key_ptr[0] * 64) + (((block_ptr[0] * 128) + (convert_int(get_local_id(0)))) % 64))] = accumulator_ptr[0];
    }
  }
}

// Function: main_kernel_9
__kernel void main_kernel_9(__global float* restrict out_buf_ptr);
__kernel void main_kernel_9(__global float* restrict out_buf_ptr) {
  int block_ptr[1];
  bool is_active_ptr[1];
  float staged_ptr[4];
  block_ptr[0] = (convert_int(get_group_id(0)));
  is_active_ptr[0] = ((((convert_long(block_ptr[0])) * (long)4) + ((convert_long((convert_int(get_local_id(0))))) >> (long)5)) < (long)25);
  if (is_active_ptr[0]) {
    staged_ptr[0] = 0.000000e+00f;
    staged_ptr[1] = 0.000000e+00f;
    staged_ptr[2] = 0.000000e+00f;
    staged_ptr[3] = 0.000000e+00f;
    vstore4(vload4(0, staged_ptr + 0), 0, out_buf_ptr + ((block_ptr[0] * 512) + ((convert_int(get_local_id(0))) * 4)));
  }
}

