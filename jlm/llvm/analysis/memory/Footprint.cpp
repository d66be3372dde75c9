#include "jlm/llvm/analysis/memory/Footprint.hpp"

#include "jlm/llvm/analysis/memory/BlasFootprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// A larger size counts as unknown, so that sums of offsets and sizes cannot overflow.
constexpr uint32_t MaxSizeBits = 60;

PointerUses UsesByCall(const Input &argument, const Effects &effects) {
  const Node &call = *argument.node();
  const size_t position = argument.index() - 1;
  // Only a pointer gets a part of the footprint, so nothing is claimed of a vector of them.
  if (position >= CallOperation::Arguments(call).size() || !Is<PointerType>(argument.type()))
    return use::Any;
  const ValueAttributes stated = ValueAttributes::Of(argument);
  if (stated.IsByValue())
    return use::Reads;

  PointerUses uses = InfoOf(&call).UseOf(position).uses;
  const auto ruleOut = [&](PointerUses those, bool holds) { uses &= holds ? ~those : use::Any; };
  const ::llvm::CaptureInfo captures = stated.Captures();
  ruleOut(use::Captures, !::llvm::capturesAnyProvenance(captures.getOtherComponents()));
  ruleOut(use::Returns, !::llvm::capturesAnyProvenance(captures.getRetComponents()) ||
                            !CallOperation::Value(call));
  if (effects.isPinned)
    return uses | use::Reads | use::Writes;
  const bool isUntouched = stated.Has(Attribute::ReadNone);
  ruleOut(use::Reads, isUntouched || !effects.readsMemory);
  ruleOut(use::Writes | use::Frees,
          isUntouched || stated.Has(Attribute::ReadOnly) || !effects.writesMemory);
  return uses;
}

/// `first` is the index of the input from which the positions count.
Footprint::Part PartFor(Input &pointer, PointerUses uses, const OperandUse &listed, size_t first) {
  const bool isListed = listed.position != OperandUse::None && !(uses & use::Frees);
  Footprint::Part part{&pointer, uses, {{Address(pointer.origin()), std::nullopt}, isListed}};
  if (listed.sizePosition == OperandUse::None)
    return part;
  Output &size = pointer.node()->operand(first + listed.sizePosition);
  if (const APInt *bytes = IntegerValueOf(size); bytes && bytes->isIntN(MaxSizeBits))
    part.bytes.bounds.size = bytes->getZExtValue();
  else
    part.bytes.shape = {&size};
  part.writesAll = listed.writesAll;
  return part;
}

/// A body may change, so for a callee that has one, it is the callee and not the call that says so.
bool StaysWithinArguments(const Node &call, const Effects &effects) {
  if (effects.isObservable || effects.staysWithinArguments)
    return !effects.isObservable;
  const Symbol *callee = CallOperation::DirectCallee(call);
  return callee && callee->lambda() && callee->valueType == As<CallOperation>(&call)->site().type &&
         ModuleOf(call.region()).MayLookInto(*callee) &&
         Attributes::Of(*callee).function.memory.onlyAccessesArgPointees();
}

OtherMemory OtherMemoryOf(const Node &call, const Effects &effects) {
  const auto isVector = [](const Input &argument) { return Is<VectorType>(argument.type()); };
  const OtherMemory listed = effects.isPinned ? OtherMemory::Any : InfoOf(&call).otherMemory;
  // A vector may hold addresses, or offsets from one. And what synchronizes lets other threads act.
  return listed == OtherMemory::Any && StaysWithinArguments(call, effects) &&
                 std::ranges::none_of(CallOperation::Arguments(call), isVector)
             ? OtherMemory::None
             : listed;
}

} // namespace

bool Extent::MayReach(const Location &other) const {
  const auto distance = other.address.DistanceFrom(bounds.address);
  if (!distance || !other.size)
    return true;
  if (*distance < 0 && startsAtAddress)
    return std::cmp_less(-*distance, *other.size);
  const uint64_t inLine = *distance >= 0 && pitch > 0 ? *distance % pitch : 0;
  return (pitch == 0 || inLine < lineSize || inLine + *other.size > pitch) &&
         bounds.MayOverlap(other);
}

