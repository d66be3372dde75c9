#include "llvm-frontend/Prepare.hpp"

#include "rvsdg/Error.hpp"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/Error.h>

namespace jlm::frontend {
namespace {

using LabelNumbers = ir::DenseMap<const ir::BasicBlock *, ir::ConstantInt *>;

void ReplaceBySwitch(ir::IndirectBrInst &jump, const LabelNumbers &numbers, ir::Type *numberType) {
  ir::LLVMContext &context = jump.getContext();
  auto *elsewhere = ir::BasicBlock::Create(context, "", jump.getFunction());
  new ir::UnreachableInst(context, elsewhere);
  auto *number = new ir::PtrToIntInst(jump.getAddress(), numberType, "", jump.getIterator());
  auto *choice = ir::SwitchInst::Create(number, elsewhere, 0, jump.getIterator());
  number->setDebugLoc(jump.getDebugLoc());
  choice->setDebugLoc(jump.getDebugLoc());

  ir::SmallPtrSet<ir::BasicBlock *, 16> seen;
  for (ir::BasicBlock *target : jump.successors()) {
    if (numbers.contains(target) && seen.insert(target).second)
      choice->addCase(numbers.lookup(target), target);
    else
      target->removePredecessor(jump.getParent(), /*KeepOneInputPHIs=*/true);
  }
  jump.eraseFromParent();
}

} // namespace

void LowerCoroutines(ir::Module &module) {
  const auto isCoroutinePart = [](const ir::Function &function) {
    return function.isIntrinsic() && function.getName().starts_with("llvm.coro.");
  };
  if (ir::none_of(module, isCoroutinePart))
    return;
  const std::unique_ptr<LLVMOpaquePassBuilderOptions, void (*)(LLVMPassBuilderOptionsRef)> options(
      LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
  if (ir::Error error = ir::unwrap(
          LLVMRunPasses(wrap(&module), "coro-early,cgscc(coro-split<reuse-storage>),coro-cleanup",
                        nullptr, options.get())))
    throw rvsdg::Error("cannot lower the coroutines: " + toString(std::move(error)));
}

std::optional<std::string> WhyNotConvertible(const ir::Function &function) {
  for (const ir::BasicBlock &block : function) {
    if (isa<ir::CallBrInst>(block.getTerminator()))
      return "it uses asm goto";
    if (block.isEHPad() && !block.isLandingPad())
      return "it uses Windows funclet exceptions";
  }
  return std::nullopt;
}

void NumberLabels(ir::Function &function) {
  auto *numberType =
      function.getDataLayout().getIntPtrType(function.getContext(), function.getAddressSpace());
  LabelNumbers numbers;
  std::vector<ir::IndirectBrInst *> jumps;
  for (ir::BasicBlock &block : function) {
    if (auto *jump = dyn_cast<ir::IndirectBrInst>(block.getTerminator()))
      jumps.push_back(jump);
    ir::BlockAddress *address = ir::BlockAddress::lookup(&block);
    if (!address)
      continue;
    // From 1, since no label is null.
    ir::ConstantInt *number = ir::ConstantInt::get(numberType, numbers.size() + 1);
    numbers[&block] = number;
    address->replaceAllUsesWith(ir::ConstantExpr::getIntToPtr(number, address->getType()));
    address->destroyConstant();
  }
  for (ir::IndirectBrInst *jump : jumps)
    ReplaceBySwitch(*jump, numbers, numberType);
}

} // namespace jlm::frontend
