#include "llvm-backend/tidy/Edits.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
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
  auto *jump = ir::BranchInst::Create(&target, terminator.getIterator());
  jump->setDebugLoc(terminator.getDebugLoc());
  // The hints may be those of a loop whose back edge has just gone.
  if (ir::all_equal(successors(&terminator)) || isa<ir::InvokeInst>(terminator))
    jump->copyMetadata(terminator, ir::LLVMContext::MD_loop);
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
  // Each only once, or a chain of skipped blocks would multiply them.
  ir::SmallDenseSet<ir::DebugVariable, 8> seen;
  for (const ir::Instruction &instruction : skipped) {
    for (const ir::DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange())) {
      if (!seen.insert(ir::DebugVariable(&record)).second)
        continue;
      ir::DbgVariableRecord *copy = record.clone();
      if (record.isDbgValue() || record.isDbgAssign())
        copy->setKillLocation();
      target.insertDbgRecordBefore(copy, target.getFirstInsertionPt());
    }
  }
}

} // namespace jlm::backend
