#pragma once

#include "transforms/vectorize/AccessOrder.hpp"
#include "transforms/vectorize/EarlyExits.hpp"

namespace jlm::transforms::vectors {

/// All that is known of a loop before a plan is made for it.
struct Subject {
  const LoopBody &body;
  const CarriedValues &carried;
  const Target &target;
  /// What the nest's addresses rest on, beyond what it knows itself.
  Assumptions assumptions;
  AccessGroups groups;
  EarlyExits exits;
  AccessOrder order;

  /// Whether the scalar loop must run the last iteration.
  bool LeavesLastIteration() const {
    return groups.ReadsAhead() || !body.nest().repeat_arms().empty();
  }
};

} // namespace jlm::transforms::vectors
