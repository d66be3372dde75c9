#pragma once

/// \file
/// Known bits and ranges of integers.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

#include <llvm/IR/ConstantRange.h>
#include <llvm/Support/KnownBits.h>

namespace jlm::llvm {

/// What is known of an integer that is not poison: a range and some bits, each refined by the
/// other.
class IntegerFacts {
public:
  IntegerFacts(::llvm::ConstantRange range, ::llvm::KnownBits bits);
  static IntegerFacts Unknown(uint32_t width);
  /// Those of a value that is poison, or is never computed.
  static IntegerFacts Impossible(uint32_t width);
  static IntegerFacts Exactly(const APInt &value);

  /// How many values a question looks at, unless it says otherwise.
  static constexpr size_t UsualBudget = 20;
  /// What holds of an integer value whenever its own region runs: by how it is computed, through
  /// gammas and thetas too, by attributes and metadata, and by the conditions of the arms around
  /// it. It is never `Impossible`.
  static IntegerFacts Of(Output &value, size_t budget = UsualBudget) {
    return In(value.region(), value, budget);
  }
  /// The same whenever `region` runs, which is the value's own or lies below it.
  static IntegerFacts In(const Region &region, Output &value, size_t budget = UsualBudget);

  const ::llvm::ConstantRange &range() const { return range_; }
  const ::llvm::KnownBits &bits() const { return bits_; }
  uint32_t width() const { return bits_.getBitWidth(); }
  bool IsImpossible() const { return range_.isEmptySet(); }
  bool IsNonNegative() const { return bits_.isNonNegative(); }
  bool Allows(const APInt &value) const;

  APInt UnsignedMin() const;
  APInt UnsignedMax() const;
  APInt SignedMin() const;
  APInt SignedMax() const;

  /// For a value that has these facts or the others.
  IntegerFacts Or(const IntegerFacts &other) const;
  /// For one that has both.
  IntegerFacts And(const IntegerFacts &other) const;
  /// For one that has these, and stands in that relation to one with the facts `limit`.
  IntegerFacts Given(Relation relation, const IntegerFacts &limit) const;

  // Those of a result, where these are the first operand's.
  IntegerFacts After(BinaryKind kind, const IntegerFacts &right, Flags flags) const;
  /// The kind is `Trunc`, `ZExt` or `SExt`.
  IntegerFacts After(CastKind kind, uint32_t toWidth) const;
  /// With `right` as the intrinsic's second operand, if that is a number.
  IntegerFacts After(Builtin intrinsic, const IntegerFacts &right) const;

  /// Such as "0..252, low bits 00". Empty if nothing is known.
  std::string ToString() const;
  /// \cond internal
  /// The first part of that; empty if the range is full.
  std::string RangeToString() const;
  /// Its lowest bits, such as "1??0".
  std::string BitsToString(uint32_t count) const;
  /// \endcond

private:
  ::llvm::ConstantRange range_;
  ::llvm::KnownBits bits_;
};

} // namespace jlm::llvm
