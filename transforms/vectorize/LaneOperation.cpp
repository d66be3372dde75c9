#include "transforms/vectorize/LaneOperation.hpp"

#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Elements.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Error.hpp"

namespace jlm::transforms::vectors {
std::optional<LaneOperation> LaneOperation::Of(const Node *node) {
  const auto operation = OfAnyType(node);
  const auto fitsLane = [](const Output *value) { return IsLaneType(value->type()); };
  return operation && fitsLane(&node->output(0)) &&
                 std::ranges::all_of(operation->OperandsOf(*node), fitsLane)
             ? operation
             : std::nullopt;
}

std::optional<LaneOperation> LaneOperation::OfAnyType(const Node *node) {
  if (const auto *binary = As<BinaryOperation>(node))
    return binary->kind();
  if (const auto *cast = As<CastOperation>(node))
    return cast->kind();
  if (const auto *compare = As<CompareOperation>(node))
    return compare->relation();
  if (const auto *address = As<GetElementPtrOperation>(node))
    return LaneOperation(Family::Address, 0, &address->element_type());
  if (As<SelectOperation>(node))
    return Select();
  if (As<NegateOperation>(node))
    return LaneOperation(Family::Negate, 0);
  if (As<FreezeOperation>(node))
    return Freeze();
  // Those that end up as calls to the C library gain nothing.
  const OperationInfo &info = InfoOf(node);
  if (!info.Has(trait::Intrinsic | trait::LaneWise) || info.cost == CostClass::Call ||
      !As<CallOperation>(node)->IsPure())
    return std::nullopt;
  LaneOperation operation(info);
  if (info.builtin == Builtin::IsFloatClass)
    operation.classes_ = IntegerValueOf(*node->Operands().back())->getZExtValue();
  return operation;
}

LaneOperation::LaneOperation(const Combiner &combiner)
    : LaneOperation(combiner.kind() ? LaneOperation(*combiner.kind())
                                    : LaneOperation(combiner.info())) {}

Combiner LaneOperation::AsCombiner() const {
  return (intrinsic_ ? Combiner::For(*intrinsic_)
                     : Combiner::For(static_cast<BinaryKind>(variant_)))
      .value();
}

LaneOperation LaneOperation::Offset() {
  return {Family::Address, 0, &IntegerOf(8)};
}

Outputs LaneOperation::OperandsOf(const Node &node) const {
  Outputs operands = node.Operands();
  if (family_ != Family::Intrinsic)
    return operands;
  if (intrinsic_->Has(trait::HasPoisonFlag) || Classifies())
    operands.pop_back();
  operands.erase(operands.begin());
  return operands;
}

bool LaneOperation::MayTrap() const {
  return family_ == Family::Binary &&
         !InfoOf(static_cast<BinaryKind>(variant_)).Has(trait::Speculatable);
}

bool LaneOperation::IsFunnelShift() const {
  return *this == Builtin::FunnelShiftLeft || *this == Builtin::FunnelShiftRight;
}

bool LaneOperation::IsCommutative() const {
  if (family_ == Family::Binary)
    return InfoOf(static_cast<BinaryKind>(variant_)).Has(trait::Commutative);
  return intrinsic_ && intrinsic_->Has(trait::Commutative);
}

std::unique_ptr<rvsdg::SimpleOperation> LaneOperation::Instantiate(const Type &result,
                                                                   const Types &operands) const {
  switch (family_) {
  case Family::Binary:
    return std::make_unique<BinaryOperation>(static_cast<BinaryKind>(variant_), result);
  case Family::Cast:
    return std::make_unique<CastOperation>(static_cast<CastKind>(variant_), *operands[0], result);
  case Family::Compare:
    return std::make_unique<CompareOperation>(static_cast<Relation>(variant_), *operands[0]);
  case Family::Select: return std::make_unique<SelectOperation>(*operands[0], result);
  case Family::Negate: return std::make_unique<NegateOperation>(result);
  case Family::Address: return std::make_unique<GetElementPtrOperation>(*element_, operands);
  default: return std::make_unique<FreezeOperation>(result);
  }
}

Output &LaneOperation::Create(const Type &result, Outputs operands,
                              const rvsdg::Annotations &annotations) const {
  Region &region = operands.at(0)->region();
  Output *value = nullptr;
  if (family_ == Family::Intrinsic) {
    if (Classifies())
      operands.push_back(&IntegerConstantOperation::Create(region, APInt(32, classes_)));
    if (intrinsic_->Has(trait::HasPoisonFlag))
      operands.push_back(&ZeroOperation::Create(region, BoolType()));
    value = &CreateIntrinsic(*intrinsic_, std::move(operands), &result);
  } else {
    value =
        &SimpleNode::Create(region, *Instantiate(result, TypesOf(operands)), operands).output(0);
  }
  value->node()->annotations = annotations;
  return *value;
}

Cost LaneOperation::CostOn(const Target &target, const Type &result, const Types &operands,
                           OperandKind right) const {
  // A scalar address is part of its access. A vector of them takes a shift and an addition.
  if (const auto *vector = As<VectorType>(result); IsAddress())
    return vector ? 2 * target.CostOf(BinaryOperation(BinaryKind::Add,
                                                      VectorOf(IntegerOf(64), vector->length())),
                                      OperandKind::Any)
                  : 0;
  if (family_ != Family::Intrinsic) {
    const auto operation = Instantiate(result, operands);
    const auto *binary = As<BinaryOperation>(*operation);
    const auto *vector = As<VectorType>(result);
    const Cost cost = target.CostOf(*operation, right);
    if (!vector || !binary || binary->kind() != BinaryKind::FDiv || cost == Impossible)
      return cost;
    // The tables for plain x86-64 have the Pentium 4's divider, which takes one lane at a time.
    const Cost scalar = target.CostOf(BinaryOperation(BinaryKind::FDiv, vector->element()), right);
    return std::min(cost, 0.75 * vector->length() * scalar);
  }
  // The tables take a rotation for one by a variable amount.
  if (Is<VectorType>(result) && IsConstant(right) && IsFunnelShift())
    return 1 + (2 * LaneOperation(BinaryKind::Shl).CostOn(target, result, operands, right));
  // Nor do they know that a test of classes is a mask and a comparison.
  if (Classifies())
    return 1 + LaneOperation(Relation::FOlt).CostOn(target, result, {operands[0], operands[0]});
  Types arguments = operands;
  if (intrinsic_->Has(trait::HasPoisonFlag))
    arguments.push_back(BoolType().shared());
  return target.IntrinsicCost(*intrinsic_, result, arguments);
}

std::string LaneOperation::name() const {
  if (family_ == Family::Intrinsic)
    return std::string(IntrinsicStem(intrinsic_->name));
  return Instantiate(BoolType(), {BoolType().shared()})->debug_string();
}

} // namespace jlm::transforms::vectors
