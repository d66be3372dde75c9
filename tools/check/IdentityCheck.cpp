#include "tools/check/IdentityCheck.hpp"

#include "jlm/llvm/rules/pattern/Identity.hpp"
#include "jlm/llvm/rules/pattern/Syntax.hpp"
#include "tools/check/EquationProof.hpp"
#include "tools/check/Refinement.hpp"

#include <fmt/format.h>

namespace jlm::transforms::check {
namespace {

using pattern::Pattern;
using solver::Verdict;

/// The solver suggests so many sets of constants for each instance of a rule that is tested.
constexpr size_t NumSuggestions = 8;
/// The constants and flags that are tried for all instances of a test together, and for each one.
constexpr uint64_t NumTries = 6000;
constexpr uint64_t MinTries = 16;
/// Of those that apply, the solver looks at about so many.
constexpr size_t NumSearches = 300;

/// What the cases of one rule have shown.
struct Findings {
  std::set<const Type *> proved;
  /// By rank, the widest type of each instance that is not.
  std::map<size_t, const Type *> tested;
  std::string reason;
  /// Where the solver has given up: on integers, and on floats.
  std::array<size_t, 2> hopelessRank{SIZE_MAX, SIZE_MAX};
  size_t numProofs = 0;
  size_t numTests = 0;
  std::string counterexample;
};

/// The left side with the flags of the instance.
Pattern PatternOf(const Pattern &pattern, const Term &instance) {
  Pattern flagged = pattern.With(instance.flags);
  for (size_t i = 0; i < pattern.operands.size(); ++i)
    flagged.operands[i] = PatternOf(pattern.operands[i], instance.operands[i]);
  return flagged;
}

/// Checks one case, from its smallest instance up.
class Check {
public:
  Check(const rvsdg::Rule &rule, const RuleCheckOptions &options, solver::Solver &solver,
        Findings &findings)
      : identity_(*rule.apply.target<pattern::IdentityRewrite>()), equation_(*identity_.equation),
        options_(options), solver_(solver), findings_(findings), refinement_(rule, solver),
        instances_(InstancesOf(equation_.from)) {
    std::set<int> usedNames;
    const auto collect = [&](const Pattern &part) {
      inheritedFlags_ |= part.inheritedFlags;
      if (part.name != Pattern::NoName && (part.kind == Pattern::Kind::Name ||
                                           part.code != static_cast<int>(pattern::Question::Width)))
        usedNames.insert(part.name);
      isReadable_ &= part.kind != Pattern::Kind::Computed;
      return false;
    };
    AnyPart(equation_.to, collect);
    if (equation_.condition)
      AnyPart(*equation_.condition, collect);
    AnyPart(equation_.from, [&](const Pattern &part) {
      if (!part.operands.empty() && usedNames.contains(part.name))
        AnyPart(part, [&](const Pattern &inner) { return (reusedParts_.insert(&inner), false); });
      return false;
    });
  }

  /// Says whether the case can apply.
  bool Run() {
    for (const Term &instance : instances_) {
      if (options_.checkCancelled)
        options_.checkCancelled();
      if (Prove(instance))
        continue;
      if (!HasFailed())
        Test(instance);
      if (HasFailed())
        break;
    }
    const bool hasExample = !HasFailed() && TryExample();
    findings_.numTests += refinement_.NumCases();
    if (findings_.counterexample.empty())
      findings_.counterexample = refinement_.counterexample();
    return refinement_.NumCases() > 0 || (hasExample && !hasTests_);
  }

private:
  bool HasFailed() const {
    return !findings_.counterexample.empty() || !refinement_.counterexample().empty();
  }

  /// A flag only adds poison to the left side, unless the right side takes it over, or reuses its
  /// node.
  Flags FlagsThatMatter(const Term &part) const {
    if (reusedParts_.contains(part.pattern))
      return ~Flags{0};
    return part.pattern == &equation_.from ? inheritedFlags_ : 0;
  }

