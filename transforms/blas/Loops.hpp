#pragma once

#include "rvsdg/Node.hpp"

namespace jlm::transforms {

/// Replaces a BLAS node by loops that do the same. Its modes and sizes must be constant, and it may
/// have no landing pad. Where arguments turn out to need the library after all, a copy of the node
/// runs, which has the flag `history::Fallback`.
void ReplaceByLoops(rvsdg::Node &node);

} // namespace jlm::transforms
