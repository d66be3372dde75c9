#pragma once

#include "rvsdg/flow/Digraph.hpp"

namespace jlm::rvsdg {

/// Answers in constant time whether every path from vertex 0 to one vertex passes another.
///
/// This is the algorithm of Cooper, Harvey and Kennedy. Boost's recurses as deep as the graph.
class Dominators {
public:
  explicit Dominators(const Digraph &graph);

  /// A vertex dominates itself. False if either is unreachable.
  bool Dominates(Vertex a, Vertex b) const {
    return subtreeSize_[b] > 0 && preorder_[b] - preorder_[a] < subtreeSize_[a];
  }

  size_t NumReached() const { return subtreeSize_[0]; }
  /// The position of a reached vertex in the dominator tree, whose children are in reverse
  /// postorder.
  uint32_t PreorderOf(Vertex vertex) const { return preorder_[vertex]; }

private:
  std::vector<uint32_t> preorder_;
  std::vector<uint32_t> subtreeSize_;
};

} // namespace jlm::rvsdg
