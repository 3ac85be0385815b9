"""The single instructions of sm_90a: mbarriers, bulk copies, and `wgmma` with its fences."""

from collections.abc import Sequence

from dlight_ext import tir
from dlight_ext.gpu import building as b
from dlight_ext.gpu.cuda.ptx import _PTX_TYPES, _call
from dlight_ext.gpu.tiles import Tile
from dlight_ext.tir import tirx

WARPGROUP = 128
# A core matrix is 8 rows of one vector, which lie one after the other.
CORE_ROWS, _CORE_BYTES = 8, 128


def _statement(name: str, instruction: str, *operands: tuple[str, b.Index]) -> None:
    """An instruction that stays in its place, on 32-bit (r) and 64-bit (l) operands."""
    types = {"r": "unsigned", "l": "long long"}
    parameters = ", ".join(f"{types[kind]} a{i}" for i, (kind, _) in enumerate(operands))
    inputs = ", ".join(f'"{kind}"(a{i})' for i, (kind, _) in enumerate(operands))
    body = f'\n  asm volatile("{instruction}"\n      :: {inputs} : "memory");'
    b.evaluate(_call(name, parameters, body, *(value for _, value in operands)))


def shared_address(at: tir.Load) -> tir.Expr:
    body = "\n  return (int)__cvta_generic_to_shared(at);"
    return _call("shared_address", "const void* at", body, tirx.address_of(at), returns="int32")


def warp_uniform(value: tir.Expr) -> tir.Expr:
    """The first lane's. Under a branch on this, ptxas still uses the uniform registers."""
    return tirx.call_extern("int32", "__shfl_sync", b.word(0xFFFFFFFF), value, 0)


def setmaxnreg(action: str, registers: int) -> None:
    """All of a warpgroup gives up registers (dec), or waits until it can take them (inc)."""
    instruction = f"setmaxnreg.{action}.sync.aligned.u32 {registers};"
    _statement(f"setmaxnreg_{action}{registers}", instruction)


def mbarrier_init(barrier: tir.Expr, arrivals: int) -> None:
    instruction = "mbarrier.init.shared::cta.b64 [%0], %1;"
    _statement("mbarrier_init", instruction, ("r", barrier), ("r", arrivals))


def fence_proxy_async() -> None:
    _statement("fence_proxy_async", "fence.proxy.async.shared::cta;")


def mbarrier_wait(barrier: tir.Expr, parity: tir.Expr) -> None:
    """Until the latest phase of this parity is complete. The one before the first counts as odd."""
    instruction = (
        "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; "
        "@!done bra again; }"
    )
    _statement("mbarrier_wait", instruction, ("r", barrier), ("r", parity))


def mbarrier_arrive(barrier: tir.Expr) -> None:
    _statement("mbarrier_arrive", "mbarrier.arrive.shared::cta.b64 _, [%0];", ("r", barrier))


def syncwarp() -> None:
    b.evaluate(tirx.call_extern("void", "__syncwarp"))


def cp_async_arrive(barrier: tir.Expr) -> None:
    """One of the barrier's arrivals, once the thread's `cp_async`s so far have landed."""
    instruction = "cp.async.mbarrier.arrive.noinc.shared::cta.b64 [%0];"
    _statement("cp_async_arrive", instruction, ("r", barrier))


def cp_async_bulk(into: tir.Expr, pointer: tir.Expr, size: int, barrier: tir.Expr) -> None:
    """One of the barrier's arrivals, whose phase then also waits for these bytes."""
    instruction = "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
    _statement("mbarrier_expect", instruction, ("r", barrier), ("r", size))
    instruction = (
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];"
    )
    operands = ("r", into), ("l", pointer), ("r", size), ("r", barrier)
    _statement("cp_async_bulk", instruction, *operands)


def descriptor(address: tir.Expr, rows: int) -> tir.Expr:
    """The low word for a K-major matrix without swizzle, which lies as [vector of K][row].

    It counts in vectors, so adding to it moves the matrix. The high word is `wgmma`'s.
    """
    return (address & 0x3FFFF) // 16 + (rows << 16)


def wgmma(
    dtypes: tuple[str, str], sums: Tile, a: Sequence[tir.Expr], matrix: tir.Expr, adds: bool = True
) -> None:
    """Start sums += A (64 x 32 bytes, in registers) times the matrix of a `descriptor`.

    A lane's `sums` are [8 rows of that matrix][4]. Unless it `adds`, they start from zero.
    """
    count, stride, bits = 4 * len(sums), sums.strides[0], tir.bits_of(dtypes[0])
    shape, kinds = f"m64n{CORE_ROWS * len(sums)}k{256 // bits}", [_PTX_TYPES[it] for it in dtypes]
    # Whether to add, both signs, and for 16 bits that the matrix is not transposed.
    settings, access = f"{int(adds)}, 1, 1" + ", 0" * (bits == 16), "+f" if adds else "=f"
    d, left = (", ".join(f"%{i}" for i in it) for it in (range(count), range(count, count + 4)))
    outputs = ", ".join(f'"{access}"(d[{i // 4 * stride + i % 4}])' for i in range(count))
    body = f"""
  asm volatile("wgmma.mma_async.sync.aligned.{shape}.f32.{".".join(kinds)} "
      "{{{d}}}, {{{left}}}, %{count + 4}, {settings};"
      : {outputs}
      : "r"(a0), "r"(a1), "r"(a2), "r"(a3), "l"({_CORE_BYTES // 16}ull << 32 | matrix)
      : "memory");"""
    parameters = "float* d, unsigned a0, unsigned a1, unsigned a2, unsigned a3, unsigned matrix"
    name = f"wgmma_{shape}_{'_'.join(dict.fromkeys(kinds))}_by{stride}" + "_anew" * (not adds)
    b.evaluate(_call(name, parameters, body, tirx.address_of(sums[0, 0]), *a, matrix))


def wgmma_fence() -> None:
    _statement("wgmma_fence", "wgmma.fence.sync.aligned;")


def wgmma_commit() -> None:
    _statement("wgmma_commit", "wgmma.commit_group.sync.aligned;")


def wgmma_wait(pending: int) -> None:
    """Wait until at most this many of the committed groups are unfinished."""
    _statement(f"wgmma_wait{pending}", f"wgmma.wait_group.sync.aligned {pending};")


def hold(registers: Tile) -> None:
    """No arithmetic on them moves across this. To the compiler, fences and waits touch none."""
    c_type, constraint = ("float", "+f") if registers.dtype == "float32" else ("unsigned", "+r")
    body = f'\n  asm volatile("" : "{constraint}"(*value) :: "memory");'
    with b.pragma_unroll(len(registers.flat), "i") as i:
        at = tirx.address_of(registers.flat[i])
        b.evaluate(_call(f"hold_{c_type}", f"{c_type}* value", body, at))
