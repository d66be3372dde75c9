#include "transforms/control/HoistCommon.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/StateEdges.hpp"
#include "jlm/llvm/ir/operators/Load.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/control/ArmTwins.hpp"
#include "transforms/support/Remake.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Equal nodes are looked for among so many at the start of each arm.
constexpr size_t MaxNodesCompared = 16;

std::vector<SimpleNode *> LeadingPureNodes(const Region &arm) {
  std::vector<SimpleNode *> nodes;
  for (Node *node = arm.first_node(); node && nodes.size() < MaxNodesCompared;
       node = node->next()) {
    SimpleNode *simple = As<SimpleNode>(node);
    if (simple && simple->operation().IsPure() && node->ninputs() > 0 && node->noutputs() == 1)
      nodes.push_back(simple);
  }
  return nodes;
}

/// Equal operands in different arms are from outside both.
bool AreEqual(const Node &a, const Node &b) {
  return &a.operation() == &b.operation() && std::ranges::all_of(a.inputs(), [&](const Input &i) {
    return IsSameValue(i.origin(), b.operand(i.index()));
  });
}

void HoistFrom(GammaNode &gamma, Counter &changes) {
  const rvsdg::InsertBefore position(gamma);
  const std::vector<SimpleNode *> others = LeadingPureNodes(gamma.arm(1));
  for (SimpleNode *node : LeadingPureNodes(gamma.arm(0))) {
    const auto twin = std::ranges::find_if(
        others, [&](const Node *other) { return !other->IsRemoved() && AreEqual(*node, *other); });
    if (twin == others.end() || OwnSize(*node) == 0 || !changes.TryChange())
      continue;
    Outputs operands = node->Operands();
    for (Output *&operand : operands)
      operand = &RouteTo(gamma.region(), TraceOrigin(*operand));
    SimpleNode &common = Remake(*node, gamma.region(), operands);
    common.annotations.IntersectWith((*twin)->annotations, gamma.region().graph());
    for (SimpleNode *old : {node, *twin})
      ReplaceNode(*old, Outputs{&RouteTo(old->region(), common.output(0))});
  }
}

/// A load that reads memory as it was before the gamma.
struct LeadingLoad {
  SimpleNode *node;
  /// The state with which its arm is entered.
  Output *state;
};

std::vector<LeadingLoad> LeadingLoads(const Region &arm) {
  std::vector<LeadingLoad> loads;
  for (Output &argument : arm.arguments()) {
    for (Output *state = &argument;
         Is<MemoryStateType>(state->type()) && loads.size() < MaxNodesCompared;) {
      Node *next = state->OnlyUser() ? state->OnlyUser()->node() : nullptr;
      if (!Is<LoadNonVolatileOperation>(next) || next->noutputs() != 2)
        break;
      loads.push_back({As<SimpleNode>(next), OuterValueOf(argument)});
      state = &next->output(1);
    }
  }
  return loads;
}

/// Says whether it has hoisted one.
bool HoistLoadFrom(GammaNode &gamma, Counter &changes) {
  const std::vector<LeadingLoad> others = LeadingLoads(gamma.arm(1));
  for (const auto &[node, state] : others.empty() ? others : LeadingLoads(gamma.arm(0))) {
    const auto twin = std::ranges::find_if(others, [&](const LeadingLoad &other) {
      return other.state == state && &other.node->operation() == &node->operation() &&
             AreTwins(node->operand(0), other.node->operand(0));
    });
    if (twin == others.end() || !changes.TryChange())
      continue;
    const rvsdg::InsertBefore position(gamma);
    SimpleNode &common =
        Remake(*node, gamma.region(),
               {&ComputeBefore({&node->operand(0), &twin->node->operand(0)}, gamma), state});
    common.annotations.IntersectWith(twin->node->annotations, gamma.region().graph());
    for (Input &entry : gamma.inputs()) {
      if (&entry.origin() == state)
        entry.SetOrigin(common.output(1));
    }
    for (SimpleNode *old : {node, twin->node}) {
      old->output(0).ReplaceWith(RouteTo(old->region(), common.output(0)));
      BypassAndRemove(*old);
    }
    return true;
  }
  return false;
}

} // namespace

void HoistCommonNodes(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (GammaNode *gamma = As<GammaNode>(&node); gamma && gamma->arms().size() == 2) {
      do
        HoistFrom(*gamma, context.changes);
      while (HoistLoadFrom(*gamma, context.changes));
    }
  });
}

} // namespace jlm::transforms
