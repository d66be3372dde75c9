#pragma once

#include "jlm/llvm/analysis/loops/ScalarEvolution.hpp"
#include "transforms/nests/Inequalities.hpp"

namespace jlm::transforms {

/// A set of pairs: an iteration of one place in a nest, and an iteration of another. Polynomials
/// speak of the iteration numbers of either.
class IterationPairs {
public:
  /// All pairs from the two domains.
  IterationPairs(Constraints first, const Constraints &second);

  /// Keeps those in which the second value exceeds the first by so much.
  void Limit(const Polynomial &atFirst, const Polynomial &atSecond, Interval distance);
  /// Makes the first of each pair the second.
  void Swap() { isSwapped_ = !isSwapped_; }

  bool MayExist() const { return MayHaveSolution(constraints_); }
  /// By how much the second value exceeds the first; nothing if there are no pairs.
  std::optional<Interval> DistanceOf(const Polynomial &atFirst, const Polynomial &atSecond) const {
    return IntervalOf(constraints_, Difference(atFirst, atSecond));
  }

private:
  Polynomial Difference(const Polynomial &atFirst, const Polynomial &atSecond) const;

  Constraints constraints_;
  bool isSwapped_ = false;
};

} // namespace jlm::transforms
