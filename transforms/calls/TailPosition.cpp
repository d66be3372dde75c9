#include "transforms/calls/TailPosition.hpp"

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/Markers.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// The way from a call to the return is short, or else the call is one of very many.
constexpr size_t MaxSteps = 500;

/// The order of each region's nodes, as the back end will lay them out.
class Schedules {
public:
  std::span<Node *const> Of(const Region &region) {
    const auto [order, isNew] = orders_.try_emplace(&region);
    if (isNew)
      order->second = TopDown(region);
    return order->second;
  }

  std::span<Node *const> After(const Node &node) {
    const std::span<Node *const> order = Of(node.region());
    return {std::find(order.rbegin(), order.rend(), &node).base(), order.end()};
  }

private:
  std::unordered_map<const Region *, std::vector<Node *>> orders_;
};

bool IsLifetimeEnd(const Node &node) {
  const auto *marker = As<LifetimeOperation>(&node);
  return marker && marker->event() == LifetimeOperation::Event::End;
}

bool HasNoEffect(Node &node) {
  const SimpleNode *simple = As<SimpleNode>(&node);
  return simple && (simple->operation().IsPure() || ArrangesStates(&node) || IsLifetimeEnd(node) ||
                    Is<AllocaOperation>(&node) || Is<MayNotEndOperation>(&node));
}

bool MayWriteOrShow(Node &node) {
  return !HasNoEffect(node) && !Is<LoadNonVolatileOperation>(&node) && !Is<GammaNode>(&node);
}

/// Adds the calls that nothing with an effect is sure to follow in the region.
void CollectCandidates(const Region &region, Schedules &schedules,
                       std::vector<SimpleNode *> &calls) {
  for (Node *node : ::llvm::reverse(schedules.Of(region))) {
    if (Is<CallOperation>(node) && (!CallsIntrinsic(node) || IsBlockIntrinsic(node)))
      calls.push_back(As<SimpleNode>(node));
    if (const auto *structural = As<rvsdg::StructuralNode>(node)) {
      for (const Region &inner : structural->subregions())
        CollectCandidates(inner, schedules, calls);
    }
    // A gamma may only compute, or an earlier one may choose an empty arm of it.
    const GammaNode *gamma = As<GammaNode>(node);
    if (gamma
            ? !Is<rvsdg::StructuralNode>(TraceOrigin(gamma->predicate().origin()).node()) &&
                  std::ranges::any_of(
                      gamma->arms(), [](const Region &arm) { return AnyNode(arm, MayWriteOrShow); })
            : MayWriteOrShow(*node))
      return;
  }
}

/// Goes from a call to the function's return, through the branches that are decided on the way.
class WayOut {
public:
  WayOut(SimpleNode &call, const Effects &callee, Schedules &schedules)
      : schedules_(schedules), last_{&call} {
    const Effects &own = As<CallOperation>(&call)->site().effects;
    returns_ = !own.isObservable || !callee.isObservable;
    onlyReads_ = returns_ && (!own.writesMemory || !callee.writesMemory);
  }

  std::optional<LastCall> Follow() {
    result_ = CallOperation::Value(*last_.call);
    Node *node = last_.call;
    for (; !Is<rvsdg::LambdaNode>(node); node = node->region().owner()) {
      if (!Pass(schedules_.After(*node)) || !Leave(node->region()))
        return std::nullopt;
    }
    if (const Region &body = As<rvsdg::LambdaNode>(node)->body(); body.nresults() > 2) {
      Output &given = Resolve(body.result(0).origin());
      last_.givesResult = &given == result_;
      last_.other = last_.givesResult ? nullptr : &given;
      if (last_.other && !ConstantOperationOf(given) &&
          (isLate_.contains(given.node()) || !Encloses(given.region(), last_.call->region())))
        return std::nullopt;
    }
    return std::move(last_);
  }

private:
  /// What the value is on this way.
  Output &Resolve(Output &value) const {
    Output &origin = TraceOrigin(value);
    return *known_.lookup_or(&origin, &origin);
  }

