// Runs a launch: one block after another, and in a block each warp until it must wait.
//
// Every lane has its own program counter. Of a warp's lanes, those furthest behind run together,
// which makes them meet again after a branch.
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "access.h"
#include "barriers.h"
#include "heap.h"
#include "numbers.h"
#include "warpgroups.h"

namespace scheduler {

constexpr u32 kNowhere = ~u32{0};
constexpr int kLoopsPerTurn = 4096;  // then the warp is checked for spinning, and others get a turn
constexpr i64 kMostWork = i64{1} << 28;  // of one block; a minute or so
constexpr int kMostTimeouts = 64;        // in a row, with no change to show for them

struct Fault {
  int lane;
  i64 earlier_pc;
  char message[sizeof Launch::fault];

  Fault(int lane, i64 earlier_pc, const char* format, va_list arguments)
      : lane(lane), earlier_pc(earlier_pc) {
    std::vsnprintf(message, sizeof message, format, arguments);
  }
};

std::vector<NamedOperation>& operations() {
  static std::vector<NamedOperation> all;
  return all;
}

Mask lanes_at(const Warp& warp, Mask among, u32 pc) {
  Mask found = 0;
  for (int lane : Lanes{among}) found |= Mask(warp.pc[lane] == pc) << lane;
  return found;
}

u32 lowest_pc(const Warp& warp, Mask among, u32 from = 0) {
  u32 lowest = kNowhere;
  for (int lane : Lanes{among}) {
    if (warp.pc[lane] >= from && warp.pc[lane] < lowest) lowest = warp.pc[lane];
  }
  return lowest;
}

void move_to(Warp& warp, Mask lanes, u32 pc) {
  for (int lane : Lanes{lanes}) warp.pc[lane] = pc;
}

Mask passing_guard(const Warp& warp, const Instruction& instruction) {
  if (instruction.guard < 0) return kAllLanes;
  const u64* row = warp.rows[instruction.guard];
  Mask set = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) set |= Mask(row[lane] & 1) << lane;
  return instruction.guard_value ? set : ~set;
}

// Whether these lanes must wait for others before they execute a collective instruction.
bool must_wait(const Warp& warp, const Instruction& instruction, Mask here, Mask active) {
  if (instruction.flow == Flow::kConverged) {
    return warp.live & ~(here | warp.waiting | warp.at_barrier | warp.asleep);
  }
  if (!active) return false;
  Mask needed = instruction.flow == Flow::kWholeWarp ? kAllLanes : 0;
  if (instruction.flow == Flow::kLiveLanes) needed = warp.live;
  if (instruction.flow == Flow::kMembers) {
    const u64* members = warp.rows[instruction.operands[instruction.count - 1]];
    for (int lane : Lanes{active}) {
      if (!(members[lane] >> lane & 1)) fail(lane, "the thread is not in its own member mask");
      needed |= members[lane] & warp.live;
    }
  }
  return needed & ~active;
}

class Runner {
 public:
  explicit Runner(Launch& launch)
      : launch_(launch),
        threads_(launch.block[0] * launch.block[1] * launch.block[2]),
        order_(threads_),
        block_{launch, order_, barriers_, warpgroups_, {}, {},
               std::vector<Warp>((threads_ + kWarpSize - 1) / kWarpSize)},
        registers_(new Row[block_.warps.size() * launch.rows]) {
    std::memset(registers_.get(), kPoison, block_.warps.size() * launch.rows * sizeof(Row));
    for (size_t i = 0; i < block_.warps.size(); ++i) prepare(block_.warps[i], i);
    for (i64 i = 0; i < launch.shared_count; ++i) {
      const auto& memory = block_.shared.emplace_back(launch.shared_sizes[i]);
      block_.shadows.emplace_back(new Shadow(order_, Space::kShared, memory.data(), memory.size()));
    }
    for (i64 i = 0; i < launch.stored_param_count; ++i) {
      u64 pointer;
      std::memcpy(&pointer, launch.params + launch.stored_params[i], sizeof pointer);
      if (Allocation* buffer = heap::nearest(pointer)) watch(block_, *buffer);
    }
  }

  ~Runner() {
    for (Allocation* buffer : block_.watched) buffer->shadow = nullptr;
  }

  bool run() {
    const i64 blocks = launch_.grid[0] * launch_.grid[1] * launch_.grid[2];
    try {
      for (i64 i = 0; i < blocks; ++i) run_block(launch_.reverse ? blocks - 1 - i : i);
      return true;
    } catch (const Fault& fault) {
      std::strcpy(launch_.fault, fault.message);
      launch_.fault_instruction = pc_;
      launch_.earlier_instruction = fault.earlier_pc;
      launch_.fault_block = block_index_;
      launch_.fault_thread = warp_->thread(fault.lane);
      return false;
    }
  }

 private:
  enum class Turn { kRan, kSpun, kStuck };

  static void set_coordinates(Row* rows, int lane, i64 index, const i64* sizes) {
    for (int axis = 0; axis < 3; index /= sizes[axis++]) rows[axis][lane] = index % sizes[axis];
  }

