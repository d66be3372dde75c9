#pragma once

#include "transforms/reorder/ScheduleSearch.hpp"

namespace jlm::transforms {

/// The assumptions of the plan's nest, and that its loops are long enough for the plan to gain.
/// With fewer iterations, the test before the nest would be much of the time.
Assumptions WithLeastSizes(const NestPlan &plan, const ScheduleSearch &search);

} // namespace jlm::transforms
