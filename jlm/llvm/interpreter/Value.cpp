#include "jlm/llvm/interpreter/Value.hpp"

#include "rvsdg/Error.hpp"

#include <llvm/ADT/StringExtras.h>

namespace jlm::llvm {

using ::llvm::APFloat;
using ::llvm::APInt;

namespace {

/// Making a type takes longer than a short call.
template <class T, auto Argument>
const Type &TypeOf() {
  static const Type &type = *T::Create(Argument);
  return type;
}

} // namespace

Value::Value(const APInt &bits)
    : Value(bits.getBitWidth() == 64 ? TypeOf<IntegerType, 64>()
                                     : *IntegerType::Create(bits.getBitWidth()),
            bits) {}

Value::Value(float number)
    : Value(TypeOf<FloatType, FloatFormat::Float>(), APInt::floatToBits(number)) {}

Value::Value(double number)
    : Value(TypeOf<FloatType, FloatFormat::Double>(), APInt::doubleToBits(number)) {}

Value::Value(const void *address)
    : Value(TypeOf<PointerType, 0>(), APInt(64, reinterpret_cast<uintptr_t>(address))) {}

Value Value::Poison() {
  Value value;
  value.isPoison_ = true;
  return value;
}

Value Value::Aggregate(std::vector<Value> elements) {
  Value value;
  value.elements_ = std::move(elements);
  return value;
}

void Value::Expect(bool isOfKind, const std::string &kind) const {
  if (!isOfKind)
    throw rvsdg::Error("expected " + kind + ", but the value is " +
                       (type_ ? type_->debug_string() + " " : "") + ToString());
}

const APInt &Value::bits() const {
  Expect(type_ != nullptr, "a scalar");
  return bits_;
}

int64_t Value::AsSigned() const {
  Expect(type_ && Is<IntegerType>(*type_) && bits_.isSignedIntN(64), "an integer within 64 bits");
  return bits_.getSExtValue();
}

uint64_t Value::AsUnsigned() const {
  Expect(type_ && Is<IntegerType>(*type_) && bits_.isIntN(64), "an integer within 64 bits");
  return bits_.getZExtValue();
}

double Value::AsDouble() const {
  Expect(type_ && Is<FloatType>(*type_), "a floating-point number");
  APFloat number(As<FloatType>(*type_)->semantics(), bits_);
  bool losesInformation = false;
  number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &losesInformation);
  return number.convertToDouble();
}

void *Value::AsPointer() const {
  Expect(type_ && Is<PointerType>(*type_), "a pointer");
  return std::bit_cast<void *>(bits_.getZExtValue());
}

std::string Value::ToString() const {
  if (isPoison_)
    return "poison";
  if (!type_)
    return "{" + ::llvm::join(::llvm::map_range(elements_, std::mem_fn(&Value::ToString)), ", ") +
           "}";
  if (Is<PointerType>(*type_))
    return "0x" + toString(bits_, 16, /*Signed=*/false);
  if (const auto *floating = As<FloatType>(*type_)) {
    ::llvm::SmallString<24> text;
    APFloat(floating->semantics(), bits_).toString(text);
    return std::string(text);
  }
  return toString(bits_, 10, /*Signed=*/bits_.getBitWidth() > 1);
}

} // namespace jlm::llvm
