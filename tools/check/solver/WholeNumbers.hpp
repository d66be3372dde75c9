#pragma once

#include <z3++.h>

#include <optional>

namespace jlm::solver {

/// The formula on whole numbers in place of bits, with unknown functions for what is not
/// arithmetic. If that has no solution, the formula has none. The solver then knows that sums are
/// associative, which is hard to find from their carries. Nothing if it has floats.
std::optional<z3::expr> OnWholeNumbers(const z3::expr &formula);

} // namespace jlm::solver
