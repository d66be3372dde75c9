#pragma once

#include "transforms/vectorize/AccessGroups.hpp"
#include "transforms/vectorize/Draft.hpp"

namespace jlm::transforms::vectors {

/// All that is known of a loop before a plan is made for it.
struct Subject {
  const LoopBody &body;
  const CarriedValues &carried;
  const AccessGroups &groups;
  const Target &target;
};

/// How far the iterations have got.
struct Progress {
  /// The number of those that are done, as an i64.
  Recipe *done;
  /// For each of `CarriedValues::all`, what it is then. A vector loop leaves null for an induction,
  /// which follows from `done`.
  std::vector<Recipe *> values;
};

struct VectorLoop {
  /// Adds a loop of the draft's shape that runs the iterations from `start` up to `end`, and the
  /// recipes for its exit values. Both numbers are multiples of its lanes, and they differ.
  /// Nothing if the loop's recurrences cannot be put in order.
  static std::optional<VectorLoop> Add(Draft &draft, const Subject &subject, const Progress &start,
                                       Recipe &end, double expectedIterations, bool narrows);

  Loop *loop;
  Progress progress;
  /// It would differ without `narrows`.
  bool hasNarrowed;
};

} // namespace jlm::transforms::vectors
