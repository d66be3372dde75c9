// Calls to the C library.

#include "jlm/llvm/analysis/values/FloatFacts.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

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

/// `strcpy(p, "text")  =>  memcpy(p, "text", 5)`
bool CopyKnownLength(Node &call) {
  if (!CallsLibrary(call, Builtin::StrCopy))
    return false;
  const auto arguments = CallOperation::Arguments(call);
  const auto text = ConstantString(arguments[1]);
  Output *io = AwaitedIOState(CallOperation::Callee(call));
  if (!text || !io || NumMemoryStateInputs(call) != 1)
    return false;
  Region &region = call.region();
  Input &memory = MemoryStateInputs(call)[0];
  CurrentStates states{&RouteTo(region, *io), &memory.origin()};
  CreateBlockWrite(ModuleOf(region), arguments[0].origin(), arguments[1].origin(),
                   IntegerConstantOperation::Create(region, APInt(64, text->size() + 1)), states)
      .annotations.location = call.annotations.location;
  memory.SetOrigin(*states.memory);
  return ReplaceCall(call, arguments[0].origin());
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

} // namespace

void AddLibraryRules(RuleSet &rules) {
  rules.AddInPlace<CallOperation>("strlen-constant", "the length of a constant string", FoldStrlen);
  rules.AddInPlace<CallOperation>("strcmp-constant", "a comparison of constant strings",
                                  FoldStrcmp);
  rules.AddInPlace<CallOperation>("memcmp-constant", "a comparison of constant bytes, or of none",
                                  FoldMemcmp);
  rules.AddInPlace<CallOperation>("sqrt-non-negative",
                                  "the root of a sum of squares cannot set errno",
                                  UseSquareRootInstruction);
  rules.AddInPlace<CallOperation>(
      "strcpy-constant", "a copy of a constant string has a known length", CopyKnownLength);
}

} // namespace jlm::llvm
