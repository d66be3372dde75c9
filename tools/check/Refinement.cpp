#include "tools/check/Refinement.hpp"

#include "jlm/llvm/interpreter/library/Process.hpp"
#include "jlm/llvm/ir/Custom.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "rvsdg/TextDump.hpp"
#include "rvsdg/Verifier.hpp"
#include "tools/check/solver/Functions.hpp"

namespace jlm::transforms::check {
namespace {

using namespace interpreter;

/// Three variables of four bits, with poison, stay below this. Of more, a sample is taken.
constexpr uint64_t MaxInputs = 5000;
/// Nothing in a module is freed, so it is replaced after this many functions.
constexpr size_t MaxFunctions = 500;
/// The first so many cases with one `half` try all its values.
constexpr size_t NumThoroughCases = 16;

/// How many plain runs take as long as one that stops, and as making a case.
constexpr uint64_t RunsPerStop = 50;
constexpr uint64_t RunsPerCase = 50;

/// Nothing if the behaviour is undefined.
using Outcome = std::optional<Cells>;

bool HasArbitraryBits(const Term &term) {
  return AnyPart(term, [](const Term &part) {
    if (part.kind == Term::Kind::Pattern)
      return part.pattern->kind == pattern::Pattern::Kind::Freeze;
    return part.operation &&
           (Is<UndefOperation>(*part.operation) || Is<FreezeOperation>(*part.operation));
  });
}

/// `leeway` has the fast-math flags of the original.
bool Refines(const Value &before, const Value &after, Flags leeway) {
  // A division and a multiplication by the reciprocal each round once.
  constexpr uint64_t MaxUlps = 2;
  if (before.IsPoison() || after.IsPoison())
    return before.IsPoison();
  if (!before.type())
    return std::ranges::equal(
        before.elements(), after.elements(),
        [&](const Value &a, const Value &b) { return Refines(a, b, leeway); });
  const auto *floating = As<FloatType>(*before.type());
  if (!floating || before.bits() == after.bits())
    return before.bits() == after.bits();
  const APFloat a(floating->semantics(), before.bits());
  const APFloat b(floating->semantics(), after.bits());
  return (a.isNaN() && b.isNaN()) || ((leeway & flag::NoSignedZeros) && a.isZero() && b.isZero()) ||
         ((leeway & flag::Reciprocal) &&
          ::llvm::APIntOps::abdu(before.bits(), after.bits()).ule(MaxUlps));
}

Value ValueOf(ArrayRef<Cell> cells, const Type &type) {
  return TakeValue(cells, type);
}

bool Refines(const Outcome &before, const Outcome &after, const Type &type, Flags leeway) {
  return !before || before == after ||
         (after && Refines(ValueOf(*before, type), ValueOf(*after, type), leeway));
}

std::string Describe(const Outcome &outcome, const Type &type) {
  return outcome ? ValueOf(*outcome, type).ToString() : "undefined behaviour";
}

/// The values of each scalar among the parameters.
struct Domains {
  void Add(const Type &declared, const Cell &block, bool isThorough) {
    const Type &type = Represented(declared);
    if (const auto count = NumElements(type)) {
      for (uint64_t i = 0; i < *count; ++i)
        Add(ElementType(type, i), block, /*isThorough=*/false);
      return;
    }
    std::vector<Cells> &values = scalars.emplace_back();
    const auto add = [&](const APInt &bits, Tag marks) {
      AppendScalar(values.emplace_back(), bits, marks);
    };
    if (Is<PointerType>(type)) {
      values = {{block}, {block.Plus(BlockSize / 2)}, {Cell()}};
    } else if (isThorough && Is<FloatType>(type) && WidthOf(type) == 16) {
      for (uint64_t bits = 0; bits <= UINT16_MAX; ++bits)
        add(APInt(16, bits), 0);
    } else {
      for (const APInt &bits :
           ValuesToTry(Is<FloatType>(type) ? type : *IntegerType::Create(WidthOf(type))))
        add(bits, 0);
    }
    add(APInt(WidthOf(type), 0), mark::Poison);
  }

  Cells Pick(Choices &choices) const {
    Cells cells;
    for (const std::vector<Cells> &values : scalars)
      cells.append(values[choices.Below(values.size())]);
    return cells;
  }

  bool AreFew() const {
    Choices counter;
    Pick(counter);
    return scalars.size() == 1 || counter.NumCombinations() <= MaxInputs;
  }

  /// The bytes that pointers point into.
  static constexpr uint64_t BlockSize = 64;
  std::vector<std::vector<Cells>> scalars;
};

rvsdg::RuleSet Only(const rvsdg::Rule &rule) {
  rvsdg::RuleSet rules;
  rvsdg::Rule alone = rule;
  alone.isFurtherCase = false;
  rules.Add(std::move(alone));
  return rules;
}

} // namespace

InterpreterOptions OptionsForChecks(uint8_t arbitraryByte) {
  return {.maxSteps = 100'000,
          .maxBytes = 64U << 20U,
          .callsNativeCode = false,
          .isPedantic = true,
          .arbitraryByte = arbitraryByte};
}

/// One machine runs both forms, so that their addresses are the same.
struct Refinement::Bench {
  Outcome Run(const Symbol &function, const Cells &arguments, uint8_t arbitraryByte) {
    Machine &machine = process.machine();
    machine.SetArbitraryByte(arbitraryByte);
    machine.RenewBudget();
    try {
      return machine.Call(machine.FunctionOf(function), arguments);
    } catch (const Stop &stop) {
      if (stop.reason() == Stop::Reason::Refused)
        throw;
      return std::nullopt;
    }
  }

