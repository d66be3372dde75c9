#pragma once

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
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
  static LaneOperation Select() { return {Family::Select, 0}; }
  static LaneOperation Freeze() { return {Family::Freeze, 0}; }
  /// A pointer and a number of bytes.
  static LaneOperation Offset();
  /// By its name without prefix and types, such as "smin".
  static LaneOperation Intrinsic(std::string_view name);

  /// The minimum or maximum that keeps what stands in that order to the other.
  static LaneOperation Keeping(Relation order);

  /// Those of a node with this operation. A call's callee and flag are not among them.
  Outputs OperandsOf(const Node &node) const;

  bool IsAddress() const { return family_ == Family::Address; }

  /// An integer division or remainder.
  bool MayTrap() const;
  /// Whether the first two operands may be swapped.
  bool IsCommutative() const;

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
  static std::optional<LaneOperation> OfAnyType(const Node *node);
  bool IsFunnelShift() const;
  /// For all but an intrinsic.
  std::unique_ptr<rvsdg::SimpleOperation> Instantiate(const Type &result,
                                                      const Types &operands) const;

  Family family_;
  uint32_t variant_;
  /// What an address computation counts in.
  const Type *element_;
  /// What `is.fpclass` asks for.
  uint32_t classes_ = 0;
};

/// What the target may make use of in a scalar operand.
OperandKind KindOfScalar(Output &operand);

/// What the node costs as it stands.
Cost ScalarCost(const Target &target, Node &node);

} // namespace jlm::transforms::vectors
