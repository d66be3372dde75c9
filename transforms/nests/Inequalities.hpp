#pragma once

#include "transforms/nests/Polynomial.hpp"

namespace jlm::transforms {

/// Whether some integers may make all the polynomials non-negative. Each monomial counts as an
/// unknown of its own. Only false is certain.
bool MayHaveSolution(std::span<const Polynomial> nonNegative);

} // namespace jlm::transforms
