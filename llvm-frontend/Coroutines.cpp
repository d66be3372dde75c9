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

} // namespace

void LowerCoroutines(ir::Module &module) {
  const auto isCoroutinePart = [](const ir::Function &function) {
    return function.isIntrinsic() && !function.use_empty() &&
           function.getName().starts_with("llvm.coro.");
  };
  if (ir::none_of(module, isCoroutinePart))
    return;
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
    }
  }
  for (ir::AllocaInst *copy : copies)
    RemoveDebugCopy(*copy);
}

} // namespace jlm::frontend
