#pragma once

#include "transforms/reorder/Schedule.hpp"

namespace jlm::transforms {

/// Nothing if the schedule computes what the source does. This is the only judge of that: the moves
/// that make schedules need not be right.
std::optional<std::string_view> WhyIllegal(const Statements &statements, const Schedule &schedule);

} // namespace jlm::transforms
