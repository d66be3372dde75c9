#pragma once

// How a loop's integers change from one iteration to the next.

#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// A loop value that grows by a constant in each iteration.
struct LoopCounter {
  static std::optional<LoopCounter> Of(const rvsdg::ThetaNode &theta, size_t index);
  /// The counter that the value is at the start of an iteration.
  static std::optional<LoopCounter> At(Output &value);

  rvsdg::LoopValue value;
  const APInt &step;
};

/// A loop that repeats while a counter stands in some relation to an invariant bound.
class CountedLoop {
public:
  static std::optional<CountedLoop> Of(const rvsdg::ThetaNode &theta);

  int64_t CounterBits() const { return counter_.step.getBitWidth(); }

  /// How often the body runs, if that is a constant of at most `limit`.
  std::optional<size_t> TripCount(size_t limit) const;

  /// Whether the counter cannot step over its bound. The loop then ends, and `MakeRepeatCount`
  /// works.
  bool HasKnownCount() const;
  /// Computes, in the theta's region, one less than the trip count. That always fits the counter's
  /// type, as an unsigned number.
  Output &MakeRepeatCount() const;
  /// Computes the trip count there, modulo the size of the type.
  Output &MakeTripCount(const Type &type) const;

private:
  CountedLoop(const LoopCounter &counter, bool testsNext, Relation relation, Output &bound)
      : counter_(counter), testsNext_(testsNext), relation_(relation), bound_(bound) {}

  LoopCounter counter_;
  /// It tests the counter after its step.
  bool testsNext_;
  Relation relation_;
  Output &bound_;
};

/// Takes `may-not-end` out of the loops that are known to end. If such a loop then only counts, its
/// results are computed directly, and the loop is dead.
void EvaluateLoops(PassContext &context);

/// Replaces a product of a counter and an invariant by a loop value that grows by additions.
void ReduceStrength(PassContext &context);

} // namespace jlm::transforms
