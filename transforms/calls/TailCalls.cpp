#include "transforms/calls/TailCalls.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

/// Adds the calls from which the state comes straight, through gammas.
void CollectLastCalls(const Output &state, std::vector<SimpleNode *> &calls) {
  if (const auto *gamma = As<rvsdg::GammaNode>(state.node())) {
    for (const Region &arm : gamma->arms())
      CollectLastCalls(arm.result(state.index()).origin(), calls);
  } else if (const auto *call = As<CallOperation>(state.node())) {
    if (call->site().tail == TailCall::None && !call->landing_pad() && call->site().bundles.empty())
      calls.push_back(As<SimpleNode>(state.node()));
  }
}

bool HasObjectsInFrame(const Symbol &function) {
  bool found = function.traits.needsOwnFrame || !function.traits.byValueParameters.empty();
  ForEachNode(function.definition->body(), [&](Node &node) {
    found = found || Is<AllocaOperation>(&node) || Is<DynamicAllocaOperation>(&node);
  });
  return found;
}

} // namespace

void MarkTailCalls(PassContext &context) {
  Region &body = context.body();
  std::vector<SimpleNode *> calls;
  CollectLastCalls(body.result(body.nresults() - 1).origin(), calls);
  if (calls.empty() || HasObjectsInFrame(*context.function))
    return;
  for (SimpleNode *node : calls) {
    if (!context.changes.TryChange())
      return;
    const CallOperation &call = *As<CallOperation>(node);
    CallSite site = call.site();
    site.tail = TailCall::Allowed;
    const rvsdg::InsertBefore position(*node);
    SimpleNode &marked = SimpleNode::Create(
        node->region(), CallOperation(site, call.ValueOperandTypes()), node->Operands());
    marked.annotations = node->annotations;
    ReplaceNode(*node, marked.Results());
  }
}

} // namespace jlm::transforms
