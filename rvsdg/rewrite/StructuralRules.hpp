#pragma once

/// \file
/// The normalizations of gammas and thetas. Each removes a structural node, or users of its ports.

#include "rvsdg/rewrite/Rule.hpp"

namespace jlm::rvsdg {

class GammaNode;
class ThetaNode;

/// \cond internal
/// Hands the users of each output that is the same in all arms to that value. Poison matches any.
bool RedirectInvariantExits(GammaNode &gamma);

/// Hands the users of each output that is a constant or a value from outside to that value.
bool RedirectInvariantLoopValues(ThetaNode &theta);
/// \endcond

/// Adds all rules on gammas and thetas. They hold in any dialect.
void AddStructuralRules(RuleSet &rules);

} // namespace jlm::rvsdg
