#include "llvm-backend/tidy/DecidedPaths.hpp"

#include "llvm-backend/tidy/Conditions.hpp"
#include "llvm-backend/tidy/Edits.hpp"

namespace jlm::backend {
namespace {

/// Empty blocks cost nothing to copy, but a search must end.
constexpr size_t MaxBlocks = 16;

bool MayBeCopied(const ir::BasicBlock &block) {
  const auto mustStayOne = [](const ir::Instruction &instruction) {
    const auto *call = dyn_cast<ir::CallBase>(&instruction);
    return isa<ir::AllocaInst>(instruction) || instruction.getType()->isTokenTy() ||
           (call && (call->cannotDuplicate() || call->isConvergent() || call->isInlineAsm() ||
                     call->hasFnAttr(ir::Attribute::ReturnsTwice)));
  };
  return !block.isEHPad() && !HasWidePhis(block) &&
         isa<ir::BranchInst, ir::SwitchInst>(block.getTerminator()) &&
         block.getTerminator()->getNumSuccessors() <= MaxEdgesSearched &&
         ir::none_of(block, mustStayOne);
}

bool IsDefinedIn(const ir::Value *value, const ir::BasicBlock &block) {
  const auto *instruction = dyn_cast_or_null<ir::Instruction>(value);
  return instruction && instruction->getParent() == &block;
}

class Search {
public:
  Search(ir::BasicBlock &branch, size_t maxSize, ir::function_ref<bool(ir::BasicBlock &)> mayEnter)
      : branch_(branch), condition_(*ConditionOf(*branch.getTerminator())), room_(maxSize),
        mayEnter_(mayEnter) {
    const auto *compare = dyn_cast<ir::ICmpInst>(&condition_);
    const bool isOwn = compare && compare->getParent() == &branch;
    tested_ = isOwn ? compare->getOperand(0) : &condition_;
    bound_ = isOwn ? compare->getOperand(1) : nullptr;
  }

  DecidedPaths Run() && {
    Enter(branch_, *tested_);
    // Entering a block adds to the list.
    for (size_t i = 0; i < atEnd_.size(); ++i) {
      const auto [block, value] = *(atEnd_.begin() + static_cast<ptrdiff_t>(i));
      for (ir::BasicBlock *source : BlockSet(pred_begin(block), pred_end(block)))
        Follow({source, block}, *value->DoPHITranslation(block, source));
    }
    return std::move(paths_);
  }

private:
  /// `value` is what the branch will test, as it is at the end of the block.
  bool Enter(ir::BasicBlock &block, ir::Value &value) {
    if (const ir::Value *known = atEnd_.lookup(&block))
      return known == &value && &block != &branch_;
    if ((IsDefinedIn(&value, block) && !isa<ir::PHINode>(value)) || IsDefinedIn(bound_, block) ||
        atEnd_.size() == MaxBlocks || block.isEntryBlock() || !mayEnter_(block))
      return false;
    const size_t size = SizeOfCopy(block);
    if (size > room_ || !MayBeCopied(block))
      return false;
    room_ -= size;
    atEnd_.insert({&block, &value});
    return true;
  }

  void Follow(BlockEdge edge, ir::Value &value) {
    if (!isa<ir::BranchInst, ir::SwitchInst>(edge.first->getTerminator()) ||
        edge.first->getTerminator()->getNumSuccessors() > MaxEdgesSearched)
      return;
    if (ir::BasicBlock *successor = SuccessorAfter(edge, value))
      paths_.deciding.insert({edge, successor});
    else if (IsChoice(value, edge))
      paths_.choices.insert(cast<ir::SelectInst>(&value));
    else if (Enter(*edge.first, value))
      paths_.passing.insert(edge);
  }

  ir::BasicBlock *SuccessorAfter(BlockEdge edge, ir::Value &value) const {
    // What has led the branch somewhere leads it there again.
    if (edge.first == &branch_ && &value == tested_)
      return edge.second;
    return SuccessorTaken(*branch_.getTerminator(), bound_ ? condition_ : value, [&](Test test) {
      if (bound_)
        test.left = &value;
      if (const auto outcome = test.Outcome())
        return outcome;
      const auto known = Test::Between(*edge.first, *edge.second);
      return known ? test.OutcomeGiven(*known) : std::nullopt;
    });
  }

  /// Whether the value is a select of a constant that exists only for a phi on that edge.
  static bool IsChoice(const ir::Value &value, BlockEdge edge) {
    const auto *select = dyn_cast<ir::SelectInst>(&value);
    if (!select || select->getParent() != edge.first || !select->hasOneUse() ||
        !edge.first->getSingleSuccessor())
      return false;
    const auto *phi = dyn_cast<ir::PHINode>(select->user_back());
    return phi && phi->getParent() == edge.second &&
           phi->getIncomingBlock(*select->use_begin()) == edge.first &&
           (isa<ir::ConstantInt>(select->getTrueValue()) ||
            isa<ir::ConstantInt>(select->getFalseValue()));
  }

  ir::BasicBlock &branch_;
  ir::Value &condition_;
  ir::Value *tested_;
  /// What that is compared with, or null.
  ir::Value *bound_;
  size_t room_;
  ir::function_ref<bool(ir::BasicBlock &)> mayEnter_;
  ir::SmallMapVector<ir::BasicBlock *, ir::Value *, 8> atEnd_;
  DecidedPaths paths_;
};

} // namespace

DecidedPaths DecidedPaths::To(ir::BasicBlock &branch, size_t maxSize,
                              ir::function_ref<bool(ir::BasicBlock &)> mayEnter) {
  return Search(branch, maxSize, mayEnter).Run();
}

BlockSet DecidedPaths::BlocksFor(const ir::BasicBlock &successor) const {
  BlockSet blocks;
  for (const auto &[edge, taken] : deciding) {
    if (taken == &successor)
      blocks.insert(edge.second);
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    for (ir::BasicBlock *next : successors(blocks[i])) {
      if (passing.contains({blocks[i], next}))
        blocks.insert(next);
    }
  }
  return blocks;
}

size_t SizeOfCopy(const ir::BasicBlock &block) {
  size_t size = 0;
  for (const ir::Instruction &instruction : block) {
    const auto *jump = dyn_cast<ir::BranchInst>(&instruction);
    if (isa<ir::PHINode>(instruction) || instruction.isLifetimeStartOrEnd() ||
        (jump && jump->isUnconditional()))
      continue;
    const auto *call = dyn_cast<ir::CallInst>(&instruction);
    size += call && !call->getIntrinsicID() ? 3 + call->arg_size() : 1;
  }
  return size;
}

} // namespace jlm::backend
