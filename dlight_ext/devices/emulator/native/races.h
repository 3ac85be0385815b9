// The race detector: who last accessed each byte, and whether a new access is ordered after them.
//
// Two accesses race if one writes, they are not both strong, and neither happens before the other.
// Stores of the same bytes are let pass, as TVM's kernels often have several threads do one's work.
#pragma once

#include <memory>

#include "order.h"

// An access that is about to be made.
struct Touch {
  int thread;  // whose knowledge counts, even if another agent does the work
  Stamp stamp;
  const u8* data = nullptr;  // what a store writes
};

// The history of one shared variable, or of one global buffer during one launch.
class Shadow {
 public:
  Shadow(const Order& order, Space space, const u8* memory, i64 size)
      : order_(order), space_(space), memory_(memory), pages_(size / kPageBytes + 1) {}

  // Fails if the access races with an earlier one, and otherwise remembers it.
  void check(const Touch& touch, i64 offset, i64 bytes);

 private:
  static constexpr int kChunkBytes = 16, kPageBytes = 4096;

  // Accesses of one kind by lanes of one warp. The stamp's agent is that of lane 0.
  struct Entry {
    Stamp stamp;
    Mask lanes;
    u32 next;
  };

  // Bytes with one history: the last weak store, and a list of the accesses since, newest first.
  struct Cell {
    Stamp store;
    u32 since : 31;
    u32 has_strong_writes : 1;
  };

  // Aligned bytes, in cells as large as their smallest access.
  struct Chunk {
    u32 first;
    u8 cell_bytes, capacity;
  };

  void check_chunk(const Touch& touch, i64 offset, int bytes, const u8* data);
  void split(Chunk& chunk, int cell_bytes);
  void check_read(const Touch& touch, Cell& cell, i64 offset);
  // Returns whether the store has replaced the cell's history.
  bool check_write(const Touch& touch, Cell& cell, i64 offset, bool changes_nothing);
  void check_list(const Touch& touch, const Cell& cell, i64 offset);
  bool is_void(const Stamp& stamp) const;
  bool follows(const Touch& touch, const Stamp& earlier) const;
  void remember(const Touch& touch, Cell& cell);
  u32 new_entry(const Entry& entry);
  void unlink(u32& link);
  void forget(Cell& cell);
  [[noreturn]] void report(const Touch& touch, const Stamp& earlier, i64 offset) const;

  const Order& order_;
  const Space space_;
  const u8* const memory_;
  std::vector<std::unique_ptr<Chunk[]>> pages_;
  std::vector<Cell> cells_;
  std::vector<Entry> entries_{1};  // Zero ends a list.
  u32 free_entries_ = 0;
};
