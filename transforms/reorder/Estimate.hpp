#pragma once

#include "transforms/reorder/References.hpp"

namespace jlm::transforms {

/// Guesses how many cycles the schedules of one frame take, once their loops are vectorized.
class Estimator {
public:
  /// What it takes a parallel loop to run on. The plan that is best there is good on more.
  static constexpr double NumThreads = 2;

  /// What one point of the statement that runs the most often costs, with its share of the others.
  struct PointWork {
    double cycles;
    StatementId busiest;
  };

  /// A trip count that is not known counts as `size`, or else as a large one.
  Estimator(const Frame &frame, const Target &target, std::optional<double> size = std::nullopt)
      : references_(frame, target, size) {}

  const Frame &frame() const { return references_.frame(); }

  /// For a legal schedule. `Impossible` if it has too much code.
  Cost Of(const Arrangement &arrangement, const Schedule &schedule) const;
  /// What the test before the nest spends on tables of row pointers.
  Cost OfRowTests() const;
  /// Whether one run of the loop is expected to take longer than it takes to start threads.
  bool MayRepayThreads(const Arrangement &arrangement, const Step &loop) const;
  /// On one thread, for one of the schedule's loops.
  PointWork WorkOfPoint(const Schedule &schedule, const Step &loop) const;

private:
  class Run;

  References references_;
};

} // namespace jlm::transforms
