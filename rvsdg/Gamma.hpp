#pragma once

/// \file
/// The node for a choice.

#include "rvsdg/Region.hpp"
#include "rvsdg/Selector.hpp"

namespace jlm::rvsdg {

/// The operation of a gamma, which holds its selector.
class GammaOperation final : public Declared<GammaOperation, BranchOperation> {
public:
  explicit GammaOperation(Selector selector) : Declared(std::move(selector)) {}

  std::string debug_string() const override { return "gamma"; }
  auto Key() const { return selector().Key(); }

private:
  friend class GammaNode;
};

/// A choice: the predicate selects the one arm that runs.
///
/// Input 0 is the predicate. Every other input feeds one argument of one arm, so a value costs
/// ports only in the arms that use it. Output `i` is result `i` of the arm that ran.
class GammaNode final : public StructuralNode {
public:
  /// A gamma with empty arms and no outputs, in the region of the predicate.
  static GammaNode &Create(Output &predicate, const Selector &selector);

  static bool IsKind(NodeKind kind) { return kind == NodeKind::Gamma; }
  const Selector &selector() const {
    return static_cast<const GammaOperation &>(operation()).selector();
  }
  Input &predicate() const { return input(0); }
  std::span<Region> arms() const { return subregions(); }
  Region &arm(size_t index) const { return subregions()[index]; }

  /// Branches on something else, to the same arms.
  void SetPredicate(Output &predicate, const Selector &selector);

  /// Makes `origin` available in `arm`.
  Argument &AddEntry(Region &arm, Output &origin) { return StructuralNode::AddEntry(arm, origin); }
  /// Adds an output from one value of each arm.
  Output &AddExit(OutputSpan values);
  /// Adds an output whose results the caller connects later.
  Output &AddExit(const Type &type);
  /// Drops the chosen outputs, with their results. They must have no users.
  void RemoveExitsIf(const std::function<bool(Output &)> &isChosen);

private:
  friend class StructuralNode;
  GammaNode(const Operation &operation, Region &region)
      : StructuralNode(NodeKind::Gamma, operation, region) {}
};

} // namespace jlm::rvsdg
