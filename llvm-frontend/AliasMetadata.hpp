#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Metadata.h>

namespace jlm::frontend {

/// Whether accesses with these `!tbaa` tags may touch the same bytes.
bool TagsMayAlias(const ir::MDNode &first, const ir::MDNode &second);

/// Whether a `!noalias` list holds all the scopes that an `!alias.scope` list has in some domain.
bool ExcludesScopes(const ir::MDNode &excluded, const ir::MDNode &scopes);

} // namespace jlm::frontend
