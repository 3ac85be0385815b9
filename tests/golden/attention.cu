__device__ __forceinline__ float dlight_pow(float x, float y) {
  if (y == 2.f) return x * x;
  if (y == 3.f) return x * x * x;
  if (y == 4.f) return (x * x) * (x * x);
  float size = y == 0.f || fabsf(x) == 1.f ? 1.f : __powf(fabsf(x), y);
  if (y != truncf(y)) return x < 0.f && isfinite(x) ? __uint_as_float(0x7fffffff) : size;
  return y == 2.f * truncf(0.5f * y) ? size : copysignf(size, x);
}
__device__ __forceinline__ long long dlight_pointer(const void* at) {
  return (long long)at;
}
__device__ __forceinline__ unsigned dlight_pair_f16(float low, float high) {
  unsigned pair;
#if __CUDA_ARCH__ >= 800
  asm("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(low), "f"(high));
#else
  asm("{ .reg .b16 l, h; cvt.rn.f16.f32 l, %1; cvt.rn.f16.f32 h, %2;"
      "mov.b32 %0, {l, h}; }" : "=r"(pair) : "f"(low), "f"(high));
#endif
  return pair;
}
__device__ __forceinline__ void dlight_cp_async16(void* into, const void* from, bool exists) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "l"(from), "r"(exists ? 16 : 0)
      : "memory");
#else
  *(uint4*)into = exists ? __ldg((const uint4*)from) : uint4();
