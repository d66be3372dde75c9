#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Hot-cold splitting. Where a profile says that a function is called often, its cold arms become
/// functions of their own, if the rest is then small enough to be inlined. All copies share those.
void OutlineColdArms(PassContext &context);

} // namespace jlm::transforms
