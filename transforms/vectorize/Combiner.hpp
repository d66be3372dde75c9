#pragma once

#include "transforms/vectorize/LaneOperation.hpp"

namespace jlm::transforms::vectors {

/// An operation whose operands may be combined in any order and grouping. For sums and products of
/// floating-point numbers, the nodes' flags must allow that.
class Combiner {
public:
  static std::optional<Combiner> For(const LaneOperation &operation);
  /// The one that a node applies to its operand `index` and something else, if its flags allow.
  /// A subtraction adds to its first operand, and a multiply-add to its last.
  static std::optional<Combiner> AppliedBy(const Node *node, size_t index);

  const LaneOperation &operation() const { return operation_; }
  /// Whether it does no harm to combine a value twice.
  bool IsIdempotent() const;
  /// For one that is not idempotent: the scalar that changes nothing.
  Output &Identity(Region &region, const Type &type) const;

  /// Combines the lanes of a vector.
  Output &Reduce(Output &vector, Handle location) const;
  Cost ReductionCost(const Target &target, const VectorType &type) const;

  /// Of a node's flags, those that still hold once its operands are grouped in another way.
  Flags KeptFlags(Flags flags) const;

  bool operator==(const Combiner &other) const { return operation_ == other.operation_; }

private:
  Combiner(LaneOperation operation, std::string_view reduction)
      : operation_(operation), reduction_(reduction) {}
  bool NeedsReassociation() const;

  LaneOperation operation_;
  /// What follows "llvm.vector.reduce.".
  std::string_view reduction_;
};

} // namespace jlm::transforms::vectors
