#pragma once

#include "transforms/manager/AnalysisCache.hpp"
#include "transforms/manager/PassManager.hpp"

#include <random>

namespace jlm::transforms {

/// What one thread needs to run passes.
class PassRunner {
public:
  /// All three must outlive it.
  PassRunner(rvsdg::ChangeLog &log, const RunOptions &options,
             const std::vector<PassListener *> &listeners);

  /// Whether `RunOptions::mayRun` allows it. `function` is null for a module pass.
  bool MayRun(const Pass &pass, const Symbol *function) const;
  /// Does nothing unless the pass may run.
  void Run(const Pass &pass, Module &module, Symbol *function);
  /// Runs those of the passes that apply to the function. Those in `settled` wait for a change.
  void RunAll(std::span<const Pass *const> passes, std::span<const Pass *const> settled,
              Module &module, Symbol &function);

  /// With a seed, gives the function another schedule.
  void Shuffle(const Symbol &function);
  void ForgetAnalyses() { analyses_.Clear(); }
  PassStatistics StatisticsOf(const Pass &pass) const;
  /// Adds the other's counts and times to its own.
  void Absorb(const PassRunner &other);

private:
  rvsdg::ChangeLog &log_;
  const RunOptions &options_;
  const std::vector<PassListener *> &listeners_;
  std::mt19937_64 random_;
  rvsdg::Rewriter rewriter_;
  AnalysisCache::Statistics statistics_;
  AnalysisCache analyses_;
  /// Most functions are so small that a search of the log by name would show.
  std::unordered_map<const Pass *, Counter *> counters_;
};

} // namespace jlm::transforms
