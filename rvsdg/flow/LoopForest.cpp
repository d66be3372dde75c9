#include "rvsdg/flow/LoopForest.hpp"

#include <algorithm>

namespace jlm::rvsdg {

LoopForest::LoopForest(const Digraph &graph)
    : graph_(graph), loopOf_(graph.size()), isHeader_(graph.size()), rank_(graph.size()),
      localIndex_(graph.size()) {
  const Vertices order = ReversePostorder(graph);
  predecessors_ = graph.Reversed(order);
  for (size_t i = 0; i < order.size(); ++i)
    rank_[order[i]] = i;
  FindLoops(order, nullptr, 1);
}

void LoopForest::FindLoops(const Vertices &vertices, const Loop *parent, size_t depth) {
  for (size_t i = 0; i < vertices.size(); ++i)
    localIndex_[vertices[i]] = i;
  Digraph body;
  bool hasCycle = false;
  for (const Vertex vertex : vertices) {
    body.AddVertex();
    for (const Vertex successor : graph_.successors(vertex)) {
      if (loopOf_[successor] != parent || isHeader_[successor])
        continue;
      body.AddEdge(localIndex_[successor]);
      hasCycle = hasCycle || rank_[successor] <= rank_[vertex];
    }
  }
  if (!hasCycle)
    return;
  for (Vertices &component : StronglyConnectedComponents(body)) {
    if (!IsCyclic(body, component))
      continue;
    for (Vertex &member : component)
      member = vertices[member];
    AddLoop(component, parent, depth);
  }
}

void LoopForest::AddLoop(const Vertices &vertices, const Loop *parent, size_t depth) {
  Loop &loop = loops_.emplace_back();
  loop.parent = parent;
  for (const Vertex vertex : vertices)
    loopOf_[vertex] = &loop;
  const auto isInside = [&](Vertex vertex) { return loopOf_[vertex] == &loop; };

  for (const Vertex vertex : vertices) {
    loop.hasExit = loop.hasExit || !std::ranges::all_of(graph_.successors(vertex), isInside);
    const auto sources = predecessors_.successors(vertex);
    const size_t numEntryEdges = sources.size() - std::ranges::count_if(sources, isInside);
    const auto goesBack = [&](Vertex source) { return rank_[source] >= rank_[vertex]; };
    if (numEntryEdges == 0 && (depth < MaxDepth || std::ranges::none_of(sources, goesBack)))
      continue;
    isHeader_[vertex] = true;
    loop.headers.push_back(vertex);
    loop.numEntryEdges += numEntryEdges;
    loop.isFlattened = loop.isFlattened || numEntryEdges == 0;
    std::ranges::copy_if(sources, std::back_inserter(loop.latches), isInside);
  }
  std::ranges::sort(loop.headers);
  FindLoops(vertices, &loop, depth + 1);
}

} // namespace jlm::rvsdg