  std::optional<uint32_t> ArmFor(const Input &predicate, const rvsdg::Selector &selector) const {
    return ArmForConstant(Resolve(predicate.origin()), selector);
  }

  bool Pass(std::span<Node *const> nodes) {
    return std::ranges::all_of(nodes, [&](Node *node) { return Pass(*node); });
  }

  bool Pass(Node &node) {
    isLate_.insert(&node);
    if (isLate_.size() > MaxSteps)
      return false;
    const GammaNode *gamma = As<GammaNode>(&node);
    if (const auto arm = gamma ? ArmFor(gamma->predicate(), gamma->selector()) : std::nullopt)
      return Pass(schedules_.Of(gamma->arm(*arm))) && Leave(gamma->arm(*arm));
    if (std::ranges::any_of(node.inputs(),
                            [&](Input &i) { return &Resolve(i.origin()) == result_; }))
      return TakeResult(node);
    if (IsLifetimeEnd(node))
      last_.markers.push_back(&node);
    return MayComeFirst(node);
  }

  /// Whether the node might as well run before the callee does.
  bool MayComeFirst(Node &node) {
    if (const GammaNode *gamma = As<GammaNode>(&node)) {
      last_.choices.push_back(&node);
      return std::ranges::all_of(gamma->arms(), [&](const Region &arm) {
        return std::ranges::all_of(arm.nodes(), [&](Node &inner) { return MayComeFirst(inner); });
      });
    }
    // What may trap waits for a call that may not return.
    if (Is<IOBarrierOperation>(&node))
      return returns_;
    return Is<LoadNonVolatileOperation>(&node) ? onlyReads_ : HasNoEffect(node);
  }

  bool TakeResult(Node &node) {
    if (Is<PhiFlagsOperation>(&node)) {
      known_[&node.output(0)] = result_;
      return true;
    }
    const Input *user = result_->OnlyUser();
    if (!Is<BinaryOperation>(&node) || !user || user->node() != &node)
      return false;
    last_.pending.push_back(&node);
    result_ = &node.output(0);
    return true;
  }

  bool Leave(const Region &region) {
    Node &owner = *region.owner();
    const ThetaNode *theta = As<ThetaNode>(&owner);
    if (theta && ArmFor(theta->predicate(), theta->selector()) != ThetaNode::Exit)
      return false;
    for (size_t i = 0; i < owner.noutputs() && !Is<rvsdg::LambdaNode>(&owner); ++i) {
      if (!owner.output(i).type().IsState())
        known_[&owner.output(i)] = &Resolve(region.result(theta ? i + 1 : i).origin());
    }
    return true;
  }

  Schedules &schedules_;
  LastCall last_;
  bool returns_;
  bool onlyReads_;
  /// What has come of the call's result so far; null if it has none.
  Output *result_ = nullptr;
  ::llvm::DenseMap<const Output *, Output *> known_;
  ::llvm::DenseSet<const Node *> isLate_;
};

bool MayBecomeJump(const Node &node) {
  const CallOperation &call = *As<CallOperation>(&node);
  return call.site().tail != TailCall::Forbidden && !call.landing_pad() &&
         call.site().bundles.empty();
}

} // namespace

std::vector<LastCall> LastCallsOf(const Symbol &function,
                                  ::llvm::function_ref<bool(const Node &)> isWanted,
                                  const Effects &callee) {
  if (!function.traits.mayMakeTailCalls)
    return {};
  Schedules schedules;
  std::vector<SimpleNode *> calls;
  CollectCandidates(function.definition->body(), schedules, calls);
  ::llvm::DenseMap<const Node *, LastCall> ways;
  std::erase_if(calls, [&](SimpleNode *call) {
    auto way = MayBecomeJump(*call) && isWanted(*call) ? WayOut(*call, callee, schedules).Follow()
                                                       : std::nullopt;
    return !way || !ways.try_emplace(call, std::move(*way)).second;
  });
  if (calls.empty())
    return {};
  std::vector<LastCall> last;
  for (const Node *call : CallsBlindToFrame(function, std::move(calls)))
    last.push_back(std::move(ways.find(call)->second));
  return last;
}

} // namespace jlm::transforms
