// Kernels in which every layout, descriptor, fragment and instruction is CUTLASS's.
// Each takes A as (M, K) and B as (N, K), and gives D as (M, N), all by rows.
#include <cute/tensor.hpp>
#include <cute/atom/mma_traits_sm89.hpp>
#include <cutlass/arch/reg_reconfig.h>
#include <cutlass/gemm/collective/collective_mma_decl.hpp>
#include <cutlass/gemm/collective/sm90_mma_multistage_gmma_ss_warpspecialized.hpp>

using namespace cute;
using namespace cute::GMMA;

extern __shared__ __align__(1024) char memory[];

// Calls `use` with each element of a thread's fragment, and its place in a matrix of `kRows` rows.
template <class ThreadsAndValues, int kRows, class Fragment, class Use>
__device__ void for_each_element(Fragment& fragment, int thread, Use use) {
#pragma unroll
  for (int i = 0; i < size(fragment); ++i) {
    const int place = ThreadsAndValues{}(thread, i);
    use(fragment(i), place % kRows, place / kRows);
  }
}

template <class T, class ThreadsAndValues>
__device__ auto fragment() {
  return make_tensor<T>(size<1>(ThreadsAndValues{}));
}

// An operand of `kDepth` columns, for instructions that each take `kStep` of them.
template <class T, class Taken, class ThreadsAndValues, class Atom, int kRows, int kStep,
          int kDepth>
struct Operand {
  static constexpr bool kIsDescribed = is_base_of_v<DescriptorIterator, Taken>;
  using Whole = decltype(tile_to_shape(Atom{}, Shape<Int<kRows>, Int<kDepth>>{}));

  const T* matrix;
  T* shared;

  __device__ void stage() {
    if constexpr (kIsDescribed) {
      auto whole = make_tensor(make_smem_ptr(shared), Whole{});
#pragma unroll 1
      for (int i = threadIdx.x; i < kRows * kDepth; i += blockDim.x) {
        whole(i / kDepth, i % kDepth) = matrix[i];
      }
    }
  }

  __device__ auto at(int step) {
    if constexpr (kIsDescribed) {
      auto whole = make_tensor(make_smem_ptr(shared), Whole{});
      auto part = local_tile(whole, Shape<Int<kRows>, Int<kStep>>{}, make_coord(0, step));
      auto descriptor = make_tensor<uint64_t>(_1{});
      descriptor(0) = describe(Taken{}, part);
      return descriptor;
    } else {
      auto own = fragment<T, ThreadsAndValues>();
      for_each_element<ThreadsAndValues, kRows>(own, threadIdx.x, [&](T& value, int row, int k) {
        value = matrix[row * kDepth + step * kStep + k];
      });
      auto words = make_tensor<uint32_t>(Int<sizeof(T) * size<1>(ThreadsAndValues{}) / 4>{});
      memcpy(words.data(), own.data(), 4 * size(words));
      warpgroup_fence_operand(words);
      return words;
    }
  }

  template <Major kMajor, class Tensor>
  static __device__ uint64_t describe(smem_desc<kMajor>, const Tensor& part) {
    return make_gmma_desc<kMajor>(part);
  }
};

