#include "llvm-backend/tidy/Bypass.hpp"

#include "llvm-backend/tidy/Cases.hpp"
#include "llvm-backend/tidy/Conditions.hpp"
#include "llvm-backend/tidy/Edits.hpp"

#include <llvm/ADT/SetVector.h>

namespace jlm::backend {
namespace {

/// Whether it has only phis, a comparison and a branch, and no value that later code needs.
bool OnlyChooses(const ir::BasicBlock &block) {
  const ir::Instruction &terminator = *block.getTerminator();
  const ir::Instruction *code = &*block.getFirstNonPHIIt();
  if (isa<ir::ICmpInst>(code) && code->hasOneUse() && code->user_back() == &terminator)
    code = code->getNextNode();
  if (code != &terminator || !isa<ir::BranchInst, ir::SwitchInst>(terminator) ||
      terminator.getNumSuccessors() > MaxEdgesSearched || HasWidePhis(block))
    return false;
  const auto staysOnAnEdge = [&](const ir::Use &use) {
    const auto *user = cast<ir::Instruction>(use.getUser());
    const auto *phi = dyn_cast<ir::PHINode>(user);
    return (phi ? phi->getIncomingBlock(use) : user->getParent()) == &block;
  };
  return ir::all_of(block.phis(),
                    [&](const ir::PHINode &phi) { return ir::all_of(phi.uses(), staysOnAnEdge); });
}

/// The way from one predecessor through the block.
class Way {
public:
  Way(ir::BasicBlock &source, ir::BasicBlock &block, const Dominance &dominance)
      : source_(source), block_(block), dominance_(dominance) {}

  bool Thread() {
    ir::BasicBlock *target = KnownTarget();
    if (!target || !MayLeadTo(*target))
      return false;
    ir::Instruction &terminator = *source_.getTerminator();
    for (unsigned i = 0; i < terminator.getNumSuccessors(); ++i) {
      if (terminator.getSuccessor(i) != &block_)
        continue;
      terminator.setSuccessor(i, target);
      Connect(*target);
      block_.removePredecessor(&source_, /*KeepOneInputPHIs=*/true);
    }
    return true;
  }

  /// If a phi keeps the source from going straight to one of the targets, the block stays for that.
  bool MergeCases() {
    ir::Instruction &terminator = *block_.getTerminator();
    const auto first = Cases::Of(*source_.getTerminator());
    const auto added = first ? Cases::Of(terminator) : std::nullopt;
    if (!added || added->value != first->value || first->otherwise != &block_ ||
        !block_.getSinglePredecessor() || isa<ir::PHINode>(block_.front()))
      return false;
    ir::BasicBlock *indirect = nullptr;
    for (ir::BasicBlock *target : successors(&terminator)) {
      if (target != indirect && !MayLeadTo(*target) && std::exchange(indirect, target))
        return false;
    }
    const auto edgeTo = [&](ir::BasicBlock *target) {
      if (target == indirect)
        return &block_;
      Connect(*target);
      return target;
    };
    ir::SwitchInst &choice = AsSwitch(*source_.getTerminator(), *first);
    for (const auto &[constant, target] : added->listed) {
      if (choice.findCaseValue(constant) == choice.case_default())
        choice.addCase(constant, edgeTo(target));
    }
    choice.setDefaultDest(edgeTo(added->otherwise));
    WeighMergedCases(choice, *first, *added);
    if (indirect)
      JumpInstead(terminator, *indirect);
    return true;
  }

private:
  ir::Value *Along(ir::Value *value) const { return value->DoPHITranslation(&block_, &source_); }

  ir::BasicBlock *KnownTarget() const {
    ir::Value *condition = ConditionOf(*block_.getTerminator());
    if (!condition)
      return block_.getSingleSuccessor();
    // The phis in a comparison that stands before the block are those of an earlier visit.
    ir::Value &chosen = *Along(condition);
    const auto *compare = dyn_cast<ir::ICmpInst>(&chosen);
    const bool isOwn = compare && compare->getParent() == &block_;
    return SuccessorTaken(*block_.getTerminator(), chosen, [&](Test test) {
      if (isOwn)
        test = {test.predicate, Along(test.left), Along(test.right)};
      if (const auto outcome = test.Outcome())
        return outcome;
      const auto known = Test::Between(source_, block_);
      return known ? test.OutcomeGiven(*known) : std::nullopt;
    });
  }

  /// A phi cannot tell two edges from one block apart, and a terminator holds one loop's hints.
  bool MayLeadTo(ir::BasicBlock &target) const {
    if (HasWidePhis(target) ||
        (dominance_.IsLoopHead(target) && dominance_.LeadsToLoopHead(source_)))
      return false;
    return ir::all_of(target.phis(), [&](const ir::PHINode &phi) {
      const int edge = phi.getBasicBlockIndex(&source_);
      return edge < 0 || phi.getIncomingValue(edge) == Along(phi.getIncomingValueForBlock(&block_));
    });
  }

  /// Completes a new edge from the source.
  void Connect(ir::BasicBlock &target) const {
    for (ir::PHINode &phi : target.phis())
      phi.addIncoming(Along(phi.getIncomingValueForBlock(&block_)), &source_);
    if (dominance_.IsLoopHead(target))
      source_.getTerminator()->copyMetadata(*block_.getTerminator(), ir::LLVMContext::MD_loop);
    ForgetVariablesOf(block_, target);
  }

  ir::BasicBlock &source_;
  ir::BasicBlock &block_;
  const Dominance &dominance_;
};

} // namespace

ir::SmallVector<ir::BasicBlock *> Bypass(ir::BasicBlock &block, const Dominance &dominance) {
  ir::SmallVector<ir::BasicBlock *> bypassing;
  if (!OnlyChooses(block))
    return bypassing;
  const ir::SmallSetVector<ir::BasicBlock *, 8> sources(pred_begin(&block), pred_end(&block));
  for (ir::BasicBlock *source : sources) {
    if (source->getTerminator()->getNumSuccessors() > MaxEdgesSearched)
      continue;
    if (Way way(*source, block, dominance); way.Thread() || way.MergeCases())
      bypassing.push_back(source);
  }
  return bypassing;
}

} // namespace jlm::backend
