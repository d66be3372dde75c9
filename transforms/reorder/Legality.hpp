#pragma once

#include "transforms/reorder/Arrangement.hpp"

namespace jlm::transforms {

/// The most that the arrays of a nest take: small beside any thread's stack, and what a first-level
/// cache holds.
constexpr uint64_t MaxBufferBytes = 32 * 1024;

/// Nothing if the schedule computes what the source does. This is the only judge of that: the moves
/// that make schedules need not be right.
std::optional<std::string_view> WhyIllegal(const Arrangement &arrangement);

/// Nothing if the iterations of a loop in a legal schedule may run in any order, or at once. Each
/// then needs its own variables, its own `errno`, and the buffers that are used only in it.
std::optional<std::string_view> WhyNotIndependent(const Arrangement &arrangement, const Step &loop);
/// For a loop in which all dependences start or end in one iteration, as in shortest paths: the
/// coordinate of that. The iterations on either side are independent.
std::optional<Polynomial> PivotOf(const Arrangement &arrangement, const Step &loop);
/// Whether the tiles on each diagonal of this loop and the only one in it are independent.
bool FormsWavefront(const Arrangement &arrangement, const Step &loop);

} // namespace jlm::transforms
