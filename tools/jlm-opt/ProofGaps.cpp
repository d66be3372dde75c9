#include "tools/jlm-opt/ProofGaps.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace jlm::tool {
namespace {

namespace ir = ::llvm;
using ir::Attribute;

/// The solver reads these on parameters and results, or they only steer the code generator.
constexpr std::array ValueAttributes{
    Attribute::NoUndef, Attribute::NonNull,   Attribute::Alignment,
    Attribute::Range,   Attribute::NoFPClass, Attribute::Dereferenceable,
    Attribute::SExt,    Attribute::ZExt,      Attribute::InReg};
/// Code without loops and calls cannot break these, or they promise nothing.
constexpr std::array HarmlessAttributes{
    Attribute::NoUnwind,     Attribute::WillReturn,   Attribute::MustProgress,
    Attribute::NoFree,       Attribute::NoSync,       Attribute::NoRecurse,
    Attribute::NoCallback,   Attribute::UWTable,      Attribute::NoInline,
    Attribute::AlwaysInline, Attribute::InlineHint,   Attribute::OptimizeForSize,
    Attribute::MinSize,      Attribute::OptimizeNone, Attribute::Cold,
    Attribute::Hot,          Attribute::StackProtect, Attribute::StackProtectStrong};
constexpr std::array HarmlessMetadata{ir::LLVMContext::MD_prof, ir::LLVMContext::MD_unpredictable,
                                      ir::LLVMContext::MD_annotation, ir::LLVMContext::MD_nonnull};

std::string Describe(Attribute attribute) {
  return "the attribute " + attribute.getAsString();
}

void NoteAttributes(ir::AttributeList attributes, bool touchesMemory, ProofGaps &gaps) {
  for (const ir::AttributeSet set : attributes) {
    for (const Attribute attribute : set) {
      if (attribute.isStringAttribute()) {
        if (attribute.getKindAsString().starts_with("denormal-fp-math"))
          gaps.inMeaning = Describe(attribute);
        continue;
      }
      const Attribute::AttrKind kind = attribute.getKindAsEnum();
      if (kind == Attribute::NullPointerIsValid || kind == Attribute::StrictFP)
        gaps.inMeaning = Describe(attribute);
      else if (!ir::is_contained(ValueAttributes, kind) &&
               !ir::is_contained(HarmlessAttributes, kind) &&
               (kind != Attribute::Memory || touchesMemory))
        gaps.inFreedom = Describe(attribute);
    }
  }
}

void NoteMetadata(const ir::Instruction &instruction, ProofGaps &gaps) {
  ir::SmallVector<std::pair<unsigned, ir::MDNode *>> attached;
  instruction.getAllMetadataOtherThanDebugLoc(attached);
  for (const auto &[kind, node] : attached) {
    const bool isOneRange = kind == ir::LLVMContext::MD_range && node->getNumOperands() == 2;
    if (isOneRange || ir::is_contained(HarmlessMetadata, kind))
      continue;
    ir::SmallVector<ir::StringRef> names;
    instruction.getContext().getMDKindNames(names);
    gaps.inFreedom = "the metadata !" + names[kind].str();
  }
}

bool MayRoundOtherwise(const ir::Instruction &instruction) {
  return ir::isa<ir::FPMathOperator>(instruction) &&
         (instruction.hasAllowReassoc() || instruction.hasAllowReciprocal() ||
          instruction.hasAllowContract() || instruction.hasApproxFunc());
}

bool HoldsUndef(const ir::Value *value) {
  if (ir::isa<ir::ConstantAggregate>(value))
    return ir::any_of(ir::cast<ir::Constant>(value)->operand_values(), HoldsUndef);
  return ir::isa<ir::UndefValue>(value) && !ir::isa<ir::PoisonValue>(value);
}

/// Of a block's addresses, the solver reads only the alignment.
bool ConstrainsBlock(const ir::Instruction &instruction) {
  const auto *write = ir::dyn_cast<ir::MemIntrinsic>(&instruction);
  return write && ir::any_of(write->getAttributes(), [](ir::AttributeSet set) {
           return set.getDereferenceableBytes() > 0 || set.hasAttribute(Attribute::NonNull) ||
                  set.hasAttribute(Attribute::NoUndef) || set.hasAttribute(Attribute::Range);
         });
}

} // namespace

ProofGaps ProofGaps::Of(const ir::Function &function) {
  ProofGaps gaps;
  const bool touchesMemory = ir::any_of(ir::instructions(function), [](const ir::Instruction &i) {
    return i.mayReadOrWriteMemory();
  });
  NoteAttributes(function.getAttributes(), touchesMemory, gaps);
  for (const ir::Instruction &instruction : ir::instructions(function)) {
    NoteMetadata(instruction, gaps);
    if (const auto *call = ir::dyn_cast<ir::CallBase>(&instruction))
      NoteAttributes(call->getAttributes(), call->mayReadOrWriteMemory(), gaps);
    if (ConstrainsBlock(instruction))
      gaps.inFreedom = "the attributes of a copy or a fill";
    if (MayRoundOtherwise(instruction))
      gaps.inFreedom = "fast-math flags that allow another rounding";
    if (instruction.isLifetimeStartOrEnd())
      gaps.inFreedom = "an access outside an object's lifetime";
    if (!ir::isa<ir::FreezeInst>(instruction) &&
        ir::any_of(instruction.operand_values(), HoldsUndef))
      gaps.inTarget = "an undef in the target";
  }
  return gaps;
}

void GuardBranches(ir::Function &function) {
  for (ir::BasicBlock &block : function) {
    ir::Instruction *terminator = block.getTerminator();
    const auto *branch = ir::dyn_cast<ir::BranchInst>(terminator);
    if (!ir::isa<ir::SwitchInst>(terminator) && !(branch && branch->isConditional()))
      continue;
    ir::IRBuilder<> builder(terminator);
    ir::Value *condition = terminator->getOperand(0);
    builder.CreateAssumption(
        builder.CreateICmpUGE(condition, ir::Constant::getNullValue(condition->getType())));
  }
}

} // namespace jlm::tool
