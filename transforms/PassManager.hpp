#pragma once

/// \file
/// Runs passes on a module. `driver::Program` has one.

#include "transforms/Registry.hpp"

#include <chrono>
#include <mutex>

namespace jlm::transforms {

class PassRunner;

/// The switches that all passes and rules share, besides those of the `ChangeLog`.
struct RunOptions {
  /// Verify the graph after each pass.
  bool verifyEach = false;
  /// Randomize the worklist and the schedule, from this seed.
  std::optional<uint64_t> shuffleSeed = std::nullopt;
  RemarkHandler onRemark = nullptr;
  /// Where the rules and the analyses come from.
  const Registry *registry = &Registry::BuiltIn();
  VectorOptions vectors = {};
  /// How many functions may be optimized at once. The result is the same for any number. With more
  /// than one, your own rules, operations and types must be safe to call from several threads.
  /// Listeners, remarks, plans, shuffling and a limit on the changes make it 1.
  size_t numThreads = 1;
};

/// What all runs of one pass add up to.
struct PassStatistics {
  /// Its own changes, and those of the rules that it ran. For an analysis, its computations.
  size_t numChanges = 0;
  std::chrono::duration<double> time{};
};

/// Is told of each run of a pass. `function` is null for a module pass.
class PassListener {
public:
  virtual ~PassListener() = default;
  virtual void BeforePass(const Pass &pass, const Symbol *function) = 0;
  virtual void AfterPass(const Pass &pass, const Symbol *function) = 0;
};

/// Runs pipelines. Function passes that follow each other run on one function at a time, callees
/// first, so a caller sees its callees finished.
class PassManager {
public:
  PassManager(rvsdg::ChangeLog &log, const RunOptions &options);
  ~PassManager();

  const Registry &registry() const { return *options_.registry; }

  /// The listener must outlive the runs.
  void AddListener(PassListener &listener) { listeners_.push_back(&listener); }

  /// Is told when a module pass starts, or a function enters the passes that begin with that one.
  /// The calls come one at a time, but from any thread.
  void OnProgress(std::function<void(const Pass &, const Symbol *function)> handler) {
    onProgress_ = std::move(handler);
  }
  /// An error that a pass throws comes out with the names of the pass and the function.
  void Run(Module &module, const Pipeline &pipeline);

  PassStatistics StatisticsOf(const Pass &pass) const;

private:
  void RunOnFunctions(Module &module, std::span<const Pass *const> passes, bool onlyChanged);
  size_t NumThreadsFor(std::span<const Pass *const> passes) const;
  void ReportProgress(const Pass &pass, const Symbol *function);

  rvsdg::ChangeLog &log_;
  RunOptions options_;
  std::vector<PassListener *> listeners_;
  std::unique_ptr<PassRunner> runner_;
  std::function<void(const Pass &, const Symbol *)> onProgress_;
  std::mutex progressMutex_;
  /// By symbol: the version of its body when the latest function pass left it.
  std::vector<std::optional<size_t>> versions_;
};

} // namespace jlm::transforms
