#pragma once

#include "llvm-frontend/ControlFlow.hpp"
#include "rvsdg/flow/LoopForest.hpp"

namespace jlm::frontend {

/// In a function with very many of them, hands the values that leave a loop over in phis.
///
/// Each such value needs an output on every gamma between its definition and the loop's end. In a
/// state machine with thousands of arms and exits that is quadratic, while phis can share outputs.
/// No block or edge changes.
void HandOverAtLoopExits(ir::Function &function, const ControlFlow &flow,
                         const rvsdg::LoopForest &loops);

} // namespace jlm::frontend
