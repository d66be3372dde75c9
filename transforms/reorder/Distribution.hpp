#pragma once

#include "transforms/reorder/Arrangement.hpp"

namespace jlm::transforms {

/// The body of a loop, in parts that may each get a loop of their own, in that order. Steps that
/// depend on each other in a cycle, or share a temporary, stay together. In an innermost loop so do
/// neighbours that can both be vectorized, or both cannot.
std::vector<Schedule> SplitBody(const Arrangement &arrangement, const Step &loop);

/// The schedule with a loop of their own for the statements of an innermost loop that run at other
/// points than the rest, as far as the precedences allow. They then need no guards.
Schedule Separated(const Frame &frame, Schedule schedule);

} // namespace jlm::transforms
