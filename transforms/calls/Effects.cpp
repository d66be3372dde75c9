#include "transforms/calls/Effects.hpp"

#include "jlm/llvm/ir/Alias.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

void AddEffectsOf(Node &node, Effects &effects) {
  if (const auto *call = As<CallOperation>(&node)) {
    const Effects &own = call->site().effects;
    effects.writesMemory |= own.writesMemory;
    effects.isObservable |= own.isObservable;
    // A cleanup stops every exception; a `resume` then passes it on.
    effects.mayUnwind |= own.mayUnwind && !(call->landing_pad() && call->landing_pad()->isCleanup);
  } else if (IsPlainAccess(&node)) {
    effects.writesMemory |= !Is<LoadNonVolatileOperation>(&node) &&
                            !Is<AllocaOperation>(LocationOf(node).address.object().node());
  } else if (Is<SimpleNode>(&node) && std::ranges::any_of(node.outputs(), [](const Output &o) {
               return Is<IOStateType>(o.type());
             })) {
    effects.isObservable = true;
    effects.writesMemory = true;
    effects.mayUnwind |= Is<ResumeOperation>(&node);
  }
}

Effects Narrowed(Effects effects, const Effects &found) {
  effects.mayUnwind = effects.mayUnwind && found.mayUnwind;
  if (!effects.isPinned) {
    effects.isObservable = effects.isObservable && found.isObservable;
    effects.writesMemory = effects.writesMemory && found.writesMemory;
    effects.readsMemory = true;
  }
  return effects;
}

void NarrowCall(SimpleNode &node, Counter &changes) {
  const CallOperation &call = *As<CallOperation>(&node);
  const Symbol *callee = CallOperation::DirectCallee(node);
  CallSite site = call.site();
  const bool hadIO = site.effects.isObservable;
  if (callee && callee->foundEffects && callee->valueType == site.type &&
      site.effects.states().numMemoryStates > 0)
    site.effects = Narrowed(site.effects, *callee->foundEffects);
  const bool dropsPad = call.landing_pad() && !site.effects.mayUnwind;
  if ((site.effects.Key() == call.site().effects.Key() && !dropsPad) || !changes.TryChange())
    return;

  const rvsdg::InsertBefore position(node);
  Outputs operands = node.Operands();
  Output *bypassedIO = nullptr;
  if (hadIO && !site.effects.isObservable) {
    bypassedIO = operands.end()[-2];
    operands.erase(operands.end() - 2);
    operands[0] = &IOBarrierOperation::Create(*operands[0], *bypassedIO);
  }
  SimpleNode &narrowed = SimpleNode::Create(
      node.region(),
      CallOperation(site, call.ValueOperandTypes(), dropsPad ? std::nullopt : call.landing_pad()),
      operands);
  narrowed.annotations = node.annotations;

  Outputs results = narrowed.Results();
  if (bypassedIO)
    results.insert(results.end() - 1, bypassedIO);
  if (dropsPad)
    results.insert(results.end() - 2,
                   {&CreateValue(node.region(), rvsdg::LabelOperation(CallOperation::Returned)),
                    &CreateValue(node.region(),
                                 rvsdg::PoisonOperation(CallOperation::Exception(node).type()))});
  ReplaceNode(node, results);
}

} // namespace

void InferEffects(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (Is<CallOperation>(&node))
      NarrowCall(*As<SimpleNode>(&node), context.changes);
  });
  if (!context.function->isExact)
    return;
  Effects effects{.writesMemory = false, .mayUnwind = false, .isObservable = false};
  ForEachNode(context.body(), [&](Node &node) { AddEffectsOf(node, effects); });
  context.function->foundEffects = effects;
}

} // namespace jlm::transforms