  /// With each set of flags. A C++ condition is left out: it can only make the rule apply less.
  bool Prove(const Term &instance) {
    const Type &widest = WidestTypeIn(instance);
    bool isProved = isReadable_;
    bool applies = false;
    Choices choices;
    for (bool more = true; isProved && more; more = choices.Advance()) {
      const Term flagged =
          WithFlags(instance, choices, [&](const Term &part) { return FlagsThatMatter(part); });
      EquationProof proof(solver_, module_, equation_, flagged);
      if (!proof.MayApply())
        continue;
      applies = true;
      // The solver would not do better on a larger one.
      isProved =
          RankOf(widest) < findings_.hopelessRank[Is<FloatType>(widest)] && Decide(proof, flagged);
    }
    if (applies)
      readInstances_.push_back(&instance);
    if (!isReadable_)
      findings_.reason = "a C++ function computes a constant";
    if (!isProved)
      findings_.tested.emplace(RankOf(widest), &widest);
    else if (applies)
      NoteProof(instance);
    return isProved;
  }

  bool Decide(EquationProof &proof, const Term &instance) {
    const bool hasFunction = equation_.function != nullptr;
    Verdict verdict = proof.Decide(
        {.maxSteps = solver::UsualSteps, .splitsCases = true, .minimizes = !hasFunction});
    if (verdict.kind == Verdict::Kind::Proved)
      return true;
    if (verdict.kind == Verdict::Kind::Undecided) {
      findings_.hopelessRank[Is<FloatType>(WidestTypeIn(instance))] =
          RankOf(WidestTypeIn(instance));
      findings_.reason = verdict.explanation;
    } else if (!hasFunction) {
      findings_.counterexample =
          fmt::format("{} => {}, for {}\n{}", Describe(PatternOf(equation_.from, instance)),
                      Describe(equation_.to), instance.type->debug_string(), verdict.explanation);
    } else {
      findings_.reason = "its condition is a C++ function";
      // The function must refuse all constants for which the rule is wrong without it.
      refinement_.AllowSearches(NumSuggestions);
      for (size_t i = 0; i < NumSuggestions && verdict.kind == Verdict::Kind::Refuted; ++i) {
        const Constants suggested = proof.ConstantsOf(verdict);
        refinement_.Check(WithConstants(instance, suggested));
        proof.Exclude(suggested);
        verdict = proof.Decide({.maxSteps = solver::FewSteps, .minimizes = false});
      }
    }
    return false;
  }

  void NoteProof(const Term &instance) {
    ++findings_.numProofs;
    findings_.proved.insert(&WidestTypeIn(instance));
    AnyPart(instance, [&](const Term &part) {
      if (part.kind == Term::Kind::Parameter && Is<IntegerType>(*part.type))
        findings_.proved.insert(part.type);
      return false;
    });
  }

  /// A C++ condition may ask what is known of a variable, so `x` also comes with some bits fixed.
  static Term WithKnownBits(Term term, const Term &mask, BinaryKind kind) {
    if (term.kind == Term::Kind::Parameter && term.number == pattern::x) {
      Term masked = Term::Constant(BinaryOperation(kind, *term.type));
      masked.operands = {term, mask};
      return masked;
    }
    for (Term &operand : term.operands)
      operand = WithKnownBits(std::move(operand), mask, kind);
    return term;
  }

  /// `rare` makes the choices that must not multiply those of the constants.
  Term Concrete(const Term &instance, Choices &choices, Choices &rare) {
    Constants constants;
    for (const auto &[name, type] : ConstantsIn(instance)) {
      std::vector<APInt> &values = constantsToTry_[type];
      if (values.empty())
        values = ConstantsToTry(*type);
      constants.emplace(name, values[choices.Below(values.size())]);
    }
    Term term =
        WithConstants(WithFlags(instance, rare, [](const Term &) { return ~Flags{0}; }), constants);
    const Type *typeOfX = nullptr;
    AnyPart(term, [&](const Term &part) {
      return part.kind == Term::Kind::Parameter && part.number == pattern::x &&
             (typeOfX = part.type);
    });
    if (const uint64_t form = typeOfX ? rare.Below(4) : 0; form >= 2)
      return WithKnownBits(std::move(term), Term::AnyConstant(*typeOfX, rare),
                           form == 2 ? BinaryKind::And : BinaryKind::Or);
    return term;
  }

