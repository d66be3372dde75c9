#include "transforms/check/CheckRules.hpp"
#include "tools/driver/check/Cases.hpp"
#include "tools/driver/check/ProgramCheck.hpp"
#include "tools/driver/check/Refinement.hpp"

namespace jlm::transforms {
namespace {

using namespace check;
using Method = RuleReport::Method;

// The effort for a rule that has no pattern.
constexpr uint64_t MaxShapes = 3000;
constexpr uint64_t MaxRuns = 400'000;
/// A shape is dropped unless the rule applies to one of its first few cases.
constexpr uint64_t NumProbes = 3;
/// Of a shape with more cases, this many are drawn.
constexpr uint64_t MaxCasesPerShape = 256;

/// Seeds next to each other give streams that have nothing in common.
uint64_t SeedFor(const RuleCheckOptions &options, uint64_t index) {
  return Dice((options.seed << 32U) + index).Below(UINT64_MAX);
}

void CheckPattern(const pattern::IdentityRewrite &identity, const RuleCheckOptions &options,
                  Refinement &refinement) {
  Choices choices;
  do {
    if (const auto term = InstanceOf(identity, choices, options.maxWidth))
      refinement.Check(*term);
  } while (choices.Advance());
}

void CheckShape(const rvsdg::Rule &rule, uint64_t seed, const RuleCheckOptions &options,
                Refinement &refinement) {
  Dice dice(seed);
  Choices random(&dice);
  bool applies = false;
  for (uint64_t i = 0; i < NumProbes && !applies && random.Advance(); ++i)
    applies = refinement.Applies(*ExpressionFor(rule, seed, random, options));
  if (!applies)
    return;

  Choices all;
  Choices &choices = random.NumCombinations() <= MaxCasesPerShape ? all : random;
  // One shape with many inputs must leave room for the others.
  const uint64_t end = refinement.NumRuns() + (MaxRuns / 32);
  uint64_t count = 0;
  do
    refinement.Check(*ExpressionFor(rule, seed, choices, options));
  while (choices.Advance() && ++count < MaxCasesPerShape && refinement.NumRuns() < end);
}

void CheckExpressions(const rvsdg::Rule &rule, const RuleCheckOptions &options,
                      Refinement &refinement) {
  // There are no expressions for a rule on memory or on a gamma.
  constexpr uint64_t MaxMisses = 8;
  uint64_t numMisses = 0;
  for (uint64_t i = 0; i < MaxShapes && numMisses < MaxMisses && refinement.NumRuns() < MaxRuns;
       ++i) {
    Choices first;
    const bool exists = ExpressionFor(rule, SeedFor(options, i), first, options).has_value();
    numMisses = exists ? 0 : numMisses + 1;
    if (exists)
      CheckShape(rule, SeedFor(options, i), options, refinement);
  }
}

RuleReport CheckAlone(const rvsdg::Rule &rule, const RuleCheckOptions &options) {
  Refinement refinement(rule);
  const auto *identity = rule.apply.target<pattern::IdentityRewrite>();
  if (identity)
    CheckPattern(*identity, options, refinement);
  const bool hasPattern = refinement.NumCases() > 0 || !refinement.counterexample().empty();
  if (!hasPattern)
    CheckExpressions(rule, options, refinement);

  RuleReport report{rule.name, Method::None, refinement.NumCases(), refinement.counterexample()};
  if (report.numCases > 0 || !report.counterexample.empty())
    report.method = hasPattern ? Method::Pattern : Method::Expressions;
  return report;
}

void Merge(std::vector<RuleReport> &reports, const RuleReport &found) {
  const auto report = std::ranges::find(reports, found.rule, &RuleReport::rule);
  if (report == reports.end()) {
    // A fault is never dropped, though it is in a rule that was not asked for.
    if (!found.counterexample.empty())
      reports.push_back(found);
    return;
  }
  if (report->method == Method::None)
    report->method = Method::Programs;
  if (report->method == Method::Programs)
    report->numCases += found.numCases;
  if (report->counterexample.empty())
    report->counterexample = found.counterexample;
}

} // namespace

std::vector<RuleReport> CheckRules(const rvsdg::RuleSet &rules, const RuleCheckOptions &options) {
  if (options.maxWidth == 0 || options.maxWidth > MaxExhaustedWidth)
    throw rvsdg::Error("expected a maxWidth from 1 to " + std::to_string(MaxExhaustedWidth));
  for (const std::string &name : options.names) {
    if (std::ranges::count(rules.rules(), name, &rvsdg::Rule::name) == 0)
      throw rvsdg::Error("there is no rule '" + name + "' to check");
  }

  std::vector<RuleReport> reports;
  for (const rvsdg::Rule &rule : rules.rules()) {
    if (options.names.empty() || ::llvm::is_contained(options.names, rule.name))
      reports.push_back(CheckAlone(rule, options));
  }
  for (size_t i = 0; i < options.numPrograms; ++i) {
    for (const RuleReport &found : CheckOnProgram(rules, SeedFor(options, i)))
      Merge(reports, found);
  }
  return reports;
}

} // namespace jlm::transforms
