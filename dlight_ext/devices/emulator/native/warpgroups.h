// What a block's warpgroups have in flight, and the registers that they hold.
#pragma once

#include "order.h"

constexpr int kWarpsInGroup = 4;

// A group of wgmma, which the four warps commit one by one.
struct WgmmaGroup {
  int commits = 0;
  u64 signature = 0;  // of its instructions and descriptors
  Clock done;         // what a wait for it makes known
};

// How a register has been used, for wgmma's rules.
struct RegisterUse {
  u32 busy_until = 0;  // The register is wgmma's until so many groups have been awaited.
  bool is_accumulator = false;
  i64 shape = 0;
  // How many wgmma.fence had been executed when it was last accessed in each way.
  u32 written = 0, read = 0, accumulated = 0;
  u32 pc = 0;  // of the access that a fault would name
};

struct WarpOfGroup {
  u32 fences = 0, committed = 0, awaited = 0;
  u64 signature = 0;
  Clock at_fence;
  std::vector<RegisterUse> uses;  // by row
  int registers = 0;              // of each thread, once setmaxnreg has changed that
};

struct Warpgroups {
  std::array<WarpOfGroup, 32> warps;
  std::array<std::vector<WgmmaGroup>, 32 / kWarpsInGroup> groups;
  int spare_registers = 0;
};

// Fails if an instruction other than wgmma touches a register that belongs to one.
void check_register_use(Step& step);

// Fails unless a wgmma may use its registers, and then gives them to it.
void take_registers(Step& step, int a_registers);

// Adds a wgmma to the warp's open group. The other warps must add the same.
void add_to_group(Step& step, u64 a_descriptor, u64 b_descriptor);

// The agent that reads shared memory for a warp's wgmma.
int wgmma_agent(Step& step);
