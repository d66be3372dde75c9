#include "llvm-backend/tidy/EqualBlocks.hpp"

#include "llvm-backend/tidy/Conditions.hpp"
#include "llvm-backend/tidy/Edits.hpp"
#include "llvm-backend/tidy/Twins.hpp"

#include <llvm/IR/DebugProgramInstruction.h>

namespace jlm::backend {
namespace {

/// Longer blocks are hardly ever equal.
constexpr size_t MaxInstructions = 16;

/// The opcodes and operands of a block, and then what it gives to phis. One of its own values
/// counts by its position.
using Signature = ir::SmallVector<uintptr_t, 64>;

/// Each copy of a branch is predicted by itself, so those stay. So does the shape of a loop.
bool MayMerge(const ir::BasicBlock &block, const Dominance &dominance) {
  return !pred_empty(&block) && !isa<ir::PHINode>(block.front()) &&
         !ConditionOf(*block.getTerminator()) && !dominance.IsLoopHead(block) &&
         !dominance.LeadsToLoopHead(block) && ir::hasNItemsOrLess(block, MaxInstructions) &&
         ir::none_of(block, MustStayApart) &&
         ir::none_of(successors(&block), [](const auto *next) { return HasWidePhis(*next); });
}

Signature SignatureOf(const ir::BasicBlock &block) {
  Signature signature;
  const auto add = [&](const ir::Value *value) {
    const auto *instruction = dyn_cast<ir::Instruction>(value);
    signature.push_back(instruction && instruction->getParent() == &block
                            ? std::distance(block.begin(), instruction->getIterator())
                            : reinterpret_cast<uintptr_t>(value));
  };
  for (const ir::Instruction &instruction : block) {
    signature.append({instruction.getOpcode(), instruction.getNumOperands()});
    ir::for_each(instruction.operand_values(), add);
  }
  for (const ir::BasicBlock *successor : successors(&block)) {
    for (const ir::PHINode &phi : successor->phis())
      add(phi.getIncomingValueForBlock(&block));
  }
  return signature;
}

void ForgetOwnVariables(ir::BasicBlock &block) {
  for (const ir::Instruction &instruction : block) {
    for (ir::DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange())) {
      if (record.isDbgValue() || record.isDbgAssign())
        record.setKillLocation();
    }
  }
}

void Merge(ir::BasicBlock &kept, ir::BasicBlock &twin) {
  ForgetVariablesOf(twin, kept);
  for (ir::BasicBlock *successor : successors(&twin))
    successor->removePredecessor(&twin, /*KeepOneInputPHIs=*/true);
  for (ir::Instruction &instruction : kept) {
    instruction.applyMergedLocation(instruction.getDebugLoc(), twin.front().getDebugLoc());
    twin.front().dropDbgRecords();
    Absorb(instruction, twin.front());
  }
  twin.replaceAllUsesWith(&kept);
  twin.eraseFromParent();
}

} // namespace

bool MergeEqualBlocks(const Dominance &dominance) {
  ir::SmallPtrSet<const ir::BasicBlock *, 8> shared;
  ir::DenseMap<size_t, ir::BasicBlock *> byHash;
  // From the end, since two blocks are equal only once their successors are one.
  for (ir::BasicBlock *block : ir::reverse(dominance.blocks())) {
    if (!MayMerge(*block, dominance))
      continue;
    const Signature signature = SignatureOf(*block);
    // The map reserves the greatest keys.
    ir::BasicBlock *&kept = byHash[ir::hash_combine_range(signature) >> 1U];
    if (kept && signature == SignatureOf(*kept) &&
        std::ranges::equal(*kept, *block, IsSameOperation)) {
      if (shared.insert(kept).second)
        ForgetOwnVariables(*kept);
      Merge(*kept, *block);
    } else {
      kept = block;
    }
  }
  return !shared.empty();
}

} // namespace jlm::backend
