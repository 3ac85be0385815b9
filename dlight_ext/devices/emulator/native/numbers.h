// Between a register's bits and the number that they stand for.
#pragma once

#include <cmath>
#include <cstring>

#include "machine.h"

template <class To, class From>
inline To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline u64 low_bits(int count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

// What tensor cores read of a float32.
constexpr u32 kTf32Bits = 0xFFFFE000;

// Extends an integer of a given type to 64 bits.
struct Extender {
  u64 mask, sign;

  explicit Extender(const Type& type)
      : mask(low_bits(type.bits)), sign(type.kind == Kind::kSigned ? mask / 2 + 1 : 0) {}
  u64 operator()(u64 bits) const { return ((bits & mask) ^ sign) - sign; }
};

// Calls `use` with a constant equal to the type, where it is a common one, so that the compiler
// leaves no test of the type inside `use`'s loops.
template <class Use>
[[gnu::flatten]] inline void specialise(const Type& type, Use use) {
  if (type.kind == Kind::kFloat && type.bits == 32) use(Type{Kind::kFloat, 32, 1});
  else if (type.kind == Kind::kFloat && type.bits == 16) use(Type{Kind::kFloat, 16, 1});
  else use(type);
}

inline int fraction_bits(const Type& type) {
  return type.bits == 64 ? 52 : type.bits == 32 ? 23 : type.kind == Kind::kBFloat ? 7 : 10;
}

inline double decode_half(u64 bits) {
  u64 sign = (bits & 0x8000) << 48, magnitude = bits & 0x7FFF;
  if (magnitude < 0x400) return bit_cast<double>(bit_cast<u64>(i64(magnitude) * 0x1p-24) | sign);
  u64 rebias = magnitude >= 0x7C00 ? 2047 - 31 : 1023 - 15;
  return bit_cast<double>(sign | ((magnitude << 42) + (rebias << 52)));
}

// It has no infinity, and one NaN of each sign.
inline double decode_e4m3(u64 bits) {
  return (bits & 0x7F) == 0x7F ? NAN : decode_half((bits & 0x80) << 8 | (bits & 0x7F) << 7) * 256;
}

// A double holds every value of every floating-point type exactly.
inline double decode(u64 bits, const Type& type) {
  if (type.bits == 32) return bit_cast<float>(u32(bits));
  if (type.bits == 64) return bit_cast<double>(bits);
  if (type.bits == 8) return type.kind == Kind::kE4M3 ? decode_e4m3(bits) : decode_half(bits << 8);
  return type.kind == Kind::kBFloat ? bit_cast<float>(u32(bits) << 16) : decode_half(bits);
}

inline u64 round_to_format(double value, int width, int fraction, Rounding rounding) {
  const u64 bits = bit_cast<u64>(value), negative = bits >> 63, sign = negative << (width - 1);
  const u64 infinity = low_bits(width - 1) & ~low_bits(fraction);
  const int exponent = int(bits >> 52 & 0x7FF) - 1023;
  if (exponent == 1024) return std::isnan(value) ? low_bits(width - 1) : sign | infinity;

  const int least_exponent = 2 - (1 << (width - fraction - 2));
  const int below_normal = exponent < least_exponent ? least_exponent - exponent : 0;
  const int shift = 52 - fraction + below_normal < 63 ? 52 - fraction + below_normal : 63;
  const u64 significand = (bits & low_bits(52)) | u64(value != 0) << 52;
  const u64 dropped = low_bits(shift);
  const bool nearest = rounding == Rounding::kNearest;
  const bool outwards = rounding == (negative ? Rounding::kDown : Rounding::kUp);
  const u64 increment = nearest ? dropped / 2 + (significand >> shift & 1) : outwards ? dropped : 0;
  // The significand's leading one, and any carry out of it, add to the exponent's field.
  const u64 field = u64(exponent + below_normal - least_exponent) << fraction;
  const u64 magnitude = field + ((significand + increment) >> shift);
  if (magnitude < infinity) return sign | magnitude;
  return sign | (nearest || outwards ? infinity : infinity - 1);
}

// To the nearest finite number, which is all that cvt offers.
inline u64 encode_float8(double value, Kind kind) {
  if (std::isnan(value)) return 0x7F;
  const double most = kind == Kind::kE4M3 ? 448 : 57344;
  value = std::fmin(std::fmax(value, -most), most);
  if (kind != Kind::kE4M3) return round_to_format(value, 8, 2, Rounding::kNearest);
  // The highest exponent holds numbers too.
  const bool is_high = std::fabs(value) >= 128;
  return round_to_format(is_high ? value / 2 : value, 8, 3, Rounding::kNearest) + (is_high << 3);
}

inline u64 encode(double value, const Type& type, Rounding rounding = Rounding::kNearest) {
  if (type.bits == 64) return bit_cast<u64>(value);
  if (type.bits == 32 && rounding == Rounding::kNearest) {
    return std::isnan(value) ? 0x7FFFFFFF : bit_cast<u32>(float(value));
  }
  if (type.bits == 8) return encode_float8(value, type.kind);
  return round_to_format(value, type.bits, fraction_bits(type), rounding);
}

// a + b with its last bit set if it is inexact, so that rounding it to a narrower type gives what
// rounding the exact sum would.
inline double add_to_odd(double a, double b) {
  double sum = a + b, from_b = sum - a, error = (a - (sum - from_b)) + (b - from_b);
  u64 bits = bit_cast<u64>(sum);
  if (!std::islessgreater(error, 0) || (bits & 1)) return sum;
  return bit_cast<double>((error < 0) == (sum < 0) ? bits + 1 : bits - 1);
}

inline double flush_to_zero(double value, const Type& type) {
  double least = type.bits == 16 && type.kind == Kind::kFloat ? 0x1p-14 : 0x1p-126;
  return type.bits < 64 && std::fabs(value) < least ? std::copysign(0.0, value) : value;
}

// A comparison's mode is the set of outcomes that make it true.
enum Outcome { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

template <class T>
inline Outcome compare(T a, T b) {
  return a < b ? kLess : a == b ? kEqual : a > b ? kGreater : kUnordered;
}
