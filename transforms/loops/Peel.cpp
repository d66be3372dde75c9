#include "transforms/loops/Peel.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/loops/BodyCopies.hpp"
#include "transforms/support/Duplicator.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;
using rvsdg::ThetaNode;

/// Whether the node tells a counter's first value from all its later ones.
bool SinglesOutFirstIteration(Node &node, const ThetaNode &theta) {
  const auto *compare = As<CompareOperation>(&node);
  const APInt *bound = compare ? IntegerValueOf(CompareOperation::Right(node)) : nullptr;
  Output *tested = bound ? &TraceOrigin(CompareOperation::Left(node)) : nullptr;
  const auto counter =
      tested && &tested->region() == &theta.body() ? LoopCounter::At(*tested) : std::nullopt;
  const APInt *start = counter ? IntegerValueOf(counter->start()) : nullptr;
  if (!start || node.output(0).OnlyUser() == &theta.predicate())
    return false;
  const Relation relation = compare->relation();
  const bool goesOneWay = counter->NeverWraps(true) || counter->NeverWraps(false);
  return goesOneWay && (IsIntegerOrder(relation) || *start == *bound) &&
         Holds(relation, *start, *bound) != Holds(relation, *start + counter->step, *bound);
}

bool IsWorthPeeling(const ThetaNode &theta, const PassContext &context) {
  const size_t limit = context.ValueOf(PeelMaxSize);
  return !context.function->traits.favoursSize && !(theta.annotations.flags & history::Fallback) &&
         CodeSize(theta.body(), limit) <= limit &&
         AnyNode(theta.body(), [&](Node &node) { return SinglesOutFirstIteration(node, theta); }) &&
         !LoopHints::Of(theta).Has(LoopHint::UnrollDisable) && MayBeDuplicated(theta.body());
}

void Peel(ThetaNode &theta) {
  const rvsdg::InsertBefore position(theta);
  const Outputs results = Iterate(theta, theta.region(), theta.Operands());

  GammaNode &gamma = GammaNode::Create(*results[0], theta.selector());
  Region &repeating = gamma.arm(ThetaNode::Repeat);
  ThetaNode &rest = ThetaNode::Create(repeating);
  rest.annotations = theta.annotations;
  Outputs values;
  for (Output *result : std::span(results).subspan(1))
    values.push_back(&rest.AddLoopValue(RouteTo(repeating, *result)).pre);
  const Outputs next = Iterate(theta, rest.body(), values);
  rest.SetPredicate(*next[0], theta.selector());

  for (size_t i = 0; i < theta.NumLoopValues(); ++i) {
    rest.loop_value(i).post.SetOrigin(*next[i + 1]);
    Outputs exits(2);
    exits[ThetaNode::Repeat] = &rest.output(i);
    exits[ThetaNode::Exit] = &RouteTo(gamma.arm(ThetaNode::Exit), *results[i + 1]);
    gamma.AddExit(exits);
  }
  ReplaceByCopy(theta, gamma.Results());
}

} // namespace

void PeelFirstIterations(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    auto *theta = As<ThetaNode>(&node);
    if (theta && IsWorthPeeling(*theta, context) && context.changes.TryChange()) {
      context.Remark(node, "peeled the first iteration off a loop");
      Peel(*theta);
    }
  });
}

} // namespace jlm::transforms
