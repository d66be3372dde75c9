// Finds what a pass did from the snapshots around it.

#pragma once

#include "tests/benchmark/leftovers_tool/Snapshot.hpp"

namespace leftovers {

struct Change {
  std::string function;
  std::string shape;
  /// The instructions that went with it, less those made for it.
  int saved = 0;
  std::string before;
  std::string after;
};

/// Each deleted or new instruction counts for one change, so the savings add up to the pass's.
/// One that several changes needed to go counts for the first of them.
std::vector<Change> FindChanges(const Snapshot &before, const Snapshot &after);

} // namespace leftovers
