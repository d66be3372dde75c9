// Floating-point identities. Each is exact, or asks for the flag that allows it.
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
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

/// Whether the value is a `double` that has been extended from a `float`, or a constant that one
/// holds exactly.
bool IsFloatInDouble(Output &value) {
  if (value.type().shared() != FloatType::Create(FloatFormat::Double))
    return false;
  if (auto constant = FloatValueOf(value)) {
    bool losesInformation = false;
    constant->convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven, &losesInformation);
    return !losesInformation && !constant->isNaN() && !constant->isDenormal();
  }
  const auto *cast = rvsdg::TraceOperation<CastOperation>(value);
  return cast && cast->kind() == CastKind::FPExt &&
         cast->argument(0) == FloatType::Create(FloatFormat::Float);
}

/// For such a value.
Output &AsFloat(Output &value, Region &region) {
  if (FloatValueOf(value))
    return CastOperation::Create(CastKind::FPTrunc, RouteTo(region, value),
                                 *FloatType::Create(FloatFormat::Float));
  return RouteTo(region, TraceOrigin(value).node()->operand(0));
}

bool TakesOnlyFloats(const Node &node) {
  return IsFloatInDouble(node.operand(0)) && IsFloatInDouble(node.operand(1)) &&
         !(FloatValueOf(node.operand(0)) && FloatValueOf(node.operand(1)));
}

/// A `double` has more than twice the digits of a `float`, so rounding twice does no harm.
Output *ComputeInFloat(const CastOperation &cast, SimpleNode &node) {
  Output &wide = node.operand(0);
  if (cast.result(0) != FloatType::Create(FloatFormat::Float) || FloatValueOf(wide))
    return nullptr;
  if (IsFloatInDouble(wide))
    return &AsFloat(wide, node.region());
  const auto *binary = As<BinaryOperation>(wide.node());
  if (!binary || binary->kind() == FRem || !wide.OnlyUser() || !TakesOnlyFloats(*wide.node()))
    return nullptr;
  Output &left = AsFloat(wide.node()->operand(0), node.region());
  return &BinaryOperation::Create(binary->kind(), left,
                                  AsFloat(wide.node()->operand(1), node.region()),
                                  FlagsOf(wide) & ~flag::NoInfinities);
}

Output *CompareInFloat(const CompareOperation &compare, SimpleNode &node) {
  if (!compare.IsFloatingPoint() || !TakesOnlyFloats(node))
    return nullptr;
  Output &left = AsFloat(node.operand(0), node.region());
  return &CompareOperation::Create(compare.relation(), left,
                                   AsFloat(node.operand(1), node.region()), node.annotations.flags);
}

} // namespace

void AddFloatRules(RuleSet &rules) {
  rules.Add<BinaryOperation>("float-neutral", "adding -0 or multiplying by 1 changes nothing",
                             DropNeutralOperand);
  rules.Add<BinaryOperation>("fdiv-constant", "a division by a power of two is a multiplication",
                             MultiplyByReciprocal, static_cast<uint32_t>(FDiv));
  rules.Add<NegateOperation>("fneg-twice", "two negations cancel", NegateTwice);
  rules.Add<CastOperation>("float-narrow", "one operation on floats needs no double",
                           ComputeInFloat, static_cast<uint32_t>(CastKind::FPTrunc));
  rules.Add<CompareOperation>("float-compare-narrow",
                              "floats are compared before they are extended", CompareInFloat);
}

} // namespace jlm::llvm
