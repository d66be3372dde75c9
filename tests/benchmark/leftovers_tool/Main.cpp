// jlm-llvm-leftovers FILE [PASS...]
//
// Runs LLVM's passes on a module, as `opt` would, and prints JSON: the instructions by opcode
// before and after, and each change that a pass made.

#include "tests/benchmark/leftovers_tool/Changes.hpp"

#include <llvm/IRReader/IRReader.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

#include <map>

namespace {

using namespace leftovers;

/// Names values by the numbers that llvm-dis gives them, which the passes would shift.
void NameValues(llvm::Function &function) {
  unsigned number = 0;
  const auto name = [&](llvm::Value &value) {
    if (!value.hasName() && !value.getType()->isVoidTy())
      value.setName(llvm::Twine(number++));
  };
  llvm::for_each(function.args(), name);
  for (llvm::BasicBlock &block : function) {
    name(block);
    llvm::for_each(block, name);
  }
}

/// The passes ask it for costs.
std::unique_ptr<llvm::TargetMachine> MachineFor(const llvm::Triple &triple) {
  llvm::InitializeNativeTarget();
  std::string error;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
  return std::unique_ptr<llvm::TargetMachine>(
      target ? target->createTargetMachine(triple, "", "", {}, std::nullopt) : nullptr);
}

llvm::json::Object CountOpcodes(const Snapshot &snapshot) {
  std::map<std::string, int> counts;
  for (const Snapshot::Function &function : snapshot.functions) {
    for (const Node *node : function.instructions)
      ++counts[llvm::Instruction::getOpcodeName(node->opcode)];
  }
  llvm::json::Object object;
  for (const auto &[opcode, count] : counts)
    object[opcode] = count;
  return object;
}

llvm::json::Object ToJson(llvm::StringRef pass, const Change &change) {
  return llvm::json::Object{
      {"step", pass},          {"function", change.function}, {"shape", change.shape},
      {"saved", change.saved}, {"before", change.before},     {"after", change.after}};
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
  llvm::for_each(*module, NameValues);

  const auto machine = MachineFor(module->getTargetTriple());
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(machine.get());
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  auto before = std::make_unique<Snapshot>(*module);
  llvm::json::Object report{{"before", CountOpcodes(*before)}};
  llvm::json::Array changes;
  const llvm::ExitOnError check(std::string(argv[0]) + ": ");
  for (int index = 2; index < argc; ++index) {
    llvm::ModulePassManager pass;
    check(builder.parsePassPipeline(pass, argv[index]));
    pass.run(*module, modules);
    auto after = std::make_unique<Snapshot>(*module);
    for (const Change &change : FindChanges(*before, *after))
      changes.push_back(ToJson(argv[index], change));
    before = std::move(after);
  }
  report["after"] = CountOpcodes(*before);
  report["changes"] = std::move(changes);
  llvm::outs() << llvm::json::Value(std::move(report)) << "\n";
}
