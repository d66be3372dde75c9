#include "tools/driver/Files.hpp"
#include "tools/jlm-opt/CheckPasses.hpp"
#include "tools/jlm-opt/CheckRules.hpp"
#include "tools/jlm-opt/Inputs.hpp"
#include "tools/jlm-opt/Interpret.hpp"
#include "tools/jlm-opt/Miscompile.hpp"
#include "tools/jlm-opt/Prove.hpp"
#include "tools/jlm-opt/Remarks.hpp"
#include "tools/jlm-opt/Reports.hpp"
#include "tools/jlm-opt/Reproducer.hpp"
#include "tools/jlm-opt/Run.hpp"
#include "tools/jlm-opt/Shortage.hpp"

#include <fmt/core.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/Process.h>

#include <csignal>

namespace jlm::tool {
namespace {

using driver::UserError;

/// The status for a fault of ours.
constexpr int InternalErrorStatus = 2;

std::string Lower(const CommandLine &line, Run &run, const ::llvm::Module &module) {
  run.Export();
  run.progress().SetActivity("writing");
  return line.writesNothing ? "" : driver::Serialized(module, line.writesBitcode);
}

void Optimize(const CommandLine &line, std::unique_ptr<Run> prepared) {
  // The graph refers to the module, so after an error it must go first.
  auto context = std::make_unique<::llvm::LLVMContext>();
  std::unique_ptr<::llvm::Module> module;
  std::unique_ptr<Run> run = std::move(prepared);

  if (line.writesBitcode && line.output == "-" && ::llvm::outs().is_displayed())
    throw UserError("bitcode would garble the terminal; use -S, or -o with a file");
  const bool isTyped =
      ::llvm::is_contained(line.inputs, "-") && ::llvm::sys::Process::StandardInIsUserInput();
  // The progress line has a thread of its own, which a copy of this process would lack.
  if (!isTyped && !line.checksPasses)
    run->ShowProgress();

  run->progress().SetActivity("reading");
  driver::Input input = ReadInputs(line, run->registry(), *context);
  if (line.runs || line.checksPasses)
    PrepareToRun(line, input);
  module = std::move(input.module);
  if (input.graph)
    run->SetGraph(std::move(*input.graph));
  if (line.checksPasses)
    CheckPasses(line, *run, *module);

  RemarkListener remarks(line.remarks, *context);
  std::optional<transforms::check::RewriteProver> prover;
  if (line.provesRewrites)
    prover.emplace();
  run->Optimize(*module);
  remarks.Finish();
  if (prover) {
    run->progress().Finish();
    ReportOnRewrites(line, *prover);
  }
  if (line.runs) {
    run->Report();
    RunAndExit(line, run->graph());
  }
  const std::string result = line.dump ? run->Dump() : Lower(line, *run, *module);
  run->Report();
  if (!line.writesNothing)
    driver::WriteFile(line.output, result);
  else if (line.output != "-")
    Warn(line, "-o has no effect with --disable-output");

  // The process ends here, so taking all this apart would only cost time.
  ::llvm::BuryPointer(std::move(run));
  ::llvm::BuryPointer(std::move(module));
  ::llvm::BuryPointer(std::move(context));
}

void Obey(const CommandLine &line) {
  auto run = std::make_unique<Run>(line);
  if (line.listsPasses || line.listsRules)
    driver::WriteFile("-", (line.listsPasses ? PassList(run->registry()) : "") +
                               (line.listsRules ? RuleList(run->registry()) : ""));
  else if (line.printsPipeline)
    driver::WriteFile("-", ToText(run->pipeline()) + "\n");
  else if (line.checksRules)
    ReportOnRules(line, run->registry());
  else if (line.provesFunctions)
    ProveFunctions(line, run->registry());
  else
    Optimize(line, std::move(run));
}

/// The arguments as a shell would need them.
std::string Quoted(const auto &arguments) {
  std::string text;
  for (const std::string_view argument : arguments) {
    const bool isPlain = !argument.empty() && std::ranges::all_of(argument, [](unsigned char c) {
      return std::isalnum(c) || ::llvm::StringRef("_-+=,./:").contains(static_cast<char>(c));
    });
    text += isPlain ? " " : " '";
    for (const char c : argument)
      text += c == '\'' ? R"('\'')" : std::string(1, c);
    text += isPlain ? "" : "'";
  }
  return text;
}

void OnLackOfMemory(void * /*data*/, const char * /*reason*/, bool /*wantsCrashReport*/) {
  // Whoever is reading bitcode can tell whether that is the true cause.
  if (::llvm::CrashRecoveryContext *reading = ::llvm::CrashRecoveryContext::GetCurrent())
    reading->HandleExit(UserErrorStatus);
  EndForLackOfMemory("jlm-opt");
}

int Fail(const std::exception &error, int status) {
  driver::PrintMessage(fmt::format("jlm-opt: error: {}\n", error.what()));
  return status;
}

int FailInternally(const std::exception &error, const std::optional<CommandLine> &line,
                   std::span<char *const> arguments) {
  std::vector<std::string> shorter;
  try {
    if (line && !line->checksRules && !line->provesFunctions)
      shorter = WriteReproducer(*line);
  } catch (const UserError &cause) {
    return Fail(cause, UserErrorStatus);
  } catch (const std::system_error &) {
    // The first command will do.
    shorter.clear();
  }
  driver::PrintMessage(
      fmt::format("jlm-opt: internal error {}\nNothing was written. This reproduces it; add "
                  "--verify-each to find the first pass at fault:\n {}\n",
                  error.what(), Quoted(arguments)));
  if (!shorter.empty())
    driver::PrintMessage(
        fmt::format("This takes the last step alone, on the graph as it was:\n {}{}\n",
                    Quoted(arguments.first(1)), Quoted(shorter)));
  return InternalErrorStatus;
}

int Main(std::span<char *const> arguments) {
  std::optional<CommandLine> line;
  try {
    ReserveStack();
    if ((line = ParseCommandLine(arguments.subspan(1))))
      Obey(*line);
    return 0;
  } catch (const UserError &error) {
    return Fail(error, UserErrorStatus);
  } catch (const std::system_error &error) {
    return Fail(error, UserErrorStatus);
  } catch (const std::bad_alloc &) {
    EndForLackOfMemory("jlm-opt");
  } catch (const Miscompile &error) {
    return Fail(error, InternalErrorStatus);
  } catch (const std::exception &error) {
    return FailInternally(error, line, arguments);
  }
}

} // namespace
} // namespace jlm::tool

int main(int argc, char **argv) {
  jlm::tool::OccupyClosedStreams();
  llvm::install_bad_alloc_error_handler(jlm::tool::OnLackOfMemory);
  const llvm::InitLLVM crashReports(argc, argv);
  // LLVM would take these for crashes. A write that fails says more.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::setBugReportMsg("jlm-opt: internal error. Nothing was written. The arguments below "
                        "reproduce it; add --verify-each to find the first pass at fault.\n");
  const int status = jlm::tool::Main({argv, static_cast<size_t>(argc)});
  // A warning of LLVM's that could not be printed would be fatal now.
  llvm::errs().clear_error();
  return status;
}
