#include "tools/driver/session/Report.hpp"

#include "tools/driver/inspect/PassPrinter.hpp"
#include "tools/driver/inspect/Recorder.hpp"
#include "transforms/manager/Counterparts.hpp"
#include "transforms/manager/PassTable.hpp"
#include "transforms/manager/PipelineText.hpp"

namespace jlm::driver {
namespace {

using namespace transforms;

Pipeline PipelineNamed(std::span<const std::string> parts, const Registry &registry,
                       PassStorage &storage) {
  Pipeline pipeline;
  for (const std::string_view part : parts) {
    const auto level = LevelNamed(part.starts_with('-') ? part.substr(1) : part);
    ::llvm::append_range(pipeline, level ? registry.PipelineFor(*level)
                                         : ParsePipeline(part, registry, storage));
  }
  return pipeline;
}

Pipeline PassesNamed(std::span<const std::string> names, const Registry &registry) {
  Pipeline passes;
  for (const std::string &name : names)
    ::llvm::append_range(passes, PassesMeantBy(registry, name));
  return passes;
}

void SetSwitches(rvsdg::ChangeLog &log, const RunRequest &request, RunReport &report) {
  for (const std::string &name : request.disable) {
    for (const std::string_view meant : SwitchesMeantBy(*request.options.registry, name))
      log[meant].Disable();
  }
  if (request.bisectLimit)
    log.SetLimit(*request.bisectLimit, [&](const Counter &last) {
      report.lastChange.emplace(last.name(), log.function());
    });
}

void AddCounts(rvsdg::ChangeLog &log, const PassManager &manager, RunReport &report) {
  report.numChanges = log.NumChanges();
  for (const auto &[name, summary] : manager.registry().RuleSummaries())
    report.changes.emplace_back(name, log[name].count());
  for (const Pass *pass : manager.registry().passes()) {
    const PassStatistics statistics = manager.StatisticsOf(*pass);
    report.changes.emplace_back(pass->name, statistics.numChanges);
    if (statistics.time.count() > 0)
      report.times.emplace_back(pass->name, statistics.time.count());
  }
}

} // namespace

std::vector<std::string> StepsOf(std::span<const std::string> pipeline, const Registry &registry) {
  PassStorage storage;
  std::vector<std::string> steps;
  for (const Pass *pass : PipelineNamed(pipeline, registry, storage))
    steps.push_back(ToText(Pipeline{pass}));
  return steps;
}

RunReport RunAndReport(Module &module, const RunRequest &request) {
  const Registry &registry = *request.options.registry;
  PassStorage storage;
  const Pipeline pipeline = PipelineNamed(request.pipeline, registry, storage);

  RunReport report;
  rvsdg::ChangeLog log;
  SetSwitches(log, request, report);
  RunOptions options = request.options;
  if (request.remarks)
    options.onRemark = [&](const Remark &remark) {
      report.remarks.push_back({std::string(remark.pass), std::string(remark.function),
                                remark.place, remark.kind, remark.text});
    };
  PassManager manager(log, options);

  const Selection all;
  const TextSink sink = [&](std::string_view text) { report.dumps += text; };
  std::optional<Recorder> recorder;
  if (request.traceRules)
    manager.AddListener(recorder.emplace(module, log, all, Timeline::None, sink));
  const PrintOptions prints{.before = PassesNamed(request.printBefore, registry),
                            .after = PassesNamed(request.printAfter, registry),
                            .changes = request.printChanged ? PrintOptions::Changes::Whole
                                                            : PrintOptions::Changes::None,
                            .isQuiet = true};
  PassPrinter printer(module, log, all, prints, sink);
  if (prints.PrintsAnything()) {
    manager.AddListener(printer);
    printer.Start(pipeline);
  }

  const auto start = std::chrono::steady_clock::now();
  manager.Run(module, pipeline);
  report.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  AddCounts(log, manager, report);
  return report;
}

} // namespace jlm::driver
