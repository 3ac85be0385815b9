// Oclgrind's interpreter reads and writes every floating-point number through three functions,
// which know no float16. Preloaded, these take their place, so kernels run as they are written.
#include <dlfcn.h>

#include "numbers.h"

#pragma GCC visibility push(default)

namespace llvm {
class Constant;
}

// From LLVM's C interface, which Oclgrind has loaded.
using Value = const llvm::Constant*;
using TypeRef = const void*;
constexpr int kHalfTypeKind = 1, kVectorTypeKind = 13;
extern "C" {
TypeRef LLVMTypeOf(Value);
int LLVMGetTypeKind(TypeRef);
TypeRef LLVMGetElementType(TypeRef);
unsigned LLVMGetVectorSize(TypeRef);
void* LLVMGetTypeContext(TypeRef);
TypeRef LLVMInt32TypeInContext(void*);
Value LLVMConstInt(TypeRef, unsigned long long, int is_signed);
Value LLVMConstExtractElement(Value vector, Value index);
Value LLVMIsAConstantFP(Value);
double LLVMConstRealGetDouble(Value, int* loses_bits);
}

namespace oclgrind {

struct TypedValue {
  unsigned size, count;
  u8* data;

  double getFloat(unsigned index) const;
  void setFloat(double value, unsigned index);
};

double TypedValue::getFloat(unsigned index) const {
  u64 bits = 0;
  std::memcpy(&bits, data + index * size, size);
  return decode(bits, {Kind::kFloat, size * 8, 1});
}

void TypedValue::setFloat(double value, unsigned index) {
  const u64 bits = encode(value, {Kind::kFloat, size * 8, 1});
  std::memcpy(data + index * size, &bits, size);
}

void getConstantData(u8* data, Value constant) {
  static const auto original = reinterpret_cast<decltype(&getConstantData)>(
      dlsym(RTLD_NEXT, "_ZN8oclgrind15getConstantDataEPhPKN4llvm8ConstantE"));
  const TypeRef type = LLVMTypeOf(constant);
  const int kind = LLVMGetTypeKind(type);
  if (kind == kVectorTypeKind && LLVMGetTypeKind(LLVMGetElementType(type)) == kHalfTypeKind) {
    const TypeRef int32 = LLVMInt32TypeInContext(LLVMGetTypeContext(type));
    for (unsigned i = 0; i < LLVMGetVectorSize(type); ++i) {
      getConstantData(data + 2 * i, LLVMConstExtractElement(constant, LLVMConstInt(int32, i, 0)));
    }
  } else if (kind == kHalfTypeKind && LLVMIsAConstantFP(constant)) {
    int loses_bits;
    TypedValue{2, 1, data}.setFloat(LLVMConstRealGetDouble(constant, &loses_bits), 0);
  } else {
    original(data, constant);
  }
}

}  // namespace oclgrind

#pragma GCC visibility pop
