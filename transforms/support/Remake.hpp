#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

// New nodes that take over the work of an old one, and so keep its annotations.

/// The same operation on operands in any region, where new nodes go there.
inline SimpleNode &Remake(const SimpleNode &node, Region &region, const Outputs &operands) {
  SimpleNode &copy = SimpleNode::Create(region, node.operation(), operands);
  copy.annotations = node.annotations;
  return copy;
}

/// Another operation, directly before the node.
inline SimpleNode &RemakeAs(Node &node, const rvsdg::SimpleOperation &operation,
                            const Outputs &operands) {
  const rvsdg::InsertBefore position(node);
  SimpleNode &variant = SimpleNode::Create(node.region(), operation, operands);
  variant.annotations = node.annotations;
  return variant;
}

} // namespace jlm::transforms
