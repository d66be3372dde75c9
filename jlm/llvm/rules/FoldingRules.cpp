// Operations on constants become constants.

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Meaning.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using meaning::IsPortable;

std::optional<APFloat> PortableValueOf(Output &value) {
  const auto number = FloatValueOf(value);
  return number && IsPortable(*number) ? number : std::nullopt;
}

Output *PoisonFor(const Node &node) {
  return &rvsdg::PoisonOperation::Create(node.region(), node.output(0).type());
}

Output *ConstantFor(const Node &node, const APInt &bits) {
  const Type &type = node.output(0).type();
  const auto *floating = As<FloatType>(type);
  if (!floating)
    return &CreateValue(node.region(), IntegerConstantOperation(type, bits));
  if (!IsPortable(APFloat(floating->semantics(), bits)))
    return nullptr;
  return &CreateValue(node.region(), FloatConstantOperation(type, bits));
}

bool HasPoisonOperand(const Node &node) {
  return std::ranges::any_of(
      node.inputs(), [](const Input &input) { return IsPoison(TraceOrigin(input.origin())); });
}

Output *FoldBinary(const BinaryOperation &operation, SimpleNode &node) {
  if (HasPoisonOperand(node))
    return PoisonFor(node);
  Output &left = BinaryOperation::Left(node);
  if (const APInt *a = IntegerValueOf(left)) {
    const APInt *b = IntegerValueOf(TraceThroughBarriers(BinaryOperation::Right(node)));
    const auto result = b ? operation.Evaluate(*a, *b) : std::nullopt;
    if (result)
      return ConstantFor(node, *result);
    return b && !operation.MayTrap() ? PoisonFor(node) : nullptr;
  }
  const auto a = PortableValueOf(left);
  const auto b = a ? PortableValueOf(BinaryOperation::Right(node)) : std::nullopt;
  return b ? ConstantFor(node, operation.Evaluate(*a, *b).bitcastToAPInt()) : nullptr;
}

Output *FoldNegate(const NegateOperation & /*operation*/, SimpleNode &node) {
  const auto number = PortableValueOf(node.operand(0));
  return number ? ConstantFor(node, (-*number).bitcastToAPInt()) : nullptr;
}

Output *FoldCompare(const CompareOperation &operation, SimpleNode &node) {
  if (HasPoisonOperand(node))
    return PoisonFor(node);
  const auto foldWith = [&](auto valueOf) -> Output * {
    const auto a = valueOf(CompareOperation::Left(node));
    const auto b = valueOf(CompareOperation::Right(node));
    return a && b ? ConstantFor(node, APInt(1, Holds(operation.relation(), *a, *b))) : nullptr;
  };
  // Any NaN compares the same.
  const auto comparableValueOf = [](Output &value) {
    const auto number = FloatValueOf(value);
    return number && number->isNaN() ? number : PortableValueOf(value);
  };
  return operation.IsFloatingPoint() ? foldWith(comparableValueOf) : foldWith(IntegerValueOf);
}

Output *FoldCast(const CastOperation &operation, SimpleNode &node) {
  if (HasPoisonOperand(node))
    return PoisonFor(node);
  const Type &type = node.output(0).type();
  if (ResizesInteger(operation.kind()) && rvsdg::TraceOperation<UndefOperation>(node.operand(0)))
    return &ZeroOperation::Create(node.region(), type);
  const APInt *integer = IntegerValueOf(node.operand(0));
  const auto number = PortableValueOf(node.operand(0));
  if ((!integer && !number) || (!Is<IntegerType>(type) && !Is<FloatType>(type)))
    return nullptr;
  const bool reinterpretsOddFormat = operation.kind() == CastKind::BitCast && Is<FloatType>(type) &&
                                     As<FloatType>(type)->bits() > 64;
  if (reinterpretsOddFormat)
    return nullptr;
  const auto bits = operation.Evaluate(integer ? *integer : number->bitcastToAPInt());
  return bits ? ConstantFor(node, *bits) : PoisonFor(node);
}

} // namespace

void AddFoldingRules(RuleSet &rules) {
  rules.Add<BinaryOperation>("fold-binary", "arithmetic on constants", FoldBinary);
  rules.Add<NegateOperation>("fold-fneg", "the negation of a constant", FoldNegate);
  rules.Add<CompareOperation>("fold-compare", "a comparison of constants", FoldCompare);
  rules.Add<CastOperation>("fold-cast", "a cast of a constant", FoldCast);
}

} // namespace jlm::llvm
