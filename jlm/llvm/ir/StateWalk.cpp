#include "jlm/llvm/ir/StateWalk.hpp"

#include "jlm/llvm/ir/operators/Alloca.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {
namespace {

/// The states that one walk may visit. This keeps a block of n accesses linear in n.
constexpr size_t MaxStatesVisited = 64;
/// Taking a load out of a loop repays a longer walk.
constexpr size_t MaxStatesInLoop = 256;

/// A bounded search over states.
class Frontier {
public:
  void Add(Output &state) {
    if (seen_.insert(&state).second)
      pending_.push_back(&state);
  }
  bool IsOverBudget(size_t budget = MaxStatesVisited) const { return seen_.size() > budget; }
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

bool Encloses(const Region &outer, const Region &inner) {
  const Region *region = &inner;
  while (region != &outer && region->owner())
    region = &region->owner()->region();
  return region == &outer;
}

/// Follows a load's states backwards, through gammas and around thetas, over all that leaves the
/// loaded bytes alone.
class BackwardWalk {
public:
  /// With `loop`, the walk ends at that theta's inputs, and looks for nothing but writes.
  BackwardWalk(const Node &load, const rvsdg::ThetaNode *loop)
      : load_(load), loop_(loop), wanted_(LocationOf(load)),
        module_(As<Module>(load.region().graph())),
        alloca_(Is<AllocaOperation>(wanted_.address.object().node())
                    ? wanted_.address.object().node()
                    : nullptr),
        before_(loop ? &loop->region() : &load.region()) {}

  /// False if it met something that may have written the bytes, other than `found`.
  bool Run() {
    for (const Input &state : MemoryStateInputs(load_))
      frontier_.Add(state.origin());
    while (!frontier_.empty()) {
      if (!Visit(TraceOrigin(frontier_.Take())) ||
          frontier_.IsOverBudget(loop_ ? MaxStatesInLoop : MaxStatesVisited))
        return false;
    }
    // A write in an arm or a loop that the walk went through may not be the last one.
    return !found_ || Encloses(found_->region(), *before_);
  }

  Node *found() const { return found_; }

private:
  bool Visit(Output &state) {
    Node *node = state.node();
    if (IsPoison(state) || (loop_ && !Encloses(loop_->body(), state.region())))
      return true;
    if (!node)
      return VisitArgument(state);
    if (const auto *gamma = As<rvsdg::GammaNode>(node)) {
      for (size_t i = 0; i < gamma->arms().size() && i <= MaxStatesInLoop; ++i)
        frontier_.Add(gamma->arm(i).result(state.index()).origin());
      return gamma->arms().size() <= MaxStatesInLoop;
    }
    if (const auto *theta = As<rvsdg::ThetaNode>(node)) {
      frontier_.Add(theta->loop_value(state.index()).post.origin());
      return true;
    }
    if (CombinesStates(node))
      return VisitMerge(*node);
    if (node == alloca_ || (IsPlainAccess(node) && TellsContents(*node)))
      return !loop_ && Record(*node);
    if (!IsPlainAccess(node) && !Is<MayNotEndOperation>(node) && !IsHarmlessCall(*node))
      return alloca_ && !MayStandFor(state, *alloca_);
    frontier_.Add(StateInputOf(state).origin());
    return true;
  }

  bool Record(Node &access) {
    const Node *earlier = std::exchange(found_, &access);
    return !earlier || earlier == &access;
  }

  bool VisitArgument(Output &state) {
    const auto *theta = As<rvsdg::ThetaNode>(state.region().owner());
    if (!theta)
      return alloca_ && !MayStandFor(state, *alloca_);
    if (Encloses(theta->body(), load_.region())) {
      // Addresses can be compared across iterations only if this one is the same in all.
      if (Encloses(theta->body(), wanted_.address.base().region()) &&
          !ConstantOperationOf(wanted_.address.base()))
        return false;
      if (Encloses(theta->body(), *before_))
        before_ = &theta->region();
    }
    const rvsdg::LoopValue value = theta->loop_value(state.index());
    frontier_.Add(value.input.origin());
    frontier_.Add(value.post.origin());
    return true;
  }

  bool VisitMerge(const Node &merge) {
    // However wide the merge is, the alloca's untouched state is all that matters in it.
    const Input *own = alloca_ ? AllocaOperation::State(*alloca_).OnlyUser() : nullptr;
    if (own && own->node() == &merge)
      frontier_.Add(own->origin());
    else if (merge.ninputs() > MaxStatesVisited)
      return false;
    else
      std::ranges::for_each(merge.inputs(), [&](Input &part) { frontier_.Add(part.origin()); });
    return true;
  }

  bool TellsContents(Node &access) const {
    const Location other = LocationOf(access);
    const auto distance = other.address.DistanceFrom(wanted_.address);
    if (Is<LoadNonVolatileOperation>(&access))
      return distance == 0 && &access.output(0).type() == &load_.output(0).type() &&
             &access != &load_ && Encloses(access.region(), *before_);
    // Nothing may be read from an object that is not alive, so only its own markers matter.
    if (Is<LifetimeOperation>(&access))
      return IsMarkerOf(&access, wanted_);
    return other.MayOverlap(wanted_) &&
           (distance || !module_ ||
            module_->source().TypesMayAlias(access.annotations, load_.annotations));
  }

  bool IsHarmlessCall(const Node &node) const {
    const auto *call = As<CallOperation>(&node);
    if (!call || call->site().effects.isObservable)
      return false;
    if (const auto write = BlockWrite::Of(&node))
      return !Location{Address(write->target.origin()), write->size}.MayOverlap(wanted_);
    const auto mayReach = [&](const Input &argument) {
      return Is<VectorType>(argument.type()) ||
             (Is<PointerType>(argument.type()) &&
              Location{Address(argument.origin()), std::nullopt}.MayOverlap(wanted_));
    };
    const Effects &effects = call->site().effects;
    return !effects.writesMemory ||
           (effects.staysWithinArguments &&
            std::ranges::none_of(CallOperation::Arguments(node), mayReach));
  }

  const Node &load_;
  const rvsdg::ThetaNode *loop_;
  Location wanted_;
  const Module *module_;
  Node *alloca_;
  /// A node in this region, or in one around it, has run before the load whenever the walk gets to
  /// it.
  const Region *before_;
  Frontier frontier_;
  Node *found_ = nullptr;
};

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
  BackwardWalk walk(load, nullptr);
  return walk.Run() ? walk.found() : nullptr;
}

bool IsUnchangedInLoop(const Node &load, const rvsdg::ThetaNode &theta) {
  return BackwardWalk(load, &theta).Run();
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
