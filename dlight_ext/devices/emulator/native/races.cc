#include "races.h"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

namespace {

Stamp of_lane(Stamp stamp, int lane) {
  stamp.agent += agent_of(lane);
  return stamp;
}

bool is_same_kind(const Stamp& a, const Stamp& b) {
  return a.access == b.access && a.is_strong == b.is_strong && a.in_lockstep == b.in_lockstep;
}

bool conflict(const Stamp& a, const Stamp& b) {
  return (a.access != Access::kLoad || b.access != Access::kLoad) && !(a.is_strong && b.is_strong);
}

}  // namespace

void Shadow::check(const Touch& touch, i64 offset, i64 bytes) {
  for (i64 done = 0, part; done < bytes; done += part) {
    part = std::min(bytes - done, kChunkBytes - (offset + done) % kChunkBytes);
    check_chunk(touch, offset + done, part, touch.data ? touch.data + done : nullptr);
  }
}

inline void Shadow::check_chunk(const Touch& touch, i64 offset, int bytes, const u8* data) {
  auto& page = pages_[u64(offset) / kPageBytes];
  if (!page) page.reset(new Chunk[kPageBytes / kChunkBytes]{});
  Chunk& chunk = page[u64(offset) % kPageBytes / kChunkBytes];
  const int start = u64(offset) % kChunkBytes, grain = (start | bytes) & -(start | bytes);
  if (!chunk.capacity || chunk.cell_bytes > grain) split(chunk, grain);

  Cell* cell = &cells_[chunk.first + (start >> __builtin_ctz(chunk.cell_bytes))];
  bool is_replaced = true;
  for (int i = 0; i < bytes; i += chunk.cell_bytes, ++cell) {
    if (touch.stamp.access == Access::kLoad) {
      check_read(touch, *cell, offset + i);
      is_replaced = false;
    } else {
      const bool is_same = data && !std::memcmp(data + i, memory_ + offset + i, chunk.cell_bytes);
      is_replaced &= check_write(touch, *cell, offset + i, is_same);
    }
  }
  if (is_replaced && bytes == kChunkBytes) chunk.cell_bytes = kChunkBytes;
}

void Shadow::split(Chunk& chunk, int cell_bytes) {
  const int count = kChunkBytes / cell_bytes;
  const Chunk old = chunk;
  chunk.cell_bytes = cell_bytes;
  if (count > chunk.capacity) {
    chunk.first = cells_.size(), chunk.capacity = count;
    cells_.resize(cells_.size() + count);
  }
  if (!old.capacity) return;
  // From the last, as the new cells may be where the old ones are.
  for (int i = count; i-- > 0;) {
    Cell cell = cells_[old.first + i * cell_bytes / old.cell_bytes];
    if (i * cell_bytes % old.cell_bytes) {
      u32 copy = 0;
      for (u32 at = cell.since; at; at = entries_[at].next) {
        copy = new_entry({entries_[at].stamp, entries_[at].lanes, copy});
      }
      cell.since = copy;
    }
    cells_[chunk.first + i] = cell;
  }
}

// Shared memory starts afresh in each block.
inline bool Shadow::is_void(const Stamp& stamp) const {
  return !stamp.time || (space_ == Space::kShared && !order_.is_of_this_block(stamp));
}

inline bool Shadow::follows(const Touch& touch, const Stamp& earlier) const {
  // PTX asks for a proxy fence after a load too, but CUTLASS's pipelines have none there.
  const bool changes_proxy =
      touch.stamp.in_async_proxy && !earlier.in_async_proxy && earlier.access != Access::kLoad;
  const Plane plane = changes_proxy ? kProxyFenced : kDone;
  if (is_void(earlier) || order_.knows(touch.thread, earlier, plane)) return true;
  const bool is_same_warp = touch.stamp.agent / kAgentsOfWarp == earlier.agent / kAgentsOfWarp;
  return is_same_warp && touch.stamp.in_lockstep && earlier.in_lockstep;
}

inline void Shadow::check_read(const Touch& touch, Cell& cell, i64 offset) {
  if (!follows(touch, cell.store)) {
    // Any of the stores that wrote the same bytes will do.
    bool follows_a_twin = false;
    for (u32 at = cell.since; at; at = entries_[at].next) {
      const Entry& entry = entries_[at];
      if (!is_same_kind(entry.stamp, cell.store)) continue;
      for (int lane : Lanes{entry.lanes}) {
        follows_a_twin |= follows(touch, of_lane(entry.stamp, lane));
      }
    }
    if (!follows_a_twin) report(touch, cell.store, offset);
  }
  if (cell.has_strong_writes) check_list(touch, cell, offset);
  remember(touch, cell);
}

