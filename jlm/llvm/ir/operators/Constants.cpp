#include "jlm/llvm/ir/operators/Constants.hpp"

#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/TextDump.hpp"

#include <fmt/core.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

#include <bit>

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
  return BitsOfNumber(ElementType(*result(0), 0));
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

uint32_t SymbolOperation::variant() const {
  return static_cast<uint32_t>(symbol_->info ? symbol_->info->builtin : Builtin::None);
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

std::optional<APInt> SplatBitsOf(Output &value) {
  const Node *node = TraceOrigin(value).node();
  if (const auto *integer = As<IntegerConstantOperation>(node))
    return integer->value();
  if (const auto *number = As<FloatConstantOperation>(node))
    return number->bits();
  const auto *vector = As<VectorType>(value.type());
  if (!vector || Is<PointerType>(vector->element()))
    return std::nullopt;
  if (Is<ZeroOperation>(node))
    return APInt::getZero(BitsOfNumber(vector->element()));
  if (const auto *data = As<DataOperation>(node)) {
    const std::string_view bytes = data->bytes();
    return bytes.starts_with(bytes.substr(data->ElementBits() / 8))
               ? std::optional(data->BitsOfElement(0))
               : std::nullopt;
  }
  const auto isFirst = [&](Input &lane) { return IsSameValue(lane.origin(), node->operand(0)); };
  return Is<ConstantAggregateOperation>(node) && std::ranges::all_of(node->inputs(), isFirst)
             ? SplatBitsOf(node->operand(0))
             : std::nullopt;
}

Output &CreateSplat(Region &region, const Type &type, const APInt &bits) {
  if (const auto *vector = As<VectorType>(type))
    return bits.isZero()
               ? ZeroOperation::Create(region, type)
               : CreateConstantVector(region, *vector, std::vector(vector->length(), bits));
  return Is<FloatType>(type) ? CreateValue(region, FloatConstantOperation(type, bits))
                             : CreateValue(region, IntegerConstantOperation(type, bits));
}

Output &CreateConstantVector(Region &region, const VectorType &type, std::span<const APInt> lanes) {
  const uint32_t width = lanes[0].getBitWidth();
  if (width < 8 || width > 64 || !std::has_single_bit(width)) {
    Outputs scalars;
    for (const APInt &lane : lanes)
      scalars.push_back(&CreateSplat(region, type.element(), lane));
    return SimpleNode::Create(region, ConstantAggregateOperation(type), scalars).output(0);
  }
  const size_t size = width / 8;
  std::string bytes(size * lanes.size(), '\0');
  for (size_t i = 0; i < lanes.size(); ++i)
    StoreIntToMemory(lanes[i], reinterpret_cast<uint8_t *>(&bytes[i * size]), size);
  return CreateValue(region, DataOperation(type, std::move(bytes)));
}

} // namespace jlm::llvm
