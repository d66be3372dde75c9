#include "jlm/llvm/ir/StateWalk.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {
namespace {

/// The states that one walk may visit. This keeps a block of n accesses linear in n.
constexpr size_t MaxStatesVisited = 48;

/// A bounded search over states.
class Frontier {
public:
  void Add(Output &state) {
    if (seen_.insert(&state).second)
      pending_.push_back(&state);
  }
  bool IsOverBudget() const { return seen_.size() > MaxStatesVisited; }
  bool empty() const { return pending_.empty(); }
  Output &Take() { return *pending_.pop_back_val(); }

private:
  ::llvm::SmallPtrSet<Output *, 16> seen_;
  ::llvm::SmallVector<Output *> pending_;
};

bool IsPlainAccess(Node *node) {
  return Is<LoadNonVolatileOperation>(node) || Is<StoreNonVolatileOperation>(node) ||
         Is<LifetimeOperation>(node);
}

bool CombinesStates(Node *node) {
  return Is<MemoryStateMergeOperation>(node) || Is<MemoryStateJoinOperation>(node);
}

bool OnlyReads(Node *node) {
  const auto *call = As<CallOperation>(node);
  return call && !call->site().effects.isObservable && !call->site().effects.writesMemory;
}

Location LocationOf(const Node &access) {
  Output &address = access.operand(0);
  if (const auto *load = As<LoadNonVolatileOperation>(&access))
    return Location::Of(address, load->GetLoadedType());
  if (const auto *store = As<StoreNonVolatileOperation>(&access))
    return Location::Of(address, store->GetStoredType());
  return {Address(address), std::nullopt};
}

/// A lifetime marker tells the contents only of the alloca that it names.
bool IsMarkerOf(Node *node, const Location &location) {
  return Is<LifetimeOperation>(node) &&
         &LocationOf(*node).address.base() == &location.address.object();
}

} // namespace

bool MayStandFor(Output &state, const Node &alloca) {
  Output *origin = &TraceOrigin(state);
  for (size_t i = 0; i < MaxStatesVisited && IsPlainAccess(origin->node()); ++i)
    origin = &TraceOrigin(StateInputOf(*origin).origin());
  if (Is<AllocaOperation>(origin->node()))
    return origin->node() == &alloca;
  // What the function or graph was given existed before the alloca.
  Node *owner = origin->region().owner();
  return origin->node() || (owner && !Is<rvsdg::LambdaNode>(owner));
}

Node *FindLastAccess(const Node &load) {
  const Location wanted = LocationOf(load);
  Node *alloca = wanted.address.object().node();
  if (!Is<AllocaOperation>(alloca))
    alloca = nullptr;
  const auto tellsContents = [&](Node &access) {
    if (!Is<LoadNonVolatileOperation>(&access))
      return LocationOf(access).MayOverlap(wanted);
    return &access.output(0).type() == &load.output(0).type() &&
           Address(access.operand(0)).DistanceFrom(wanted.address) == 0;
  };

  Frontier frontier;
  for (const Input &state : MemoryStateInputs(load))
    frontier.Add(state.origin());
  Node *found = nullptr;
  while (!frontier.empty()) {
    Output &state = TraceOrigin(frontier.Take());
    Node *node = state.node();
    if (frontier.IsOverBudget())
      return nullptr;
    if ((alloca && node == alloca) || (IsPlainAccess(node) && tellsContents(*node))) {
      if (found && found != node)
        return nullptr;
      found = node;
    } else if (IsPlainAccess(node) || OnlyReads(node)) {
      frontier.Add(StateInputOf(state).origin());
    } else if (CombinesStates(node)) {
      // However wide the merge is, the alloca's untouched state is all that matters in it.
      const Input *own = alloca ? AllocaOperation::State(*alloca).OnlyUser() : nullptr;
      if (own && own->node() == node)
        frontier.Add(own->origin());
      else if (node->ninputs() > MaxStatesVisited)
        return nullptr;
      else
        std::ranges::for_each(node->inputs(), [&](Input &part) { frontier.Add(part.origin()); });
    } else if (!alloca || MayStandFor(state, *alloca)) {
      return nullptr;
    }
  }
  return Is<LifetimeOperation>(found) && !IsMarkerOf(found, wanted) ? nullptr : found;
}

bool IsNeverRead(const Node &store) {
  const Location written = LocationOf(store);
  if (!Is<AllocaOperation>(written.address.object().node()))
    return false;
  Frontier frontier;
  for (Output &state : store.outputs())
    frontier.Add(state);
  while (!frontier.empty()) {
    for (const Input &user : frontier.Take().users()) {
      Node *node = user.node();
      Node *owner = user.region().owner();
      if ((!node && Is<rvsdg::LambdaNode>(owner)) || IsMarkerOf(node, written))
        continue;
      const bool mayRead =
          Is<LoadNonVolatileOperation>(node) && LocationOf(*node).MayOverlap(written);
      if (!node && Is<rvsdg::GammaNode>(owner))
        frontier.Add(owner->output(user.index()));
      else if (Is<rvsdg::GammaNode>(node))
        frontier.Add(*static_cast<const rvsdg::Entry &>(user).argument());
      else if (CombinesStates(node))
        frontier.Add(node->output(0));
      else if (IsPlainAccess(node) && !mayRead)
        frontier.Add(StateOutputOf(user));
      else
        return false;
      if (frontier.IsOverBudget())
        return false;
    }
  }
  return true;
}

} // namespace jlm::llvm
