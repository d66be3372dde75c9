#pragma once

// The ways from a loop value at the start of an iteration to the same at its end. `dependents` is
// always all that depends on it.

#include "transforms/vectorize/CarriedValues.hpp"

namespace jlm::transforms::vectors {

/// The one operation that combines the value with others, on every way that does not leave it as it
/// is. Nothing if anything else depends on the value.
std::optional<Combiner> CombinerOf(const LoopBody &body, const Carried &value,
                                   const ValueSet &dependents);

/// Where the selects and gammas that lead to the value's end take something else than its start.
/// Nothing if there are too many.
std::optional<std::vector<Update>> UpdatesOf(const LoopBody &body, const Carried &value,
                                             const ValueSet &dependents);

/// How an update keeps the least or the greatest of its candidates.
struct Extremum {
  /// `others` is the update of a value that goes with it, if there is one.
  static std::optional<Extremum> Of(const LoopBody &body, const Carried &value, Update update,
                                    const Update *others, const ValueSet &dependents);

  /// With the comparison among its conditions, and the candidate as its value.
  Update update;
  /// Between the candidate and the extremum, when that is replaced.
  Relation relation;
};

/// The operations that lead from the value's start to its end, as in `sum - a - b`, if each takes
/// only the one before of all that depends on the start. Otherwise it is empty.
Outputs InOrderChain(const LoopBody &body, const Carried &value);

} // namespace jlm::transforms::vectors
