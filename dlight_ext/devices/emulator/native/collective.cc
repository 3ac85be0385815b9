// Shuffles, votes and reductions among the lanes of a warp. The last input names the members.
#include "numbers.h"
#include "order.h"

namespace collective {

Mask members(const Step& step, int lane) {
  return step.operand(step.instruction.count - 1)[lane] & step.mask;
}

enum Shuffle { kUp, kDown, kButterfly, kIndex };

void shuffle(Step& step) {
  Row values;
  std::memcpy(values, step.input(0), sizeof values);
  for (int lane : Lanes{step.mask}) {
    const int b = step.input(1)[lane] & 31, c = step.input(2)[lane], segment = c >> 8 & 31;
    const int first = lane & segment, limit = first | (c & 31 & ~segment);
    const i64 mode = step.instruction.mode;
    int from = mode == kUp          ? lane - b
               : mode == kDown      ? lane + b
               : mode == kButterfly ? lane ^ b
                                    : first | (b & ~segment);
    const bool in_range = mode == kUp ? from >= limit : from <= limit;
    if (!in_range) from = lane;
    // What comes from a lane that takes no part is undefined.
    step.operand(0)[lane] = members(step, lane) >> from & 1 ? values[from] : ~u64{0};
    if (step.instruction.outputs > 1) step.operand(1)[lane] = in_range;
  }
}

// Gives each lane the fold of its members' first inputs.
template <class Fold>
void fold_members(Step& step, u64 start, Fold fold) {
  Row values;
  std::memcpy(values, step.input(0), sizeof values);
  for (int lane : Lanes{step.mask}) {
    u64 result = start;
    for (int other : Lanes{members(step, lane)}) {
      result = fold(result, values[other], other, values[lane]);
    }
    step.operand(0)[lane] = result;
  }
}

void ballot(Step& step) {
  fold_members(step, 0, [](u64 r, u64 value, int lane, u64) { return r | (value & 1) << lane; });
}

void match(Step& step) {
  const Extender extend(step.instruction.source);
  fold_members(step, 0, [&](u64 r, u64 value, int lane, u64 own) {
    return r | u64(extend(value) == extend(own)) << lane;
  });
}

void uniform(Step& step) {
  fold_members(step, 1, [](u64 r, u64 value, int, u64 own) { return r & ~(value ^ own); });
}

// The first six of the atomics' updates.
enum Reduction { kAdd, kMin, kMax, kAnd, kOr, kXor };

void reduce(Step& step) {
  const Extender extend(step.instruction.source);
  const i64 mode = step.instruction.mode;
  u64 start = mode == kMin ? INT64_MAX : mode == kMax ? INT64_MIN : mode == kAnd ? -1 : 0;
  fold_members(step, start, [&](u64 r, u64 value, int, u64) {
    value = extend(value);
    if (mode == kMin || mode == kMax) return (i64(value) < i64(r)) == (mode == kMin) ? value : r;
    return mode == kAdd ? r + value : mode == kAnd ? r & value : mode == kOr ? r | value : r ^ value;
  });
}

void active_mask(Step& step) {
  for (int lane : Lanes{step.mask}) step.operand(0)[lane] = step.mask;
}

// PTX promises only that it is always the same lane.
void elect(Step& step) {
  for (int lane : Lanes{step.mask}) {
    const Mask among = members(step, lane);
    const int leader = step.block.launch.reverse ? 31 - __builtin_clz(among) : *Lanes{among};
    step.operand(0)[lane] = leader;
    step.operand(1)[lane] = lane == leader;
  }
}

// Of all these, only this one orders the lanes' accesses to memory.
void synchronise(Step& step) {
  for (Mask left = step.mask; left;) {
    const Mask lanes = members(step, *Lanes{left});
    Clock met;
    step.block.order.publish(step.warp, lanes, met);
    step.block.order.receive(step.warp, lanes, met);
    left &= ~lanes;
  }
}

const Registration registration{
    {"shfl", shuffle}, {"vote.ballot", ballot}, {"vote.uni", uniform},
    {"match", match},  {"redux", reduce},       {"activemask", active_mask},
    {"elect", elect},  {"bar.warp", synchronise},
};

}  // namespace collective
