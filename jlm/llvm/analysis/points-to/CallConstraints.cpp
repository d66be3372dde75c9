// The constraints of calls.

#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/analysis/points-to/Constraints.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"

namespace jlm::llvm::points_to {
namespace {

/// Whether such a call is sure to hand its pointers to no function of the module, which would know
/// nothing of where they point.
bool StaysOutOfModule(const OperationInfo &info) {
  return info.otherMemory != OtherMemory::Any || info.Has(trait::Allocates) ||
         info.Has(trait::Deallocates);
}

} // namespace

void Constraints::AddCall(Node &node) {
  const CallOperation &call = *CallMadeBy(node.operation());
  if (call.landing_pad()) {
    for (const Symbol *symbol : call.landing_pad()->symbols)
      solver_.Escape(symbol->index);
    solver_.AddCopy(VariableOf(CallOperation::Exception(node)), {Outside});
  }
  if (!Is<CallOperation>(&node))
    return AddFootprint(node);
  if (const Symbol *callee = FollowedCallee(node))
    return AddDirectCall(node, *callee);
  const bool endsObjects = Calls(&node, Builtin::StackRestore);
  const bool isPlain = !call.site().effects.isPinned && call.site().bundles.empty();
  if (endsObjects || Calls(&node, Builtin::Assume) || Calls(&node, Builtin::Prefetch))
    AddEffects(&node).isUnmarked = endsObjects;
  else if (isPlain && StaysOutOfModule(InfoOf(&node)))
    AddFootprint(node);
  else if (isPlain && !ConstantOperationOf(TraceThroughBarriers(CallOperation::Callee(node))))
    AddIndirectCall(node);
  else
    AddOutsideCall(node);
}

Object Constraints::AddAllocation(const Node &call) {
  const auto [known, isNew] = objectsOfCalls_.try_emplace(&call);
  if (isNew)
    known->second = AddObject({FunctionAround(call.region()), &call.output(0)});
  return known->second;
}

void Constraints::Inherit(const Symbol &wrapper, Object heir) {
  for (const Node *allocation : wrappers_.AllocationsOf(wrapper))
    solver_.AddHeir(AddAllocation(*allocation), heir);
}

void Constraints::AddDirectCall(Node &node, const Symbol &callee) {
  const Signature &signature = signatures_[callee.index];
  for (const auto &[i, argument] : ::llvm::enumerate(CallOperation::Arguments(node))) {
    if (HoldsPointer(argument.type()))
      solver_.AddCopy(i < signature.parameters.size() ? signature.parameters[i] : Outside,
                      PointerOf(argument.origin()));
  }
  Output *result = CallOperation::Value(node);
  if (wrappers_.Allocates(&node)) {
    const Object heir = AddAllocation(node);
    Inherit(callee, heir);
    solver_.AddAddress(VariableOf(*result), heir);
  } else if (result && HoldsPointer(result->type())) {
    solver_.AddCopy(VariableOf(*result), {signature.result});
  }
  AddEffects(&node).callee = &callee;
}

void Constraints::AddIndirectCall(Node &node) {
  Output *result = CallOperation::Value(node);
  Call call{VariableOf(CallOperation::Callee(node)), {}, result ? VariableOf(*result) : Nothing};
  for (const Input &argument : CallOperation::Arguments(node))
    call.arguments.push_back(PointerOf(argument.origin()));
  AddEffects(&node).indirectCall = &solver_.AddCall(std::move(call));
}

void Constraints::AddOutsideCall(Node &node) {
  const CallSite &site = As<CallOperation>(&node)->site();
  Output *result = CallOperation::Value(node);
  const Symbol *callee = CallOperation::DirectCallee(node);
  // A body that may be inlined has its own name for the object.
  if (callee && !callee->definition && result && IsNewObject(*result) &&
      Is<PointerType>(result->type())) {
    // Others may have its address, but it is none of the module's objects.
    const Object object = AddAllocation(node);
    solver_.Escape(object);
    solver_.AddAddress(VariableOf(*result), object);
    LeakOperands(node);
  } else {
    AddOpaque(node);
  }
  if (site.effects.writesMemory || site.effects.isPinned)
    AddEffects(&node).outside = Impact::Writes;
  else
    AddEffects(&node).outside = NumMemoryStateInputs(node) > 0 ? Impact::Reads : Impact::None;
}

void Constraints::AddFootprint(Node &node) {
  const OperationInfo &info = InfoOf(&node);
  const Footprint footprint = Footprint::Of(node);
  Output *value = CallOperation::Value(node);
  const Variable result = value && HoldsPointer(value->type()) ? VariableOf(*value) : Nothing;
  const bool allocates = wrappers_.Allocates(&node);
  if (allocates)
    solver_.AddAddress(result, AddAllocation(node));
  else if (!info.Has(trait::Library))
    solver_.AddCopy(result, {Outside});
  for (const Input &operand : node.inputs()) {
    if (!Is<PointerType>(operand.type()) && HoldsPointer(operand.type()))
      solver_.AddCopy(Outside, PointerOf(operand.origin()));
  }

  const APInt *byte = Calls(&node, Builtin::MemSet) ? IntegerValueOf(node.operand(2)) : nullptr;
  const bool copies = info.Has(trait::Copies) || allocates;
  NodeEffects &effects = AddEffects(&node);
  for (const Footprint::Part &part : footprint.parts) {
    const Pointer pointer = PointerOf(part.pointer->origin());
    const Pointer anywhere{pointer.variable, Offsets::Any()};
    // `strcat` writes somewhere after its address.
    const bool updates = (part.uses & use::Reads) && (part.uses & use::Writes);
    const NodeEffects::Access access{part.bytes.startsAtAddress && !updates ? pointer : anywhere,
                                     part.bytes.bounds.size.value_or(ByteRange::ToEnd),
                                     (part.uses & (use::Writes | use::Frees)) != 0,
                                     (part.uses & use::Reads) != 0};
    if (access.reads || access.writes)
      effects.accesses.push_back(access);
    if (allocates && access.reads)
      solver_.AddBlockCopy({result}, pointer, ByteRange::ToEnd);
    // Bytes that are taken as numbers may hide pointers. The C library only compares and counts.
    if (access.reads && !copies && !info.Has(trait::Library))
      solver_.AddLoad(Outside, access.address, access.size);
    if ((part.uses & use::Writes) && !copies && !(byte && byte->isZero()))
      solver_.AddStore(access.address, access.size, {Outside});
    if (part.uses & use::Writes)
      AddPartialWrite(access.address, access.size);
    if (part.uses & use::Returns)
      solver_.AddCopy(result, anywhere);
    if (part.uses & use::Captures)
      solver_.AddCopy(Outside, pointer);
  }
  if (info.Has(trait::Copies) && effects.accesses.size() == 2)
    solver_.AddBlockCopy(effects.accesses[0].address, effects.accesses[1].address,
                         effects.accesses[0].size);
  if (footprint.writesOther == OtherMemory::Errno)
    effects.accesses.push_back({{Outside}, ByteRange::ToEnd, /*writes=*/true});
  if (footprint.writesOther == OtherMemory::Any)
    effects.outside = Impact::Writes;
  else if (footprint.readsOther)
    effects.outside = Impact::Reads;
}

} // namespace jlm::llvm::points_to
