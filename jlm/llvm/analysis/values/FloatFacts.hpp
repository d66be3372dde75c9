#pragma once

/// \file
/// The classes that a floating-point number may be in: its sign, and whether it is finite or a NaN.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"

#include <llvm/ADT/FloatingPointMode.h>

namespace jlm::llvm {

/// What is known of a float that is not poison. It holds in every rounding mode, and also where the
/// processor takes denormal numbers for zeros.
struct FloatFacts {
  static constexpr auto BelowZero = static_cast<::llvm::FPClassTest>(
      unsigned{::llvm::fcNegInf} + ::llvm::fcNegNormal + ::llvm::fcNegSubnormal);
  static constexpr auto AboveZero = static_cast<::llvm::FPClassTest>(
      unsigned{::llvm::fcPosInf} + ::llvm::fcPosNormal + ::llvm::fcPosSubnormal);

  /// What holds of a float whenever its own region runs. It looks where `IntegerFacts::Of` does.
  static FloatFacts Of(Output &value, size_t budget = 12) {
    return In(value.region(), value, budget);
  }
  /// The same whenever `region` runs, which is the value's own or lies below it.
  static FloatFacts In(const Region &region, Output &value, size_t budget = 12);

  bool MayBe(::llvm::FPClassTest any) const { return (classes & any) != ::llvm::fcNone; }
  bool MayBeNaN() const { return MayBe(::llvm::fcNan); }
  /// Neither -0 nor a NaN is below zero.
  bool MayBeBelowZero() const { return MayBe(BelowZero); }
  bool MayBeAboveZero() const { return MayBe(AboveZero); }
  bool Allows(const APFloat &number) const { return MayBe(number.classify()); }

  /// For a value that has these facts or the others.
  FloatFacts Or(const FloatFacts &other) const { return {classes | other.classes}; }
  /// Those of a result, where these are the first operand's.
  FloatFacts After(BinaryKind kind, const FloatFacts &right) const;

  /// Such as "not below 0, no NaN". Empty if none of that is known.
  std::string ToString() const;
  bool operator==(const FloatFacts &) const = default;

  /// Those that it may be in.
  ::llvm::FPClassTest classes = ::llvm::fcAllFlags;
};

} // namespace jlm::llvm
