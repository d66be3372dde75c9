#include "llvm-backend/Annotations.hpp"

#include "jlm/llvm/ir/Flags.hpp"
#include "jlm/llvm/ir/Tag.hpp"
#include "llvm-backend/MetadataExporter.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/ProfDataUtils.h>

namespace jlm::backend {
namespace {

void SetFlags(ir::Instruction &instruction, Flags flags) {
  const auto has = [&](Flags flag) { return (flags & flag) != 0; };
  if (isa<ir::OverflowingBinaryOperator, ir::TruncInst>(instruction)) {
    instruction.setHasNoUnsignedWrap(has(flag::NoUnsignedWrap));
    instruction.setHasNoSignedWrap(has(flag::NoSignedWrap));
  } else if (auto *address = dyn_cast<ir::GetElementPtrInst>(&instruction)) {
    address->setNoWrapFlags(AddressFlags(flags));
  } else if (isa<ir::PossiblyExactOperator>(instruction)) {
    instruction.setIsExact(has(flag::Exact));
  } else if (auto *bitwise = dyn_cast<ir::PossiblyDisjointInst>(&instruction)) {
    bitwise->setIsDisjoint(has(flag::Disjoint));
  } else if (isa<ir::PossiblyNonNegInst>(instruction)) {
    instruction.setNonNeg(has(flag::NonNegative));
  } else if (auto *comparison = dyn_cast<ir::ICmpInst>(&instruction)) {
    comparison->setSameSign(has(flag::SameSign));
  } else if (isa<ir::FPMathOperator>(instruction)) {
    instruction.setHasAllowReassoc(has(flag::Reassociate));
    instruction.setHasNoNaNs(has(flag::NoNaNs));
    instruction.setHasNoInfs(has(flag::NoInfinities));
    instruction.setHasNoSignedZeros(has(flag::NoSignedZeros));
    instruction.setHasAllowReciprocal(has(flag::Reciprocal));
    instruction.setHasAllowContract(has(flag::Contract));
    instruction.setHasApproxFunc(has(flag::Approximate));
  }
}

/// A node that has changed its predicate may still have the weights of the old one, a call that was
/// an invoke has weights for two edges, and what stands for a call has its profile.
bool HasStaleProfile(const ir::Instruction &instruction) {
  if (isa<ir::BranchInst, ir::SwitchInst, ir::SelectInst>(instruction) &&
      !hasBranchWeightMD(instruction))
    return true;
  if (isa<ir::BranchInst, ir::SwitchInst>(instruction))
    return !getValidBranchWeightMDNode(instruction);
  if (isa<ir::CallInst>(instruction))
    return hasBranchWeightMD(instruction) &&
           getNumBranchWeights(*getBranchWeightMDNode(instruction)) > 1;
  return !isa<ir::CallBase, ir::SelectInst>(instruction);
}

} // namespace

ir::GEPNoWrapFlags AddressFlags(Flags flags) {
  ir::GEPNoWrapFlags lowered;
  if (flags & flag::InBounds)
    lowered |= ir::GEPNoWrapFlags::inBounds();
  if (flags & flag::NoSignedWrap)
    lowered |= ir::GEPNoWrapFlags::noUnsignedSignedWrap();
  if (flags & flag::NoUnsignedWrap)
    lowered |= ir::GEPNoWrapFlags::noUnsignedWrap();
  return lowered;
}

void SetTag(ir::Instruction &instruction, uint32_t tag) {
  ir::LLVMContext &context = instruction.getContext();
  ir::Constant *number = ir::ConstantInt::get(ir::Type::getInt32Ty(context), tag);
  instruction.setMetadata(TagName, ir::MDNode::get(context, {ir::MDString::get(context, TagName),
                                                             ir::ConstantAsMetadata::get(number)}));
}

void Annotate(MetadataExporter &metadata, ir::Instruction &instruction,
              const rvsdg::Annotations &annotations) {
  if (annotations.flags)
    SetFlags(instruction, annotations.flags);
  if (annotations.location)
    instruction.setDebugLoc(FromHandle<ir::DILocation>(annotations.location));
  if (annotations.tag)
    SetTag(instruction, annotations.tag);
  if (!annotations.metadata)
    return;
  for (const auto &entry : *annotations.metadata) {
    if (const auto [kind, node] = metadata.Lower(entry); node)
      instruction.setMetadata(kind, node);
  }
  if (hasProfMD(instruction) && HasStaleProfile(instruction))
    instruction.setMetadata(ir::LLVMContext::MD_prof, nullptr);
}

} // namespace jlm::backend
