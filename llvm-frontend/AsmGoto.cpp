#include "llvm-frontend/AsmGoto.hpp"

#include "jlm/llvm/ir/AsmGoto.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>

namespace jlm::frontend {
namespace {

/// Its constraints only have to fit its type, since no code generator gets to see it.
ir::InlineAsm *StandInFor(const ir::InlineAsm &original) {
  const ir::FunctionType &type = *original.getFunctionType();
  ir::Type *result = type.getReturnType()->isVoidTy() ? ir::StructType::get(type.getContext())
                                                      : type.getReturnType();
  const std::array<ir::Type *, 2> fields{ir::Type::getInt32Ty(type.getContext()), result};
  std::string constraints = "=r,=r";
  for (size_t i = 0; i < type.getNumParams(); ++i)
    constraints += ",X";
  return ir::InlineAsm::get(
      ir::FunctionType::get(ir::StructType::get(type.getContext(), fields), type.params(), false),
      original.getAsmString(), constraints, /*hasSideEffects=*/true, original.isAlignStack(),
      original.getDialect());
}

void Split(ir::CallBrInst &jump) {
  const auto &assembly = *cast<ir::InlineAsm>(jump.getCalledOperand());
  ir::IRBuilder<> builder(&jump);
  ir::SmallVector<ir::OperandBundleDef> bundles;
  jump.getOperandBundlesAsDefs(bundles);
  ir::CallInst *call =
      builder.CreateCall(StandInFor(assembly), ir::to_vector_of<ir::Value *>(jump.args()), bundles);
  call->setAttributes(jump.getAttributes().removeAttributesAtIndex(jump.getContext(),
                                                                   ir::AttributeList::ReturnIndex));
  call->addFnAttr(ir::Attribute::get(jump.getContext(), llvm::AsmGotoAttribute,
                                     assembly.getConstraintString()));
  call->setDoesNotThrow();
  call->setMetadata("srcloc", jump.getMetadata("srcloc"));

  if (!jump.getType()->isVoidTy())
    jump.replaceAllUsesWith(builder.CreateExtractValue(call, llvm::AsmGotoResultField));
  ir::SwitchInst *choice = builder.CreateSwitch(
      builder.CreateExtractValue(call, llvm::AsmGotoOutcomeField), jump.getDefaultDest());
  for (unsigned i = 0; i < jump.getNumIndirectDests(); ++i)
    choice->addCase(builder.getInt32(i + 1), jump.getIndirectDest(i));
  choice->copyMetadata(jump, {ir::LLVMContext::MD_loop, ir::LLVMContext::MD_prof});
  jump.eraseFromParent();
}

} // namespace

void SplitAsmGotos(ir::Function &function) {
  for (ir::BasicBlock &block : function) {
    if (auto *jump = dyn_cast<ir::CallBrInst>(block.getTerminator()))
      Split(*jump);
  }
}

} // namespace jlm::frontend
