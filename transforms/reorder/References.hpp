#pragma once

#include "jlm/llvm/ir/Target.hpp"
#include "transforms/reorder/Arrangement.hpp"
#include "transforms/reorder/Copies.hpp"

namespace jlm::transforms {

/// An access of a statement, with what would be slow to ask for each schedule.
struct Reference {
  const NestAccess *access;
  /// At the origin, and along each axis. Rows that a table holds count as far apart.
  Polynomial start = 0;
  std::array<Polynomial, MaxNestDepth> steps = {};
  DepthSet variesIn = 0;
  /// Along each axis, without its sign; infinite unless it is a constant.
  std::array<double, MaxNestDepth> strides = {};
  /// The same before any skew.
  std::array<double, MaxNestDepth> unskewedStrides = {};
  /// The axes that go through the same rows as an earlier one.
  DepthSet repeatsRows = 0;
  /// The same for all references with one array and the same strides.
  size_t family = 0;

  double size() const { return static_cast<double>(access->size); }
  Polynomial StartOf(const Copy &copy) const;
};

/// What the estimates need to know of a frame.
class References {
public:
  /// For each axis, how many points the loops so far leave to those further in; 0 for all.
  using Extents = std::array<double, MaxNestDepth>;

  References(const Frame &frame, const Target &target, std::optional<double> size);

  const Frame &frame() const { return frame_; }
  const Target &target() const { return target_; }
  std::span<const Reference> Of(StatementId id) const { return references_[id]; }
  /// What an unknown size is taken for.
  double size() const { return size_; }
  /// `Coordinates::AxesOf`.
  DepthSet AxesOf(StatementId id, DepthSet depths) const {
    return frame_.isOfSource ? depths : frame_.of[id].AxesOf(depths);
  }
  /// The axes that share a bound of the statement with that one.
  DepthSet CoupledWith(StatementId id, size_t axis) const { return coupled_[id][axis]; }

  double TripCountOf(LoopId loop) const { return tripCounts_[loop]; }
  double ExtentOf(const Step &loop, const Extents &extents) const;
  double StepsOf(const Step &loop, const Extents &extents) const;
  Extents Inside(const Step &loop, Extents extents) const;
  /// The part of the points in its loops at which the statement runs.
  double ShareOf(StatementId id) const;

private:
  Reference Describe(StatementId id, const NestAccess &access) const;
  double AssumedTripCount(LoopId id, std::optional<double> size) const;

  const Frame &frame_;
  const Target &target_;
  double size_;
  std::vector<std::vector<Reference>> references_;
  std::vector<std::array<DepthSet, MaxNestDepth>> coupled_;
  std::vector<double> tripCounts_;
};

/// The most iterations that a run of the loop has.
Polynomial MostTrips(const Nest &nest, LoopId loop);

} // namespace jlm::transforms
