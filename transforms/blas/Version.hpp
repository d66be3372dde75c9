#pragma once

#include "transforms/blas/BlasPlan.hpp"

namespace jlm::transforms {

/// Whether `VersionWithBlas` can give all that the nest's root gives.
bool HasReplaceableResults(const Nest &nest, const Summation &summation);

/// Puts the nest behind a test. If the plan's assumptions hold, `alpha` is finite and not 0, and
/// there are at least `minTerms` products in all, a BLAS node for `function` runs in its place.
void VersionWithBlas(const Nest &nest, const Summation &summation, const BlasPlan &plan,
                     Symbol &function, int64_t minTerms);

} // namespace jlm::transforms
