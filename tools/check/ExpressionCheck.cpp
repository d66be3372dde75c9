#include "tools/check/ExpressionCheck.hpp"

#include "tools/check/Cases.hpp"
#include "tools/check/Instances.hpp"
#include "tools/check/Refinement.hpp"

namespace jlm::transforms::check {
namespace {

// The effort for each width.
constexpr uint64_t MaxShapes = 500;
constexpr uint64_t MaxRuns = 40'000;
constexpr size_t NumSearches = 12;
/// A shape is dropped unless the rule applies to one of its first few cases.
constexpr uint64_t NumProbes = 3;
/// Of a shape with more cases, this many are drawn.
constexpr uint64_t MaxCasesPerShape = 256;
/// A shape with no more cases than this is not probed, since only one of them may apply.
constexpr uint64_t FewCases = 64;

class Check {
public:
  Check(const rvsdg::Rule &rule, const RuleCheckOptions &options)
      : rule_(rule), options_(options), refinement_(rule, solver_) {}

  RuleReport Run() {
    for (const uint32_t width : CheckedWidths)
      CheckWidth(width);
    RuleReport report{.rule = rule_.name,
                      .numCases = refinement_.NumCases(),
                      .counterexample = refinement_.counterexample()};
    if (needsGamma_ && report.counterexample.empty() && refinement_.NumProofs() > 0) {
      // It is a rule on control, and has had the same check as the others.
      report.method = RuleReport::Method::SmallGraphs;
      report.numCases = refinement_.NumProofs();
      report.isProved = true;
    } else if (report.numCases > 0 || !report.counterexample.empty()) {
      report.method = RuleReport::Method::Expressions;
      report.reason = "it is a C++ function";
    }
    return report;
  }

private:
  std::optional<Term> Expression(uint64_t seed, uint32_t width, Choices &choices) const {
    return ExpressionFor(rule_, seed, width, choices, options_);
  }

  void CheckWidth(uint32_t width) {
    // There are no expressions for a rule on memory or on a gamma.
    constexpr uint64_t MaxMisses = 8;
    const uint64_t end = refinement_.NumRuns() + MaxRuns;
    size_t numSearches = width > options_.maxWidth ? NumSearches : 0;
    uint64_t numMisses = 0;
    for (uint64_t i = 0; i < MaxShapes && numMisses < MaxMisses && refinement_.NumRuns() < end;
         ++i) {
      const uint64_t seed = SeedFor(options_.seed, (width * MaxShapes) + i);
      Choices first;
      numMisses = Expression(seed, width, first) ? 0 : numMisses + 1;
      const size_t numCases = refinement_.NumCases();
      refinement_.AllowSearches(std::min<size_t>(numSearches, 1));
      if (numMisses == 0)
        CheckShape(seed, width, first.NumCombinations());
      numSearches -= numSearches > 0 && refinement_.NumCases() > numCases ? 1 : 0;
    }
  }

  void CheckShape(uint64_t seed, uint32_t width, uint64_t numCases) {
    Dice dice(seed);
    Choices random(&dice);
    bool applies = numCases <= FewCases;
    for (uint64_t i = 0; i < NumProbes && !applies && random.Advance(); ++i)
      applies = refinement_.Applies(*Expression(seed, width, random));
    if (!applies)
      return;

    Choices all;
    Choices &choices = numCases <= MaxCasesPerShape ? all : random;
    // One shape with many inputs must leave room for the others.
    const uint64_t end = refinement_.NumRuns() + (MaxRuns / 16);
    uint64_t count = 0;
    do
      CheckCase(*Expression(seed, width, choices));
    while (choices.Advance() && ++count < MaxCasesPerShape && refinement_.NumRuns() < end);
  }

  void CheckCase(const Term &term) {
    const size_t numCases = refinement_.NumCases();
    refinement_.Check(term);
    needsGamma_ &= refinement_.NumCases() == numCases ||
                   AnyPart(term, [](const Term &part) { return part.kind == Term::Kind::Gamma; });
  }

  const rvsdg::Rule &rule_;
  const RuleCheckOptions &options_;
  solver::Solver solver_;
  Refinement refinement_;
  /// Whether it has applied only to expressions with a gamma in them.
  bool needsGamma_ = true;
};

} // namespace

RuleReport CheckOnExpressions(const rvsdg::Rule &rule, const RuleCheckOptions &options) {
  return Check(rule, options).Run();
}

} // namespace jlm::transforms::check
