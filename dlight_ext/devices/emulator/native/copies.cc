// Asynchronous copies. Each lands at once, and the race detector keeps everyone from its bytes
// until they know that it has been waited for.
#include <cstring>

#include "access.h"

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

const Registration registration{
    {"cp.async", start},
    {"cp.async.commit_group", commit},
    {"cp.async.wait_group", [](Step& step) { wait(step, u32(step.input(0)[0])); }},
    {"cp.async.wait_all", [](Step& step) { commit(step), wait(step, 0); }},
};

}  // namespace copies
