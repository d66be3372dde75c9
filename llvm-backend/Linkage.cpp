#include "llvm-backend/Linkage.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace jlm::backend {
namespace {

bool IsNamedOutside(const ir::Value &value, const ir::Comdat &comdat) {
  return ir::any_of(value.users(), [&](const ir::User *user) {
    const auto *instruction = dyn_cast<ir::Instruction>(user);
    const auto *holder = instruction ? instruction->getFunction() : dyn_cast<ir::GlobalValue>(user);
    if (!holder)
      return IsNamedOutside(*user, comdat);
    // The code generator puts each entry of a list such as `llvm.global_ctors` where it belongs.
    return holder->getComdat() != &comdat && !holder->hasAppendingLinkage();
  });
}

bool MayBeDiscarded(const ir::GlobalObject &object) {
  const ir::Comdat *comdat = object.getComdat();
  return comdat && comdat->getSelectionKind() != ir::Comdat::NoDeduplicate &&
         comdat->getName() != object.getName();
}

bool IsCallee(const ir::Use &use) {
  const auto *call = dyn_cast<ir::CallBase>(use.getUser());
  return call && call->isCallee(&use) && !call->getFunction()->hasAvailableExternallyLinkage();
}

} // namespace

void ReleaseLocalsFromComdats(ir::Module &module) {
  // One that leaves may name others.
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (ir::GlobalObject &object : module.global_objects()) {
      if (object.hasLocalLinkage() && MayBeDiscarded(object) &&
          IsNamedOutside(object, *object.getComdat())) {
        object.setComdat(nullptr);
        hasChanged = true;
      }
    }
  }
}

void KeepCallsAcrossTargets(ir::Function &function) {
  for (ir::Instruction &instruction : ir::instructions(function)) {
    auto *call = dyn_cast<ir::CallBase>(&instruction);
    const ir::Function *callee = call ? call->getCalledFunction() : nullptr;
    if (callee && call->hasFnAttr(ir::Attribute::AlwaysInline) &&
        callee->getFnAttribute("target-features") != function.getFnAttribute("target-features")) {
      call->removeFnAttr(ir::Attribute::AlwaysInline);
      call->setIsNoInline();
    }
  }
}

void UseFastCalls(ir::Function &function) {
  const auto isPlainCall = [&](const ir::Use &use) {
    const auto *call = dyn_cast<ir::CallBase>(use.getUser());
    return call && call->isCallee(&use) && call->getFunctionType() == function.getFunctionType() &&
           call->getCallingConv() == ir::CallingConv::C && !call->isMustTailCall();
  };
  const ir::AttributeList attributes = function.getAttributes();
  if (!function.hasLocalLinkage() || function.getCallingConv() != ir::CallingConv::C ||
      function.isVarArg() || function.isPresplitCoroutine() ||
      attributes.hasFnAttr(ir::Attribute::Naked) ||
      attributes.hasAttrSomewhere(ir::Attribute::InAlloca) ||
      attributes.hasAttrSomewhere(ir::Attribute::Preallocated) ||
      !ir::all_of(function.uses(), isPlainCall) ||
      ir::any_of(function,
                 [](const ir::BasicBlock &block) { return block.getTerminatingMustTailCall(); }))
    return;
  function.setCallingConv(ir::CallingConv::Fast);
  for (ir::User *call : function.users())
    cast<ir::CallBase>(call)->setCallingConv(ir::CallingConv::Fast);
}

void CopyUninlinedDefinitions(ir::Module &module) {
  ir::DenseMap<ir::Function *, ir::Function *> copies;
  // A copy may call another such function.
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (ir::Function &function : module) {
      if (!function.hasAvailableExternallyLinkage() ||
          !function.hasFnAttribute(ir::Attribute::AlwaysInline) ||
          ir::none_of(function.uses(), IsCallee))
        continue;
      if (!copies.contains(&function)) {
        ir::ValueToValueMapTy values;
        ir::Function *copy = copies[&function] = ir::CloneFunction(&function, values);
        copy->setDLLStorageClass(ir::GlobalValue::DefaultStorageClass);
        copy->setLinkage(ir::GlobalValue::InternalLinkage);
      }
      function.replaceUsesWithIf(copies.lookup(&function), IsCallee);
      hasChanged = true;
    }
  }
}

} // namespace jlm::backend
