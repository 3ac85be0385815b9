"""Hopper's instructions for test kernels, and a small pipeline that needs each of its «parts»."""

import numpy as np

STEPS = 12
HELPERS = r"""
    __shared__ u64 barriers[4];
    __shared__ __align__(128) u32 s[2][576];
    auto at = [&](int i) { return shared_address(barriers + i); };
    auto init = [&](int i, int count) {
      PTX("mbarrier.init.shared.b64 [%0], %1;" :: "r"(at(i)), "r"(count));
    };
    auto arrive = [&](int i) { PTX("mbarrier.arrive.shared.b64 _, [%0];" :: "r"(at(i))); };
    auto expect = [&](int i, int bytes) {
      PTX("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" :: "r"(at(i)), "r"(bytes));
    };
    auto wait = [&](int i, int parity) {
      PTX("{.reg .pred p; L: mbarrier.try_wait.parity.shared.b64 p, [%0], %1; @!p bra L;}"
          :: "r"(at(i)), "r"(parity));
    };
    auto load = [&](u32* to, u32* from, int bytes, int i) {
      PTX("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
          :: "r"(shared_address(to)), "l"(from), "r"(bytes), "r"(at(i)));
    };
    auto store = [&](u32* to, u32* from, int bytes) {
      PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2; cp.async.bulk.commit_group;"
          :: "l"(to), "r"(shared_address(from)), "r"(bytes));
    };
    auto is_elected = [] {
      u32 is;
      PTX("{.reg .pred p; elect.sync _|p, -1; selp.u32 %0, 1, 0, p;}" : "=r"(is) :);
      return is;
    };
    float d[4] = {};
    auto describe = [](u32* b) { return u64(8) << 16 | shared_address(b) >> 4; };
    auto multiply = [&](uint4 a, u64 b) {
      PTX("wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
          "%8, 1, 1, 1, 0;" : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "l"(b));
    };
    #define FENCE DO("wgmma.fence.sync.aligned;")
    #define COMMIT DO("wgmma.commit_group.sync.aligned;")
    #define WAIT(n) DO("wgmma.wait_group.sync.aligned " #n ";")
"""
# A warp fills two stages, each with fragments of A and then B. One thread releases a stage.
PIPELINE = f"""
    if (t < 4) init(t, 1);
    «__syncthreads();»
    if (t >= 128) {{
      _Pragma("unroll 1") for (int step = 0; step < {STEPS}; ++step) {{
        «wait(2 + step % 2, step / 2 % 2 ^ 1);»
        if (is_elected()) {{
          «expect(step % 2, 2304);» load(s[step % 2], in + 576 * step, 2304, step % 2);
        }}
      }}
    }} else {{
      _Pragma("unroll 1") for (int step = 0; step < {STEPS}; ++step) {{
        «wait(step % 2, step / 2 % 2);»
        const uint4 a = ((uint4*)s[step % 2])[t];
        «FENCE;» multiply(a, describe(s[step % 2] + 512)); «COMMIT;» «WAIT(0);»
        «if (t == 0) arrive(2 + step % 2);»
      }}
      ((float4*)out)[t] = {{d[0], d[1], d[2], d[3]}};
    }}"""


def operands():
    """The pipeline's stages, and each thread's sums."""
    rng = np.random.default_rng(0)
    a, b = (rng.integers(-3, 4, (STEPS, rows, 16)).astype("float16") for rows in (64, 8))
    # By step, warp, half of its rows, row, half of the depth, place in a row's four lanes, element.
    fragments = a.reshape(STEPS, 4, 2, 8, 2, 4, 2).transpose(0, 1, 3, 5, 4, 2, 6)
    halves = b.reshape(STEPS, 8, 2, 8).transpose(0, 2, 1, 3)
    sums = np.einsum("smk,snk->mn", a.astype("float64"), b).reshape(4, 2, 8, 4, 2)
    stages = np.hstack([it.reshape(STEPS, -1) for it in (fragments, halves)])
    return stages, sums.transpose(0, 2, 3, 1, 4).reshape(128, 4)
