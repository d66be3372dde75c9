#pragma once

// The normalizations of gammas and thetas. Each removes a structural node, or users of its ports.

#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::rvsdg {

class GammaNode;
class ThetaNode;

/// Hands the users of each output that is the same in all arms to that value. Poison matches any.
bool RedirectInvariantExits(GammaNode &gamma);

/// Hands the users of each invariant loop value's output to its input.
bool RedirectInvariantLoopValues(ThetaNode &theta);

void AddStructuralRules(RuleSet &rules);

} // namespace jlm::rvsdg
