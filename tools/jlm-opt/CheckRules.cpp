#include "tools/jlm-opt/CheckRules.hpp"

#include "tools/driver/Files.hpp"
#include "tools/jlm-opt/Miscompile.hpp"
#include "transforms/check/CheckRules.hpp"

#include <fmt/format.h>

namespace jlm::tool {
namespace {

using transforms::RuleReport;

/// Such as "1-8, 16, 32 bits".
std::string Widths(std::span<const uint32_t> widths) {
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < widths.size(); first = ++last) {
    while (last + 1 < widths.size() && widths[last + 1] == widths[last] + 1)
      ++last;
    runs.push_back(first == last ? std::to_string(widths[first])
                                 : fmt::format("{}-{}", widths[first], widths[last]));
  }
  return fmt::format("{} bit{}", fmt::join(runs, ", "), widths.back() == 1 ? "" : "s");
}

std::string ProvedTypes(const RuleReport &report) {
  std::vector<std::string> parts;
  if (!report.widths.empty())
    parts.push_back("at " + Widths(report.widths));
  if (!report.floatTypes.empty())
    parts.push_back(fmt::format("for {}", fmt::join(report.floatTypes, ", ")));
  return fmt::format("proved {}", fmt::join(parts, " and "));
}

std::string VerdictOn(const RuleReport &report) {
  using enum RuleReport::Method;
  if (!report.counterexample.empty())
    return "WRONG\n" + report.counterexample;
  if (report.method == None)
    return "NOT CHECKED: " +
           (report.reason.empty() ? "it applied on no graph that was tried" : report.reason);
  if (report.method == SmallGraphs)
    return fmt::format("proved on {} small graphs", report.numCases);
  if (report.isProved)
    return ProvedTypes(report) +
           (report.reason.empty() ? "" : "; tested for larger floats: " + report.reason);
  const char *cases = report.method == Pattern       ? "cases of its pattern"
                      : report.method == Expressions ? "expressions"
                                                     : "random programs";
  const bool isPartlyProved = !report.widths.empty() || !report.floatTypes.empty();
  return fmt::format("tested on {} {}: {}{}", report.numCases, cases, report.reason,
                     isPartlyProved ? "; " + ProvedTypes(report) : "");
}

std::string Summary(std::span<const RuleReport> reports) {
  using enum RuleReport::Method;
  std::map<bool, std::pair<size_t, size_t>> provedOfAll;
  for (const RuleReport &report : reports) {
    auto &[numProved, numAll] =
        provedOfAll[report.method == Pattern || report.method == Expressions];
    numProved += report.isProved ? 1 : 0;
    ++numAll;
  }
  return fmt::format("Proved: {} of {} rules on values, and {} of {} others.\n",
                     provedOfAll[true].first, provedOfAll[true].second, provedOfAll[false].first,
                     provedOfAll[false].second);
}

} // namespace

void ReportOnRules(const CommandLine &line, const transforms::Registry &registry) {
  for (const std::string &name : line.checkedRules) {
    if (std::ranges::count(registry.rules().rules(), name, &rvsdg::Rule::name) == 0)
      throw driver::UserError("there is no rule '" + name + "' to check; see --list-rules");
  }
  std::string text;
  std::vector<std::string> failed;
  const std::vector<RuleReport> reports =
      transforms::CheckRules(registry.rules(), {.names = line.checkedRules,
                                                .seed = line.shuffleSeed.value_or(1),
                                                .operations = registry.operations(),
                                                .numThreads = line.numThreads.value_or(1)});
  for (const RuleReport &report : reports) {
    text += fmt::format("{:32} {}\n", report.rule, VerdictOn(report));
    if (!report.HasPassed())
      failed.push_back(report.rule);
  }
  driver::WriteFile("-", text + Summary(reports));
  if (!failed.empty())
    throw Miscompile(
        fmt::format("these rules are wrong, or not checked: {}", fmt::join(failed, ", ")));
}

} // namespace jlm::tool
