// Counts what LLVM's alias analyses say of each load and store in one function, in the form of
// `jlm-opt --eval-aliases`. The analyses are those of `opt -passes='require<globals-aa>,
// function(aa-eval)'`, whose totals also hold pairs of pointers and pairs of stores.

#include <fmt/core.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/GlobalsModRef.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/SourceMgr.h>

#include <map>

namespace {

using Counts = std::map<llvm::AliasResult::Kind, uint64_t>;

void Count(llvm::Function &function, llvm::AAResults &aliases, Counts &counts) {
  std::vector<llvm::MemoryLocation> loads;
  std::vector<llvm::MemoryLocation> stores;
  for (const llvm::Instruction &instruction : llvm::instructions(function)) {
    if (const auto *load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
      loads.push_back(llvm::MemoryLocation::get(load));
    else if (const auto *store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
      stores.push_back(llvm::MemoryLocation::get(store));
  }
  for (const llvm::MemoryLocation &load : loads) {
    for (const llvm::MemoryLocation &store : stores)
      ++counts[aliases.alias(load, store)];
  }
}

} // namespace

int main(int argc, char **argv) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic error;
  const auto module = llvm::parseIRFile(argc > 1 ? argv[1] : "-", error, context);
  if (!module) {
    error.print(argv[0], llvm::errs());
    return 1;
  }
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder;
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  modules.getResult<llvm::GlobalsAA>(*module);

  Counts counts;
  for (llvm::Function &function : *module) {
    if (!function.isDeclaration())
      Count(function, functions.getResult<llvm::AAManager>(function), counts);
  }
  using enum llvm::AliasResult::Kind;
  fmt::print("{} no-alias\n{} may-alias\n{} must-alias\n", counts[NoAlias],
             counts[MayAlias] + counts[PartialAlias], counts[MustAlias]);
}
