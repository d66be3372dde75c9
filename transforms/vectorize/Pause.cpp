#include "transforms/vectorize/Pause.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/values/LoopCounter.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Cast.hpp"
#include "jlm/llvm/ir/operators/Constants.hpp"
#include "rvsdg/Control.hpp"
#include "rvsdg/Routing.hpp"

namespace jlm::transforms::vectors {
namespace {

using rvsdg::GammaNode;
using rvsdg::LabelOperation;
using rvsdg::ThetaNode;

Output &Truth(Region &region, bool holds) {
  return IntegerConstantOperation::Create(region, APInt(1, holds ? 1 : 0));
}

/// Brings a value out of its arm, with what `otherwise` makes in the other arms.
Output &Out(Output &value, const std::function<Output &(Region &)> &otherwise) {
  GammaNode &gamma = *As<GammaNode>(value.region().owner());
  Outputs results;
  for (Region &arm : gamma.arms())
    results.push_back(&arm == &value.region() ? &value : &otherwise(arm));
  return gamma.AddExit(results);
}

} // namespace

void PauseAt(ThetaNode &theta, Output &first, Output &stop, size_t counted) {
  const RepeatPath path(theta);
  const rvsdg::InsertBefore position(theta);
  const rvsdg::LoopValue isPaused = theta.AddLoopValue(Truth(theta.region(), false));
  // A stretch is short, so the low bits tell its end.
  const Type &word = *IntegerType::Create(LayoutOf(theta.region()).PointerBits(0));
  Output &end = CastOperation::Resize(CastKind::ZExt, stop, word);
  const rvsdg::LoopValue iteration =
      theta.AddLoopValue(CastOperation::Resize(CastKind::ZExt, first, word));
  iteration.post.Disconnect();

  // The new test comes last on the way to the next iteration, so the exits stay plain branches.
  Region &last = *path.arms().back();
  Region &repeating =
      GammaNode::Create(RouteTo(last, path.Trace(theta.predicate())), theta.selector())
          .arm(ThetaNode::Repeat);
  Output *next = &BinaryOperation::Create(BinaryKind::Add, RouteTo(repeating, iteration.pre),
                                          IntegerConstantOperation::Create(repeating, word, 1));
  GammaNode &test =
      GammaNode::Create(CompareOperation::Create(Relation::Ne, *next, RouteTo(repeating, end)),
                        rvsdg::Selector::IfElse());
  const auto leave = [](Region &arm) -> Output & { return LabelOperation::Create(arm, 0); };
  Output *repeats = &Out(LabelOperation::Create(test.arm(0), 1), leave);
  Output *wouldRepeat = &Truth(repeating, true);
  while (&next->region() != &theta.body()) {
    repeats = &Out(*repeats, leave);
    wouldRepeat = &Out(*wouldRepeat, [](Region &arm) -> Output & { return Truth(arm, false); });
    next = &Out(*next,
                [&](Region &arm) -> Output & { return rvsdg::PoisonOperation::Create(arm, word); });
  }
  isPaused.post.SetOrigin(*wouldRepeat);
  iteration.post.SetOrigin(*next);
  theta.SetPredicate(*repeats, rvsdg::Selector::IfElse());
  StateOdds(theta, {});

  auto *gamma =
      counted < path.arms().size() ? As<GammaNode>(path.arms()[counted]->owner()) : nullptr;
  if (gamma && &gamma->predicate().type() == &BoolType()) {
    const rvsdg::InsertBefore beforeTest(*gamma);
    gamma->predicate().SetOrigin(
        Truth(gamma->region(), gamma->selector().ArmFor(1) == path.arms()[counted]->index()));
  }
}

} // namespace jlm::transforms::vectors
