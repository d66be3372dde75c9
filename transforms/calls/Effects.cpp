#include "transforms/calls/Effects.hpp"

#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/CallLike.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/calls/PointerParameters.hpp"
#include "transforms/calls/StatedFacts.hpp"
#include "transforms/support/Remake.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::transforms {
namespace {

void AddEffectsOfCall(const Effects &own, Effects &effects) {
  effects.isObservable |= own.isObservable;
  effects.onlyMayNotEnd &= !own.isObservable || own.onlyMayNotEnd;
  effects.writesMemory |= own.writesMemory || own.isPinned;
  // Even past a cleanup that never resumes, the search for a handler goes on to the caller.
  effects.mayUnwind |= own.mayUnwind;
}

void AddEffectsOf(Node &node, Effects &effects) {
  if (!Is<SimpleNode>(&node) || (NumMemoryStateInputs(node) == 0 && !Is<AllocaOperation>(&node)))
    return;
  effects.readsMemory = true;
  if (const CallOperation *call = CallMadeBy(node.operation())) {
    AddEffectsOfCall(call->site().effects, effects);
    effects.writesMemory |= !Is<CallOperation>(&node) && Footprint::Of(node).Writes();
  } else if (IsPlainAccess(&node)) {
    effects.writesMemory |= !Is<LoadNonVolatileOperation>(&node) &&
                            !Is<AllocaOperation>(LocationOf(node).address.object().node());
  } else if (std::ranges::any_of(node.outputs(),
                                 [](const Output &o) { return Is<IOStateType>(o.type()); })) {
    effects.isObservable = true;
    effects.writesMemory |= !Is<MayNotEndOperation>(&node) && !Is<UnreachableOperation>(&node);
    effects.mayUnwind |= Is<ResumeOperation>(&node);
  }
}

/// What some functions do. A call among them adds only that they may not end, unless `mayNotEnd`
/// is false.
Effects EffectsOf(std::span<const Symbol *const> functions, bool mayNotEnd) {
  Effects effects{.readsMemory = false,
                  .writesMemory = false,
                  .mayUnwind = false,
                  .isObservable = false,
                  .onlyMayNotEnd = true};
  const ::llvm::SmallPtrSet<const Symbol *, 4> members(functions.begin(), functions.end());
  const auto add = [&](Node &node) {
    const auto *call = As<CallOperation>(&node);
    if (!call || call->site().effects.isPinned ||
        !members.contains(CallOperation::DirectCallee(node)))
      return AddEffectsOf(node, effects);
    effects.readsMemory |= NumMemoryStateInputs(node) > 0;
    effects.isObservable |= mayNotEnd && call->site().effects.isObservable;
  };
  for (const Symbol *function : functions) {
    effects.readsMemory |= HasByValueParameter(*function);
    ForEachNode(function->definition->body(), add);
  }
  effects.onlyMayNotEnd &= effects.isObservable && !effects.writesMemory && !effects.mayUnwind;
  return effects;
}

Effects Narrowed(Effects effects, const Effects &found) {
  effects.mayUnwind = effects.mayUnwind && found.mayUnwind;
  if (!effects.isPinned) {
    effects.isObservable = effects.isObservable && found.isObservable;
    effects.writesMemory = effects.writesMemory && found.writesMemory;
    effects.readsMemory = found.readsMemory;
    effects.onlyMayNotEnd = effects.isObservable && (effects.onlyMayNotEnd || found.onlyMayNotEnd);
  }
  return effects;
}

void NarrowCall(const Module &module, SimpleNode &node, Counter &changes) {
  const CallOperation &call = *As<CallOperation>(&node);
  const Symbol *callee = CallOperation::DirectCallee(node);
  CallSite site = call.site();
  const bool hadIO = site.effects.isObservable;
  if (callee && module.MayLookInto(*callee) && callee->foundEffects &&
      callee->valueType == site.type && site.effects.states().numMemoryStates > 0)
    site.effects = Narrowed(site.effects, *callee->foundEffects);
  const bool dropsPad = call.landing_pad() && !site.effects.mayUnwind;
  if ((site.effects.Key() == call.site().effects.Key() && !dropsPad) || !changes.TryChange())
    return;

  const rvsdg::InsertBefore position(node);
  const States states = site.effects.states();
  Output &memory = MemoryStateInputs(node)[0].origin();
  Output *io = hadIO ? &node.operand(node.ninputs() - 2) : nullptr;
  Outputs operands = node.Operands();
  operands.resize(call.ValueOperandTypes().size());
  if (states.hasIO)
    operands.push_back(io);
  else if (hadIO)
    operands[0] = &IOBarrierOperation::Create(*operands[0], *io);
  if (states.numMemoryStates > 0)
    operands.push_back(&memory);
  const CallOperation narrowed(site, call.ValueOperandTypes(),
                               dropsPad ? std::nullopt : call.landing_pad());
  Outputs results = RemakeAs(node, narrowed, operands).Results();
  if (states.numMemoryStates == 0)
    results.push_back(&memory);
  if (hadIO && !states.hasIO)
    results.insert(results.end() - 1, io);
  if (dropsPad)
    results.insert(
        results.end() - 2,
        {&rvsdg::LabelOperation::Create(node.region(), CallOperation::Returned),
         &rvsdg::PoisonOperation::Create(node.region(), CallOperation::Exception(node).type())});
  ReplaceNode(node, results);
}

/// By the edges of the root region, where an export is a user too.
bool MayBeCalledHere(const Symbol &function) {
  return function.isLocal || IsInCycle(function) ||
         std::ranges::any_of(function.definition->output(0).users(),
                             [](const Input &user) { return user.node() != nullptr; });
}

void NarrowCallsIn(PassContext &context, const Symbol &function) {
  ForEachNode(function.definition->body(), [&](Node &node) {
    if (Is<CallOperation>(&node))
      NarrowCall(context.module, *As<SimpleNode>(&node), context.changes);
  });
}

} // namespace

void InferEffects(PassContext &context) {
  NarrowCallsIn(context, *context.function);
  if (!context.function->isExact)
    return;
  context.function->foundEffects = EffectsOf({&context.function, 1}, /*mayNotEnd=*/true);
  if (!MayBeCalledHere(*context.function))
    return;
  StateResultFacts(context);
  StateUsesOfPointers(context);
}

void InferEffectsOfRecursions(PassContext &context) {
  if (std::ranges::none_of(context.module.functions(),
                           [](const Symbol *f) { return IsInCycle(*f); }))
    return;
  const CallGraph calls(context.module);
  const auto isKnown = [](const Symbol *function) {
    return function->lambda() && function->isExact && !function->traits.mustNotBeOptimized;
  };
  for (const std::vector<Symbol *> &component : calls.ComponentsBottomUp()) {
    if (component.size() < 2 || !std::ranges::all_of(component, isKnown))
      continue;
    const Effects effects = EffectsOf(component, /*mayNotEnd=*/true);
    if ((effects.writesMemory && effects.mayUnwind) || !context.changes.TryChange())
      continue;
    for (Symbol *function : component)
      function->foundEffects = Narrowed(function->foundEffects.value_or(Effects()), effects);
    for (const Symbol *function : component)
      NarrowCallsIn(context, *function);
  }
}

Effects EffectsApartFromRecursion(const Symbol &function) {
  return EffectsOf(std::array{&function}, /*mayNotEnd=*/false);
}

} // namespace jlm::transforms
