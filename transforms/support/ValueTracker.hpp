#pragma once

#include "rvsdg/flow/StructuredBuilder.hpp"
#include "transforms/Pass.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace jlm::transforms {

/// Goes through a finished graph in the order in which it runs, so that a pass can read and write
/// variables at chosen nodes, and get the ports that carry them.
class ValueTracker {
public:
  explicit ValueTracker(Region &region) : region_(region), builder_(region) {}

  rvsdg::StructuredBuilder &builder() { return builder_; }

  /// Has `action` called when the walk gets to the node. New nodes then go before that node.
  void At(Node &node, std::function<void()> action);

  /// Walks the whole region, or only one structural node of it. `atEnd` may read the last values.
  void Run(const std::function<void()> &atEnd = nullptr);
  void RunIn(rvsdg::StructuralNode &node, const std::function<void()> &atEnd);

private:
  void Visit(Node &node);

  Region &region_;
  rvsdg::StructuredBuilder builder_;
  ::llvm::DenseMap<Node *, std::function<void()>> actions_;
  ::llvm::DenseSet<Node *> holdsActions_;
};

} // namespace jlm::transforms
