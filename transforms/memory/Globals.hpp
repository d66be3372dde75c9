#pragma once

#include "transforms/Pass.hpp"

namespace jlm::transforms {

/// Looks at the variables that no other module can name, and whose address goes nowhere but into
/// plain accesses. One that is never written becomes constant, so that its loads fold. The stores
/// to one that is never read are removed.
void SimplifyGlobals(PassContext &context);

/// Whether a plain store puts a pointer elsewhere than on the stack. That is how programs tell a
/// leak checker that an object is meant to stay, so it is kept even if nothing reads it.
bool KeepsObjectReachable(const Node *store);

} // namespace jlm::transforms
