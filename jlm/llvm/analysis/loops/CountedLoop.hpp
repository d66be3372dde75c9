#pragma once

/// \file
/// Trip counts.

#include "jlm/llvm/analysis/values/LoopCounter.hpp"

namespace jlm::llvm {

/// A loop that repeats only while a counter stands in some relation to an invariant bound.
class CountedLoop {
public:
  /// For a loop whose only exit is that test.
  static std::optional<CountedLoop> Of(const rvsdg::ThetaNode &theta);
  /// \cond internal
  /// As if the loop had no other exit than one where that condition of its `RepeatPath` fails.
  static std::optional<CountedLoop> From(const rvsdg::ThetaNode &theta,
                                         const Comparison &condition);
  /// \endcond
  /// Whether some exit has such a test, with a known count.
  static bool Ends(const rvsdg::ThetaNode &theta);
  /// How often the body runs at most, if some exit makes that a constant up to `limit`.
  static std::optional<size_t> MostTrips(const rvsdg::ThetaNode &theta, size_t limit);

  const LoopCounter &counter() const { return counter_; }
  /// What holds between the counter and the bound while the loop repeats.
  Relation relation() const { return relation_; }
  /// Whether it tests the counter after its step.
  bool TestsNext() const { return testsNext_; }
  int64_t CounterBits() const { return counter_.step.getBitWidth(); }

  /// How often the body runs, found by stepping the counter up to `limit` times. That also works
  /// for one that wraps, and for addresses in one object.
  std::optional<size_t> SimulatedTripCount(size_t limit) const;

  /// The same by a formula, for a known count with a constant start and bound.
  std::optional<uint64_t> ConstantTripCount() const;

  /// Whether the counter cannot step over its bound and go round. The loop then ends, and
  /// `MakeRepeatCount` works.
  bool HasKnownCount() const;
  /// Computes, in the theta's region, one less than the trip count. That always fits the counter's
  /// width, as an unsigned number.
  Output &MakeRepeatCount() const;
  /// Computes the trip count there, modulo the size of the type.
  Output &MakeTripCount(const Type &type) const;

private:
  CountedLoop(LoopCounter counter, bool testsNext, Relation relation, Output &bound)
      : counter_(std::move(counter)), testsNext_(testsNext), relation_(relation), bound_(bound) {}

  bool NeverWraps() const;
  /// Whether a step from any value with which the loop repeats stays within the type.
  bool HasRoomPastBound() const;

  LoopCounter counter_;
  bool testsNext_;
  Relation relation_;
  Output &bound_;
};

} // namespace jlm::llvm
