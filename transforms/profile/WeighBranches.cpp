#include "transforms/profile/WeighBranches.hpp"

#include "jlm/llvm/analysis/frequencies/Heuristics.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"

namespace jlm::transforms {
namespace {

using rvsdg::GammaNode;

Odds SharesOf(const GammaNode &gamma, const Frequencies &frequencies) {
  Odds shares;
  for (const Region &arm : gamma.arms())
    shares.push_back(frequencies.RelativeOf(arm));
  return shares;
}

/// A copy of a call still has the counts of the original.
void Recount(Node &call, double count, Module &module) {
  if (const auto *weights = MetadataOf<BranchWeights>(call.annotations);
      weights && weights->weights.size() == 1)
    SetMetadata(call.annotations, module,
                BranchWeights{{static_cast<uint32_t>(std::min<double>(count, UINT32_MAX))}});
  const auto *values = MetadataOf<ValueProfile>(call.annotations);
  if (!values || static_cast<double>(values->total) <= count)
    return;
  ValueProfile scaled = *values;
  scaled.total = static_cast<uint64_t>(count);
  for (auto &[value, number] : scaled.counts) {
    // A greater number marks a callee that is not to be promoted.
    if (number <= values->total)
      number = static_cast<uint64_t>(static_cast<double>(number) /
                                     static_cast<double>(values->total) * count);
  }
  SetMetadata(call.annotations, module, std::move(scaled));
}

void WeighByProfile(PassContext &context) {
  const Frequencies frequencies(*context.function->lambda());
  ForEachNode(context.body(), [&](Node &node) {
    if (Is<CallOperation>(&node) && node.annotations.metadata)
      Recount(node, context.hotness->CountOf(node.region()).value(), context.module);
    if (!Is<rvsdg::StructuralNode>(&node) || !StatedOdds(node).empty() ||
        frequencies.Of(node.region()) == 0 || !context.changes.TryChange())
      return;
    if (auto *theta = As<rvsdg::ThetaNode>(&node))
      StateTripCount(*theta, frequencies.RelativeOf(theta->body()));
    else
      StateOdds(node, SharesOf(*As<GammaNode>(&node), frequencies));
  });
}

void WeighByGuess(PassContext &context) {
  const double least = context.ValueOf(MinConfidence) / 100.0;
  const auto isSure = [&](const Odds &odds) {
    return odds.size() == 2 && std::ranges::max(odds) > least * (odds[0] + odds[1]);
  };
  std::optional<Frequencies> frequencies;
  ForEachNode(context.body(), [&](Node &node) {
    const auto *gamma = As<GammaNode>(&node);
    if (!gamma || &gamma->predicate().type() != &BoolType() || node.annotations.metadata ||
        !isSure(GuessedOdds(*gamma)))
      return;
    if (!frequencies)
      frequencies.emplace(*context.function->lambda());
    if (const Odds shares = SharesOf(*gamma, *frequencies);
        isSure(shares) && context.changes.TryChange())
      StateOdds(node, shares);
  });
}

} // namespace

void WeighBranches(PassContext &context) {
  if (context.function->entryCount > 0)
    WeighByProfile(context);
  else if (!context.function->traits.favoursSize)
    WeighByGuess(context);
}

} // namespace jlm::transforms
