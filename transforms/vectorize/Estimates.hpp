#pragma once

// How long the loops of a nest take as they stand.

#include "transforms/vectorize/LoopBody.hpp"

namespace jlm::transforms::vectors {

/// Nothing unless it is a constant. An early exit may end the loop sooner.
std::optional<uint64_t> KnownTripCount(const Nest &nest, LoopId loop);
double ExpectedTripCount(const Nest &nest, LoopId loop);

/// What could be done in the time that an iteration of a loop waits for one of its loop values.
Cost LatencyOf(const LoopBody &body, LoopId loop, size_t index);
/// The same for the slowest of them.
Cost LatencyOf(const LoopBody &body, LoopId loop);

/// For an inner loop: the part of its time that it takes at best, if it is vectorized on its own.
using InnerGain = std::function<double(rvsdg::ThetaNode &)>;

/// Of one iteration of the root.
Cost IterationCost(const LoopBody &body, const Target &target, const InnerGain &gain = nullptr);

} // namespace jlm::transforms::vectors
