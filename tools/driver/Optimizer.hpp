#pragma once

#include "llvm-frontend/Import.hpp"
#include "transforms/manager/PassManager.hpp"

namespace jlm::driver {

/// Puts the graph into the module that is its source, with its custom operations expanded.
void Lower(llvm::Module &graph, ::llvm::Module &module, bool discardsBodies = false);
/// Throws unless LLVM's verifier accepts the result of that.
void CheckLowered(const ::llvm::Module &module);

/// Takes one module through the graph: `Import`, `RunPasses`, and then `Export` or a dump.
class Optimizer {
public:
  /// A named stretch of the work, for `--time-passes`.
  struct Timing {
    std::string name;
    std::chrono::duration<double> time;
  };

  Optimizer(::llvm::Module &module, transforms::Pipeline pipeline,
            const transforms::RunOptions &options)
      : module_(module), pipeline_(std::move(pipeline)), passes_(log_, options) {}

  /// For the switches, before the work; for the counts, after it.
  rvsdg::ChangeLog &log() { return log_; }

  transforms::PassManager &passes() { return passes_; }
  void AddListener(transforms::PassListener &listener) { passes_.AddListener(listener); }
  const transforms::Registry &registry() const { return passes_.registry(); }
  const transforms::Pipeline &pipeline() const { return pipeline_; }

  /// For a caller that keeps no pointer to a node while passes run, and looks into no function
  /// after `Export`. Nodes may then be moved and freed.
  void SaveMemory() {
    savesMemory_ = true;
    passes_.AllowCompaction();
  }

  /// For a module that is the source of this graph already. `Import` then makes none.
  void SetGraph(frontend::ImportedModule graph) { imported_ = std::move(graph); }
  bool HasGraph() const { return imported_.graph != nullptr; }
  void OnPromotion(frontend::PromotionHandler handler) { onPromotion_ = std::move(handler); }
  /// Gives the functions that stay outside the graph.
  const std::vector<frontend::SkippedFunction> &Import();
  void RunPasses();
  /// Puts the result into the module, and verifies that.
  void Export();

  llvm::Module &graph() const { return *imported_.graph; }
  size_t NumSkippedFunctions() const { return imported_.skipped.size(); }
  size_t NumChangesBy(const transforms::Pass &pass) const;
  const std::vector<Timing> &timings() const { return timings_; }
  /// Adds the time of the work to them.
  void Timed(std::string name, const std::function<void()> &work);

private:
  ::llvm::Module &module_;
  transforms::Pipeline pipeline_;
  rvsdg::ChangeLog log_;
  transforms::PassManager passes_;
  frontend::PromotionHandler onPromotion_;
  frontend::ImportedModule imported_;
  std::vector<Timing> timings_;
  bool savesMemory_ = false;
};

} // namespace jlm::driver