  void prepare(Warp& warp, int index) {
    warp.index = index;
    warp.rows = registers_.get() + index * launch_.rows;
    for (int lane = 0; lane < kWarpSize; ++lane) {
      set_coordinates(warp.rows + kThreadX, lane, index * kWarpSize + lane, launch_.block);
      warp.rows[kLane][lane] = lane;
      warp.rows[kWarp][lane] = index;
      for (i64 i = 0; i < launch_.constant_count; ++i) {
        warp.rows[kSpecialRows + i][lane] = launch_.constants[i];
      }
    }
  }

  void start_block() {
    order_.start_block();
    barriers_ = {};
    warpgroups_ = {};
    for (std::vector<u8>& memory : block_.shared) std::fill(memory.begin(), memory.end(), kPoison);
    block_.local.assign(threads_ * launch_.local_bytes, kPoison);
    for (Warp& warp : block_.warps) {
      const i64 left = threads_ - warp.index * kWarpSize;
      warp.live = low_bits(left < kWarpSize ? left : kWarpSize);
      warp.waiting = warp.at_barrier = warp.asleep = 0;
      warp.is_timed_out = false;
      for (int lane = 0; lane < kWarpSize; ++lane) {
        set_coordinates(warp.rows + kBlockX, lane, block_index_, launch_.grid);
        warp.pc[lane] = 0;
        warp.copy_groups[lane].clear();
        warp.bulk_groups[lane].clear();
      }
    }
  }

  void run_block(i64 index) {
    block_index_ = index;
    start_block();
    do run_to_barrier();
    while (release_barrier());
    order_.end_block();
  }

  void run_to_barrier() {
    i64 changes = block_.changes;
    for (int timeouts = 0;; ++timeouts) {
      // A warp's lanes stay together while one of them sleeps, unless nothing else can run.
      while (give_turns(false) || give_turns(true)) {}
      const auto is_asleep = [](const Warp& warp) { return warp.asleep; };
      if (std::none_of(block_.warps.begin(), block_.warps.end(), is_asleep)) break;
      if (std::exchange(changes, block_.changes) != block_.changes) timeouts = 0;
      if (timeouts == kMostTimeouts) report_sleepers();
      // A warp may only have been looking at an mbarrier, and have other work to do.
      for (Warp& warp : block_.warps) warp.is_timed_out = warp.asleep;
      block_.wake();
    }
    for (Warp& warp : block_.warps) {
      if (!(warp.live & ~warp.at_barrier)) continue;
      warp_ = &warp, pc_ = lowest_pc(warp, warp.live & ~warp.at_barrier);
      const int lane = *Lanes{lanes_at(warp, warp.live, pc_)};
      fail(lane, "deadlock: the thread spins on memory that no running block writes");
    }
  }

  // Returns whether any warp got further.
  bool give_turns(bool to_sleepers) {
    const i64 changes = block_.changes, count = block_.warps.size();
    bool progress = false;
    for (i64 i = 0; i < count; ++i) {
      Warp& warp = block_.warps[launch_.reverse ? count - 1 - i : i];
      if (bool(warp.asleep) == to_sleepers) progress |= take_turn(warp) == Turn::kRan;
    }
    if (progress && launch_.block_work[block_index_] > kMostWork) fail(0, "an endless loop");
    return progress || changes != block_.changes;
  }

  // Names one warp for each instruction at which some sleep.
  [[noreturn]] void report_sleepers() {
    std::vector<u32> places;
    std::string waits;
    for (Warp& warp : block_.warps) {
      if (!warp.asleep) continue;
      const u32 pc = warp.pc[*Lanes{warp.asleep}];
      if (std::count(places.begin(), places.end(), pc)) continue;
      if (places.empty()) warp_ = &warp, pc_ = pc;
      else waits += "; ";
      places.push_back(pc);
      waits += "warp " + std::to_string(warp.index) + " waits for " + warp.awaited;
    }
    fail(*Lanes{warp_->asleep}, "deadlock: %s", waits.c_str());
  }

  // Every thread has exited or is at a barrier. Returns whether any goes on.
  bool release_barrier() {
    u32 barrier = kNowhere;
    for (Warp& warp : block_.warps) {
      for (int lane : Lanes{warp.at_barrier}) {
        const Instruction& instruction = launch_.code[warp.pc[lane]];
        const u32 id = warp.rows[instruction.operands[0]][lane];
        const u32 own = instruction.flags & kUnaligned ? kNowhere - 1 - id : warp.pc[lane];
        if (barrier != kNowhere && own != barrier) {
          warp_ = &warp, pc_ = warp.pc[lane];
          fail(lane, "divergent barrier: other threads of the block wait at another");
        }
        barrier = own;
        ++warp.pc[lane];
      }
      warp.at_barrier = 0;
    }
    order_.synchronise_block();
    return barrier != kNowhere;
  }

