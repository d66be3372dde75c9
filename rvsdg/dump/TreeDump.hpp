#pragma once

#include "rvsdg/Region.hpp"

namespace jlm::rvsdg {

/// The outline of the regions, with the number of nodes in each.
std::string ToTree(const Region &region);
std::string ToTree(const StructuralNode &node);

} // namespace jlm::rvsdg
