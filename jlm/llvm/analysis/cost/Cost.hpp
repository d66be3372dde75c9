#pragma once

/// \file
/// What code costs in size and in time. All of it is rough, and serves to compare.

#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/ir/table/OperationInfo.hpp"

namespace jlm::llvm {

class Target;

/// About how many instructions the node becomes, without what its regions hold.
size_t OwnSize(const Node &node);

/// The same for all nodes in and below the region. Counting stops once it is past `limit`.
size_t CodeSize(const Region &region, size_t limit = SIZE_MAX);

/// The operations that a processor starts in one cycle.
constexpr double OperationsPerCycle = 3;

/// How long a simple node keeps any processor busy, where an addition takes 1. For a call that is
/// what a short library function takes.
double WorkOf(const Node &node);

/// The cycles from its operands to its result.
double LatencyOf(const Node &node);

/// The sum of that along the longest short way from one value to another in its region. 0 if there
/// is none.
double CyclesBetween(const Output &from, const Output &to);

/// Like `WorkOf`, but by the tables of the processor that the node's function is compiled for.
double WorkOnTarget(const Node &node);

/// The sum of that over a region and those below it, for one entry of its function.
double ExpectedWork(const Region &region, const Frequencies &frequencies);

/// \cond internal
double WorkOnTarget(const Node &node, const Target &target);

/// The trip counts that stand in for unknown ones, when a pass weighs two ways to run a loop.
/// `Frequencies` has that of an average loop, which is less.
namespace assumed_trips {
/// For what is paid once, such as a test before the loop or a remainder after it. Loops that matter
/// run long, and a nest shares its length out.
constexpr double Alone = 512;
constexpr double InNest = 128;
/// For the caches. Loops whose order matters go through a million elements or so.
constexpr double AloneOverLargeData = 100'000;
constexpr double InNestOverLargeData = 1000;
/// For a loop that moves an index together with an outer one, as the window of a filter does; and
/// for a gain that must be there even if the loop is short.
constexpr double Short = 8;
} // namespace assumed_trips
/// \endcond

} // namespace jlm::llvm
