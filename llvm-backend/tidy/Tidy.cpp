#include "llvm-backend/tidy/Tidy.hpp"

#include "llvm-backend/tidy/CommonCode.hpp"
#include "llvm-backend/tidy/Edits.hpp"
#include "llvm-backend/tidy/EqualBlocks.hpp"
#include "llvm-backend/tidy/Jumps.hpp"
#include "llvm-backend/tidy/LandingPads.hpp"
#include "llvm-backend/tidy/PathCopies.hpp"
#include "llvm-backend/tidy/ValueNumbering.hpp"

namespace jlm::backend {
namespace {

/// A round that takes an edge away may show more, but real functions are done after these.
constexpr size_t MaxRounds = 4;

bool HasFixedPlace(const ir::BasicBlock &block) {
  return block.hasAddressTaken() || isa<ir::CallBrInst, ir::IndirectBrInst>(block.getTerminator());
}

void EraseUnreachedBlocks(ir::Function &function, const Dominance &dominance) {
  std::vector<ir::BasicBlock *> unreached;
  for (ir::BasicBlock &block : function) {
    if (!dominance.IsReached(block))
      unreached.push_back(&block);
  }
  for (ir::BasicBlock *block : unreached)
    Clear(*block);
  for (ir::BasicBlock *block : unreached)
    block->eraseFromParent();
}

void EraseUnusedInstructions(const Dominance &dominance) {
  for (ir::BasicBlock *block : ir::reverse(dominance.blocks())) {
    for (ir::Instruction &instruction : ir::make_early_inc_range(ir::reverse(*block))) {
      if (instruction.use_empty() && !instruction.isTerminator() && !instruction.isEHPad() &&
          !instruction.mayHaveSideEffects())
        instruction.eraseFromParent();
    }
  }
}

void CleanUp(ir::Function &function) {
  bool hasNewEdges = true;
  for (size_t round = 0; hasNewEdges; ++round) {
    const Dominance dominance(function);
    EraseUnreachedBlocks(function, dominance);
    if (round == MaxRounds) {
      EraseUnusedInstructions(dominance);
      return;
    }
    ShareCommonCode(dominance);
    hasNewEdges = NumberValues(dominance);
    EraseUnusedInstructions(dominance);
    hasNewEdges |= RemoveIdleLandingPads(dominance);
    hasNewEdges |= MergeEqualBlocks(dominance);
    hasNewEdges |= SimplifyJumps(function, dominance);
  }
}

} // namespace

void Tidy(ir::Function &function, bool mayGrow) {
  if (ir::any_of(function, HasFixedPlace))
    return;
  CleanUp(function);
  if (mayGrow && function.size() > 1 && ThreadThroughCopies(Dominance(function)))
    CleanUp(function);
}

} // namespace jlm::backend
