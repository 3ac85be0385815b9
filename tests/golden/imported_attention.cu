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
__device__ __forceinline__ void dlight_mma_f16_f16(float* c, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#else
  asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};" "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "r"(b0), "r"(b1));
#endif
}
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(half* __restrict__ input0_ptr, half* __restrict__ input1_ptr, half* __restrict__ input2_ptr, bool* __restrict__ input3_ptr, half* __restrict__ output_ptr, int64_t keys);
extern "C" __global__ void __launch_bounds__(128, 1) main_kernel(half* __restrict__ input0_ptr, half* __restrict__ input1_ptr, half* __restrict__ input2_ptr, bool* __restrict__ input3_ptr, half* __restrict__ output_ptr, int64_t keys) {
  alignas(64) int tile_ptr[1];
  alignas(64) int sequence_ptr[1];
  alignas(64) int first_line_ptr[1];
  alignas(64) int first_line_ptr_1[1];
  alignas(64) int first_line_ptr_2[1];
  alignas(64) int first_line_ptr_3[1];
  alignas(64) int64_t kv_head_ptr[1];
  alignas(64) int warp_ptr[1];
  alignas(64) float outputs_ptr[8];
  alignas(64) float scale_ptr[1];
  alignas(64) float pending_scale_ptr[1];
  alignas(64) float exponent_limit_ptr[1];
  alignas(64) float row_sum_ptr[2];
  alignas(64) float row_max_ptr[2];
  alignas(64) int seen_tiles_ptr[1];
  alignas(64) int tiles_per_split_ptr[1];
  alignas(64) int first_key_ptr[1];
  alignas(64) int end_for_all_ptr[1];
  alignas(64) int end_for_any_ptr[1];
  alignas(64) bool is_active_ptr[1];
  extern __shared__ __align__(64) half tiles_ptr[];
  alignas(64) int prefetched_slots_ptr[1];
  alignas(64) float scores_ptr[32];
  alignas(64) int row_ptr[1];
  alignas(64) int64_t token_ptr[1];
  alignas(64) int64_t head_ptr[1];
  alignas(64) int64_t first_ptr[1];
  alignas(64) int64_t start_ptr[1];
  alignas(64) bool is_active_ptr_1[1];
  alignas(64) int write_stage_ptr[1];
  alignas(64) int64_t slot_ptr[1];
  alignas(64) int64_t first_ptr_1[1];
  alignas(64) int64_t start_ptr_1[1];
  alignas(64) int64_t first_ptr_2[1];
  alignas(64) int64_t start_ptr_2[1];
  alignas(64) bool is_active_ptr_2[1];
  alignas(64) int read_stage_ptr[1];
  alignas(64) int key_ptr[1];
  alignas(64) bool is_seen_ptr[1];
  alignas(64) uint q_ptr[4];
  alignas(64) uint k_ptr[4];
  alignas(64) int token_ptr_1[1];
  alignas(64) int key_ptr_1[1];
  alignas(64) bool is_active_ptr_3[1];
  alignas(64) int end_ptr[1];
  alignas(64) float tile_max_ptr[1];
  alignas(64) float rescale_ptr[1];
  alignas(64) uint p_ptr[4];
  alignas(64) uint v_ptr[4];
  alignas(64) float total_ptr[1];
  alignas(64) float inverse_ptr[1];
  alignas(64) int token_ptr_2[1];
  alignas(64) int head_ptr_1[1];
  alignas(64) bool is_active_ptr_4[1];
  tile_ptr[0] = (15 - ((int)blockIdx.x));
  sequence_ptr[0] = (tile_ptr[0] / 2);
  first_line_ptr[0] = ((int)(((((int64_t)sequence_ptr[0]) >> (int64_t)2) * (int64_t)280) + (((int64_t)sequence_ptr[0]) & (int64_t)3)));
  first_line_ptr_1[0] = ((int)((((((int64_t)sequence_ptr[0]) >> (int64_t)2) * keys) * (int64_t)2) + ((((int64_t)sequence_ptr[0]) & (int64_t)3) >> (int64_t)1)));
  first_line_ptr_2[0] = ((int)((((((int64_t)sequence_ptr[0]) >> (int64_t)2) * keys) * (int64_t)2) + ((((int64_t)sequence_ptr[0]) & (int64_t)3) >> (int64_t)1)));
  first_line_ptr_3[0] = ((int)(((int64_t)sequence_ptr[0]) * (int64_t)70));
  tile_ptr[0] = ((tile_ptr[0] * 64) - (sequence_ptr[0] * 128));
  kv_head_ptr[0] = (int64_t)0;
  warp_ptr[0] = __shfl_sync((uint)4294967295, (((int)threadIdx.x) >> 5), 0);
  outputs_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[2] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[3] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[4] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[5] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[6] = 0x0p+0f/*0.000000e+00*/;
  outputs_ptr[7] = 0x0p+0f/*0.000000e+00*/;
  scale_ptr[0] = 0x1.71547652b82fep+0f/*1.442695e+00*/;
  pending_scale_ptr[0] = scale_ptr[0];
  exponent_limit_ptr[0] = -0x1.93e5939a08ceap+99f/*-1.000000e+30*/;
  row_sum_ptr[0] = 0x0p+0f/*0.000000e+00*/;
  row_sum_ptr[1] = 0x0p+0f/*0.000000e+00*/;
  row_max_ptr[0] = -0x1.fffffep+127f/*-3.402823e+38*/;
  row_max_ptr[1] = -0x1.fffffep+127f/*-3.402823e+38*/;
  seen_tiles_ptr[0] = ((((int)keys) + 63) >> 6);
  tiles_per_split_ptr[0] = seen_tiles_ptr[0];
  tiles_per_split_ptr[0] = min(tiles_per_split_ptr[0], seen_tiles_ptr[0]);
  first_key_ptr[0] = 0;
  end_for_all_ptr[0] = ((int)keys);
  end_for_any_ptr[0] = ((((warp_ptr[0] * 8) + (tile_ptr[0] >> 1)) < 35) ? ((int)keys) : 0);
  is_active_ptr[0] = (0 < tiles_per_split_ptr[0]);
  if (is_active_ptr[0]) {
    #pragma unroll
    for (int i = 0; i < 1; ++i) {
      row_ptr[0] = min(((((int)threadIdx.x) >> 1) + tile_ptr[0]), 69);
      token_ptr[0] = ((int64_t)row_ptr[0]);
      head_ptr[0] = kv_head_ptr[0];
      first_ptr[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)1) * (int64_t)8);
      start_ptr[0] = dlight_pointer((&(input0_ptr[(((token_ptr[0] * (int64_t)96) + (((int64_t)first_line_ptr[0]) * (int64_t)24)) + first_ptr[0])])));
      #pragma unroll
      for (int i_1 = 0; i_1 < 1; ++i_1) {
        #pragma unroll
        for (int j = 0; j < 2; ++j) {
          dlight_cp_async16((&(tiles_ptr[((((((int)threadIdx.x) >> 1) * 40) + (j * 16)) + ((((int)threadIdx.x) & 1) * 8))])), ((void*)((((int64_t)j) * (int64_t)32) + start_ptr[0])), (((((int64_t)j) * (int64_t)2) + (first_ptr[0] >> (int64_t)3)) < (int64_t)3));
        }
      }
    }
    #pragma unroll
    for (int run = 0; run < 1; ++run) {
      prefetched_slots_ptr[0] = min(((((int)threadIdx.x) >> 1) + first_key_ptr[0]), (((int)keys) - 1));
    }
    #pragma unroll 1
    for (int iteration = 0; iteration < (tiles_per_split_ptr[0] + 1); ++iteration) {
      dlight_cp_async_wait0();
      __syncthreads();
      is_active_ptr_1[0] = (iteration < tiles_per_split_ptr[0]);
      if (is_active_ptr_1[0]) {
        write_stage_ptr[0] = (iteration & 1);
        #pragma unroll
        for (int run_1 = 0; run_1 < 1; ++run_1) {
          slot_ptr[0] = ((int64_t)prefetched_slots_ptr[0]);
          first_ptr_1[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)1) * (int64_t)8);
          start_ptr_1[0] = dlight_pointer((&(input1_ptr[(((slot_ptr[0] * (int64_t)48) + (((int64_t)first_line_ptr_1[0]) * (int64_t)24)) + first_ptr_1[0])])));
          #pragma unroll
          for (int i_2 = 0; i_2 < 1; ++i_2) {
            #pragma unroll
            for (int j_1 = 0; j_1 < 2; ++j_1) {
              dlight_cp_async16((&(tiles_ptr[(((((write_stage_ptr[0] * 4096) + ((((int)threadIdx.x) >> 1) * 40)) + (j_1 * 16)) + ((((int)threadIdx.x) & 1) * 8)) + 2560)])), ((void*)((((int64_t)j_1) * (int64_t)32) + start_ptr_1[0])), (((((int64_t)j_1) * (int64_t)2) + (first_ptr_1[0] >> (int64_t)3)) < (int64_t)3));
            }
          }
          first_ptr_2[0] = ((((int64_t)((int)threadIdx.x)) & (int64_t)1) * (int64_t)8);
          start_ptr_2[0] = dlight_pointer((&(input2_ptr[(((slot_ptr[0] * (int64_t)32) + (((int64_t)first_line_ptr_2[0]) * (int64_t)16)) + first_ptr_2[0])])));
          #pragma unroll
          for (int i_3 = 0; i_3 < 1; ++i_3) {
            #pragma unroll
            for (int j_2 = 0; j_2 < 1; ++j_2) {
              dlight_cp_async16((&(tiles_ptr[((((write_stage_ptr[0] * 4096) + ((((int)threadIdx.x) >> 1) * 24)) + ((((int)threadIdx.x) & 1) * 8)) + 5120)])), ((void*)start_ptr_2[0]), (bool)1);
            }
          }
        }
        #pragma unroll
        for (int run_2 = 0; run_2 < 1; ++run_2) {
          prefetched_slots_ptr[0] = min(((((iteration * 64) + (((int)threadIdx.x) >> 1)) + first_key_ptr[0]) + 64), (((int)keys) - 1));
        }
      }
      dlight_cp_async_commit();
      is_active_ptr_2[0] = (1 <= iteration);
      if (is_active_ptr_2[0]) {
        read_stage_ptr[0] = ((iteration + 1) & 1);
        key_ptr[0] = (((iteration * 64) + first_key_ptr[0]) - 64);
        is_seen_ptr[0] = (key_ptr[0] < end_for_any_ptr[0]);
        if (is_seen_ptr[0]) {
          #pragma unroll
          for (int i_4 = 0; i_4 < 32; ++i_4) {
            scores_ptr[i_4] = 0x0p+0f/*0.000000e+00*/;
          }
          #pragma unroll
          for (int k_step = 0; k_step < 2; ++k_step) {
            #pragma unroll
            for (int m_tile = 0; m_tile < 1; ++m_tile) {
              dlight_ldmatrix((&(q_ptr[0])), (&(tiles_ptr[((((warp_ptr[0] * 640) + ((((int)threadIdx.x) & 15) * 40)) + (k_step * 16)) + (((((int)threadIdx.x) & 31) >> 4) * 8))])));
            }
            #pragma unroll
            for (int n_tile = 0; n_tile < 4; ++n_tile) {
              dlight_ldmatrix((&(k_ptr[0])), (&(tiles_ptr[(((((((read_stage_ptr[0] * 4096) + (n_tile * 640)) + (((((int)threadIdx.x) & 31) >> 4) * 320)) + ((((int)threadIdx.x) & 7) * 40)) + (k_step * 16)) + (((((int)threadIdx.x) & 15) >> 3) * 8)) + 2560)])));
              #pragma unroll
              for (int m_tile_1 = 0; m_tile_1 < 1; ++m_tile_1) {
                #pragma unroll
                for (int n8 = 0; n8 < 2; ++n8) {
                  dlight_mma_f16_f16((&(scores_ptr[((n_tile * 8) + (n8 * 4))])), q_ptr[0], q_ptr[1], q_ptr[2], q_ptr[3], k_ptr[(n8 * 2)], k_ptr[((n8 * 2) + 1)]);
                }
              }
            }
          }
          pending_scale_ptr[0] = scale_ptr[0];
          #pragma unroll
          for (int own_row = 0; own_row < 2; ++own_row) {
            #pragma unroll
            for (int n8_1 = 0; n8_1 < 8; ++n8_1) {
              #pragma unroll
              for (int odd = 0; odd < 2; ++odd) {
                token_ptr_1[0] = min(((((warp_ptr[0] * 16) + (own_row * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + tile_ptr[0]), 69);
                key_ptr_1[0] = min(((((n8_1 * 8) + ((((int)threadIdx.x) & 3) * 2)) + key_ptr[0]) + odd), (((int)keys) - 1));
                float condval;
                if (input3_ptr[(((((((int64_t)sequence_ptr[0]) >> (int64_t)2) * (int64_t)70) + ((int64_t)token_ptr_1[0])) * keys) + ((int64_t)key_ptr_1[0]))]) {
                  condval = (scores_ptr[(((n8_1 * 4) + (own_row * 2)) + odd)] * 0x1.a20bd7079cc8p-3f/*2.041241e-01*/);
                } else {
                  condval = -CUDART_INF_F;
                }
                scores_ptr[(((n8_1 * 4) + (own_row * 2)) + odd)] = condval;
              }
            }
          }
          is_active_ptr_3[0] = (end_for_all_ptr[0] < (key_ptr[0] + 64));
          if (is_active_ptr_3[0]) {
            #pragma unroll
            for (int own_row_1 = 0; own_row_1 < 2; ++own_row_1) {
              end_ptr[0] = ((((int)keys) - key_ptr[0]) - ((((int)threadIdx.x) & 3) * 2));
              #pragma unroll
              for (int n8_2 = 0; n8_2 < 8; ++n8_2) {
                #pragma unroll
                for (int odd_1 = 0; odd_1 < 2; ++odd_1) {
                  float condval_1;
                  if (((n8_2 * 8) + odd_1) < end_ptr[0]) {
                    condval_1 = scores_ptr[(((n8_2 * 4) + (own_row_1 * 2)) + odd_1)];
                  } else {
                    condval_1 = -CUDART_INF_F;
                  }
                  scores_ptr[(((n8_2 * 4) + (own_row_1 * 2)) + odd_1)] = condval_1;
                }
              }
            }
          }
          #pragma unroll
          for (int own_row_2 = 0; own_row_2 < 2; ++own_row_2) {
            tile_max_ptr[0] = scores_ptr[(own_row_2 * 2)];
            #pragma unroll
            for (int n8_3 = 0; n8_3 < 8; ++n8_3) {
              #pragma unroll
              for (int odd_2 = 0; odd_2 < 2; ++odd_2) {
                tile_max_ptr[0] = max(tile_max_ptr[0], scores_ptr[(((n8_3 * 4) + (own_row_2 * 2)) + odd_2)]);
              }
            }
            tile_max_ptr[0] = max(tile_max_ptr[0], __shfl_xor_sync((uint)4294967295, tile_max_ptr[0], 1));
            tile_max_ptr[0] = max(tile_max_ptr[0], __shfl_xor_sync((uint)4294967295, tile_max_ptr[0], 2));
            tile_max_ptr[0] = max(row_max_ptr[own_row_2], tile_max_ptr[0]);
            rescale_ptr[0] = exp2f(((row_max_ptr[own_row_2] - tile_max_ptr[0]) * scale_ptr[0]));
            row_max_ptr[own_row_2] = tile_max_ptr[0];
            row_sum_ptr[own_row_2] = (row_sum_ptr[own_row_2] * rescale_ptr[0]);
            #pragma unroll
            for (int n8_4 = 0; n8_4 < 2; ++n8_4) {
              #pragma unroll
              for (int odd_3 = 0; odd_3 < 2; ++odd_3) {
                outputs_ptr[(((n8_4 * 4) + (own_row_2 * 2)) + odd_3)] = (outputs_ptr[(((n8_4 * 4) + (own_row_2 * 2)) + odd_3)] * rescale_ptr[0]);
              }
            }
          }
          #pragma unroll
          for (int n8_5 = 0; n8_5 < 8; ++n8_5) {
            #pragma unroll
            for (int own_row_3 = 0; own_row_3 < 2; ++own_row_3) {
              #pragma unroll
              for (int odd_4 = 0; odd_4 < 2; ++odd_4) {
                scores_ptr[(((n8_5 * 4) + (own_row_3 * 2)) + odd_4)] = exp2f(fmaf((scores_ptr[(((n8_5 * 4) + (own_row_3 * 2)) + odd_4)] - row_max_ptr[own_row_3]), scale_ptr[0], 0x1.cp+2f/*7.000000e+00*/));
              }
              row_sum_ptr[own_row_3] = (row_sum_ptr[own_row_3] + (scores_ptr[((n8_5 * 4) + (own_row_3 * 2))] + scores_ptr[(((n8_5 * 4) + (own_row_3 * 2)) + 1)]));
            }
          }
          #pragma unroll
          for (int k_step_1 = 0; k_step_1 < 4; ++k_step_1) {
            #pragma unroll
            for (int m_tile_2 = 0; m_tile_2 < 1; ++m_tile_2) {
              p_ptr[0] = dlight_pair_f16(scores_ptr[(k_step_1 * 8)], scores_ptr[((k_step_1 * 8) + 1)]);
              p_ptr[1] = dlight_pair_f16(scores_ptr[((k_step_1 * 8) + 2)], scores_ptr[((k_step_1 * 8) + 3)]);
              p_ptr[2] = dlight_pair_f16(scores_ptr[((k_step_1 * 8) + 4)], scores_ptr[((k_step_1 * 8) + 5)]);
              p_ptr[3] = dlight_pair_f16(scores_ptr[((k_step_1 * 8) + 6)], scores_ptr[((k_step_1 * 8) + 7)]);
            }
            #pragma unroll
            for (int n_tile_1 = 0; n_tile_1 < 1; ++n_tile_1) {
              dlight_ldmatrix_trans((&(v_ptr[0])), (&(tiles_ptr[(((((read_stage_ptr[0] * 4096) + (k_step_1 * 384)) + ((((int)threadIdx.x) & 15) * 24)) + (((((int)threadIdx.x) & 31) >> 4) * 8)) + 5120)])));
              #pragma unroll
              for (int m_tile_3 = 0; m_tile_3 < 1; ++m_tile_3) {
                #pragma unroll
                for (int n8_6 = 0; n8_6 < 2; ++n8_6) {
                  dlight_mma_f16_f16((&(outputs_ptr[(n8_6 * 4)])), p_ptr[0], p_ptr[1], p_ptr[2], p_ptr[3], v_ptr[(n8_6 * 2)], v_ptr[((n8_6 * 2) + 1)]);
                }
              }
            }
          }
        }
      }
    }
  }
  #pragma unroll
  for (int own_row_4 = 0; own_row_4 < 2; ++own_row_4) {
    total_ptr[0] = row_sum_ptr[own_row_4];
    total_ptr[0] = (total_ptr[0] + __shfl_xor_sync((uint)4294967295, total_ptr[0], 1));
    total_ptr[0] = (total_ptr[0] + __shfl_xor_sync((uint)4294967295, total_ptr[0], 2));
    float condval_2;
    if (total_ptr[0] != 0x0p+0f/*0.000000e+00*/) {
      condval_2 = (0x1p+0f/*1.000000e+00*/ / total_ptr[0]);
    } else {
      condval_2 = 0x0p+0f/*0.000000e+00*/;
    }
    inverse_ptr[0] = condval_2;
    #pragma unroll
    for (int n8_7 = 0; n8_7 < 2; ++n8_7) {
      #pragma unroll
      for (int odd_5 = 0; odd_5 < 2; ++odd_5) {
        float condval_3;
        if (inverse_ptr[0] == 0x0p+0f/*0.000000e+00*/) {
          condval_3 = 0x0p+0f/*0.000000e+00*/;
        } else {
          condval_3 = (outputs_ptr[(((n8_7 * 4) + (own_row_4 * 2)) + odd_5)] * inverse_ptr[0]);
        }
        outputs_ptr[(((n8_7 * 4) + (own_row_4 * 2)) + odd_5)] = condval_3;
      }
    }
    total_ptr[0] = (row_max_ptr[own_row_4] + log2f(total_ptr[0]));
    token_ptr_2[0] = ((((warp_ptr[0] * 16) + (own_row_4 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + tile_ptr[0]);
    head_ptr_1[0] = 0;
    is_active_ptr_4[0] = (((((warp_ptr[0] * 16) + (own_row_4 * 8)) + ((((int)threadIdx.x) & 31) >> 2)) + tile_ptr[0]) < 70);
    if (is_active_ptr_4[0]) {
      #pragma unroll
      for (int n8_8 = 0; n8_8 < 2; ++n8_8) {
        half2 __1;
        float2 v_ = *(float2*)(outputs_ptr + ((n8_8 * 4) + (own_row_4 * 2)));
        __1.x = (half)(v_.x);
        __1.y = (half)(v_.y);
        *(half2*)(output_ptr + ((((((int64_t)first_line_ptr_3[0]) * (int64_t)16) + (((int64_t)token_ptr_2[0]) * (int64_t)16)) + (((int64_t)n8_8) * (int64_t)8)) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)2))) = __1;
      }
    }
  }
}