  /// The rule's own code on chosen constants: all combinations while the tries last, and else
  /// drawn.
  void Test(const Term &instance) {
    hasTests_ = true;
    Dice dice(options_.seed);
    Choices drawn(&dice);
    Choices rare(&dice);
    Concrete(instance, drawn, rare);
    const bool isNarrow = Is<IntegerType>(WidestTypeIn(instance)) &&
                          BitsOfNumber(WidestTypeIn(instance)) <= options_.maxWidth;
    const uint64_t numTries = std::max(
        MinTries, (identity_.holdsFunctions ? NumTries : NumTries / 4) / instances_.size());
    const bool triesAll = isNarrow || drawn.NumCombinations() <= numTries;
    const uint64_t numRounds =
        triesAll ? std::clamp<uint64_t>(numTries / drawn.NumCombinations(), 1, MinTries) : 1;
    // Where the solver has given up, it would do so on most constants too.
    refinement_.AllowSearches(
        isNarrow || !identity_.holdsFunctions ? 0 : 1 + (NumSearches / instances_.size()));
    for (uint64_t round = 0; round < numRounds; ++round) {
      Choices all;
      Choices &choices = triesAll ? all : drawn;
      uint64_t count = 0;
      do {
        // The first round has no flags and no known bits, which could hide a fault.
        Choices plain;
        rare.Advance();
        refinement_.Check(
            Concrete(instance, choices, (triesAll ? round == 0 : count % 2 == 0) ? plain : rare));
      } while (choices.Advance() && (triesAll || ++count < numTries));
    }
  }

  /// A proof says nothing if the condition never holds. The example also goes through the rule's
  /// own code, so that the matcher and the solver check each other. Says whether there is one.
  bool TryExample() {
    for (const Term *instance : std::views::reverse(readInstances_)) {
      EquationProof proof(solver_, module_, equation_, *instance);
      const auto constants =
          proof.MayApply() ? proof.FindExample({.maxSteps = solver::FewSteps}) : std::nullopt;
      if (!constants)
        continue;
      const Term example = WithConstants(*instance, *constants);
      refinement_.Check(example);
      if (const auto vectors = OnVectors(example))
        refinement_.Check(*vectors);
      return true;
    }
    return false;
  }

  const pattern::IdentityRewrite &identity_;
  const pattern::Equation &equation_;
  const RuleCheckOptions &options_;
  solver::Solver &solver_;
  Findings &findings_;
  Refinement refinement_;
  Module module_;
  std::vector<Term> instances_;
  /// Those that the solver has read, and that the rule may apply to.
  std::vector<const Term *> readInstances_;
  std::map<const Type *, std::vector<APInt>> constantsToTry_;
  Flags inheritedFlags_ = 0;
  std::set<const Pattern *> reusedParts_;
  /// Whether the solver can read the right side.
  bool isReadable_ = true;
  bool hasTests_ = false;
};

RuleReport ReportOf(const std::string &rule, const Findings &findings) {
  RuleReport report{.rule = rule,
                    .method = RuleReport::Method::Pattern,
                    .counterexample = findings.counterexample};
  const auto isProved = [&](const Type &type) {
    return findings.proved.contains(&type) && !findings.tested.contains(RankOf(type));
  };
  std::ranges::copy_if(CheckedWidths, std::back_inserter(report.widths),
                       [&](uint32_t width) { return isProved(*IntegerType::Create(width)); });
  for (const FloatFormat format : CheckedFormats) {
    if (isProved(*FloatType::Create(format)))
      report.floatTypes.push_back(FloatType::Create(format)->debug_string());
  }
  const Type *firstTested = findings.tested.empty() ? nullptr : findings.tested.begin()->second;
  report.isProved = report.counterexample.empty() &&
                    (!firstTested || (Is<FloatType>(*firstTested) && !report.floatTypes.empty()));
  report.numCases = report.isProved ? findings.numProofs : findings.numTests;
  if (firstTested)
    report.reason = findings.reason;
  return report;
}

} // namespace

RuleReport CheckIdentity(std::span<const rvsdg::Rule> cases, const RuleCheckOptions &options) {
  solver::Solver solver(options.checkCancelled);
  Findings findings;
  for (const rvsdg::Rule &rule : cases) {
    const bool applies = Check(rule, options, solver, findings).Run();
    if (!findings.counterexample.empty())
      break;
    if (!applies)
      return {.rule = rule.name,
              .reason = Describe(rule.apply.target<pattern::IdentityRewrite>()->equation->from) +
                        " applies with no types and constants that were tried"};
  }
  return ReportOf(cases[0].name, findings);
}

} // namespace jlm::transforms::check
