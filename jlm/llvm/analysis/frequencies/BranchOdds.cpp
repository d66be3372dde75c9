#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/rewrite/Branches.hpp"

#include <cmath>
#include <numeric>

namespace jlm::llvm {
namespace {

constexpr double PredictableOdds = 99;
/// As LLVM expects of its own tests for overlap.
constexpr double OddsOfFastVersion = 127;
/// The sum of the weights that a pass states. It leaves room to add a few.
constexpr double TotalWeight = 1U << 30U;

/// The arm of each weight. A switch has its default first.
::llvm::SmallVector<uint32_t> WeighedArms(const Node &branch) {
  ::llvm::SmallVector<uint32_t> arms;
  if (&PredicateOf(branch).type() != &BoolType())
    arms.push_back(SelectorOf(branch).FallbackArm());
  ::llvm::append_range(arms, ::llvm::make_second_range(SelectorOf(branch).cases()));
  return arms;
}

} // namespace

bool HasProfile(const Region &region) {
  const Symbol *function = FunctionAround(region);
  return function && function->entryCount;
}

Odds StatedOdds(const Node &branch) {
  const auto *stated = MetadataOf<BranchWeights>(branch.annotations);
  if (!stated || std::ranges::all_of(stated->weights, std::logical_not()))
    return {};
  const auto arms = WeighedArms(branch);
  if (arms.size() != stated->weights.size())
    return {};
  Odds odds(SelectorOf(branch).NumArms());
  for (const auto [arm, weight] : ::llvm::zip(arms, stated->weights))
    odds[arm] += weight;
  return odds;
}

Odds StatedShares(const Node &branch) {
  Odds shares = StatedOdds(branch);
  const double total = std::reduce(shares.begin(), shares.end());
  for (double &share : shares)
    share /= total;
  return shares;
}

void StateOdds(Node &branch, const Odds &odds) {
  Module &module = ModuleOf(branch.region());
  const double total = std::reduce(odds.begin(), odds.end());
  if (!(total > 0))
    return DropMetadata<BranchWeights>(branch.annotations, module);
  const auto arms = WeighedArms(branch);
  Odds numWeights(odds.size());
  for (const uint32_t arm : arms)
    ++numWeights[arm];
  BranchWeights stated{{}, !HasProfile(branch.region())};
  for (const uint32_t arm : arms)
    stated.weights.push_back(std::lround(odds[arm] / total * TotalWeight / numWeights[arm]));
  SetMetadata(branch.annotations, module, std::move(stated));
}

void ExpectFirstArm(rvsdg::GammaNode &gamma) {
  StateOdds(gamma, {OddsOfFastVersion, 1});
}

void StateTripCount(rvsdg::ThetaNode &theta, double tripCount) {
  static_assert(rvsdg::ThetaNode::Exit == 1);
  StateOdds(theta, {std::clamp(tripCount - 1, 0.0, TotalWeight), 1});
}

bool IsPredictable(const rvsdg::GammaNode &gamma) {
  const Odds odds = StatedOdds(gamma);
  return odds.size() == 2 && std::ranges::max(odds) > std::ranges::min(odds) * PredictableOdds;
}

} // namespace jlm::llvm
