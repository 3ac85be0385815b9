// Checked and counted access to every address space.
#pragma once

#include "machine.h"

enum class Access { kLoad, kStore, kAtomic };

// Where the bytes at an address are. Fails unless they are in bounds and aligned to `alignment`.
u8* locate(Step& step, int lane, Space space, u64 address, int bytes, int alignment, Access access);

// Counts the extra passes that shared memory needs when these lanes access `bytes` each.
void count_bank_conflicts(Step& step, Mask lanes, const u64* addresses, i64 offset, int bytes);
