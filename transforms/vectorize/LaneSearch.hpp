#pragma once

#include "transforms/vectorize/Widener.hpp"

namespace jlm::transforms::vectors {

/// A position takes no wider lanes than an `int`, so a vector loop with a search stops here.
constexpr int64_t MaxSearchedIterations = INT32_MAX;

/// The recipes of a search. Each lane keeps the position of its last update: the number of that
/// iteration, or -1. After the loop, the positions tell which lane has the scalar loop's result.
class LaneSearch {
public:
  /// Adds the positions to the open loop.
  LaneSearch(Widener &widener, const Search &search);

  std::span<const Carried *const> members() const { return search_.members; }
  /// After the loop, for each member in turn: its result, from its lanes and its start.
  Recipe &ExitValue(const Carried &member, Recipe &lanes, Recipe &start);

private:
  Recipe &Updated();
  /// The position of the update that counts. `extrema` are the first member's lanes.
  Recipe &Winner(Recipe &extrema);
  Recipe &Best(Recipe &extrema);
  /// The one value that all updates of the member take, if it follows from the position.
  Output *ValueByPosition(const Carried &member) const;

  Widener &widener_;
  Draft &draft_;
  const Search &search_;
  /// In place of a position, a lane has all bits set once it has found something.
  bool isFlag_ = false;
  Recipe *positions_ = nullptr;
  Recipe *winner_ = nullptr;
};

} // namespace jlm::transforms::vectors
