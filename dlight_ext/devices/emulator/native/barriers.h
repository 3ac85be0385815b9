// Barriers for a part of a block: named ones, and mbarriers in shared memory.
#pragma once

#include <unordered_map>

#include "order.h"

struct NamedBarrier {
  int expected = 0, arrived = 0;  // threads
  Mask arrived_warps = 0, waiting_warps = 0, released_warps = 0;
  Clock arrivals;
};

struct MBarrier {
  int expected, pending;  // arrivals
  i64 pending_bytes = 0;
  u32 phase = 0;
  bool is_last_phase_awaited = true;
  Clock arrivals;   // what will be known once this phase completes
  Clock completed;  // what a wait for the last phase makes known
};

struct Barriers {
  std::array<NamedBarrier, 16> named;
  std::unordered_map<const u8*, MBarrier> mbarriers;
};

// The mbarrier that a lane's address names. Fails unless the lane knows it to be initialised.
MBarrier& mbarrier_at(Step& step, int lane, Space space, u64 address);

// Takes arrivals and bytes off what the phase lacks, and completes it if it then lacks nothing.
void advance(Step& step, int lane, MBarrier& barrier, i64 arrivals, i64 bytes);
