#pragma once

#include "rvsdg/Definitions.hpp"

namespace jlm::rvsdg {

/// A Graphviz graph in which regions are nested clusters.
std::string ToDot(const Region &region);
std::string ToDot(std::span<const LambdaNode *const> functions);

} // namespace jlm::rvsdg
