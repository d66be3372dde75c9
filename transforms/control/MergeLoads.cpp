#include "transforms/control/MergeLoads.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/IOBarrier.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// A load whose value and state go straight to its arm's results.
struct LastLoad {
  /// Nothing unless all else in the arm may run speculatively.
  static std::optional<LastLoad> Of(const Region &arm) {
    const auto nodes = arm.nodes();
    const auto found = std::find_if(nodes.begin(), nodes.end(), [](Node &node) {
      return Is<LoadNonVolatileOperation>(&node) && node.noutputs() == 2;
    });
    if (found == nodes.end())
      return std::nullopt;
    Node &load = *found;
    Node *barrier =
        Is<IOBarrierOperation>(load.operand(0).node()) ? load.operand(0).node() : nullptr;
    const auto isHarmless = [&](Node &node) {
      return &node == &load || &node == barrier || MayRunSpeculatively(node);
    };
    const Input *value = load.output(0).OnlyUser();
    const Input *state = load.output(1).OnlyUser();
    if (!value || value->node() || !state || state->node() || load.operand(1).node() ||
        (barrier && barrier->operand(1).node()) || !std::ranges::all_of(nodes, isHarmless))
      return std::nullopt;
    return LastLoad{load, barrier, value->index(), state->index()};
  }

  Output &address() const { return (barrier ? *barrier : load).operand(0); }
  /// What it waits for, before the gamma; or null.
  Output *io_state() const { return barrier ? OuterValueOf(barrier->operand(1)) : nullptr; }

  Node &load;
  Node *barrier;
  size_t valueExit;
  size_t stateExit;
};

bool AreAlike(const LastLoad &a, const LastLoad &b) {
  return &a.load.operation() == &b.load.operation() && a.valueExit == b.valueExit &&
         a.stateExit == b.stateExit && a.io_state() == b.io_state() &&
         OuterValueOf(a.load.operand(1)) == OuterValueOf(b.load.operand(1));
}

void Merge(const LastLoad &a, const LastLoad &b, GammaNode &gamma) {
  const rvsdg::InsertBefore position(gamma);
  Region &region = gamma.region();
  Output *address = &gamma.AddExit(Outputs{&a.address(), &b.address()});
  if (Output *io = a.io_state())
    address = &IOBarrierOperation::Create(*address, *io);
  SimpleNode &merged = SimpleNode::Create(region, *As<LoadNonVolatileOperation>(&a.load),
                                          {address, OuterValueOf(a.load.operand(1))});
  merged.annotations = a.load.annotations;
  merged.annotations.IntersectWith(b.load.annotations, region.graph());
  region.Move(merged, gamma.next());
  gamma.output(a.valueExit).ReplaceWith(merged.output(0));
  gamma.output(a.stateExit).ReplaceWith(merged.output(1));
}

} // namespace

void MergeLoads(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    GammaNode *gamma = As<GammaNode>(&node);
    if (!gamma || gamma->arms().size() != 2 || !IsInLoop(node))
      return;
    const auto first = LastLoad::Of(gamma->arm(0));
    const auto second = first ? LastLoad::Of(gamma->arm(1)) : std::nullopt;
    if (second && AreAlike(*first, *second) && gamma->output(first->valueExit).HasUsers() &&
        context.changes.TryChange())
      Merge(*first, *second, *gamma);
  });
}

} // namespace jlm::transforms
