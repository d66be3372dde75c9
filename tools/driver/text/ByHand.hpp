#pragma once

// A text without a version line is a person's. What is legal there, but hardly ever meant, is put
// right or refused with an `rvsdg::Error`.

#include "jlm/llvm/ir/Module.hpp"

namespace jlm::driver::text {

/// That the effect of a simple node is not lost, and that an access takes its alloca's state.
void CheckStates(rvsdg::Node &node);

/// The type of a function that is known only from this call. The table may say that it is variadic.
rvsdg::TypePtr TypeOfCallee(const rvsdg::Node &call, const llvm::Symbol &callee);

/// Gives a call its callee's convention, and makes it variadic if that is. The rest must agree.
void FitToCallee(rvsdg::Node &call, const llvm::Symbol &callee);

} // namespace jlm::driver::text
