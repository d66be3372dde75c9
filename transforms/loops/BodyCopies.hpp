#pragma once

// Copies of a loop's body, and what pragmas say about making them.

#include "rvsdg/Theta.hpp"
#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// All copies together, where a pragma asks for them.
constexpr size_t MaxRequestedSize = 16384;

/// Copies the body into `region`, to run on those loop values. Gives the predicate, and then the
/// next values.
Outputs Iterate(const rvsdg::ThetaNode &theta, Region &region, const Outputs &values);

/// Takes `may-not-end` out of the body of a loop that is known to end, and says whether it had any.
bool RemoveLoopMarks(Region &body);

bool IsUnrollingRequested(const rvsdg::ThetaNode &theta);
std::optional<uint64_t> RequestedFactor(const rvsdg::ThetaNode &theta);

std::optional<std::string_view> WhyNotCopyable(const PassContext &context,
                                               const rvsdg::ThetaNode &theta);

} // namespace jlm::transforms
