#include "jlm/llvm/ir/operators/IntrinsicMeaning.hpp"

#include "jlm/llvm/ir/operators/IntegerIntrinsics.hpp"

#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace jlm::llvm::meaning {
namespace {

using Call = const IntrinsicCall &;
using Result = std::optional<APInt>;
using Rounding = ::llvm::RoundingMode;

uint32_t ResultBits(Call call) {
  return As<IntegerType>(call.resultType)->bits();
}

APFloat Number(Call call, size_t index = 0) {
  return {As<FloatType>(call.type)->semantics(), call[index]};
}

Result Bits(const APFloat &number) {
  return number.bitcastToAPInt();
}

template <Rounding Mode>
Result Round(Call call) {
  APFloat number = Number(call);
  number.roundToIntegral(Mode);
  return Bits(number);
}

/// A number that does not fit gives the nearest that does, and a NaN gives zero.
template <Rounding Mode, bool IsSigned = true>
Result ToInteger(Call call) {
  ::llvm::APSInt integer(ResultBits(call), !IsSigned);
  bool isExact = false;
  Number(call).convertToInteger(integer, Mode, &isExact);
  return integer;
}

template <APFloat (*Choose)(const APFloat &, const APFloat &)>
Result Extreme(Call call) {
  return Bits(Choose(Number(call, 0), Number(call, 1)));
}

Result FusedMultiplyAdd(Call call) {
  APFloat number = Number(call);
  number.fusedMultiplyAdd(Number(call, 1), Number(call, 2), Rounding::NearestTiesToEven);
  return Bits(number);
}

/// By squaring, as the compiler's run-time library does.
Result IntegerPower(Call call) {
  const APFloat one = APFloat::getOne(Number(call).getSemantics());
  APFloat result = one;
  APFloat square = Number(call);
  for (uint64_t rest = call[1].abs().getZExtValue(); rest != 0; rest /= 2) {
    if (rest % 2 != 0)
      result = result * square;
    square = square * square;
  }
  return Bits(call[1].isNegative() ? one / result : result);
}

Result Scale(Call call) {
  const auto exponent = std::clamp<int64_t>(call[1].getSExtValue(), INT_MIN, INT_MAX);
  return Bits(scalbn(Number(call), static_cast<int>(exponent), Rounding::NearestTiesToEven));
}

const ::llvm::StringMap<IntrinsicFunction> &Table() {
  static const ::llvm::StringMap<IntrinsicFunction> table{
      {"fabs", [](Call c) { return Bits(abs(Number(c))); }},
      {"copysign", [](Call c) { return Bits(APFloat::copySign(Number(c, 0), Number(c, 1))); }},
      {"canonicalize",
       [](Call c) { return Bits(Number(c).isNaN() ? Number(c).makeQuiet() : Number(c)); }},
      {"fma", FusedMultiplyAdd},
      {"powi", IntegerPower},
      {"ldexp", Scale},
      {"floor", Round<Rounding::TowardNegative>},
      {"ceil", Round<Rounding::TowardPositive>},
      {"trunc", Round<Rounding::TowardZero>},
      {"round", Round<Rounding::NearestTiesToAway>},
      {"roundeven", Round<Rounding::NearestTiesToEven>},
      {"rint", Round<Rounding::NearestTiesToEven>},
      {"nearbyint", Round<Rounding::NearestTiesToEven>},
      {"lround", ToInteger<Rounding::NearestTiesToAway>},
      {"llround", ToInteger<Rounding::NearestTiesToAway>},
      {"lrint", ToInteger<Rounding::NearestTiesToEven>},
      {"llrint", ToInteger<Rounding::NearestTiesToEven>},
      {"fptosi.sat", ToInteger<Rounding::TowardZero>},
      {"fptoui.sat", ToInteger<Rounding::TowardZero, false>},
      {"minnum", Extreme<::llvm::minnum>},
      {"maxnum", Extreme<::llvm::maxnum>},
      {"minimum", Extreme<::llvm::minimum>},
      {"maximum", Extreme<::llvm::maximum>},
      {"minimumnum", Extreme<::llvm::minimumnum>},
      {"maximumnum", Extreme<::llvm::maximumnum>},
      {"is.fpclass",
       [](Call c) -> Result {
         return APInt(1, (Number(c).classify() & c[1].getZExtValue()) != 0);
       }},
  };
  return table;
}

} // namespace

IntrinsicFunction FindIntrinsic(const OperationInfo &intrinsic) {
  if (!IsIntegerIntrinsic(intrinsic.builtin))
    return Table().lookup(IntrinsicStem(intrinsic.name));
  return [builtin = intrinsic.builtin](Call call) -> Result {
    if (IsPoison<APInt>(builtin, call.arguments))
      return std::nullopt;
    return ComputeIntrinsic<APInt>(builtin, call.arguments, ResultBits(call));
  };
}

} // namespace jlm::llvm::meaning
