// Floating-point operations. Each computes in double, then rounds once to its type.
#include "numbers.h"

namespace floating {

using Values = double[kWarpSize];

// Element `part` of an input's every lane.
void read(const Step& step, int input, int part, Values& values) {
  const Type type = step.instruction.source;
  const u64* row = step.input(input);
  const int shift = part * type.bits;
  const bool flush = step.has(kFlushToZero);
  specialise(type, [&](Type type) {
    for (int lane = 0; lane < kWarpSize; ++lane) {
      double value = decode(row[lane] >> shift, type);
      values[lane] = flush ? flush_to_zero(value, type) : value;
    }
  });
}

// Adds the values to `packed` as its element `part`.
void pack(const Step& step, Values& values, int part, Row& packed) {
  const Type type = step.instruction.type;
  const Rounding rounding = step.instruction.rounding;
  // cvt flushes single-precision numbers only.
  if (step.has(kFlushToZero) && (type.bits == 32 || type.bits == step.instruction.source.bits)) {
    for (double& value : values) value = flush_to_zero(value, type);
  }
  if (step.has(kSaturate)) {
    for (double& value : values) value = value > 1 ? 1 : value > 0 ? value : 0;
  }
  if (step.has(kRelu)) {
    for (double& value : values) value = value < 0 ? 0 : value;
  }
  specialise(type, [&](Type type) {
    for (int lane : Lanes{step.mask}) {
      u64 bits = rounding == Rounding::kNearest ? encode(values[lane], type)
                                                : encode(values[lane], type, rounding);
      packed[lane] |= bits << part * type.bits;
    }
  });
}

void write(const Step& step, int output, const Row& row) {
  u64* out = step.operand(output);
  for (int lane : Lanes{step.mask}) out[lane] = row[lane];
}

struct In {
  double a, b, c;
  const Step& step;

