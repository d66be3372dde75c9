#pragma once

#include <z3++.h>

#include <optional>

namespace jlm::solver {

/// The formula as sums of products, with unknown functions in place of its products and quotients
/// of unknowns. If that has no solution, the formula has none, and this is far quicker to find.
/// Nothing if it has no such operation.
std::optional<z3::expr> WithoutMultipliers(const z3::expr &formula);

} // namespace jlm::solver
