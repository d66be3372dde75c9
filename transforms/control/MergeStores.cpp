#include "transforms/control/MergeStores.hpp"

#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/control/ArmTwins.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

constexpr size_t MaxLoadsSkipped = 8;
/// Each store that is merged becomes a phi with a value for each arm.
constexpr size_t MaxArms = 4;

/// The store that last wrote to the state with which an arm ends. One in the arm must be its last
/// access; one before the gamma may have loads after it.
Node *LastStore(const Input &result, const GammaNode &gamma) {
  Output *state = &TraceOrigin(result.origin());
  for (size_t i = 0; i < MaxLoadsSkipped && Is<LoadNonVolatileOperation>(state->node()); ++i)
    state = &TraceOrigin(StateInputOf(*state).origin());
  Node *store = state->node();
  return Is<StoreNonVolatileOperation>(store) && store->noutputs() == 1 &&
                 (!IsInArm(*state, gamma) || state->OnlyUser() == &result)
             ? store
             : nullptr;
}

/// For each arm, the store whose value the address has at its end. Empty unless all have one.
std::vector<Node *> FindStores(const Output &state, const GammaNode &gamma) {
  std::vector<Node *> stores;
  for (const Region &arm : gamma.arms()) {
    Node *store = LastStore(arm.result(state.index()), gamma);
    if (!store || (!stores.empty() && (&store->operation() != &stores[0]->operation() ||
                                       !AreTwins(store->operand(0), stores[0]->operand(0)))))
      return {};
    stores.push_back(store);
  }
  const auto isInArm = [&](const Node *store) { return IsInArm(store->output(0), gamma); };
  return std::ranges::any_of(stores, isInArm) ? stores : std::vector<Node *>();
}

void Merge(std::span<Node *const> stores, Output &state, GammaNode &gamma) {
  Outputs values;
  Outputs addresses;
  rvsdg::Annotations annotations = stores[0]->annotations;
  for (Region &arm : gamma.arms()) {
    const Node &store = *stores[arm.index()];
    values.push_back(&RouteTo(arm, StoreOperation::StoredValueInput(store).origin()));
    addresses.push_back(&store.operand(0));
    annotations.IntersectWith(store.annotations, gamma.region().graph());
  }
  const rvsdg::InsertBefore position(gamma);
  SimpleNode &merged = StoreNonVolatileOperation::CreateNode(
      ComputeBefore(addresses, gamma), gamma.AddExit(values), {&state},
      As<StoreOperation>(stores[0])->GetAlignment());
  merged.annotations = annotations;
  gamma.region().Move(merged, gamma.next());
  SpliceIn(state, merged.output(0));
  for (Node *store : stores) {
    if (IsInArm(store->output(0), gamma))
      BypassAndRemove(*store);
  }
}

/// A store behind such a gamma would keep the back end from threading its jumps.
bool ChoosesWhereToGo(const GammaNode &gamma) {
  return std::ranges::any_of(gamma.outputs(), [](const Output &exit) {
    return Is<rvsdg::ControlType>(exit.type()) && exit.HasUsers();
  });
}

} // namespace

void MergeStores(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    GammaNode *gamma = As<GammaNode>(&node);
    if (!gamma || gamma->arms().size() < 2 || gamma->arms().size() > MaxArms ||
        ChoosesWhereToGo(*gamma))
      return;
    for (size_t i = 0; i < gamma->noutputs(); ++i) {
      Output &state = gamma->output(i);
      while (Is<MemoryStateType>(state.type())) {
        const std::vector<Node *> stores = FindStores(state, *gamma);
        if (stores.empty() || !context.changes.TryChange())
          break;
        Merge(stores, state, *gamma);
      }
    }
  });
}

} // namespace jlm::transforms
