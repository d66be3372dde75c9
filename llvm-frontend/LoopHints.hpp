#pragma once

// Reading and writing `!llvm.loop` metadata, which may be null everywhere here.

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Metadata.h>

namespace jlm::frontend {

/// The first hint of that name, or null. One that waits for another transformation counts too.
const ir::MDNode *FindLoopHint(const ir::MDNode *loop, std::string_view name);

/// The hints without those that ask for vectors, and with the one that says that it was done.
ir::MDNode *AsVectorized(const ir::MDNode *loop, ir::LLVMContext &context);
/// The hints without those on unrolling, and with the one that forbids it.
ir::MDNode *AsUnrolled(const ir::MDNode *loop, ir::LLVMContext &context);

/// Whether the hints list one of an access's groups as parallel.
bool ListsAsParallel(const ir::MDNode *loop, const ir::MDNode *groups);

} // namespace jlm::frontend
