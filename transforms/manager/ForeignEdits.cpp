#include "transforms/manager/ForeignEdits.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "jlm/llvm/ir/MemoryMarks.hpp"
#include "jlm/llvm/ir/Restrict.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/SerializeStates.hpp"

namespace jlm::transforms {
namespace {

bool HasGainedEffects(const Symbol &function) {
  const Region &body = function.definition->body();
  return body.arena().NumNodeIds() > function.numCoveredNodes && AnyNode(body, [&](Node &node) {
           return node.id() >= function.numCoveredNodes && Is<SimpleNode>(&node) &&
                  NumMemoryStateInputs(node) > 0;
         });
}

void ForgetMarks(Module &module, const Symbol &function) {
  ForEachNode(function.definition->body(), [&](Node &node) {
    DropMetadata<MemoryMarks>(node.annotations, module);
    DropMetadata<Activations>(node.annotations, module);
  });
}

/// Says whether the function has any call to one that has outgrown it. With `includesIndirect`, any
/// call through a pointer may be such a one.
bool WidenCalls(Module &module, const Symbol &function, bool includesIndirect) {
  const auto hasOutgrownCalls = [&](const Symbol *named) {
    const Symbol *callee = named->aliasee ? named->aliasee : named;
    return callee->lambda() && module.MayLookInto(*callee) && callee->hasOutgrownCalls;
  };
  const auto isOutgrown = [&](const Node &node) {
    if (!As<CallOperation>(&node))
      return false;
    const Symbol *callee = CallOperation::DirectCallee(node);
    return callee ? hasOutgrownCalls(callee)
                  : includesIndirect &&
                        !ConstantOperationOf(TraceThroughBarriers(CallOperation::Callee(node)));
  };
  const Region &body = function.definition->body();
  if ((!includesIndirect &&
       std::ranges::none_of(module.ReferencesOf(function), hasOutgrownCalls)) ||
      !AnyNode(body, isOutgrown))
    return false;
  const auto widen = [&](const Node &node) -> const rvsdg::SimpleOperation * {
    if (!isOutgrown(node))
      return nullptr;
    const auto *call = As<CallOperation>(&node);
    CallSite site = call->site();
    site.effects = {.mayUnwind = site.effects.mayUnwind, .isPinned = site.effects.isPinned};
    site.attributes = Intern(module, Attributes::Of(site).WithoutEffects());
    const CallOperation wide(site, call->ValueOperandTypes(), call->landing_pad());
    return wide == *call ? nullptr : &module.Intern(wide);
  };
  if (AnyNode(body, widen))
    SerializeStates(*function.lambda(), widen);
  return true;
}

} // namespace

void CoverEffects(Symbol &function) {
  function.numCoveredNodes = function.definition->body().arena().NumNodeIds();
}

void CoverEffects(Module &module) {
  for (Symbol &symbol : module.symbols()) {
    if (symbol.lambda())
      CoverEffects(symbol);
  }
}

bool RetractEffects(Module &module, Symbol &function, bool includesIndirect) {
  const bool hasGained = HasGainedEffects(function);
  const bool retracts = WidenCalls(module, function, includesIndirect) || hasGained;
  CoverEffects(function);
  if (!retracts)
    return false;
  ForgetMarks(module, function);
  function.foundEffects.reset();
  function.attributes = Intern(module, Attributes::Of(function).WithoutEffects());
  return !std::exchange(function.hasOutgrownCalls, true);
}

void RetractEffects(Module &module, bool keepsMeaning) {
  const std::vector<Symbol *> &functions = module.functions();
  // Callees come first, so only recursions and indirect calls need more than one round.
  bool hasAnyOutgrown = std::ranges::any_of(functions, &Symbol::hasOutgrownCalls);
  for (bool hasChanged = true; std::exchange(hasChanged, false); hasAnyOutgrown |= hasChanged) {
    for (Symbol *function : functions)
      hasChanged = RetractEffects(module, *function, hasAnyOutgrown) || hasChanged;
  }
  for (Symbol *function : functions) {
    if (hasAnyOutgrown && !keepsMeaning)
      ForgetMarks(module, *function);
    function->hasOutgrownCalls = false;
  }
}

} // namespace jlm::transforms
