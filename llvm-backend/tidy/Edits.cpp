#include "llvm-backend/tidy/Edits.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugProgramInstruction.h>

namespace jlm::backend {

bool HasWidePhis(const ir::BasicBlock &block) {
  const auto *phi = dyn_cast<ir::PHINode>(&block.front());
  return phi && phi->getNumIncomingValues() > MaxEdgesSearched;
}

const ir::Instruction &FirstCodeOf(const ir::BasicBlock &block) {
  return *ir::find_if(block, [](const ir::Instruction &instruction) {
    return !isa<ir::PHINode, ir::LandingPadInst>(instruction) &&
           !instruction.isLifetimeStartOrEnd();
  });
}

void JumpInstead(ir::Instruction &terminator, ir::BasicBlock &target) {
  bool hasEdge = false;
  for (ir::BasicBlock *successor : successors(&terminator)) {
    if (successor != &target || std::exchange(hasEdge, true))
      successor->removePredecessor(terminator.getParent(), /*KeepOneInputPHIs=*/true);
  }
  ir::BranchInst::Create(&target, terminator.getIterator())
      ->copyMetadata(terminator, {ir::LLVMContext::MD_dbg, ir::LLVMContext::MD_loop});
  terminator.eraseFromParent();
}

void Clear(ir::BasicBlock &block) {
  for (ir::BasicBlock *successor : successors(&block))
    successor->removePredecessor(&block, /*KeepOneInputPHIs=*/true);
  for (ir::Instruction &instruction : ir::make_early_inc_range(block)) {
    if (!instruction.use_empty())
      instruction.replaceAllUsesWith(ir::PoisonValue::get(instruction.getType()));
    instruction.dropDbgRecords();
    instruction.eraseFromParent();
  }
  (new ir::UnreachableInst(block.getContext()))->insertInto(&block, block.end());
}

void ForgetVariablesOf(ir::BasicBlock &skipped, ir::BasicBlock &target) {
  for (const ir::Instruction &instruction : skipped) {
    for (const ir::DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange())) {
      ir::DbgVariableRecord *copy = record.clone();
      if (record.isDbgValue() || record.isDbgAssign())
        copy->setKillLocation();
      target.insertDbgRecordBefore(copy, target.getFirstInsertionPt());
    }
  }
}

} // namespace jlm::backend
