#include "transforms/calls/TailCalls.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "transforms/support/AnyNode.hpp"
#include "transforms/support/Remake.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::transforms {
namespace {

/// The calls from which the memory state may come straight, through gammas.
std::vector<SimpleNode *> LastCalls(const Region &body) {
  std::vector<SimpleNode *> calls;
  ::llvm::SmallPtrSet<Output *, 16> seen;
  for (Outputs pending{&body.result(body.nresults() - 1).origin()}; !pending.empty();) {
    Output &state = TraceOrigin(*pending.back());
    pending.pop_back();
    if (!seen.insert(&state).second)
      continue;
    const auto *call = As<CallOperation>(state.node());
    if (const auto *gamma = As<rvsdg::GammaNode>(state.node())) {
      for (const Region &arm : gamma->arms())
        pending.push_back(&arm.result(state.index()).origin());
    } else if (call && call->site().tail == TailCall::None && !call->landing_pad() &&
               call->site().bundles.empty()) {
      calls.push_back(As<SimpleNode>(state.node()));
    }
  }
  return calls;
}

} // namespace

bool MayReuseFrame(const Symbol &function) {
  const auto isAlloca = [](Node &node) {
    return Is<AllocaOperation>(&node) || Is<DynamicAllocaOperation>(&node);
  };
  return function.traits.mayMakeTailCalls && !function.traits.needsOwnFrame &&
         function.traits.byValueParameters.empty() &&
         !AnyNode(function.definition->body(), isAlloca);
}

void MarkTailCalls(PassContext &context) {
  const std::vector<SimpleNode *> calls = LastCalls(context.body());
  if (calls.empty() || !MayReuseFrame(*context.function))
    return;
  for (SimpleNode *node : calls) {
    if (!context.changes.TryChange())
      return;
    const CallOperation &call = *As<CallOperation>(node);
    CallSite site = call.site();
    site.tail = TailCall::Allowed;
    const CallOperation marked(site, call.ValueOperandTypes());
    ReplaceNode(*node, RemakeAs(*node, marked, node->Operands()).Results());
  }
}

} // namespace jlm::transforms
