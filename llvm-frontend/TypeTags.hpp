#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Metadata.h>

namespace jlm::frontend {

/// Whether accesses with these `!tbaa` tags may touch the same bytes.
bool TagsMayAlias(const ir::MDNode &first, const ir::MDNode &second);

} // namespace jlm::frontend
