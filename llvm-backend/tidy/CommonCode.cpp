#include "llvm-backend/tidy/CommonCode.hpp"

#include "llvm-backend/tidy/Edits.hpp"
#include "llvm-backend/tidy/Twins.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace jlm::backend {
namespace {

/// One instruction from each predecessor of a block.
using Group = ir::SmallVector<ir::Instruction *, 4>;

bool MayMove(const ir::Instruction &instruction) {
  return !instruction.isTerminator() && !isa<ir::PHINode, ir::LandingPadInst>(instruction) &&
         !MustStayApart(instruction);
}

/// A last call must stay next to its return.
bool MayBeLastCall(const ir::Instruction &instruction) {
  const auto *call = dyn_cast<ir::CallInst>(&instruction);
  return call && (call->isTailCall() || isa<ir::ReturnInst>(call->getNextNode()));
}

void HoistHeads(ir::BranchInst &branch) {
  ir::BasicBlock &first = *branch.getSuccessor(0);
  ir::BasicBlock &second = *branch.getSuccessor(1);
  if (!first.getSinglePredecessor() || !second.getSinglePredecessor())
    return;
  for (ir::Instruction &kept : ir::make_early_inc_range(first)) {
    ir::Instruction &twin = second.front();
    if (!kept.isIdenticalToWhenDefined(&twin) || !IsSameOperation(kept, twin) || !MayMove(kept) ||
        MayBeLastCall(kept) || MayBeLastCall(twin))
      return;
    kept.moveBefore(branch.getIterator());
    kept.applyMergedLocation(kept.getDebugLoc(), twin.getDebugLoc());
    Absorb(kept, twin);
  }
}

/// Whether the code is as good if the operand comes from a phi. A constant, a callee and an address
/// become part of the machine's instruction, and a phi would hold all of a struct or a vector.
bool MayComeFromPhi(const ir::Use &operand) {
  const auto &user = *cast<ir::Instruction>(operand.getUser());
  const ir::Type &type = *operand->getType();
  if (!type.isSingleValueType() || (type.isVectorTy() && !user.getType()->isVectorTy()) ||
      operand->isSwiftError())
    return false;
  if (isa<ir::StoreInst>(user))
    return operand.getOperandNo() != ir::StoreInst::getPointerOperandIndex();
  if (isa<ir::ConstantData, ir::ConstantVector>(operand))
    return false;
  const auto *call = dyn_cast<ir::CallInst>(&user);
  if (!call)
    return IsPure(user);
  return call->isArgOperand(&operand) &&
         (!isa<ir::IntrinsicInst>(call) || (IsPure(user) && !isa<ir::Constant>(operand)));
}

/// Whether the operands are computed alike for these users alone, and so will follow them.
bool OperandsFollow(const Group &group, unsigned index) {
  return ir::all_of(group, [&](const ir::Instruction *user) {
    const auto *first = dyn_cast<ir::Instruction>(group[0]->getOperand(index));
    const auto *own = dyn_cast<ir::Instruction>(user->getOperand(index));
    return first && own && own->hasOneUse() && own->getParent() == user->getParent() &&
           IsPure(*own) && MayMove(*own) && own->isIdenticalToWhenDefined(first);
  });
}

bool AgreeOn(const Group &group, unsigned index) {
  return ir::all_of(group, [&](const ir::Instruction *member) {
    return member->getOperand(index) == group[0]->getOperand(index);
  });
}

/// Whether one instruction in the block, with one phi at most, can replace the group.
bool MaySink(const Group &group, const ir::BasicBlock &block) {
  const ir::Instruction &first = *group[0];
  const auto *phi = first.hasOneUse() ? dyn_cast<ir::PHINode>(first.user_back()) : nullptr;
  const auto fits = [&](const ir::Instruction *member) {
    return member->getOpcode() == first.getOpcode() && MayMove(*member) &&
           IsSameOperation(*member, first) &&
           (phi ? phi->getParent() == &block && member->hasOneUse() && member->user_back() == phi
                : member->use_empty());
  };
  if (!ir::all_of(group, fits))
    return false;
  size_t numPhis = 0;
  for (unsigned i = 0; i < first.getNumOperands(); ++i) {
    const auto mayVary = [&](const ir::Instruction *member) {
      return MayComeFromPhi(member->getOperandUse(i));
    };
    if (!AgreeOn(group, i) && !OperandsFollow(group, i) &&
        (++numPhis > 1 || !ir::all_of(group, mayVary)))
      return false;
  }
  return true;
}

/// What the predecessors compute for the phi, if that is pure. Otherwise empty.
Group ComputedFor(ir::PHINode &phi) {
  Group group;
  for (const auto [source, value] : ir::zip(phi.blocks(), phi.incoming_values())) {
    // One from an earlier block may have been hoisted there.
    auto *instruction = dyn_cast<ir::Instruction>(value);
    if (!instruction || instruction->getParent() != source || !IsPure(*instruction))
      return {};
    group.push_back(instruction);
  }
  return group;
}

/// What the predecessors end with, if all of them just jump to the block. Otherwise empty.
Group LastBefore(ir::BasicBlock &block) {
  Group group;
  // Two phis count as equal only if their edges are in one order.
  const auto *phi = dyn_cast<ir::PHINode>(&block.front());
  for (ir::BasicBlock *source : phi ? ir::to_vector_of<ir::BasicBlock *>(phi->blocks())
                                    : ir::to_vector(predecessors(&block))) {
    ir::Instruction *last = source->getTerminator()->getPrevNode();
    if (!last || !isa<ir::BranchInst>(source->getTerminator()) || !source->getSingleSuccessor())
      return {};
    group.push_back(last);
  }
  return group;
}

class Sinker {
public:
  explicit Sinker(ir::BasicBlock &block)
      : block_(block), pending_(ir::to_vector(ir::make_pointer_range(block.phis()))) {}

