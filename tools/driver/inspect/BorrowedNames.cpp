#include "tools/driver/inspect/BorrowedNames.hpp"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueSymbolTable.h>

namespace jlm::driver {
namespace {

using namespace ::llvm;

bool HasNamedValues(const Function &function) {
  const ValueSymbolTable *names = function.getValueSymbolTable();
  return names && !names->empty();
}

void Name(Value *value, const DILocalVariable &variable) {
  if (isa_and_nonnull<Instruction, Argument>(value) && !value->hasName())
    value->setName(variable.getName());
}

void NameAfter(const DbgVariableRecord &record) {
  if (record.isKillLocation() || record.hasArgList())
    return;
  Value *value = record.getVariableLocationOp(0);
  // Clang describes a parameter by the alloca that it is stored to.
  if (isa_and_nonnull<AllocaInst>(value) && record.getVariable()->isParameter()) {
    for (User *user : value->users()) {
      if (auto *store = dyn_cast<StoreInst>(user); store && isa<Argument>(store->getValueOperand()))
        Name(store->getValueOperand(), *record.getVariable());
    }
    if (!value->hasName())
      value->setName(record.getVariable()->getName() + ".addr");
  }
  Name(value, *record.getVariable());
}

} // namespace

BorrowedNames::BorrowedNames(::llvm::Module &module)
    : module_(module), hasOwnNames_(any_of(module, HasNamedValues)) {
  if (hasOwnNames_)
    return;
  // Clang has told its context to drop them.
  module.getContext().setDiscardValueNames(false);
  for (Function &function : module) {
    for (const Instruction &instruction : instructions(function))
      for_each(filterDbgVars(instruction.getDbgRecordRange()), NameAfter);
  }
}

BorrowedNames::~BorrowedNames() {
  if (hasOwnNames_)
    return;
  for (Function &function : module_) {
    for (Argument &parameter : function.args())
      parameter.setName("");
    for (Instruction &instruction : instructions(function))
      instruction.setName("");
  }
  module_.getContext().setDiscardValueNames(true);
}

} // namespace jlm::driver
