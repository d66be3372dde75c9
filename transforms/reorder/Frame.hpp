#pragma once

#include "transforms/reorder/Schedule.hpp"

namespace jlm::transforms {

/// The coordinate along an axis, and that at which the current tile starts.
constexpr Indeterminate AxisOf(size_t axis) {
  return IterationOf(MaxLoopsInScope + axis);
}
constexpr Indeterminate TileOf(size_t axis) {
  return AxisOf(MaxNestDepth + axis);
}

/// The axes along which the value changes.
DepthSet AxesIn(const Polynomial &value);
/// For a constraint, in which it is a constant.
int64_t SlopeOf(const Polynomial &constraint, Indeterminate variable);

/// Where a frame puts the iterations of one statement.
struct Coordinates {
  struct Axis {
    /// Of the statement's iteration numbers.
    Polynomial position;
    /// A loop of the nest that runs along it.
    LoopId loop;
  };

  /// Adds an axis along one of the statement's loops, whose iteration 0 is at `origin`.
  void AddAxis(LoopId loop, const Polynomial &origin);
  /// Adds one on which the statement has a single position, given by the earlier coordinates.
  void AddPinnedAxis(LoopId loop, const Polynomial &position);

  /// A polynomial of iteration numbers as one of coordinates.
  Polynomial InAxes(Polynomial value) const;
  /// The axes that move the statement's loops of those depths.
  DepthSet AxesOf(DepthSet depths) const;

  ::llvm::SmallVector<Axis, 3> axes;
  /// For each of the statement's loops, its iteration number as a polynomial of coordinates.
  ::llvm::SmallVector<std::pair<LoopId, Polynomial>, 3> iterations;
  DepthSet pinned = 0;
  /// The coordinates at which it runs.
  Constraints domain;
  /// The first statement with the same domain that should share an innermost loop with it.
  StatementId shape = 0;
};

/// Gives each iteration of each statement a point in one space, whose axes the loops of a schedule
/// run along. No two iterations of a statement get the same point.
struct Frame {
  /// The axes are the loops of the source, by their depths.
  static Frame OfSource(const Statements &statements);
  /// For one root: a perfect nest, with the values of the counters as coordinates. A statement
  /// beside an inner loop gets the place before that loop's first iteration, or after its last.
  static std::optional<Frame> Aligned(const Statements &statements);

  /// Computes the rest from the coordinates' axes. False if a temporary's users disagree on them.
  bool Complete();

  /// A row of statements, cut wherever the domain changes.
  ::llvm::SmallVector<std::span<const Step>, 2> RunsOfOneShape(std::span<const Step> row) const;

  const Statements &statements;
  /// By `StatementId`.
  std::vector<Coordinates> of = {};
  /// With their distances along the axes.
  std::vector<Precedence> precedences = {};
  /// For each temporary, the number of axes that tell its values apart.
  std::vector<size_t> temporaryDepths = {};
  /// What a skew has added to each axis: so many times each earlier one.
  std::array<std::array<int64_t, MaxNestDepth>, MaxNestDepth> skew = {};
  /// The axes in their order. Unless the frame is the source's, that need not be legal.
  Schedule start = {};
  bool isOfSource = false;
};

} // namespace jlm::transforms
