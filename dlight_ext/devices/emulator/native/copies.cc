// Asynchronous copies. Each lands at once, and the race detector keeps everyone from its bytes
// until they know that it has been waited for.
#include <cstring>

#include "access.h"
#include "barriers.h"

namespace copies {

Touch by_copy(const Step& step, int lane, Access access, const void* data = nullptr) {
  Touch touch = touch_by(step, lane, access, data);
  touch.stamp.agent = copies_of(touch.thread);
  touch.stamp.is_async = true;
  return touch;
}

void start(Step& step) {
  const Instruction& instruction = step.instruction;
  const int bytes = step.input(2)[0];
  if (bytes != 4 && bytes != 8 && bytes != 16) fail(*Lanes{step.mask}, "a copy of %d bytes", bytes);
  count_bank_conflicts(step, step.mask, step.input(0), instruction.offset, bytes);
  in_launch_order(step, [&](int lane) {
    u32 present = instruction.count > 3 ? step.input(3)[lane] : bytes;
    const bool is_predicate = instruction.mode;  // which says to ignore the source
    if (is_predicate) present = present & 1 ? 0 : bytes;
    if (present > u32(bytes)) fail(lane, "a copy of %d bytes from a source of %u", bytes, present);
    u8 data[16] = {};
    if (present) {
      const u64 from = step.input(1)[lane] + instruction.second_offset;
      const Touch load = by_copy(step, lane, Access::kLoad);
      std::memcpy(data, locate(step, Space::kGlobal, from, present, bytes, load), present);
    }
    const u64 to = step.input(0)[lane] + instruction.offset;
    const Touch store = by_copy(step, lane, Access::kStore, data);
    std::memcpy(locate(step, instruction.space, to, bytes, bytes, store), data, bytes);
  });
}

void commit(Step& step) {
  const Time time = step.block.order.tick();
  for (int lane : Lanes{step.mask}) step.warp.copy_groups[lane].push_back(time);
}

void wait(Step& step, size_t groups_left) {
  for (int lane : Lanes{step.mask}) {
    std::vector<Time>& groups = step.warp.copy_groups[lane];
    if (groups.size() <= groups_left) continue;
    const int thread = step.warp.thread(lane);
    step.block.order.clock(thread).learn(copies_of(thread), groups.end()[-1 - i64(groups_left)]);
    groups.erase(groups.begin(), groups.end() - groups_left);
  }
}

u32 bulk_bytes(const Step& step, int lane) {
  const u32 bytes = step.input(2)[lane];
  if (bytes % 16 || bytes >> 20) fail(lane, "a bulk copy cannot move %u bytes", bytes);
  return bytes;
}

// From the second input's address to the first's.
void copy_bulk(Step& step, int lane, Space to, Space from, const Touch& store, const Touch& load) {
  const Instruction& instruction = step.instruction;
  const int bytes = bulk_bytes(step, lane);
  const u64 source = step.input(1)[lane] + instruction.second_offset;
  const u8* data = locate(step, from, source, bytes, 16, load);
  const u64 destination = step.input(0)[lane] + instruction.offset;
  std::memcpy(locate(step, to, destination, bytes, 16, store), data, bytes);
}

void load_bulk(Step& step) {
  Order& order = step.block.order;
  in_launch_order(step, [&](int lane) {
    const u64 address = step.input(3)[lane] + step.instruction.third_offset;
    MBarrier& barrier = mbarrier_at(step, lane, Space::kShared, address);
    const int agent = order.agent_for(&barrier);
    copy_bulk(step, lane, Space::kShared, Space::kGlobal,
              start_in_async_proxy(step, lane, Access::kStore, agent),
              start_in_async_proxy(step, lane, Access::kLoad, agent));
    barrier.arrivals.learn(agent, order.tick());
    advance(step, lane, barrier, 0, bulk_bytes(step, lane));
  });
}

// A thread can wait for the loads of its bulk stores alone, so those are an agent of their own.
int agent_of_bulk_stores(Step& step, int lane, Access access) {
  const u8* key = reinterpret_cast<const u8*>(&step.warp.bulk_groups[lane]);
  return step.block.order.agent_for(key + int(access));
}

void store_bulk(Step& step) {
  in_launch_order(step, [&](int lane) {
    const int loads = agent_of_bulk_stores(step, lane, Access::kLoad);
    const Touch load = start_in_async_proxy(step, lane, Access::kLoad, loads);
    Touch store = load;  // The block may end before this is done.
    store.stamp.access = Access::kStore;
    store.stamp.agent = agent_of_bulk_stores(step, lane, Access::kStore);
    copy_bulk(step, lane, Space::kGlobal, Space::kShared, store, load);
  });
}

void commit_bulk(Step& step) {
  const Time time = step.block.order.tick();
  for (int lane : Lanes{step.mask}) step.warp.bulk_groups[lane].push_back(time);
}

// The mode says whether it waits only for the loads.
void wait_bulk(Step& step) {
  const size_t groups_left = u32(step.input(0)[0]);
  for (int lane : Lanes{step.mask}) {
    const std::vector<Time>& groups = step.warp.bulk_groups[lane];
    if (groups.size() <= groups_left) continue;
    const Time time = groups[groups.size() - 1 - groups_left];
    Clock& clock = step.block.order.clock(step.warp.thread(lane));
    clock.learn(agent_of_bulk_stores(step, lane, Access::kLoad), time);
    if (!step.instruction.mode) clock.learn(agent_of_bulk_stores(step, lane, Access::kStore), time);
  }
}

const Registration registration{
    {"cp.async", start},
    {"cp.async.commit_group", commit},
    {"cp.async.wait_group", [](Step& step) { wait(step, u32(step.input(0)[0])); }},
    {"cp.async.wait_all", [](Step& step) { commit(step), wait(step, 0); }},
    {"cp.async.bulk load", load_bulk},
    {"cp.async.bulk store", store_bulk},
    {"cp.async.bulk.commit_group", commit_bulk},
    {"cp.async.bulk.wait_group", wait_bulk},
};

}  // namespace copies
