#pragma once

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/cost/OperandKinds.hpp"
#include "jlm/llvm/analysis/loops/Reduction.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "transforms/vectorize/Vectors.hpp"

namespace jlm::transforms::vectors {

/// An operation without its types, so that it can be made for scalars, for vectors of any width,
/// and for narrower integers. On a vector it works on each lane alone.
class LaneOperation {
public:
  /// Nothing unless the node has such an operation, on types that lanes can hold.
  static std::optional<LaneOperation> Of(const Node *node);
  LaneOperation(BinaryKind kind) : LaneOperation(Family::Binary, static_cast<uint32_t>(kind)) {}
  LaneOperation(CastKind kind) : LaneOperation(Family::Cast, static_cast<uint32_t>(kind)) {}
  LaneOperation(Relation relation)
      : LaneOperation(Family::Compare, static_cast<uint32_t>(relation)) {}
  LaneOperation(Builtin intrinsic) : LaneOperation(InfoOf(intrinsic)) {}
  LaneOperation(const Combiner &combiner);
  static LaneOperation Select() { return {Family::Select, 0}; }
  static LaneOperation Freeze() { return {Family::Freeze, 0}; }
  /// A pointer and a number of bytes.
  static LaneOperation Offset();

  /// Those of a node with this operation. A call's callee and flag are not among them.
  Outputs OperandsOf(const Node &node) const;

  bool IsAddress() const { return family_ == Family::Address; }

  /// An integer division or remainder.
  bool MayTrap() const;
  /// Whether the first two operands may be swapped.
  bool IsCommutative() const;
  /// For one that is associative.
  Combiner AsCombiner() const;

  Output &Create(const Type &result, Outputs operands,
                 const rvsdg::Annotations &annotations = {}) const;
  /// `right` describes the last operand.
  Cost CostOn(const Target &target, const Type &result, const Types &operands,
              OperandKind right = OperandKind::Any) const;
  std::string name() const;

  bool operator==(const LaneOperation &) const = default;

private:
  enum class Family : uint8_t { Binary, Cast, Compare, Select, Negate, Freeze, Address, Intrinsic };

  LaneOperation(Family family, uint32_t variant, const Type *element = nullptr)
      : family_(family), variant_(variant), element_(element) {}
  explicit LaneOperation(const OperationInfo &intrinsic)
      : family_(Family::Intrinsic), variant_(0), element_(nullptr), intrinsic_(&intrinsic) {}

  static std::optional<LaneOperation> OfAnyType(const Node *node);
  bool IsFunnelShift() const;
  /// It gives a truth value, and its last argument is a constant set of classes.
  bool Classifies() const { return intrinsic_ && intrinsic_->builtin == Builtin::IsFloatClass; }
  /// For all but an intrinsic.
  std::unique_ptr<rvsdg::SimpleOperation> Instantiate(const Type &result,
                                                      const Types &operands) const;

  Family family_;
  uint32_t variant_;
  /// What an address computation counts in.
  const Type *element_;
  const OperationInfo *intrinsic_ = nullptr;
  /// What `is.fpclass` asks for.
  uint32_t classes_ = 0;
};

} // namespace jlm::transforms::vectors
