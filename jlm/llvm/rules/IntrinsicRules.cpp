// Calls to intrinsics and to the C library.

#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/ir/Address.hpp"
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

bool CallsLibrary(const Node &node, Builtin function) {
  return Calls(&node, function) && !As<CallOperation>(&node)->landing_pad();
}

/// The bytes from an address in a constant string to the string's end.
std::optional<std::string_view> ConstantBytes(const Input &pointer) {
  if (!Is<PointerType>(pointer.type()))
    return std::nullopt;
  const Address address(pointer.origin());
  const Symbol *global = SymbolOf(address.base());
  if (!global || !global->isConstant || global->isInterposable || !global->definition)
    return std::nullopt;
  const Node *initializer = global->definition->body().result(0).origin().node();
  // That is how "" comes in.
  if (Is<ZeroOperation>(initializer) && address.IsWithinGlobal(*IntegerType::Create(8)))
    return std::string_view("\0", 1);
  const auto *data = As<DataOperation>(initializer);
  if (!data || data->ElementBits() != 8 || address.offset() < 0 ||
      std::cmp_greater(address.offset(), data->bytes().size()))
    return std::nullopt;
  return std::string_view(data->bytes()).substr(address.offset());
}

/// The same up to the first zero, if there is one.
std::optional<std::string_view> ConstantString(const Input &pointer) {
  const auto bytes = ConstantBytes(pointer);
  const size_t length = bytes ? bytes->find('\0') : std::string_view::npos;
  return length != std::string_view::npos ? std::optional(bytes->substr(0, length)) : std::nullopt;
}

bool ReplaceCall(Node &call, Output &result) {
  CallOperation::Value(call)->ReplaceWith(result);
  BypassAndRemove(call);
  return true;
}

bool ReplaceCall(Node &call, int64_t result) {
  return ReplaceCall(call, IntegerConstantOperation::Create(
                               call.region(), CallOperation::Value(call)->type(), result));
}

bool FoldStrlen(Node &call) {
  const auto text = CallsLibrary(call, Builtin::StrLen)
                        ? ConstantString(CallOperation::Arguments(call)[0])
                        : std::nullopt;
  return text && ReplaceCall(call, std::ssize(*text));
}

bool FoldStrcmp(Node &call) {
  if (!CallsLibrary(call, Builtin::StrCmp))
    return false;
  const auto left = ConstantString(CallOperation::Arguments(call)[0]);
  const auto right = ConstantString(CallOperation::Arguments(call)[1]);
  return left && right && ReplaceCall(call, std::clamp(left->compare(*right), -1, 1));
}

/// The code generator expands the other short comparisons.
bool FoldMemcmp(Node &call) {
  if (!CallsLibrary(call, Builtin::MemCmp))
    return false;
  const auto arguments = CallOperation::Arguments(call);
  const APInt *size = IntegerValueOf(arguments[2].origin());
  if (size && size->isZero())
    return ReplaceCall(call, 0);
  const auto left = ConstantBytes(arguments[0]);
  const auto right = ConstantBytes(arguments[1]);
  if (!size || !left || !right || size->ugt(std::min(left->size(), right->size())))
    return false;
  return ReplaceCall(
      call,
      std::clamp(
          left->substr(0, size->getZExtValue()).compare(right->substr(0, size->getZExtValue())), -1,
          1));
}

/// Without a domain error `errno` stays as it is, and what is left is one instruction.
bool UseSquareRootInstruction(Node &call) {
  Output *number = Is<Module>(call.region().graph()) ? RadicandOf(call) : nullptr;
  if (!number || FloatFacts::Of(*number).MayBeBelowZero())
    return false;
  Output &root = CreateIntrinsic(Builtin::Sqrt, {number});
  root.node()->annotations.flags = call.annotations.flags;
  return ReplaceCall(call, root);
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
  rules.AddInPlace<CallOperation>("strlen-constant", "the length of a constant string", FoldStrlen);
  rules.AddInPlace<CallOperation>("strcmp-constant", "a comparison of constant strings",
                                  FoldStrcmp);
  rules.AddInPlace<CallOperation>("memcmp-constant", "a comparison of constant bytes, or of none",
                                  FoldMemcmp);
  rules.AddInPlace<CallOperation>("sqrt-non-negative",
                                  "the root of a sum of squares cannot set errno",
                                  UseSquareRootInstruction);
  rules.AddInPlace<CallOperation>("block-never-read",
                                  "a copy or a fill whose bytes nothing reads disappears",
                                  RemoveUnreadWrite);
  rules.Add<CallOperation>("memcpy-small", "a copy that fits a register is a load and a store",
                           CopyThroughRegister);
}

} // namespace jlm::llvm
