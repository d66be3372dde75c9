#include "llvm-backend/Labels.hpp"

#include "jlm/llvm/ir/Labels.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

namespace jlm::backend {
namespace {

/// The variables that stand for the labels of one function, with their numbers.
using Labels = std::vector<std::pair<ir::GlobalVariable *, ir::ConstantInt *>>;

ir::BasicBlock *TargetOf(ir::SwitchInst &choice, ir::ConstantInt *number) {
  return choice.findCaseValue(number)->getCaseSuccessor();
}

/// The switches on a label's number. None, unless they are its only users and all agree.
std::vector<ir::SwitchInst *> SwitchesOn(ir::Function &numbering, const Labels &labels) {
  std::vector<ir::SwitchInst *> switches;
  for (ir::User *call : numbering.users()) {
    for (ir::User *user : call->users())
      switches.push_back(dyn_cast<ir::SwitchInst>(user));
  }
  const auto agrees = [&](ir::SwitchInst *choice) {
    return choice && ir::all_of(labels, [&](const auto &label) {
             return TargetOf(*choice, label.second) == TargetOf(*switches[0], label.second);
           });
  };
  return ir::all_of(switches, agrees) ? switches : std::vector<ir::SwitchInst *>();
}

void ReplaceByJump(ir::SwitchInst &choice) {
  ir::Value *address = cast<ir::CallInst>(choice.getCondition())->getArgOperand(0);
  auto *jump = ir::IndirectBrInst::Create(address, choice.getNumSuccessors(), choice.getIterator());
  // The code generator copies the jump to its predecessors only if all its targets are labels.
  ir::SmallPtrSet<ir::BasicBlock *, 16> seen;
  for (ir::BasicBlock *target : successors(&choice)) {
    if (target->hasAddressTaken() && seen.insert(target).second)
      jump->addDestination(target);
    else
      target->removePredecessor(choice.getParent(), /*KeepOneInputPHIs=*/true);
  }
  jump->setDebugLoc(choice.getDebugLoc());
  choice.eraseFromParent();
}

void Restore(ir::Function *numbering, const Labels &labels) {
  const auto switches =
      numbering ? SwitchesOn(*numbering, labels) : std::vector<ir::SwitchInst *>();
  for (const auto &[variable, number] : labels) {
    ir::Constant *address = switches.empty()
                                ? ir::ConstantExpr::getIntToPtr(number, variable->getType())
                                : ir::BlockAddress::get(TargetOf(*switches[0], number));
    variable->replaceAllUsesWith(address);
    variable->eraseFromParent();
  }
  for (ir::SwitchInst *choice : switches)
    ReplaceByJump(*choice);
  if (!numbering)
    return;
  for (ir::User *user : ir::make_early_inc_range(numbering->users())) {
    auto *call = cast<ir::CallInst>(user);
    if (!call->use_empty()) {
      auto *number =
          new ir::PtrToIntInst(call->getArgOperand(0), call->getType(), "", call->getIterator());
      number->setDebugLoc(call->getDebugLoc());
      call->replaceAllUsesWith(number);
    }
    call->eraseFromParent();
  }
  numbering->eraseFromParent();
}

} // namespace

void RestoreLabels(ir::Module &module) {
  ir::MapVector<std::string, Labels, std::map<std::string, unsigned>> byNumbering;
  for (ir::GlobalValue &global : module.global_values()) {
    if (!global.getName().starts_with(LabelNumberingPrefix) || !global.isDeclaration())
      continue;
    const auto [numbering, number] = global.getName().split('#');
    Labels &labels = byNumbering[numbering.str()];
    if (auto *variable = dyn_cast<ir::GlobalVariable>(&global))
      labels.emplace_back(
          variable, ir::ConstantInt::get(ir::Type::getInt64Ty(module.getContext()), number, 10));
  }
  for (const auto &[name, labels] : byNumbering)
    Restore(module.getFunction(name), labels);
}

} // namespace jlm::backend
