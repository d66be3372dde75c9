#pragma once

#include "llvm-frontend/Vocabulary.hpp"

#include <llvm/IR/Instruction.h>

namespace jlm::frontend {

/// The flags of an instruction or a constant expression.
Flags ImportFlags(const ir::User &user);

/// The number in an attachment that is a tag, or 0 for any other.
uint32_t TagIn(const ir::MDNode &attachment);

} // namespace jlm::frontend
