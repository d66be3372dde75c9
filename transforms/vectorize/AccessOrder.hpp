#pragma once

#include "transforms/nests/Dependences.hpp"
#include "transforms/vectorize/LoopBody.hpp"

namespace jlm::transforms::vectors {

/// The order in which a vector loop makes the steps of the root. It only proposes: whether memory
/// allows the order is for `AssumptionsForLockstep` to say.
struct AccessOrder {
  static AccessOrder OfSource(const LoopBody &body);
  /// For a loop without inner loops. Each access comes after those that it depends on, also across
  /// iterations: in `a[i] = x; b[i] = a[i + 1];` the load comes first.
  static AccessOrder ByDependences(const LoopBody &body);

  std::vector<Node *> steps;
  /// The pairs that may alias and have changed places, each in the order of the source.
  std::vector<AccessPair> swapped = {};
};

} // namespace jlm::transforms::vectors