  /// At a loop's head only what is pure moves, so that each effect stays in its iteration.
  void Run(bool isLoopHead) {
    do {
      while (!pending_.empty())
        TrySink(ComputedFor(*pending_.pop_back_val()));
    } while (!isLoopHead && TrySink(LastBefore(block_)));
  }

private:
  bool TrySink(const Group &group) {
    if (group.empty() || !MaySink(group, block_))
      return false;
    ir::Instruction &common = *group[0]->clone();
    common.insertInto(&block_, block_.getFirstInsertionPt());
    common.takeName(group[0]);
    for (ir::Use &operand : common.operands()) {
      if (!AgreeOn(group, operand.getOperandNo()))
        operand.set(pending_.emplace_back(PhiOfOperands(group, operand.getOperandNo())));
    }
    if (ir::Instruction *phi = group[0]->use_empty() ? nullptr : group[0]->user_back()) {
      phi->replaceAllUsesWith(&common);
      phi->eraseFromParent();
    }
    for (ir::Instruction *member : group) {
      KeepCommon(common, *member);
      common.applyMergedLocation(common.getDebugLoc(), member->getDebugLoc());
      member->eraseFromParent();
    }
    return true;
  }

  ir::PHINode *PhiOfOperands(const Group &group, unsigned index) const {
    auto *phi = ir::PHINode::Create(group[0]->getOperand(index)->getType(), group.size(), "",
                                    block_.begin());
    for (ir::Instruction *member : group)
      phi->addIncoming(member->getOperand(index), member->getParent());
    return phi;
  }

  ir::BasicBlock &block_;
  /// The phis that are yet to be looked at.
  ir::SmallVector<ir::PHINode *> pending_;
};

} // namespace

void ShareCommonCode(const Dominance &dominance) {
  for (ir::BasicBlock *block : dominance.blocks()) {
    if (block->hasNPredecessorsOrMore(2))
      Sinker(*block).Run(dominance.IsLoopHead(*block));
    auto *branch = dyn_cast<ir::BranchInst>(block->getTerminator());
    if (branch && branch->isConditional())
      HoistHeads(*branch);
  }
}

} // namespace jlm::backend
