#pragma once

// What a module needs in order to link, once passes have moved code between its definitions.

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Module.h>

namespace jlm::backend {

/// Takes a local symbol out of its comdat if something outside names it, since the linker may
/// discard the comdat.
void ReleaseLocalsFromComdats(ir::Module &module);

/// Inside clang, LLVM inlines the `alwaysinline` calls that are left, without asking the target.
/// This keeps it from those between two instruction sets, which the target must have refused.
void KeepCallsAcrossTargets(ir::Function &function);

/// Gives a local function that is only called directly LLVM's `fastcc`, which some targets pass
/// more arguments in registers for.
void UseFastCalls(ir::Function &function);

/// Programs seldom have the external definition of an `alwaysinline` function. So the calls that
/// could not be inlined go to a local copy.
void CopyUninlinedDefinitions(ir::Module &module);

} // namespace jlm::backend
