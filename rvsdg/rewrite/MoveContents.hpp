#pragma once

#include "rvsdg/Gamma.hpp"

namespace jlm::rvsdg {

/// Moves the nodes and notes of `source` to the end of `target`, where `arguments` stand for its
/// own. Gives the values that its results had. That is much cheaper than a copy, for a region whose
/// owner is about to go.
Outputs MoveContents(Region &source, Region &target, const Outputs &arguments);

/// Makes a gamma with the contents of those arms of `old`, one for each arm of the selector.
/// `operands` stand for those of `old`, which is about to go.
GammaNode &MoveArms(GammaNode &old, std::span<Region *const> arms, const Selector &selector,
                    const Outputs &operands);

} // namespace jlm::rvsdg
