#pragma once

// What arithmetic, comparisons and casts compute. The constant folder uses these on `APInt` and
// `APFloat`, the interpreter also on machine words and the host's numbers, and the prover on
// formulas. A test of a formula gives a formula, so these decide by `When` and `Pick`, which the
// prover overloads, and never by `if` on a value.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"

#include <array>

namespace jlm::llvm::meaning {

constexpr bool IsDivision(BinaryKind kind) {
  using enum BinaryKind;
  return kind == UDiv || kind == SDiv || kind == URem || kind == SRem;
}

constexpr bool IsSignedDivision(BinaryKind kind) {
  return kind == BinaryKind::SDiv || kind == BinaryKind::SRem;
}

constexpr bool IsShift(BinaryKind kind) {
  return kind == BinaryKind::Shl || kind == BinaryKind::LShr || kind == BinaryKind::AShr;
}

/// The set of those bits, or the empty one.
constexpr unsigned When(bool holds, unsigned bits) {
  return holds ? bits : 0;
}

constexpr bool Intersect(unsigned set, unsigned bits) {
  return (set & bits) != 0;
}

template <class Value>
Value Pick(bool isFirst, const Value &first, const Value &second) {
  return isFirst ? first : second;
}

/// False for a division whose behaviour is undefined, and for a shift that gives poison.
template <class Integer>
auto HasResult(BinaryKind kind, const Integer &left, const Integer &right) {
  return !(IsDivision(kind) && right.isZero()) &&
         !(IsSignedDivision(kind) && left.isMinSignedValue() && right.isAllOnes()) &&
         (!IsShift(kind) || right.ult(left.getBitWidth()));
}

/// The operation must have a result.
template <class Integer>
[[gnu::always_inline]] inline Integer Compute(BinaryKind kind, const Integer &left,
                                              const Integer &right) {
  using enum BinaryKind;
  switch (kind) {
  case Add: return left + right;
  case Sub: return left - right;
  case Mul: return left * right;
  case UDiv: return left.udiv(right);
  case SDiv: return left.sdiv(right);
  case URem: return left.urem(right);
  case SRem: return left.srem(right);
  case Shl: return left.shl(right);
  case LShr: return left.lshr(right);
  case AShr: return left.ashr(right);
  case And: return left & right;
  case Or: return left | right;
  default: return left ^ right;
  }
}

/// The flags that would make this result poison.
template <class Integer>
[[gnu::always_inline]] inline auto BrokenFlags(BinaryKind kind, const Integer &left,
                                               const Integer &right, const Integer &result) {
  using enum BinaryKind;
  const auto wraps = [](const auto &asUnsigned, const auto &asSigned) {
    return When(asUnsigned, flag::NoUnsignedWrap) | When(asSigned, flag::NoSignedWrap);
  };
  const auto signsAgree = left.isNegative() == right.isNegative();
  const auto signFlips = left.isNegative() != result.isNegative();
  switch (kind) {
  case Add: return wraps(result.ult(left), signsAgree && signFlips);
  case Sub: return wraps(left.ult(right), !signsAgree && signFlips);
  case Mul: {
    // Each is only overwritten.
    std::array overflows{left.isZero(), left.isZero()};
    (void)left.umul_ov(right, overflows[0]);
    (void)left.smul_ov(right, overflows[1]);
    return wraps(overflows[0], overflows[1]);
  }
  case Shl: return wraps(result.lshr(right) != left, result.ashr(right) != left);
  case UDiv:
  case SDiv: return When(result * right != left, flag::Exact);
  case LShr:
  case AShr: return When(result.shl(right) != left, flag::Exact);
  default: return When(kind == Or && !(left & right).isZero(), flag::Disjoint);
  }
}

/// An addition, subtraction, multiplication or division, in the default environment.
template <class Number>
Number ComputeFloat(BinaryKind kind, const Number &left, const Number &right) {
  switch (kind) {
  case BinaryKind::FAdd: return left + right;
  case BinaryKind::FSub: return left - right;
  case BinaryKind::FMul: return left * right;
  default: return left / right;
  }
}

/// The one `outcome` that holds for two integers.
template <class Integer>
auto Order(Relation relation, const Integer &left, const Integer &right) {
  const auto isLess = [&](const Integer &a, const Integer &b) {
    return IsSigned(relation) ? a.slt(b) : a.ult(b);
  };
  return When(left == right, outcome::Equal) | When(isLess(left, right), outcome::Less) |
         When(isLess(right, left), outcome::Greater);
}

template <class Integer>
auto BrokenFlagsOfOrder(const Integer &left, const Integer &right) {
  return When(left.isNegative() != right.isNegative(), flag::SameSign);
}

template <class Number>
auto OrderFloats(const Number &left, const Number &right) {
  const auto isEqual = left == right;
  const auto isLess = left < right;
  const auto isGreater = right < left;
  return When(isEqual, outcome::Equal) | When(isLess, outcome::Less) |
         When(isGreater, outcome::Greater) |
         When(!(isEqual || isLess || isGreater), outcome::Unordered);
}

/// A truncation or an extension.
template <class Integer>
Integer Resize(CastKind kind, const Integer &value, uint32_t width) {
  if (kind == CastKind::Trunc)
    return value.trunc(width);
  return kind == CastKind::ZExt ? value.zext(width) : value.sext(width);
}

template <class Integer>
auto BrokenFlags(CastKind kind, const Integer &value, const Integer &result) {
  if (kind != CastKind::Trunc)
    return When(value.isNegative(), flag::NonNegative);
  return When(result.zext(value.getBitWidth()) != value, flag::NoUnsignedWrap) |
         When(result.sext(value.getBitWidth()) != value, flag::NoSignedWrap);
}

/// The flags that make an operation poison if it takes or gives this number.
template <class Number>
auto BrokenFlags(const Number &number) {
  return When(number.isNaN(), flag::NoNaNs) | When(number.isInfinity(), flag::NoInfinities);
}

/// Whether every target computes with this number as `APFloat` does. Targets differ in the bits of
/// a NaN, may flush denormals, and round double-doubles in their own way.
inline bool IsPortable(const APFloat &number) {
  return !number.isNaN() && !number.isDenormal() &&
         &number.getSemantics() != &APFloat::PPCDoubleDouble();
}

} // namespace jlm::llvm::meaning
