#include "tools/jlm-opt/Run.hpp"

#include "jlm/llvm/analysis/points-to/PointsTo.hpp"
#include "rvsdg/Error.hpp"
#include "rvsdg/TextDump.hpp"
#include "tools/driver/Files.hpp"
#include "tools/driver/LoadPlugin.hpp"
#include "tools/driver/NarrowIntegers.hpp"
#include "tools/driver/inspect/AliasReport.hpp"
#include "tools/jlm-opt/Inspection.hpp"
#include "tools/jlm-opt/Pipeline.hpp"
#include "tools/jlm-opt/Remarks.hpp"
#include "tools/jlm-opt/Reports.hpp"
#include "tools/jlm-opt/Specialize.hpp"

#include <fmt/format.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Threading.h>

namespace jlm::tool {
namespace {

using driver::UserError;
using transforms::Registry;

void SetSwitches(rvsdg::ChangeLog &log, const CommandLine &line,
                 std::span<const std::string_view> disabled) {
  for (const std::string_view name : disabled)
    log[name].Disable();
  if (line.bisectLimit)
    log.SetLimit(*line.bisectLimit, [&log](const transforms::Counter &last) {
      driver::PrintReport(fmt::format("bisect: change {} is {} in {}\n", log.NumChanges(),
                                      last.name(), log.function()));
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

size_t NumThreads(const CommandLine &line) {
  const uint64_t count = line.numThreads.value_or(1);
  return count > 0 ? count : ::llvm::hardware_concurrency().compute_thread_count();
}

/// Counts the runs of passes as `opt -opt-bisect-limit` does, in its words, which scripts read.
decltype(transforms::RunOptions::mayRun) PassBisector(int64_t limit) {
  return [limit, count = int64_t{0}](const transforms::Pass &pass,
                                     const llvm::Symbol *function) mutable {
    const bool runs = ++count <= limit || limit < 0;
    driver::PrintReport(fmt::format("BISECT: {}running pass ({}) {} on {}\n", runs ? "" : "NOT ",
                                    count, pass.name,
                                    function ? rvsdg::QuoteName(function->name) : "[module]"));
    return runs;
  };
}

transforms::RunOptions RunOptionsOf(const CommandLine &line, const Registry &registry,
                                    ::llvm::LLVMContext &context) {
  return {
      .verifyEach = line.verifyEach,
      .shuffleSeed = line.shuffleSeed,
      .onRemark = ChooseRemarkHandler(line, registry, context),
      .registry = &registry,
      .vectors = {line.vectorWidth, line.printsPlans ? PrintPlans : transforms::RemarkHandler()},
      .numThreads = NumThreads(line),
      .mayRun = line.passLimit ? PassBisector(*line.passLimit) : nullptr};
}

/// Such a trace shows the progress by itself, and a line that is redrawn would garble it.
bool PrintsAsItGoes(const CommandLine &line, const driver::InspectOptions &inspection) {
  return line.printsRemarks || line.printsProvenance || line.printsPlans || line.tracesRules ||
         line.passLimit || !line.remarks.passed.empty() || !line.remarks.missed.empty() ||
         !line.remarks.analysis.empty() || inspection.print.PrintsAnything();
}

/// A trace that cannot be written is no fault of the pass that was running.
void RunPasses(driver::Optimizer &optimizer) {
  try {
    optimizer.RunPasses();
  } catch (const rvsdg::Error &error) {
    try {
      std::rethrow_if_nested(error);
    } catch (const UserError &) {
      throw;
    } catch (const std::system_error &) {
      throw;
    } catch (const std::exception &) {
      throw error;
    }
    throw;
  }
}

} // namespace

Run::Run(const CommandLine &line) : line_(line) {
  for (const std::string &plugin : line.plugins)
    driver::LoadPlugin(plugin, registry_);
  pipeline_ = ChoosePipeline(line, registry_, passesWithOptions_);
  disabled_ = ChooseDisabled(line, registry_);
  inspection_ = ChooseInspection(line, registry_, pipeline_);
}

void Run::ShowProgress() {
  if (!PrintsAsItGoes(line_, inspection_))
    progress_.Start(line_.program);
}

void Run::Optimize(::llvm::Module &module, const Adjustment &adjust) {
  module_ = &module;
  transforms::RunOptions options = RunOptionsOf(line_, registry_, module.getContext());
  if (inspection_.format == rvsdg::DumpFormat::Html) {
    options.onRemark = [this, others = options.onRemark](const transforms::Remark &remark) {
      inspector_->Hear(remark);
      if (others)
        others(remark);
    };
  }
  optimizer_.emplace(module, pipeline_, options);
  wasGivenGraph_ = given_.graph != nullptr;
  optimizer_->SetGraph(std::move(given_));
  SetSwitches(optimizer_->log(), line_, disabled_);
  // A plugin may keep pointers from one pass to the next, and the page reads the lowered graph.
  if (line_.plugins.empty() && inspection_.format != rvsdg::DumpFormat::Html)
    optimizer_->SaveMemory();
  if (adjust)
    adjust(*optimizer_);
  inspector_.emplace(module, *optimizer_, std::move(inspection_));
  progress_.SetActivity("making the graph");
  ReportSkipped(optimizer_->Import(), line_);
  for (const std::string &request : line_.specializations)
    Specialize(optimizer_->graph(), request);
  inspector_->Start();
  progress_.Follow(*optimizer_);
  if (line_.verifiesCounts)
    optimizer_->AddListener(countChecks_.emplace(graph()));
  RunPasses(*optimizer_);
  if (countChecks_ && !countChecks_->faults().empty())
    throw UserError(fmt::format("{}: the profile's counts do not add up:\n  {}",
                                NameOfInputs(line_), fmt::join(countChecks_->faults(), "\n  ")));
  if (line_.printsProvenance)
    PrintProvenance(graph());
  if (!line_.aliasReport.empty())
    EvaluateAliases();
}

void Run::EvaluateAliases() {
  progress_.Finish();
  llvm::Module &module = graph();
  if (!::llvm::is_contained(disabled_, "points-to"))
    optimizer_->Timed("(points-to)", [&] {
      llvm::PointsTo(module, module.markedBy.value_or(llvm::PointsToMethod::Andersen)).Mark();
    });
  const auto wants = [&](const char *detail) {
    return ::llvm::is_contained(line_.aliasReport, detail);
  };
  driver::WriteFile("-", driver::AliasReport(module, {wants("functions"), wants("analyses")}));
}

void Run::Export() {
  progress_.SetActivity("lowering the graph");
  if (line_.view.empty())
    optimizer_->Export();
  else
    driver::WriteFile(PathOfView(line_), Dump());
  if (wasGivenGraph_)
    driver::ExtendNarrowIntegers(graph(), *module_);
}

std::string Run::Dump() {
  progress_.SetActivity("drawing the graph");
  std::string dump;
  optimizer_->Timed("(dump)", [&] { dump = inspector_->Dump(); });
  progress_.Finish();
  AdviseOnDump(line_, inspector_->selection(), optimizer_->graph(), dump.size());
  return dump;
}

void Run::Report() {
  progress_.Finish();
  if (!line_.statisticsFolder.empty())
    WriteReport(line_, "statistics", Statistics(*optimizer_) + Times(*optimizer_));
  if (line_.printsStatisticsAsJson)
    return driver::PrintReport(StatisticsAsJson(*optimizer_, line_.printsTimes));
  if (line_.printsStatistics)
    driver::PrintReport(Statistics(*optimizer_));
  if (line_.printsTimes)
    driver::PrintReport(Times(*optimizer_));
}

} // namespace jlm::tool
