// wgmma.mma_async: D = A B + D, with 64 rows and as many columns as the mode says.
//
// Each warp works out its own 16 rows at once. warpgroups.cc and the race detector then keep
// everyone from the operands until they know that it has been waited for.
#include "access.h"
#include "fragments.h"
#include "warpgroups.h"

namespace wgmma {

constexpr int kRows = 64, kWarpRows = 16, kMostColumns = 256;
constexpr int kDepthBytes = 32, kChunkBytes = 16;

using Line = double[kDepthBytes];  // a row of A or a column of B

// A matrix in shared memory, as a descriptor gives it. It is read in chunks of 16 bytes.
struct Layout {
  u32 start, leading, stride;
  u32 width;  // of the swizzle, in bytes. Without one, a chunk's.

  explicit Layout(u64 descriptor)
      : start(field(descriptor, 0)),
        leading(field(descriptor, 16)),
        stride(field(descriptor, 32)),
        width(std::array{16, 128, 64, 32}[descriptor >> 62]) {
    if (descriptor >> 49 & 7) fail(0, "the emulator knows no base offset in a descriptor");
  }

  static u32 field(u64 descriptor, int shift) { return (descriptor >> shift & 0x3FFF) << 4; }

  // The chunk that holds the first or the second half of a line.
  u32 k_major(int line, int half) const {
    const u32 between_halves = width == kChunkBytes ? leading : kChunkBytes;
    return swizzled(line / 8 * stride + line % 8 * width + half * between_halves);
  }

  // The chunk that holds element k of the lines from 8 * eighth on.
  u32 mn_major(int eighth, int k) const {
    if (width == kChunkBytes) return swizzled(eighth * stride + k / 8 * leading + k % 8 * width);
    const int chunks = width / kChunkBytes;
    const u32 across = eighth / chunks * leading + eighth % chunks * kChunkBytes;
    return swizzled(across + k / 8 * stride + k % 8 * width);
  }

  // It acts on whole addresses, so a pattern starts at a multiple of 8 times its width.
  u32 swizzled(u32 offset) const {
    const u32 address = start + offset;
    return address ^ (address >> 3 & (width - kChunkBytes));
  }
};

void read_matrix(Step& step, u64 descriptor, const Type& type, bool is_transposed, int count,
                 Line* lines) {
  const Layout layout(descriptor);
  const int size = type.bytes(), per_chunk = kChunkBytes / size;
  const int lane = step.block.launch.reverse ? kWarpSize - 1 : 0;
  const Touch touch = start_in_async_proxy(step, lane, Access::kLoad, wgmma_agent(step));
  const auto read = [&](u32 address, double* first, int distance) {
    const u8* chunk = locate(step, Space::kShared, address, kChunkBytes, kChunkBytes, touch);
    for (int i = 0; i < per_chunk; ++i) {
      const u64 bits = size == 1 ? chunk[i] : chunk[2 * i] | chunk[2 * i + 1] << 8;
      first[i * distance] = number(bits, type);
    }
  };
  if (is_transposed) {
    for (int eighth = 0; eighth < count / 8; ++eighth) {
      for (int k = 0; k < 2 * per_chunk; ++k) {
        read(layout.mn_major(eighth, k), &lines[8 * eighth][k], kDepthBytes);
      }
    }
    return;
  }
  for (int line = 0; line < count; ++line) {
    for (int half : {0, 1}) read(layout.k_major(line, half), &lines[line][half * per_chunk], 1);
  }
}

// As for mma: a lane has 4 bytes of each half of two rows.
void read_fragments(const Step& step, Line* rows) {
  const Type type = step.instruction.source;
  const int per_word = 4 / type.bytes();
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int word = 0; word < 4; ++word) {
      double* first = &rows[lane / 4 + word % 2 * 8][(word / 2 * 4 + lane % 4) * per_word];
      for (int i = 0; i < per_word; ++i) {
        first[i] = element(step, step.instruction.outputs + word, type, lane, i);
      }
    }
  }
}

// The inputs in their order. Which there are depends on the types, and on where A is.
struct Inputs {
  int a_registers;
  u64 a = 0, b;
  bool accumulates, is_a_transposed = false, is_b_transposed = false;
  double sign = 1;

  explicit Inputs(const Step& step) : a_registers(step.has(kFromRegisters) ? 4 : 0) {
    int next = a_registers;
    const auto take = [&](u64 bits) {
      const u64* row = step.input(next++);
      for (int lane = 0; lane < kWarpSize; ++lane) {
        if ((row[lane] ^ row[0]) & bits) fail(lane, "the lanes differ in an operand of a wgmma");
      }
      return row[0] & bits;
    };
    const Type type = step.instruction.source;
    if (!a_registers) a = take(~u64{0});
    b = take(~u64{0});
    accumulates = take(1);
    for (int i = 0; i < 2 && type.is_float(); ++i) sign *= int32_t(take(~u32{0}));
    if (std::fabs(sign) != 1) fail(0, "a wgmma scales A and B by 1 or -1");
    if (type.bits == 16 && !a_registers) is_a_transposed = take(1);
    if (type.bits == 16) is_b_transposed = take(1);
  }
};

void multiply(Step& step) {
  const Instruction& instruction = step.instruction;
  const Inputs inputs(step);
  if (step.block.launch.checks_races) take_registers(step, inputs.a_registers);
  add_to_group(step, inputs.a, inputs.b);

  const int columns = instruction.mode, depth = kDepthBytes / instruction.source.bytes();
  Line a[kRows], b[kMostColumns];
  Line* rows = a + step.warp.index % kWarpsInGroup * kWarpRows;
  if (inputs.a_registers) read_fragments(step, rows);
  else read_matrix(step, inputs.a, instruction.source, inputs.is_a_transposed, kRows, a);
  read_matrix(step, inputs.b, instruction.second, inputs.is_b_transposed, columns, b);

  for (int lane = 0; lane < kWarpSize; ++lane) {
    double sums[kMostColumns / 2];
    for (int i = 0; i < columns / 2; ++i) {
      const double* row = rows[lane / 4 + i / 2 % 2 * 8];
      sums[i] = inputs.sign * dot(row, b[i / 4 * 8 + lane % 4 * 2 + i % 2], depth);
      if (inputs.accumulates) sums[i] += element(step, 0, instruction.type, lane, i);
    }
    for (int i = 0; i < columns / 2; ++i) set_sum(step, lane, i, sums[i]);
  }
}

const Registration registration{{"wgmma", multiply}};

}  // namespace wgmma
