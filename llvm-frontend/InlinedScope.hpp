#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Function.h>

#include <mutex>

namespace jlm::frontend {

/// A scope that extends locations by the call's. `call` may be null. The caller holds the mutex,
/// and later the scope takes it.
std::unique_ptr<InlinedScope> MakeInlinedScope(llvm::Module &graph, const ir::Function &caller,
                                               const ir::Function &callee,
                                               const ir::DILocation *call,
                                               std::mutex &contextMutex);

} // namespace jlm::frontend
