__device__ __forceinline__ int dlight_shared_address(const void* at) {
  return (int)__cvta_generic_to_shared(at);
}
__device__ __forceinline__ long long dlight_pointer(const void* at) {
  return (long long)at;
}
__device__ __forceinline__ unsigned dlight_and_xor(unsigned a0, unsigned a1, unsigned a2) {
  unsigned result;
  asm("lop3.b32 %0, %1, %2, %3, 0x6a;" : "=r"(result) : "r"(a0), "r"(a1), "r"(a2));
  return result;
}
__device__ __forceinline__ unsigned dlight_mul_f16(unsigned a0, unsigned a1) {
  unsigned result;
  asm("mul.rn.f16x2 %0, %1, %2;" : "=r"(result) : "r"(a0), "r"(a1));
  return result;
}
__device__ __forceinline__ unsigned dlight_sub_f16(unsigned a0, unsigned a1) {
  unsigned result;
  asm("sub.rn.f16x2 %0, %1, %2;" : "=r"(result) : "r"(a0), "r"(a1));
  return result;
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
__device__ __forceinline__ void dlight_cp_async_arrive(unsigned a0) {
  asm volatile("cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];"
      :: "r"(a0) : "memory");
}
__device__ __forceinline__ void dlight_cp_async_bulk(unsigned a0, long long a1, unsigned a2, unsigned a3) {
  asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
      :: "r"(a0), "l"(a1), "r"(a2), "r"(a3) : "memory");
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
__device__ __forceinline__ void dlight_fence_proxy_async() {
  asm volatile("fence.proxy.async.shared::cta;"
      ::  : "memory");
}
__device__ __forceinline__ void dlight_hold_float(float* value) {
  asm volatile("" : "+f"(*value) :: "memory");
}
__device__ __forceinline__ void dlight_hold_unsigned(unsigned* value) {
  asm volatile("" : "+r"(*value) :: "memory");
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
__device__ __forceinline__ void dlight_load_shared16(unsigned* into, const void* from) {
  asm volatile("ld.shared.v4.u32 {%0, %1, %2, %3}, [%4];"
      : "=r"(into[0]), "=r"(into[1]), "=r"(into[2]), "=r"(into[3]) : "r"((unsigned)__cvta_generic_to_shared(from)));
}
__device__ __forceinline__ void dlight_mbarrier_arrive(unsigned a0) {
  asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
      :: "r"(a0) : "memory");
}
__device__ __forceinline__ void dlight_mbarrier_expect(unsigned a0, unsigned a1) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
      :: "r"(a0), "r"(a1) : "memory");
}
__device__ __forceinline__ void dlight_mbarrier_init(unsigned a0, unsigned a1) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
      :: "r"(a0), "r"(a1) : "memory");
}
__device__ __forceinline__ void dlight_mbarrier_wait(unsigned a0, unsigned a1) {
  asm volatile("{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; @!done bra again; }"
      :: "r"(a0), "r"(a1) : "memory");
}
__device__ __forceinline__ void dlight_setmaxnreg_dec40() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 40;"
      ::  : "memory");
}
__device__ __forceinline__ void dlight_setmaxnreg_inc232() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 232;"
      ::  : "memory");
}
__device__ __forceinline__ void dlight_wgmma_commit() {
  asm volatile("wgmma.commit_group.sync.aligned;"
      ::  : "memory");
}
__device__ __forceinline__ void dlight_wgmma_fence() {
  asm volatile("wgmma.fence.sync.aligned;"
      ::  : "memory");
}
__device__ __forceinline__ void dlight_wgmma_m64n128k16_f16_by8(float* d, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned matrix) {
  asm volatile("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63}, {%64, %65, %66, %67}, %68, 1, 1, 1, 0;"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[8]), "+f"(d[9]), "+f"(d[10]), "+f"(d[11]), "+f"(d[16]), "+f"(d[17]), "+f"(d[18]), "+f"(d[19]), "+f"(d[24]), "+f"(d[25]), "+f"(d[26]), "+f"(d[27]), "+f"(d[32]), "+f"(d[33]), "+f"(d[34]), "+f"(d[35]), "+f"(d[40]), "+f"(d[41]), "+f"(d[42]), "+f"(d[43]), "+f"(d[48]), "+f"(d[49]), "+f"(d[50]), "+f"(d[51]), "+f"(d[56]), "+f"(d[57]), "+f"(d[58]), "+f"(d[59]), "+f"(d[64]), "+f"(d[65]), "+f"(d[66]), "+f"(d[67]), "+f"(d[72]), "+f"(d[73]), "+f"(d[74]), "+f"(d[75]), "+f"(d[80]), "+f"(d[81]), "+f"(d[82]), "+f"(d[83]), "+f"(d[88]), "+f"(d[89]), "+f"(d[90]), "+f"(d[91]), "+f"(d[96]), "+f"(d[97]), "+f"(d[98]), "+f"(d[99]), "+f"(d[104]), "+f"(d[105]), "+f"(d[106]), "+f"(d[107]), "+f"(d[112]), "+f"(d[113]), "+f"(d[114]), "+f"(d[115]), "+f"(d[120]), "+f"(d[121]), "+f"(d[122]), "+f"(d[123])
      : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "l"(8ull << 32 | matrix)
      : "memory");
}
__device__ __forceinline__ void dlight_wgmma_wait0() {
  asm volatile("wgmma.wait_group.sync.aligned 0;"
      ::  : "memory");
}
__device__ __forceinline__ void dlight_wgmma_wait1() {
  asm volatile("wgmma.wait_group.sync.aligned 1;"
      ::  : "memory");
}
extern "C" __global__ void __launch_bounds__(128) main_kernel(uint* __restrict__ packed_x_ptr, half* __restrict__ x_ptr);
extern "C" __global__ void __launch_bounds__(384, 1) main_kernel_1(half* __restrict__ NT_matmul_ptr, uint* __restrict__ packed_x_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr);
extern "C" __global__ void __launch_bounds__(128) main_kernel(uint* __restrict__ packed_x_ptr, half* __restrict__ x_ptr) {
  alignas(64) int down_ptr[1];
  alignas(64) int row_ptr[1];
  alignas(64) bool is_active_ptr[1];
  alignas(64) uint x_ptr_1[16];
  alignas(64) int k_ptr[1];
  alignas(64) uint lanes_ptr[4];
  alignas(64) uint lanes_ptr_1[4];
  alignas(64) uint lanes_ptr_2[4];
  alignas(64) uint lanes_ptr_3[4];
  down_ptr[0] = ((int)blockIdx.x);
  row_ptr[0] = ((down_ptr[0] * 8) + (((int)threadIdx.x) & 7));
  down_ptr[0] = (((((int)blockIdx.x) * 16) + (((int)threadIdx.x) >> 3)) - (down_ptr[0] * 16));
  is_active_ptr[0] = (down_ptr[0] < 16);
  if (is_active_ptr[0]) {
    x_ptr_1[0] = (uint)0;
    x_ptr_1[1] = (uint)0;
    x_ptr_1[2] = (uint)0;
    x_ptr_1[3] = (uint)0;
    x_ptr_1[4] = (uint)0;
    x_ptr_1[5] = (uint)0;
    x_ptr_1[6] = (uint)0;
    x_ptr_1[7] = (uint)0;
    x_ptr_1[8] = (uint)0;
    x_ptr_1[9] = (uint)0;
    x_ptr_1[10] = (uint)0;
    x_ptr_1[11] = (uint)0;
    x_ptr_1[12] = (uint)0;
    x_ptr_1[13] = (uint)0;
    x_ptr_1[14] = (uint)0;
    x_ptr_1[15] = (uint)0;
    if (row_ptr[0] < 128) {
      #pragma unroll
      for (int lane = 0; lane < 4; ++lane) {
        k_ptr[0] = ((((down_ptr[0] >> 2) * 128) + (lane * 32)) + ((down_ptr[0] & 3) * 8));
        dlight_load16((&(x_ptr_1[(lane * 4)])), (&(x_ptr[((((int64_t)row_ptr[0]) * (int64_t)512) + ((int64_t)k_ptr[0]))])), (k_ptr[0] < 512));
      }
    }
    lanes_ptr[0] = x_ptr_1[0];
    lanes_ptr[1] = x_ptr_1[4];
    lanes_ptr[2] = x_ptr_1[8];
    lanes_ptr[3] = x_ptr_1[12];
    *(uint4*)(packed_x_ptr + ((((((int64_t)row_ptr[0]) >> (int64_t)7) * (int64_t)32768) + (((int64_t)down_ptr[0]) * (int64_t)2048)) + ((((int64_t)row_ptr[0]) & (int64_t)127) * (int64_t)4))) = *(uint4*)(lanes_ptr + 0);
    lanes_ptr_1[0] = x_ptr_1[1];
    lanes_ptr_1[1] = x_ptr_1[5];
    lanes_ptr_1[2] = x_ptr_1[9];
    lanes_ptr_1[3] = x_ptr_1[13];
    *(uint4*)(packed_x_ptr + (((((((int64_t)row_ptr[0]) >> (int64_t)7) * (int64_t)32768) + (((int64_t)down_ptr[0]) * (int64_t)2048)) + ((((int64_t)row_ptr[0]) & (int64_t)127) * (int64_t)4)) + (int64_t)512)) = *(uint4*)(lanes_ptr_1 + 0);
    lanes_ptr_2[0] = x_ptr_1[2];
    lanes_ptr_2[1] = x_ptr_1[6];
    lanes_ptr_2[2] = x_ptr_1[10];
    lanes_ptr_2[3] = x_ptr_1[14];
    *(uint4*)(packed_x_ptr + (((((((int64_t)row_ptr[0]) >> (int64_t)7) * (int64_t)32768) + (((int64_t)down_ptr[0]) * (int64_t)2048)) + ((((int64_t)row_ptr[0]) & (int64_t)127) * (int64_t)4)) + (int64_t)1024)) = *(uint4*)(lanes_ptr_2 + 0);
    lanes_ptr_3[0] = x_ptr_1[3];
    lanes_ptr_3[1] = x_ptr_1[7];
    lanes_ptr_3[2] = x_ptr_1[11];
    lanes_ptr_3[3] = x_ptr_1[15];
    *(uint4*)(packed_x_ptr + (((((((int64_t)row_ptr[0]) >> (int64_t)7) * (int64_t)32768) + (((int64_t)down_ptr[0]) * (int64_t)2048)) + ((((int64_t)row_ptr[0]) & (int64_t)127) * (int64_t)4)) + (int64_t)1536)) = *(uint4*)(lanes_ptr_3 + 0);
  }
}

