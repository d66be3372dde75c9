#pragma once

#include "rvsdg/flow/Digraph.hpp"

#include <deque>

namespace jlm::rvsdg {

/// A strongly connected part of a control-flow graph. It becomes one theta.
struct Loop {
  const Loop *parent = nullptr;
  /// Where an iteration can start. An edge from inside to a header repeats the loop.
  Vertices headers;
  /// The sources of those edges, once for each edge.
  Vertices latches;
  size_t numEntryEdges = 0;
  bool hasExit = false;
  /// It also stands for the loops inside it, so even a value that is assigned once may be read in a
  /// later iteration.
  bool isFlattened = false;
};

/// The loops of a control-flow graph whose entry, vertex 0, has no predecessor. A loop with several
/// entries has several headers.
class LoopForest {
public:
  /// Every level costs ports for each value that crosses it, and a `goto` state machine nests as
  /// deep as it has states. The loop at this depth is flattened.
  static constexpr size_t MaxDepth = 32;

  explicit LoopForest(const Digraph &graph);

  /// The innermost loop around the vertex, or null.
  const Loop *LoopOf(Vertex vertex) const { return loopOf_[vertex]; }
  bool IsHeader(Vertex vertex) const { return isHeader_[vertex]; }
  size_t NumPredecessors(Vertex vertex) const { return predecessors_.successors(vertex).size(); }

private:
  void FindLoops(const Vertices &vertices, const Loop *parent, size_t depth);
  void AddLoop(const Vertices &vertices, const Loop *parent, size_t depth);

  const Digraph &graph_;
  Digraph predecessors_;
  std::deque<Loop> loops_;
  std::vector<const Loop *> loopOf_;
  std::vector<bool> isHeader_;
  std::vector<uint32_t> rank_;
  Vertices localIndex_;
};

} // namespace jlm::rvsdg
