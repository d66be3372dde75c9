#include "tools/jlm-opt/Interpret.hpp"

#include "tools/driver/Files.hpp"
#include "tools/driver/inspect/FactChecks.hpp"
#include "tools/driver/inspect/MarkChecks.hpp"
#include "tools/jlm-opt/Reports.hpp"

#include <fmt/format.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/DynamicLibrary.h>
#include <llvm/Support/Signals.h>

#include <csignal>

namespace jlm::tool {
namespace {

/// As `env` and `timeout` tell their own failure from that of their command.
constexpr int StoppedStatus = 125;
/// What a shell reports for a program that has aborted.
constexpr int AbortedStatus = 128 + SIGABRT;

} // namespace

void PrepareToRun(const CommandLine &line, const driver::Input &input) {
  const ::llvm::GlobalValue *main = input.module->getNamedValue("main");
  const llvm::Symbol *symbol = input.graph ? input.graph->graph->FindSymbol("main") : nullptr;
  if (!(symbol && symbol->lambda()) &&
      (!main || main->isDeclaration() || !main->getValueType()->isFunctionTy()))
    throw driver::UserError(NameOfInputs(line) + ": there is no function @main to run");
  for (const std::string &library : line.libraries) {
    if (std::string error;
        ::llvm::sys::DynamicLibrary::LoadLibraryPermanently(library.c_str(), &error))
      throw driver::UserError(fmt::format("cannot load the library {}: {}", library, error));
  }
}

llvm::InterpreterOptions InterpreterOptionsOf(const CommandLine &line) {
  constexpr uint64_t Mebibyte = 1U << 20U;
  llvm::InterpreterOptions options;
  options.maxSteps = line.maxSteps.value_or(options.maxSteps);
  options.maxDepth = line.maxDepth.value_or(options.maxDepth);
  if (line.maxMebibytes)
    options.maxBytes = ::llvm::SaturatingMultiply(*line.maxMebibytes, Mebibyte);
  options.isPedantic = line.isPedantic;
  if (line.checksFacts)
    options.claimAbout = [](rvsdg::Output &value) {
      return value.HasUsers() ? driver::FactsAbout(value) : std::nullopt;
    };
  return options;
}

std::vector<std::string> ArgumentsOf(const CommandLine &line) {
  std::vector<std::string> arguments{line.inputs[0]};
  arguments.insert(arguments.end(), line.programArguments.begin(), line.programArguments.end());
  return arguments;
}

void RunAndExit(const CommandLine &line, llvm::Module &graph) {
  // A crash in native code is the program's, and no internal error.
  ::llvm::sys::unregisterHandlers();
  // The program may catch `std::bad_alloc`.
  std::set_new_handler(nullptr);
  llvm::InterpreterOptions options = InterpreterOptionsOf(line);
  // These add nodes, which only a graph that goes nowhere else may get.
  if (line.checksFacts) {
    options.claimAbout =
        std::bind_front(&driver::FactChecks::ClaimAbout, driver::FactChecks(graph));
    options.checkAccess = driver::MarkChecks();
  }
  std::optional<llvm::Interpreter> interpreter;
  try {
    std::_Exit(interpreter.emplace(graph, options).RunMain(ArgumentsOf(line)));
  } catch (const llvm::Stop &stop) {
    std::fflush(nullptr);
    driver::PrintMessage(fmt::format("jlm-opt: error: {}: {}\n", NameOfInputs(line), stop.what()));
    std::_Exit(stop.reason() == llvm::Stop::Reason::Aborted ? AbortedStatus : StoppedStatus);
  } catch (const std::bad_alloc &) {
    std::fflush(nullptr);
    driver::PrintMessage("jlm-opt: error: out of memory\n");
    std::_Exit(StoppedStatus);
  }
}

} // namespace jlm::tool
