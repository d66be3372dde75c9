// Floating-point identities. Each is exact, or asks for the flag that allows it.
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using enum BinaryKind;

Output *DropNeutralOperand(const BinaryOperation &operation, SimpleNode &node) {
  const auto right = FloatValueOf(BinaryOperation::Right(node));
  if (!right)
    return nullptr;
  const BinaryKind kind = operation.kind();
  // -0 + 0 is 0.
  const bool keepsSign =
      right->isNegative() == (kind == FAdd) || (node.annotations.flags & flag::NoSignedZeros);
  const bool isNeutral = kind == FAdd || kind == FSub ? right->isZero() && keepsSign
                                                      : kind != FRem && right->isExactlyValue(1.0);
  return isNeutral ? &BinaryOperation::Left(node) : nullptr;
}

Output *MultiplyByReciprocal(const BinaryOperation & /*operation*/, SimpleNode &node) {
  const auto divisor = FloatValueOf(BinaryOperation::Right(node));
  const Type &type = node.output(0).type();
  if (!divisor || !divisor->isNormal() || As<FloatType>(type)->bits() > 64)
    return nullptr;
  APFloat reciprocal = APFloat::getOne(divisor->getSemantics());
  const bool isExact = reciprocal.divide(*divisor, APFloat::rmNearestTiesToEven) == APFloat::opOK;
  if (!reciprocal.isNormal() || !(isExact || (node.annotations.flags & flag::Reciprocal)))
    return nullptr;
  return &BinaryOperation::Create(FMul, BinaryOperation::Left(node),
                                  FloatConstantOperation::Create(node.region(), type, reciprocal),
                                  node.annotations.flags);
}

Output *NegateTwice(const NegateOperation & /*operation*/, SimpleNode &node) {
  Node *inner = TraceOrigin(node.operand(0)).node();
  return Is<NegateOperation>(inner) ? &RouteTo(node.region(), inner->operand(0)) : nullptr;
}

} // namespace

void AddFloatRules(RuleSet &rules) {
  rules.Add<BinaryOperation>("float-neutral", "adding -0 or multiplying by 1 changes nothing",
                             DropNeutralOperand);
  rules.Add<BinaryOperation>("fdiv-constant", "a division by a power of two is a multiplication",
                             MultiplyByReciprocal, static_cast<uint32_t>(FDiv));
  rules.Add<NegateOperation>("fneg-twice", "two negations cancel", NegateTwice);
}

} // namespace jlm::llvm
