// Values as trees of operations, to compare graphs whatever their order, numbers and dead nodes.
#pragma once

#include "rvsdg/Region.hpp"

namespace jlm::tests {

/// Parameters and allocas appear by their names.
std::string Spell(const rvsdg::Outputs &values);
/// The same for the results of a region.
std::string Spell(const rvsdg::Region &region);

} // namespace jlm::tests
