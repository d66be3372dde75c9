#include "llvm-backend/tidy/Jumps.hpp"

#include "llvm-backend/tidy/Bypass.hpp"
#include "llvm-backend/tidy/Conditions.hpp"
#include "llvm-backend/tidy/Edits.hpp"

namespace jlm::backend {
namespace {

bool IsDeadEnd(const ir::BasicBlock &block) {
  return isa<ir::UnreachableInst>(FirstCodeOf(block));
}

/// False if the switch is on a phi of other constants.
bool MayTake(const ir::SwitchInst &choice, const ir::ConstantInt *value) {
  const auto *phi = dyn_cast<ir::PHINode>(choice.getCondition());
  return !phi || phi->getNumIncomingValues() > MaxEdgesSearched ||
         ir::any_of(phi->incoming_values(), [&](const ir::Value *incoming) {
           return incoming == value || !isa<ir::ConstantInt, ir::PoisonValue>(incoming);
         });
}

/// Those for which the default would do as well.
bool RemoveNeedlessCases(ir::SwitchInst &choice) {
  const unsigned numCases = choice.getNumCases();
  ir::SwitchInstProfUpdateWrapper weighted(choice);
  for (auto each = choice.case_begin(); each != choice.case_end();) {
    ir::BasicBlock &target = *each->getCaseSuccessor();
    if (HasWidePhis(target) || (&target != choice.getDefaultDest() && !IsDeadEnd(target) &&
                                MayTake(choice, each->getCaseValue()))) {
      ++each;
      continue;
    }
    if (const auto weight = weighted.getSuccessorWeight(each->getSuccessorIndex());
        weight && &target == choice.getDefaultDest())
      weighted.setSuccessorWeight(
          0, ir::SaturatingAdd(*weight, weighted.getSuccessorWeight(0).value_or(0)));
    target.removePredecessor(choice.getParent(), /*KeepOneInputPHIs=*/true);
    each = weighted.removeCase(each);
  }
  return choice.getNumCases() < numCases;
}

bool SimplifyBranch(ir::Instruction &terminator) {
  if (!ConditionOf(terminator))
    return false;
  ir::BasicBlock *only = terminator.getSuccessor(0);
  for (ir::BasicBlock *successor : successors(&terminator)) {
    if (IsDeadEnd(*only)) {
      only = successor;
    } else if (successor != only && !IsDeadEnd(*successor)) {
      auto *choice = dyn_cast<ir::SwitchInst>(&terminator);
      return choice && RemoveNeedlessCases(*choice);
    }
  }
  JumpInstead(terminator, *only);
  return true;
}

/// Moves the block's code to the end of the one that jumps there, if no other does.
bool JoinPredecessor(ir::BasicBlock &block) {
  ir::BasicBlock *source = block.getSinglePredecessor();
  if (!source || source == &block || !isa<ir::BranchInst>(source->getTerminator()) ||
      !source->getSingleSuccessor())
    return false;
  for (ir::PHINode &phi : ir::make_early_inc_range(block.phis())) {
    ir::Value *value = phi.getIncomingValue(0);
    phi.replaceAllUsesWith(value == &phi ? ir::PoisonValue::get(phi.getType()) : value);
    phi.eraseFromParent();
  }
  block.replaceSuccessorsPhiUsesWith(source);
  source->getTerminator()->eraseFromParent();
  source->splice(source->end(), &block);
  block.eraseFromParent();
  return true;
}

} // namespace

bool SimplifyJumps(ir::Function &function, const Dominance &dominance) {
  bool hasNewEdges = false;
  for (ir::BasicBlock &block : ir::make_early_inc_range(function)) {
    hasNewEdges |= SimplifyBranch(*block.getTerminator());
    if (block.isEntryBlock() || JoinPredecessor(block))
      continue;
    if (!dominance.IsLoopHead(block)) {
      for (ir::BasicBlock *source : Bypass(block, dominance)) {
        SimplifyBranch(*source->getTerminator());
        hasNewEdges = true;
      }
    }
    if (pred_empty(&block)) {
      Clear(block);
      block.eraseFromParent();
    }
  }
  return hasNewEdges;
}

} // namespace jlm::backend
