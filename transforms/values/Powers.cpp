#include "transforms/values/Powers.hpp"

#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/support/History.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

/// Nothing unless the node calls `pow` with a constant exponent.
std::optional<APFloat> ExponentOf(const Node &node) {
  if ((!Calls(&node, Builtin::Pow) && !Calls(&node, Builtin::LibPow)) ||
      (node.annotations.flags & history::Fallback) ||
      As<CallOperation>(&node)->site().effects.isObservable)
    return std::nullopt;
  const auto arguments = CallOperation::Arguments(node);
  return &arguments[0].type() == &node.output(0).type() &&
                 &arguments[1].type() == &arguments[0].type()
             ? FloatValueOf(arguments[1].origin())
             : std::nullopt;
}

/// Whether the square has neither overflowed nor underflowed.
Output &IsInRange(Output &number, Output &square) {
  const auto test = [&](Relation relation, Output &value, auto makeBound) -> Output & {
    const APFloat bound = makeBound(As<FloatType>(value.type())->semantics(), false);
    return CompareOperation::Create(
        relation, value, FloatConstantOperation::Create(value.region(), value.type(), bound));
  };
  Output &isLarge = test(Relation::FOge, square, APFloat::getSmallestNormalized);
  Output &isFinite = test(Relation::FOle, square, APFloat::getLargest);
  Output &isZero = test(Relation::FOeq, number, APFloat::getZero);
  return BinaryOperation::Create(
      BinaryKind::Or, BinaryOperation::Create(BinaryKind::And, isLarge, isFinite), isZero);
}

void Multiply(SimpleNode &call, Output &number) {
  Output &square = BinaryOperation::Create(BinaryKind::FMul, number, number);
  square.node()->annotations.location = call.annotations.location;
  if (call.operation().IsPure())
    return ReplaceNode(call, Outputs{&square});

  // The call would not have made poison undefined.
  Output &isPlain = Frozen(IsInRange(number, square));
  auto &gamma = rvsdg::GammaNode::Create(isPlain, rvsdg::Selector::IfElse());
  gamma.annotations.location = call.annotations.location;
  Outputs operands = call.Operands();
  for (Output *&operand : operands)
    operand = &RouteTo(gamma.arm(1), *operand);
  SimpleNode &fallback = Remake(call, gamma.arm(1), operands);
  fallback.annotations.flags |= history::Fallback;
  for (Output &result : fallback.outputs()) {
    Output &plain = result.index() == 0 ? square : call.operand(call.ninputs() - 1);
    gamma.AddExit(Outputs{&RouteTo(gamma.arm(0), plain), &result});
  }
  ReplaceNode(call, gamma.Results());
}

} // namespace

bool ExpandPower(PassContext &context, Node &node) {
  const std::optional<APFloat> exponent = ExponentOf(node);
  const auto is = [&](double number) { return exponent->isExactlyValue(number); };
  if (!exponent || !(exponent->isZero() || is(1) || is(2)) || !context.changes.TryChange())
    return false;
  const rvsdg::InsertBefore position(node);
  Output &base = CallOperation::Arguments(node)[0].origin();
  if (is(2)) {
    Multiply(*As<SimpleNode>(&node), base);
    return true;
  }
  node.output(0).ReplaceWith(
      is(1) ? base
            : FloatConstantOperation::Create(node.region(), base.type(),
                                             APFloat::getOne(exponent->getSemantics())));
  BypassAndRemove(node);
  return true;
}

} // namespace jlm::transforms
