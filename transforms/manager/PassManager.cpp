#include "transforms/manager/PassManager.hpp"

#include "jlm/llvm/ir/Activity.hpp"
#include "rvsdg/Compaction.hpp"
#include "rvsdg/Verifier.hpp"
#include "transforms/manager/ForeignEdits.hpp"
#include "transforms/manager/FunctionQueue.hpp"
#include "transforms/manager/PassRunner.hpp"
#include "transforms/manager/PassTable.hpp"
#include "transforms/manager/Threads.hpp"

namespace jlm::transforms {
namespace {

/// A further thread, with accounts of its own.
struct Helper {
  Helper(const rvsdg::ChangeLog &switches, const RunOptions &options,
         const std::vector<PassListener *> &listeners)
      : runner(log, options, listeners) {
    for (const auto &[name, counter] : switches.counters()) {
      if (!counter.IsEnabled())
        log[name].Disable();
    }
  }

  rvsdg::ChangeLog log;
  PassRunner runner;
};

} // namespace

PassManager::PassManager(rvsdg::ChangeLog &log, const RunOptions &options)
    : log_(log), options_(options),
      runner_(std::make_unique<PassRunner>(log, options_, listeners_)) {}

PassManager::~PassManager() = default;

void PassManager::Run(Module &module, const Pipeline &pipeline) {
  if (options_.verifyEach)
    During("the check of the input", {}, [&] { Verify(module.root()); });

  module.aliasAnalyses = options_.registry->alias_analyses();
  RetractEffects(module);
  runner_->ForgetAnalyses();
  versions_.clear();
  const Pipeline steps = StepsOf(pipeline);
  const auto isModulePass = [](const Pass *pass) { return pass->scope == Pass::Scope::Module; };
  // The latest row of function passes, until a module pass may have given it more to do.
  std::span<const Pass *const> lastRow;
  bool isCleanUp = false;
  for (auto next = steps.begin(); next != steps.end();) {
    const auto end = std::find_if(next, steps.end(), isModulePass);
    if (next != end) {
      const std::span<const Pass *const> row(std::exchange(next, end), end);
      RunOnFunctions(module, row, std::exchange(isCleanUp, false) ? lastRow : row.first(0));
      lastRow = row;
      continue;
    }
    const Pass &pass = **next++;
    if (RunOnModule(module, pass) && pass.impact == Pass::Impact::Usual)
      lastRow = {};
    isCleanUp |= pass.impact == Pass::Impact::RewritesBodies;
  }

  for (const Symbol *function : module.functions())
    runner_->Shuffle(*function);
  CoverEffects(module);
}

Pipeline PassManager::StepsOf(const Pipeline &pipeline) const {
  Pipeline steps = pipeline;
  // A pass that rewrites bodies stays as a step, or its clean-up would take in every function.
  std::erase_if(steps, [&](const Pass *pass) {
    return pass->scope == Pass::Scope::Import ||
           (!log_[pass->name].IsEnabled() && pass->impact != Pass::Impact::RewritesBodies);
  });
  return steps;
}

bool PassManager::TryImportPass(const Pass &pass) {
  Counter &changes = log_[pass.name];
  return changes.IsEnabled() && runner_->MayRun(pass, nullptr) && changes.TryChange();
}

bool PassManager::RunOnModule(Module &module, const Pass &pass) {
  if (!log_[pass.name].IsEnabled())
    return false;
  const size_t numChangesBefore = log_.NumChanges();
  ReportProgress(pass, nullptr);
  runner_->Run(pass, module, nullptr);
  return log_.NumChanges() != numChangesBefore;
}

void PassManager::RunOnFunctions(Module &module, std::span<const Pass *const> passes,
                                 std::span<const Pass *const> settled) {
  versions_.resize(module.symbols().size());
  const bool hasForeignPass = !std::ranges::all_of(passes, [](auto *p) { return IsBuiltIn(*p); });
  std::optional<FunctionQueue> queue(module);
  const auto work = [&](PassRunner &runner) {
    queue->Work([&](Symbol &function) {
      const rvsdg::Arena &arena = function.definition->body().arena();
      ReportProgress(*passes.front(), &function);
      // That pass may have changed its callees by now.
      if (hasForeignPass) {
        CoverEffects(function);
        RetractEffects(module, function);
      }
      const bool isUnchanged = versions_[function.index] == arena.version();
      runner.RunAll(passes, isUnchanged ? settled : settled.first(0), module, function);
      if (compacts_ && listeners_.empty() && !hasForeignPass)
        Compact(*function.lambda());
      else // The debug records must come out the same.
        SettleNotes(*function.lambda());
      module.ReferencesOf(function);
      versions_[function.index] = arena.version();
    });
  };

  Threads threads(std::min(NumThreadsFor(passes), module.functions().size()));
  std::deque<Helper> helpers;
  while (helpers.size() + 1 < threads.size())
    helpers.emplace_back(log_, options_, listeners_);
  threads.Run([&](size_t index) { work(index == 0 ? *runner_ : helpers[index - 1].runner); });
  for (const Helper &helper : helpers)
    runner_->Absorb(helper.runner);
  queue->RethrowFailure();
  queue.reset();
  if (hasForeignPass) {
    CoverEffects(module);
    RetractEffects(module);
  }
}

size_t PassManager::NumThreadsFor(std::span<const Pass *const> passes) const {
  const bool orderShows = !listeners_.empty() || options_.onRemark || options_.vectors.onPlans ||
                          options_.shuffleSeed || options_.mayRun || log_.HasLimit();
  return orderShows || !std::ranges::all_of(passes, &Pass::isThreadSafe) ? 1 : options_.numThreads;
}

void PassManager::ReportProgress(const Pass &pass, const Symbol *function) {
  if (onProgress_) {
    const std::scoped_lock lock(progressMutex_);
    onProgress_(pass, function);
  }
}

PassStatistics PassManager::StatisticsOf(const Pass &pass) const {
  return runner_->StatisticsOf(pass);
}

} // namespace jlm::transforms
