#include "transforms/loops/ReduceStrength.hpp"

#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/Frozen.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Theta.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;

void Reduce(ThetaNode &theta, Node &product, Counter &changes) {
  const Preheader preheader(theta);
  for (const size_t side : {0, 1}) {
    const auto counter = LoopCounter::At(product.operand(side));
    Output *invariant = counter ? preheader.Outside(product.operand(1 - side)) : nullptr;
    if (!invariant || !changes.TryChange())
      continue;
    // It is used again and again, and must be one value each time.
    Output &factor = Frozen(RouteTo(theta.region(), *invariant));
    const rvsdg::LoopValue sum =
        theta.AddLoopValue(BinaryOperation::Create(Mul, counter->start(), factor));
    Output &step = BinaryOperation::Create(
        Mul, factor, IntegerConstantOperation::Create(theta.region(), counter->step));
    sum.post.SetOrigin(BinaryOperation::Create(Add, sum.pre, RouteTo(theta.body(), step)));
    ReplaceNode(product, Outputs{&sum.pre});
    return;
  }
}

} // namespace

void ReduceStrength(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(node.region().owner());
    if (theta && node.noutputs() == 1 && AsBinary(node.output(0), Mul))
      Reduce(*theta, node, context.changes);
  });
}

} // namespace jlm::transforms
