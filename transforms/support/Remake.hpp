#pragma once

// New nodes that take over the work of an old one, and so keep its annotations.

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The same operation on other operands, perhaps in another region.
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
