#include "transforms/PassManager.hpp"

#include "jlm/llvm/ir/Activity.hpp"
#include "rvsdg/Traversal.hpp"
#include "rvsdg/Verifier.hpp"
#include "transforms/AnalysisCache.hpp"
#include "transforms/PassTable.hpp"

namespace jlm::transforms {

PassManager::PassManager(rvsdg::ChangeLog &log, const RunOptions &options)
    : log_(log), options_(options), random_(options.shuffleSeed.value_or(0)),
      rewriter_(registry().rules(), log, options.shuffleSeed ? &random_ : nullptr),
      analyses_(std::make_unique<AnalysisCache>(registry(), statistics_)) {}

PassManager::~PassManager() = default;

void PassManager::Run(Module &module, const Pipeline &pipeline) {
  if (options_.verifyEach)
    During("the check of the input", {}, [&] { Verify(module.root()); });
  analyses_->Clear();
  versions_.clear();
  Pipeline enabled = pipeline;
  std::erase_if(enabled, [&](const Pass *pass) {
    return pass->scope == Pass::Scope::Import || !log_[pass->name].IsEnabled();
  });

  const auto isModulePass = [](const Pass *pass) { return pass->scope == Pass::Scope::Module; };
  for (auto next = enabled.begin(); next != enabled.end();) {
    const auto end = std::find_if(next, enabled.end(), isModulePass);
    const bool onlyChanged = next != enabled.begin() && next[-1]->name == RevisitPass;
    if (next != end)
      RunOnFunctions(module, {std::exchange(next, end), end}, onlyChanged);
    else
      RunPass(**next++, module, nullptr);
  }

  if (options_.shuffleSeed) {
    for (const Symbol *function : module.functions())
      ShuffleSchedule(function->definition->body(), random_);
  }
}

void PassManager::RunOnFunctions(Module &module, std::span<const Pass *const> passes,
                                 bool onlyChanged) {
  for (Symbol *function : module.functions()) {
    const rvsdg::Arena &arena = function->definition->body().arena();
    if (onlyChanged && versions_[function] == arena.version())
      continue;
    std::pair<const Pass *, size_t> lastFixpoint;
    for (const Pass *pass : passes) {
      if (pass->scope != Pass::Scope::EveryFunction && function->traits.mustNotBeOptimized)
        continue;
      if (pass->scope == Pass::Scope::Loops && !arena.MayHoldLoops())
        continue;
      // With `verifyEach`, the promise of a fixpoint is not taken on trust.
      if (options_.verifyEach || lastFixpoint != std::pair(pass, log_.NumChanges()))
        RunPass(*pass, module, function);
      if (pass->reachesFixpoint)
        lastFixpoint = {pass, log_.NumChanges()};
    }
    module.ReferencesOf(*function);
    versions_[function] = arena.version();
  }
}

void PassManager::RunPass(const Pass &pass, Module &module, Symbol *function) {
  const std::string_view name = function ? std::string_view(function->name) : std::string_view();
  log_.SetFunction(function ? name : "the module");
  During(pass.name, name, [&] {
    if (function && options_.shuffleSeed)
      ShuffleSchedule(function->definition->body(), random_);
    for (PassListener *listener : listeners_)
      listener->BeforePass(pass, function);
    PassStatistics &statistics = statistics_[&pass];
    const size_t numChangesBefore = log_.NumChanges();
    const auto timeOfAnalyses = analyses_->time();
    const auto start = std::chrono::steady_clock::now();

    PassContext context{module,    function,          log_,       log_[pass.name],
                        rewriter_, options_.onRemark, *analyses_, options_.vectors};
    pass.run(context);

    statistics.time +=
        std::chrono::steady_clock::now() - start - (analyses_->time() - timeOfAnalyses);
    statistics.numChanges += log_.NumChanges() - numChangesBefore;
    // Before the check, so that a broken graph can be looked at.
    for (PassListener *listener : listeners_)
      listener->AfterPass(pass, function);
    if (options_.verifyEach)
      Verify(function ? function->definition->body() : module.root());
  });
}

PassStatistics PassManager::StatisticsOf(const Pass &pass) const {
  const auto found = statistics_.find(&pass);
  return found == statistics_.end() ? PassStatistics() : found->second;
}

} // namespace jlm::transforms
