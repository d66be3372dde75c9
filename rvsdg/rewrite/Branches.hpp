#pragma once

// Small steps on gammas and thetas that rules and passes share.

#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::rvsdg {

/// The arm that the selector takes, if the value comes straight from a constant that has one.
inline std::optional<uint32_t> ArmForConstant(const Output &value, const Selector &selector) {
  const SimpleOperation *constant = ConstantOperationOf(value);
  const auto number = constant ? constant->PredicateValue() : std::nullopt;
  return number ? selector.ArmFor(*number) : std::nullopt;
}

/// Both are for a gamma or a theta.
inline Output &PredicateOf(const Node &branch) {
  const GammaNode *gamma = As<GammaNode>(&branch);
  return (gamma ? gamma->predicate() : As<ThetaNode>(&branch)->predicate()).origin();
}
inline const Selector &SelectorOf(const Node &branch) {
  return static_cast<const BranchOperation &>(branch.operation()).selector();
}

/// For a theta whose predicate is a truth value.
inline bool RepeatsIfTrue(const ThetaNode &theta) {
  return theta.selector().ArmFor(1) == ThetaNode::Repeat;
}

inline void DiscardNotesIn(const StructuralNode &node) {
  for (Region &region : node.subregions()) {
    region.notes = {};
    for (Node &inner : region.nodes()) {
      inner.notes = {};
      if (const auto *structural = As<StructuralNode>(&inner))
        DiscardNotesIn(*structural);
    }
  }
}

/// For a node whose regions have been copied or moved out, as far as they run. The notes in any
/// other node that is removed stay behind, and say that their variables are no longer known.
inline void ReplaceByCopy(StructuralNode &node, OutputSpan results) {
  DiscardNotesIn(node);
  ReplaceNode(node, results);
}

/// For a theta that never repeats.
inline void ReplaceByBody(ThetaNode &theta) {
  const Outputs results = Dissolve(theta.body());
  ReplaceNode(theta, std::span(results).subspan(1));
}

/// Gives the theta an output for what a value of its body was in the last iteration.
inline Output &CarryOut(ThetaNode &theta, Output &value) {
  const InsertBefore position(theta);
  const LoopValue carried =
      theta.AddLoopValue(PoisonOperation::Create(theta.region(), value.type()));
  carried.post.SetOrigin(value);
  return carried.output;
}

} // namespace jlm::rvsdg
