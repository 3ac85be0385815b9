#include "barriers.h"

#include <cstring>

#include "access.h"

namespace barriers {

constexpr i64 kMostCount = (1 << 20) - 1;
// What an mbarrier's bytes hold, so that a store over them shows.
constexpr u64 kMark = 0x7265697272616221;

// bar.sync and bar.arrive with a count of threads. A warp arrives as a whole.
template <bool waits>
void named(Step& step) {
  const int lane = *Lanes{step.mask};
  const u32 id = step.input(0)[lane], count = step.input(1)[lane];
  if (id >= 16 || !count || count % kWarpSize) {
    fail(lane, "there is no barrier %u for %u threads: there are 16, for whole warps", id, count);
  }
  Block& block = step.block;
  NamedBarrier& barrier = block.barriers.named[id];
  const Mask warp = Mask{1} << step.warp.index;
  if (!((barrier.waiting_warps | barrier.released_warps) & warp)) {
    if (barrier.arrived_warps & warp) fail(lane, "the warp arrives twice at barrier %u", id);
    if (barrier.arrived && u32(barrier.expected) != count) {
      fail(lane, "barrier %u is for %u threads here, and %d before", id, count, barrier.expected);
    }
    block.order.publish(step.warp, step.mask, barrier.arrivals);
    barrier.expected = count;
    barrier.arrived += kWarpSize;
    barrier.arrived_warps |= warp;
    if (waits) barrier.waiting_warps |= warp;
    ++block.changes;
  }
  if (barrier.arrived && barrier.arrived == barrier.expected) {
    for (int index : Lanes{barrier.waiting_warps}) {
      block.order.receive(block.warps[index], block.warps[index].live, barrier.arrivals);
    }
    barrier = {0, 0, 0, 0, barrier.released_warps | barrier.waiting_warps, {}};
    block.wake();
  }
  if (barrier.waiting_warps & warp) {
    return step.sleep("barrier %u, where %d of %u threads are", id, barrier.arrived, count);
  }
  barrier.released_warps &= ~warp;
}

u64 address_of(const Step& step, int lane) {
  return step.input(0)[lane] + step.instruction.offset;
}

u8* place_of(Step& step, int lane, Space space, u64 address, Access access) {
  if (space == Space::kGeneric && Space(address >> kSpaceShift) != Space::kShared) {
    fail(lane, "an mbarrier must be in shared memory");
  }
  Touch touch = touch_by(step, lane, access);
  touch.stamp.is_strong = access == Access::kLoad;
  return locate(step, space, address, 8, 8, touch);
}

MBarrier& of_lane(Step& step, int lane) {
  return mbarrier_at(step, lane, step.instruction.space, address_of(step, lane));
}

u8* overwritten(Step& step, int lane) {
  return place_of(step, lane, step.instruction.space, address_of(step, lane), Access::kStore);
}

u32 count_of(const Step& step, int lane, u32 least) {
  const u32 count = step.input(1)[lane];
  if (count < least || count > kMostCount) fail(lane, "an mbarrier cannot count %u", count);
  return count;
}

void initialise(Step& step) {
  for (int lane : Lanes{step.mask}) {
    u8* place = overwritten(step, lane);
    const int count = count_of(step, lane, 1);
    if (!step.block.barriers.mbarriers.try_emplace(place, MBarrier{count, count}).second) {
      fail(lane, "the mbarrier is initialised again, with no mbarrier.inval");
    }
    std::memcpy(place, &kMark, sizeof kMark);
  }
}

void invalidate(Step& step) {
  for (int lane : Lanes{step.mask}) {
    of_lane(step, lane);
    step.block.barriers.mbarriers.erase(overwritten(step, lane));
  }
}

void expect_bytes(Step& step) {
  for (int lane : Lanes{step.mask}) of_lane(step, lane).pending_bytes += count_of(step, lane, 0);
}

template <bool expects_bytes>
void arrive(Step& step) {
  const bool has_count = step.instruction.count > 2;
  in_launch_order(step, [&](int lane) {
    MBarrier& barrier = of_lane(step, lane);
    const i64 count = has_count ? count_of(step, lane, !expects_bytes) : 1;
    if (step.has(kRelease)) step.block.order.publish(step.warp, Mask{1} << lane, barrier.arrivals);
    step.operand(0)[lane] = barrier.phase;
    advance(step, lane, barrier, expects_bytes ? 1 : count, expects_bytes ? -count : 0);
  });
}

// cp.async.mbarrier.arrive. The mode is the arrivals that it counts for.
void arrive_after_copies(Step& step) {
  const Time time = step.block.order.tick();
  for (int lane : Lanes{step.mask}) {
    MBarrier& barrier = of_lane(step, lane);
    barrier.arrivals.learn(copies_of(step.warp.thread(lane)), time);
    advance(step, lane, barrier, step.instruction.mode, 0);
  }
}

// test_wait and try_wait, by a parity or by the phase that an arrival gave. They give false only
// when no other warp can run, so that the counts of instructions hold no spinning.
void wait(Step& step) {
  MBarrier* awaited[kWarpSize];
  Mask done = 0;
  for (int lane : Lanes{step.mask}) {
    const MBarrier& barrier = *(awaited[lane] = &of_lane(step, lane));
    const u32 phase = step.input(1)[lane];
    const bool is_parity = step.instruction.mode;
    if (is_parity ? phase > 1 : barrier.phase - phase > 1) {
      fail(lane, "a wait for %s %u of an mbarrier that is in phase %u",
           is_parity ? "parity" : "phase", phase, barrier.phase);
    }
    if ((barrier.phase ^ phase) & 1) {
      done |= Mask{1} << lane;
    } else if (!step.warp.is_timed_out) {
      return step.sleep("phase %u of an mbarrier, which lacks %d arrivals and %ld bytes",
                        barrier.phase, barrier.pending, barrier.pending_bytes);
    }
  }
  step.warp.is_timed_out = false;
  for (int lane : Lanes{step.mask}) step.operand(0)[lane] = done >> lane & 1;
  for (int lane : Lanes{done}) {
    awaited[lane]->is_last_phase_awaited = true;
    if (!step.has(kAcquire)) continue;
    step.block.order.receive(step.warp, Mask{1} << lane, awaited[lane]->completed);
  }
}

// A launch's blocks are clusters of one.
void map_to_block(Step& step) {
  for (int lane : Lanes{step.mask}) {
    if (u32(step.input(1)[lane])) fail(lane, "the emulator has no clusters of several blocks");
    step.operand(0)[lane] = step.input(0)[lane];
  }
}

const Registration registration{
    {"bar.sync", named<true>},
    {"bar.arrive", named<false>},
    {"mbarrier.init", initialise},
    {"mbarrier.inval", invalidate},
    {"mbarrier.expect_tx", expect_bytes},
    {"mbarrier.arrive", arrive<false>},
    {"mbarrier.arrive.expect_tx", arrive<true>},
    {"mbarrier.arrive after copies", arrive_after_copies},
    {"mbarrier.wait", wait},
    {"mapa", map_to_block},
};

}  // namespace barriers

MBarrier& mbarrier_at(Step& step, int lane, Space space, u64 address) {
  const u8* place = barriers::place_of(step, lane, space, address, Access::kLoad);
  const auto found = step.block.barriers.mbarriers.find(place);
  if (found == step.block.barriers.mbarriers.end()) fail(lane, "the mbarrier is not initialised");
  if (std::memcmp(place, &barriers::kMark, 8)) fail(lane, "the mbarrier has been overwritten");
  return found->second;
}

void advance(Step& step, int lane, MBarrier& barrier, i64 arrivals, i64 bytes) {
  if (arrivals && !barrier.is_last_phase_awaited) {
    fail(lane, "an arrival in phase %u of an mbarrier, before anyone has waited for phase %u",
         barrier.phase, barrier.phase - 1);
  }
  barrier.pending -= arrivals;
  barrier.pending_bytes -= bytes;
  if (barrier.pending < 0) fail(lane, "more than the mbarrier's %d arrivals", barrier.expected);
  ++step.block.changes;
  if (barrier.pending || barrier.pending_bytes) return;
  ++barrier.phase;
  barrier.pending = barrier.expected;
  barrier.is_last_phase_awaited = false;
  barrier.completed = barrier.arrivals;
  step.block.wake();
}
