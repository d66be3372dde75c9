#pragma once

#include "tools/driver/inspect/CountChecks.hpp"
#include "tools/driver/inspect/Inspector.hpp"
#include "tools/jlm-opt/CommandLine.hpp"
#include "tools/jlm-opt/Progress.hpp"
#include "transforms/manager/PipelineText.hpp"

namespace jlm::tool {

/// What the flags ask for on one module, be it in `jlm-opt` or in the pass plugin. `Optimize` comes
/// first, then `Export` or `Dump`, and `Report` last.
class Run {
public:
  /// Sets switches or listeners beyond those of the flags.
  using Adjustment = std::function<void(driver::Optimizer &)>;

  /// Loads the plugins and looks up the names, so a wrong one is found before any work is done. The
  /// line must outlive the run.
  explicit Run(const CommandLine &line);

  const transforms::Registry &registry() const { return registry_; }
  const transforms::Pipeline &pipeline() const { return pipeline_; }
  Progress &progress() { return progress_; }
  /// From now until `Report`, if standard error is a terminal that nothing else is writing to.
  void ShowProgress();

  /// For a module that is the source of this graph already.
  void SetGraph(frontend::ImportedModule graph) { given_ = std::move(graph); }
  /// Makes the graph, and runs the passes.
  void Optimize(::llvm::Module &module, const Adjustment &adjust = nullptr);
  llvm::Module &graph() const { return optimizer_->graph(); }
  /// Puts the result into the module, and writes the page that `--view` asks for.
  void Export();
  std::string Dump();
  /// Gives the statistics and the times.
  void Report();

private:
  void EvaluateAliases();

  const CommandLine &line_;
  transforms::Registry registry_;
  transforms::PassStorage passesWithOptions_;
  transforms::Pipeline pipeline_;
  std::vector<std::string_view> disabled_;
  driver::InspectOptions inspection_;
  Progress progress_;
  ::llvm::Module *module_ = nullptr;
  frontend::ImportedModule given_;
  bool wasGivenGraph_ = false;
  std::optional<driver::Optimizer> optimizer_;
  std::optional<driver::Inspector> inspector_;
  std::optional<driver::CountChecks> countChecks_;
};

} // namespace jlm::tool
