#pragma once

#include "transforms/RunOptions.hpp"

#include <chrono>
#include <mutex>

namespace jlm::transforms {

class PassRunner;

/// What all runs of one pass add up to.
struct PassStatistics {
  /// Its own changes, and those of the rules that it ran. For an analysis, its computations.
  size_t numChanges = 0;
  std::chrono::duration<double> time{};
};

/// Runs pipelines. Function passes that follow each other run on one function at a time, callees
/// first, so a caller sees its callees finished.
///
/// After module passes that only rewrite a few bodies, such as `specialize`, a function that is as
/// the last row of function passes left it does not get the passes of that row again.
class PassManager {
public:
  PassManager(rvsdg::ChangeLog &log, const RunOptions &options);
  ~PassManager();

  const Registry &registry() const { return *options_.registry; }

  /// The listener must outlive the runs.
  void AddListener(PassListener &listener) { listeners_.push_back(&listener); }

  /// Lets it move a function's nodes after a row of built-in passes, unless there is a listener.
  void AllowCompaction() { compacts_ = true; }

  /// Is told when a module pass starts, or a function enters the passes that begin with that one.
  /// The calls come one at a time, but from any thread.
  void OnProgress(std::function<void(const Pass &, const Symbol *function)> handler) {
    onProgress_ = std::move(handler);
  }
  /// An error that a pass throws comes out with the names of the pass and the function.
  void Run(Module &module, const Pipeline &pipeline);

  /// The steps of `Run`: the pipeline without what is switched off, or done by the front end.
  Pipeline StepsOf(const Pipeline &pipeline) const;

  /// For a pass that the front end does: whether the switches allow it. That counts as its run.
  bool TryImportPass(const Pass &pass);

  PassStatistics StatisticsOf(const Pass &pass) const;

private:
  /// `settled` are the passes that an unchanged function can do without.
  void RunOnFunctions(Module &module, std::span<const Pass *const> passes,
                      std::span<const Pass *const> settled);
  /// Says whether it has changed anything.
  bool RunOnModule(Module &module, const Pass &pass);
  size_t NumThreadsFor(std::span<const Pass *const> passes) const;
  void ReportProgress(const Pass &pass, const Symbol *function);

  rvsdg::ChangeLog &log_;
  RunOptions options_;
  std::vector<PassListener *> listeners_;
  std::unique_ptr<PassRunner> runner_;
  std::function<void(const Pass &, const Symbol *)> onProgress_;
  std::mutex progressMutex_;
  bool compacts_ = false;
  /// By symbol: the version of its body when the latest function pass left it.
  std::vector<std::optional<size_t>> versions_;
};

} // namespace jlm::transforms
