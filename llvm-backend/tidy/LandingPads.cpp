#include "llvm-backend/tidy/LandingPads.hpp"

#include "llvm-backend/tidy/Edits.hpp"

#include <llvm/IR/ProfDataUtils.h>

namespace jlm::backend {
namespace {

/// There is a block for each scope that an exception leaves, and many pads may share those.
constexpr size_t MaxBlocksFollowed = 16;

bool IsIdle(const ir::LandingPadInst &pad) {
  ir::SmallVector<const ir::Value *> exception{&pad};
  const ir::BasicBlock *block = pad.getParent();
  for (size_t i = 0; i < MaxBlocksFollowed; ++i) {
    const ir::Instruction &code = FirstCodeOf(*block);
    // With a clause, the search for a handler ends here.
    if (const auto *resume = dyn_cast<ir::ResumeInst>(&code))
      return pad.getNumClauses() == 0 && ir::is_contained(exception, resume->getValue());
    const ir::BasicBlock *next = isa<ir::BranchInst>(code) ? block->getSingleSuccessor() : nullptr;
    if (!next || HasWidePhis(*next))
      return isa<ir::UnreachableInst>(code);
    for (const ir::PHINode &phi : next->phis()) {
      if (ir::is_contained(exception, phi.getIncomingValueForBlock(block)))
        exception.push_back(&phi);
    }
    block = next;
  }
  return false;
}

void CallInstead(ir::InvokeInst &invoke) {
  ir::SmallVector<ir::OperandBundleDef, 0> bundles;
  invoke.getOperandBundlesAsDefs(bundles);
  auto *call = ir::CallInst::Create(invoke.getFunctionType(), invoke.getCalledOperand(),
                                    ir::to_vector_of<ir::Value *>(invoke.args()), bundles, "",
                                    invoke.getIterator());
  call->takeName(&invoke);
  call->setCallingConv(invoke.getCallingConv());
  call->setAttributes(invoke.getAttributes());
  call->copyMetadata(invoke);
  call->setMetadata(ir::LLVMContext::MD_loop, nullptr);
  if (hasBranchWeightMD(*call))
    call->setMetadata(ir::LLVMContext::MD_prof, nullptr);
  invoke.replaceAllUsesWith(call);
  JumpInstead(invoke, *invoke.getNormalDest());
}

} // namespace

bool RemoveIdleLandingPads(const Dominance &dominance) {
  bool hasRemoved = false;
  for (ir::BasicBlock *block : dominance.blocks()) {
    if (!block->isLandingPad() || !IsIdle(*block->getLandingPadInst()))
      continue;
    for (ir::BasicBlock *source : ir::to_vector(predecessors(block)))
      CallInstead(*cast<ir::InvokeInst>(source->getTerminator()));
    hasRemoved = true;
  }
  return hasRemoved;
}

} // namespace jlm::backend
