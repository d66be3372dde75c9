#pragma once

#include "jlm/llvm/ir/Target.hpp"
#include "transforms/reorder/Copies.hpp"

namespace jlm::transforms {

/// Guesses how many cycles the schedules of one nest take, once their innermost loops are
/// vectorized. Only ratios mean anything: a trip count that is not known counts as a large one.
class Estimator {
public:
  Estimator(const Statements &statements, const Target &target);

  /// For a legal schedule. `Impossible` if it has too much code.
  Cost Of(const Schedule &schedule) const;

private:
  class Run;

  /// An access, with what would be slow to ask for each schedule.
  struct Reference {
    Stream stream;
    double size;
    DepthSet variesIn;
    /// The strides that are constants, without their signs; infinite for the others.
    std::array<double, MaxNestDepth> strides;
    /// The first reference with the same base and strides.
    size_t family;
  };

  const Reference &ReferenceFor(const NestAccess *access) const {
    return references_[access - statements_.nest.accesses().data()];
  }
  double AssumedTripCount(LoopId id) const;

  const Statements &statements_;
  const Target &target_;
  std::vector<Reference> references_;
  std::vector<double> tripCounts_;
};

} // namespace jlm::transforms
