#include "transforms/manager/PassRunner.hpp"

#include "jlm/llvm/analysis/frequencies/Hotness.hpp"
#include "jlm/llvm/ir/Activity.hpp"
#include "jlm/llvm/rules/Rules.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/Verifier.hpp"
#include "rvsdg/rewrite/ChangeTracker.hpp"
#include "rvsdg/rewrite/RuleWatcher.hpp"
#include "transforms/manager/ForeignEdits.hpp"
#include "transforms/manager/PassTable.hpp"

#include <llvm/ADT/SmallPtrSet.h>

namespace jlm::transforms {

namespace {

/// A user's rule that feeds itself keeps one pass busy for long, so that can be cancelled too.
class RunawayWatcher final : rvsdg::RuleWatcher {
public:
  explicit RunawayWatcher(const std::function<void()> &checkCancelled)
      : checkCancelled_(checkCancelled) {}

private:
  /// Few runs of a pass get this far with sound rules.
  static constexpr size_t UsualNumRewrites = 10'000;

  bool Try(const rvsdg::Rule &rule, Node &node) override {
    if (numRewrites_ > UsualNumRewrites)
      checkCancelled_();
    const bool applies = rule.apply(node);
    numRewrites_ += applies ? 1 : 0;
    return applies;
  }

  const std::function<void()> &checkCancelled_;
  size_t numRewrites_ = 0;
};

void RunForeign(const Pass &pass, PassContext &context) {
  if (context.function) {
    CoverEffects(*context.function);
    pass.run(context);
    RetractEffects(context.module, *context.function);
    return;
  }
  CoverEffects(context.module);
  pass.run(context);
  RetractEffects(context.module, IsBuiltIn(pass));
}

} // namespace

PassRunner::PassRunner(rvsdg::ChangeLog &log, const RunOptions &options,
                       const std::vector<PassListener *> &listeners)
    : log_(log), options_(options), listeners_(listeners), random_(options.shuffleSeed.value_or(0)),
      rewriter_(options.registry->rules(), log, options.shuffleSeed ? &random_ : nullptr),
      analyses_(*options.registry, statistics_) {}

void PassRunner::RunAll(std::span<const Pass *const> passes, std::span<const Pass *const> settled,
                        Module &module, Symbol &function) {
  rvsdg::ChangeTracker tracker(function.definition->body().arena());
  // Those that would find nothing to do, until something changes.
  ::llvm::SmallPtrSet<const Pass *, 32> idle(settled.begin(), settled.end());
  for (const Pass *pass : passes) {
    if (pass->scope != Pass::Scope::EveryFunction && function.traits.mustNotBeOptimized)
      continue;
    if (pass->scope == Pass::Scope::Loops && !function.definition->body().arena().MayHoldLoops())
      continue;
    if (idle.contains(pass) ||
        (!pass->isForColdCode && function.entryCount && function.traits.isCold))
      continue;
    const size_t numChangesBefore = log_.NumChanges();
    Run(*pass, module, &function);
    const bool hasChanged = log_.NumChanges() != numChangesBefore;
    if (hasChanged)
      idle.clear();
    // The tracker follows a change forwards, but a store is dead by what comes after it.
    if (hasChanged && pass->impact == Pass::Impact::MovesLoads)
      tracker.ForgetWhatIsSettled();
    if (!hasChanged || pass->reachesFixpoint)
      idle.insert(pass);
  }
}

bool PassRunner::MayRun(const Pass &pass, const Symbol *function) const {
  return !options_.mayRun || IsRequired(pass) || options_.mayRun(pass, function);
}

void PassRunner::Run(const Pass &pass, Module &module, Symbol *function) {
  if (options_.checkCancelled)
    options_.checkCancelled();
  if (!MayRun(pass, function))
    return;
  const std::string_view name = function ? std::string_view(function->name) : std::string_view();
  log_.SetFunction(function ? name : rvsdg::ChangeLog::WholeModule);
  During(pass.name, name, [&] {
    if (function)
      Shuffle(*function);

    for (PassListener *listener : listeners_)
      listener->BeforePass(pass, function);
    PassStatistics &statistics = statistics_[&pass.Original()];
    const size_t numChangesBefore = log_.NumChanges();
    const auto timeOfAnalyses = analyses_.time();
    const auto start = std::chrono::steady_clock::now();
    Counter *&changes = counters_[&pass.Original()];
    changes = changes ? changes : &log_[pass.name];
    PassContext context{module,    function,         log_,
                        *changes,  rewriter_,        options_.onRemark,
                        analyses_, options_.vectors, pass.options};
    std::optional<RunawayWatcher> watcher;
    if (options_.checkCancelled && &options_.registry->rules() != &AllRules())
      watcher.emplace(options_.checkCancelled);
    std::optional<Hotness> hotness;
    if (function)
      context.hotness = &hotness.emplace(*function);
    if (IsBuiltIn(pass) && !pass.addsEffects)
      pass.run(context);
    else
      RunForeign(pass, context);
    statistics.time +=
        std::chrono::steady_clock::now() - start - (analyses_.time() - timeOfAnalyses);
    statistics.numChanges += log_.NumChanges() - numChangesBefore;

    // Before the check, so that a broken graph can be looked at.
    for (PassListener *listener : listeners_)
      listener->AfterPass(pass, function);
    if (options_.verifyEach)
      Verify(function ? function->definition->body() : module.root());
  });
}

void PassRunner::Shuffle(const Symbol &function) {
  if (options_.shuffleSeed)
    ShuffleSchedule(function.definition->body(), random_);
}

PassStatistics PassRunner::StatisticsOf(const Pass &pass) const {
  const auto found = statistics_.find(&pass);
  return found == statistics_.end() ? PassStatistics() : found->second;
}

void PassRunner::Absorb(const PassRunner &other) {
  log_.Absorb(other.log_);
  for (const auto &[pass, statistics] : other.statistics_) {
    statistics_[pass].numChanges += statistics.numChanges;
    statistics_[pass].time += statistics.time;
  }
}

} // namespace jlm::transforms
