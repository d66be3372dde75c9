#pragma once

// Outlining: the contents of a gamma's arm become a function.

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// The arm must take and give both states, exchange only a few plain values with the rest, and hold
/// nothing that is tied to its function's frame.
bool MayBeOutlined(const Region &arm);

/// Leaves a call in the arm, and gives the new local function.
Symbol &Outline(Module &module, const Symbol &function, Region &arm, std::string_view suffix);

} // namespace jlm::transforms