extern "C" __global__ void __launch_bounds__(384, 1) main_kernel_1(half* __restrict__ NT_matmul_ptr, uint* __restrict__ packed_x_ptr, half* __restrict__ q_scale_ptr, uint* __restrict__ q_weight_ptr) {
  extern __shared__ __align__(64) uint stages_ptr[];
  alignas(64) int barriers_ptr[1];
  alignas(64) int stage_ptr[1];
  alignas(64) int phase_ptr[1];
  alignas(64) int previous_stage_ptr[1];
  alignas(64) int warpgroup_ptr[1];
  alignas(64) int n_tile_ptr[1];
  alignas(64) uint prefetched_ptr[4];
  alignas(64) float accumulator_ptr[128];
  alignas(64) uint packed_w_ptr[20];
  alignas(64) int x_ptr[1];
  alignas(64) uint scale_pair_ptr[1];
  alignas(64) uint w_ptr[16];
  alignas(64) uint scale_pair_ptr_1[1];
  alignas(64) uint scale_pair_ptr_2[1];
  alignas(64) uint scale_pair_ptr_3[1];
  alignas(64) uint w_ptr_1[16];
  alignas(64) uint w_ptr_2[16];
  alignas(64) uint w_ptr_3[16];
  alignas(64) bool wraps_ptr[1];
  alignas(64) half results_ptr[4];
  alignas(64) int n_tile_ptr_1[1];
  alignas(64) int consumer_ptr[1];
  alignas(64) bool wraps_ptr_1[1];
  barriers_ptr[0] = dlight_shared_address((&(stages_ptr[49152])));
  if (((int)threadIdx.x) < 4) {
    dlight_mbarrier_init(((((int)threadIdx.x) * 16) + barriers_ptr[0]), 129);
    dlight_mbarrier_init((((((int)threadIdx.x) * 16) + barriers_ptr[0]) + 8), 8);
    dlight_fence_proxy_async();
  }
  __syncthreads();
  stage_ptr[0] = 0;
  phase_ptr[0] = 0;
  previous_stage_ptr[0] = 0;
  warpgroup_ptr[0] = __shfl_sync((uint)4294967295, (((int)threadIdx.x) >> 7), 0);
  if (warpgroup_ptr[0] < 2) {
    dlight_setmaxnreg_inc232();
    n_tile_ptr[0] = ((int)blockIdx.x);
    dlight_load2((&(prefetched_ptr[0])), (&(q_scale_ptr[((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)((int)threadIdx.x)) & (int64_t)3))])), (bool)1);
    dlight_load2((&(prefetched_ptr[1])), (&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)16)])), (bool)1);
    dlight_load2((&(prefetched_ptr[2])), (&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)32)])), (bool)1);
    dlight_load2((&(prefetched_ptr[3])), (&(q_scale_ptr[(((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)48)])), (bool)1);
    accumulator_ptr[0] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[1] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[2] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[3] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[4] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[5] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[6] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[7] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[8] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[9] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[10] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[11] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[12] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[13] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[14] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[15] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[16] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[17] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[18] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[19] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[20] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[21] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[22] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[23] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[24] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[25] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[26] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[27] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[28] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[29] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[30] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[31] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[32] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[33] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[34] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[35] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[36] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[37] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[38] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[39] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[40] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[41] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[42] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[43] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[44] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[45] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[46] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[47] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[48] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[49] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[50] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[51] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[52] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[53] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[54] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[55] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[56] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[57] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[58] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[59] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[60] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[61] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[62] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[63] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[64] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[65] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[66] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[67] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[68] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[69] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[70] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[71] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[72] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[73] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[74] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[75] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[76] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[77] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[78] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[79] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[80] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[81] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[82] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[83] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[84] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[85] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[86] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[87] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[88] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[89] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[90] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[91] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[92] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[93] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[94] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[95] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[96] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[97] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[98] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[99] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[100] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[101] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[102] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[103] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[104] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[105] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[106] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[107] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[108] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[109] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[110] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[111] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[112] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[113] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[114] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[115] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[116] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[117] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[118] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[119] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[120] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[121] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[122] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[123] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[124] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[125] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[126] = 0x0p+0f/*0.000000e+00*/;
    accumulator_ptr[127] = 0x0p+0f/*0.000000e+00*/;
    #pragma unroll
    for (int i = 0; i < 128; ++i) {
      dlight_hold_float((&(accumulator_ptr[i])));
    }
    #pragma unroll 1
    for (int iteration = 0; iteration < 4; ++iteration) {
      dlight_mbarrier_wait(((stage_ptr[0] * 16) + barriers_ptr[0]), phase_ptr[0]);
      dlight_load_shared16((&(packed_w_ptr[0])), (&(stages_ptr[(((stage_ptr[0] * 12288) + (((int)threadIdx.x) * 4)) + 8192)])));
      dlight_load_shared16((&(packed_w_ptr[4])), (&(stages_ptr[(((stage_ptr[0] * 12288) + (((int)threadIdx.x) * 4)) + 9216)])));
      dlight_load_shared16((&(packed_w_ptr[8])), (&(stages_ptr[(((stage_ptr[0] * 12288) + (((int)threadIdx.x) * 4)) + 10240)])));
      dlight_load_shared16((&(packed_w_ptr[12])), (&(stages_ptr[(((stage_ptr[0] * 12288) + (((int)threadIdx.x) * 4)) + 11264)])));
      packed_w_ptr[16] = prefetched_ptr[0];
      packed_w_ptr[17] = prefetched_ptr[1];
      packed_w_ptr[18] = prefetched_ptr[2];
      packed_w_ptr[19] = prefetched_ptr[3];
      if (iteration < 3) {
        dlight_load2((&(prefetched_ptr[0])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)4)])), (bool)1);
        dlight_load2((&(prefetched_ptr[1])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)20)])), (bool)1);
        dlight_load2((&(prefetched_ptr[2])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)36)])), (bool)1);
        dlight_load2((&(prefetched_ptr[3])), (&(q_scale_ptr[((((((int64_t)min(((n_tile_ptr[0] * 64) + (((int)threadIdx.x) >> 2)), 8191)) * (int64_t)64) + (((int64_t)iteration) * (int64_t)4)) + (((int64_t)((int)threadIdx.x)) & (int64_t)3)) + (int64_t)52)])), (bool)1);
      }
      x_ptr[0] = (((dlight_shared_address((&(stages_ptr[(stage_ptr[0] * 12288)]))) & 262143) >> 4) + 8388608);
      scale_pair_ptr[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[16] >> (uint)0))))), (uint)21520);
      w_ptr[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[0], packed_w_ptr[0], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      scale_pair_ptr_1[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[17] >> (uint)0))))), (uint)21520);
      w_ptr[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[4], packed_w_ptr[4], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      scale_pair_ptr_2[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[18] >> (uint)0))))), (uint)21520);
      w_ptr[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[8], packed_w_ptr[8], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      scale_pair_ptr_3[0] = __byte_perm(((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))))), ((uint)__half_as_ushort(__ushort_as_half(((ushort)(packed_w_ptr[19] >> (uint)0))))), (uint)21520);
      w_ptr[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[12], packed_w_ptr[12], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int i_1 = 0; i_1 < 16; ++i_1) {
        dlight_hold_unsigned((&(w_ptr[i_1])));
      }
      dlight_wgmma_fence();
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr[0], w_ptr[4], w_ptr[1], w_ptr[5], x_ptr[0]);
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr[8], w_ptr[12], w_ptr[9], w_ptr[13], x_ptr[0]);
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr[2], w_ptr[6], w_ptr[3], w_ptr[7], (x_ptr[0] + 256));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr[10], w_ptr[14], w_ptr[11], w_ptr[15], (x_ptr[0] + 256));
      dlight_wgmma_commit();
      dlight_wgmma_wait1();
      __syncwarp();
      if ((0 < iteration) && ((((int)threadIdx.x) & 31) < 1)) {
        dlight_mbarrier_arrive((((previous_stage_ptr[0] * 16) + barriers_ptr[0]) + 8));
      }
      w_ptr_1[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[1], packed_w_ptr[1], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_1[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[5], packed_w_ptr[5], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_1[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[9], packed_w_ptr[9], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_1[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_1[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_1[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_1[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[13], packed_w_ptr[13], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int i_2 = 0; i_2 < 16; ++i_2) {
        dlight_hold_unsigned((&(w_ptr_1[i_2])));
      }
      dlight_wgmma_fence();
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr_1[0], w_ptr_1[4], w_ptr_1[1], w_ptr_1[5], (x_ptr[0] + 512));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr_1[8], w_ptr_1[12], w_ptr_1[9], w_ptr_1[13], (x_ptr[0] + 512));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr_1[2], w_ptr_1[6], w_ptr_1[3], w_ptr_1[7], (x_ptr[0] + 768));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr_1[10], w_ptr_1[14], w_ptr_1[11], w_ptr_1[15], (x_ptr[0] + 768));
      dlight_wgmma_commit();
      dlight_wgmma_wait1();
      w_ptr_2[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[2], packed_w_ptr[2], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_2[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[6], packed_w_ptr[6], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_2[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[10], packed_w_ptr[10], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_2[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_2[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_2[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_2[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[14], packed_w_ptr[14], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int i_3 = 0; i_3 < 16; ++i_3) {
        dlight_hold_unsigned((&(w_ptr_2[i_3])));
      }
      dlight_wgmma_fence();
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr_2[0], w_ptr_2[4], w_ptr_2[1], w_ptr_2[5], (x_ptr[0] + 1024));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr_2[8], w_ptr_2[12], w_ptr_2[9], w_ptr_2[13], (x_ptr[0] + 1024));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr_2[2], w_ptr_2[6], w_ptr_2[3], w_ptr_2[7], (x_ptr[0] + 1280));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr_2[10], w_ptr_2[14], w_ptr_2[11], w_ptr_2[15], (x_ptr[0] + 1280));
      dlight_wgmma_commit();
      dlight_wgmma_wait1();
      w_ptr_3[0] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[1] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[2] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[3] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[3], packed_w_ptr[3], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr[0]);
      w_ptr_3[4] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[5] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[6] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[7] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[7], packed_w_ptr[7], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_1[0]);
      w_ptr_3[8] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[9] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[10] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[11] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[11], packed_w_ptr[11], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_2[0]);
      w_ptr_3[12] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)21520), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_3[13] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)25889), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_3[14] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)30258), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      w_ptr_3[15] = dlight_mul_f16(dlight_sub_f16(dlight_and_xor(__byte_perm(packed_w_ptr[15], packed_w_ptr[15], (uint)30515), (uint)15728655, (uint)1409311744), (uint)1416651783), scale_pair_ptr_3[0]);
      #pragma unroll
      for (int i_4 = 0; i_4 < 16; ++i_4) {
        dlight_hold_unsigned((&(w_ptr_3[i_4])));
      }
      dlight_wgmma_fence();
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr_3[0], w_ptr_3[4], w_ptr_3[1], w_ptr_3[5], (x_ptr[0] + 1536));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr_3[8], w_ptr_3[12], w_ptr_3[9], w_ptr_3[13], (x_ptr[0] + 1536));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[0])), w_ptr_3[2], w_ptr_3[6], w_ptr_3[3], w_ptr_3[7], (x_ptr[0] + 1792));
      dlight_wgmma_m64n128k16_f16_by8((&(accumulator_ptr[4])), w_ptr_3[10], w_ptr_3[14], w_ptr_3[11], w_ptr_3[15], (x_ptr[0] + 1792));
      dlight_wgmma_commit();
      dlight_wgmma_wait1();
      previous_stage_ptr[0] = stage_ptr[0];
      wraps_ptr[0] = (3 <= stage_ptr[0]);
      int condval;
      if (wraps_ptr[0]) {
        condval = (phase_ptr[0] ^ 1);
      } else {
        condval = phase_ptr[0];
      }
      phase_ptr[0] = condval;
      int condval_1;
      if (wraps_ptr[0]) {
        condval_1 = 0;
      } else {
        condval_1 = (stage_ptr[0] + 1);
      }
      stage_ptr[0] = condval_1;
    }
    dlight_wgmma_wait0();
    #pragma unroll
    for (int i_5 = 0; i_5 < 128; ++i_5) {
      dlight_hold_float((&(accumulator_ptr[i_5])));
    }
    __syncwarp();
    if ((((int)threadIdx.x) & 31) < 1) {
      dlight_mbarrier_arrive((((previous_stage_ptr[0] * 16) + barriers_ptr[0]) + 8));
    }
    #pragma unroll
    for (int m_tile = 0; m_tile < 16; ++m_tile) {
      #pragma unroll
      for (int odd = 0; odd < 2; ++odd) {
        if (((((int)threadIdx.x) >> 8) + n_tile_ptr[0]) < 128) {
          results_ptr[0] = ((half)accumulator_ptr[((m_tile * 8) + odd)]);
          results_ptr[1] = ((half)accumulator_ptr[(((m_tile * 8) + odd) + 2)]);
          results_ptr[2] = ((half)accumulator_ptr[(((m_tile * 8) + odd) + 4)]);
          results_ptr[3] = ((half)accumulator_ptr[(((m_tile * 8) + odd) + 6)]);
          *(half4*)(NT_matmul_ptr + (((((((int64_t)m_tile) * (int64_t)262144) + ((((int64_t)((int)threadIdx.x)) & (int64_t)3) * (int64_t)65536)) + (((int64_t)odd) * (int64_t)32768)) + (((int64_t)n_tile_ptr[0]) * (int64_t)256)) + ((((int64_t)((int)threadIdx.x)) >> (int64_t)2) * (int64_t)4))) = *(half4*)(results_ptr + 0);
        }
      }
    }
  } else {
    dlight_setmaxnreg_dec40();
    n_tile_ptr_1[0] = ((int)blockIdx.x);
    #pragma unroll 1
    for (int iteration_1 = 0; iteration_1 < 4; ++iteration_1) {
      dlight_mbarrier_wait((((stage_ptr[0] * 16) + barriers_ptr[0]) + 8), (phase_ptr[0] ^ 1));
      if ((((int)threadIdx.x) & 127) < 1) {
        dlight_mbarrier_expect(((stage_ptr[0] * 16) + barriers_ptr[0]), 32768);
        dlight_cp_async_bulk(dlight_shared_address((&(stages_ptr[(stage_ptr[0] * 12288)]))), dlight_pointer((&(packed_x_ptr[(iteration_1 * 8192)]))), 32768, ((stage_ptr[0] * 16) + barriers_ptr[0]));
      }
      #pragma unroll
      for (int warpgroup = 0; warpgroup < 2; ++warpgroup) {
        consumer_ptr[0] = ((warpgroup * 128) + (((int)threadIdx.x) & 127));
        dlight_cp_async16((&(stages_ptr[(((stage_ptr[0] * 12288) + (consumer_ptr[0] * 4)) + 8192)])), (&(q_weight_ptr[(((((int64_t)min(((n_tile_ptr_1[0] * 64) + (consumer_ptr[0] >> 2)), 8191)) * (int64_t)256) + (((int64_t)iteration_1) * (int64_t)16)) + ((((int64_t)consumer_ptr[0]) & (int64_t)3) * (int64_t)4))])), (bool)1);
        dlight_cp_async16((&(stages_ptr[(((stage_ptr[0] * 12288) + (consumer_ptr[0] * 4)) + 9216)])), (&(q_weight_ptr[((((((int64_t)min(((n_tile_ptr_1[0] * 64) + (consumer_ptr[0] >> 2)), 8191)) * (int64_t)256) + (((int64_t)iteration_1) * (int64_t)16)) + ((((int64_t)consumer_ptr[0]) & (int64_t)3) * (int64_t)4)) + (int64_t)64)])), (bool)1);
        dlight_cp_async16((&(stages_ptr[(((stage_ptr[0] * 12288) + (consumer_ptr[0] * 4)) + 10240)])), (&(q_weight_ptr[((((((int64_t)min(((n_tile_ptr_1[0] * 64) + (consumer_ptr[0] >> 2)), 8191)) * (int64_t)256) + (((int64_t)iteration_1) * (int64_t)16)) + ((((int64_t)consumer_ptr[0]) & (int64_t)3) * (int64_t)4)) + (int64_t)128)])), (bool)1);
        dlight_cp_async16((&(stages_ptr[(((stage_ptr[0] * 12288) + (consumer_ptr[0] * 4)) + 11264)])), (&(q_weight_ptr[((((((int64_t)min(((n_tile_ptr_1[0] * 64) + (consumer_ptr[0] >> 2)), 8191)) * (int64_t)256) + (((int64_t)iteration_1) * (int64_t)16)) + ((((int64_t)consumer_ptr[0]) & (int64_t)3) * (int64_t)4)) + (int64_t)192)])), (bool)1);
      }
      dlight_cp_async_arrive(((stage_ptr[0] * 16) + barriers_ptr[0]));
      wraps_ptr_1[0] = (3 <= stage_ptr[0]);
      int condval_2;
      if (wraps_ptr_1[0]) {
        condval_2 = (phase_ptr[0] ^ 1);
      } else {
        condval_2 = phase_ptr[0];
      }
      phase_ptr[0] = condval_2;
      int condval_3;
      if (wraps_ptr_1[0]) {
        condval_3 = 0;
      } else {
        condval_3 = (stage_ptr[0] + 1);
      }
      stage_ptr[0] = condval_3;
    }
    dlight_cp_async_commit();
    dlight_cp_async_wait0();
  }
}

