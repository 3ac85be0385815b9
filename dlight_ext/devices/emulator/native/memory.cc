// Loads, stores, atomics and asynchronous copies.
#include "access.h"
#include "numbers.h"

namespace memory {

inline u64 read(const u8* from, int bytes) {
  u64 value = 0;
  if (bytes == 4) std::memcpy(&value, from, 4);  // a constant size compiles to one move
  else if (bytes == 2) std::memcpy(&value, from, 2);
  else if (bytes == 8) std::memcpy(&value, from, 8);
  else value = *from;
  return value;
}

// The bytes that a lane accesses through the first input.
inline u8* addressed(Step& step, int lane, int bytes, Access access) {
  const Instruction& instruction = step.instruction;
  u64 address = step.input(0)[lane] + instruction.offset;
  return locate(step, lane, instruction.space, address, bytes, bytes, access);
}

void count_conflicts(Step& step, int bytes) {
  if (step.instruction.space != Space::kShared) return;
  count_bank_conflicts(step, step.mask, step.input(0), step.instruction.offset, bytes);
}

void load(Step& step) {
  const Type type = step.instruction.type;
  const int size = type.bytes(), count = step.instruction.outputs;
  const Extender extend({type.kind, size * 8, 1});
  count_conflicts(step, size * count);
  for (int lane : Lanes{step.mask}) {
    const u8* data = addressed(step, lane, size * count, Access::kLoad);
    for (int i = 0; i < count; ++i) step.operand(i)[lane] = extend(read(data + i * size, size));
  }
}

void store(Step& step) {
  const int size = step.instruction.type.bytes(), count = step.instruction.count - 1;
  count_conflicts(step, size * count);
  ++step.block.stores;
  in_launch_order(step, [&](int lane) {
    u8* data = addressed(step, lane, size * count, Access::kStore);
    for (int i = 0; i < count; ++i) std::memcpy(data + i * size, &step.input(1 + i)[lane], size);
  });
}

// Mirrored in ../opcodes.py.
enum Update { kAdd, kMin, kMax, kAnd, kOr, kXor, kExchange, kIncrement, kDecrement, kSwapIfEqual };

u64 add_floats(u64 old, u64 value, const Type& type, bool flush) {
  u64 sums = 0;
  for (int shift = 0; shift < type.bits * type.packed; shift += type.bits) {
    double a = decode(old >> shift, type), b = decode(value >> shift, type);
    double sum = flush ? flush_to_zero(flush_to_zero(a, type) + flush_to_zero(b, type), type) : a + b;
    sums |= encode(sum, type) << shift;
  }
  return sums;
}

u64 updated(const Instruction& instruction, u64 old, u64 value, u64 replacement) {
  const Type type = instruction.type;
  if (type.is_float()) {
    return add_floats(old, value, type, type.bits == 32 && instruction.space != Space::kShared);
  }
  const Extender extend(type);
  old = extend(old);
  value = extend(value);
  const bool is_less = extend.sign ? i64(old) < i64(value) : old < value;
  switch (instruction.mode) {
    case kAdd: return old + value;
    case kMin: return is_less ? old : value;
    case kMax: return is_less ? value : old;
    case kAnd: return old & value;
    case kOr: return old | value;
    case kXor: return old ^ value;
    case kExchange: return value;
    case kIncrement: return is_less ? old + 1 : 0;
    case kDecrement: return old == 0 || old > value ? value : old - 1;
    default: return old == value ? replacement : old;
  }
}

// atom, and red, which has no outputs.
void atomic(Step& step) {
  const Instruction& instruction = step.instruction;
  const int size = instruction.type.bytes(), values = instruction.count - instruction.outputs - 1;
  const int count = instruction.mode == kSwapIfEqual ? 1 : values;
  in_launch_order(step, [&](int lane) {
    u8* data = addressed(step, lane, size * count, Access::kAtomic);
    for (int i = 0; i < count; ++i, data += size) {
      u64 old = read(data, size);
      u64 now = updated(instruction, old, step.input(1 + i)[lane], step.input(values)[lane]);
      std::memcpy(data, &now, size);
      step.block.stores += read(data, size) != old;
      if (instruction.outputs) step.operand(i)[lane] = old;
    }
  });
}

// The copy may land at any time until its wait, so until then its destination holds poison.
void start_copy(Step& step) {
  const Instruction& instruction = step.instruction;
  const int bytes = step.input(2)[0];
  count_bank_conflicts(step, step.mask, step.input(0), instruction.offset, bytes);
  in_launch_order(step, [&](int lane) {
    u32 present = instruction.count > 3 ? step.input(3)[lane] : bytes;
    const bool is_predicate = instruction.mode;  // which says to ignore the source
    if (is_predicate) present = present & 1 ? 0 : bytes;
    if (present > u32(bytes)) fail(lane, "a copy of %d bytes from a source of %u", bytes, present);
    u8* destination = addressed(step, lane, bytes, Access::kStore);
    AsyncCopy copy{destination, lane, bytes, step.warp.committed_groups[lane], {}};
    if (present) {
      u64 address = step.input(1)[lane] + instruction.second_offset;
      u8* source = locate(step, lane, Space::kGlobal, address, present, bytes, Access::kLoad);
      std::memcpy(copy.data, source, present);
    }
    std::memset(destination, kPoison, bytes);
    step.warp.copies.push_back(copy);
  });
}

void commit_copies(Step& step) {
  for (int lane : Lanes{step.mask}) ++step.warp.committed_groups[lane];
}

void finish_copies(Step& step, i64 groups_left) {
  Warp& warp = step.warp;
  size_t kept = 0;
  for (const AsyncCopy& copy : warp.copies) {
    bool is_due = copy.group < warp.committed_groups[copy.lane] - groups_left;
    if (is_due && (step.mask >> copy.lane & 1)) std::memcpy(copy.destination, copy.data, copy.bytes);
    else warp.copies[kept++] = copy;
  }
  warp.copies.resize(kept);
}

const Registration registration{
    {"ld", load},
    {"st", store},
    {"atom", atomic},
    {"cp.async", start_copy},
    {"cp.async.commit_group", commit_copies},
    {"cp.async.wait_group", [](Step& step) { finish_copies(step, step.input(0)[0]); }},
    {"cp.async.wait_all", [](Step& step) { commit_copies(step), finish_copies(step, 0); }},
};

}  // namespace memory
