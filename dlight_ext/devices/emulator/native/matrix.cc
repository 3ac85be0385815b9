// Tensor cores: mma, wmma, and the loads and stores of their fragments.
#include "access.h"
#include "fragments.h"

namespace matrix {

constexpr int kSide = 16, kMostDepth = 64;

// D = A B + C with 8 or 16 rows and 8 columns. The mode is the depth. A lane's place in its group
// of four picks its share of the depth, and its group picks A's row and B's column.
void mma(Step& step) {
  const Instruction& instruction = step.instruction;
  const int depth = instruction.mode, per_word = 32 / instruction.source.bits;
  const int results = instruction.outputs * 32 / instruction.type.bits, row_halves = results / 2;
  const int b_words = depth / (4 * per_word), a_words = b_words * row_halves;
  const int a_first = instruction.outputs, b_first = a_first + a_words, c_first = b_first + b_words;
  const bool is_tf32 = instruction.source.bits == 32;
  const auto factor = [&](int operand, const Type& type, int lane, int i) {
    if (!is_tf32) return element(step, operand, type, lane, i);
    return decode(step.operand(operand)[lane] & kTf32Bits, type);
  };
  double a[kSide][kMostDepth], b[8][kMostDepth];
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int word = 0; word < b_words; ++word) {
      for (int i = 0; i < per_word; ++i) {
        const int k = (word * 4 + lane % 4) * per_word + i;
        b[lane / 4][k] = factor(b_first + word, instruction.second, lane, i);
        for (int half = 0; half < row_halves; ++half) {
          const int operand = a_first + word * row_halves + half;
          a[lane / 4 + 8 * half][k] = factor(operand, instruction.source, lane, i);
        }
      }
    }
  }
  for (int lane = 0; lane < kWarpSize; ++lane) {
    double sums[4];
    for (int i = 0; i < results; ++i) {
      sums[i] = element(step, c_first, instruction.type, lane, i) +
                dot(a[lane / 4 + 8 * (i / 2)], b[lane % 4 * 2 + i % 2], depth);
    }
    for (int i = 0; i < results; ++i) set_sum(step, lane, i, sums[i]);
  }
}

// PTX leaves the layout of wmma's 16 x 16 fragments open. Here a lane holds half a row.
constexpr int kPerLane = 8;
inline int row_of(int lane) { return lane / 2; }
inline int column_of(int lane, int i) { return lane % 2 * kPerLane + i; }

void wmma(Step& step) {
  const Instruction& instruction = step.instruction;
  const int words = (instruction.count - 2 * instruction.outputs) / 2;
  const int a_first = instruction.outputs, b_first = a_first + words, c_first = b_first + words;
  double a[kSide][kSide], b[kSide][kSide];
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int i = 0; i < kPerLane; ++i) {
      a[row_of(lane)][column_of(lane, i)] = element(step, a_first, instruction.source, lane, i);
      b[column_of(lane, i)][row_of(lane)] = element(step, b_first, instruction.second, lane, i);
    }
  }
  for (int lane = 0; lane < kWarpSize; ++lane) {
    double sums[kPerLane];
    for (int i = 0; i < kPerLane; ++i) {
      sums[i] = element(step, c_first, instruction.type, lane, i) +
                dot(a[row_of(lane)], b[column_of(lane, i)], kSide);
    }
    for (int i = 0; i < kPerLane; ++i) set_sum(step, lane, i, sums[i]);
  }
}

// A matrix as memory has it, without the gaps between its lines. A lane moves half a line.
struct Lines {
  Step& step;
  const int size = step.instruction.type.bytes(), lane_bytes = kPerLane * size;
  u8 bytes[kSide * kSide * sizeof(double)];

  u8* element(int lane, int i) {
    const int row = row_of(lane), column = column_of(lane, i);
    return bytes + (step.has(kTransposed) ? column * kSide + row : row * kSide + column) * size;
  }

