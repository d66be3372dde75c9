#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The most lanes that a vector gets: the bytes of the widest registers.
constexpr uint32_t MaxVectorWidth = 64;

/// Runs several iterations of counted loops at a time, in the lanes of vectors. The loop may have
/// others in it. Results stay the same bit for bit, unless fast-math flags allow otherwise. It
/// works best on inverted loops whose invariants are hoisted, and leaves its tidying to `simplify`.
void VectorizeLoops(PassContext &context);

} // namespace jlm::transforms
