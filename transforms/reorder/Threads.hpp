#pragma once

#include "transforms/reorder/Estimate.hpp"

namespace jlm::transforms {

/// Marks the outermost loops of a legal schedule whose iterations can run on several threads. With
/// an estimator, it leaves out those with too little work. Gives the reason if the root stays
/// serial.
std::optional<std::string_view> MarkThreads(const Arrangement &arrangement, Schedule &schedule,
                                            const Estimator *estimator);

} // namespace jlm::transforms
