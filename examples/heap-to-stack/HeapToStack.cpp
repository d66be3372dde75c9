// Moves a small block from `malloc` to the stack, if only its own function ever sees it.

#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/analysis/values/IntegerFacts.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/Plugin.hpp"
#include "transforms/Steps.hpp"

using namespace jlm::transforms;

namespace {

constexpr Option<uint32_t> MaxBytes{"max-bytes", 256, "the size of the largest block to move"};

bool IsPlainCallTo(const Node *node, Builtin function) {
  return Calls(node, function) && !As<CallOperation>(node)->landing_pad();
}

void Remove(Node &call) {
  BypassStates(call);
  call.region().Remove(call);
}

void TryMove(PassContext &context, Node &malloc) {
  Output &block = *CallOperation::Value(malloc);
  const APInt bytes = IntegerFacts::Of(CallOperation::Arguments(malloc)[0].origin()).UnsignedMax();
  const AddressFlow flow = AddressFlow::Of(block);
  const auto freesIt = [&](const Node *call) {
    return IsPlainCallTo(call, Builtin::Free) &&
           IsSameValue(CallOperation::Arguments(*call)[0].origin(), block);
  };
  if (bytes.ugt(context.ValueOf(MaxBytes)) || IsInLoop(malloc))
    return context.RemarkMissed(malloc, "left a block that may be large, or one of many");
  if (flow.isReturned || !flow.captures.empty() || !std::ranges::all_of(flow.receivers, freesIt))
    return context.RemarkMissed(malloc, "left a block that other functions may see");
  if (!context.changes.TryChange())
    return;

  context.Remark(malloc, "moved a block to the stack");
  for (Node *free : flow.receivers)
    Remove(*free);
  const TypePtr type = ArrayType::Create(IntegerType::Create(8), bytes.getZExtValue());
  block.ReplaceWith(RouteTo(malloc.region(), AddStackObject(*context.function, type, 16)));
  Remove(malloc);
}

void MoveToStack(PassContext &context) {
  std::vector<Node *> mallocs;
  ForEachNode(context.body(), [&](Node &node) {
    if (IsPlainCallTo(&node, Builtin::Malloc))
      mallocs.push_back(&node);
  });
  for (Node *malloc : mallocs)
    TryMove(context, *malloc);
}

} // namespace

JLM_PLUGIN(registry) {
  registry.AddPass({.name = "heap-to-stack",
                    .summary = "move small blocks that do not escape to the stack",
                    .scope = Pass::Scope::Function,
                    .run = MoveToStack,
                    .options = {MaxBytes}});
  registry.RunBefore("points-to", "heap-to-stack,simplify");
}
