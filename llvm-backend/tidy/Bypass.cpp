#include "llvm-backend/tidy/Bypass.hpp"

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

/// A comparison with a constant for equality, as a switch with one case would make it.
struct Case {
  static std::optional<Case> Of(ir::Instruction &terminator) {
    ir::Value *condition = isa<ir::BranchInst>(terminator) ? ConditionOf(terminator) : nullptr;
    const auto *compare = ir::dyn_cast_or_null<ir::ICmpInst>(condition);
    auto *constant = compare ? dyn_cast<ir::ConstantInt>(compare->getOperand(1)) : nullptr;
    if (!constant || !compare->isEquality())
      return std::nullopt;
    const unsigned equal = compare->getPredicate() == ir::CmpInst::ICMP_EQ ? 0 : 1;
    return Case{compare->getOperand(0), constant, terminator.getSuccessor(equal),
                terminator.getSuccessor(1 - equal)};
  }

  ir::Value *value;
  ir::ConstantInt *constant;
  ir::BasicBlock *target;
  ir::BasicBlock *otherwise;
};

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

  bool AddCase() {
    const auto added = Case::Of(*block_.getTerminator());
    if (!added || !block_.getSinglePredecessor() || !ComesByDefault(*added) ||
        block_.getTerminator()->hasMetadata(ir::LLVMContext::MD_prof) ||
        source_.getTerminator()->hasMetadata(ir::LLVMContext::MD_prof) ||
        !MayLeadTo(*added->target) || !MayLeadTo(*added->otherwise))
      return false;
    ir::SwitchInst &choice = SwitchOfSource();
    choice.addCase(added->constant, added->target);
    choice.setDefaultDest(added->otherwise);
    Connect(*added->target);
    Connect(*added->otherwise);
    block_.removePredecessor(&source_, /*KeepOneInputPHIs=*/true);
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

  /// Whether the source leads here for all but some other constants.
  bool ComesByDefault(const Case &added) const {
    if (const auto *choice = dyn_cast<ir::SwitchInst>(source_.getTerminator()))
      return choice->getCondition() == added.value && choice->getDefaultDest() == &block_ &&
             choice->findCaseValue(added.constant) == choice->case_default();
    const auto first = Case::Of(*source_.getTerminator());
    return first && first->value == added.value && first->otherwise == &block_ &&
           first->constant != added.constant;
  }

  ir::SwitchInst &SwitchOfSource() const {
    ir::Instruction &terminator = *source_.getTerminator();
    const auto first = Case::Of(terminator);
    if (!first)
      return cast<ir::SwitchInst>(terminator);
    auto *choice = ir::SwitchInst::Create(first->value, &block_, 2, terminator.getIterator());
    choice->addCase(first->constant, first->target);
    choice->copyMetadata(terminator);
    terminator.eraseFromParent();
    return *choice;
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
    if (Way way(*source, block, dominance); way.Thread() || way.AddCase())
      bypassing.push_back(source);
  }
  return bypassing;
}

} // namespace jlm::backend
