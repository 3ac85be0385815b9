// Checked and counted access to every address space.
#pragma once

#include "races.h"

// Where the bytes at an address are. Fails unless they are in bounds, aligned to `alignment`, and
// free of races.
u8* locate(Step& step, Space space, u64 address, int bytes, int alignment, const Touch& touch);

// An access by a lane itself. `data` is what a store is about to write.
inline Touch touch_by(const Step& step, int lane, Access access, const void* data = nullptr) {
  const int thread = step.warp.thread(lane);
  Stamp stamp{step.block.order.now(), step.pc(), uint16_t(agent_of(thread)), access};
  stamp.is_strong = step.has(kStrong);
  stamp.in_lockstep = step.has(kInLockstep);
  return {thread, stamp, static_cast<const u8*>(data)};
}

// The accesses of an asynchronous instruction that a lane starts, and that someone must wait for.
inline Touch start_in_async_proxy(const Step& step, int lane, Access access, int agent) {
  Touch touch = touch_by(step, lane, access);
  touch.stamp.agent = agent;
  touch.stamp.is_async = touch.stamp.in_async_proxy = true;
  if (step.block.launch.checks_races) step.block.order.expect_wait(touch.stamp);
  return touch;
}

// From now until the launch ends, the buffer is checked for races.
void watch(Block& block, Allocation& buffer);

// Counts the extra passes that shared memory needs when these lanes access `bytes` each.
void count_bank_conflicts(Step& step, Mask lanes, const u64* addresses, i64 offset, int bytes);
