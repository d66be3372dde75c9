#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

namespace jlm::frontend {

/// A scope that extends locations by the call's, and drops the metadata that holds only within one
/// invocation of the callee. `call` may be null.
std::unique_ptr<InlinedScope> MakeInlinedScope(llvm::Module &graph, const ir::Function &caller,
                                               const ir::Function &callee,
                                               const ir::DILocation *call);

} // namespace jlm::frontend
