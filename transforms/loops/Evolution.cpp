#include "transforms/loops/Evolution.hpp"

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Termination.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/rewrite/StructuralRules.hpp"
#include "transforms/loops/Preheader.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;

Output &Times(Output &value, const APInt &factor) {
  return BinaryOperation::Create(Mul, value,
                                 IntegerConstantOperation::Create(value.region(), factor));
}

void Evaluate(PassContext &context, ThetaNode &theta, const CountedLoop &loop) {
  for (Node &node : theta.body().nodes()) {
    if (Is<MayNotEndOperation>(&node) && context.changes.TryChange()) {
      BypassStates(node);
      theta.body().Remove(node);
      RedirectInvariantLoopValues(theta);
    }
  }
  const auto isComputable = [&](const Output &output) {
    return !output.HasUsers() || LoopCounter::Of(theta, output.index());
  };
  if (!theta.HasUsers() || !std::ranges::all_of(theta.outputs(), isComputable) ||
      !context.changes.TryChange())
    return;
  context.Remark(theta, "replaced a loop by its results");
  const rvsdg::InsertBefore position(theta);
  for (Output &output : theta.outputs()) {
    if (const auto counter =
            output.HasUsers() ? LoopCounter::Of(theta, output.index()) : std::nullopt)
      output.ReplaceWith(
          BinaryOperation::Create(Add, counter->value.input.origin(),
                                  Times(loop.MakeTripCount(output.type()), counter->step)));
  }
}

void Reduce(ThetaNode &theta, Node &product, Counter &changes) {
  const Preheader preheader(theta);
  for (const size_t side : {0, 1}) {
    const auto counter = LoopCounter::At(product.operand(side));
    Output *invariant = counter ? preheader.Outside(product.operand(1 - side)) : nullptr;
    if (!invariant || !changes.TryChange())
      continue;
    // It is used again and again, and must be one value each time.
    Output &factor = CreateValue(theta.region(), FreezeOperation(invariant->type()),
                                 {&RouteTo(theta.region(), *invariant)});
    const rvsdg::LoopValue sum =
        theta.AddLoopValue(BinaryOperation::Create(Mul, counter->value.input.origin(), factor));
    sum.post.SetOrigin(
        BinaryOperation::Create(Add, sum.pre, RouteTo(theta.body(), Times(factor, counter->step))));
    ReplaceNode(product, Outputs{&sum.pre});
    return;
  }
}

} // namespace

std::optional<LoopCounter> LoopCounter::Of(const ThetaNode &theta, size_t index) {
  const rvsdg::LoopValue value = theta.loop_value(index);
  const Node *next = AsBinary(value.post.origin(), Add);
  const APInt *step = next && &BinaryOperation::Left(*next) == &value.pre
                          ? IntegerValueOf(BinaryOperation::Right(*next))
                          : nullptr;
  return step ? std::optional(LoopCounter{value, *step}) : std::nullopt;
}

std::optional<LoopCounter> LoopCounter::At(Output &value) {
  const ThetaNode *theta = value.node() ? nullptr : As<ThetaNode>(value.region().owner());
  return theta ? Of(*theta, value.index()) : std::nullopt;
}

std::optional<CountedLoop> CountedLoop::Of(const ThetaNode &theta) {
  const Node *test = theta.predicate().origin().node();
  const auto *compare = As<CompareOperation>(test);
  if (!compare || theta.selector().ArmFor(0) == theta.selector().ArmFor(1))
    return std::nullopt;
  const Relation relation = theta.selector().ArmFor(1) == ThetaNode::Repeat
                                ? compare->relation()
                                : Inverse(compare->relation());
  for (const size_t side : {0, 1}) {
    Output &tested = test->operand(side);
    Output &other = test->operand(1 - side);
    Output *bound = ConstantOperationOf(other) ? &other : OuterValueOf(other);
    const Node *step = AsBinary(tested, Add);
    const auto counter = LoopCounter::At(step ? BinaryOperation::Left(*step) : tested);
    if (bound && counter && (!step || &counter->value.post.origin() == &tested))
      return CountedLoop(*counter, step != nullptr, side == 0 ? relation : Swapped(relation),
                         *bound);
  }
  return std::nullopt;
}

std::optional<size_t> CountedLoop::TripCount(size_t limit) const {
  const APInt *start = IntegerValueOf(counter_.value.input.origin());
  const APInt *bound = IntegerValueOf(bound_);
  if (!start || !bound)
    return std::nullopt;
  APInt value = testsNext_ ? *start + counter_.step : *start;
  for (size_t count = 1; count <= limit; ++count, value += counter_.step) {
    if (!Holds(relation_, value, *bound))
      return count;
  }
  return std::nullopt;
}

bool CountedLoop::HasKnownCount() const {
  const unsigned approaching = counter_.step.isOne() ? outcome::Less : outcome::Greater;
  return counter_.step.getBitWidth() > 1 && (counter_.step.isOne() || counter_.step.isAllOnes()) &&
         (relation_ == Relation::Ne || OutcomesOf(relation_) == approaching);
}

Output &CountedLoop::MakeRepeatCount() const {
  Output &start = counter_.value.input.origin();
  Region &region = start.region();
  Output &first =
      testsNext_ ? BinaryOperation::Create(Add, start,
                                           IntegerConstantOperation::Create(region, counter_.step))
                 : start;
  Output &bound = RouteTo(region, bound_);
  Output &distance = counter_.step.isOne() ? BinaryOperation::Create(Sub, bound, first)
                                           : BinaryOperation::Create(Sub, first, bound);
  if (relation_ == Relation::Ne)
    return distance;
  Output &repeats = CompareOperation::Create(relation_, first, bound);
  return SelectOperation::Create(repeats, distance, ZeroOperation::Create(region, start.type()));
}

Output &CountedLoop::MakeTripCount(const Type &type) const {
  Output &repeats = CastOperation::Resize(CastKind::ZExt, MakeRepeatCount(), type);
  return BinaryOperation::Create(Add, repeats,
                                 IntegerConstantOperation::Create(repeats.region(), type, 1));
}

void EvaluateLoops(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(&node);
    if (const auto loop = theta ? CountedLoop::Of(*theta) : std::nullopt;
        loop && loop->HasKnownCount())
      Evaluate(context, *theta, *loop);
  });
}

void ReduceStrength(PassContext &context) {
  ForEachNode(context.body(), [&](Node &node) {
    ThetaNode *theta = As<ThetaNode>(node.region().owner());
    if (theta && node.noutputs() == 1 && AsBinary(node.output(0), Mul))
      Reduce(*theta, node, context.changes);
  });
}

} // namespace jlm::transforms
