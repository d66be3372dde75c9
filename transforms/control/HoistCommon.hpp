#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Code hoisting. Moves a pure node or a load that both arms of a gamma compute to before the
/// gamma.
void HoistCommonNodes(PassContext &context);

} // namespace jlm::transforms
