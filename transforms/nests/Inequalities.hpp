#pragma once

// Systems of linear inequalities over the integers. Each monomial counts as an unknown of its own.

#include "jlm/llvm/analysis/loops/Polynomial.hpp"

#include <vector>

namespace jlm::transforms {

using llvm::Indeterminate;
using llvm::Polynomial;

/// The points at which none of these is negative.
using Constraints = std::vector<Polynomial>;

inline Constraints Joined(Constraints some, const Constraints &more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

/// From `least` to `most`, where the extremes of the type mean no bound.
struct Interval {
  static constexpr int64_t NoLeast = INT64_MIN;
  static constexpr int64_t NoMost = INT64_MAX;

  int64_t least = NoLeast;
  int64_t most = NoMost;

  bool Contains(int64_t value) const { return least <= value && value <= most; }
  bool IsZero() const { return least == 0 && most == 0; }
  bool operator==(const Interval &) const = default;
};

/// Only false is certain.
bool MayHaveSolution(const Constraints &constraints);
/// Whether the value is negative at no solution. Only true is certain.
bool Implies(Constraints constraints, const Polynomial &nonNegative);
/// Holds the value at every solution; nothing if there are none.
std::optional<Interval> IntervalOf(Constraints constraints, const Polynomial &value);
/// Without those that follow from the others and from what is known. The last go first.
Constraints Simplified(Constraints constraints, const Constraints &known = {});
/// What the solutions meet without the variable. If its coefficients are 1 and -1, no other points
/// do.
Constraints Eliminated(const Constraints &constraints, Indeterminate variable);

} // namespace jlm::transforms
