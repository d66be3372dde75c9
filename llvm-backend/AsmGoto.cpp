#include "llvm-backend/AsmGoto.hpp"

#include "jlm/llvm/ir/AsmGoto.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace jlm::backend {
namespace {

using llvm::AsmGotoAttribute;
using llvm::AsmGotoOutcomeField;
using llvm::AsmGotoResultField;

bool StandsForAsmGoto(const ir::Instruction &instruction) {
  const auto *call = dyn_cast<ir::CallBase>(&instruction);
  return call && call->isInlineAsm() && call->hasFnAttr(AsmGotoAttribute);
}

ir::InlineAsm *OriginalOf(const ir::CallBase &call) {
  const auto &standIn = *cast<ir::InlineAsm>(call.getCalledOperand());
  ir::Type *result = call.getType()->getStructElementType(AsmGotoResultField);
  if (result->isEmptyTy())
    result = ir::Type::getVoidTy(call.getContext());
  return ir::InlineAsm::get(ir::FunctionType::get(result, call.getFunctionType()->params(), false),
                            standIn.getAsmString(),
                            call.getFnAttr(AsmGotoAttribute).getValueAsString(),
                            /*hasSideEffects=*/true, standIn.isAlignStack(), standIn.getDialect());
}

/// Gives each user of the stand-in's struct the field that it takes.
void ReplaceFields(ir::CallBase &call, ir::PHINode &outcome, ir::CallBrInst &jump) {
  for (ir::User *user : ir::make_early_inc_range(call.users())) {
    auto *field = dyn_cast<ir::ExtractValueInst>(user);
    if (!field || field->getNumIndices() > 1 || field->getType()->isEmptyTy())
      continue;
    if (field->getIndices()[0] == AsmGotoOutcomeField)
      field->replaceAllUsesWith(&outcome);
    else
      field->replaceAllUsesWith(&jump);
    field->eraseFromParent();
  }
  if (call.use_empty())
    return;
  ir::IRBuilder<> builder(&call);
  ir::Value *whole = builder.CreateInsertValue(ir::PoisonValue::get(call.getType()), &outcome,
                                               AsmGotoOutcomeField);
  if (!jump.getType()->isVoidTy())
    whole = builder.CreateInsertValue(whole, &jump, AsmGotoResultField);
  call.replaceAllUsesWith(whole);
}

/// Where the block of `outcome` leads for that value; null if the block does more than decide that.
ir::BasicBlock *TargetFor(ir::PHINode &outcome, ir::ConstantInt *value) {
  ir::Instruction *next = outcome.getNextNode();
  if (!outcome.hasOneUse() || outcome.user_back() != next)
    return nullptr;
  if (auto *choice = dyn_cast<ir::SwitchInst>(next))
    return choice->findCaseValue(value)->getCaseSuccessor();
  auto *test = dyn_cast<ir::ICmpInst>(next);
  if (!test || !test->hasOneUse() || test->user_back() != test->getNextNode())
    return nullptr;
  auto *branch = dyn_cast<ir::BranchInst>(test->getNextNode());
  const auto *limit = dyn_cast<ir::ConstantInt>(test->getOperand(1));
  if (!branch || !limit)
    return nullptr;
  const bool holds =
      ir::ICmpInst::compare(value->getValue(), limit->getValue(), test->getPredicate());
  return branch->getSuccessor(holds ? 0 : 1);
}

/// Where the outcome only chooses a block, the labels lead straight there. That is the point of an
/// `asm goto`, and the code generator would not find it.
void BypassOutcome(ir::PHINode &outcome) {
  ir::BasicBlock *join = outcome.getParent();
  ir::SmallVector<std::pair<ir::BasicBlock *, ir::BasicBlock *>> edges;
  for (ir::BasicBlock *label : outcome.blocks()) {
    auto *value = cast<ir::ConstantInt>(outcome.getIncomingValueForBlock(label));
    if (!edges.emplace_back(label, TargetFor(outcome, value)).second)
      return;
  }
  for (const auto &[label, target] : edges) {
    label->getTerminator()->setSuccessor(0, target);
    label->getTerminator()->copyMetadata(*join->getTerminator(), ir::LLVMContext::MD_loop);
    for (ir::PHINode &phi : target->phis())
      phi.addIncoming(phi.getIncomingValueForBlock(join), label);
  }
  for (ir::BasicBlock *target : successors(join)) {
    for (ir::PHINode &phi : target->phis())
      phi.removeIncomingValue(join, /*DeletePHIIfEmpty=*/false);
  }
  join->dropAllReferences();
  join->eraseFromParent();
}

/// Each label gets a block of its own, which tells the code after the call which one it was.
void Restore(ir::CallBase &call) {
  ir::LLVMContext &context = call.getContext();
  ir::InlineAsm *assembly = OriginalOf(call);
  const auto numLabels = ir::count_if(assembly->ParseConstraints(), [](const auto &constraint) {
    return constraint.Type == ir::InlineAsm::isLabel;
  });
  ir::BasicBlock *head = call.getParent();
  ir::BasicBlock *join = head->splitBasicBlock(&call);
  head->getTerminator()->eraseFromParent();

  ir::IRBuilder<> builder(&call);
  ir::PHINode *outcome = builder.CreatePHI(builder.getInt32Ty(), numLabels + 1);
  ir::SmallVector<ir::BasicBlock *> labels;
  for (uint32_t number = 0; number <= numLabels; ++number) {
    builder.SetInsertPoint(
        labels.emplace_back(ir::BasicBlock::Create(context, "", head->getParent(), join)));
    builder.CreateBr(join);
    outcome->addIncoming(builder.getInt32(number), labels.back());
  }

  builder.SetInsertPoint(head);
  ir::SmallVector<ir::OperandBundleDef> bundles;
  call.getOperandBundlesAsDefs(bundles);
  ir::CallBrInst *jump =
      builder.CreateCallBr(assembly, labels[0], ir::ArrayRef(labels).drop_front(),
                           ir::to_vector_of<ir::Value *>(call.args()), bundles);
  jump->setAttributes(call.getAttributes().removeFnAttribute(context, AsmGotoAttribute));
  jump->setMetadata("srcloc", call.getMetadata("srcloc"));
  ReplaceFields(call, *outcome, *jump);
  call.eraseFromParent();
  BypassOutcome(*outcome);
}

} // namespace

void RestoreAsmGotos(ir::Function &function) {
  const auto calls = ir::to_vector(
      ir::make_pointer_range(ir::make_filter_range(ir::instructions(function), StandsForAsmGoto)));
  // From the end, so that splitting a block moves each instruction once.
  for (ir::Instruction *call : ir::reverse(calls))
    Restore(*cast<ir::CallBase>(call));
}

} // namespace jlm::backend
