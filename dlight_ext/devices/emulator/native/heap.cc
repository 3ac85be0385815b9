#include "heap.h"

#include <sys/mman.h>

#include <cstring>
#include <map>

namespace heap {

constexpr i64 kGap = 8 << 20;  // address space only, on each side of a buffer
// Beyond this a buffer stays unbacked until it is used, so that a test can afford a huge one.
constexpr i64 kMostPoisoned = 256 << 20;

// Never destroyed: TVM frees device memory while the process exits.
std::map<u64, Allocation>& by_address() {
  static auto* allocations = new std::map<u64, Allocation>;
  return *allocations;
}

std::recursive_mutex& lock() {
  static auto* mutex = new std::recursive_mutex;
  return *mutex;
}

std::vector<Allocation*>& touched() {
  static auto* allocations = new std::vector<Allocation*>;
  return *allocations;
}

void* allocate(i64 size) {
  void* mapping = mmap(nullptr, size + 2 * kGap, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  madvise(mapping, size + 2 * kGap, MADV_NOHUGEPAGE);
  u8* data = static_cast<u8*>(mapping) + kGap;
  if (size <= kMostPoisoned) std::memset(data, kPoison, size);
  std::lock_guard guard(lock());
  static i64 serial;
  by_address()[u64(data)] = {u64(data), size, 0, 0, 0, ++serial, nullptr};
  return data;
}

bool release(void* pointer) {
  std::lock_guard guard(lock());
  auto found = by_address().find(u64(pointer));
  if (found == by_address().end()) return false;
  munmap(static_cast<u8*>(pointer) - kGap, found->second.size + 2 * kGap);
  by_address().erase(found);
  return true;
}

Allocation* nearest(u64 address) {
  auto after = by_address().upper_bound(address + kGap);
  if (after == by_address().begin()) return nullptr;
  Allocation& allocation = (--after)->second;
  return address < allocation.address + allocation.size + kGap ? &allocation : nullptr;
}

}  // namespace heap
