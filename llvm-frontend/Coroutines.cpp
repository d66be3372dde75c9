#include "llvm-frontend/Coroutines.hpp"

#include "rvsdg/Error.hpp"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/Error.h>

namespace jlm::frontend {
namespace {

/// With debug info, LLVM's lowering copies a frame pointer to an alloca for the debugger alone. The
/// records can name the pointer itself, and the code is then the same as without debug info.
void RemoveDebugCopy(ir::AllocaInst &copy) {
  auto *store = copy.hasOneUse() ? dyn_cast<ir::StoreInst>(copy.user_back()) : nullptr;
  if (!store || !isa<ir::Argument>(store->getValueOperand()))
    return;
  ir::SmallVector<ir::DbgVariableRecord *> records;
  findDbgUsers(&copy, records);
  for (ir::DbgVariableRecord *record : records) {
    const ir::ArrayRef<uint64_t> steps = record->getExpression()->getElements();
    if (steps.empty() || steps[0] != ir::dwarf::DW_OP_deref)
      continue;
    record->setExpression(ir::DIExpression::get(copy.getContext(), steps.drop_front()));
    record->replaceVariableLocationOp(&copy, store->getValueOperand());
  }
  store->eraseFromParent();
  copy.eraseFromParent();
}

bool OnlyJumps(const ir::BasicBlock &block) {
  return isa<ir::BranchInst>(block.getTerminator()) && block.getSingleSuccessor();
}

/// Lets a jump that would reach the switch with that value go to the value's block.
void JumpPast(ir::SwitchInst &choice, ir::BasicBlock &source, const ir::ConstantInt &value) {
  ir::BasicBlock *target = choice.findCaseValue(&value)->getCaseSuccessor();
  source.getTerminator()->setSuccessor(0, target);
  for (ir::PHINode &phi : target->phis())
    phi.addIncoming(phi.getIncomingValueForBlock(choice.getParent()), &source);
}

/// After each suspension, a switch tells whether the coroutine has just been suspended, resumed or
/// destroyed. LLVM leaves it with a constant for each way there. Through such switches, each part
/// would seem to reach the whole body, and to enter its loops in the middle.
void ThreadSuspension(ir::SwitchInst &choice) {
  ir::BasicBlock *landing = choice.getParent()->getSinglePredecessor();
  if (&choice.getParent()->front() != &choice || !landing || !OnlyJumps(*landing))
    return;
  if (const auto *value = dyn_cast<ir::ConstantInt>(choice.getCondition())) {
    JumpPast(choice, *landing, *value);
    return;
  }
  auto *phi = dyn_cast<ir::PHINode>(choice.getCondition());
  if (phi != &landing->front() || !phi->hasOneUse() || !phi->getNextNode()->isTerminator())
    return;
  for (ir::BasicBlock *source : ir::to_vector(phi->blocks())) {
    const auto *value = dyn_cast<ir::ConstantInt>(phi->getIncomingValueForBlock(source));
    if (value && OnlyJumps(*source)) {
      JumpPast(choice, *source, *value);
      phi->removeIncomingValue(source, /*DeletePHIIfEmpty=*/false);
    }
  }
}

} // namespace

void LowerCoroutines(ir::Module &module) {
  const auto isCoroutinePart = [](const ir::Function &function) {
    return function.isIntrinsic() && !function.use_empty() &&
           function.getName().starts_with("llvm.coro.");
  };
  if (ir::none_of(module, isCoroutinePart))
    return;
  ir::DenseSet<const ir::Function *> ordinary;
  for (const ir::Function &function : module) {
    if (!function.isDeclaration() && !function.isPresplitCoroutine())
      ordinary.insert(&function);
  }
  const std::unique_ptr<LLVMOpaquePassBuilderOptions, void (*)(LLVMPassBuilderOptionsRef)> options(
      LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  if (ir::Error error = ir::unwrap(LLVMRunPasses(
          wrap(&module), "coro-early,cgscc(coro-split),coro-cleanup", nullptr, options.get())))
    throw rvsdg::Error("cannot lower the coroutines: " + toString(std::move(error)));
  std::vector<ir::AllocaInst *> copies;
  for (ir::Function &function : module) {
    for (ir::Instruction &instruction : ir::instructions(function)) {
      if (isa<ir::AllocaInst>(instruction) && instruction.getName().contains(".debug"))
        copies.push_back(cast<ir::AllocaInst>(&instruction));
      else if (isa<ir::SwitchInst>(instruction) && !ordinary.contains(&function))
        ThreadSuspension(cast<ir::SwitchInst>(instruction));
    }
  }
  for (ir::AllocaInst *copy : copies)
    RemoveDebugCopy(*copy);
}

} // namespace jlm::frontend
