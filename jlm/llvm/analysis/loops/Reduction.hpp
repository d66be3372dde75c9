#pragma once

/// \file
/// Reductions: values that gather terms, in a way that allows any order.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Theta.hpp"

namespace jlm::llvm {

class Target;

/// An operation whose operands may be combined in any order and grouping. For sums and products of
/// floating-point numbers, the nodes' flags must allow that.
class Combiner {
public:
  static std::optional<Combiner> For(BinaryKind kind);
  static std::optional<Combiner> For(const OperationInfo &intrinsic);
  /// The one that a node applies to an operand and something else, if its flags allow. A
  /// subtraction adds to its first operand, and a multiply-add to its last. A call's operands count
  /// from its first argument.
  static std::optional<Combiner> AppliedBy(const Node *node, size_t position);

  const OperationInfo &info() const { return *info_; }
  /// Nothing for an intrinsic.
  std::optional<BinaryKind> kind() const { return kind_; }
  /// Whether it does no harm to combine a value twice.
  bool IsIdempotent() const { return info_->Has(trait::Idempotent); }
  /// For one that is not idempotent: the scalar that changes nothing.
  Output &Identity(Region &region, const Type &type) const;
  /// Of a node's flags, those that still hold once its operands are grouped in another way.
  Flags KeptFlags(Flags flags) const;
  /// \cond internal
  /// Combines the lanes of a vector.
  Output &Reduce(Output &vector, Handle location) const;
  double ReductionCost(const Target &target, const VectorType &type) const;
  /// \endcond

  bool operator==(const Combiner &) const = default;

private:
  Combiner(const OperationInfo &info, std::optional<BinaryKind> kind) : info_(&info), kind_(kind) {}

  bool NeedsReassociation() const { return kind_ == BinaryKind::FAdd || kind_ == BinaryKind::FMul; }

  const OperationInfo *info_;
  std::optional<BinaryKind> kind_;
};

/// A loop value that each iteration combines with some terms, and that the loop uses for nothing
/// else. A select or a gamma may leave terms out.
struct Reduction {
  /// For the loop value with that index.
  static std::optional<Reduction> Of(const rvsdg::ThetaNode &theta, size_t index);

  Combiner combiner;
  /// The nodes that take the terms.
  std::vector<Node *> steps;
};

} // namespace jlm::llvm
