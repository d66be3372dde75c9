#include "jlm/llvm/ir/operators/Constants.hpp"
#include "llvm-frontend/ConstantImporter.hpp"
#include "rvsdg/Error.hpp"
#include "tools/driver/text/OperationLine.hpp"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Support/Error.h>

namespace jlm::driver::text {
namespace {

using rvsdg::Error;
using std::make_unique;

bool IsNumber(ir::StringRef word) {
  std::ignore = word.consume_front("-") || word.consume_front("+");
  return word == "Inf" || word == "NaN" || (!word.empty() && ir::isDigit(word[0]));
}

bool IsWhole(ir::StringRef word) {
  word.consume_front("-");
  return word.starts_with("0x") || ir::all_of(word, ir::isDigit);
}

/// In decimal or after `0x`, with a sign or without.
APInt ReadBits(Scanner &tokens, uint32_t width) {
  ir::StringRef word = tokens.Peek();
  const bool isNegative = word.consume_front("-");
  const unsigned radix = word.consume_front("0x") ? 16 : 10;
  APInt magnitude;
  // No digit holds less than three bits, and LLVM takes time in the square of their number.
  if (word.ltrim('0').size() > (width / 3) + 1 || word.getAsInteger(radix, magnitude) ||
      magnitude.getActiveBits() > width)
    tokens.FailExpecting(fmt::format("a whole number of at most {} bits", width));
  APInt bits = magnitude.zextOrTrunc(width);
  if (isNegative && !bits.isZero() && !(-bits).isNegative())
    tokens.FailExpecting(fmt::format("a whole number of at most {} bits", width));
  tokens.Next();
  return isNegative ? -bits : bits;
}

/// The bits of an integer or a float.
APInt ReadNumber(Scanner &tokens, const Type &type) {
  if (const auto *integer = As<IntegerType>(type))
    return ReadBits(tokens, integer->bits());
  const auto *floating = As<FloatType>(type);
  if (!floating)
    tokens.Fail("a number cannot have the type " + type.debug_string());
  if (tokens.Peek().starts_with("0x"))
    return ReadBits(tokens, floating->bits());
  APFloat value(floating->semantics());
  if (tokens.AtEnd() ||
      ir::errorToBool(
          value.convertFromString(tokens.Peek(), APFloat::rmNearestTiesToEven).takeError()))
    tokens.FailExpecting("a number");
  tokens.Next();
  return value.bitcastToAPInt();
}

OwnedOperation ReadNumber(OperationLine &line) {
  static const TypePtr whole = IntegerType::Create(32);
  static const TypePtr fraction = FloatType::Create(FloatFormat::Double);
  const Type &type = line.Result(IsWhole(line.tokens.Peek()) ? whole : fraction);
  APInt bits = ReadNumber(line.tokens, type);
  if (Is<IntegerType>(type))
    return make_unique<IntegerConstantOperation>(type, std::move(bits));
  return make_unique<FloatConstantOperation>(type, std::move(bits));
}

/// Nothing unless it is an array, a struct or a fixed vector.
std::optional<uint64_t> NumElementsOf(const Type &type) {
  if (const auto *array = As<ArrayType>(type))
    return array->length();
  if (const auto *structure = As<StructType>(type))
    return structure->fields().size();
  const auto *vector = As<VectorType>(type);
  return vector && !vector->IsScalable() ? std::optional(vector->length()) : std::nullopt;
}

void CheckNumElements(const Type &type, uint64_t count) {
  if (NumElementsOf(type) != count)
    throw Error(fmt::format("{} elements do not make a {}", count, type.debug_string()));
}

OwnedOperation ReadData(OperationLine &line) {
  const TypePtr byte = IntegerType::Create(8);
  const bool isString = line.tokens.Peek().starts_with('"');
  std::string bytes = isString ? line.tokens.Bytes() : "";
  const Type &type = line.Result(isString ? ArrayType::Create(byte, bytes.size()) : nullptr);
  const Type &element = ElementType(type, 0);
  const uint64_t bits = DataLayout().BitSize(element).value_or(0);
  if (Is<StructType>(type) || Is<PointerType>(element) || Is<VectorType>(element) ||
      !ir::is_contained({8U, 16U, 32U, 64U}, bits) || (isString && &element != byte.get()))
    throw Error(
        "data is an array or vector of numbers of 8, 16, 32 or 64 bits, and a string one of i8");
  while (!isString && !line.tokens.AtEnd()) {
    std::array<uint8_t, sizeof(uint64_t)> stored{};
    StoreIntToMemory(ReadNumber(line.tokens, element), stored.data(), bits / 8);
    bytes.append(stored.begin(), stored.begin() + (bits / 8));
  }
  CheckNumElements(type, bytes.size() / (bits / 8));
  return make_unique<DataOperation>(type, std::move(bytes));
}

OwnedOperation ReadZero(const Type &type) {
  if (const auto *integer = As<IntegerType>(type))
    return make_unique<IntegerConstantOperation>(type, APInt(integer->bits(), 0));
  if (const auto *floating = As<FloatType>(type))
    return make_unique<FloatConstantOperation>(type, APInt(floating->bits(), 0));
  return make_unique<ZeroOperation>(type);
}

OwnedOperation Foreign(const OperationLine &line, const ir::Value &value) {
  return OwnedOperation(static_cast<rvsdg::SimpleOperation *>(
      OperationOf(line.part.context(), value).copy().release()));
}

OwnedOperation ReadAssembly(OperationLine &line) {
  Scanner &details = line.details;
  const std::string code = line.tokens.Bytes();
  TypePtr type = FunctionType::Create(nullptr, {});
  std::string constraints;
  bool hasSideEffects = false;
  bool alignsStack = false;
  bool isIntel = false;
  bool mayUnwind = false;
  ReadDetails(details, [&] {
    if (details.Take("type"))
      type = line.types.ReadSignature(details);
    else if (details.Take("constraints"))
      constraints = details.Bytes();
    else
      return TakeSwitch(details, {{"sideeffect", &hasSideEffects},
                                  {"alignstack", &alignsStack},
                                  {"inteldialect", &isIntel},
                                  {"unwind", &mayUnwind}});
    return true;
  });
  auto *signature = cast<ir::FunctionType>(line.part.Export(*type));
  if (ir::Error error = ir::InlineAsm::verify(signature, constraints))
    throw Error("asm: " + toString(std::move(error)));
  return Foreign(line, *ir::InlineAsm::get(
                           signature, code, constraints, hasSideEffects, alignsStack,
                           isIntel ? ir::InlineAsm::AD_Intel : ir::InlineAsm::AD_ATT, mayUnwind));
}

/// The rest of its spelling only describes it.
OwnedOperation ReadForeign(OperationLine &line, bool isMetadata) {
  line.tokens.Split(line.tokens.tokens().size());
  line.details.Expect("value");
  const ir::Value *value = isMetadata
                               ? ir::MetadataAsValue::get(line.part.module().getContext(),
                                                          &line.part.ReadWrapped(line.details))
                               : static_cast<ir::Value *>(&line.part.ReadConstant(line.details));
  line.details.Take(",");
  return Foreign(line, *value);
}

} // namespace

OwnedOperation ReadConstant(OperationLine &line) {
  Scanner &tokens = line.tokens;
  if (tokens.Peek().starts_with('@'))
    return make_unique<SymbolOperation>(line.symbols.Named(tokens.Next()));
  if (IsNumber(tokens.Peek()))
    return ReadNumber(line);
  if (const bool isTrue = tokens.Take("true"); isTrue || tokens.Take("false"))
    return make_unique<IntegerConstantOperation>(BoolType(), APInt(1, isTrue));
  if (tokens.Take("null"))
    return ReadZero(line.Result(PointerTypeIn(0)));
  if (tokens.Take("zero"))
    return ReadZero(line.Result());
  if (tokens.Take("undef"))
    return make_unique<UndefOperation>(line.Result());
  if (tokens.Take("data"))
    return ReadData(line);
  if (tokens.Take("aggregate")) {
    CheckNumElements(line.Result(), line.operands.size());
    return make_unique<ConstantAggregateOperation>(line.Result());
  }
  if (tokens.Take("asm"))
    return ReadAssembly(line);
  const bool isMetadata = tokens.Take("metadata");
  return isMetadata || tokens.Take("constant") ? ReadForeign(line, isMetadata) : nullptr;
}

} // namespace jlm::driver::text
