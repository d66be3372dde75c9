#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

using Pipeline = std::vector<const Pass *>;

enum class Level : uint8_t { O0, O1, O2, O3, Os };

std::span<const Pass> AllPasses();

/// A flag by which other RVSDG tools name a pass, and our nearest ones, with commas between.
struct PassAlias {
  std::string_view flag;
  std::string_view passes;
};
std::span<const PassAlias> AllPassAliases();

/// Throws an error that gives the nearest right name if there is no such pass.
const Pass &PassNamed(std::string_view name);

/// Throws likewise unless the name is that of a pass or a rule.
void CheckPassOrRuleName(std::string_view name);

/// Every rule's name and summary, with those that are built into the rewriter.
std::vector<std::pair<std::string_view, std::string_view>> AllRuleSummaries();

/// The passes of a level. Those of `O0` are needed for a correct program, and begin every pipeline.
Pipeline PipelineFor(Level level);

} // namespace jlm::transforms
