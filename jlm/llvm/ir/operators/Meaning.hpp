#pragma once

// What arithmetic, comparisons and casts compute. The constant folder uses these on `APInt` and
// `APFloat`; the interpreter also on machine words and the host's numbers, which are quicker.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"

namespace jlm::llvm::meaning {

constexpr bool IsDivision(BinaryKind kind) {
  using enum BinaryKind;
  return kind == UDiv || kind == SDiv || kind == URem || kind == SRem;
}

constexpr bool IsSignedDivision(BinaryKind kind) {
  return kind == BinaryKind::SDiv || kind == BinaryKind::SRem;
}

/// False for a division whose behaviour is undefined, and for a shift that gives poison.
template <class Integer>
bool HasResult(BinaryKind kind, const Integer &left, const Integer &right) {
  using enum BinaryKind;
  if (IsDivision(kind))
    return !right.isZero() &&
           !(IsSignedDivision(kind) && left.isMinSignedValue() && right.isAllOnes());
  return (kind != Shl && kind != LShr && kind != AShr) || right.ult(left.getBitWidth());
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
[[gnu::always_inline]] inline Flags BrokenFlags(BinaryKind kind, const Integer &left,
                                                const Integer &right, const Integer &result) {
  using enum BinaryKind;
  const auto wraps = [](bool asUnsigned, bool asSigned) {
    return (asUnsigned ? flag::NoUnsignedWrap : 0) | (asSigned ? flag::NoSignedWrap : 0);
  };
  const bool signsAgree = left.isNegative() == right.isNegative();
  const bool signFlips = left.isNegative() != result.isNegative();
  switch (kind) {
  case Add: return wraps(result.ult(left), signsAgree && signFlips);
  case Sub: return wraps(left.ult(right), !signsAgree && signFlips);
  case Mul: {
    bool asUnsigned = false;
    bool asSigned = false;
    (void)left.umul_ov(right, asUnsigned);
    (void)left.smul_ov(right, asSigned);
    return wraps(asUnsigned, asSigned);
  }
  case Shl: return wraps(result.lshr(right) != left, result.ashr(right) != left);
  case UDiv:
  case SDiv: return result * right != left ? flag::Exact : 0;
  case LShr:
  case AShr: return result.shl(right) != left ? flag::Exact : 0;
  case Or: return (left & right).isZero() ? 0 : flag::Disjoint;
  default: return 0;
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
unsigned Order(Relation relation, const Integer &left, const Integer &right) {
  const bool isLess = IsSigned(relation) ? left.slt(right) : left.ult(right);
  return left == right ? outcome::Equal : (isLess ? outcome::Less : outcome::Greater);
}

template <class Integer>
Flags BrokenFlagsOfOrder(const Integer &left, const Integer &right) {
  return left.isNegative() != right.isNegative() ? flag::SameSign : 0;
}

template <class Number>
unsigned OrderFloats(const Number &left, const Number &right) {
  if (left == right)
    return outcome::Equal;
  return left < right ? outcome::Less : (left > right ? outcome::Greater : outcome::Unordered);
}

/// A truncation or an extension.
template <class Integer>
Integer Resize(CastKind kind, const Integer &value, uint32_t width) {
  if (kind == CastKind::Trunc)
    return value.trunc(width);
  return kind == CastKind::ZExt ? value.zext(width) : value.sext(width);
}

template <class Integer>
Flags BrokenFlags(CastKind kind, const Integer &value, const Integer &result) {
  if (kind != CastKind::Trunc)
    return value.isNegative() ? flag::NonNegative : 0;
  return (result.zext(value.getBitWidth()) != value ? flag::NoUnsignedWrap : 0) |
         (result.sext(value.getBitWidth()) != value ? flag::NoSignedWrap : 0);
}

/// The flags that make an operation poison if it takes or gives this number.
inline Flags BrokenFlags(const APFloat &number) {
  return (number.isNaN() ? flag::NoNaNs : 0) | (number.isInfinity() ? flag::NoInfinities : 0);
}

/// Whether every target computes with this number as `APFloat` does. Targets differ in the bits of
/// a NaN, may flush denormals, and round double-doubles in their own way.
inline bool IsPortable(const APFloat &number) {
  return !number.isNaN() && !number.isDenormal() &&
         &number.getSemantics() != &APFloat::PPCDoubleDouble();
}

} // namespace jlm::llvm::meaning