#endif
}
__device__ __forceinline__ void dlight_cp_async_commit() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}
__device__ __forceinline__ void dlight_cp_async_wait0() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group 0;" ::: "memory");
#endif
}
__device__ __forceinline__ void dlight_ldmatrix(unsigned* into, const void* from) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_ldmatrix_trans(unsigned* into, const void* from) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_load_shared4(unsigned* into, const void* from) {
  asm volatile("ld.shared.u32 {%0}, [%1];"
      : "=r"(into[0]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_mma_f16_f16(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
__device__ __forceinline__ void dlight_store_shared(void* into, unsigned value) {
  asm volatile("st.shared.u32 [%0], %1;"
      :: "r"((unsigned)__cvta_generic_to_shared(into)), "r"(value) : "memory");
}
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ k_rope_pos_offset_ptr, int* __restrict__ length_info_ptr, float* __restrict__ lse_ptr, half* __restrict__ output_ptr, int* __restrict__ page_indptr_ptr, int* __restrict__ page_values_ptr, half* __restrict__ pages_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, half* __restrict__ q_ptr, int* __restrict__ q_indptr_ptr, int* __restrict__ q_rope_position_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int64_t pages_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, float rope_scale, float rope_theta, int rotary_mode, float sm_scale, int splits, int tiles, int total_len);
extern "C" __global__ void __launch_bounds__(64, 1) main_kernel_1(float* __restrict__ lse_ptr, half* __restrict__ output_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, int* __restrict__ q_indptr_ptr, int batch_size, int q_indptr_elem_offset, int splits, int total_len);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(int* __restrict__ k_rope_pos_offset_ptr, int* __restrict__ length_info_ptr, float* __restrict__ lse_ptr, half* __restrict__ output_ptr, int* __restrict__ page_indptr_ptr, int* __restrict__ page_values_ptr, half* __restrict__ pages_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, half* __restrict__ q_ptr, int* __restrict__ q_indptr_ptr, int* __restrict__ q_rope_position_ptr, int batch_size, int causal, int k_rope_pos_offset_elem_offset, int length_info_elem_offset, int page_indptr_elem_offset, int page_values_elem_offset, int64_t pages_elem_offset, int q_indptr_elem_offset, int q_rope_position_elem_offset, float rope_scale, float rope_theta, int rotary_mode, float sm_scale, int splits, int tiles, int total_len) {
  alignas(64) int tile_ptr[1];
  alignas(64) int sequence_ptr[1];
  alignas(64) int later_sequence_ptr[1];
  alignas(64) int middle_ptr[1];
  alignas(64) bool is_reached_ptr[1];
  alignas(64) int first_token_ptr[1];
  alignas(64) int token_count_ptr[1];
  alignas(64) int first_entry_ptr[1];
  alignas(64) int entry_count_ptr[1];
  alignas(64) int keys_ptr[1];
  alignas(64) int first_row_ptr[1];
  alignas(64) bool is_active_ptr[1];
  alignas(64) int64_t kv_head_ptr[1];
  alignas(64) int warp_ptr[1];
  alignas(64) float outputs_ptr[32];
  alignas(64) float scale_ptr[1];
  alignas(64) float pending_scale_ptr[1];
  alignas(64) float exponent_limit_ptr[1];
  alignas(64) float row_sum_ptr[4];
  alignas(64) float row_max_ptr[4];
  alignas(64) int seen_tiles_ptr[1];
  alignas(64) int tiles_per_split_ptr[1];
  alignas(64) int end_for_all_ptr[1];
  alignas(64) int end_for_any_ptr[1];
  alignas(64) bool is_active_ptr_1[1];
  extern __shared__ __align__(64) half tiles_ptr[];
  alignas(64) int prefetched_slots_ptr[1];
  alignas(64) int prefetched_pages_ptr[1];
  alignas(64) float scores_ptr[64];
  alignas(64) int row_ptr[1];
  alignas(64) int64_t token_ptr[1];
  alignas(64) int64_t head_ptr[1];
  alignas(64) int64_t first_ptr[1];
  alignas(64) int64_t start_ptr[1];
  alignas(64) uint stored_ptr[1];
  alignas(64) int page_ptr[1];
  alignas(64) bool is_active_ptr_2[1];
  alignas(64) int write_stage_ptr[1];
  alignas(64) int64_t page_ptr_1[1];
  alignas(64) int64_t slot_ptr[1];
  alignas(64) int keys_left_ptr[1];
  alignas(64) int64_t first_ptr_1[1];
  alignas(64) int64_t start_ptr_1[1];
  alignas(64) int64_t first_ptr_2[1];
  alignas(64) int64_t start_ptr_2[1];
  alignas(64) uint stored_ptr_1[1];
  alignas(64) int page_ptr_2[1];
  alignas(64) bool is_active_ptr_3[1];
  alignas(64) int read_stage_ptr[1];
  alignas(64) int key_ptr[1];
  alignas(64) int position_ptr[1];
  alignas(64) uint pairs_ptr[2];
  alignas(64) int first_position_ptr[1];
  alignas(64) int position_ptr_1[1];
  alignas(64) uint pairs_ptr_1[2];
  alignas(64) bool is_seen_ptr[1];
  alignas(64) uint q_ptr_1[8];
  alignas(64) uint k_ptr[4];
  alignas(64) float greatest_exponent_ptr[1];
  alignas(64) float tile_max_ptr[1];
  alignas(64) bool is_active_ptr_4[1];
  alignas(64) bool is_active_ptr_5[1];
  alignas(64) int end_ptr[1];
  alignas(64) bool can_fold_ptr[1];
  alignas(64) float tile_max_ptr_1[1];
  alignas(64) float rescale_ptr[1];
  alignas(64) uint p_ptr[8];
  alignas(64) uint v_ptr[4];
  alignas(64) float total_ptr[1];
  alignas(64) float inverse_ptr[1];
  alignas(64) int token_ptr_1[1];
  alignas(64) int head_ptr_1[1];
  alignas(64) bool is_active_ptr_6[1];
  alignas(64) bool is_active_ptr_7[1];
  alignas(64) int partial_ptr[1];
  tile_ptr[0] = ((tiles - (((int)blockIdx.x) >> 1)) - 1);
  sequence_ptr[0] = 0;
  later_sequence_ptr[0] = batch_size;
  #pragma unroll 1
  while (1) {
    if (!(((sequence_ptr[0] + 1) < later_sequence_ptr[0]))) { break; }
    middle_ptr[0] = ((sequence_ptr[0] + later_sequence_ptr[0]) >> 1);
    is_reached_ptr[0] = (((q_indptr_ptr[(middle_ptr[0] + q_indptr_elem_offset)] / 64) + middle_ptr[0]) <= tile_ptr[0]);
    int condval;
    if (is_reached_ptr[0]) {
      condval = middle_ptr[0];
    } else {
      condval = sequence_ptr[0];
    }
    sequence_ptr[0] = condval;
    int condval_1;
    if (is_reached_ptr[0]) {
      condval_1 = later_sequence_ptr[0];
    } else {
      condval_1 = middle_ptr[0];
    }
    later_sequence_ptr[0] = condval_1;
  }
  first_token_ptr[0] = q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)];
  token_count_ptr[0] = (q_indptr_ptr[((sequence_ptr[0] + q_indptr_elem_offset) + 1)] - first_token_ptr[0]);
  first_entry_ptr[0] = page_indptr_ptr[(sequence_ptr[0] + page_indptr_elem_offset)];
  entry_count_ptr[0] = (page_indptr_ptr[((sequence_ptr[0] + page_indptr_elem_offset) + 1)] - first_entry_ptr[0]);
  int condval_2;
  if (0 < entry_count_ptr[0]) {
    condval_2 = (((entry_count_ptr[0] * 16) + length_info_ptr[(sequence_ptr[0] + length_info_elem_offset)]) - 16);
  } else {
    condval_2 = 0;
  }
  keys_ptr[0] = condval_2;
  int condval_3;
  if (((tile_ptr[0] - (q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 64)) - sequence_ptr[0]) < 0) {
    condval_3 = (token_count_ptr[0] * 2);
  } else {
    condval_3 = (((tile_ptr[0] * 128) - ((q_indptr_ptr[(sequence_ptr[0] + q_indptr_elem_offset)] / 64) * 128)) - (sequence_ptr[0] * 128));
  }
  first_row_ptr[0] = condval_3;
  is_active_ptr[0] = (first_row_ptr[0] < (token_count_ptr[0] * 2));
  if (is_active_ptr[0]) {
    kv_head_ptr[0] = (((int64_t)((int)blockIdx.x)) & (int64_t)1);
    warp_ptr[0] = __shfl_sync((uint)4294967295, (((int)threadIdx.x) >> 5), 0);
    outputs_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[4] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[5] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[6] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[7] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[8] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[9] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[10] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[11] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[12] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[13] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[14] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[15] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[16] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[17] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[18] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[19] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[20] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[21] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[22] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[23] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[24] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[25] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[26] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[27] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[28] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[29] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[30] = 0x0p+0f/*0.000000e+00*/;
    outputs_ptr[31] = 0x0p+0f/*0.000000e+00*/;
    scale_ptr[0] = (sm_scale * 0x1.71547652b82fep+0f/*1.442695e+00*/);
    pending_scale_ptr[0] = scale_ptr[0];
    exponent_limit_ptr[0] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
    row_sum_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    row_sum_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    row_sum_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    row_sum_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    row_max_ptr[0] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
    row_max_ptr[1] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
    row_max_ptr[2] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
    row_max_ptr[3] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
    int condval_4;
    if (0 < causal) {
      condval_4 = max((keys_ptr[0] - max(((token_count_ptr[0] - ((min((first_row_ptr[0] + 128), (token_count_ptr[0] * 2)) - 1) / 2)) - 1), 0)), 0);
    } else {
      condval_4 = keys_ptr[0];
    }
    seen_tiles_ptr[0] = ((condval_4 + 63) >> 6);
    tiles_per_split_ptr[0] = (((seen_tiles_ptr[0] + splits) - 1) / splits);
    seen_tiles_ptr[0] = min(tiles_per_split_ptr[0], (seen_tiles_ptr[0] - (((int)blockIdx.y) * tiles_per_split_ptr[0])));
    tiles_per_split_ptr[0] = ((((int)blockIdx.y) * tiles_per_split_ptr[0]) * 64);
    int condval_5;
    if (0 < causal) {
      condval_5 = max((keys_ptr[0] - max(((token_count_ptr[0] - (((warp_ptr[0] * 32) + first_row_ptr[0]) / 2)) - 1), 0)), 0);
    } else {
      condval_5 = keys_ptr[0];
    }
    end_for_all_ptr[0] = condval_5;
    int condval_6;
    if (0 < causal) {
      condval_6 = max((keys_ptr[0] - max(((token_count_ptr[0] - ((min((((warp_ptr[0] * 32) + first_row_ptr[0]) + 32), (token_count_ptr[0] * 2)) - 1) / 2)) - 1), 0)), 0);
    } else {
      condval_6 = keys_ptr[0];
    }
    end_for_any_ptr[0] = ((((warp_ptr[0] * 32) + first_row_ptr[0]) < (token_count_ptr[0] * 2)) ? condval_6 : 0);
    is_active_ptr_1[0] = (0 < seen_tiles_ptr[0]);
    if (is_active_ptr_1[0]) {
      #pragma unroll
      for (int i = 0; i < 4; ++i) {
        row_ptr[0] = min((((i * 32) + (((int)threadIdx.x) >> 2)) + first_row_ptr[0]), ((token_count_ptr[0] * 2) - 1));
        token_ptr[0] = ((((int64_t)row_ptr[0]) / (int64_t)2) + ((int64_t)first_token_ptr[0]));
        head_ptr[0] = (((kv_head_ptr[0] * (int64_t)2) + ((int64_t)row_ptr[0])) - ((((int64_t)row_ptr[0]) / (int64_t)2) * (int64_t)2));
        first_ptr[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8);
        start_ptr[0] = dlight_pointer((&(q_ptr[(((token_ptr[0] * (int64_t)128) + (head_ptr[0] * (int64_t)32)) + first_ptr[0])])));
        #pragma unroll
        for (int i_1 = 0; i_1 < 1; ++i_1) {
          #pragma unroll
          for (int j = 0; j < 1; ++j) {
            dlight_cp_async16((&(tiles_ptr[(((i * 1280) + ((((int)threadIdx.x) >> 2) * 40)) + ((((int)threadIdx.x) & 3) * 8))])), ((void*)start_ptr[0]), (bool)1);
          }
        }
      }
      #pragma unroll
      for (int run = 0; run < 1; ++run) {
        stored_ptr[0] = ((uint)min((((((int)threadIdx.x) >> 2) * 2) + tiles_per_split_ptr[0]), (keys_ptr[0] - 1)));
        page_ptr[0] = page_values_ptr[((first_entry_ptr[0] + ((int)(stored_ptr[0] / (uint)16))) + page_values_elem_offset)];
        prefetched_slots_ptr[0] = ((int)(stored_ptr[0] % (uint)16));
        prefetched_pages_ptr[0] = page_ptr[0];
      }
      #pragma unroll 1
      for (int iteration = 0; iteration < (seen_tiles_ptr[0] + 1); ++iteration) {
        dlight_cp_async_wait0();
        __syncthreads();
        is_active_ptr_2[0] = (iteration < seen_tiles_ptr[0]);
        if (is_active_ptr_2[0]) {
          write_stage_ptr[0] = (iteration & 1);
          #pragma unroll
          for (int run_1 = 0; run_1 < 1; ++run_1) {
            page_ptr_1[0] = ((int64_t)prefetched_pages_ptr[0]);
            slot_ptr[0] = ((int64_t)prefetched_slots_ptr[0]);
            keys_left_ptr[0] = (((keys_ptr[0] - tiles_per_split_ptr[0]) - ((((int)threadIdx.x) >> 2) * 2)) - (iteration * 64));
            first_ptr_1[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8);
            start_ptr_1[0] = dlight_pointer((&(pages_ptr[(((((page_ptr_1[0] * (int64_t)2048) + (kv_head_ptr[0] * (int64_t)512)) + (slot_ptr[0] * (int64_t)32)) + first_ptr_1[0]) + pages_elem_offset)])));
            #pragma unroll
            for (int i_2 = 0; i_2 < 2; ++i_2) {
              #pragma unroll
              for (int j_1 = 0; j_1 < 1; ++j_1) {
                dlight_cp_async16((&(tiles_ptr[(((((write_stage_ptr[0] * 5120) + ((((int)threadIdx.x) >> 2) * 80)) + (i_2 * 40)) + ((((int)threadIdx.x) & 3) * 8)) + 5120)])), ((void*)((((int64_t)i_2) * (int64_t)64) + start_ptr_1[0])), (i_2 < keys_left_ptr[0]));
              }
            }
            first_ptr_2[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)8);
            start_ptr_2[0] = dlight_pointer((&(pages_ptr[((((((page_ptr_1[0] * (int64_t)2048) + (kv_head_ptr[0] * (int64_t)512)) + (slot_ptr[0] * (int64_t)32)) + first_ptr_2[0]) + pages_elem_offset) + (int64_t)1024)])));
            #pragma unroll
            for (int i_3 = 0; i_3 < 2; ++i_3) {
              #pragma unroll
              for (int j_2 = 0; j_2 < 1; ++j_2) {
                dlight_cp_async16((&(tiles_ptr[(((((write_stage_ptr[0] * 5120) + ((((int)threadIdx.x) >> 2) * 80)) + (i_3 * 40)) + ((((int)threadIdx.x) & 3) * 8)) + 7680)])), ((void*)((((int64_t)i_3) * (int64_t)64) + start_ptr_2[0])), (i_3 < keys_left_ptr[0]));
              }
            }
          }
          #pragma unroll
          for (int run_2 = 0; run_2 < 1; ++run_2) {
            stored_ptr_1[0] = ((uint)min(((((iteration * 64) + ((((int)threadIdx.x) >> 2) * 2)) + tiles_per_split_ptr[0]) + 64), (keys_ptr[0] - 1)));
            page_ptr_2[0] = page_values_ptr[((first_entry_ptr[0] + ((int)(stored_ptr_1[0] / (uint)16))) + page_values_elem_offset)];
            prefetched_slots_ptr[0] = ((int)(stored_ptr_1[0] % (uint)16));
            prefetched_pages_ptr[0] = page_ptr_2[0];
          }
        }
        dlight_cp_async_commit();
        is_active_ptr_3[0] = (1 <= iteration);
        if (is_active_ptr_3[0]) {
          read_stage_ptr[0] = ((iteration + 1) & 1);
          key_ptr[0] = (((iteration * 64) + tiles_per_split_ptr[0]) - 64);
          if (rotary_mode == 1) {
            if (key_ptr[0] == tiles_per_split_ptr[0]) {
              #pragma unroll 1
              for (int j_3 = 0; j_3 < 1; ++j_3) {
                #pragma unroll 1
                for (int i_4 = 0; i_4 < 8; ++i_4) {
                  position_ptr[0] = q_rope_position_ptr[(((min((((i_4 * 16) + (((int)threadIdx.x) >> 3)) + first_row_ptr[0]), ((token_count_ptr[0] * 2) - 1)) / 2) + first_token_ptr[0]) + q_rope_position_elem_offset)];
                  dlight_load_shared4((&(pairs_ptr[0])), (&(tiles_ptr[(((i_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2))])));
                  dlight_load_shared4((&(pairs_ptr[1])), (&(tiles_ptr[((((i_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 16)])));
                  dlight_store_shared((&(tiles_ptr[(((i_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2))])), dlight_pair_f16(((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[0])))) - (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[1]))))), ((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[0] >> (uint)16))))) - (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[1] >> (uint)16))))))));
                  dlight_store_shared((&(tiles_ptr[((((i_4 * 640) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 16)])), dlight_pair_f16(((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[1])))) + (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr[0]))))), ((cosf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[1] >> (uint)16))))) + (sinf(((((float)position_ptr[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr[0] >> (uint)16))))))));
                }
              }
            }
            first_position_ptr[0] = (k_rope_pos_offset_ptr[(sequence_ptr[0] + k_rope_pos_offset_elem_offset)] + key_ptr[0]);
            #pragma unroll 1
            for (int j_4 = 0; j_4 < 1; ++j_4) {
              #pragma unroll 1
              for (int i_5 = 0; i_5 < 4; ++i_5) {
                position_ptr_1[0] = (((i_5 * 16) + (((int)threadIdx.x) >> 3)) + first_position_ptr[0]);
                dlight_load_shared4((&(pairs_ptr_1[0])), (&(tiles_ptr[(((((read_stage_ptr[0] * 5120) + (i_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5120)])));
                dlight_load_shared4((&(pairs_ptr_1[1])), (&(tiles_ptr[(((((read_stage_ptr[0] * 5120) + (i_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5136)])));
                dlight_store_shared((&(tiles_ptr[(((((read_stage_ptr[0] * 5120) + (i_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5120)])), dlight_pair_f16(((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[0])))) - (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[1]))))), ((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[0] >> (uint)16))))) - (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[1] >> (uint)16))))))));
                dlight_store_shared((&(tiles_ptr[(((((read_stage_ptr[0] * 5120) + (i_5 * 640)) + ((((int)threadIdx.x) >> 3) * 40)) + ((((int)threadIdx.x) & 7) * 2)) + 5136)])), dlight_pair_f16(((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[1])))) + (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)((((int)threadIdx.x) & 7) * 4)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)pairs_ptr_1[0]))))), ((cosf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[1] >> (uint)16))))) + (sinf(((((float)position_ptr_1[0]) * rope_scale) / dlight_pow(rope_theta, (((float)(((((int)threadIdx.x) & 7) * 4) + 2)) / 0x1p+5f/*3.200000e+01*/)))) * ((float)__ushort_as_half(((ushort)(pairs_ptr_1[0] >> (uint)16))))))));
              }
            }
            __syncthreads();
          }
          is_seen_ptr[0] = (key_ptr[0] < end_for_any_ptr[0]);
          if (is_seen_ptr[0]) {
            #pragma unroll
            for (int i_6 = 0; i_6 < 64; ++i_6) {
              scores_ptr[i_6] = 0x0p+0f/*0.000000e+00*/;
            }
            #pragma unroll
            for (int k_step = 0; k_step < 2; ++k_step) {
              #pragma unroll
              for (int m_tile = 0; m_tile < 2; ++m_tile) {
                dlight_ldmatrix((&(q_ptr_1[(m_tile * 4)])), (&(tiles_ptr[(((((warp_ptr[0] * 1280) + (m_tile * 640)) + ((((int)threadIdx.x) & 15) * 40)) + (k_step * 16)) + (((((int)threadIdx.x) & 31) >> 4) * 8))])));
              }
              #pragma unroll
              for (int n_tile = 0; n_tile < 4; ++n_tile) {
                dlight_ldmatrix((&(k_ptr[0])), (&(tiles_ptr[(((((((read_stage_ptr[0] * 5120) + (n_tile * 640)) + (((((int)threadIdx.x) & 31) >> 4) * 320)) + ((((int)threadIdx.x) & 7) * 40)) + (k_step * 16)) + (((((int)threadIdx.x) & 15) >> 3) * 8)) + 5120)])));
                #pragma unroll
                for (int m_tile_1 = 0; m_tile_1 < 2; ++m_tile_1) {
                  #pragma unroll
                  for (int n8 = 0; n8 < 2; ++n8) {
                    dlight_mma_f16_f16((&(scores_ptr[(((n_tile * 16) + (n8 * 8)) + (m_tile_1 * 4))])), q_ptr_1[(m_tile_1 * 4)], q_ptr_1[((m_tile_1 * 4) + 1)], q_ptr_1[((m_tile_1 * 4) + 2)], q_ptr_1[((m_tile_1 * 4) + 3)], k_ptr[(n8 * 2)], k_ptr[((n8 * 2) + 1)]);
                  }
                }
              }
            }
            pending_scale_ptr[0] = scale_ptr[0];
            greatest_exponent_ptr[0] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
            #pragma unroll
            for (int own_row = 0; own_row < 4; ++own_row) {
              tile_max_ptr[0] = scores_ptr[(own_row * 2)];
              #pragma unroll
              for (int n8_1 = 0; n8_1 < 8; ++n8_1) {
                #pragma unroll
                for (int odd = 0; odd < 2; ++odd) {
                  tile_max_ptr[0] = max(tile_max_ptr[0], scores_ptr[(((n8_1 * 8) + (own_row * 2)) + odd)]);
                }
              }
              greatest_exponent_ptr[0] = max(greatest_exponent_ptr[0], fmaf(tile_max_ptr[0], scale_ptr[0], (row_max_ptr[own_row] * -0x1p+0f/*-1.000000e+00*/)));
            }
            is_active_ptr_4[0] = (__any_sync((uint)4294967295, ((end_for_all_ptr[0] < (key_ptr[0] + 64)) | (exponent_limit_ptr[0] <= greatest_exponent_ptr[0]))) != 0);
            if (is_active_ptr_4[0]) {
              #pragma unroll
              for (int own_row_1 = 0; own_row_1 < 4; ++own_row_1) {
                #pragma unroll
                for (int n8_2 = 0; n8_2 < 8; ++n8_2) {
                  #pragma unroll
                  for (int odd_1 = 0; odd_1 < 2; ++odd_1) {
                    scores_ptr[(((n8_2 * 8) + (own_row_1 * 2)) + odd_1)] = (scores_ptr[(((n8_2 * 8) + (own_row_1 * 2)) + odd_1)] * scale_ptr[0]);
                  }
                }
              }
              pending_scale_ptr[0] = 0x1p+0f/*1.000000e+00*/;
              is_active_ptr_5[0] = (end_for_all_ptr[0] < (key_ptr[0] + 64));
              if (is_active_ptr_5[0]) {
                #pragma unroll
                for (int own_row_2 = 0; own_row_2 < 4; ++own_row_2) {
                  int condval_7;
                  if (0 < causal) {
                    condval_7 = max((keys_ptr[0] - max(((token_count_ptr[0] - (((((warp_ptr[0] * 32) + (own_row_2 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) / 2)) - 1), 0)), 0);
                  } else {
                    condval_7 = keys_ptr[0];
                  }
                  end_ptr[0] = ((condval_7 - key_ptr[0]) - ((((int)threadIdx.x) & 3) * 2));
                  #pragma unroll
                  for (int n8_3 = 0; n8_3 < 8; ++n8_3) {
                    #pragma unroll
                    for (int odd_2 = 0; odd_2 < 2; ++odd_2) {
                      float condval_8;
                      if (((n8_3 * 8) + odd_2) < end_ptr[0]) {
                        condval_8 = scores_ptr[(((n8_3 * 8) + (own_row_2 * 2)) + odd_2)];
                      } else {
                        condval_8 = -0x1.c363cbf21f28ap+127f/*-3.000000e+38*/;
                      }
                      scores_ptr[(((n8_3 * 8) + (own_row_2 * 2)) + odd_2)] = condval_8;
                    }
                  }
                }
              }
              can_fold_ptr[0] = (0x0p+0f/*0.000000e+00*/ <= scale_ptr[0]);
              #pragma unroll
              for (int own_row_3 = 0; own_row_3 < 4; ++own_row_3) {
                tile_max_ptr_1[0] = scores_ptr[(own_row_3 * 2)];
                #pragma unroll
                for (int n8_4 = 0; n8_4 < 8; ++n8_4) {
                  #pragma unroll
                  for (int odd_3 = 0; odd_3 < 2; ++odd_3) {
                    tile_max_ptr_1[0] = max(tile_max_ptr_1[0], scores_ptr[(((n8_4 * 8) + (own_row_3 * 2)) + odd_3)]);
                  }
                }
                tile_max_ptr_1[0] = max(tile_max_ptr_1[0], __shfl_xor_sync((uint)4294967295, tile_max_ptr_1[0], 1));
                tile_max_ptr_1[0] = max(tile_max_ptr_1[0], __shfl_xor_sync((uint)4294967295, tile_max_ptr_1[0], 2));
                tile_max_ptr_1[0] = max(row_max_ptr[own_row_3], (tile_max_ptr_1[0] - 0x1.cp+2f/*7.000000e+00*/));
                rescale_ptr[0] = exp2f((row_max_ptr[own_row_3] - tile_max_ptr_1[0]));
                row_max_ptr[own_row_3] = tile_max_ptr_1[0];
                row_sum_ptr[own_row_3] = (row_sum_ptr[own_row_3] * rescale_ptr[0]);
                #pragma unroll
                for (int n8_5 = 0; n8_5 < 4; ++n8_5) {
                  #pragma unroll
                  for (int odd_4 = 0; odd_4 < 2; ++odd_4) {
                    outputs_ptr[(((n8_5 * 8) + (own_row_3 * 2)) + odd_4)] = (outputs_ptr[(((n8_5 * 8) + (own_row_3 * 2)) + odd_4)] * rescale_ptr[0]);
                  }
                }
                can_fold_ptr[0] = (can_fold_ptr[0] & (fabsf(tile_max_ptr_1[0]) <= 0x1p+10f/*1.024000e+03*/));
              }
              exponent_limit_ptr[0] = (can_fold_ptr[0] ? 0x1.ep+3f/*1.500000e+01*/ : -0x1.93e5939a08ceap+99f/*-1.000000e+30*/);
            }
            #pragma unroll
            for (int n8_6 = 0; n8_6 < 8; ++n8_6) {
              #pragma unroll
              for (int own_row_4 = 0; own_row_4 < 4; ++own_row_4) {
                #pragma unroll
                for (int odd_5 = 0; odd_5 < 2; ++odd_5) {
                  scores_ptr[(((n8_6 * 8) + (own_row_4 * 2)) + odd_5)] = exp2f(fmaf(scores_ptr[(((n8_6 * 8) + (own_row_4 * 2)) + odd_5)], pending_scale_ptr[0], (row_max_ptr[own_row_4] * -0x1p+0f/*-1.000000e+00*/)));
                }
                row_sum_ptr[own_row_4] = (row_sum_ptr[own_row_4] + (scores_ptr[((n8_6 * 8) + (own_row_4 * 2))] + scores_ptr[(((n8_6 * 8) + (own_row_4 * 2)) + 1)]));
              }
            }
            #pragma unroll
            for (int k_step_1 = 0; k_step_1 < 4; ++k_step_1) {
              #pragma unroll
              for (int m_tile_2 = 0; m_tile_2 < 2; ++m_tile_2) {
                p_ptr[(m_tile_2 * 4)] = dlight_pair_f16(scores_ptr[((k_step_1 * 16) + (m_tile_2 * 4))], scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 1)]);
                p_ptr[((m_tile_2 * 4) + 1)] = dlight_pair_f16(scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 2)], scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 3)]);
                p_ptr[((m_tile_2 * 4) + 2)] = dlight_pair_f16(scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 8)], scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 9)]);
                p_ptr[((m_tile_2 * 4) + 3)] = dlight_pair_f16(scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 10)], scores_ptr[(((k_step_1 * 16) + (m_tile_2 * 4)) + 11)]);
              }
              #pragma unroll
              for (int n_tile_1 = 0; n_tile_1 < 2; ++n_tile_1) {
                dlight_ldmatrix_trans((&(v_ptr[0])), (&(tiles_ptr[((((((read_stage_ptr[0] * 5120) + (k_step_1 * 640)) + ((((int)threadIdx.x) & 15) * 40)) + (n_tile_1 * 16)) + (((((int)threadIdx.x) & 31) >> 4) * 8)) + 7680)])));
                #pragma unroll
                for (int m_tile_3 = 0; m_tile_3 < 2; ++m_tile_3) {
                  #pragma unroll
                  for (int n8_7 = 0; n8_7 < 2; ++n8_7) {
                    dlight_mma_f16_f16((&(outputs_ptr[(((n_tile_1 * 16) + (n8_7 * 8)) + (m_tile_3 * 4))])), p_ptr[(m_tile_3 * 4)], p_ptr[((m_tile_3 * 4) + 1)], p_ptr[((m_tile_3 * 4) + 2)], p_ptr[((m_tile_3 * 4) + 3)], v_ptr[(n8_7 * 2)], v_ptr[((n8_7 * 2) + 1)]);
                  }
                }
              }
            }
          }
        }
      }
    }
    #pragma unroll
    for (int own_row_5 = 0; own_row_5 < 4; ++own_row_5) {
      total_ptr[0] = row_sum_ptr[own_row_5];
      total_ptr[0] = (total_ptr[0] + __shfl_xor_sync((uint)4294967295, total_ptr[0], 1));
      total_ptr[0] = (total_ptr[0] + __shfl_xor_sync((uint)4294967295, total_ptr[0], 2));
      float condval_9;
      if (total_ptr[0] == 0x0p+0f/*0.000000e+00*/) {
        condval_9 = 0x1p+0f/*1.000000e+00*/;
      } else {
        condval_9 = total_ptr[0];
      }
      total_ptr[0] = condval_9;
      inverse_ptr[0] = (0x1p+0f/*1.000000e+00*/ / total_ptr[0]);
      #pragma unroll
      for (int n8_8 = 0; n8_8 < 4; ++n8_8) {
        #pragma unroll
        for (int odd_6 = 0; odd_6 < 2; ++odd_6) {
          outputs_ptr[(((n8_8 * 8) + (own_row_5 * 2)) + odd_6)] = (outputs_ptr[(((n8_8 * 8) + (own_row_5 * 2)) + odd_6)] * inverse_ptr[0]);
        }
      }
      total_ptr[0] = (row_max_ptr[own_row_5] + log2f(total_ptr[0]));
      token_ptr_1[0] = ((((((warp_ptr[0] * 32) + (own_row_5 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) / 2) + first_token_ptr[0]);
      head_ptr_1[0] = ((((((warp_ptr[0] * 32) + (own_row_5 * 8)) + ((((int)blockIdx.x) & 1) * 2)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) - ((((((warp_ptr[0] * 32) + (own_row_5 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) / 2) * 2));
      is_active_ptr_6[0] = ((((((warp_ptr[0] * 32) + (own_row_5 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) < (token_count_ptr[0] * 2)) && (splits == 1));
      if (is_active_ptr_6[0]) {
        #pragma unroll
        for (int n8_9 = 0; n8_9 < 4; ++n8_9) {
          half2 __1;
          float2 v_ = *(float2*)(outputs_ptr + ((n8_9 * 8) + (own_row_5 * 2)));
          __1.x = (half)(v_.x);
          __1.y = (half)(v_.y);
          *(half2*)(output_ptr + ((((token_ptr_1[0] * 128) + (head_ptr_1[0] * 32)) + (n8_9 * 8)) + ((((int)threadIdx.x) & 3) * 2))) = __1;
        }
        if ((((int)threadIdx.x) % 4) == 0) {
          float condval_10;
          if (total_ptr[0] <= -0x1.93e5939a08ceap+99f/*-1.000000e+30*/) {
            condval_10 = -0x1.86ap+15f/*-5.000000e+04*/;
          } else {
            condval_10 = total_ptr[0];
          }
          lse_ptr[((token_ptr_1[0] * 4) + head_ptr_1[0])] = condval_10;
        }
      }
      is_active_ptr_7[0] = ((((((warp_ptr[0] * 32) + (own_row_5 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + first_row_ptr[0]) < (token_count_ptr[0] * 2)) && (1 < splits));
      if (is_active_ptr_7[0]) {
        partial_ptr[0] = ((((((int)blockIdx.y) * total_len) * 4) + (token_ptr_1[0] * 4)) + head_ptr_1[0]);
        #pragma unroll
        for (int n8_10 = 0; n8_10 < 4; ++n8_10) {
          *(float2*)(partial_outputs_ptr + (((((int64_t)partial_ptr[0]) * (int64_t)32) + (((int64_t)n8_10) * (int64_t)8)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)2))) = *(float2*)(outputs_ptr + ((n8_10 * 8) + (own_row_5 * 2)));
        }
        if ((((int)threadIdx.x) % 4) == 0) {
          partial_lse_ptr[partial_ptr[0]] = total_ptr[0];
        }
      }
    }
  }
}

extern "C" __global__ void __launch_bounds__(64, 1) main_kernel_1(float* __restrict__ lse_ptr, half* __restrict__ output_ptr, float* __restrict__ partial_lse_ptr, float* __restrict__ partial_outputs_ptr, int* __restrict__ q_indptr_ptr, int batch_size, int q_indptr_elem_offset, int splits, int total_len) {
  alignas(64) bool is_active_ptr[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int partial_ptr[1];
  alignas(64) float own_lse_ptr[1];
  alignas(64) float row_max_ptr[1];
  alignas(64) float accumulator_ptr[4];
  alignas(64) int partial_ptr_1[1];
  alignas(64) float rescale_ptr[1];
  is_active_ptr[0] = ((((int)blockIdx.y) - (total_len * 2)) < 0);
  if (is_active_ptr[0]) {
    is_active_ptr_1[0] = ((q_indptr_ptr[q_indptr_elem_offset] <= (((int)blockIdx.y) >> 1)) && ((((int)blockIdx.y) >> 1) < q_indptr_ptr[(batch_size + q_indptr_elem_offset)]));
    if (is_active_ptr_1[0]) {
      partial_ptr[0] = ((((min(((int)threadIdx.x), (splits - 1)) * total_len) * 4) + (((int)blockIdx.y) * 2)) + ((int)threadIdx.y));
      own_lse_ptr[0] = partial_lse_ptr[partial_ptr[0]];
      row_max_ptr[0] = own_lse_ptr[0];
      row_max_ptr[0] = max(row_max_ptr[0], __shfl_xor_sync((uint)4294967295, row_max_ptr[0], 1));
      row_max_ptr[0] = max(row_max_ptr[0], __shfl_xor_sync((uint)4294967295, row_max_ptr[0], 2));
      row_max_ptr[0] = max(row_max_ptr[0], __shfl_xor_sync((uint)4294967295, row_max_ptr[0], 4));
      row_max_ptr[0] = max(row_max_ptr[0], __shfl_xor_sync((uint)4294967295, row_max_ptr[0], 8));
      row_max_ptr[0] = max(row_max_ptr[0], __shfl_xor_sync((uint)4294967295, row_max_ptr[0], 16));
      float condval;
      if (((int)threadIdx.x) < splits) {
        condval = exp2f((own_lse_ptr[0] - row_max_ptr[0]));
      } else {
        condval = 0x0p+0f/*0.000000e+00*/;
      }
      own_lse_ptr[0] = condval;
      own_lse_ptr[0] = (own_lse_ptr[0] + __shfl_xor_sync((uint)4294967295, own_lse_ptr[0], 1));
      own_lse_ptr[0] = (own_lse_ptr[0] + __shfl_xor_sync((uint)4294967295, own_lse_ptr[0], 2));
      own_lse_ptr[0] = (own_lse_ptr[0] + __shfl_xor_sync((uint)4294967295, own_lse_ptr[0], 4));
      own_lse_ptr[0] = (own_lse_ptr[0] + __shfl_xor_sync((uint)4294967295, own_lse_ptr[0], 8));
      own_lse_ptr[0] = (own_lse_ptr[0] + __shfl_xor_sync((uint)4294967295, own_lse_ptr[0], 16));
      if (((int)threadIdx.x) == 0) {
        float condval_1;
        if ((row_max_ptr[0] + log2f(own_lse_ptr[0])) <= -0x1.93e5939a08ceap+99f/*-1.000000e+30*/) {
          condval_1 = -0x1.86ap+15f/*-5.000000e+04*/;
        } else {
          condval_1 = (row_max_ptr[0] + log2f(own_lse_ptr[0]));
        }
        lse_ptr[((((int)blockIdx.y) * 2) + ((int)threadIdx.y))] = condval_1;
      }
      for (int i = 0; i < ((39 - ((int)threadIdx.x)) >> 5); ++i) {
        accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
        accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
        accumulator_ptr[2] = 0x0p+0f/*0.000000e+00*/;
        accumulator_ptr[3] = 0x0p+0f/*0.000000e+00*/;
        for (int split = 0; split < splits; ++split) {
          partial_ptr_1[0] = ((((split * total_len) * 4) + (((int)blockIdx.y) * 2)) + ((int)threadIdx.y));
          rescale_ptr[0] = exp2f((partial_lse_ptr[partial_ptr_1[0]] - row_max_ptr[0]));
          float4 __1;
            float4 v_ = *(float4*)(accumulator_ptr + 0);
            float4 __2;
              float4 v__1 = *(float4*)(partial_outputs_ptr + (((((int64_t)i) * (int64_t)128) + (((int64_t)partial_ptr_1[0]) * (int64_t)32)) + (((int64_t)((int)threadIdx.x)) * (int64_t)4)));
              float4 v__2 = make_float4(rescale_ptr[0], rescale_ptr[0], rescale_ptr[0], rescale_ptr[0]);
              __2.x = (v__1.x*v__2.x);
              __2.y = (v__1.y*v__2.y);
              __2.z = (v__1.z*v__2.z);
              __2.w = (v__1.w*v__2.w);
            __1.x = (v_.x+__2.x);
            __1.y = (v_.y+__2.y);
            __1.z = (v_.z+__2.z);
            __1.w = (v_.w+__2.w);
          *(float4*)(accumulator_ptr + 0) = __1;
        }
        half4 __3;
        float4 __4;
          float4 v__3 = *(float4*)(accumulator_ptr + 0);
          float4 v__4 = make_float4(own_lse_ptr[0], own_lse_ptr[0], own_lse_ptr[0], own_lse_ptr[0]);
          __4.x = (v__3.x/v__4.x);
          __4.y = (v__3.y/v__4.y);
          __4.z = (v__3.z/v__4.z);
          __4.w = (v__3.w/v__4.w);
        __3.x = (half)(__4.x);
        __3.y = (half)(__4.y);
        __3.z = (half)(__4.z);
        __3.w = (half)(__4.w);
        *(half4*)(output_ptr + ((((i * 128) + (((int)blockIdx.y) * 64)) + (((int)threadIdx.y) * 32)) + (((int)threadIdx.x) * 4))) = __3;
      }
    }
  }
}

