#pragma once

/// \file
/// The node for a loop.

#include "rvsdg/Region.hpp"
#include "rvsdg/Selector.hpp"

namespace jlm::rvsdg {

/// The operation of a theta, which holds its selector.
class ThetaOperation final : public Declared<ThetaOperation, BranchOperation> {
public:
  explicit ThetaOperation(Selector selector) : Declared(std::move(selector)) {}

  std::string debug_string() const override { return "theta"; }
  auto Key() const { return selector().Key(); }

private:
  friend class ThetaNode;
};

/// The four ports of a value that a loop carries.
struct LoopValue {
  /// Its value before the loop.
  Input &input;
  /// Its value when an iteration starts.
  Argument &pre;
  /// Its value when an iteration ends.
  Input &post;
  /// Its value after the loop.
  Output &output;

  bool IsInvariant() const { return post.IsConnected() && &post.origin() == &pre; }
};

/// A loop that tests at its end, so the body runs at least once.
///
/// Result 0 of the body is the predicate. Loop value `i` has input, argument and output `i`, and
/// result `i + 1`.
class ThetaNode final : public StructuralNode {
public:
  /// The arms of a theta's selector. With `Selector::IfElse` it repeats while the predicate is 1.
  static constexpr uint32_t Repeat = 0;
  static constexpr uint32_t Exit = 1;

  /// The caller fills the body, then calls `SetPredicate`.
  static ThetaNode &Create(Region &region);

  static bool IsKind(NodeKind kind) { return kind == NodeKind::Theta; }
  const Selector &selector() const {
    return static_cast<const ThetaOperation &>(operation()).selector();
  }
  Region &body() const { return subregions()[0]; }
  Input &predicate() const { return body().result(0); }
  /// The predicate is a value of the body, and the selector has the arms `Repeat` and `Exit`.
  void SetPredicate(Output &predicate, const Selector &selector);

  size_t NumLoopValues() const { return noutputs(); }
  LoopValue loop_value(size_t index) const {
    return {input(index), body().argument(index), body().result(index + 1), output(index)};
  }

  /// Adds a loop value that is invariant until its `post` is changed.
  LoopValue AddLoopValue(Output &initial);
  /// Adds a loop value whose `input` and `post` the caller connects later.
  LoopValue AddLoopValue(const Type &type);
  /// Drops the chosen loop values. Only chosen ones may use them.
  void RemoveLoopValuesIf(const std::function<bool(const LoopValue &)> &isChosen);

private:
  friend class StructuralNode;
  ThetaNode(const Operation &operation, Region &region)
      : StructuralNode(NodeKind::Theta, operation, region) {}
};

} // namespace jlm::rvsdg
