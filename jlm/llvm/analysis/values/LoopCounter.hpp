#pragma once

/// \file
/// Induction variables with a constant step.

#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// \cond internal
/// The way that an iteration takes if another one follows. In a loop with several exits that leads
/// through nested gammas, of which all other arms leave the loop.
class RepeatPath {
public:
  explicit RepeatPath(const rvsdg::ThetaNode &theta);

  /// Comparisons that hold on this way.
  std::span<const Comparison> conditions() const { return conditions_; }

  /// The arms that it takes, from the outermost.
  std::span<Region *const> arms() const { return arms_; }
  /// The comparison that holds exactly when the loop repeats, if one test decides that.
  std::optional<Comparison> OnlyCondition() const;
  /// For a loop that has such a test: where a result of the body comes from when it fails.
  Output &TraceExit(const Input &result) const;
  /// Where a result of the body comes from on this way.
  Output &Trace(const Input &result) const;
  /// Brings a value from the body or one of the arms to the body. On other ways it is poison.
  Output &CarryOut(Output &value) const;

private:
  /// From the outermost. Empty if the loop has nothing but a test at its end.
  ::llvm::SmallVector<Region *, 4> arms_;
  ::llvm::SmallVector<Comparison, 4> conditions_;
  /// Whether the last of the arms is sure to repeat.
  bool endsInConstant_ = false;
};
/// \endcond

/// An integer or a pointer that grows by a constant from each iteration to the next.
struct LoopCounter {
  /// For the loop value with that index.
  static std::optional<LoopCounter> Of(const rvsdg::ThetaNode &theta, size_t index);
  /// The counter that the value is at the start of an iteration.
  static std::optional<LoopCounter> At(Output &value);

  Output &start() const { return value.input.origin(); }
  /// Whether its step gives poison where it would wrap, in that reading of its bits.
  bool NeverWraps(bool isSigned) const;

  rvsdg::LoopValue value;
  /// Its value after the step.
  Output &next;
  /// For a pointer, in bytes.
  APInt step;
};

} // namespace jlm::llvm
