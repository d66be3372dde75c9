#pragma once

#include "transforms/reorder/References.hpp"

namespace jlm::transforms {

/// The cycles that one step of a schedule spends on moving lines into the two caches.
Cost TrafficOf(const References &references, const Arrangement &arrangement, const Step &step);

} // namespace jlm::transforms
