// The state of the emulated GPU, and the interface of an operation.
//
// An operation executes one PTX instruction for the active lanes of one warp. Every register,
// constant and special register is a row of 64 bits a lane. A writer may leave anything in the bits
// beyond its type: readers ignore them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

using u8 = uint8_t;
using u32 = uint32_t;
using u64 = uint64_t;
using i64 = int64_t;
using Mask = uint32_t;

constexpr int kWarpSize = 32;
constexpr Mask kAllLanes = ~Mask{0};
constexpr u8 kPoison = 0xFF;  // NaN in every floating-point type
using Row = u64[kWarpSize];

// The enumerations and structures down to Launch are mirrored in ../abi.py.
enum class Kind : i64 { kUnsigned, kSigned, kFloat, kBFloat, kE4M3, kE5M2 };
enum class Space : i64 { kGlobal, kShared, kLocal, kParam, kGeneric };
enum class Rounding : i64 { kNearest, kZero, kDown, kUp };
enum class Flow : i64 {
  kNext,
  kBranch,
  kExit,
  kBarrier,
  kMembers,    // waits for the lanes that its last operand names
  kWholeWarp,  // waits for all 32 lanes
  kLiveLanes,  // waits for every lane that has not exited
  kConverged,  // waits for every lane that can still reach it
};
enum Flag : i64 {
  kFlushToZero = 1,
  kSaturate = 2,
  kRelu = 4,
  kKeepNaN = 8,
  kToInteger = 16,
  kTransposed = 32,
  kClamp = 64,
  kStrong = 128,  // an access that threads may make at the same time
  kAcquire = 256,
  kRelease = 512,
  kBlockScope = 1024,
  kInLockstep = 2048,  // an access that counts on a warp's lanes moving together
  kFromRegisters = 4096,
  kUnaligned = 8192,  // a barrier that threads may reach by different instructions
};
enum Special { kThreadX = 0, kBlockX = 3, kLane = 6, kWarp = 7, kSpecialRows = 8 };

// A generic address has its space in its top byte.
constexpr int kSpaceShift = 56;

struct Type {
  Kind kind;
  i64 bits;    // of one element
  i64 packed;  // elements in a register

  bool is_float() const { return kind >= Kind::kFloat; }
  int bytes() const { return bits * packed / 8; }
};

struct Step;
using Operation = void (*)(Step&);

struct Instruction {
  Operation operation;
  Flow flow;
  Type type;     // of the result
  Type source;   // of the first input
  Type second;   // of the second input
  Space space;
  Rounding rounding;
  i64 flags;
  i64 mode;  // its meaning depends on the operation
  const u32* operands;  // rows: the outputs, then the inputs
  i64 outputs, count;
  i64 offset;  // of the first address; or a branch's target
  i64 second_offset, third_offset;
  i64 guard, guard_value;  // a row, or -1
  i64 weight;              // how many PTX instructions it stands for
};

struct Launch {
  const Instruction* code;
  i64 rows;
  const u64* constants;  // the values of the rows that follow the special ones
  i64 constant_count;
  const i64 *shared_starts, *shared_sizes;
  i64 shared_count;
  i64 local_bytes;
  u8* params;
  i64 param_bytes;
  i64 grid[3], block[3];
  i64 registers;  // of a thread at the start, or 0 if the kernel leaves that open
  i64 has_wgmma;
  i64 reverse, counting, checks_races;
  const i64* stored_params;  // the offsets of the pointers through which the kernel may store
  i64 stored_param_count;
  // Results.
  i64* warp_counts;  // by instruction: the warps that issued it
  i64* lane_counts;  // by instruction: the threads that executed it
  i64* block_work;   // by block: the instructions that its warps issued
  i64 bank_conflicts;
  i64 fault_instruction, fault_block, fault_thread;
  i64 earlier_instruction;  // the other one of a race, or -1
  char fault[512];
};

enum class Access : u8 { kLoad, kStore, kAtomic };

inline const char* verb(Access access) {
  return std::array{"load", "store", "atomic"}[int(access)];
}

inline const char* name(Space space) {
  return std::array{"global", "shared", "local", "parameter"}[int(space)];
}

struct Warp {
  Row* rows;
  int index;
  u32 pc[kWarpSize];
  Mask live, waiting, at_barrier;
  Mask asleep;        // until another warp calls `wake`; then they try their instruction again
  bool is_timed_out;  // The next wait at an mbarrier gives up.
  char awaited[128];  // what they sleep for
  // When each group that has not been awaited was committed.
  std::vector<int32_t> copy_groups[kWarpSize], bulk_groups[kWarpSize];

  int thread(int lane) const { return index * kWarpSize + lane; }
};

struct Allocation;
struct Barriers;
struct Warpgroups;
class Order;
class Shadow;

struct Block {
  Launch& launch;
  Order& order;
  Barriers& barriers;
  Warpgroups& warpgroups;
  std::vector<std::vector<u8>> shared;
  std::vector<u8> local;
  std::vector<Warp> warps;
  // One for each shared variable, and then those of the global buffers.
  std::vector<std::unique_ptr<Shadow>> shadows;
  std::vector<Allocation*> watched;
  Allocation* last_allocation = nullptr;
  i64 changes = 0;  // to memory and to barriers
  u64 loaded_addresses[kWarpSize] = {};  // by the running instruction

  void wake() {
    for (Warp& warp : warps) warp.asleep = 0;
  }
};

struct Step {
  Block& block;
  Warp& warp;
  const Instruction& instruction;
  Mask mask;
  int loads = 0;
  bool is_asleep = false;

  u64* operand(int i) const { return warp.rows[instruction.operands[i]]; }
  u64* input(int i) const { return operand(instruction.outputs + i); }
  bool has(Flag flag) const { return instruction.flags & flag; }
  u32 pc() const { return &instruction - block.launch.code; }
  // The instruction cannot be executed yet. The text, in printf's format, says what it waits for.
  [[gnu::format(printf, 2, 3)]] void sleep(const char* format, ...);
};

// The lanes of a mask, for a range-based for.
struct Lanes {
  Mask left;

  Lanes begin() const { return *this; }
  Lanes end() const { return {0}; }
  bool operator!=(Lanes) const { return left != 0; }
  void operator++() { left &= left - 1; }
  int operator*() const { return __builtin_ctz(left); }
};

// Visits the active lanes in the launch's order, which decides who wins a race among them.
template <class Visit>
void in_launch_order(const Step& step, Visit visit) {
  for (int i = 0; i < kWarpSize; ++i) {
    int lane = step.block.launch.reverse ? kWarpSize - 1 - i : i;
    if (step.mask >> lane & 1) visit(lane);
  }
}

// Ends the launch with a message in printf's format.
[[noreturn, gnu::format(printf, 2, 3)]] void fail(int lane, const char* format, ...);
// Names an earlier instruction too.
[[noreturn, gnu::format(printf, 3, 4)]] void fail_after(u32 pc, int lane, const char* format, ...);

struct NamedOperation {
  const char* name;
  Operation operation;
};

Operation find_operation(const char* name);

// Each file of operations defines one static Registration.
struct Registration {
  Registration(std::initializer_list<NamedOperation> operations);
};
