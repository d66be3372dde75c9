#pragma once

// What passes and the lowering rely on beyond the types of a node's ports. A graph from LLVM IR has
// all this by construction. Each check throws an `rvsdg::Error`.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::driver::text {

/// That the node may stand in its region.
void CheckPlace(const rvsdg::Node &node);

/// Whether `CheckInContext` has anything to check.
bool DependsOnContext(const rvsdg::Node &node);
/// Once the definitions are whole, since this follows edges through gammas and thetas.
void CheckInContext(rvsdg::Node &node);

} // namespace jlm::driver::text
