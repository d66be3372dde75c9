#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Moves the nodes and notes of `source` to the end of `target`, where `arguments` stand for its
/// own. Gives the values that its results had. That is much cheaper than a copy, for a region whose
/// owner is about to go.
Outputs MoveContents(Region &source, Region &target, const Outputs &arguments);

} // namespace jlm::transforms
