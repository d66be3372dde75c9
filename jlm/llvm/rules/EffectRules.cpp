// Rules for lifetime markers, barriers, calls and `unreachable`.

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "jlm/llvm/rules/AccessRules.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::llvm {
namespace {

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
  const Output *value = CallOperation::Value(node);
  if (!IsReadOnlyCall(node) || (value && value->HasUsers()))
    return false;
  BypassAndRemove(node);
  return true;
}

/// What is left of a loop that has turned out not to repeat.
bool RemoveLoopMarkOutsideLoops(Node &node) {
  if (IsInLoop(node))
    return false;
  BypassAndRemove(node);
  return true;
}

/// The inliner ends the lives of a callee's objects, though some ways may have done so.
bool RemoveRepeatedEnd(Node &marker) {
  const auto endsLife = [&](const Node *node) {
    const auto *lifetime = As<LifetimeOperation>(node);
    return lifetime && lifetime->event() == LifetimeOperation::Event::End &&
           IsSameValue(LifetimeOperation::AddressInput(*node).origin(),
                       LifetimeOperation::AddressInput(marker).origin());
  };
  if (!endsLife(&marker) ||
      !std::ranges::all_of(MemoryStateInputs(marker), [&](const Input &state) {
        return endsLife(TraceOrigin(state.origin()).node());
      }))
    return false;
  BypassAndRemove(marker);
  return true;
}

/// No analysis reads an assumption, nor does the code generator. But as an effect it would keep its
/// arm, its loop and its function from being seen as free of effects.
bool RemoveAssumption(Node &call) {
  if (!Calls(&call, Builtin::Assume))
    return false;
  const APInt *holds = IntegerValueOf(CallOperation::Arguments(call)[0].origin());
  if (holds && holds->isZero() && As<CallOperation>(&call)->site().effects.isObservable) {
    const Outputs states{&StateInputOf(call.output(0)).origin(),
                         &StateInputOf(call.output(1)).origin()};
    ReplaceNode(call, SimpleNode::Create(call.region(), UnreachableOperation(), states).Results());
  } else {
    BypassAndRemove(call);
  }
  return true;
}

/// The arm or the function gives the node's states, and poison. What came between is then dead.
bool EndRegionAt(Node &unreachable) {
  Region &region = unreachable.region();
  const auto isMemory = [](const Input &result) { return Is<MemoryStateType>(result.type()); };
  const auto comesLater = [&](const Input &result) {
    return Is<IOStateType>(result.type()) && result.origin().node() != &unreachable;
  };
  if (!unreachable.output(0).HasUsers() ||
      !(Is<rvsdg::GammaNode>(region.owner()) || Is<rvsdg::LambdaNode>(region.owner())) ||
      std::ranges::count_if(region.results(), isMemory) != 1 ||
      std::ranges::none_of(region.results(), comesLater))
    return false;
  for (Input &result : region.results()) {
    result.SetOrigin(result.type().IsState()
                         ? unreachable.output(isMemory(result) ? 1 : 0)
                         : rvsdg::PoisonOperation::Create(region, result.type()));
  }
  return true;
}

} // namespace

void AddEffectRules(RuleSet &rules) {
  // Markers keep all their states: objects whose lives overlap must keep different addresses.
  AddStateRules<LifetimeOperation>(rules, "lifetime");
  rules.AddInPlace<LifetimeOperation>(
      "lifetime-ended", "a life that has just ended does not end again", RemoveRepeatedEnd);
  rules.Add<IOBarrierOperation>("barrier-safe-value",
                                "a value that is safe anywhere needs no barrier",
                                RemoveNeedlessBarrier);
  rules.Add<IOBarrierOperation>("barrier-nested", "of nested barriers only the later one is needed",
                                MergeNestedBarriers);
  rules.AddInPlace<MayNotEndOperation>(
      "may-not-end-outside", "code outside all loops comes to an end", RemoveLoopMarkOutsideLoops);
  rules.AddInPlace<CallOperation>("call-unused",
                                  "a call that only reads, and whose value is unused, disappears",
                                  RemoveUnusedCall);
  rules.AddInPlace<CallOperation>("assume", "an assumption disappears, or is unreachable if false",
                                  RemoveAssumption);
  rules.AddInPlace<UnreachableOperation>("after-unreachable", "what follows unreachable disappears",
                                         EndRegionAt);
}

} // namespace jlm::llvm
