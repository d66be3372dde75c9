#include "transforms/control/ArmTwins.hpp"

#include "rvsdg/Routing.hpp"
#include "transforms/support/Speculation.hpp"

namespace jlm::transforms {
namespace {

/// Enough for `a[i * n + j].x` behind its barrier.
constexpr size_t MaxDepth = 6;

bool AreTwinsWithin(Output &first, Output &second, size_t depth) {
  Output &a = TraceOrigin(first);
  Output &b = TraceOrigin(second);
  if (IsSameValue(a, b))
    return true;
  Node *node = As<SimpleNode>(a.node());
  if (!node || !b.node() || &node->operation() != &b.node()->operation() || depth == 0 ||
      !MayBeRecomputed(*node))
    return false;
  return node->noutputs() == 1 && std::ranges::all_of(node->inputs(), [&](const Input &operand) {
           return AreTwinsWithin(operand.origin(), b.node()->operand(operand.index()), depth - 1);
         });
}

} // namespace

bool AreTwins(Output &first, Output &second) {
  return AreTwinsWithin(first, second, MaxDepth);
}

Output &ComputeBefore(const Outputs &twins, rvsdg::GammaNode &gamma) {
  Output &value = TraceOrigin(*twins[0]);
  if (std::ranges::all_of(twins, [&](Output *twin) { return IsSameValue(value, *twin); }))
    return RouteTo(gamma.region(), value);
  const SimpleNode &node = *As<SimpleNode>(value.node());
  Outputs operands;
  for (const Input &input : node.inputs()) {
    Outputs column;
    for (Output *twin : twins)
      column.push_back(&TraceOrigin(*twin).node()->operand(input.index()));
    operands.push_back(&ComputeBefore(column, gamma));
  }
  return SimpleNode::Create(gamma.region(), node.operation(), operands).output(0);
}

} // namespace jlm::transforms
