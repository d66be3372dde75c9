#pragma once

#include "transforms/reorder/Copies.hpp"

namespace jlm::transforms {

/// Finds the bounds of a schedule's loops and the guards of its statements, by projecting the
/// statements' domains. One of these stands for a place in the new nest. It makes no nodes.
///
/// A loop may run further than its statements need, since each has a guard for whatever the loops
/// around it do not ensure.
class Scan {
public:
  /// What a loop goes through.
  struct Range {
    /// Without these, it has nothing to do. They do not mention its axis.
    Constraints conditions;
    /// It starts at the first point that meets one of these, and ends after the last that meets one
    /// of those. There are several only where statements have no bound in common.
    std::vector<Constraints> lower;
    std::vector<Constraints> upper;
    /// Its only point, if it has one. It then has no other bounds.
    std::optional<Polynomial> point = std::nullopt;
    /// Even if the conditions hold.
    bool mayBeEmpty = true;
  };

  /// `known` holds of the invariants.
  Scan(const Frame &frame, Constraints known) : frame_(&frame), known_(std::move(known)) {}

  /// Nothing if no statement in the loop can run here.
  std::optional<Range> RangeOf(const Step &loop) const;
  /// The part of that range in which all copies of all statements run; nothing if that is all of
  /// it.
  std::optional<Range> CoreOf(const Step &loop, const Range &whole) const;
  /// The place in a loop over the range, by steps of `width`.
  Scan Inside(const Step &loop, const Range &range, uint32_t width) const;
  /// For a wavefront over the range: bounds on the number of a tile of `loop`, as its coordinate,
  /// outside which the tiles of a diagonal are empty. The two tiles stand for those of number 0.
  Constraints BoundsOnDiagonal(const Step &loop, const Range &range) const;
  /// What must be tested for a copy of a statement to run here. Nothing if it cannot run.
  std::optional<Constraints> GuardOf(StatementId id, const Copy &copy) const;

  bool Knows(const Polynomial &nonNegative) const { return Implies(known_, nonNegative); }
  const std::vector<Copy> &copies() const { return copies_; }
  /// How many points of the axis are left to the loops further in; nothing for all.
  std::optional<uint32_t> ExtentOf(size_t axis) const { return extents_[axis]; }

private:
  /// Where the statement has points in the current tiles, in terms of the settled axes and `kept`.
  Constraints Projection(StatementId id, std::optional<size_t> kept) const;
  /// For each shape of statement in the loop: where any of its copies runs, or where all do.
  std::vector<Constraints> ProjectionsIn(const Step &loop, bool isForAll) const;
  Range RangeWithin(Constraints constraints, size_t axis) const;

  const Frame *frame_;
  Constraints known_;
  /// That the points of each axis lie in its tile.
  std::array<Constraints, MaxNestDepth> tiles_;
  std::array<std::optional<uint32_t>, MaxNestDepth> extents_;
  DepthSet settled_ = 0;
  std::vector<Copy> copies_ = std::vector<Copy>(1);
};

} // namespace jlm::transforms
