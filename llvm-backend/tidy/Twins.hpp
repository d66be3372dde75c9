#pragma once

// When one instruction may do the work of two, and what it then keeps.

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// Whether it does nothing but compute a value from its operands.
bool IsPure(const ir::Instruction &instruction);

/// Whether it matters which of several copies runs.
bool MustStayApart(const ir::Instruction &instruction);

/// Whether they differ only in their operands, flags and metadata.
bool IsSameOperation(const ir::Instruction &a, const ir::Instruction &b);

/// Leaves `kept` the flags and the metadata that `twin` has too.
void KeepCommon(ir::Instruction &kept, const ir::Instruction &twin);

/// The same, and then `kept` replaces `twin`.
void Absorb(ir::Instruction &kept, ir::Instruction &twin);

} // namespace jlm::backend
