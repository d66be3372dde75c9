// Rules for allocas, lifetime markers, barriers and calls.

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/rules/AccessRules.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::llvm {
namespace {

/// The stores and lifetime markers of an alloca, if nothing else uses its address.
std::optional<std::vector<Node *>> WritersIfNeverRead(const Node &alloca) {
  std::vector<Node *> writers;
  std::vector<const Output *> addresses{&AllocaOperation::Address(alloca)};
  const auto onlyWrites = [&](const Input &user) {
    Node *node = user.node();
    if (user.index() != 0)
      return false;
    if (Is<GetElementPtrOperation>(node) || Is<IOBarrierOperation>(node))
      addresses.push_back(&node->output(0));
    else if (Is<StoreNonVolatileOperation>(node) || Is<LifetimeOperation>(node))
      writers.push_back(node);
    else
      return false;
    return true;
  };
  while (!addresses.empty()) {
    const Output &address = *addresses.back();
    addresses.pop_back();
    if (!AllUsers(address, onlyWrites))
      return std::nullopt;
  }
  return writers;
}

bool RemoveWritesToUnreadAlloca(Node &alloca) {
  // A lone store has a rule of its own.
  const Input *only = AllocaOperation::Address(alloca).OnlyUser();
  if (only && Is<StoreNonVolatileOperation>(only->node()))
    return false;
  const auto writers = WritersIfNeverRead(alloca);
  if (!writers || writers->empty())
    return false;
  for (Node *writer : *writers) {
    BypassStates(*writer);
    writer->region().Remove(*writer);
  }
  return true;
}

/// The state of an alloca that nothing addresses stands for no memory at all.
Output *DropUnusedAllocas(const MemoryStateMergeOperation & /*merge*/, const Outputs &states) {
  Outputs kept = states;
  std::erase_if(kept, [](const Output *state) {
    return Is<AllocaOperation>(state->node()) &&
           !AllocaOperation::Address(*state->node()).HasUsers();
  });
  return kept.empty() || kept.size() == states.size() ? nullptr
                                                      : MemoryStateMergeOperation::Create(kept);
}

/// Whether `later` is `earlier`, or follows it along a short chain of effects.
bool FollowsIOState(Output &later, Output &earlier) {
  constexpr size_t MaxSteps = 16;
  Output *state = &TraceOrigin(later);
  const Output &wanted = TraceOrigin(earlier);
  for (size_t i = 0; i < MaxSteps && state != &wanted && Is<SimpleNode>(state->node()) &&
                     !state->node()->inputs().empty();
       ++i)
    state = &TraceOrigin(StateInputOf(*state).origin());
  return state == &wanted;
}

Output *MergeNestedBarriers(const IOBarrierOperation & /*barrier*/, SimpleNode &outer) {
  Node *inner = IOBarrierOperation::ValueInput(outer).origin().node();
  if (!Is<IOBarrierOperation>(inner))
    return nullptr;
  Output &state = IOBarrierOperation::IOStateInput(outer).origin();
  if (!FollowsIOState(state, IOBarrierOperation::IOStateInput(*inner).origin()))
    return nullptr;
  return &IOBarrierOperation::Create(IOBarrierOperation::ValueInput(*inner).origin(), state);
}

Output *RemoveNeedlessBarrier(const IOBarrierOperation & /*barrier*/, SimpleNode &node) {
  Output &value = IOBarrierOperation::ValueInput(node).origin();
  return IsSafeAnywhere(value) ? &value : nullptr;
}

bool RemoveUnusedCall(Node &node) {
  const Effects &effects = As<CallOperation>(&node)->site().effects;
  const Output *value = CallOperation::Value(node);
  if (effects.isObservable || effects.writesMemory || (value && value->HasUsers()))
    return false;
  BypassStates(node);
  node.region().Remove(node);
  return true;
}

} // namespace

void AddEffectRules(RuleSet &rules) {
  rules.AddInPlace<AllocaOperation>("alloca-never-read",
                                    "the stores to an alloca that nothing reads disappear",
                                    RemoveWritesToUnreadAlloca);
  rules.Add<MemoryStateMergeOperation>("alloca-unused", "an alloca that nothing uses disappears",
                                       DropUnusedAllocas);
  // Markers keep all their states: objects whose lives overlap must keep different addresses.
  AddStateRules<LifetimeOperation>(rules, "lifetime");
  rules.Add<IOBarrierOperation>("barrier-safe-value",
                                "a value that is safe anywhere needs no barrier",
                                RemoveNeedlessBarrier);
  rules.Add<IOBarrierOperation>("barrier-nested", "of nested barriers only the later one is needed",
                                MergeNestedBarriers);
  rules.AddInPlace<CallOperation>("call-unused",
                                  "a call that only reads, and whose value is unused, disappears",
                                  RemoveUnusedCall);
}

} // namespace jlm::llvm
