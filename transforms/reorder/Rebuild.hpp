#pragma once

#include "transforms/reorder/Schedule.hpp"

namespace jlm::transforms {

/// Replaces a nest by a gamma: if the assumptions hold, new loops in the order of a legal schedule,
/// and otherwise the nest as it was. The description of the nest is of no use afterwards.
void Rebuild(const Statements &statements, const Schedule &schedule,
             const Assumptions &assumptions);

} // namespace jlm::transforms
