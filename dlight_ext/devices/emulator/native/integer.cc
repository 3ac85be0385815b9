// Integer, bit and predicate operations, and moves.
#include "numbers.h"

namespace integer {

// What an operation sees of one lane: its first two inputs extended by their type, and the rest raw.
struct In {
  u64 a, b, c, d;
  int bits;
  bool is_signed;
  const Step& step;

  Outcome order() const { return is_signed ? compare(i64(a), i64(b)) : compare(a, b); }
};

template <u64 (*compute)(const In&)>
void each_lane(Step& step) {
  const Type type = step.instruction.source;
  const Extender extend(type), extend_second(step.instruction.second);
  u64 *out = step.operand(0), *a = step.input(0), *b = step.input(1);
  u64 *c = step.input(2), *d = step.input(3);
  for (int lane : Lanes{step.mask}) {
    out[lane] = compute({extend(a[lane]), extend_second(b[lane]), c[lane], d[lane], int(type.bits),
                         type.kind == Kind::kSigned, step});
  }
}

inline u64 copy(const In& in) { return in.a; }
inline u64 add(const In& in) { return in.a + in.b; }
inline u64 subtract(const In& in) { return in.a - in.b; }
inline u64 multiply(const In& in) { return in.a * in.b; }
inline u64 multiply_add(const In& in) { return in.a * in.b + in.c; }
inline u64 negate(const In& in) { return -in.a; }
inline u64 magnitude(const In& in) { return i64(in.a) < 0 ? -in.a : in.a; }
inline u64 minimum(const In& in) { return in.order() == kLess ? in.a : in.b; }
inline u64 maximum(const In& in) { return in.order() == kGreater ? in.a : in.b; }
inline u64 both(const In& in) { return in.a & in.b; }
inline u64 either(const In& in) { return in.a | in.b; }
inline u64 one_of(const In& in) { return in.a ^ in.b; }
inline u64 invert(const In& in) { return ~in.a; }
inline u64 test(const In& in) { return (in.order() & in.step.instruction.mode) != 0; }
inline u64 select(const In& in) { return in.c & 1 ? in.a : in.b; }
inline u64 population(const In& in) { return __builtin_popcountll(in.a); }

inline u64 multiply_high(const In& in) {
  if (in.bits < 64) return in.a * in.b >> in.bits;
  if (in.is_signed) return __int128(i64(in.a)) * i64(in.b) >> 64;
  return (unsigned __int128)in.a * in.b >> 64;
}

inline u64 multiply_high_add(const In& in) { return multiply_high(in) + in.c; }

// A GPU does not trap on a zero divisor, and compilers hoist divisions out of their guards.
inline u64 divide(const In& in) {
  if (in.b == 0) return ~u64{0};
  if (!in.is_signed) return in.a / in.b;
  return i64(in.b) == -1 ? -in.a : i64(in.a) / i64(in.b);
}

inline u64 modulo(const In& in) { return in.b == 0 ? ~u64{0} : in.a - divide(in) * in.b; }
inline u64 shift_left(const In& in) { return in.b < 64 ? in.a << in.b : 0; }

inline u64 shift_right(const In& in) {
  if (in.is_signed) return i64(in.a) >> (in.b < 64 ? in.b : 63);
  return in.b < 64 ? in.a >> in.b : 0;
}

inline int funnel_amount(const In& in) {
  return !in.step.has(kClamp) ? in.c & 31 : u32(in.c) < 32 ? u32(in.c) : 32;
}

inline u64 funnel_left(const In& in) { return (in.b << 32 | in.a) << funnel_amount(in) >> 32; }
inline u64 funnel_right(const In& in) { return (in.b << 32 | in.a) >> funnel_amount(in); }
inline int bit_length(u64 value) { return value ? 64 - __builtin_clzll(value) : 0; }
inline u64 leading_zeros(const In& in) { return in.bits - bit_length(in.a); }

inline u64 highest_bit(const In& in) {
  int length = bit_length(in.is_signed && i64(in.a) < 0 ? ~in.a : in.a);
  const bool as_shift = in.step.instruction.mode;
  return as_shift && length ? in.bits - length : length - 1;
}

inline u64 reverse_bits(const In& in) {
  u64 out = 0;
  for (int i = 0; i < in.bits; ++i) out = out << 1 | (in.a >> i & 1);
  return out;
}

inline u64 extract_field(const In& in) {
  int start = in.b & 0xFF, length = in.c & 0xFF;
  if (length == 0) return 0;
  u64 shifted = shift_right({in.a, u64(start), 0, 0, in.bits, in.is_signed, in.step});
  Kind kind = in.is_signed ? Kind::kSigned : Kind::kUnsigned;
  return Extender({kind, length, 1})(shifted);
}

inline u64 insert_field(const In& in) {
  int start = in.c & 0xFF;
  if (start >= in.bits) return in.b;
  u64 field = low_bits(in.d & 0xFF) << start;
  return (in.b & ~field) | (in.a << start & field);
}

inline u64 permute(const In& in) {
  u64 bytes = in.b << 32 | in.a, out = 0;
  for (int i = 0; i < 4; ++i) {
    int selector = in.c >> 4 * i & 0xF;
    u64 byte = bytes >> 8 * (selector & 7) & 0xFF;
    out |= (selector & 8 ? (byte >> 7) * 0xFF : byte) << 8 * i;
  }
  return out;
}

inline u64 look_up(const In& in) {
  u64 out = 0;
  for (int row : Lanes{Mask(in.d & 0xFF)}) {
    out |= (row & 4 ? in.a : ~in.a) & (row & 2 ? in.b : ~in.b) & (row & 1 ? in.c : ~in.c);
  }
  return out;
}

// dp4a for four terms. dp2a for two, whose mode is the first byte of b that it uses.
template <int terms>
inline u64 dot(const In& in) {
  const Instruction& instruction = in.step.instruction;
  const Extender left({instruction.source.kind, 32 / terms, 1});
  const Extender right({instruction.second.kind, 8, 1});
  u64 sum = in.c;
  for (int i = 0; i < terms; ++i) {
    sum += left(in.a >> 32 / terms * i) * right(in.b >> 8 * (i + instruction.mode));
  }
  return sum;
}

inline u64 convert(const In& in) {
  const Extender extend(in.step.instruction.type);
  if (!in.step.has(kSaturate)) return extend(in.a);
  const u64 greatest = extend.mask - extend.sign, least = -extend.sign;
  if (in.is_signed && i64(in.a) < 0) return i64(in.a) < i64(least) ? least : in.a;
  return in.a > greatest ? greatest : in.a;
}

// mov, which also packs several registers into one and unpacks one into several.
void move(Step& step) {
  const int outputs = step.instruction.outputs, inputs = step.instruction.count - outputs;
  if (outputs == inputs) return each_lane<copy>(step);
  const int width = step.instruction.type.bits / (outputs * inputs);
  for (int lane : Lanes{step.mask}) {
    u64 whole = inputs == 1 ? step.input(0)[lane] : 0;
    for (int i = 0; i < inputs; ++i) whole |= (step.input(i)[lane] & low_bits(width)) << width * i;
    for (int i = 0; i < outputs; ++i) step.operand(i)[lane] = whole >> width * i;
  }
}

const Registration registration{
    {"nothing", [](Step&) {}},
    {"trap", [](Step& step) { fail(*Lanes{step.mask}, "the kernel trapped"); }},
    {"mov", move},
    {"cvt", each_lane<convert>},
    {"add", each_lane<add>},
    {"sub", each_lane<subtract>},
    {"mul", each_lane<multiply>},
    {"mul.hi", each_lane<multiply_high>},
    {"mad", each_lane<multiply_add>},
    {"mad.hi", each_lane<multiply_high_add>},
    {"div", each_lane<divide>},
    {"rem", each_lane<modulo>},
    {"neg", each_lane<negate>},
    {"abs", each_lane<magnitude>},
    {"min", each_lane<minimum>},
    {"max", each_lane<maximum>},
    {"and", each_lane<both>},
    {"or", each_lane<either>},
    {"xor", each_lane<one_of>},
    {"not", each_lane<invert>},
    {"setp", each_lane<test>},
    {"selp", each_lane<select>},
    {"shl", each_lane<shift_left>},
    {"shr", each_lane<shift_right>},
    {"shf.l", each_lane<funnel_left>},
    {"shf.r", each_lane<funnel_right>},
    {"popc", each_lane<population>},
    {"clz", each_lane<leading_zeros>},
    {"bfind", each_lane<highest_bit>},
    {"brev", each_lane<reverse_bits>},
    {"bfe", each_lane<extract_field>},
    {"bfi", each_lane<insert_field>},
    {"prmt", each_lane<permute>},
    {"lop3", each_lane<look_up>},
    {"dp4a", each_lane<dot<4>>},
    {"dp2a", each_lane<dot<2>>},
};

}  // namespace integer
