#include "transforms/control/MergeGammas.hpp"

#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Copy.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/CodeSize.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

/// Each arm gets a result for each output of the second gamma, and for each of its inputs a port.
constexpr size_t MaxArms = 8;
constexpr size_t MaxMergedOutputs = 64;
/// Equal nodes are looked for among so many at the start of each arm.
constexpr size_t MaxNodesCompared = 16;

/// For each arm of `first`, the arm of `second` that follows it.
std::optional<std::vector<uint32_t>> Correlate(const GammaNode &first, const GammaNode &second) {
  Output &predicate = second.predicate().origin();
  const bool isChosen = predicate.node() == &first;
  if ((!isChosen && &predicate != &first.predicate().origin()) || first.arms().size() > MaxArms ||
      first.noutputs() + second.noutputs() > MaxMergedOutputs)
    return std::nullopt;
  std::vector<uint32_t> following;
  for (const Region &arm : first.arms()) {
    std::optional<uint32_t> next;
    if (!isChosen)
      next = second.selector().ArmImpliedBy(first.selector(), arm.index());
    else if (const auto *constant = ConstantOperationOf(arm.result(predicate.index()).origin());
             constant && constant->PredicateValue())
      next = second.selector().ArmFor(constant->PredicateValue().value());
    if (!next || DoesNotReturn(arm) ||
        (std::ranges::count(following, *next) > 0 && CodeSize(second.arm(*next), 0) > 0))
      return std::nullopt;
    following.push_back(*next);
  }
  return following;
}

void Merge(GammaNode &first, GammaNode &second, const std::vector<uint32_t> &following) {
  second.region().Move(first, &second);
  Outputs exits;
  for (const Output &output : second.outputs())
    exits.push_back(&first.AddExit(output.type()));
  for (Region &arm : first.arms()) {
    Region &source = second.arm(following[arm.index()]);
    rvsdg::Copier copier;
    for (const rvsdg::Argument &argument : source.arguments()) {
      Output &origin = argument.entry()->origin();
      copier.Substitute(argument, origin.node() == &first ? arm.result(origin.index()).origin()
                                                          : RouteTo(arm, origin));
    }
    const Outputs results = copier.CopyContents(source, arm);
    for (size_t i = 0; i < exits.size(); ++i)
      arm.result(exits[i]->index()).SetOrigin(*results[i]);
  }
  ReplaceNode(second, exits);
}

void MergeIn(Region &region, Counter &changes) {
  // The last gamma, for as long as no other node has needed it.
  GammaNode *open = nullptr;
  for (Node *node : TopDown(region)) {
    GammaNode *gamma = As<GammaNode>(node);
    const auto following = open && gamma ? Correlate(*open, *gamma) : std::nullopt;
    if (following && changes.TryChange())
      Merge(*open, *gamma, *following);
    else if (gamma)
      open = gamma;
    else if (std::ranges::any_of(node->inputs(),
                                 [&](const Input &i) { return i.origin().node() == open; }))
      open = nullptr;
  }
  for (Node &node : region.nodes()) {
    if (const auto *structural = As<rvsdg::StructuralNode>(&node))
      std::ranges::for_each(structural->subregions(),
                            [&](Region &inner) { MergeIn(inner, changes); });
  }
}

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
    SimpleNode &common = SimpleNode::Create(gamma.region(), node->operation(), operands);
    common.annotations = node->annotations;
    common.annotations.IntersectWith((*twin)->annotations, gamma.region().graph());
    for (SimpleNode *old : {node, *twin})
      ReplaceNode(*old, Outputs{&RouteTo(old->region(), common.output(0))});
  }
}

} // namespace

void MergeGammas(PassContext &context) {
  MergeIn(context.body(), context.changes);
}

void HoistCommonNodes(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    if (GammaNode *gamma = As<GammaNode>(&node); gamma && gamma->arms().size() == 2)
      HoistFrom(*gamma, context.changes);
  });
}

} // namespace jlm::transforms
