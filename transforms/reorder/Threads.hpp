#pragma once

#include "transforms/reorder/Arrangement.hpp"

namespace jlm::transforms {

/// Marks the outermost loops of a legal schedule whose iterations can run on several threads. Gives
/// the reason why the first outer loop cannot.
std::optional<std::string_view> MarkThreads(const Arrangement &arrangement, Schedule &schedule);

} // namespace jlm::transforms
