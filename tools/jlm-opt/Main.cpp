#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/LoadPlugin.hpp"
#include "tools/jlm-opt/CommandLine.hpp"
#include "tools/jlm-opt/Inspection.hpp"
#include "tools/jlm-opt/Reports.hpp"

#include <fmt/core.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>

#include <set>

namespace jlm::tool {
namespace {

using driver::UserError;
using transforms::Level;
using transforms::Registry;

/// The status for a fault in the input or the command line, and for one of ours.
constexpr int UserErrorStatus = 1;
constexpr int InternalErrorStatus = 2;

transforms::Pipeline ChoosePipeline(const CommandLine &line, const Registry &registry) {
  const std::map<std::string, Level> levels{{"", Level::O0},  {"0", Level::O0}, {"1", Level::O1},
                                            {"2", Level::O2}, {"3", Level::O3}, {"s", Level::Os}};
  transforms::Pipeline pipeline = registry.PipelineFor(levels.at(line.level));
  const transforms::Pass &printer = driver::Inspector::TreePrinter;
  // Looking at the graph does not change which passes run.
  if (line.level.empty() &&
      std::ranges::all_of(line.passes, [&](const auto &name) { return name == printer.name; }))
    pipeline.push_back(&registry.PassNamed("normalize"));
  try {
    for (const std::string &name : line.disabled)
      registry.CheckPassOrRuleName(name);
    for (const std::string &name : line.passes)
      pipeline.push_back(name == printer.name ? &printer : &registry.PassNamed(name));
  } catch (const rvsdg::Error &error) {
    throw UserError(error.what());
  }
  return pipeline;
}

void SetSwitches(rvsdg::ChangeLog &log, const CommandLine &line) {
  for (const std::string &name : line.disabled)
    log[name].Disable();
  if (line.bisectLimit)
    log.SetLimit(*line.bisectLimit, [&log](const transforms::Counter &last) {
      fmt::print(stderr, "bisect: change {} is {} in {}\n", log.NumChanges(), last.name(),
                 log.function());
    });
}

void ReportSkipped(const std::vector<frontend::SkippedFunction> &skipped, const CommandLine &line) {
  for (const auto &[name, reason] : skipped) {
    const std::string message =
        fmt::format("{}: function {} cannot go through the graph: {}",
                    driver::DisplayName(line.input, "stdin"), rvsdg::QuoteName(name), reason);
    if (line.isStrict)
      throw UserError(message);
    fmt::print(stderr, "jlm-opt: warning: {}; it is left unchanged\n", message);
  }
}

std::string Lower(driver::Optimizer &optimizer, const ::llvm::Module &module, bool asBitcode) {
  optimizer.Export();
  std::string contents;
  ::llvm::raw_string_ostream stream(contents);
  if (asBitcode)
    WriteBitcodeToFile(module, stream);
  else
    module.print(stream, nullptr);
  return contents;
}

/// A pass may run several times, but says each thing about a place once.
transforms::RemarkHandler RemarkPrinter() {
  return [said = std::set<std::string>()](const transforms::Remark &remark) mutable {
    const std::string line =
        fmt::format("{}{}remark: in {}: {} [{}]\n", remark.place, remark.place.empty() ? "" : ": ",
                    rvsdg::QuoteName(remark.function), remark.text, remark.pass);
    if (remark.place.empty() || said.insert(line).second)
      fmt::print(stderr, "{}", line);
  };
}

void Optimize(const CommandLine &line, const Registry &registry) {
  transforms::Pipeline pipeline = ChoosePipeline(line, registry);
  driver::InspectOptions inspection = ChooseInspection(line, registry, pipeline);
  if (line.writesBitcode && line.output == "-" && ::llvm::outs().is_displayed())
    throw UserError("bitcode would garble the terminal; use -S, or -o with a file");

  auto context = std::make_unique<::llvm::LLVMContext>();
  std::unique_ptr<::llvm::Module> module = driver::ReadModule(line.input, *context);
  auto optimizer = std::make_unique<driver::Optimizer>(
      *module, std::move(pipeline),
      transforms::RunOptions{line.verifyEach, line.shuffleSeed,
                             line.printsRemarks ? RemarkPrinter() : transforms::RemarkHandler(),
                             &registry});
  SetSwitches(optimizer->log(), line);
  driver::Inspector inspector(*module, *optimizer, std::move(inspection));
  ReportSkipped(optimizer->Import(), line);
  inspector.Start();
  optimizer->RunPasses();
  const std::string result =
      line.dump ? inspector.Dump() : Lower(*optimizer, *module, line.writesBitcode);
  if (line.dump)
    AdviseOnDump(line, inspector.selection(), optimizer->graph(), result.size());
  if (!line.statisticsFolder.empty())
    WriteReport(line, "statistics", Statistics(*optimizer) + Times(*optimizer));
  driver::WriteFile(line.output, result);

  if (line.printsStatistics)
    fmt::print(stderr, "{}", Statistics(*optimizer));
  if (line.printsTimes)
    fmt::print(stderr, "{}", Times(*optimizer));
  // The process ends here, so taking all this apart would only cost time.
  ::llvm::BuryPointer(std::move(optimizer));
  ::llvm::BuryPointer(std::move(module));
  ::llvm::BuryPointer(std::move(context));
}

void Obey(const CommandLine &line) {
  Registry registry;
  for (const std::string &plugin : line.plugins)
    driver::LoadPlugin(plugin, registry);
  if (line.listsPasses || line.listsRules)
    driver::WriteFile("-", (line.listsPasses ? PassList(registry) : "") +
                               (line.listsRules ? RuleList(registry) : ""));
  else
    Optimize(line, registry);
}

/// The arguments as a shell would need them.
std::string Quoted(std::span<char *const> arguments) {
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

int Main(std::span<char *const> arguments) {
  try {
    if (const std::optional<CommandLine> line = ParseCommandLine(arguments.subspan(1)))
      Obey(*line);
    return 0;
  } catch (const UserError &error) {
    fmt::print(stderr, "jlm-opt: error: {}\n", error.what());
    return UserErrorStatus;
  } catch (const std::exception &error) {
    fmt::print(stderr,
               "jlm-opt: internal error {}\nNothing was written. This reproduces it; add "
               "--verify-each to find "
               "the first pass at fault:\n {}\n",
               error.what(), Quoted(arguments));
    return InternalErrorStatus;
  }
}

} // namespace
} // namespace jlm::tool

int main(int argc, char **argv) {
  const llvm::InitLLVM crashReports(argc, argv);
  llvm::setBugReportMsg("jlm-opt: internal error. Nothing was written. The arguments below "
                        "reproduce it; add --verify-each to find the first pass at fault.\n");
  // `ReadModule` checks debug info itself. LLVM's readers would abort on a broken module.
  const std::array readerOptions{"jlm-opt", "-disable-auto-upgrade-debug-info"};
  llvm::cl::ParseCommandLineOptions(readerOptions.size(), readerOptions.data());
  return jlm::tool::Main({argv, static_cast<size_t>(argc)});
}
