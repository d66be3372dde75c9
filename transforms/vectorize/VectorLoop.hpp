#pragma once

#include "transforms/vectorize/Progress.hpp"

namespace jlm::transforms::vectors {

struct VectorLoop {
  /// Adds a loop of the draft's shape that runs the iterations from `start` up to `end`, and the
  /// recipes for its exit values. It stops before a vector in which a lane takes an early exit. The
  /// two numbers differ, by a multiple of its lanes unless it is masked. Nothing if the loop's
  /// recurrences cannot be put in order.
  static std::optional<VectorLoop> Add(Draft &draft, const Subject &subject, const Progress &start,
                                       Recipe &end, double expectedIterations, bool narrows);
  /// Whether it may have a masked shape.
  static bool MayBeMasked(const Subject &subject);

  Loop *loop;
  Progress progress;
  /// It would differ without `narrows`.
  bool hasNarrowed;
};

} // namespace jlm::transforms::vectors
