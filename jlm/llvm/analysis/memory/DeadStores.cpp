// Whether what a node writes is ever read.

#include "jlm/llvm/analysis/memory/Alias.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Definitions.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::llvm {
namespace {

/// The states that one walk may visit. This keeps a block of n accesses linear in n.
constexpr size_t MaxStatesForAlloca = 64;
/// Few stores outside allocas are dead, and those are overwritten soon.
constexpr size_t MaxStatesElsewhere = 24;

/// Follows a writer's states forwards, until its bytes are dead on every way.
class ForwardWalk {
public:
  ForwardWalk(const Node &writer, const Extent &written)
      : writer_(writer), written_(written), query_(writer, written.bounds),
        isLocal_(Is<AllocaOperation>(written.bounds.address.object().node())) {}

  bool Run() {
    for (Output &state : writer_.outputs())
      Add(state);
    while (!pending_.empty()) {
      const Output &state = *pending_.pop_back_val();
      if ((!isLocal_ && !state.HasUsers()) ||
          !std::ranges::all_of(state.users(), [&](Input &user) { return Visit(user); }))
        return false;
    }
    return true;
  }

private:
  bool Add(const Output &state) {
    if (seen_.insert(&state).second)
      pending_.push_back(&state);
    return seen_.size() <= (isLocal_ ? MaxStatesForAlloca : MaxStatesElsewhere);
  }

  bool Visit(const Input &user) {
    Node *node = user.node();
    if (!node)
      return VisitResult(user);
    if (Is<rvsdg::GammaNode>(node) || (isLocal_ && Is<rvsdg::ThetaNode>(node)))
      return Add(*static_cast<const rvsdg::Entry &>(user).argument());
    if (EndsTheRun(node))
      return isLocal_ || Is<UnreachableOperation>(node);
    if (CombinesStates(node))
      return Add(node->output(0));
    if (Is<LifetimeOperation>(node))
      return IsMarkerOf(node, written_.bounds) || Add(StateOutputOf(user));
    if (Is<StoreNonVolatileOperation>(node))
      return LocationOf(*node).Covers(written_.bounds) || Add(StateOutputOf(user));
    if (Is<LoadNonVolatileOperation>(node))
      return !(written_.MayReach(LocationOf(*node)) && query_.MayBeReadBy(*node)) &&
             Add(StateOutputOf(user));
    return Is<SimpleNode>(node) && !ArrangesStates(node) && VisitOther(*node, user);
  }

  bool VisitResult(const Input &result) {
    Node *owner = result.region().owner();
    const auto *theta = As<rvsdg::ThetaNode>(owner);
    if (!theta)
      return Is<rvsdg::GammaNode>(owner) ? Add(owner->output(result.index()))
                                         : isLocal_ && Is<rvsdg::LambdaNode>(owner);
    // Addresses can be compared across iterations only if this one is the same in all.
    const auto varies = [&](Output *value) {
      return Encloses(theta->body(), TraceOrigin(*value).region()) &&
             !ConstantOperationOf(TraceOrigin(*value));
    };
    const rvsdg::LoopValue state = theta->loop_value(result.index() - 1);
    return isLocal_ && !varies(&written_.bounds.address.base()) &&
           std::ranges::none_of(written_.shape, varies) && Add(state.pre) && Add(state.output);
  }

  bool VisitOther(const Node &node, const Input &state) {
    if (!isLocal_ && Calls(&node, Builtin::Free))
      return IsSameValue(TraceThroughBarriers(CallOperation::Arguments(node)[0].origin()),
                         written_.bounds.address.object());
    // If the node does not return, what is not local stays for others to see.
    const bool isObservable = std::ranges::any_of(
        node.outputs(), [](const Output &result) { return Is<IOStateType>(result.type()); });
    if (isObservable)
      return isLocal_ && !query_.MayBeReadBy(node) && Add(StateOutputOf(state));
    const Footprint footprint = Footprint::Of(node);
    const bool overwrites = std::ranges::any_of(footprint.parts, [&](const Footprint::Part &part) {
      return part.writesAll && part.bytes.Covers(written_);
    });
    return (overwrites && footprint.readsMissTarget) ||
           (!query_.MayBeReadBy(node) && (overwrites || Add(StateOutputOf(state))));
  }

  const Node &writer_;
  const Extent &written_;
  AliasQuery query_;
  bool isLocal_;
  ::llvm::SmallPtrSet<const Output *, 16> seen_;
  ::llvm::SmallVector<const Output *> pending_;
};

} // namespace

bool IsNeverRead(const Node &writer) {
  const Footprint footprint = Footprint::Of(writer);
  const Footprint::Part *target = footprint.OnlyTarget();
  return target && ForwardWalk(writer, target->bytes).Run();
}

} // namespace jlm::llvm
