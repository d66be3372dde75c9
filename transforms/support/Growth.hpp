#pragma once

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "transforms/Steps.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {

/// Why no code should be spent on making the loop faster, if none should.
inline std::optional<std::string_view> WhyNotWorthGrowth(const PassContext &context,
                                                         const rvsdg::ThetaNode &loop) {
  if (context.function->traits.favoursSize)
    return "the function is optimized for size";
  return context.hotness->IsCold(loop.body()) ? std::optional("the profile says that it is cold")
                                              : std::nullopt;
}

/// `VersionLoop`, for a test that is expected to pass.
inline LoopVersions AddFallback(rvsdg::ThetaNode &loop, Output &test) {
  const LoopVersions versions = VersionLoop(loop, test);
  versions.ifFalse.annotations.flags |= history::Fallback;
  ExpectFirstArm(*As<rvsdg::GammaNode>(versions.ifTrue.region().owner()));
  return versions;
}

} // namespace jlm::transforms
