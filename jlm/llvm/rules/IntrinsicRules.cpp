// Calls to intrinsics.

#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/IntrinsicMeaning.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

using rvsdg::Replacement;

/// What becomes of NaNs and denormals is up to the target.
bool IsOrdinary(const APFloat &number) {
  return !number.isNaN() && !number.isDenormal();
}

/// The bits of an integer or of an ordinary number.
std::optional<APInt> FoldableBitsOf(Output &value) {
  if (const APInt *integer = IntegerValueOf(value))
    return *integer;
  const auto *type = As<FloatType>(value.type());
  const auto number = type && type->bits() <= 64 ? FloatValueOf(value) : std::nullopt;
  return number && IsOrdinary(*number) ? std::optional(number->bitcastToAPInt()) : std::nullopt;
}

/// The target may round once or twice.
bool RoundsAlikeEitherWay(const meaning::IntrinsicCall &call, const APInt &fused) {
  const auto number = [&](size_t i) {
    return APFloat(As<FloatType>(call.type)->semantics(), call[i]);
  };
  const APFloat product = number(0) * number(1);
  return IsOrdinary(product) && (product + number(2)).bitcastToAPInt() == fused;
}

Output *FoldIntrinsic(const CallOperation &call, SimpleNode &node) {
  if (!call.IsPure() || node.noutputs() != 1 || !CallsIntrinsic(&node))
    return nullptr;
  ::llvm::SmallVector<APInt, 3> values;
  for (const Input &argument : CallOperation::Arguments(node)) {
    auto bits = FoldableBitsOf(argument.origin());
    if (!bits)
      return nullptr;
    values.push_back(std::move(*bits));
  }
  const OperationInfo &info = InfoOf(&node);
  const bool mayFuse = info.builtin == Builtin::FMulAdd;
  const Type &type = node.output(0).type();
  if (info.builtin == Builtin::IsConstant)
    return &IntegerConstantOperation::Create(node.region(), type, 1);
  const meaning::IntrinsicFunction evaluate =
      meaning::FindIntrinsic(mayFuse ? InfoOf(Builtin::Fma) : info);
  if (!evaluate)
    return nullptr;
  const meaning::IntrinsicCall lane{values, node.operand(1).type(), type};
  const auto result = evaluate(lane);
  if (!result || (mayFuse && !RoundsAlikeEitherWay(lane, *result)))
    return nullptr;
  const auto *floating = As<FloatType>(type);
  if (!floating)
    return &IntegerConstantOperation::Create(node.region(), *result);
  const APFloat number(floating->semantics(), *result);
  return IsOrdinary(number) ? &FloatConstantOperation::Create(node.region(), type, number)
                            : nullptr;
}

/// A copy of 1, 2, 4 or 8 bytes is a load and a store, which other rules understand.
Replacement CopyThroughRegister(const CallOperation & /*call*/, SimpleNode &node) {
  const auto copy = BlockWrite::Of(&node);
  const auto *module = As<Module>(node.region().graph());
  Output *io = AwaitedIOState(CallOperation::Callee(node));
  if (!copy || !module || copy->IsFill() || copy->size > 8 || !std::has_single_bit(copy->size) ||
      !io)
    return std::nullopt;
  const auto heldBack = [&](const Input &address) -> Output & {
    return IOBarrierOperation::Create(address.origin(), RouteTo(node.region(), *io));
  };
  const SimpleNode &load = LoadNonVolatileOperation::CreateNode(
      heldBack(copy->source), {&MemoryStateInputs(node)[0].origin()},
      IntegerType::Create(copy->size * 8), ValueAttributes::Of(copy->source).Alignment());
  return StoreNonVolatileOperation::CreateNode(heldBack(copy->target), load.output(0),
                                               {&load.output(1)},
                                               ValueAttributes::Of(copy->target).Alignment())
      .Results();
}

bool RemoveUnreadWrite(Node &call) {
  if (!CallsIntrinsic(&call) || call.noutputs() != 1 || !IsNeverRead(call))
    return false;
  BypassAndRemove(call);
  return true;
}

} // namespace

void AddIntrinsicRules(RuleSet &rules) {
  rules.Add<CallOperation>("fold-intrinsic", "an intrinsic on constants", FoldIntrinsic);
  rules.AddInPlace<CallOperation>("block-never-read",
                                  "a copy or a fill whose bytes nothing reads disappears",
                                  RemoveUnreadWrite);
  rules.Add<CallOperation>("memcpy-small", "a copy that fits a register is a load and a store",
                           CopyThroughRegister);
}

} // namespace jlm::llvm
