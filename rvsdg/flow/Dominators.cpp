#include "rvsdg/flow/Dominators.hpp"

#include <utility>

namespace jlm::rvsdg {
namespace {

Vertices ImmediateDominators(const Digraph &graph, const Vertices &order) {
  std::vector<uint32_t> rank(graph.size());
  for (size_t i = 0; i < order.size(); ++i)
    rank[order[i]] = i;
  const Digraph predecessors = graph.Reversed(order);

  Vertices parent(graph.size(), NoVertex);
  parent[0] = 0;
  // A join of many climbs no part of the tree twice: what it has passed lies below `a` already.
  std::vector<size_t> passedBy(graph.size());
  size_t join = 0;
  const auto commonAncestor = [&](Vertex a, Vertex b) {
    while (a != b && passedBy[b] != join) {
      Vertex &deeper = rank[a] > rank[b] ? a : b;
      passedBy[deeper] = join;
      deeper = parent[deeper];
    }
    return a;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Vertex vertex : std::span(order).subspan(1)) {
      Vertex dominator = NoVertex;
      ++join;
      for (const Vertex predecessor : predecessors.successors(vertex)) {
        if (parent[predecessor] != NoVertex)
          dominator = dominator == NoVertex ? predecessor : commonAncestor(dominator, predecessor);
      }
      changed |= std::exchange(parent[vertex], dominator) != dominator;
    }
  }
  return parent;
}

} // namespace

Dominators::Dominators(const Digraph &graph) : preorder_(graph.size()), subtreeSize_(graph.size()) {
  const Vertices order = ReversePostorder(graph);
  const Vertices parent = ImmediateDominators(graph, order);
  for (size_t i = order.size(); i-- > 0;) {
    ++subtreeSize_[order[i]];
    if (i > 0)
      subtreeSize_[parent[order[i]]] += subtreeSize_[order[i]];
  }
  std::vector<uint32_t> nextFree(graph.size(), 1);
  for (const Vertex vertex : std::span(order).subspan(1)) {
    preorder_[vertex] = nextFree[parent[vertex]];
    nextFree[parent[vertex]] += subtreeSize_[vertex];
    nextFree[vertex] = preorder_[vertex] + 1;
  }
}

} // namespace jlm::rvsdg
