#pragma once

#include "rvsdg/Definitions.hpp"
#include "rvsdg/TextDump.hpp"

namespace jlm::rvsdg {

/// A Graphviz graph in which regions are nested clusters. `commentator` may be null.
std::string ToDot(const Region &region, Commentator *commentator);
std::string ToDot(std::span<const LambdaNode *const> functions, Commentator *commentator);

} // namespace jlm::rvsdg
