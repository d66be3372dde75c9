#include "tools/jlm-opt/Run.hpp"

#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/LoadPlugin.hpp"
#include "tools/jlm-opt/Inspection.hpp"
#include "tools/jlm-opt/Reports.hpp"
#include "tools/jlm-opt/Requests.hpp"
#include "transforms/PassTable.hpp"
#include "transforms/provenance/Report.hpp"

#include <fmt/core.h>
#include <llvm/Support/Threading.h>

#include <set>

namespace jlm::tool {
namespace {

using driver::UserError;
using transforms::Level;
using transforms::Registry;

transforms::Pipeline ChoosePipeline(const CommandLine &line, const Registry &registry) {
  const std::map<std::string, Level> levels{{"", Level::O0},  {"0", Level::O0}, {"1", Level::O1},
                                            {"2", Level::O2}, {"3", Level::O3}, {"s", Level::Os}};
  // Only from `-O2` do loops get the shape in which they can be raised.
  const Level level = line.raisesBlas && line.level.empty() ? Level::O2 : levels.at(line.level);
  transforms::Pipeline pipeline =
      line.isBeforeLinking ? PipelineBeforeLinking(registry, level) : registry.PipelineFor(level);
  if (line.raisesBlas && !line.isBeforeLinking && !AddRaising(registry, pipeline))
    Warn(line, "--raise-blas does nothing at -O" + line.level + "; it needs -O2, -O3 or -Os");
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
    const std::string message = fmt::format("{}: function {} cannot go through the graph: {}",
                                            NameOfInputs(line), rvsdg::QuoteName(name), reason);
    if (line.isStrict)
      throw UserError(message);
    Warn(line, message + "; it is left unchanged");
  }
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

void PrintPlans(const transforms::Remark &plans) {
  fmt::print(stderr, "{}{}plans for a loop in {}:\n{}\n", plans.place,
             plans.place.empty() ? "" : ": ", rvsdg::QuoteName(plans.function), plans.text);
}

size_t NumThreads(const CommandLine &line) {
  const uint64_t count = line.numThreads.value_or(1);
  return count > 0 ? count : ::llvm::hardware_concurrency().compute_thread_count();
}

/// Such a trace shows the progress by itself, and a line that is redrawn would garble it.
bool PrintsAsItGoes(const CommandLine &line, const driver::InspectOptions &inspection) {
  return line.printsRemarks || line.printsProvenance || line.printsPlans || line.tracesRules ||
         inspection.print.PrintsAnything();
}

} // namespace

Run::Run(const CommandLine &line) : line_(line) {
  for (const std::string &plugin : line.plugins)
    driver::LoadPlugin(plugin, registry_);
  pipeline_ = ChoosePipeline(line, registry_);
  inspection_ = ChooseInspection(line, registry_, pipeline_);
}

void Run::ShowProgress() {
  if (!PrintsAsItGoes(line_, inspection_))
    progress_.Start(line_.program);
}

void Run::Optimize(::llvm::Module &module, const Adjustment &adjust) {
  optimizer_.emplace(module, pipeline_,
                     transforms::RunOptions{
                         .verifyEach = line_.verifyEach,
                         .shuffleSeed = line_.shuffleSeed,
                         .onRemark = line_.printsRemarks ? RemarkPrinter() : nullptr,
                         .registry = &registry_,
                         .vectors = {line_.vectorWidth,
                                     line_.printsPlans ? PrintPlans : transforms::RemarkHandler()},
                         .numThreads = NumThreads(line_)});
  SetSwitches(optimizer_->log(), line_);
  if (adjust)
    adjust(*optimizer_);
  inspector_.emplace(module, *optimizer_, std::move(inspection_));
  progress_.SetActivity("making the graph");
  ReportSkipped(optimizer_->Import(), line_);
  for (const std::string &request : line_.specializations)
    Specialize(optimizer_->graph(), request);
  inspector_->Start();
  progress_.Follow(*optimizer_);
  optimizer_->RunPasses();
  if (line_.printsProvenance) {
    for (const llvm::Symbol &symbol : graph().symbols()) {
      if (symbol.lambda())
        fmt::print(stderr, "{}", transforms::provenance::ReportOn(symbol));
    }
  }
}

void Run::Export() {
  progress_.SetActivity("lowering the graph");
  optimizer_->Export();
}

std::string Run::Dump() {
  progress_.SetActivity("drawing the graph");
  std::string dump = inspector_->Dump();
  progress_.Finish();
  AdviseOnDump(line_, inspector_->selection(), optimizer_->graph(), dump.size());
  return dump;
}

void Run::Report() {
  progress_.Finish();
  if (!line_.statisticsFolder.empty())
    WriteReport(line_, "statistics", Statistics(*optimizer_) + Times(*optimizer_));
  if (line_.printsStatistics)
    fmt::print(stderr, "{}", Statistics(*optimizer_));
  if (line_.printsTimes)
    fmt::print(stderr, "{}", Times(*optimizer_));
}

} // namespace jlm::tool
