#include "llvm-frontend/Prepare.hpp"
#include "jlm/llvm/ir/Labels.hpp"

#include "rvsdg/Error.hpp"

#include <llvm-c/Error.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/Error.h>

namespace jlm::frontend {
namespace {

using LabelNumbers = ir::DenseMap<const ir::BasicBlock *, ir::ConstantInt *>;

void ReplaceBySwitch(ir::IndirectBrInst &jump, const LabelNumbers &numbers,
                     ir::Function &numbering) {
  ir::LLVMContext &context = jump.getContext();
  auto *elsewhere = ir::BasicBlock::Create(context, "", jump.getFunction());
  new ir::UnreachableInst(context, elsewhere);
  auto *number = ir::CallInst::Create(&numbering, jump.getAddress(), "", jump.getIterator());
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

ir::Function &DeclareNumbering(ir::Function &function) {
  ir::Module &module = *function.getParent();
  auto *type =
      ir::FunctionType::get(ir::Type::getInt64Ty(module.getContext()), function.getType(), false);
  auto &numbering =
      *ir::Function::Create(type, ir::GlobalValue::ExternalLinkage, LabelNumberingPrefix, module);
  numbering.setDoesNotAccessMemory();
  numbering.setDoesNotThrow();
  numbering.setWillReturn();
  numbering.setSpeculatable();
  return numbering;
}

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
    return function.isIntrinsic() && function.getName().starts_with("llvm.coro.");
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

std::optional<std::string> WhyNotConvertible(const ir::Function &function) {
  for (const ir::BasicBlock &block : function) {
    const auto *jump = dyn_cast<ir::CallBrInst>(block.getTerminator());
    if (jump && !jump->isInlineAsm())
      return "it uses an intrinsic that branches";
    // The assembly could jump there through that address, past the code that tells its outcome.
    if (jump && ir::any_of(jump->getIndirectDests(), std::mem_fn(&ir::BasicBlock::hasAddressTaken)))
      return "it takes the address of a label of an asm goto";
    if (block.isEHPad() && !block.isLandingPad())
      return "it uses Windows funclet exceptions";
  }
  return std::nullopt;
}

void NumberLabels(ir::Function &function) {
  const auto isInvolved = [](const ir::BasicBlock &block) {
    return block.hasAddressTaken() || isa<ir::IndirectBrInst>(block.getTerminator());
  };
  if (ir::none_of(function, isInvolved))
    return;
  ir::Function &numbering = DeclareNumbering(function);
  LabelNumbers numbers;
  std::vector<ir::IndirectBrInst *> jumps;
  for (ir::BasicBlock &block : function) {
    if (auto *jump = dyn_cast<ir::IndirectBrInst>(block.getTerminator()))
      jumps.push_back(jump);
    ir::BlockAddress *address = ir::BlockAddress::lookup(&block);
    if (!address)
      continue;
    const size_t number = numbers.size() + 1;
    numbers[&block] = ir::ConstantInt::get(ir::Type::getInt64Ty(block.getContext()), number);
    address->replaceAllUsesWith(new ir::GlobalVariable(
        *function.getParent(), ir::Type::getInt8Ty(block.getContext()), false,
        ir::GlobalValue::ExternalLinkage, nullptr, LabelName(numbering.getName(), number), nullptr,
        ir::GlobalValue::NotThreadLocal, function.getAddressSpace()));
    address->destroyConstant();
  }
  for (ir::IndirectBrInst *jump : jumps)
    ReplaceBySwitch(*jump, numbers, numbering);
}

} // namespace jlm::frontend
