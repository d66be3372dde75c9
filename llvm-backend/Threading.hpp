#pragma once

// The second step of lowering a lambda: the control-flow graph that is emitted.
//
// Each edge is followed through the outline for as long as it meets no code, and only branches
// whose predicate was assigned a constant on the way. That turns helper predicates back into direct
// jumps.

#include "llvm-backend/Outline.hpp"

namespace jlm::backend {

/// A variable's value, traced back along an edge.
struct Traced {
  /// Canonical. Unless an invoke assigned it, it is to be looked up at the edge's source.
  Output *value;
  /// `Return` or `Unwind` if the invoke that owns `value` assigned it.
  Transfer::Kind byInvoke = Transfer::Kind::None;
};

class ThreadedFlow {
public:
  using EdgeId = uint32_t;
  using Path = std::span<const Outline::Edge *const>;

  struct Edge {
    Vertex source;
    Vertex target;
    /// The edges of the outline that it stands for.
    std::vector<const Outline::Edge *> path;
    /// How many of the terminator's successors it is; a switch's cases may share an edge.
    uint32_t multiplicity = 1;
  };

  /// The first blocks are those of the outline. The others have no code, and one edge.
  struct Block {
    /// One for each successor of LLVM's terminator, in LLVM's order.
    ir::SmallVector<EdgeId, 2> successors;
    ir::SmallVector<EdgeId, 2> incoming;
    /// For a landing pad, one of the invokes that unwind to it.
    const Node *padFor = nullptr;
  };

  explicit ThreadedFlow(const Outline &outline);

  const std::vector<Block> &blocks() const { return blocks_; }
  const Edge &edge(EdgeId id) const { return edges_[id]; }
  const rvsdg::Digraph &graph() const { return graph_; }
  bool IsFromOutline(Vertex block) const { return block < outline_.blocks().size(); }
  /// The theta that the edge repeats, or null.
  static const Node *RepeatedLoop(const Edge &edge);

  /// What a canonical value is at the end of the path.
  static Traced Trace(Output &value, Path path);

private:
  void AddEdgesOf(Vertex block);
  EdgeId AddEdge(Vertex source, const Outline::Edge &first);
  const Outline::Edge *KnownExit(const Outline::Block &block, Path path) const;
  void SplitAmbiguousEdges(Vertex block);
  void LeadToLandingPad(EdgeId unwind, const Node &invoke);
  Vertex InsertBlockBefore(Vertex target);

  const Outline &outline_;
  std::vector<Block> blocks_;
  std::vector<Edge> edges_;
  rvsdg::Digraph graph_;
  /// The landing pads in front of each block.
  std::unordered_map<Vertex, rvsdg::Vertices> pads_;
};

} // namespace jlm::backend
