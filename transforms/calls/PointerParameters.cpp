#include "transforms/calls/PointerParameters.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

using ::llvm::CaptureComponents;

/// A pointer with more users is all but sure to escape through one.
constexpr size_t MaxUsers = 400;

/// A recursion does nothing to a parameter that its first level does not, but it may return it.
bool IsPassedToItself(const Input &user, const Symbol &function, const Output &parameter) {
  const auto *call = As<CallOperation>(user.node());
  return call && CallOperation::DirectCallee(*user.node()) == &function &&
         call->site().type == function.valueType && user.index() == parameter.index() + 1;
}

/// What a user that does not keep the pointer may learn of the address, which lies at that offset
/// from it.
CaptureComponents LearnedBy(const Input &user, AddressWalk::Offset offset) {
  const Node &node = *user.node();
  CaptureComponents learned = CaptureComponents::Address;
  if (const auto *compare = As<CompareOperation>(&node)) {
    if (IsEquality(compare->relation()) &&
        rvsdg::TraceOperation<ZeroOperation>(CompareOperation::Right(node)))
      learned = CaptureComponents::AddressIsNull;
  } else if (Is<CallOperation>(&node)) {
    const ValueAttributes stated = ValueAttributes::Of(user);
    const ::llvm::CaptureInfo captures = stated.Captures();
    // A part that keeps the pointer is followed by the walk, or the table has ruled it out.
    const auto unlessKept = [](CaptureComponents part) {
      return ::llvm::capturesAnyProvenance(part) ? CaptureComponents::None : part;
    };
    learned = unlessKept(captures.getOtherComponents()) | unlessKept(captures.getRetComponents());
  } else if (!Footprint::Of(node).isObservable) {
    learned = CaptureComponents::None;
  }
  return ::llvm::capturesAnything(learned) && offset != 0 ? CaptureComponents::Address : learned;
}

void StateUses(AttributeSet &set, const Symbol &function, const Output &parameter) {
  CaptureComponents learned = CaptureComponents::None;
  bool isReturned = false;
  bool isWritten = false;
  size_t numLeft = MaxUsers;
  AddressWalk walk(AddressWalk::Merges::AreFollowed);
  walk.mayGoOn = [&] { return numLeft-- > 0; };
  walk.Add(parameter, 0);
  const bool isUnderstood = walk.All([&](const Input &user, AddressWalk::Offset offset) {
    if (!user.node())
      return isReturned = true;
    const bool isRecursion = IsPassedToItself(user, function, parameter);
    const PointerUses uses = isRecursion ? use::Returns : UsesOf(user);
    if (uses & use::Captures)
      return false;
    isWritten |= (uses & (use::Writes | use::Frees)) != 0;
    learned |= LearnedBy(user, offset);
    for (const Output &result : user.node()->outputs()) {
      if ((uses & use::Returns) && Is<PointerType>(result.type()))
        walk.Add(result);
      else if ((uses & use::Returns) && !isRecursion && !result.type().IsState())
        return false;
    }
    return true;
  });
  if (!isUnderstood)
    return;
  set.captures &= ::llvm::CaptureInfo(learned, isReturned ? CaptureComponents::All : learned);
  // `readnone`, `writeonly`, `writable` and `initializes` may not stand beside `readonly`.
  if (!isWritten && !set.Has(Attribute::ReadNone) && !set.Has(Attribute::WriteOnly) &&
      !set.Has(Attribute::Writable) && !set.fragileOthers)
    set.Set(Attribute::ReadOnly);
}

bool IsArgumentOrOwn(Output &object) {
  const Symbol *global = SymbolOf(object);
  return IsParameter(object) || Is<AllocaOperation>(object.node()) ||
         (global && global->isConstant);
}

bool TouchesOtherMemory(Node &node) {
  if (!Is<SimpleNode>(&node) || NumMemoryStateInputs(node) == 0)
    return false;
  const Footprint footprint = Footprint::Of(node);
  return footprint.readsOther || footprint.writesOther != OtherMemory::None ||
         std::ranges::any_of(footprint.parts, [](const Footprint::Part &part) {
           return (part.uses & (use::Reads | use::Writes | use::Frees)) &&
                  !std::ranges::all_of(UnderlyingObjects(part.bytes.bounds.address.object()),
                                       [](Output *object) { return IsArgumentOrOwn(*object); });
         });
}

} // namespace

void StateUsesOfPointers(PassContext &context) {
  Symbol &function = *context.function;
  const FunctionType &type = *As<FunctionType>(*function.valueType);
  if (function.traits.needsOwnFrame || type.IsVariadic() || HasByValueParameter(function))
    return;
  Attributes attributes = Attributes::Of(function);
  bool hasPointer = false;
  for (size_t i = 0; i < type.parameters().size(); ++i) {
    if (!Is<PointerType>(*type.parameters()[i]))
      continue;
    hasPointer = true;
    if (const AttributeSet &known = attributes.Parameter(i);
        !known.Has(Attribute::ReadOnly) || ::llvm::capturesAnything(known.captures))
      StateUses(attributes.ChangeParameter(i), function, context.body().argument(i));
  }
  if (!hasPointer)
    return;
  ::llvm::MemoryEffects &memory = attributes.function.memory;
  if (!function.foundEffects.value().isObservable && !memory.onlyAccessesArgPointees() &&
      !AnyNode(context.body(), TouchesOtherMemory))
    memory &= ::llvm::MemoryEffects::argMemOnly();
  if (const Attributes *stated = Intern(context.module, std::move(attributes));
      stated != function.attributes && context.changes.TryChange())
    function.attributes = stated;
}

} // namespace jlm::transforms
