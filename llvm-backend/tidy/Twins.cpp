#include "llvm-backend/tidy/Twins.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace jlm::backend {

bool IsPure(const ir::Instruction &instruction) {
  if (const auto *call = dyn_cast<ir::IntrinsicInst>(&instruction))
    return call->doesNotAccessMemory() && !call->mayHaveSideEffects() && !MustStayApart(*call);
  return isa<ir::GetElementPtrInst, ir::BinaryOperator, ir::CmpInst, ir::CastInst, ir::PHINode,
             ir::SelectInst, ir::UnaryOperator, ir::FreezeInst, ir::ExtractValueInst,
             ir::InsertValueInst, ir::ExtractElementInst, ir::InsertElementInst,
             ir::ShuffleVectorInst>(instruction);
}

bool MustStayApart(const ir::Instruction &instruction) {
  const auto *call = dyn_cast<ir::CallBase>(&instruction);
  if (!call)
    return isa<ir::AllocaInst>(instruction);
  return call->cannotMerge() || call->isConvergent() || call->isInlineAsm() ||
         call->getType()->isTokenTy() || call->hasFnAttr(ir::Attribute::ReturnsTwice);
}

bool IsSameOperation(const ir::Instruction &a, const ir::Instruction &b) {
  if (!a.isSameOperationAs(&b))
    return false;
  if (const auto *pad = dyn_cast<ir::LandingPadInst>(&a))
    return pad->isCleanup() == cast<ir::LandingPadInst>(b).isCleanup();
  if (const auto *plain = dyn_cast<ir::CallInst>(&a);
      plain && plain->getTailCallKind() != cast<ir::CallInst>(b).getTailCallKind())
    return false;
  const auto *call = dyn_cast<ir::CallBase>(&a);
  return !call || call->getFunctionType() == cast<ir::CallBase>(b).getFunctionType();
}

void KeepCommon(ir::Instruction &kept, const ir::Instruction &twin) {
  kept.andIRFlags(&twin);
  ir::SmallVector<std::pair<unsigned, ir::MDNode *>> attachments;
  kept.getAllMetadataOtherThanDebugLoc(attachments);
  for (const auto &[kind, node] : attachments) {
    if (twin.getMetadata(kind) != node)
      kept.setMetadata(kind, nullptr);
  }
}

void Absorb(ir::Instruction &kept, ir::Instruction &twin) {
  KeepCommon(kept, twin);
  twin.replaceAllUsesWith(&kept);
  twin.eraseFromParent();
}

} // namespace jlm::backend
