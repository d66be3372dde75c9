#include "tools/driver/jit/CompiledModule.hpp"

#include "tools/driver/jit/Preparation.hpp"

#include <llvm/IR/IRBuilder.h>

namespace jlm::driver::jit {
namespace {

constexpr unsigned WordBits = 64;

std::string NameOfEntry(ir::StringRef function) {
  return "jlm.entry." + function.str();
}

bool FitsInWord(const ir::Type *type) {
  return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() ||
         (type->isIntegerTy() && type->getIntegerBitWidth() <= WordBits);
}

bool CanHaveEntry(const ir::Function &function) {
  const ir::Type *result = function.getReturnType();
  return !function.isDeclaration() &&
         ir::all_of(function.getFunctionType()->params(), FitsInWord) &&
         (result->isVoidTy() || FitsInWord(result));
}

void AddEntry(ir::Function &function) {
  ir::IRBuilder<> b(function.getContext());
  ir::Type *word = b.getIntNTy(WordBits);
  const auto bitsOf = [&](const ir::Type *type) {
    return type->isPointerTy() ? word : b.getIntNTy(type->getScalarSizeInBits());
  };
  ir::Function *entry = ir::Function::Create(
      ir::FunctionType::get(word, {b.getPtrTy()}, /*isVarArg=*/false),
      ir::GlobalValue::ExternalLinkage, NameOfEntry(function.getName()), function.getParent());
  b.SetInsertPoint(ir::BasicBlock::Create(function.getContext(), "", entry));

  std::vector<ir::Value *> arguments;
  for (const ir::Argument &parameter : function.args()) {
    ir::Value *bits =
        b.CreateLoad(word, b.CreateConstGEP1_32(word, entry->getArg(0), parameter.getArgNo()));
    arguments.push_back(b.CreateBitOrPointerCast(b.CreateTrunc(bits, bitsOf(parameter.getType())),
                                                 parameter.getType()));
  }
  ir::CallInst *call = b.CreateCall(&function, arguments);
  call->setCallingConv(function.getCallingConv());
  call->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
  b.CreateRet(call->getType()->isVoidTy()
                  ? b.getInt64(0)
                  : b.CreateZExt(b.CreateBitOrPointerCast(call, bitsOf(call->getType())), word));
}

} // namespace

CompiledModule::CompiledModule(ir::Module &module) {
  CheckTarget(module);
  std::vector<std::string> constructors;
  for (const ir::GlobalObject *constructor : FunctionsIn(module, "llvm.global_ctors"))
    constructors.push_back(constructor->getName().str());
  RemoveListsAndAliases(module);
  RefuseThreadLocals(module);

  // Only the entries are seen from outside, so the module's names cannot clash with ours.
  for (ir::GlobalObject &global : module.global_objects())
    SetLinkage(global,
               global.isDeclaration() ? global.getLinkage() : ir::GlobalValue::InternalLinkage);
  for (ir::Function *function : ir::to_vector(ir::make_pointer_range(module))) {
    if (CanHaveEntry(*function))
      AddEntry(*function);
  }
  code_ = jit_->Add(module);
  // The loader would pass the arguments of `main`.
  const std::array<uint64_t, 3> noArguments{};
  for (const std::string &constructor : constructors)
    EntryOf(constructor)(noArguments.data());
}

CompiledModule::Entry CompiledModule::EntryOf(const std::string &function) const {
  return reinterpret_cast<Entry>(jit_->Find(NameOfEntry(function)));
}

} // namespace jlm::driver::jit
