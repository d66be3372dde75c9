#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The bound on the iterations where a pragma asks.
constexpr uint32_t MaxRequestedTripCount = 1024;
constexpr Option<uint32_t> UnrollMaxTripCount{
    "max-trip-count", 32, "the iterations that a loop may have", MaxRequestedTripCount};
constexpr Option<uint32_t> UnrollMaxSize{"max-size", 250,
                                         "the instructions of all copies together"};

/// It fits the narrowest counter.
constexpr uint32_t MaxRequestedFactor = 64;
constexpr Option<uint32_t> PartialUnrollMaxFactor{
    "max-factor", 4, "the iterations to run at a time", MaxRequestedFactor};
/// Beyond this size, counting and branching are a small part of an iteration.
constexpr Option<uint32_t> PartialUnrollMaxSize{"max-size", 32,
                                                "the instructions of the unrolled body"};

/// Replaces a theta with a small, constant trip count by that many copies of its body. Its counter
/// then folds, which lets small arrays become values.
void UnrollCompletely(PassContext &context);

/// Puts before each short, counted loop one that does several iterations at a time. The
/// original does the rest, which is at least one, unless the trip count is a constant that divides
/// evenly. Any counted loop may ask for this with `unroll_count`.
void UnrollPartially(PassContext &context);

} // namespace jlm::transforms
