#include "llvm-frontend/Labels.hpp"

#include "jlm/llvm/ir/Labels.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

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

} // namespace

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
