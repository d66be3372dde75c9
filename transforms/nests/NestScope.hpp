#pragma once

#include "jlm/llvm/analysis/loops/ScalarEvolution.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

#include <llvm/ADT/DenseMap.h>

namespace jlm::transforms {

/// The part of the graph that a nest covers, and what stays the same while it runs.
///
/// A gamma around an inner loop is a *guard*. A nest describes only the runs in which each guard
/// takes its arm with the deepest loops, so every loop in it runs at least once. Nothing here looks
/// into the other arms.
class NestScope : public LoopScope {
public:
  /// The outermost loops, in the order in which they run.
  std::span<rvsdg::ThetaNode *const> roots() const { return roots_; }
  Region &region() const { return roots_[0]->region(); }
  /// The arms that the guards are taken to choose, in the order in which they run.
  std::span<Region *const> guards() const { return guards_; }
  /// For `Nest::OfRepeating`: the arms by which an iteration of the root stays in the loop.
  std::span<Region *const> repeat_arms() const { return repeatArms_; }
  /// Null unless the node is a guard, or has one of those.
  Region *TakenArm(const Node *gamma) const;

  bool Contains(const Output &value) const override;
  /// Where a value comes from, through routing and guards.
  Output &OriginOf(Output &value) const { return OriginOf(value, false); }
  /// The same through barriers too.
  Output &Trace(Output &value) const override { return Trace(value, false); }
  /// The same again, but only through the guards that always choose alike.
  Output &TraceInvariant(Output &value) const { return Trace(value, true); }
  Output &NextOf(const rvsdg::LoopValue &value) const override {
    return repeatArms_.empty() ? value.post.origin() : Trace(value.post.origin());
  }
  /// Whether the value is always the same, and `Prologue` can compute it before the nest. That
  /// includes the loads and divisions that the first iteration is sure to reach.
  bool IsInvariant(Output &value) const override;
  /// Whether the load may read what the store wrote, in any two iterations.
  bool MayFeed(Node &store, Node &load) const;

protected:
  std::vector<rvsdg::ThetaNode *> roots_;
  std::vector<Region *> guards_;
  std::vector<Region *> repeatArms_;
  std::vector<Node *> stores_;

private:
  Output &OriginOf(Output &value, bool onlyInvariantGuards) const;
  Output &Trace(Output &value, bool onlyInvariantGuards) const;
  bool GivesInvariant(Node &node) const;
  bool IsAlwaysReached(const Node &node) const;

  mutable ::llvm::DenseMap<const Node *, bool> isInvariant_;
};

} // namespace jlm::transforms