bool Extent::Covers(const Extent &other) const {
  const auto distance = other.bounds.address.DistanceFrom(bounds.address);
  if (bounds.Covers(other.bounds) &&
      (pitch == 0 || (*distance % pitch) + *other.bounds.size <= lineSize))
    return true;
  const auto isSame = [](Output *a, Output *b) { return IsSameValue(*a, *b); };
  return distance == 0 && !shape.empty() && elementSize == other.elementSize &&
         std::ranges::equal(shape, other.shape, isSame);
}

Footprint Footprint::Of(const Node &node) {
  if (IsPlainLoadOrStore(&node)) {
    const bool isStore = Is<StoreNonVolatileOperation>(&node);
    return {{{&node.input(0), isStore ? use::Writes : use::Reads, {LocationOf(node)}, isStore}}};
  }
  if (const auto routine = blas::BlasNode::Of(&node))
    return FootprintOf(*routine);

  Footprint footprint;
  const OperationInfo &info = InfoOf(&node);
  const auto *call = As<CallOperation>(&node);
  if (NumMemoryStateInputs(node) > 0) {
    const Effects effects = call ? call->site().effects : info.effects();
    const OtherMemory other = call ? OtherMemoryOf(node, effects) : info.otherMemory;
    footprint.readsOther = other == OtherMemory::Any && (effects.readsMemory || effects.isPinned);
    footprint.writesOther = effects.writesMemory || effects.isPinned ? other : OtherMemory::None;
    footprint.mayResume = effects.isPinned;
    footprint.isObservable = std::ranges::any_of(
        node.outputs(), [](const Output &result) { return Is<IOStateType>(result.type()); });
  }
  const size_t first = call ? 1 : 0;
  for (Input &input : Node::InputIteratorRange(node, first, node.ninputs())) {
    const PointerUses uses = Is<PointerType>(input.type()) ? UsesOf(input) : 0;
    if (uses != 0)
      footprint.parts.push_back(PartFor(input, uses, info.UseOf(input.index() - first), first));
  }
  return footprint;
}

bool Footprint::Writes() const {
  return writesOther != OtherMemory::None || std::ranges::any_of(parts, [](const Part &part) {
           return part.uses & (use::Writes | use::Frees);
         });
}

bool Footprint::MayFree() const {
  return writesOther == OtherMemory::Any || (isObservable && readsOther) ||
         std::ranges::any_of(parts, [](const Part &part) { return part.uses & use::Frees; });
}

const Footprint::Part *Footprint::OnlyTarget() const {
  const auto isTarget = [](const Part &part) { return part.uses != use::Reads; };
  const auto *target = std::ranges::find_if(parts, isTarget);
  if (isObservable || writesOther != OtherMemory::None ||
      std::ranges::count_if(parts, isTarget) != 1)
    return nullptr;
  const Node &node = *target->pointer->node();
  return (target->uses & ~use::Reads) == use::Writes && node.noutputs() > 0 &&
                 node.output(0).type().IsState() && !Is<LifetimeOperation>(&node)
             ? target
             : nullptr;
}

PointerUses UsesOf(const Input &pointer) {
  const Node *node = pointer.node();
  if (const auto *call = As<CallOperation>(node))
    return UsesByCall(pointer, call->site().effects);
  if (const auto routine = blas::BlasNode::Of(node))
    return &pointer == routine->Target() ? use::Reads | use::Writes : use::Reads;
  const PointerUses uses = InfoOf(node).UseOf(pointer.index()).uses;
  const SimpleNode *simple = As<SimpleNode>(node);
  return uses == use::Any && simple && simple->operation().IsPure() ? use::Returns | use::Captures
                                                                    : uses;
}

} // namespace jlm::llvm
