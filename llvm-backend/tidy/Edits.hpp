#pragma once

// The small changes to LLVM's blocks that the steps of tidying share.

#include "llvm-backend/Vocabulary.hpp"

#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

namespace jlm::backend {

/// Finding one edge among those of a phi or a switch takes a search, so wider ones are left alone.
constexpr unsigned MaxEdgesSearched = 256;

/// Whether it has phis with more edges than that.
bool HasWidePhis(const ir::BasicBlock &block);

/// The block's first instruction that is no phi, landing pad or lifetime marker.
const ir::Instruction &FirstCodeOf(const ir::BasicBlock &block);

/// Replaces a terminator by a jump to one of its successors.
void JumpInstead(ir::Instruction &terminator, ir::BasicBlock &target);

/// Leaves nothing but `unreachable` in a block that never runs.
void Clear(ir::BasicBlock &block);

/// For a way to `target` that now skips a block: the debugger no longer knows the variables that
/// the block told it of.
void ForgetVariablesOf(ir::BasicBlock &skipped, ir::BasicBlock &target);

} // namespace jlm::backend
