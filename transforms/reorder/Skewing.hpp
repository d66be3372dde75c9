#pragma once

#include "transforms/reorder/Frame.hpp"

namespace jlm::transforms {

// These add multiples of earlier axes to later ones in an aligned frame, and shift each statement
// by a constant. They give nothing if no small factors do, or if none are needed.

/// No dependence goes backwards along any axis, so that all can be tiled.
std::optional<Frame> SkewedForTiles(const Frame &frame);
/// What the last axis but one carries also goes forward along the last. Its iterations can then be
/// jammed, and each runs a little behind the one before.
std::optional<Frame> SkewedForJam(const Frame &frame);

} // namespace jlm::transforms
