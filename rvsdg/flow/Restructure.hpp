#pragma once

// Gives any control-flow graph a nested structure, without copying a block.
//
// One helper variable, "next", steers everything: each edge sets it to the edge's target. A block
// that only one branch leads to stands inside that branch's arm. Any other block follows once all
// edges into it have been placed, under a test of "next" unless nothing else can be under way.

#include "rvsdg/flow/LoopForest.hpp"

namespace jlm::rvsdg {

/// Chains of early exits nest without bound. Past this depth within one loop body, the chain goes
/// on under a guard at the body's top level.
constexpr size_t MaxBranchDepth = 32;

struct Step;
using Steps = std::vector<Step>;

struct Arm {
  /// In a dispatch, the values of "next" that lead here; empty for the arm that takes all others.
  Vertices targets;
  Steps steps;
};

struct Step {
  enum class Kind : uint8_t {
    /// Run the code of `block`.
    Block,
    /// Take the edge from `block` to `target`, and set "next" to `target`.
    Edge,
    /// Choose an arm as `block` does: one arm for each of its successors.
    Branch,
    /// Choose an arm by "next".
    Dispatch,
    /// Run the one arm, again and again while "next" is a header of the loop around `block`.
    Loop,
  };
  Kind kind;
  Vertex block = NoVertex;
  Vertex target = NoVertex;
  std::vector<Arm> arms = {};
};

/// The successors of each block must be distinct. Edges to `exit` leave the function, and `exit`
/// itself gets no step. Any other block without successors does not return.
Steps Restructure(const Digraph &graph, const LoopForest &loops, Vertex exit);

} // namespace jlm::rvsdg
