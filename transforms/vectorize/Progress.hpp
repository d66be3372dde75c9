#pragma once

// The values that the loops of a plan hand on to each other.

#include "transforms/vectorize/Draft.hpp"
#include "transforms/vectorize/Subject.hpp"

namespace jlm::transforms::vectors {

/// How far the iterations have got.
struct Progress {
  static Progress Start(Draft &draft, const LoopBody &body);

  /// Calls `visit` for each recipe that this has, and its counterpart in the other.
  void Zip(const Progress &other, const std::function<void(Recipe *&, Recipe &)> &visit);
  /// Computes the inductions from `done`. What is known of them holds only behind the check.
  void AddInductions(Draft &draft, const Subject &subject);

  /// The number of those that are done, as an i64.
  Recipe *done;
  /// An i1 that is 0 once the loop has ended. Null if only `done` can tell.
  Recipe *isUnfinished;
  /// For each loop value of the theta, what it is then. Null for memory and for an invariant. A
  /// vector loop also leaves null for an induction.
  std::vector<Recipe *> values;
};

/// Runs `advance` under a condition, and joins the progress with and without it. `share` is how
/// likely the condition is.
Progress Perhaps(Draft &draft, Recipe &condition, double share, const Progress &before,
                 const std::function<Progress(const Progress &)> &advance,
                 Join::Predecessors predecessors = {"vector loop", "bypass"},
                 std::string_view role = "resume");

/// Adds a copy of the theta that goes on from `start`. With `stop`, it pauses before that
/// iteration. The result has no `done`.
Progress AddScalarLoop(Draft &draft, const Subject &subject, const Progress &start,
                       ScalarLoop::Traits traits, Recipe *stop = nullptr);

} // namespace jlm::transforms::vectors
