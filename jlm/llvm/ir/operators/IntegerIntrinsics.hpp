#pragma once

// What the intrinsics on integers compute, for numbers and for formulas as in `Meaning.hpp`.

#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <span>

namespace jlm::llvm::meaning {

/// Whether `ComputeIntrinsic` knows it.
constexpr bool IsIntegerIntrinsic(Builtin intrinsic) {
  using enum Builtin;
  return std::ranges::count(std::array{SMin, SMax, UMin, UMax, Abs, SAddSat, UAddSat, SSubSat,
                                       USubSat, CountOnes, CountLeadingZeros, CountTrailingZeros,
                                       ByteSwap, BitReverse, FunnelShiftLeft, FunnelShiftRight,
                                       SCmp, UCmp},
                            intrinsic) > 0;
}

/// What an intrinsic such as `llvm.sadd.with.overflow` computes, and the flag whose breach it
/// reports.
struct CheckedArithmetic {
  static constexpr std::optional<CheckedArithmetic> Of(Builtin intrinsic) {
    using enum BinaryKind;
    switch (intrinsic) {
    case Builtin::SAddChecked: return {{Add, flag::NoSignedWrap}};
    case Builtin::UAddChecked: return {{Add, flag::NoUnsignedWrap}};
    case Builtin::SSubChecked: return {{Sub, flag::NoSignedWrap}};
    case Builtin::USubChecked: return {{Sub, flag::NoUnsignedWrap}};
    case Builtin::SMulChecked: return {{Mul, flag::NoSignedWrap}};
    case Builtin::UMulChecked: return {{Mul, flag::NoUnsignedWrap}};
    default: return std::nullopt;
    }
  }

  BinaryKind kind;
  Flags wrap;
};

/// The zero of the value's width. A formula has no other way to make one.
template <class Integer>
Integer ZeroLike(const Integer &value) {
  return value & ~value;
}

/// The sum or difference, or the nearest value that the type has.
template <class Integer>
Integer Saturate(BinaryKind kind, bool isSigned, const Integer &left, const Integer &right) {
  const Integer result = Compute(kind, left, right);
  const Integer zero = ZeroLike(left);
  const Integer signedMax = (~zero).lshr(1);
  const Integer limit = isSigned ? Pick(left.isNegative(), ~signedMax, signedMax)
                                 : (kind == BinaryKind::Add ? ~zero : zero);
  const Flags wrap = isSigned ? flag::NoSignedWrap : flag::NoUnsignedWrap;
  return Pick(Intersect(BrokenFlags(kind, left, right, result), wrap), limit, result);
}

/// The upper or the lower half of both operands in a row, after a shift.
template <class Integer>
Integer FunnelShift(bool isLeft, const Integer &high, const Integer &low, const Integer &count) {
  const uint32_t width = high.getBitWidth();
  const Integer both = high.concat(low);
  const Integer places = count.urem(ZeroLike(count) + width).zext(2 * width);
  return (isLeft ? both.shl(places).lshr(width) : both.lshr(places)).trunc(width);
}

/// The result, which has that width, if `IsPoison` does not hold.
template <class Integer>
Integer ComputeIntrinsic(Builtin intrinsic, std::span<const Integer> operands, uint32_t width) {
  using enum Builtin;
  const Integer &a = operands[0];
  const auto b = [&]() -> const Integer & { return operands[1]; };
  const Integer zero = ZeroLike(a).zextOrTrunc(width);
  const auto sign = [&](const auto &isLess) {
    return Pick(a == b(), zero, Pick(isLess, ~zero, zero + 1));
  };
  switch (intrinsic) {
  case SMin: return Pick(a.slt(b()), a, b());
  case SMax: return Pick(a.slt(b()), b(), a);
  case UMin: return Pick(a.ult(b()), a, b());
  case UMax: return Pick(a.ult(b()), b(), a);
  case SCmp: return sign(a.slt(b()));
  case UCmp: return sign(a.ult(b()));
  case Abs: return Pick(a.isNegative(), zero - a, a);
  case SAddSat: return Saturate(BinaryKind::Add, true, a, b());
  case UAddSat: return Saturate(BinaryKind::Add, false, a, b());
  case SSubSat: return Saturate(BinaryKind::Sub, true, a, b());
  case USubSat: return Saturate(BinaryKind::Sub, false, a, b());
  case FunnelShiftLeft: return FunnelShift(true, a, b(), operands[2]);
  case FunnelShiftRight: return FunnelShift(false, a, b(), operands[2]);
  case CountOnes: return zero + a.popcount();
  case CountLeadingZeros: return zero + a.countl_zero();
  case CountTrailingZeros: return zero + a.countr_zero();
  case ByteSwap: return a.byteSwap();
  default: return a.reverseBits();
  }
}

/// Whether the last operand of an intrinsic with `trait::HasPoisonFlag` makes the result poison.
template <class Integer>
auto IsPoison(Builtin intrinsic, std::span<const Integer> operands) {
  return InfoOf(intrinsic).Has(trait::HasPoisonFlag) && !operands.back().isZero() &&
         (intrinsic == Builtin::Abs ? operands[0].isMinSignedValue() : operands[0].isZero());
}

} // namespace jlm::llvm::meaning
