#pragma once

#include "transforms/reorder/References.hpp"

namespace jlm::transforms {

/// A store counts as so many instructions.
constexpr double StoreWeight = 2;

/// Where a step stands.
struct Place {
  References::Extents extents = {};
  std::vector<Copy> copies = std::vector<Copy>(1);
  /// The loop around it whose iterations are lanes, or null.
  const Step *lanes = nullptr;
};

/// What one run of a row of statements does, with all its copies.
struct Work {
  /// `loop` is the innermost loop whose body is the row, or null.
  static Work Of(const References &references, const Arrangement &arrangement,
                 std::span<const Step> row, const Step *loop, const Place &place);

  double size() const { return instructions + laneInstructions; }

  /// Those that vectors do for all lanes at once, and those that each lane needs.
  double instructions = 0;
  double laneInstructions = 0;
  /// Values that stay in registers while the loop runs.
  double invariants = 0;
  double accumulators = 0;
  /// The rows of arrays that it goes along.
  double rows = 0;
  double widestBytes = 1;
  /// The cycles that each iteration waits for the one before.
  double chain = 0;
  /// Some iteration needs a result of an earlier one.
  bool isRecurrence = false;
  /// Vectors can do each of its operations.
  bool isLaneWise = true;
  /// Some of its accesses meet now and then. `split-ranges` can part them, but only in one copy of
  /// a whole row.
  bool isEntangled = false;
  /// In memory, the accumulators of neighbouring lanes are not side by side.
  bool hasScatteredSums = false;
};

} // namespace jlm::transforms
