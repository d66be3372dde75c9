#include "transforms/check/CheckRules.hpp"

#include "jlm/llvm/rules/pattern/Identity.hpp"
#include "rvsdg/Error.hpp"
#include "tools/check/ExpressionCheck.hpp"
#include "tools/check/IdentityCheck.hpp"
#include "tools/check/ProgramCheck.hpp"
#include "tools/check/SmallGraphs.hpp"
#include "tools/check/Term.hpp"

#include <llvm/Support/ThreadPool.h>

namespace jlm::transforms {
namespace {

using namespace check;
using Method = RuleReport::Method;
using Cases = std::span<const rvsdg::Rule>;

/// What `work` gives for each index below `count`.
template <class Work>
auto InParallel(const RuleCheckOptions &options, size_t count, const Work &work) {
  using Result = std::invoke_result_t<Work, size_t>;
  ::llvm::DefaultThreadPool pool(::llvm::hardware_concurrency(options.numThreads));
  std::vector<std::shared_future<Result>> pending;
  pending.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    pending.push_back(pool.async([&, i] {
      if (options.checkCancelled)
        options.checkCancelled();
      return work(i);
    }));
  }
  std::vector<Result> results;
  results.reserve(count);
  for (const auto &result : pending)
    results.push_back(result.get());
  return results;
}

std::vector<Cases> ChosenRules(const rvsdg::RuleSet &rules, const RuleCheckOptions &options) {
  for (const std::string &name : options.names) {
    if (std::ranges::count(rules.rules(), name, &rvsdg::Rule::name) == 0)
      throw rvsdg::Error("there is no rule '" + name + "' to check");
  }
  std::vector<Cases> chosen;
  for (const rvsdg::Rule &rule : rules.rules()) {
    if (!options.names.empty() && !::llvm::is_contained(options.names, rule.name))
      continue;
    if (rule.isFurtherCase)
      chosen.back() = {chosen.back().data(), chosen.back().size() + 1};
    else
      chosen.emplace_back(&rule, 1);
  }
  return chosen;
}

RuleReport CheckAlone(Cases cases, const RuleCheckOptions &options) {
  return cases[0].apply.target<pattern::IdentityRewrite>() ? CheckIdentity(cases, options)
                                                           : CheckOnExpressions(cases[0], options);
}

void Merge(std::vector<RuleReport> &reports, const RuleReport &found) {
  const auto report = std::ranges::find(reports, found.rule, &RuleReport::rule);
  if (report == reports.end()) {
    // A fault is never dropped, though it is in a rule that was not asked for.
    if (!found.counterexample.empty())
      reports.push_back(found);
    return;
  }
  if (report->method == Method::None && report->reason.empty())
    report->method = Method::Programs;
  if (report->method == Method::Programs)
    report->numCases += found.numCases;
  if (report->counterexample.empty())
    report->counterexample = found.counterexample;
  report->isProved &= report->counterexample.empty();
}

/// For the rules that only programs have reached.
void ProveOnSmallGraphs(const rvsdg::RuleSet &rules, const RuleCheckOptions &options,
                        std::vector<RuleReport> &reports) {
  std::map<std::string, std::vector<SmallRewrite>> rewrites;
  const auto isWanted = [](const RuleReport &report) { return report.method == Method::Programs; };
  // A rule that breaks the graph would break the small programs too.
  const auto isWrong = [](const RuleReport &report) { return !report.counterexample.empty(); };
  if (std::ranges::any_of(reports, isWanted) && std::ranges::none_of(reports, isWrong)) {
    for (const auto &found : InParallel(options, options.numPrograms, [&](size_t i) {
           return RewritesOfSmallProgram(rules, SeedFor(options.seed, i));
         })) {
      for (const SmallRewrite &rewrite : found)
        rewrites[rewrite.rule].push_back(rewrite);
    }
  }
  reports = InParallel(options, reports.size(), [&](size_t i) {
    RuleReport report = reports[i];
    if (!isWanted(report))
      return report;
    const auto found = rewrites.find(report.rule);
    RuleReport proof =
        found != rewrites.end()
            ? check::ProveOnSmallGraphs(rules, found->second)
            : RuleReport{.rule = report.rule,
                         .reason = "it applies to no small graph without loops and calls"};
    report.reason = proof.reason;
    return proof.method == Method::None ? report : proof;
  });
}

} // namespace

std::vector<RuleReport> CheckRules(const rvsdg::RuleSet &rules, const RuleCheckOptions &options) {
  if (options.maxWidth == 0 || options.maxWidth > MaxExhaustedWidth)
    throw rvsdg::Error("expected a maxWidth from 1 to " + std::to_string(MaxExhaustedWidth));
  const std::vector<Cases> chosen = ChosenRules(rules, options);
  std::vector<RuleReport> reports =
      InParallel(options, chosen.size(), [&](size_t i) { return CheckAlone(chosen[i], options); });
  // The programs would add nothing to a proof of a pattern.
  if (std::ranges::all_of(reports, &RuleReport::isProved))
    return reports;
  for (const auto &found : InParallel(options, options.numPrograms, [&](size_t i) {
         return CheckOnProgram(rules, SeedFor(options.seed, i));
       })) {
    for (const RuleReport &report : found)
      Merge(reports, report);
  }
  ProveOnSmallGraphs(rules, options, reports);
  return reports;
}

} // namespace jlm::transforms
