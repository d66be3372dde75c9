#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// About how many instructions the node becomes, without what its regions hold.
size_t OwnSize(Node &node);

/// The same for all nodes in and below the region. Counting stops once it is past `limit`.
size_t CodeSize(const Region &region, size_t limit = SIZE_MAX);

} // namespace jlm::transforms
