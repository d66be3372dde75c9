#pragma once

#include "llvm-frontend/FunctionContext.hpp"

#include <llvm/IR/Instructions.h>

namespace jlm::frontend {

/// Adds the node for an instruction that is not a phi, a landing pad or a plain jump, and defines
/// the instruction's value. Null if the instruction needs no node.
SimpleNode *ImportInstruction(FunctionContext &context, const ir::Instruction &instruction);

/// Adds the node for an alloca in the entry block, and gives its state.
Output &ImportStaticAlloca(FunctionContext &context, const ir::AllocaInst &alloca);

} // namespace jlm::frontend
