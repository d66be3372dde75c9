#pragma once

#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// What a loop does to memory.
struct LoopEffects {
  /// Nothing if there is too much to compare each node with each other one.
  static std::optional<LoopEffects> Of(const rvsdg::ThetaNode &theta);

  /// The simple nodes that take a memory state, but for those that only pass it on, and those in
  /// arms from which control does not return.
  std::vector<Node *> nodes;
  /// There is such an arm.
  bool mayEndTheRun = false;
};

} // namespace jlm::transforms