  bool is_double() const { return step.instruction.type.bits == 64; }
};

template <double (*compute)(const In&)>
void each_lane(Step& step) {
  Row result = {};
  for (int part = 0; part < step.instruction.type.packed; ++part) {
    Values in[3], out = {};
    for (int i = 0; i < step.instruction.count - 1; ++i) read(step, i, part, in[i]);
    for (int lane : Lanes{step.mask}) {
      out[lane] = compute({in[0][lane], in[1][lane], in[2][lane], step});
    }
    pack(step, out, part, result);
  }
  write(step, 0, result);
}

inline double add(const In& in) { return in.is_double() ? in.a + in.b : add_to_odd(in.a, in.b); }
inline double subtract(const In& in) { return add({in.a, -in.b, 0, in.step}); }
inline double multiply(const In& in) { return in.a * in.b; }
inline double divide(const In& in) { return in.a / in.b; }
inline double negate(const In& in) { return -in.a; }
inline double magnitude(const In& in) { return std::fabs(in.a); }
inline double with_sign(const In& in) { return std::copysign(in.b, in.a); }
inline double reciprocal(const In& in) { return 1 / in.a; }
inline double root(const In& in) { return std::sqrt(in.a); }
inline double reciprocal_root(const In& in) { return 1 / std::sqrt(in.a); }
inline double power_of_two(const In& in) { return std::exp2(in.a); }
inline double logarithm(const In& in) { return std::log2(in.a); }
inline double sine(const In& in) { return std::sin(in.a); }
inline double cosine(const In& in) { return std::cos(in.a); }
inline double hyperbolic_tangent(const In& in) { return std::tanh(in.a); }

inline double multiply_add(const In& in) {
  return in.is_double() ? std::fma(in.a, in.b, in.c) : add_to_odd(in.a * in.b, in.c);
}

inline double minimum(const In& in) {
  if (std::isunordered(in.a, in.b)) {
    return in.step.has(kKeepNaN) ? NAN : std::isnan(in.a) ? in.b : in.a;
  }
  return in.a < in.b || (in.a == in.b && std::signbit(in.a)) ? in.a : in.b;
}

inline double maximum(const In& in) { return -minimum({-in.a, -in.b, 0, in.step}); }

// Which lanes' element `part` passes the instruction's comparison.
Mask passing(const Step& step, int part) {
  Values a, b;
  read(step, 0, part, a);
  read(step, 1, part, b);
  Mask passed = 0;
  for (int lane : Lanes{step.mask}) {
    passed |= Mask((compare(a[lane], b[lane]) & step.instruction.mode) != 0) << lane;
  }
  return passed;
}

void set_predicates(Step& step) {
  for (int part = 0; part < step.instruction.outputs; ++part) {
    Mask passed = passing(step, part);
    for (int lane : Lanes{step.mask}) step.operand(part)[lane] = passed >> lane & 1;
  }
}

void set(Step& step) {
  const Type type = step.instruction.type;
  const int parts = step.instruction.source.packed, width = type.bytes() * 8 / parts;
  const u64 truth = type.is_float() ? encode(1, type) : low_bits(width);
  Row result = {};
  for (int part = 0; part < parts; ++part) {
    for (int lane : Lanes{passing(step, part)}) result[lane] |= truth << part * width;
  }
  write(step, 0, result);
}

inline double to_integer(double value, Rounding rounding) {
  if (rounding == Rounding::kNearest) return std::nearbyint(value);
  if (rounding == Rounding::kZero) return std::trunc(value);
  return rounding == Rounding::kDown ? std::floor(value) : std::ceil(value);
}

// cvt between floating-point types. Of two inputs, the first goes to the upper half.
void convert(Step& step) {
  const int parts = step.instruction.type.packed;
  Row result = {};
  for (int part = 0; part < parts; ++part) {
    Values values;
    if (step.instruction.source.packed > 1) read(step, 0, part, values);
    else read(step, parts - 1 - part, 0, values);
    if (step.has(kToInteger)) {
      for (double& value : values) value = to_integer(value, step.instruction.rounding);
    }
    pack(step, values, part, result);
  }
  write(step, 0, result);
}

void convert_from_integer(Step& step) {
  const Extender extend(step.instruction.source);
  Values values = {};
  for (int lane : Lanes{step.mask}) {
    u64 value = extend(step.input(0)[lane]);
    double high = extend.sign ? double(i64(value) >> 32) : double(value >> 32);
    values[lane] = add({high * 0x1p32, double(u32(value)), 0, step});
  }
  Row result = {};
  pack(step, values, 0, result);
  write(step, 0, result);
}

void convert_to_integer(Step& step) {
  const Extender extend(step.instruction.type);
  const u64 greatest = extend.mask - extend.sign, least = -extend.sign;
  const bool is_wide = step.instruction.type.bits == 64 || step.instruction.source.bits == 64;
  const u64 from_nan = is_wide ? extend(extend.mask / 2 + 1) : 0;
  Values values;
  read(step, 0, 0, values);
  for (int lane : Lanes{step.mask}) {
    double value = to_integer(values[lane], step.instruction.rounding);
    step.operand(0)[lane] = std::isnan(value)            ? from_nan
                            : value >= double(greatest)  ? greatest
                            : value <= double(i64(least)) ? least
                            : value < 0                  ? u64(i64(value))
                                                         : u64(value);
  }
}

const Registration registration{
    {"float add", each_lane<add>},
    {"float sub", each_lane<subtract>},
    {"float mul", each_lane<multiply>},
    {"float fma", each_lane<multiply_add>},
    {"float div", each_lane<divide>},
    {"float neg", each_lane<negate>},
    {"float abs", each_lane<magnitude>},
    {"float min", each_lane<minimum>},
    {"float max", each_lane<maximum>},
    {"float copysign", each_lane<with_sign>},
    {"float rcp", each_lane<reciprocal>},
    {"float sqrt", each_lane<root>},
    {"float rsqrt", each_lane<reciprocal_root>},
    {"float ex2", each_lane<power_of_two>},
    {"float lg2", each_lane<logarithm>},
    {"float sin", each_lane<sine>},
    {"float cos", each_lane<cosine>},
    {"float tanh", each_lane<hyperbolic_tangent>},
    {"float setp", set_predicates},
    {"float set", set},
    {"float cvt", convert},
    {"float from integer", convert_from_integer},
    {"float to integer", convert_to_integer},
};

}  // namespace floating