// One instruction's tile, with the operands laid out in shared memory by these atoms.
template <class Op, template <class> class AtomA, template <class> class AtomB, int kDepth>
__device__ void tile(const void* a, const void* b, void* d) {
  using Mma = MMA_Atom<Op>;
  using A = typename Mma::ValTypeA;
  using B = typename Mma::ValTypeB;
  using D = typename Mma::ValTypeD;
  constexpr typename Mma::Shape_MNK kShape;
  constexpr int M = get<0>(kShape), N = get<1>(kShape), K = get<2>(kShape);
  Operand<A, typename Mma::FrgTypeA, typename Mma::ALayout, AtomA<A>, M, K, kDepth> left{
      static_cast<const A*>(a), reinterpret_cast<A*>(memory)};
  Operand<B, typename Mma::FrgTypeB, typename Mma::BLayout, AtomB<B>, N, K, kDepth> right{
      static_cast<const B*>(b), reinterpret_cast<B*>(memory + 32768)};
  left.stage();
  right.stage();
  cutlass::arch::fence_view_async_shared();
  __syncthreads();

  auto sums = fragment<D, typename Mma::CLayout>();
  clear(sums);
  Mma mma;
  if constexpr (right.kIsDescribed) fill(sums, D(77));  // The first wgmma is told not to add.
#pragma unroll 1
  for (int step = 0; step < kDepth / K; ++step) {
    const auto from_a = left.at(step);
    const auto from_b = right.at(step);
    if constexpr (right.kIsDescribed) {
      mma.accumulate_ = step ? ScaleOut::One : ScaleOut::Zero;
      warpgroup_arrive();
    }
    mma.call(from_a, from_b, sums);
    if constexpr (right.kIsDescribed) warpgroup_commit_batch(), warpgroup_wait<0>();
  }
  for_each_element<typename Mma::CLayout, M>(sums, threadIdx.x, [&](D& value, int row, int column) {
    static_cast<D*>(d)[row * N + column] = value;
  });
}

#define TILE(name, ...) \
  extern "C" __global__ void name(void* a, void* b, void* d) { tile<__VA_ARGS__, 128>(a, b, d); }

// CUTLASS's own main loop: a warpgroup that fills three stages by cp.async, and two that multiply.
extern "C" __global__ __launch_bounds__(384, 1) void main_loop(half_t* a, half_t* b, float* d,
                                                               int depth) {
  using Op = SM90_64x32x16_F32F16F16_SS<Major::K, Major::K>;
  using Mma = decltype(make_tiled_mma(Op{}, Layout<Shape<_2, _1, _1>>{}));
  using Atom = Layout_K_SW128_Atom<half_t>;
  using Copy = decltype(make_tiled_copy(
      Copy_Atom<SM80_CP_ASYNC_CACHEGLOBAL_ZFILL<uint128_t>, half_t>{},
      Layout<Shape<_16, _8>, Stride<_8, _1>>{}, Layout<Shape<_1, _8>>{}));
  using ByRows = Stride<int64_t, _1, int64_t>;
  using Loop = cutlass::gemm::collective::CollectiveMma<
      cutlass::gemm::MainloopSm90CpAsyncGmmaWarpSpecialized<3>, Shape<_128, _32, _64>, half_t,
      ByRows, half_t, ByRows, Mma, Copy, Atom, void, identity, Copy, Atom, void, identity>;
  using Pipeline = Loop::MainloopPipeline;
  using Role = Pipeline::ThreadCategory;

  auto& storage = *reinterpret_cast<Loop::SharedStorage*>(memory);
  const int t = threadIdx.x, tiles = depth / 64;
  Pipeline pipeline(storage.pipeline, {t < 128 ? Role::Producer : Role::Consumer, 128, 256});
  __syncthreads();

  if (t < 128) {
    cutlass::arch::warpgroup_reg_dealloc<40>();
    const auto in_tiles = [&](const half_t* matrix, auto rows) {
      const auto strides = make_stride(depth, _1{}, _64{});
      return make_tensor(make_gmem_ptr(matrix), make_shape(rows, _64{}, tiles), strides);
    };
    auto state = cutlass::make_producer_start_state<Pipeline>();
    Loop{}.load(pipeline, state, in_tiles(a, _128{}), in_tiles(b, _32{}),
                make_coord_iterator(tiles), tiles, make_tuple(128, 32, 0), t, storage.tensors);
    Loop{}.load_tail(pipeline, state.advance(tiles));
  } else {
    cutlass::arch::warpgroup_reg_alloc<232>();
    auto sums = partition_fragment_C(Mma{}, Shape<_128, _32>{});
    Loop{}.mma(pipeline, {}, sums, tiles, t - 128, storage.tensors, {});
    Loop{}.mma_tail(pipeline, {}, tiles);
    for_each_element<MMA_Traits<Op>::CLayout, 64>(sums, t % 128, [&](float sum, int row, int n) {
      d[((t / 128 - 1) * 64 + row) * 32 + n] = sum;
    });
  }
}
