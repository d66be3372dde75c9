#pragma once

// Whether the processor that a caller is compiled for, in the mode that it is in, can run a
// callee's code.

#include "llvm-frontend/LlvmTarget.hpp"

namespace jlm::frontend {

/// The attributes that name a processor, if all of the module's functions that have any agree.
ir::AttrBuilder CommonInstructionSet(const ir::Module &module);

/// True only if there is nothing to ask the target. That is so for nearly all calls.
bool RunInTheSameMode(const ir::Function &caller, const ir::Function &callee);

/// The target's answer. Whoever requires inlining has seen to it that the caller's instruction set
/// will do, so then only modes and calling conventions count. `original` has the callee's
/// attributes.
bool TargetAllowsInlining(LlvmTargets &targets, const ir::Function &caller,
                          const ir::Function &original, const Symbol &callee, bool isRequired);

} // namespace jlm::frontend
