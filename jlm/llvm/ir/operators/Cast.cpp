#include "jlm/llvm/ir/operators/Cast.hpp"

#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <llvm/ADT/APSInt.h>

namespace jlm::llvm {

using enum CastKind;

Output &CastOperation::Create(CastKind kind, Output &value, const Type &to, Flags flags) {
  if (&value.type() == &to)
    return value;
  Output &result = CreateValue(value.region(), CastOperation(kind, value.type(), to), {&value});
  result.node()->annotations.flags = flags;
  return result;
}

Output &CastOperation::Resize(CastKind extension, Output &value, const Type &to) {
  const bool narrows = As<IntegerType>(to)->bits() < As<IntegerType>(value.type())->bits();
  return Create(narrows ? Trunc : extension, value, to);
}

std::optional<APInt> CastOperation::Evaluate(const APInt &bits) const {
  const auto width = [&] { return As<IntegerType>(*result(0))->bits(); };
  const auto number = [&] { return APFloat(As<FloatType>(*argument(0))->semantics(), bits); };
  const auto format = [&]() -> auto & { return As<FloatType>(*result(0))->semantics(); };
  bool ignored = false;
  switch (kind_) {
  case Trunc:
  case ZExt:
  case SExt: return meaning::Resize(kind_, bits, width());
  case BitCast: return bits;
  case FPToUI:
  case FPToSI: {
    ::llvm::APSInt integer(width(), /*isUnsigned=*/kind_ == FPToUI);
    if (number().convertToInteger(integer, APFloat::rmTowardZero, &ignored) == APFloat::opInvalidOp)
      return std::nullopt;
    return integer;
  }
  case UIToFP:
  case SIToFP: {
    APFloat converted(format());
    converted.convertFromAPInt(bits, kind_ == SIToFP, APFloat::rmNearestTiesToEven);
    return converted.bitcastToAPInt();
  }
  case FPTrunc:
  case FPExt: {
    APFloat converted = number();
    converted.convert(format(), APFloat::rmNearestTiesToEven, &ignored);
    return converted.bitcastToAPInt();
  }
  default: return std::nullopt;
  }
}

std::string CastOperation::debug_string() const {
  return std::string(InfoOf(kind_).name);
}

} // namespace jlm::llvm
