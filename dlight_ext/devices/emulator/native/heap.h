// Global memory: buffers of exactly the size asked for, far apart, and poisoned when new.
#pragma once

#include <mutex>

#include "machine.h"

// Mirrored in ../abi.py. The counts are those of the running or the last launch.
struct Allocation {
  u64 address;
  i64 size;
  i64 loaded, stored, atomics;
  i64 serial;  // Tells a buffer from a later one at the same address.
  Shadow* shadow;  // during a launch that may store to it; not mirrored

  bool holds(u64 start, i64 bytes) const {
    return start >= address && start - address + bytes <= u64(size);
  }
};

namespace heap {

// Held by whoever uses the heap, and so for the whole of a launch.
std::recursive_mutex& lock();
void* allocate(i64 size);
bool release(void* pointer);
// The buffer that `address` is in or closest to, or null if it is far from all.
Allocation* nearest(u64 address);
// The buffers that the launch has accessed.
std::vector<Allocation*>& touched();

}  // namespace heap
