#pragma once

#include "transforms/reorder/Estimate.hpp"

namespace jlm::transforms {

/// Replaces a nest by a gamma: if the assumptions hold, new loops in the order of a legal schedule,
/// and otherwise the nest as it was. The description of the nest is of no use afterwards.
/// A loop gets threads only where it is expected to take `minParallelWork` cycles.
void Rebuild(const Estimator &estimator, const Schedule &schedule, const Assumptions &assumptions,
             double minParallelWork);

} // namespace jlm::transforms
