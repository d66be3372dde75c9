#include "tools/python/bindings/Definitions.hpp"
#include "tools/python/bindings/Gil.hpp"
#include "tools/python/bindings/Parts.hpp"
#include "transforms/check/CheckRules.hpp"

namespace jlm::python {
namespace {

using llvm::pattern::Pattern;
using transforms::RuleReport;
using RuleObject = Instance<"Rule", Definition>;
using Conditions = std::variant<TermObject, std::vector<TermObject>>;

/// The conjunction nests, and is walked recursively.
constexpr size_t MaxConditions = 64;

std::optional<Pattern> ConjunctionOf(const Conditions &conditions) {
  if (const auto *only = std::get_if<TermObject>(&conditions))
    return **only;
  const auto &parts = std::get<std::vector<TermObject>>(conditions);
  if (parts.size() > MaxConditions)
    throw Error("a rule may have only " + std::to_string(MaxConditions) + " conditions");
  std::optional<Pattern> all;
  for (const TermObject &part : parts)
    all = all ? *all && *part : *part;
  return all;
}

RuleObject DefineRule(const Text &name, const TermObject &from, const TermOrNumber &to,
                      const Conditions &when) {
  const auto cases = std::make_shared<rvsdg::RuleSet>();
  const Pattern replacement = PatternOf(to, IsFloat(from));
  if (const auto condition = ConjunctionOf(when))
    Identity(*cases, name, *from, replacement, *condition);
  else
    Identity(*cases, name, *from, replacement);
  const auto extend = [cases](transforms::Registry &registry) { registry.ReplaceRule(*cases); };
  return Definition{name, cases->rules()[0].summary, Definitions().Define(name, extend), cases};
}

const char *VerdictOf(const RuleReport &report) {
  if (!report.counterexample.empty())
    return "refuted";
  if (report.isProved)
    return "proved";
  return report.HasPassed() ? "tested" : "unchecked";
}

Record<"Proof"> Prove(const RuleObject &rule) {
  RuleReport report;
  OnOtherThread([&](const driver::CancelCheck &check) {
    report = transforms::CheckRules(*rule.cases, {.numPrograms = 0, .checkCancelled = check}).at(0);
  });
  const bool isRefuted = !report.counterexample.empty();
  if (isRefuted)
    Definitions().Remove(rule.number);
  return Record<"Proof">::Of(rule.name, VerdictOf(report), report.widths, report.floatTypes,
                             isRefuted ? std::optional(report.counterexample) : std::nullopt,
                             report.reason);
}

} // namespace

void BindRules(py::module_ &module) {
  Class<RuleObject>(module, "An identity that the rewriter applies, in `normalize` and `simplify`.",
                    DefinitionObject::pythonClass)
      .Method("__enter__", [](const RuleObject &self) { return self; })
      .Method("prove", Prove,
              "Asks the solver whether it holds. A rule that is refuted is also removed.");
  module.def(
      "rule", DefineRule, "name"_a, "pattern"_a, "replacement"_a, "when"_a = py::tuple(),
      "Adds the rule `pattern => replacement`, written in `jlm.terms`. It applies only where\n"
      "all of `when` holds. It takes the place of any rule with that name.");
}

} // namespace jlm::python
