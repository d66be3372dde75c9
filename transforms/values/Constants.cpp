#include "transforms/values/Constants.hpp"

#include "jlm/llvm/analysis/values/ConditionalConstants.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;

/// Whether it is a loop with a value that starts as a constant, and is no counter.
bool MayKeepAConstant(Node &node) {
  const ThetaNode *theta = As<ThetaNode>(&node);
  return theta && std::ranges::any_of(theta->body().arguments(), [&](Output &pre) {
           return pre.HasUsers() && IntegerValueOf(theta->operand(pre.index())) &&
                  !OuterValueOf(pre) && !LoopCounter::At(pre);
         });
}

} // namespace

void PropagateConstants(PassContext &context) {
  if (!AnyNode(context.body(), MayKeepAConstant))
    return;
  const ConditionalConstants constants(context.body());
  // Once these are constants, the rules find the rest.
  ForEachNode(context.body(), [&](Node &node) {
    const ThetaNode *theta = As<ThetaNode>(&node);
    if (!theta)
      return;
    for (Output &pre : theta->body().arguments()) {
      const APInt *value = Is<IntegerType>(pre.type()) && pre.HasUsers() && !OuterValueOf(pre)
                               ? constants.Of(pre)
                               : nullptr;
      if (value && context.changes.TryChange())
        pre.ReplaceWith(IntegerConstantOperation::Create(theta->body(), *value));
    }
  });
}

} // namespace jlm::transforms
