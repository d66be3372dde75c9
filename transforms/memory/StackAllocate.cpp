#include "transforms/memory/StackAllocate.hpp"

#include "jlm/llvm/analysis/memory/AddressUsers.hpp"
#include "jlm/llvm/analysis/memory/Escape.hpp"
#include "jlm/llvm/analysis/memory/Footprint.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/ByValue.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

/// For all objects of a function together.
constexpr uint64_t MaxBytes = 1024;
/// Each level of a recursion has a frame.
constexpr uint64_t MaxBytesInRecursion = 64;
/// No less than what `malloc` and `new` promise on any target.
constexpr size_t Alignment = 16;

const CallSite &SiteOf(const Node *call) {
  return As<CallOperation>(call)->site();
}

std::optional<uint64_t> SizeOf(const Node &call) {
  const auto arguments = CallOperation::Arguments(call);
  if (arguments.size() != (Calls(&call, Builtin::Calloc) ? 2 : 1))
    return std::nullopt;
  uint64_t size = 1;
  for (const Input &argument : arguments) {
    const APInt *factor = IntegerValueOf(argument.origin());
    if (!factor || factor->isZero() || factor->ugt(MaxBytes))
      return std::nullopt;
    size *= factor->getZExtValue();
  }
  return size;
}

bool StaysInFunction(const Node &call, const AddressFlow &flow) {
  Output &object = call.output(0);
  const auto freesJustIt = [&](const Node *node) {
    return InfoOf(node).Has(trait::Deallocates) && !As<CallOperation>(node)->landing_pad() &&
           &TraceThroughBarriers(CallOperation::Arguments(*node)[0].origin()) == &object;
  };
  const auto isPinned = [](const Node *node) {
    return Is<CallOperation>(node) && SiteOf(node).effects.isPinned;
  };
  // Through a port, the object of one iteration could meet that of the next.
  const auto staysInIteration = [](const Input &user) {
    return Is<SimpleNode>(user.node()) && !(UsesOf(user) & use::Returns);
  };
  return flow.captures.empty() && !flow.isReturned &&
         std::ranges::all_of(flow.frees, freesJustIt) &&
         std::ranges::none_of(flow.receivers, isPinned) &&
         (!IsInLoop(call) || AllAddressUsers(object, staysInIteration));
}

/// Puts a lifetime marker before the node, on its memory state.
void MarkBefore(Node &node, LifetimeOperation::Event event, Output &address) {
  Input &state = MemoryStateInputs(node)[0];
  state.SetOrigin(
      LifetimeOperation::Create(event, RouteTo(node.region(), address), state.origin()));
}

void ReplaceAllocation(Module &module, Node &call, Output &address, uint64_t size) {
  Region &region = call.region();
  const rvsdg::InsertBefore position(call);
  MarkBefore(call, LifetimeOperation::Event::Start, address);
  CurrentStates states{&call.operand(call.ninputs() - 2), &call.operand(call.ninputs() - 1)};
  Outputs results{&RouteTo(region, address)};
  if (Calls(&call, Builtin::Calloc))
    CreateBlockWrite(module, *results[0], IntegerConstantOperation::Create(region, APInt(8, 0)),
                     IntegerConstantOperation::Create(region, APInt(64, size)), states);
  if (As<CallOperation>(&call)->landing_pad())
    ::llvm::append_values(
        results, &rvsdg::LabelOperation::Create(region, CallOperation::Returned),
        &rvsdg::PoisonOperation::Create(region, CallOperation::Exception(call).type()));
  ::llvm::append_values(results, states.io, states.memory);
  ReplaceNode(call, results);
}

void ReplaceUses(const AddressFlow &flow, Output &address) {
  ::llvm::SmallDenseSet<Node *> done;
  for (Node *node : flow.receivers) {
    const auto *call = done.insert(node).second ? As<CallOperation>(node) : nullptr;
    if (call && ::llvm::is_contained(flow.frees, node)) {
      const rvsdg::InsertBefore position(*node);
      MarkBefore(*node, LifetimeOperation::Event::End, address);
      BypassAndRemove(*node);
    } else if (call && call->site().tail == TailCall::Allowed) {
      // A tail call promises not to touch its caller's frame.
      CallSite site = call->site();
      site.tail = TailCall::None;
      const CallOperation plain(site, call->ValueOperandTypes(), call->landing_pad());
      ReplaceNode(*node, RemakeAs(*node, plain, node->Operands()).Results());
    }
  }
}

} // namespace

void AllocateOnStack(PassContext &context) {
  const Symbol &function = *context.function;
  if (function.traits.needsOwnFrame || context.module.layout().StackAddressSpace() != 0)
    return;
  std::vector<Node *> calls;
  ForEachNode(context.body(), [&](Node &node) {
    if (Is<CallOperation>(&node) && InfoOf(&node).Has(trait::Allocates) &&
        SiteOf(&node).effects.isObservable && !SiteOf(&node).effects.isPinned && SizeOf(node))
      calls.push_back(&node);
  });
  uint64_t room = IsInCycle(function) ? MaxBytesInRecursion : MaxBytes;
  for (Node *call : calls) {
    const uint64_t size = SizeOf(*call).value();
    if (size > room)
      continue;
    const AddressFlow flow = AddressFlow::Of(call->output(0));
    if (!StaysInFunction(*call, flow) || !context.changes.TryChange())
      continue;
    context.Remark(*call, "moved an allocation to the stack");
    room -= size;
    const SimpleNode &alloca = CreateAlloca(
        {ArrayType::Create(IntegerType::Create(8), size), Alignment}, *function.lambda());
    MergeIntoEntryState(*function.lambda(), {&AllocaOperation::State(alloca)});
    ReplaceUses(flow, AllocaOperation::Address(alloca));
    ReplaceAllocation(context.module, *call, AllocaOperation::Address(alloca), size);
  }
}

} // namespace jlm::transforms
