#include "tools/driver/jit/Host.hpp"

#include "jlm/llvm/ir/Attributes.hpp"
#include "rvsdg/TextDump.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/Nesting.hpp"
#include "tools/driver/Optimizer.hpp"
#include "tools/driver/Program.hpp"
#include "tools/driver/jit/Preparation.hpp"
#include "transforms/manager/PassTable.hpp"
#include "transforms/specialize/Clone.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

namespace jlm::driver::jit {
namespace {

using Linkage = ir::GlobalValue::LinkageTypes;
using rvsdg::Error;

/// An address may be compared, or outlive the specialization that has handed it out.
bool MustBeShared(const ir::GlobalObject &global) {
  const auto *function = ir::dyn_cast<ir::Function>(&global);
  return !function || function->hasAddressTaken();
}

} // namespace

LoadedModule::LoadedModule(std::string_view bitcode)
    : context(std::make_unique<ir::LLVMContext>()) {
  context->setDiscardValueNames(true);
  module = ir::cantFail(ir::parseBitcodeFile(ir::MemoryBufferRef(bitcode, "jlm"), *context));
}

LoadedModule::~LoadedModule() = default;

Host::Host(const ir::Module &module, transforms::Level level) : level_(level) {
  CheckNesting(module, module.getModuleIdentifier());
  std::string report;
  if (ir::raw_string_ostream stream(report); ir::verifyModule(module, &stream))
    throw Error("expected a valid module, but LLVM's verifier says: " + report);
  const LoadedModule copy(Serialized(module, /*asBitcode=*/true));
  CheckTarget(*copy.module);
  const auto constructors = FunctionsIn(*copy.module, "llvm.global_ctors");
  const auto destructors = FunctionsIn(*copy.module, "llvm.global_dtors");
  RemoveListsAndAliases(*copy.module);

  for (ir::GlobalObject &global : copy.module->global_objects()) {
    if (global.isDeclarationForLinker() || ir::isa<ir::GlobalIFunc>(global)) {
      SetLinkage(global, global.getLinkage());
    } else if (MustBeShared(global) || ir::is_contained(constructors, &global) ||
               ir::is_contained(destructors, &global)) {
      // The linker would not see a private name, nor a missing one.
      if (global.hasPrivateLinkage() || !global.hasName())
        global.setName("jlm.shared." + global.getName());
      SetLinkage(global, Linkage::ExternalLinkage);
      shared_.insert(global.getName().str());
    } else {
      SetLinkage(global, Linkage::InternalLinkage);
    }
  }
  for (const ir::GlobalObject *constructor : constructors)
    constructors_.push_back(constructor->getName().str());
  for (const ir::GlobalObject *destructor : ir::reverse(destructors))
    destructors_.push_back(destructor->getName().str());
  bitcode_ = Serialized(*copy.module, /*asBitcode=*/true);
}

Host::~Host() {
  if (!sharedCode_)
    return;
  jit_->RunExitHandlers();
  for (const auto destructor : loadedDestructors_)
    destructor();
}

Excerpt Host::ExcerptOf(std::string_view function) const {
  const LoadedModule loaded(bitcode_);
  for (ir::GlobalObject &global : loaded.module->global_objects()) {
    if (!shared_.contains(std::string_view(global.getName())))
      continue;
    auto *variable = ir::dyn_cast<ir::GlobalVariable>(&global);
    if (variable && !variable->isConstant())
      variable->setInitializer(nullptr);
    else
      global.setLinkage(Linkage::AvailableExternallyLinkage);
  }

  Optimizer optimizer(
      *loaded.module,
      transforms::PipelineBeforeLinking(transforms::Registry::BuiltIn().PipelineFor(level_)), {});
  optimizer.Import();
  const llvm::Symbol *original = optimizer.graph().FindSymbol(function);
  const std::string name = "@" + rvsdg::QuoteName(function);
  if (!original || original->kind != llvm::Symbol::Kind::Function)
    throw Error("the module has no function " + name);
  if (const auto reason = transforms::specialize::WhyNotClonable(*original))
    throw Error("cannot specialize " + name + ": " + std::string(*reason));

  llvm::Symbol &entry =
      transforms::specialize::CloneFunction(optimizer.graph(), *original, "entry");
  entry.isLocal = entry.isDiscardable = false;
  optimizer.graph().Link();
  optimizer.RunPasses();
  optimizer.Export();
  ir::Function &exported = *loaded.module->getFunction(entry.name);
  if (exported.getCallingConv() != ir::CallingConv::C || HasByValueParameter(entry))
    throw Error("cannot specialize " + name +
                ": it takes a struct by value, or is not called as in C");
  exported.setName(Excerpt::EntryName);
  SetLinkage(exported, Linkage::ExternalLinkage);
  return {Serialized(*loaded.module, /*asBitcode=*/true), entry.valueType};
}

bool Host::IsNeededBy(const ir::Module &module) const {
  return ir::any_of(module.global_objects(), [&](const ir::GlobalObject &global) {
    return !global.use_empty() && shared_.contains(std::string_view(global.getName()));
  });
}

std::pair<Jit::Code, void *> Host::Load(ir::Module &module) {
  RefuseThreadLocals(module);
  if (IsNeededBy(module))
    LoadSharedParts();
  const std::string name = std::string(Excerpt::EntryName) + "." + std::to_string(++numLoaded_);
  module.getFunction(Excerpt::EntryName)->setName(name);
  Jit::Code code = jit_->Add(module);
  return {std::move(code), jit_->Find(name)};
}

void Host::LoadSharedParts() {
  const std::scoped_lock lock(sharedMutex_);
  if (sharedCode_)
    return;
  const LoadedModule loaded(bitcode_);
  Program program(*loaded.module);
  program.Run(level_);
  ir::Module &module = program.Lower();
  RefuseThreadLocals(module);
  Jit::Code code = jit_->Add(module);
  // If linking fails, it does so here, with its reasons, and is tried again the next time.
  jit_->Find(
      *ir::find_if(shared_, [&](const std::string &name) { return module.getNamedValue(name); }));
  for (const std::string &constructor : constructors_)
    reinterpret_cast<void (*)()>(jit_->Find(constructor))();
  for (const std::string &destructor : destructors_)
    loadedDestructors_.push_back(reinterpret_cast<void (*)()>(jit_->Find(destructor)));
  sharedCode_ = std::move(code);
}

} // namespace jlm::driver::jit
