#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Hands the users of a gamma's or theta's output to the value that enters, where the node leaves
/// that value alone. The ports stay, for dead node elimination.
void RedirectInvariantValues(Region &region, Counter &changes);

} // namespace jlm::transforms
