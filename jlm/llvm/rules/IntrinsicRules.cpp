// Calls to intrinsics and to the C library.

#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/KnownValues.hpp"
#include "jlm/llvm/ir/Library.hpp"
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

/// `floor (fpext x)  =>  fpext (floor x)`, since a whole number near a float is a float.
Output *RoundBeforeExtending(const CallOperation &call, SimpleNode &node) {
  constexpr std::array Roundings{"floor",     "ceil", "trunc",    "round",
                                 "roundeven", "rint", "nearbyint"};
  if (!call.IsPure() || CallOperation::Arguments(node).size() != 1 ||
      !Is<Module>(node.region().graph()))
    return nullptr;
  const Node *widening = TraceOrigin(CallOperation::Arguments(node)[0].origin()).node();
  const auto *cast = As<CastOperation>(widening);
  if (!cast || cast->kind() != CastKind::FPExt ||
      cast->argument(0) != FloatType::Create(FloatFormat::Float))
    return nullptr;
  for (const std::string name : Roundings) {
    if (!CallsIntrinsic(&node, name + ".f64"))
      continue;
    Output &rounded = CreateIntrinsic(name, {&RouteTo(node.region(), widening->operand(0))});
    rounded.node()->annotations.flags = node.annotations.flags;
    return &CastOperation::Create(CastKind::FPExt, rounded, node.output(0).type());
  }
  return nullptr;
}

Output *FoldIntrinsic(const CallOperation &call, SimpleNode &node) {
  if (!call.IsPure() || node.noutputs() != 1 || !CallsIntrinsic(&node))
    return nullptr;
  ::llvm::SmallVector<APInt, 3> values;
  for (const Input &argument : CallOperation::Arguments(node)) {
    const APInt *value = IntegerValueOf(argument.origin());
    if (!value)
      return nullptr;
    values.push_back(*value);
  }
  const std::string_view stem = meaning::IntrinsicStem(CallOperation::DirectCallee(node)->name);
  const Type &type = node.output(0).type();
  if (stem == "is.constant")
    return &IntegerConstantOperation::Create(node.region(), type, 1);
  const meaning::IntrinsicFunction evaluate = meaning::FindIntrinsic(stem);
  const auto result = evaluate ? evaluate({values, node.operand(1).type(), type}) : std::nullopt;
  return result ? &IntegerConstantOperation::Create(node.region(), *result) : nullptr;
}

bool CallsLibrary(const Node &node, std::string_view name, size_t numArguments) {
  return LibraryRoleOf(&node) == LibraryRole::Inspect &&
         CallOperation::DirectCallee(node)->name == name &&
         !As<CallOperation>(&node)->landing_pad() &&
         CallOperation::Arguments(node).size() == numArguments;
}

/// The bytes from an address in a constant string to the string's end.
std::optional<std::string_view> ConstantBytes(const Input &pointer) {
  if (!Is<PointerType>(pointer.type()))
    return std::nullopt;
  const Address address(pointer.origin());
  const Symbol *global = SymbolOf(address.base());
  if (!global || !global->isConstant || global->isInterposable || !global->definition)
    return std::nullopt;
  const auto *data = As<DataOperation>(global->definition->body().result(0).origin().node());
  if (!data || data->ElementBits() != 8 || address.offset() < 0 ||
      std::cmp_greater(address.offset(), data->bytes().size()))
    return std::nullopt;
  return std::string_view(data->bytes()).substr(address.offset());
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
  const auto bytes = CallsLibrary(call, "strlen", 1)
                         ? ConstantBytes(CallOperation::Arguments(call)[0])
                         : std::nullopt;
  const size_t length = bytes ? bytes->find('\0') : std::string_view::npos;
  return length != std::string_view::npos && ReplaceCall(call, static_cast<int64_t>(length));
}

/// The code generator expands the other short comparisons.
bool FoldMemcmp(Node &call) {
  if (!CallsLibrary(call, "memcmp", 3))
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
  if (!number || !IsNeverBelowZero(*number))
    return false;
  Output &root = CreateIntrinsic("sqrt", {number});
  root.node()->annotations.flags = call.annotations.flags;
  return ReplaceCall(call, root);
}

/// A copy of 1, 2, 4 or 8 bytes is a load and a store, which other rules understand.
Replacement CopyThroughRegister(const CallOperation &call, SimpleNode &node) {
  const auto copy = BlockWrite::Of(&node);
  const auto *module = As<Module>(node.region().graph());
  Output *io = AwaitedIOState(CallOperation::Callee(node));
  if (!copy || !module || copy->IsFill() || copy->size > 8 || !std::has_single_bit(copy->size) ||
      !io)
    return std::nullopt;
  const auto heldBack = [&](const Input &address) -> Output & {
    return IOBarrierOperation::Create(address.origin(), RouteTo(node.region(), *io));
  };
  const auto alignment = [&](size_t i) {
    return module->source().AlignmentOfArgument(call.site().attributes, i);
  };
  const SimpleNode &load = LoadNonVolatileOperation::CreateNode(
      heldBack(copy->source), {&MemoryStateInputs(node)[0].origin()},
      IntegerType::Create(copy->size * 8), alignment(1));
  return StoreNonVolatileOperation::CreateNode(heldBack(copy->target), load.output(0),
                                               {&load.output(1)}, alignment(0))
      .Results();
}

} // namespace

void AddIntrinsicRules(RuleSet &rules) {
  rules.Add<CallOperation>("round-narrow", "a float is rounded before it is extended",
                           RoundBeforeExtending);
  rules.Add<CallOperation>("fold-intrinsic", "an integer intrinsic on constants", FoldIntrinsic);
  rules.AddInPlace<CallOperation>("strlen-constant", "the length of a constant string", FoldStrlen);
  rules.AddInPlace<CallOperation>("memcmp-constant", "a comparison of constant bytes, or of none",
                                  FoldMemcmp);
  rules.AddInPlace<CallOperation>("sqrt-non-negative",
                                  "the root of a sum of squares cannot set errno",
                                  UseSquareRootInstruction);
  rules.Add<CallOperation>("memcpy-small", "a copy that fits a register is a load and a store",
                           CopyThroughRegister);
}

} // namespace jlm::llvm