  Module module;
  Process process{module, OptionsForChecks(0)};
  Cell block = process.machine().memory().Allocate(Domains::BlockSize, 1, nullptr);
};

Refinement::Refinement(const rvsdg::Rule &rule, solver::Solver &solver)
    : rules_(Only(rule)), rewriter_(rules_, log_), solver_(solver) {}

Refinement::~Refinement() = default;

const Symbol *Refinement::Rewritten(const Term &term) {
  if (!bench_ || bench_->module.symbols().size() > MaxFunctions)
    bench_ = std::make_unique<Bench>();
  const Symbol &function = Instantiate(term, bench_->module);
  const rvsdg::ChangeLog::Counter &counter = log_[rules_.rules()[0].name];
  const size_t countBefore = counter.count();
  try {
    rewriter_.Run(function.definition->body());
    if (counter.count() == countBefore)
      return nullptr;
    Verify(function.definition->body());
  } catch (const rvsdg::Error &error) {
    counterexample_ =
        ToText(*Instantiate(term, bench_->module).definition) + "fails: " + error.what();
    return nullptr;
  }
  return &function;
}

void Refinement::Check(const Term &term) {
  const Symbol *after = counterexample_.empty() ? Rewritten(term) : nullptr;
  if (!after)
    return;
  try {
    const Symbol &before = Instantiate(term, bench_->module);
    std::string difference = Run(term, before, *after);
    // The runs have tried only a few of the values that the original may choose.
    if (difference.empty() ? numSearchesLeft_ > 0 : HasArbitraryBits(term))
      difference = Search(before, *after).value_or("");
    if (!difference.empty())
      counterexample_ =
          ToText(*before.definition) + "becomes\n" + ToText(*after->definition) + difference;
    ++numCases_;
    numRuns_ += RunsPerCase;
  } catch (const Stop &refusal) {
    counterexample_ = ToText(*after->definition) + refusal.what();
  }
}

std::optional<std::string> Refinement::Search(const Symbol &before, const Symbol &after) {
  numSearchesLeft_ -= numSearchesLeft_ > 0 ? 1 : 0;
  const solver::Verdict verdict = CompareFunctions(
      solver_, before, after, {.maxSteps = solver::FewSteps}, {.areVersions = true});
  numProofs_ += verdict.kind == solver::Verdict::Kind::Proved ? 1 : 0;
  return verdict.kind == solver::Verdict::Kind::Undecided ? std::nullopt
                                                          : std::optional(verdict.explanation);
}

std::string Refinement::Run(const Term &term, const Symbol &before, const Symbol &after) {
  const Types &parameters = As<FunctionType>(*before.valueType)->parameters();
  Domains domains;
  for (const TypePtr &type : parameters)
    domains.Add(*type, bench_->block, parameters.size() == 1 && numCases_ < NumThoroughCases);
  Flags leeway = 0;
  AnyPart(term, [&](const Term &part) { return (leeway |= part.flags, false); });

  // Each way that the result may go must be one that the original may.
  static const std::vector<uint8_t> allBytes{0, 1,  2,  3,  4,  5,  6,  7,   8,
                                             9, 10, 11, 12, 13, 14, 15, 0xff};
  const bool isArbitrary = HasArbitraryBits(term);
  const std::span<const uint8_t> originalBytes(allBytes.data(), isArbitrary ? allBytes.size() : 1);

  Dice dice(numCases_);
  const bool areFew = domains.AreFew();
  Choices choices(areFew ? nullptr : &dice);
  for (uint64_t count = 0; count == 0 || (choices.Advance() && (areFew || count < MaxInputs));
       ++count) {
    const Cells arguments = domains.Pick(choices);
    const uint8_t byte = allBytes[numRuns_++ % allBytes.size()];
    const Outcome expected = bench_->Run(before, arguments, byte);
    if (!expected) {
      numRuns_ += RunsPerStop;
      continue;
    }
    const Outcome result = bench_->Run(after, arguments, byte);
    const auto isAllowed = [&](uint8_t original) {
      return Refines(bench_->Run(before, arguments, original), result, *term.type, leeway);
    };
    if (Refines(expected, result, *term.type, leeway) ||
        std::ranges::any_of(originalBytes, isAllowed))
      continue;
    return "On " + ValueOf(arguments, *StructType::Create(parameters)).ToString() +
           ", the original gives " + Describe(expected, *term.type) + " and the replacement " +
           Describe(result, *term.type) + ".";
  }
  return {};
}

} // namespace jlm::transforms::check
