#pragma once

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// A loop value that grows by a constant in each iteration.
struct LoopCounter {
  static std::optional<LoopCounter> Of(const rvsdg::ThetaNode &theta, size_t index);

  rvsdg::LoopValue value;
  const APInt &step;
};

/// How often the body runs, if that is known and at most `limit`.
std::optional<size_t> TripCount(const rvsdg::ThetaNode &theta, size_t limit);

/// Where a counter that cannot wrap is extended in the body, as an array index is, counts in the
/// wider type, and truncates that for the other users.
void WidenCounters(PassContext &context);

} // namespace jlm::transforms
