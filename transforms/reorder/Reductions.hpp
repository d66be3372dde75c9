#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

/// Finds the loop values of a nest that only gather terms, in a way that allows any order.
class Reductions {
public:
  explicit Reductions(const Nest &nest);

  /// The value, and those of inner loops that it passes through, of which the last takes the terms.
  /// Empty if it is no reduction.
  std::vector<rvsdg::LoopValue> ChainFrom(const rvsdg::LoopValue &value) const;

private:
  void CountUses(const Region &region);
  bool Gathers(const Node &node, const Output &accumulator) const;

  const Nest &nest_;
  /// Routing does not count, nor do the arms that guards pass over.
  ::llvm::DenseMap<const Output *, size_t> numUses_;
};

} // namespace jlm::transforms
