#include "transforms/manager/AnalysisCache.hpp"

#include "rvsdg/Error.hpp"

#include <fmt/core.h>

namespace jlm::transforms {

using rvsdg::Error;

std::shared_ptr<const Analysis> AnalysisCache::ResultOf(rvsdg::ClassId id,
                                                        const PassContext &asker) {
  const auto found = registry_.analyses_.find(id);
  if (found == registry_.analyses_.end())
    throw Error("the analysis that was asked for is unknown; add it with Registry::AddAnalysis");
  const Pass &pass = *found->second.pass;
  const bool isOfModule = pass.scope == Pass::Scope::Module;
  if (!isOfModule && !asker.function)
    throw Error(fmt::format("the analysis '{}' is of one function; pass that to Ask", pass.name));
  Counter &counter = asker.log[pass.name];
  if (!counter.IsEnabled())
    return nullptr;

  if (std::exchange(numChangesSeen_, asker.log.NumChanges()) != asker.log.NumChanges())
    Clear();
  Symbol *function = isOfModule ? nullptr : asker.function;
  const auto [known, isNew] = results_.try_emplace({id, function});
  if (!isNew && !known->second)
    throw Error(fmt::format("the analysis '{}' depends on its own result", pass.name));
  if (!isNew)
    return known->second;
  auto result = Compute(found->second, {asker.module, function, asker.log, counter, asker.rewriter,
                                        asker.onRemark, *this, asker.vectorOptions});
  return results_[{id, function}] = std::move(result);
}

std::shared_ptr<const Analysis> AnalysisCache::Compute(const Registry::AnalysisRow &row,
                                                       const PassContext &context) {
  const auto start = std::chrono::steady_clock::now();
  const auto timeBefore = time_;
  std::shared_ptr<const Analysis> result = row.make(context);
  const auto ownTime = std::chrono::steady_clock::now() - start - (time_ - timeBefore);
  time_ += ownTime;
  statistics_[row.pass].time += ownTime;
  ++statistics_[row.pass].numChanges;

  if (context.onRemark)
    context.onRemark({"",
                      context.function ? std::string_view(context.function->name)
                                       : rvsdg::ChangeLog::WholeModule,
                      row.pass->name, result->Describe(), Remark::Kind::Analysis});
  return result;
}

} // namespace jlm::transforms
