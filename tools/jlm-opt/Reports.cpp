#include "tools/jlm-opt/Reports.hpp"

#include "rvsdg/TextDump.hpp"
#include "tools/driver/Files.hpp"
#include "transforms/manager/Counterparts.hpp"
#include "transforms/manager/PipelineText.hpp"
#include "transforms/provenance/Report.hpp"

#include <fmt/format.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <nlohmann/json.hpp>

namespace jlm::tool {
namespace {

/// Gives `add` the kind, the name and the number of each count.
void ForEachCount(driver::Optimizer &optimizer, const auto &add) {
  for (const auto &[name, summary] : optimizer.registry().RuleSummaries())
    add("rule", name, optimizer.log()[name].count());
  for (const transforms::Pass *pass : optimizer.registry().passes())
    add("pass", pass->name, optimizer.NumChangesBy(*pass));
  add("import", "functions-not-converted", optimizer.NumSkippedFunctions());
}

std::string StemOfInput(const CommandLine &line) {
  const std::string &input = line.inputs[0];
  return input == "-" ? "stdin" : ::llvm::sys::path::stem(input).str();
}

} // namespace

std::string PassList(const transforms::Registry &registry) {
  std::string text;
  for (const transforms::Pass *pass : registry.passes()) {
    text += fmt::format("{:<19} {}", pass->name, pass->summary);
    if (const auto names = LlvmNamesOf(*pass); !names.empty())
      text += fmt::format(" [LLVM: {}]", fmt::join(names, ", "));
    // Scripts take the first word of each line for a pass, so its options stay on its line.
    for (const transforms::OptionSetting &option : pass->options)
      text += fmt::format(" <{}: {}>", ToText(option), option.summary);
    text += '\n';
  }
  return text;
}

std::string RuleList(const transforms::Registry &registry) {
  std::string text;
  for (const auto &[name, summary] : registry.RuleSummaries())
    text += fmt::format("{:<32} {}\n", name, summary);
  return text;
}

std::string Statistics(driver::Optimizer &optimizer) {
  std::string text;
  ForEachCount(optimizer, [&](std::string_view /*kind*/, std::string_view name, size_t count) {
    text += fmt::format("{:>8} {}\n", count, name);
  });
  return text;
}

std::string StatisticsAsJson(driver::Optimizer &optimizer, bool withTimes) {
  nlohmann::json object;
  ForEachCount(optimizer, [&](std::string_view kind, std::string_view name, size_t count) {
    object[fmt::format("{}.{}", kind, name)] = count;
  });
  if (withTimes) {
    for (const auto &[name, time] : optimizer.timings())
      object[fmt::format("time.pass.{}.wall", name)] = time.count();
  }
  return object.dump(1, '\t') + "\n";
}

std::string Times(const driver::Optimizer &optimizer) {
  std::string text;
  for (const auto &[name, time] : optimizer.timings())
    text += fmt::format("{:>9.4f} s  {}\n", time.count(), name);
  return text;
}

void PrintPlans(const transforms::Remark &plans) {
  driver::PrintReport(fmt::format("{}{}plans for a loop in {}:\n{}\n", plans.place,
                                  plans.place.empty() ? "" : ": ", rvsdg::QuoteName(plans.function),
                                  plans.text));
}

void PrintProvenance(const llvm::Module &graph) {
  for (const llvm::Symbol &symbol : graph.symbols()) {
    if (symbol.lambda())
      driver::PrintReport(transforms::provenance::ReportOn(symbol));
  }
}

std::string NameOfInputs(const CommandLine &line) {
  return line.inputs.size() > 1 ? "the linked inputs"
                                : driver::DisplayName(line.inputs[0], "stdin");
}

void Warn(const CommandLine &line, const std::string &message) {
  if (line.onWarning)
    line.onWarning(message);
  else
    driver::PrintMessage(fmt::format("{}: warning: {}\n", line.program, message));
}

std::string PathOfView(const CommandLine &line) {
  return ::llvm::sys::fs::is_directory(line.view)
             ? fmt::format("{}/{}.html", line.view, StemOfInput(line))
             : line.view;
}

void WriteReport(const CommandLine &line, const std::string &name, std::string_view text) {
  // If the folder cannot be made, writing the file says so.
  std::ignore = ::llvm::sys::fs::create_directories(line.statisticsFolder);
  driver::WriteFile(fmt::format("{}/{}-{}.txt", line.statisticsFolder, StemOfInput(line), name),
                    text);
}

} // namespace jlm::tool
