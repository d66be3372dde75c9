#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Takes the I/O barrier off each load that cannot trap: one within an alloca or a global.
/// The load may then move out of a loop that has calls in it.
void RemoveBarriers(PassContext &context);

} // namespace jlm::transforms
