#pragma once

#include "rvsdg/flow/Digraph.hpp"

#include <algorithm>
#include <random>

namespace jlm::tests {

/// The successors of each vertex.
using Adjacency = std::vector<rvsdg::Vertices>;

inline rvsdg::Digraph ToDigraph(const Adjacency &adjacency) {
  rvsdg::Digraph graph;
  for (const rvsdg::Vertices &successors : adjacency)
    graph.AddVertex(successors);
  return graph;
}

/// A control-flow graph in which the first vertex reaches all but perhaps the last, its exit. The
/// edges go anywhere, so there are irreducible loops, endless ones and blocks that do not return.
inline Adjacency RandomFlow(size_t numBlocks, std::mt19937_64 &random) {
  Adjacency flow(numBlocks + 1);
  for (rvsdg::Vertex block = 1; block < numBlocks; ++block)
    flow[block - 1 - (random() % std::min(block, 3U))].push_back(block);
  for (size_t i = random() % (2 * numBlocks); i > 0; --i) {
    rvsdg::Vertices &successors = flow[random() % numBlocks];
    const rvsdg::Vertex target = 1 + (random() % numBlocks);
    if (std::ranges::count(successors, target) == 0)
      successors.push_back(target);
  }
  return flow;
}

} // namespace jlm::tests
