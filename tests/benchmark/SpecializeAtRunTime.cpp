// Times run-time specialization against LLVM's -O3 on the same function with the same constant.
// Both go from bitcode in memory to optimized IR, so neither counts the code generator.
//
//   jlm-specialize-at-run-time FILE FUNCTION
//
// The function has the type `void (ptr, ptr, i32, i32)`, and its last parameter is bound.

#include "rvsdg/Traversal.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/Program.hpp"
#include "tools/driver/Specializer.hpp"
#include "tools/driver/jit/Host.hpp"

#include <fmt/format.h>
#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>

namespace {

using namespace jlm;
using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int NumRounds = 40;
constexpr size_t BoundParameter = 3;

size_t NumNodesOf(const driver::jit::Excerpt &excerpt) {
  const driver::jit::LoadedModule loaded(excerpt.bitcode);
  driver::Program program(*loaded.module);
  size_t count = 0;
  for (const jlm::llvm::Symbol *function : program.graph().functions())
    ForEachNode(function->definition->body(), [&](const rvsdg::Node &) { ++count; });
  return count;
}

Milliseconds TimeOfLlvm(const driver::jit::Excerpt &excerpt, int value,
                        LLVMTargetMachineRef machine) {
  const auto start = Clock::now();
  const driver::jit::LoadedModule loaded(excerpt.bitcode);
  auto *module = reinterpret_cast<LLVMModuleRef>(loaded.module.get());
  LLVMValueRef parameter =
      LLVMGetParam(LLVMGetNamedFunction(module, excerpt.EntryName), BoundParameter);
  LLVMReplaceAllUsesWith(parameter, LLVMConstInt(LLVMTypeOf(parameter), value, 0));

  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
  if (LLVMErrorRef error = LLVMRunPasses(module, "default<O3>", machine, options))
    throw std::runtime_error(LLVMGetErrorMessage(error));
  LLVMDisposePassBuilderOptions(options);
  return Clock::now() - start;
}

LLVMTargetMachineRef MachineForHost() {
  const char *triple = LLVMGetDefaultTargetTriple();
  LLVMTargetRef target = nullptr;
  if (char *message = nullptr; LLVMGetTargetFromTriple(triple, &target, &message))
    throw std::runtime_error(message);
  return LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelDefault, LLVMRelocPIC,
                                 LLVMCodeModelSmall);
}

} // namespace

int main(int argc, char **argv) try {
  if (argc != 3)
    throw std::runtime_error("usage: jlm-specialize-at-run-time FILE FUNCTION");
  driver::Program program = driver::Program::Read(argv[1], {.promotesLocals = false});
  driver::Specializer specializer(program.Lower(), {.maxCached = 0});
  // LLVM too starts from the function as the specializer has prepared it, once for all values.
  const auto excerpt = driver::jit::Host(program.Lower(), transforms::Level::O3).ExcerptOf(argv[2]);
  LLVMTargetMachineRef machine = MachineForHost();

  Milliseconds ours = std::chrono::hours(1);
  Milliseconds theirs = ours;
  Milliseconds codeGenerator = ours;
  for (int round = 0; round < NumRounds; ++round) {
    constexpr int Value = 7;
    const driver::SpecializerStatistics before = specializer.statistics();
    specializer.Get<void(void *, void *, int, int)>(
        argv[2], driver::Bindings().Argument(BoundParameter, Value));
    const driver::SpecializerStatistics after = specializer.statistics();
    ours = std::min<Milliseconds>(ours, after.optimizing - before.optimizing);
    codeGenerator =
        std::min<Milliseconds>(codeGenerator, after.generatingCode - before.generatingCode);
    theirs = std::min(theirs, TimeOfLlvm(excerpt, Value, machine));
  }
  fmt::print(
      "{}: {} nodes, ours {:.2f} ms, LLVM's -O3 {:.2f} ms, ratio {:.2f} (target: 0.5); the code "
      "generator then takes {:.2f} ms\n",
      argv[2], NumNodesOf(excerpt), ours.count(), theirs.count(), ours / theirs,
      codeGenerator.count());
} catch (const std::exception &error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
