#include "jlm/llvm/analysis/frequencies/Hotness.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Traversal.hpp"

#include <cmath>

namespace jlm::llvm {

std::optional<double> Hotness::CountOf(const Region &region) const {
  if (!function_.entryCount)
    return std::nullopt;
  if (*function_.entryCount == 0)
    return 0;
  if (!frequencies_)
    frequencies_.emplace(*function_.lambda());
  return std::min(std::round(static_cast<double>(*function_.entryCount) * frequencies_->Of(region)),
                  MaxCount);
}

Odds Hotness::OddsOf(const rvsdg::GammaNode &gamma) const {
  if (CountOf(gamma.region()).value_or(0) == 0)
    return StatedOdds(gamma);
  Odds counts;
  for (const Region &arm : gamma.arms())
    counts.push_back(CountOf(arm).value());
  return counts;
}

bool Hotness::IsHot(const Region &region) const {
  const auto count = CountOf(region);
  return count && *count >= static_cast<double>(ModuleOf(region).countThresholds.hot);
}

bool Hotness::IsCold(const Region &region) const {
  const auto count = CountOf(region);
  const CountThresholds &thresholds = ModuleOf(region).countThresholds;
  // Where all code ran about as often, the two thresholds are one.
  return count && *count <= static_cast<double>(thresholds.cold) &&
         *count < static_cast<double>(thresholds.hot);
}

bool Hotness::IsColdThroughout(const Region &region) const {
  return IsCold(region) && !AnyNode(region, [&](Node &node) {
           const auto *loop = As<rvsdg::ThetaNode>(&node);
           return loop && !IsCold(loop->body());
         });
}

} // namespace jlm::llvm
