// The elements of matrices that tensor cores hold in registers.
#pragma once

#include "numbers.h"

// Element i of a lane's fragment, which is held by the operands from `first` on.
inline u64 element_bits(const Step& step, int first, const Type& type, int lane, int i) {
  const int bit = i * type.bits;
  return step.operand(first + bit / 32)[lane] >> bit % 32;
}

inline double number(u64 bits, const Type& type) {
  return type.is_float() ? decode(bits, type) : double(i64(Extender(type)(bits)));
}

inline double element(const Step& step, int first, const Type& type, int lane, int i) {
  return number(element_bits(step, first, type, lane, i), type);
}

// Set a fragment's elements in rising order: the first of a register clears the rest.
inline void set_element_bits(Step& step, const Type& type, int lane, int i, u64 bits) {
  const int bit = i * type.bits;
  u64& word = step.operand(bit / 32)[lane];
  word = (bit % 32 ? word : 0) | (bits & low_bits(type.bits)) << bit % 32;
}

// Tensor cores cut their sums short. That shows beside float32's own error, and after float8, where
// Ada and Hopper are reported to keep 13 bits of a float32's fraction.
inline void set_sum(Step& step, int lane, int i, double value) {
  const Type type = step.instruction.type;
  if (!type.is_float()) return set_element_bits(step, type, lane, i, i64(value));
  const int factor_bits = step.instruction.source.bits;
  u64 bits = encode(value, type, factor_bits == 16 ? Rounding::kNearest : Rounding::kZero);
  if (factor_bits == 8 && type.bits == 32) bits &= ~low_bits(23 - 13);
  set_element_bits(step, type, lane, i, bits);
}

inline double dot(const double* a, const double* b, int depth) {
  double sums[4] = {};
  for (int k = 0; k < depth; k += 4) {
    for (int i = 0; i < 4; ++i) sums[i] += a[k + i] * b[k + i];
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}
