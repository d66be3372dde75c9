#pragma once

#include "rvsdg/Annotations.hpp"

/// Flags of a theta that say what was done to it. A loop meets the same passes again in each caller
/// that it is inlined into.
namespace jlm::transforms::history {

/// An early exit that now comes first in its body is not its test.
constexpr rvsdg::Flags Inverted = 1U << 31U;
constexpr rvsdg::Flags Unrolled = 1U << 30U;
/// It works on vectors, or does what such a loop leaves over.
constexpr rvsdg::Flags Vectorized = 1U << 29U;
/// It is part of a nest that was made anew, in a better order.
constexpr rvsdg::Flags Scheduled = 1U << 28U;
/// It is part of the original of such a nest, which runs only if the test before them fails. With
/// `Vectorized`, it is a remainder that then does all the iterations.
constexpr rvsdg::Flags Fallback = 1U << 27U;
/// Where it runs, no iteration touches memory that another one writes.
constexpr rvsdg::Flags Independent = 1U << 26U;

/// A run at compile time was given up late. A call may have this flag too.
constexpr rvsdg::Flags TooLongToRun = 1U << 25U;
/// It is part of a nest for which the module has no room left: its loops keep their order.
constexpr rvsdg::Flags OverBudget = 1U << 24U;

/// It is an outer loop, and its nest was scheduled for it to run in the lanes of vectors.
constexpr rvsdg::Flags InLanes = 1U << 23U;
/// Its iterations may run on several threads, and are worth it. `parallelize` makes them.
constexpr rvsdg::Flags Parallel = 1U << 22U;
/// With `Parallel`: the work of its iterations follows no simple rule.
constexpr rvsdg::Flags Irregular = 1U << 21U;

} // namespace jlm::transforms::history
