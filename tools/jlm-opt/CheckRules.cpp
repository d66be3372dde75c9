#include "tools/jlm-opt/CheckRules.hpp"

#include "tools/driver/Files.hpp"
#include "tools/jlm-opt/Miscompile.hpp"
#include "transforms/check/CheckRules.hpp"

#include <fmt/format.h>

namespace jlm::tool {
namespace {

using transforms::RuleReport;

std::string VerdictOn(const RuleReport &report) {
  constexpr std::array sources{"", "cases of its pattern", "expressions", "random programs"};
  if (!report.counterexample.empty())
    return "WRONG\n" + report.counterexample;
  if (report.method == RuleReport::Method::None)
    return "NOT CHECKED: it applied on no graph that was tried";
  return fmt::format("holds on {} {}", report.numCases,
                     sources[static_cast<size_t>(report.method)]);
}

} // namespace

void ReportOnRules(const CommandLine &line, const transforms::Registry &registry) {
  for (const std::string &name : line.checkedRules) {
    if (std::ranges::count(registry.rules().rules(), name, &rvsdg::Rule::name) == 0)
      throw driver::UserError("there is no rule '" + name + "' to check; see --list-rules");
  }
  std::string text;
  std::vector<std::string> failed;
  for (const RuleReport &report :
       transforms::CheckRules(registry.rules(), {.names = line.checkedRules,
                                                 .seed = line.shuffleSeed.value_or(1),
                                                 .operations = registry.operations()})) {
    text += fmt::format("{:32} {}\n", report.rule, VerdictOn(report));
    if (!report.HasPassed())
      failed.push_back(report.rule);
  }
  driver::WriteFile("-", text);
  if (!failed.empty())
    throw Miscompile(
        fmt::format("these rules are wrong, or not checked: {}", fmt::join(failed, ", ")));
}

} // namespace jlm::tool
