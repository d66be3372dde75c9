#pragma once

#include "transforms/nests/Nest.hpp"

namespace jlm::transforms {

/// A product of a nest's invariants.
struct Scale {
  bool isNegated = false;
  Outputs factors = {};
  Outputs divisors = {};
};

/// A nest that leaves, in each element of its target, `alpha * Σ first * second + rest`. The sum is
/// over one loop. The target is an array, one cell of memory, or a loop value of the root.
///
/// That holds if no two iterations reach one element of the target, other than through that loop,
/// and if no other load of the nest reads from the target. It is exact but for rounding, as long as
/// `alpha` is finite.
struct Summation {
  static std::optional<Summation> Of(const Nest &nest, std::string_view &whyNot);

  LoopId loop;
  std::array<const NestAccess *, 2> factors;
  Scale alpha;
  /// The rest is this times what the element held before; 0 if it is not read at all. Nothing for
  /// any other rest, which is what the nest leaves without `step`.
  std::optional<double> beta;

  /// The first store that is given the sum. Null if the nest stores nothing.
  const NestAccess *target;
  /// The other loops around the sum, which go through the target.
  std::vector<LoopId> targetLoops;
  /// The loads that are not of the target.
  std::vector<const NestAccess *> inputs;

  /// The node that adds a term, and the operand that it adds to.
  Input *step;
  /// The output of the loop value that holds the sum. Null if that is kept in the target.
  Output *accumulator;
};

} // namespace jlm::transforms
