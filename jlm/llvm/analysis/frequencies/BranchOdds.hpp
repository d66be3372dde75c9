#pragma once

// The weights of gammas and thetas, by arm.

#include "jlm/llvm/ir/Vocabulary.hpp"
#include "rvsdg/Gamma.hpp"
#include "rvsdg/Theta.hpp"

#include <llvm/ADT/SmallVector.h>

namespace jlm::llvm {

/// For each arm of a selector, a number in proportion to how often it is taken.
using Odds = ::llvm::SmallVector<double, 2>;

/// Whether the region is part of a function that has a profile.
bool HasProfile(const Region &region);

/// For a gamma or a theta, from its branch weights, which a profile, `llvm.expect` or a pass gave
/// it. Empty if it has none that fit.
Odds StatedOdds(const Node &branch);
/// Those odds as probabilities.
Odds StatedShares(const Node &branch);

/// Gives it weights with those odds, or none if they are empty.
void StateOdds(Node &branch, const Odds &odds);
/// For a gamma on a test that guards the faster of two versions, which is its first arm.
void ExpectFirstArm(rvsdg::GammaNode &gamma);
/// Gives it the weights of a loop whose body runs so often on average.
void StateTripCount(rvsdg::ThetaNode &theta, double tripCount);

/// Whether its weights say that it nearly always takes the same one of two arms.
bool IsPredictable(const rvsdg::GammaNode &gamma);

} // namespace jlm::llvm
