#include "transforms/memory/ForwardLoads.hpp"

#include "jlm/llvm/analysis/memory/AvailableValue.hpp"
#include "jlm/llvm/analysis/memory/MemoryDependence.hpp"
#include "jlm/llvm/ir/Address.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "jlm/llvm/ir/operators/MemoryState.hpp"
#include "jlm/llvm/ir/operators/States.hpp"
#include "jlm/llvm/ir/operators/Store.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/SideTable.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/memory/ForwardAroundLoop.hpp"
#include "transforms/support/Obstacle.hpp"
#include "transforms/support/Remake.hpp"

#include <deque>

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using Load = LoadNonVolatileOperation;

using Contents = AvailableValue::Contents;
using enum Contents::Kind;

class Forwarder {
public:
  explicit Forwarder(SimpleNode &load) : load_(load), address_(Load::AddressInput(load).origin()) {}

  /// Whether the load can move to the end of one arm of the choice, and be spared in the others.
  bool MayMoveIntoArm(const Contents &choice, const std::function<bool(Output &)> &isEarlier) {
    const bool before = choice.before && choice.before->IsKnown();
    const auto isMissing = [&](const Contents *arm) { return !arm->IsKnown(before); };
    if (&choice.node->region() != &load_.region() ||
        std::ranges::count_if(choice.arms, isMissing) != 1 || !isEarlier(address_.base()))
      return false;
    const size_t index = std::ranges::find_if(choice.arms, isMissing) - choice.arms.begin();
    missing_ = &As<GammaNode>(choice.node)->arm(index);
    Output *io = AwaitedIOState(Load::AddressInput(load_).origin());
    if (!io)
      return isEarlier(Load::AddressInput(load_).origin());
    io_ = io->node() == choice.node ? &missing_->result(io->index()).origin() : io;
    return io->node() == choice.node || isEarlier(*io);
  }

  void Replace(const Contents &contents) {
    Load::LoadedValueOutput(load_).ReplaceWith(RouteTo(load_.region(), ValueOf(contents, nullptr)));
    BypassAndRemove(load_);
  }

private:
  /// `atEntry` gives the value where the innermost arm around begins.
  Output &ValueOf(const Contents &contents, const std::function<Output &()> &atEntry) {
    Node *node = contents.node;
    if (contents.kind == AsAtEntry)
      return atEntry();
    if (contents.kind == NeverNeeded)
      return rvsdg::PoisonOperation::Create(load_.region(), Load::LoadedValueOutput(load_).type());
    if (Is<StoreNonVolatileOperation>(node))
      return StoreOperation::StoredValueInput(*node).origin();
    if (Is<Load>(node)) {
      node->annotations.IntersectWith(load_.annotations, node->region().graph());
      return Load::LoadedValueOutput(*node);
    }
    if (auto *theta = As<rvsdg::ThetaNode>(node))
      return CarryOut(*theta, RouteTo(theta->body(), ValueOf(*contents.arms[0], nullptr)));
    Output *before = nullptr;
    const auto valueBefore = [&]() -> Output & {
      return *(before = before ? before : &ValueOf(*contents.before, atEntry));
    };
    GammaNode &gamma = *As<GammaNode>(node);
    Outputs results;
    for (Region &arm : gamma.arms())
      results.push_back(&arm == missing_
                            ? &LoadAtEnd(arm.result(contents.stateIndex))
                            : &RouteTo(arm, ValueOf(*contents.arms[arm.index()], valueBefore)));
    return gamma.AddExit(results);
  }

  Output &LoadAtEnd(Input &state) const {
    Region &arm = state.region();
    Output *address = &Load::AddressInput(load_).origin();
    if (io_)
      address = &IOBarrierOperation::Create(
          GetElementPtrOperation::CreateOffset(RouteTo(arm, address_.base()), address_.offset()),
          RouteTo(arm, *io_));
    SimpleNode &copy = Remake(load_, arm, {&RouteTo(arm, *address), &state.origin()});
    state.SetOrigin(Load::MemoryStateOutputs(copy)[0]);
    return Load::LoadedValueOutput(copy);
  }

  SimpleNode &load_;
  Address address_;
  Region *missing_ = nullptr;
  Output *io_ = nullptr;
};

/// `positions` counts from 1 in a topological order of each region.
void Forward(SimpleNode &load, const rvsdg::SideTable<Node, uint32_t> &positions,
             Counter &changes) {
  const AvailableValue available(load);
  const Contents &contents = available.contents();
  const auto isEarlier = [&](Output &value) {
    const Node *node = value.node();
    return !node || &node->region() != &load.region() || ConstantOperationOf(value) ||
           (positions.Get(*node) > 0 && positions.Get(*node) < positions.Get(*contents.node));
  };
  Forwarder forwarder(load);
  if ((contents.IsKnown() || (contents.kind == Choice && !available.MayStop() &&
                              forwarder.MayMoveIntoArm(contents, isEarlier))) &&
      changes.TryChange())
    forwarder.Replace(contents);
}

void ForwardIn(const Region &region, rvsdg::SideTable<Node, uint32_t> &positions,
               Counter &changes) {
  uint32_t position = 0;
  for (Node *node : TopDown(region)) {
    positions[*node] = ++position;
    if (const auto *structural = As<rvsdg::StructuralNode>(node)) {
      for (const Region &inner : structural->subregions())
        ForwardIn(inner, positions, changes);
      if (auto *theta = As<rvsdg::ThetaNode>(node))
        ForwardAroundLoop(*theta, changes);
    } else if (const auto *load = As<Load>(node); load && load->NumMemoryStates() == 1) {
      Forward(*As<SimpleNode>(node), positions, changes);
    }
  }
}

void RemarkOnClobbers(const PassContext &context) {
  ForEachNode(context.body(), [&](const Node &node) {
    if (const auto clobber = Is<Load>(&node) ? FindClobber(node) : std::nullopt)
      RemarkObstacle(context, node, "did not forward a value to a load: it may be overwritten by ",
                     *clobber->writer);
  });
}

} // namespace

void ForwardLoads(PassContext &context) {
  // A way on which the value is not at hand gets a load of its own.
  if (context.function->traits.minimizesSize)
    return;
  rvsdg::SideTable<Node, uint32_t> positions;
  ForwardIn(context.body(), positions, context.changes);
  if (context.onRemark)
    RemarkOnClobbers(context);
}

} // namespace jlm::transforms
