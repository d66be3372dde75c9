#pragma once

// The loops of a plan for a loop with early exits. Scalar stretches and vectors take turns:
//
//   repeat
//     a stretch: so many iterations of the original, which may end the loop
//     vectors, up to the first with an exit, the end of a page or the end of the count
//   while a whole stretch is left
//
// So a short search meets no vector, and an exit is taken by the original code. Vectors read only
// in pages that the stretch has read in, and only in objects that are at least as large as they.

#include "transforms/vectorize/Progress.hpp"

namespace jlm::transforms::vectors {

/// Adds a vector loop from some progress up to an iteration, and is expected to run so many lanes.
using VectorStage = std::function<Progress(const Progress &, Recipe &end, double expected)>;

/// The iterations before the first vector of so many lanes.
int64_t FirstStretch(const LoopBody &body, uint32_t lanes);

/// `limit` iterations must be known to pass the test of the count, at least the first stretch.
Progress AddStretches(Draft &draft, const Subject &subject, const Progress &start, Recipe &limit,
                      uint32_t lanes, const VectorStage &addVectors);

} // namespace jlm::transforms::vectors
