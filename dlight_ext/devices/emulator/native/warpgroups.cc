// The rules around wgmma: its fences, groups and waits, and who may touch its registers.
#include "warpgroups.h"

#include <utility>

namespace warpgroups {

WarpOfGroup& state_of(Step& step) {
  WarpOfGroup& warp = step.block.warpgroups.warps[step.warp.index];
  warp.uses.resize(step.block.launch.rows);
  return warp;
}

WgmmaGroup& group_of(Step& step, u32 number) {
  auto& groups = step.block.warpgroups.groups[step.warp.index / kWarpsInGroup];
  if (number >= groups.size()) groups.resize(number + 1);
  return groups[number];
}

bool is_constant(const Step& step, int operand) {
  return step.instruction.operands[operand] < kSpecialRows + step.block.launch.constant_count;
}

[[noreturn]] void touches_busy(const RegisterUse& use) {
  fail_after(use.pc, 0, "%s of an unfinished wgmma is touched before its wgmma.wait_group",
             use.is_accumulator ? "an accumulator" : "a register of the A");
}

// The compiler moves values between PTX's registers where the machine's stay as they are. So a
// move is no access, and its result is in the state that its source is in.
void rename(Step& step, WarpOfGroup& warp) {
  const Instruction& instruction = step.instruction;
  RegisterUse source;
  for (int i = instruction.outputs; i < instruction.count; ++i) {
    const RegisterUse& use = warp.uses[instruction.operands[i]];
    const bool is_stricter = use.busy_until > warp.awaited ||
                             (source.busy_until <= warp.awaited && use.written >= source.written);
    if (!is_constant(step, i) && is_stricter) source = use;
  }
  source.read = 0;
  for (int i = 0; i < instruction.outputs; ++i) {
    RegisterUse& use = warp.uses[instruction.operands[i]];
    if (use.busy_until > warp.awaited && source.busy_until < use.busy_until) touches_busy(use);
    use = source;
  }
}

void fence(Step& step) {
  WarpOfGroup& warp = state_of(step);
  ++warp.fences;
  step.block.order.publish(step.warp, kAllLanes, warp.at_fence);
}

// A wgmma needs all four warps, so a wait for it also shows that they have passed their fences.
// CUTLASS counts on that where one thread releases a stage for its warpgroup.
void commit(Step& step) {
  WarpOfGroup& warp = state_of(step);
  WgmmaGroup& group = group_of(step, warp.committed++);
  if (group.commits++ && group.signature != warp.signature) {
    fail(0, "the warps of a warpgroup differ in their wgmma or in its descriptors");
  }
  group.signature = std::exchange(warp.signature, 0);
  if (group.signature) group.done.join(warp.at_fence);
  group.done.learn(wgmma_agent(step), step.block.order.tick());
  ++step.block.changes;
  if (group.commits == kWarpsInGroup) step.block.wake();
}

void wait(Step& step) {
  WarpOfGroup& warp = state_of(step);
  Clock done;
  u32 awaited = warp.awaited;
  for (; u64(awaited) + u32(step.input(0)[0]) < warp.committed; ++awaited) {
    const WgmmaGroup& group = group_of(step, awaited);
    if (group.commits < kWarpsInGroup) {
      return step.sleep("a wgmma that %d of its warpgroup's 4 warps have committed", group.commits);
    }
    done.join(group.done);
  }
  warp.awaited = awaited;
  step.block.order.receive(step.warp, kAllLanes, done);
}

// setmaxnreg. What a warp takes, others must have given up.
template <bool takes>
void set_registers(Step& step) {
  Warpgroups& all = step.block.warpgroups;
  int& held = all.warps[step.warp.index].registers;
  if (!held) held = step.block.launch.registers;
  const int wanted = step.input(0)[0];
  if (!held) fail(0, "ptxas ignores setmaxnreg without __launch_bounds__(threads, blocks)");
  if (wanted < 24 || wanted > 256 || wanted % 8 || (takes ? wanted < held : wanted > held)) {
    fail(0, "a thread of %d registers cannot go %s to %d", held, takes ? "up" : "down", wanted);
  }
  if (wanted - held > all.spare_registers) {
    return step.sleep("%d registers, where it has %d and the block spares %d", wanted, held,
                      all.spare_registers);
  }
  all.spare_registers -= wanted - std::exchange(held, wanted);
  step.block.wake();
}

const Registration registration{
    {"wgmma.fence", fence},
    {"wgmma.commit_group", commit},
    {"wgmma.wait_group", wait},
    {"setmaxnreg.inc", set_registers<true>},
    {"setmaxnreg.dec", set_registers<false>},
};

}  // namespace warpgroups

void check_register_use(Step& step) {
  static const Operation move = find_operation("mov"), wgmma = find_operation("wgmma");
  const Instruction& instruction = step.instruction;
  if (instruction.operation == wgmma) return;
  WarpOfGroup& warp = warpgroups::state_of(step);
  if (instruction.operation == move) return warpgroups::rename(step, warp);
  for (int i = 0; i < instruction.count; ++i) {
    RegisterUse& use = warp.uses[instruction.operands[i]];
    if (use.busy_until > warp.awaited) warpgroups::touches_busy(use);
    (i < instruction.outputs ? use.written : use.read) = warp.fences;
    use.pc = step.pc();
  }
}

void take_registers(Step& step, int a_registers) {
  const Instruction& instruction = step.instruction;
  WarpOfGroup& warp = warpgroups::state_of(step);
  if (!warp.fences) fail(0, "the first wgmma has no wgmma.fence before it");
  const i64 shape = instruction.mode * 64 + instruction.source.bits;
  for (int i = 0; i < instruction.outputs + a_registers; ++i) {
    if (warpgroups::is_constant(step, i)) continue;
    RegisterUse& use = warp.uses[instruction.operands[i]];
    const bool is_accumulator = i < instruction.outputs;
    const bool continues =
        is_accumulator == use.is_accumulator && (!is_accumulator || use.shape == shape);
    if (use.busy_until > warp.awaited && !continues) warpgroups::touches_busy(use);
    if (use.written == warp.fences || (is_accumulator && use.read == warp.fences) ||
        (use.accumulated == warp.fences && !continues)) {
      fail_after(use.pc, 0, "%s of a wgmma is accessed after the last wgmma.fence",
                 is_accumulator ? "an accumulator" : "a register of the A");
    }
    use.busy_until = warp.committed + 1;
    use.is_accumulator = is_accumulator;
    use.shape = shape;
    use.pc = step.pc();
    if (is_accumulator) use.accumulated = warp.fences;
  }
}

void add_to_group(Step& step, u64 a_descriptor, u64 b_descriptor) {
  u64& signature = warpgroups::state_of(step).signature;
  for (u64 part : {u64(step.pc()) + 1, a_descriptor, b_descriptor}) {
    signature = (signature + part) * 0x9E3779B97F4A7C15;
    signature ^= signature >> 32;
  }
}

int wgmma_agent(Step& step) {
  return step.block.order.agent_for(&step.block.warpgroups.warps[step.warp.index]);
}
