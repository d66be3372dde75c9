#include "jlm/llvm/ir/operators/IntrinsicMeaning.hpp"

#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace jlm::llvm::meaning {
namespace {

using Call = const IntrinsicCall &;
using Result = std::optional<APInt>;
using Rounding = ::llvm::RoundingMode;
namespace ops = ::llvm::APIntOps;

uint32_t ResultBits(Call call) {
  return As<IntegerType>(call.resultType)->bits();
}

APFloat Number(Call call, size_t index = 0) {
  return {As<FloatType>(call.type)->semantics(), call[index]};
}

Result Bits(const APFloat &number) {
  return number.bitcastToAPInt();
}

Result Unless(bool isPoison, const APInt &value) {
  return isPoison ? std::nullopt : Result(value);
}

Result CountZeros(Call call, uint32_t count) {
  return Unless(call[0].isZero() && call[1].isOne(), APInt(ResultBits(call), count));
}

Result Sign(Call call, bool isLess) {
  return APInt(ResultBits(call), call[0] == call[1] ? 0 : (isLess ? -1 : 1), /*isSigned=*/true);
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
      {"smin", [](Call c) -> Result { return ops::smin(c[0], c[1]); }},
      {"smax", [](Call c) -> Result { return ops::smax(c[0], c[1]); }},
      {"umin", [](Call c) -> Result { return ops::umin(c[0], c[1]); }},
      {"umax", [](Call c) -> Result { return ops::umax(c[0], c[1]); }},
      {"scmp", [](Call c) { return Sign(c, c[0].slt(c[1])); }},
      {"ucmp", [](Call c) { return Sign(c, c[0].ult(c[1])); }},
      {"abs", [](Call c) { return Unless(c[0].isMinSignedValue() && c[1].isOne(), c[0].abs()); }},
      {"fshl", [](Call c) -> Result { return ops::fshl(c[0], c[1], c[2]); }},
      {"fshr", [](Call c) -> Result { return ops::fshr(c[0], c[1], c[2]); }},
      {"ctpop", [](Call c) -> Result { return APInt(ResultBits(c), c[0].popcount()); }},
      {"ctlz", [](Call c) { return CountZeros(c, c[0].countl_zero()); }},
      {"cttz", [](Call c) { return CountZeros(c, c[0].countr_zero()); }},
      {"bswap", [](Call c) -> Result { return c[0].byteSwap(); }},
      {"bitreverse", [](Call c) -> Result { return c[0].reverseBits(); }},
      {"sadd.sat", [](Call c) -> Result { return c[0].sadd_sat(c[1]); }},
      {"uadd.sat", [](Call c) -> Result { return c[0].uadd_sat(c[1]); }},
      {"ssub.sat", [](Call c) -> Result { return c[0].ssub_sat(c[1]); }},
      {"usub.sat", [](Call c) -> Result { return c[0].usub_sat(c[1]); }},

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

IntrinsicFunction FindIntrinsic(std::string_view stem) {
  return Table().lookup(stem);
}

} // namespace jlm::llvm::meaning
