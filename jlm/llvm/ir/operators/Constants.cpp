#include "jlm/llvm/ir/operators/Constants.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

namespace jlm::llvm {
namespace {

/// A picture or a message shows no more of an array than this many elements.
constexpr size_t MaxElementsShown = 64;

Types ElementTypesOf(const Type &type) {
  if (const auto *structure = As<StructType>(type))
    return structure->fields();
  const TypePtr element = ElementType(type, 0).shared();
  const auto *array = As<ArrayType>(type);
  Types elements(array ? array->length() : As<VectorType>(type)->length(), element);
  return elements;
}

std::string ToDecimal(const APInt &value) {
  ::llvm::SmallString<24> text;
  value.toString(text, 10, /*Signed=*/value.getBitWidth() > 1);
  return std::string(text);
}

/// Its bits in hexadecimal if no decimal has them, as for a NaN with a payload.
std::string ToDecimal(const APFloat &value) {
  ::llvm::SmallString<24> text;
  value.toString(text);
  const bool isPlain = value.isFinite() && APFloat::getSizeInBits(value.getSemantics()) <= 64;
  if (isPlain || APFloat(value.getSemantics(), text).bitwiseIsEqual(value))
    return std::string(text);
  return "0x" + ::llvm::toString(value.bitcastToAPInt(), 16, /*Signed=*/false);
}

const IntegerType &ExpectInteger(const Type &type) {
  const auto *integer = As<IntegerType>(type);
  if (!integer)
    throw rvsdg::Error("constant: expected an integer type, but got " + type.debug_string());
  return *integer;
}

} // namespace

IntegerConstantOperation::IntegerConstantOperation(const Type &type, APInt value)
    : Declared({}, {type.shared()}), value_(std::move(value)) {
  if (ExpectInteger(type).bits() != value_.getBitWidth())
    throw rvsdg::Error(fmt::format("constant: expected a value of type {}, but got {} bits",
                                   type.debug_string(), value_.getBitWidth()));
}

Output &IntegerConstantOperation::Create(Region &region, const APInt &value) {
  return CreateValue(region,
                     IntegerConstantOperation(*IntegerType::Create(value.getBitWidth()), value));
}

Output &IntegerConstantOperation::Create(Region &region, const Type &type, int64_t value) {
  const APInt bits(ExpectInteger(type).bits(), value, /*isSigned=*/true, /*implicitTrunc=*/true);
  return CreateValue(region, IntegerConstantOperation(type, bits));
}

std::string IntegerConstantOperation::debug_string() const {
  return ToDecimal(value_);
}

Output &FloatConstantOperation::Create(Region &region, const Type &type, const APFloat &value) {
  return CreateValue(region, FloatConstantOperation(type, value.bitcastToAPInt()));
}

std::string FloatConstantOperation::debug_string() const {
  return ToDecimal(value());
}

Output &ZeroOperation::Create(Region &region, const Type &type) {
  if (Is<IntegerType>(type))
    return IntegerConstantOperation::Create(region, type, 0);
  if (const auto *floating = As<FloatType>(type))
    return FloatConstantOperation::Create(region, type, APFloat::getZero(floating->semantics()));
  return CreateValue(region, ZeroOperation(type));
}

uint32_t DataOperation::ElementBits() const {
  const Type &element = ElementType(*result(0), 0);
  const auto *integer = As<IntegerType>(element);
  return integer ? integer->bits() : As<FloatType>(element)->bits();
}

APInt DataOperation::BitsOfElement(size_t index) const {
  APInt bits(ElementBits(), 0);
  const size_t size = bits.getBitWidth() / 8;
  LoadIntFromMemory(bits, reinterpret_cast<const uint8_t *>(bytes_.data()) + (index * size), size);
  return bits;
}

std::string DataOperation::debug_string() const {
  return Spell(MaxElementsShown);
}

std::string DataOperation::Spell(size_t maxElements) const {
  const size_t length = bytes_.size() / (ElementBits() / 8);
  std::string text = "data";
  if (ElementBits() == 8) {
    text += " " + rvsdg::QuoteBytes(std::string_view(bytes_).substr(0, maxElements));
  } else {
    const auto *floating = As<FloatType>(ElementType(*result(0), 0));
    for (size_t i = 0; i < std::min(length, maxElements); ++i) {
      const APInt bits = BitsOfElement(i);
      text += " " + (floating ? ToDecimal(APFloat(floating->semantics(), bits)) : ToDecimal(bits));
    }
  }
  return length > maxElements ? text + " ..." : text;
}

ConstantAggregateOperation::ConstantAggregateOperation(const Type &type)
    : Declared(ElementTypesOf(type), {type.shared()}) {}

std::string SymbolOperation::debug_string() const {
  return "@" + rvsdg::QuoteName(symbol_->name);
}

const APInt *IntegerValueOf(Output &value) {
  const auto *constant = rvsdg::TraceOperation<IntegerConstantOperation>(value);
  return constant ? &constant->value() : nullptr;
}

std::optional<APFloat> FloatValueOf(Output &value) {
  const auto *constant = rvsdg::TraceOperation<FloatConstantOperation>(value);
  return constant ? std::optional(constant->value()) : std::nullopt;
}

Symbol *SymbolOf(Output &value) {
  const auto *address = rvsdg::TraceOperation<SymbolOperation>(value);
  return address ? &address->symbol() : nullptr;
}

} // namespace jlm::llvm
