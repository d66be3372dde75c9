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

} // namespace jlm::transforms::history
