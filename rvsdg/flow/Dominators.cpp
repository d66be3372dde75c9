#include "rvsdg/flow/Dominators.hpp"

#include <utility>

namespace jlm::rvsdg {
namespace {

Vertices ImmediateDominators(const Digraph &graph, const Vertices &order) {
  std::vector<uint32_t> rank(graph.size());
  for (size_t i = 0; i < order.size(); ++i)
    rank[order[i]] = i;
  // With the deepest predecessor first, a join of many climbs the tree only once.
  const Digraph predecessors = graph.Reversed(Vertices(order.rbegin(), order.rend()));

  Vertices parent(graph.size(), NoVertex);
  parent[0] = 0;
  const auto commonAncestor = [&](Vertex a, Vertex b) {
    while (a != b) {
      Vertex &deeper = rank[a] > rank[b] ? a : b;
      deeper = parent[deeper];
    }
    return a;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Vertex vertex : std::span(order).subspan(1)) {
      Vertex dominator = NoVertex;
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