  void move(Access access) {
    const Instruction& instruction = step.instruction;
    for (int lane = 0; lane < kWarpSize; ++lane) {
      const u64 start = step.input(0)[lane] + instruction.offset;
      const u32 stride = step.operand(instruction.count - 1)[lane];
      if (start % 16 || stride * size % 16) fail(lane, "misaligned matrix: its rows need 16 bytes");
      const u64 address = start + (u64(row_of(lane)) * stride + column_of(lane, 0)) * size;
      u8* own = bytes + lane * lane_bytes;
      const Touch touch = touch_by(step, lane, access, own);
      u8* place = locate(step, instruction.space, address, lane_bytes, size, touch);
      if (access == Access::kLoad) std::memcpy(own, place, lane_bytes);
      else std::memcpy(place, own, lane_bytes);
    }
  }
};

void wmma_load(Step& step) {
  const Type type = step.instruction.type;
  Lines lines{step};
  lines.move(Access::kLoad);
  for (int lane = 0; lane < kWarpSize; ++lane) {
    // A half-precision A or B has room for its elements twice.
    for (int i = 0; i < step.instruction.outputs * 32 / type.bits; ++i) {
      u64 bits = 0;
      std::memcpy(&bits, lines.element(lane, i % kPerLane), lines.size);
      set_element_bits(step, type, lane, i, bits);
    }
  }
}

void wmma_store(Step& step) {
  Lines lines{step};
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int i = 0; i < kPerLane; ++i) {
      const u64 bits = element_bits(step, 1, step.instruction.type, lane, i);
      std::memcpy(lines.element(lane, i), &bits, lines.size);
    }
  }
  lines.move(Access::kStore);
}

// The rows of `count` 8 x 8 matrices of 16-bit elements, each row addressed by one lane.
struct Tiles {
  u8* rows[kWarpSize];
  bool transposed;

  Tiles(Step& step, int count, Access access) : transposed(step.has(kTransposed)) {
    const Instruction& instruction = step.instruction;
    for (int lane = 0; lane < 8 * count; ++lane) {
      u64 address = step.input(0)[lane] + instruction.offset;
      rows[lane] = locate(step, instruction.space, address, 16, 16, touch_by(step, lane, access));
    }
    count_bank_conflicts(step, low_bits(8 * count), step.input(0), instruction.offset, 16);
  }

  // Element i of the two that a lane holds of each matrix.
  u8* at(int lane, int i) const {
    const int first = i / 2 * 8, row = lane / 4, column = lane % 4 * 2 + i % 2;
    return transposed ? rows[first + column] + 2 * row : rows[first + row] + 2 * column;
  }
};

constexpr Type kHalfWord{Kind::kUnsigned, 16, 1};

void load_tiles(Step& step) {
  const int count = step.instruction.outputs;
  const Tiles tiles(step, count, Access::kLoad);
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int i = 0; i < 2 * count; ++i) {
      uint16_t bits;
      std::memcpy(&bits, tiles.at(lane, i), 2);
      set_element_bits(step, kHalfWord, lane, i, bits);
    }
  }
}

void store_tiles(Step& step) {
  const int count = step.instruction.count - 1;
  const Tiles tiles(step, count, Access::kStore);
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int i = 0; i < 2 * count; ++i) {
      uint16_t bits = element_bits(step, 1, kHalfWord, lane, i);
      std::memcpy(tiles.at(lane, i), &bits, 2);
    }
  }
}

void transpose_tile(Step& step) {
  Row in;
  std::memcpy(in, step.input(0), sizeof in);
  for (int lane = 0; lane < kWarpSize; ++lane) {
    for (int i = 0; i < 2; ++i) {
      const int row = lane % 4 * 2 + i, column = lane / 4;
      set_element_bits(step, kHalfWord, lane, i, in[row * 4 + column / 2] >> column % 2 * 16);
    }
  }
}

const Registration registration{
    {"mma", mma},
    {"wmma.mma", wmma},
    {"wmma.load", wmma_load},
    {"wmma.store", wmma_store},
    {"ldmatrix", load_tiles},
    {"stmatrix", store_tiles},
    {"movmatrix", transpose_tile},
};

}  // namespace matrix