inline bool Shadow::check_write(const Touch& touch, Cell& cell, i64 offset, bool changes_nothing) {
  if (!follows(touch, cell.store)) {
    if (!changes_nothing || cell.has_strong_writes) report(touch, cell.store, offset);
    remember(touch, cell);
    return false;
  }
  check_list(touch, cell, offset);
  if (touch.stamp.is_strong) {
    cell.has_strong_writes = true;
    remember(touch, cell);
    return false;
  }
  forget(cell);
  cell.store = touch.stamp;
  return true;
}

inline void Shadow::check_list(const Touch& touch, const Cell& cell, i64 offset) {
  for (u32 at = cell.since; at; at = entries_[at].next) {
    const Entry& entry = entries_[at];
    if (!conflict(touch.stamp, entry.stamp)) continue;
    for (int lane : Lanes{entry.lanes}) {
      const Stamp earlier = of_lane(entry.stamp, lane);
      if (!follows(touch, earlier)) report(touch, earlier, offset);
    }
  }
}

inline void Shadow::remember(const Touch& touch, Cell& cell) {
  Stamp stamp = touch.stamp;
  const int lane = stamp.agent % kAgentsOfWarp / 2;
  stamp.agent -= agent_of(lane);
  Entry& newest = entries_[cell.since];
  if (newest.stamp.time == stamp.time && newest.stamp.agent == stamp.agent &&
      is_same_kind(newest.stamp, stamp)) {
    newest.lanes |= Mask{1} << lane;
    return;
  }
  // Drop what this access stands for. One access of each kind stands for all the other blocks'.
  u32 since = cell.since;
  bool has_other_block = false;
  for (u32* link = &since; *link;) {
    Entry& entry = entries_[*link];
    if (is_void(entry.stamp)) {
      entry.lanes = 0;
    } else if (is_same_kind(entry.stamp, stamp)) {
      if (!order_.is_of_this_block(entry.stamp)) {
        if (std::exchange(has_other_block, true)) entry.lanes = 0;
      } else if (order_.is_before_barrier(entry.stamp)) {
        entry.lanes = 0;
      } else if (entry.stamp.agent == stamp.agent) {
        entry.lanes &= ~(Mask{1} << lane);
      }
    }
    if (entry.lanes) link = &entry.next;
    else unlink(*link);
  }
  cell.since = new_entry({stamp, Mask{1} << lane, since});
}

inline u32 Shadow::new_entry(const Entry& entry) {
  if (!free_entries_) return entries_.push_back(entry), entries_.size() - 1;
  const u32 index = std::exchange(free_entries_, entries_[free_entries_].next);
  entries_[index] = entry;
  return index;
}

inline void Shadow::unlink(u32& link) {
  const u32 index = link;
  link = std::exchange(entries_[index].next, free_entries_);
  free_entries_ = index;
}

inline void Shadow::forget(Cell& cell) {
  for (u32 since = cell.since; since;) unlink(since);
  cell.since = cell.has_strong_writes = 0;
}

void Shadow::report(const Touch& touch, const Stamp& earlier, i64 offset) const {
  const std::string thread = "thread " + std::to_string(earlier.agent / 2);
  const char* lacking = "no barrier between them";
  std::string other = std::string("the ") + verb(earlier.access) + " of " + thread;
  if (!order_.is_of_this_block(earlier)) {
    other = std::string("the ") + verb(earlier.access) + " of another block";
    lacking = "nothing that orders them";
  } else if (earlier.in_async_proxy) {
    other = std::string("an asynchronous ") + verb(earlier.access);
    lacking = "no wait between them";
  } else if (earlier.is_async) {
    other = "the cp.async of " + thread;
    lacking = earlier.agent == copies_of(touch.thread) ? "no wait between them"
                                                       : "no wait and barrier between them";
  }
  if (order_.knows(touch.thread, earlier)) lacking = "no fence.proxy.async between them";
  fail_after(earlier.pc, touch.thread % kWarpSize, "race: a %s %s at offset %ld and %s have %s",
             name(space_), verb(touch.stamp.access), offset, other.c_str(), lacking);
}
