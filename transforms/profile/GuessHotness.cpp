#include "transforms/profile/GuessHotness.hpp"

#include "jlm/llvm/analysis/frequencies/EntryFrequencies.hpp"

namespace jlm::transforms {
namespace {

// For one entry into the module.
constexpr double MaxColdEntries = 1e-5;
constexpr double MinHotEntries = 100;

} // namespace

void GuessHotness(PassContext &context) {
  const CallGraph calls(context.module);
  const EntryFrequencies entries(calls);
  for (Symbol *function : context.module.functions()) {
    FunctionTraits &traits = function->traits;
    if (function->entryCount || traits.isHot || traits.isCold || traits.mustNotBeOptimized)
      continue;
    if (entries.Of(*function) < MaxColdEntries && context.changes.TryChange())
      traits.isCold = traits.favoursSize = true;
    else if (entries.Of(*function) >= MinHotEntries && context.changes.TryChange())
      traits.isHot = true;
  }
}

} // namespace jlm::transforms
