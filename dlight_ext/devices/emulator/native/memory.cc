// Loads, stores, atomics and fences.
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

inline Plane scope(const Step& step) {
  return step.has(kBlockScope) ? kBlockFenced : kDeviceFenced;
}

// A strong access may be a flag, by which one thread tells another that its data is ready.
void pass_flag(Step& step, int thread, u64 address, Access access) {
  Order& order = step.block.order;
  // What red reads, its thread never sees.
  if (access != Access::kStore && step.instruction.outputs) order.read_flag(thread, address);
  if (step.has(kAcquire)) order.acquire(thread, scope(step));
  if (step.has(kRelease)) order.fence(thread, scope(step));
  if (access != Access::kLoad) order.write_flag(thread, address);
}

void fence(Step& step) {
  for (int lane : Lanes{step.mask}) {
    if (step.has(kAcquire)) step.block.order.acquire(step.warp.thread(lane), scope(step));
    if (step.has(kRelease)) step.block.order.fence(step.warp.thread(lane), scope(step));
  }
}

void fence_async_proxy(Step& step) {
  for (int lane : Lanes{step.mask}) step.block.order.fence(step.warp.thread(lane), kProxyFenced);
}

// The bytes that a lane accesses through the first input.
inline u8* addressed(Step& step, int lane, int bytes, Access access, const u8* data = nullptr) {
  const Instruction& instruction = step.instruction;
  const u64 address = step.input(0)[lane] + instruction.offset;
  const Touch touch = touch_by(step, lane, access, data);
  u8* place = locate(step, instruction.space, address, bytes, bytes, touch);
  if (step.has(kStrong)) pass_flag(step, touch.thread, u64(place), access);
  return place;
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
  if (size * count > 32) fail(*Lanes{step.mask}, "a store of more than 32 bytes");
  count_conflicts(step, size * count);
  ++step.block.changes;
  in_launch_order(step, [&](int lane) {
    u8 data[64];
    for (int i = 0; i < count; ++i) std::memcpy(data + i * size, &step.input(1 + i)[lane], 8);
    std::memcpy(addressed(step, lane, size * count, Access::kStore, data), data, size * count);
  });
}

// Mirrored in ../opcodes/words.py.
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
      step.block.changes += read(data, size) != old;
      if (instruction.outputs) step.operand(i)[lane] = old;
    }
  });
}

const Registration registration{
    {"ld", load},
    {"st", store},
    {"atom", atomic},
    {"fence", fence},
    {"fence.proxy.async", fence_async_proxy},
};

}  // namespace memory