  Turn take_turn(Warp& warp) {
    loops_ = 0;
    u32 watched_pc = kNowhere;
    Turn turn = Turn::kStuck;
    const Mask asleep = warp.asleep;
    while (const Mask present = warp.live & ~warp.at_barrier & ~warp.asleep) {
      if (warp.asleep & ~asleep) break;
      warp_ = &warp;
      u32 next = lowest_pc(warp, present & ~warp.waiting);
      if (next == kNowhere) next = last_resort(warp);
      if (next == kNowhere) break;
      pc_ = next;
      turn = Turn::kRan;
      const Mask here = lanes_at(warp, present, pc_);
      if (loops_ >= kLoopsPerTurn && watched_pc == kNowhere) {
        watched_pc = pc_;
        snapshot_.assign(warp.rows[0], warp.rows[0] + launch_.rows * kWarpSize);
      } else if (pc_ == watched_pc || loops_ >= 2 * kLoopsPerTurn) {
        bool same = !std::memcmp(snapshot_.data(), warp.rows, launch_.rows * sizeof(Row));
        return same && pc_ == watched_pc ? Turn::kSpun : Turn::kRan;
      }
      warp.waiting &= ~here;
      run_together(warp, here, lowest_pc(warp, present & ~here, pc_));
    }
    return turn;
  }

  // All lanes wait. Those at activemask can go on, and so can those whose partners have exited.
  u32 last_resort(Warp& warp) {
    for (int lane : Lanes{warp.waiting}) {
      pc_ = warp.pc[lane];
      const Instruction& instruction = launch_.code[pc_];
      const Mask here = lanes_at(warp, warp.waiting, pc_);
      if (!must_wait(warp, instruction, here, here & passing_guard(warp, instruction))) return pc_;
    }
    if (warp.asleep) return kNowhere;
    fail(31 - __builtin_clz(warp.waiting), "deadlock: part of the warp never gets here");
  }

  // Runs lanes that share a program counter until they part, wait, or catch up with others.
  void run_together(Warp& warp, Mask here, u32 others) {
    i64& work = launch_.block_work[block_index_];
    const bool checks_registers = launch_.has_wgmma && launch_.checks_races;
    while (pc_ < others) {
      const Instruction& instruction = launch_.code[pc_];
      const Flow flow = instruction.flow;
      const Mask active = here & passing_guard(warp, instruction);
      if (flow >= Flow::kMembers && must_wait(warp, instruction, here, active)) {
        warp.waiting |= here;
        break;
      }
      const bool jumps = flow == Flow::kBranch || flow == Flow::kExit || flow == Flow::kBarrier;
      if (active && !jumps) {
        Step step{block_, warp, instruction, active};
        if (checks_registers) check_register_use(step);
        instruction.operation(step);
        if (step.is_asleep) {
          warp.asleep |= here;
          break;
        }
      }
      work += instruction.weight;
      launch_.warp_counts[pc_] += 1;
      launch_.lane_counts[pc_] += active == kAllLanes ? kWarpSize : __builtin_popcount(active);
      if (active && jumps) {
        move_to(warp, here & ~active, pc_ + 1);
        move_to(warp, active, flow == Flow::kBranch ? instruction.offset : pc_);
        if (flow == Flow::kExit) warp.live &= ~active;
        if (flow == Flow::kBarrier) warp.at_barrier |= active;
        loops_ += flow == Flow::kBranch && instruction.offset <= pc_;
        return;
      }
      ++pc_;
    }
    move_to(warp, here, pc_);
  }

  Launch& launch_;
  const i64 threads_;
  Order order_;
  Barriers barriers_;
  Warpgroups warpgroups_;
  Block block_;
  std::unique_ptr<Row[]> registers_;
  std::vector<u64> snapshot_;
  i64 block_index_ = 0;
  Warp* warp_ = nullptr;
  u32 pc_ = 0;
  int loops_ = 0;
};

}  // namespace scheduler

void fail(int lane, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const scheduler::Fault fault(lane, -1, format, arguments);
  va_end(arguments);
  throw fault;
}

void fail_after(u32 pc, int lane, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const scheduler::Fault fault(lane, pc, format, arguments);
  va_end(arguments);
  throw fault;
}

void Step::sleep(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(warp.awaited, sizeof warp.awaited, format, arguments);
  va_end(arguments);
  is_asleep = true;
}

Operation find_operation(const char* name) {
  for (const NamedOperation& named : scheduler::operations()) {
    if (!std::strcmp(named.name, name)) return named.operation;
  }
  return nullptr;
}

Registration::Registration(std::initializer_list<NamedOperation> operations) {
  for (const NamedOperation& named : operations) scheduler::operations().push_back(named);
}

#pragma GCC visibility push(default)
extern "C" {

Operation emulator_operation(const char* name) { return find_operation(name); }

// Returns whether the launch ended without a fault, and reports each buffer that it accessed.
bool emulator_run(Launch* launch, void (*report)(const Allocation*)) {
  std::lock_guard guard(heap::lock());
  const bool succeeded = scheduler::Runner(*launch).run();
  const std::vector<Allocation*> touched = std::move(heap::touched());
  for (Allocation* buffer : touched) {
    report(buffer);
    buffer->loaded = buffer->stored = buffer->atomics = 0;
  }
  return succeeded;
}

}  // extern "C"
#pragma GCC visibility pop
