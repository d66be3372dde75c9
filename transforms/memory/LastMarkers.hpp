#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Removes the lifetime markers after which the function only returns or unwinds, since that ends
/// those lives anyway. The inliner would have to make them again, so this is meant to run late.
void DropLastMarkers(PassContext &context);

} // namespace jlm::transforms
