#pragma once

#include "tools/check/solver/Decide.hpp"

namespace jlm::solver {

/// The bits of the first scalar of each input.
std::vector<APInt> InputsIn(const z3::model &model, const World &world);

/// The refutation of a claim by a solution, with a text such as "With x = 1, the original gives 0
/// and the replacement poison."
Verdict Counterexample(const z3::model &model, const Claim &claim);

} // namespace jlm::solver
