#include "tools/check/solver/Decide.hpp"

#include "tools/check/solver/Abstraction.hpp"
#include "tools/check/solver/Counterexample.hpp"
#include "tools/check/solver/WholeNumbers.hpp"

#include <set>
#include <unordered_set>

namespace jlm::solver {
namespace {

/// What is not decided in so many steps is tried in other ways first.
constexpr unsigned FirstSteps = 500'000;
/// So many choices between two ways are simply all tried.
constexpr size_t MaxBinaryChoices = 4;
/// Two shift counts make some thousand cases, and a third would make too many.
constexpr size_t MaxSplits = 2;
constexpr size_t CasesAtOnce = 12;
/// The cache of proved formulas is emptied at this size, to bound the memory.
constexpr size_t MaxRemembered = 20'000;

z3::expr Substituted(z3::expr formula, std::span<const Bits> variables,
                     std::span<const Bits> values) {
  z3::expr_vector from(formula.ctx());
  z3::expr_vector to(formula.ctx());
  for (size_t i = 0; i < variables.size(); ++i) {
    from.push_back(*variables[i]);
    to.push_back(*values[i]);
  }
  return formula.substitute(from, to);
}

z3::expr WithValue(const z3::expr &formula, const Bits &variable, const Bits &value) {
  return Substituted(formula, {&variable, 1}, {&value, 1});
}

std::unordered_set<unsigned> PartsOf(const z3::expr &formula) {
  std::unordered_set<unsigned> seen;
  for (std::vector<z3::expr> pending{formula}; !pending.empty();) {
    const z3::expr part = pending.back();
    pending.pop_back();
    if (seen.insert(part.id()).second && part.is_app()) {
      for (unsigned i = 0; i < part.num_args(); ++i)
        pending.push_back(part.arg(i));
    }
  }
  return seen;
}

/// Those that the formula depends on.
std::vector<Behaviour::Choice> ChoicesIn(const std::unordered_set<unsigned> &parts,
                                         const Behaviour &side) {
  std::vector<Behaviour::Choice> choices;
  std::ranges::copy_if(side.choices, std::back_inserter(choices),
                       [&](const auto &choice) { return parts.contains((*choice.variable).id()); });
  return choices;
}

/// The shift counts, powers of two and masks that it may be.
std::vector<Bits> SpecialValuesOf(const Bits &input) {
  const uint32_t width = input.getBitWidth();
  const auto isLess = [](const APInt &a, const APInt &b) { return a.ult(b); };
  std::set<APInt, decltype(isLess)> values;
  for (uint32_t i = 0; i < width; ++i) {
    const APInt power = APInt::getOneBitSet(width, i);
    values.insert({APInt(width, i), power, power - 1, -power});
  }
  std::vector<Bits> special;
  special.reserve(values.size());
  for (const APInt &value : values)
    special.emplace_back(input.context(), value);
  return special;
}

} // namespace

Solver::Solver(std::function<void()> checkCancelled) : checkCancelled_(std::move(checkCancelled)) {
  // What IEEE 754 leaves open is poison or a choice in our formulas, and so may be anything. Only a
  // global setting reaches the step that turns floats into bits.
  static std::once_flag once;
  std::call_once(once, [] { z3::set_param("rewriter.hi_fp_unspecified", true); });
}

z3::check_result Solver::Ask(z3::solver &solver, const z3::expr &formula, unsigned maxSteps) const {
  if (checkCancelled_)
    checkCancelled_();
  solver.set("rlimit", maxSteps);
  // Z3 would keep the signal from the program, and only give up on this one question.
  solver.set("ctrl_c", false);
  solver.add(formula);
  return solver.check();
}

Solver::Answer Solver::Solve(const z3::expr &formula, unsigned maxSteps) {
  if (formula.is_false() || unsatisfiable_.contains(formula.id()))
    return {z3::unsat};
  if (!tactic_) {
    const auto step = [&](const char *name) { return z3::tactic(context_, name); };
    // As sums of products, the two sides of an identity on rings become the same term.
    z3::params asPolynomials(context_);
    asPolynomials.set("som", true);
    tactic_.emplace(step("simplify") & step("propagate-values") & step("solve-eqs") &
                    z3::with(step("simplify"), asPolynomials) & step("fpa2bv") & step("simplify") &
                    step("ackermannize_bv") & step("max-bv-sharing") & step("bit-blast") &
                    step("sat"));
  }
  z3::solver solver = formula.is_quantifier() ? z3::solver(context_) : tactic_->mk_solver();
  const z3::check_result result = Ask(solver, formula, maxSteps);
  if (result == z3::sat)
    return {result, solver.get_model()};
  if (unsatisfiable_.size() == MaxRemembered)
    unsatisfiable_.clear();
  if (result == z3::unsat)
    unsatisfiable_.emplace(formula.id(), formula);
  return {result};
}

Solver::Answer Solver::SolveAbstractionFirst(const z3::expr &formula, unsigned maxSteps) {
  const auto easier =
      unsatisfiable_.contains(formula.id()) ? std::nullopt : WithoutMultipliers(formula);
  return easier && Solve(*easier, maxSteps / 2).result == z3::unsat ? Answer{z3::unsat}
                                                                    : Solve(formula, maxSteps);
}

/// A counterexample must be one whatever the source chooses.
Solver::Answer Solver::SolveForAll(const z3::expr &formula, const Claim &claim, unsigned maxSteps) {
  const z3::expr simple = formula.simplify();
  const auto parts =
      claim.source.choices.empty() ? std::unordered_set<unsigned>() : PartsOf(simple);
  const auto choices = ChoicesIn(parts, claim.source);
  if (choices.empty())
    return SolveAbstractionFirst(simple, maxSteps);

  // A few good guesses nearly always do, and spare the solver a quantifier.
  std::vector<Bits> variables;
  std::vector<Bits> guesses;
  std::vector<Bits> imitations;
  auto unused = ChoicesIn(parts, claim.target);
  for (const auto &[variable, guess] : choices) {
    const auto twin =
        std::ranges::find_if(unused, [width = variable.getBitWidth()](const auto &choice) {
          return choice.variable.getBitWidth() == width;
        });
    // A guess may depend on earlier choices.
    const Bits grounded(Substituted(*guess, variables, guesses));
    variables.push_back(variable);
    guesses.push_back(grounded);
    imitations.push_back(twin == unused.end() ? grounded : twin->variable);
    if (twin != unused.end())
      unused.erase(twin);
  }
  Truth instances(Substituted(simple, variables, guesses) &&
                  Substituted(simple, variables, imitations));
  // A freeze may choose whatever the target gives.
  if (variables.size() == 1 && claim.after.size() == 1 &&
      claim.after[0].bits.getBitWidth() == variables[0].getBitWidth())
    instances = instances && Truth(WithValue(simple, variables[0], claim.after[0].bits));
  const bool areFew = choices.size() <= MaxBinaryChoices &&
                      std::ranges::all_of(variables, [](const Bits &variable) {
                        return variable.getBitWidth() == 1;
                      });
  for (uint64_t ways = 0; areFew && ways < uint64_t{1} << choices.size(); ++ways) {
    for (size_t i = 0; i < choices.size(); ++i)
      guesses[i] = variables[i].Constant((ways >> i) & 1U);
    instances = instances && Truth(Substituted(simple, variables, guesses));
  }
  Answer answer = SolveAbstractionFirst((*instances).simplify(), maxSteps);
  if (answer.result != z3::sat || areFew)
    return answer;
  z3::expr_vector bound(context_);
  for (const Bits &variable : variables)
    bound.push_back(*variable);
  return Solve(z3::forall(bound, simple), maxSteps);
}

Solver::Answer Solver::SolveEachCase(const z3::expr &formula, const Claim &claim,
                                     std::span<const Split> splits, unsigned maxSteps) {
  const auto &[input, values] = splits[0];
  // To start the solver takes longer than most single cases do.
  const size_t batchSize = splits.size() == 1 ? CasesAtOnce : 1;
  for (size_t first = 0; first < values.size(); first += batchSize) {
    z3::expr_vector batch(context_);
    for (const Bits &value : ::llvm::ArrayRef(values).drop_front(first).take_front(batchSize))
      batch.push_back((WithValue(formula, input, value) && *(input == value)).simplify());
    Answer answer = splits.size() == 1
                        ? SolveForAll(z3::mk_or(batch), claim, maxSteps)
                        : SolveEachCase(batch[0], claim, splits.subspan(1), maxSteps);
    if (answer.result != z3::unsat)
      return answer;
  }
  return {z3::unsat};
}

Solver::Answer Solver::SolveByCases(const z3::expr &formula, const Claim &claim,
                                    std::span<const Bits> inputs, unsigned maxSteps) {
  Answer answer = SolveForAll(formula, claim, std::min(maxSteps, FirstSteps));
  if (answer.result != z3::unknown || maxSteps <= FirstSteps)
    return answer;
  std::vector<Split> splits;
  for (const Bits &input : inputs) {
    const std::vector<Bits> special = SpecialValuesOf(input);
    Truth isOther(formula);
    for (const Bits &value : special)
      isOther = isOther && input != value;
    // This is quick where a condition leaves no other value, and hopeless elsewhere.
    Answer other = SolveForAll(*isOther, claim, FirstSteps);
    if (other.result == z3::sat)
      return other;
    if (other.result != z3::unsat)
      continue;
    std::ranges::copy_if(
        special, std::back_inserter(splits.emplace_back(input).values),
        [&](const Bits &value) { return !WithValue(formula, input, value).simplify().is_false(); });
    if (splits.size() == MaxSplits)
      break;
  }
  if (!splits.empty())
    return SolveEachCase(formula, claim, splits, maxSteps);
  if (const auto numbers = OnWholeNumbers(formula.simplify())) {
    z3::solver arithmetic(context_, z3::solver::simple());
    if (Ask(arithmetic, *numbers, FirstSteps) == z3::unsat)
      return {z3::unsat};
  }
  return SolveForAll(formula, claim, maxSteps);
}

/// Clears each input's poison, and then its bits from the highest, as far as a solution remains.
z3::model Solver::Minimized(const z3::expr &formula, const z3::model &model, const Claim &claim,
                            unsigned maxSteps) {
  std::optional<z3::model> best = model;
  Truth wanted(formula);
  const auto prefer = [&](const Truth &wish) {
    if (!best->eval(*wish, true).is_true()) {
      const Answer answer = SolveForAll(*(wanted && wish), claim, maxSteps);
      if (!answer.model)
        return;
      best.emplace(*answer.model);
    }
    wanted = wanted && wish;
  };
  const auto &inputs = claim.source.world.inputs();
  for (const World::Input &input : inputs) {
    for (const Scalar &scalar : input.value)
      prefer(!scalar.isPoison);
  }
  for (const World::Input &input : inputs) {
    for (const Scalar &scalar : input.value) {
      prefer(scalar.bits.isZero());
      prefer(!scalar.bits.isNegative());
      // Of the negative integers, -1 is the simplest.
      const bool wantsOnes =
          Is<IntegerType>(*scalar.type) && best->eval(*scalar.bits.isNegative(), true).is_true();
      const Bits distance = wantsOnes ? ~scalar.bits : scalar.bits;
      for (uint32_t bit = distance.getBitWidth() - 1; bit-- > 0;)
        prefer(distance.extractBits(1, bit).isZero());
    }
  }
  return *best;
}

Verdict Solver::Decide(const Claim &claim, const Effort &effort) {
  const World &world = claim.source.world;
  const Truth differs = world.Assumptions() && !claim.source.isUndefined &&
                        (claim.target.isUndefined || !claim.refines);
  std::vector<Bits> splittable;
  for (const World::Input &input : world.inputs()) {
    if (effort.splitsCases && input.value.size() == 1 && Is<IntegerType>(*input.value[0].type))
      splittable.push_back(input.value[0].bits);
  }
  // Constants tend to come last, and are the likeliest to have few values.
  std::ranges::reverse(splittable);
  const Answer answer = SolveByCases(*differs, claim, splittable, effort.maxSteps);
  if (answer.result == z3::unsat)
    return {Verdict::Kind::Proved};
  if (!answer.model)
    return {Verdict::Kind::Undecided, GaveUp};
  for (const Behaviour *side : {&claim.source, &claim.target}) {
    if (!side->approximation.empty())
      return NoModelOf(side->approximation);
  }
  return Counterexample(effort.minimizes ? Minimized(*differs, *answer.model, claim,
                                                     std::min(effort.maxSteps, FirstSteps))
                                         : *answer.model,
                        claim);
}

std::optional<std::vector<APInt>> Solver::FindInputs(const World &world, const Truth &formula,
                                                     const Effort &effort) {
  const Answer answer = Solve((*(world.Assumptions() && formula)).simplify(), effort.maxSteps);
  return answer.model ? std::optional(InputsIn(*answer.model, world)) : std::nullopt;
}

} // namespace jlm::solver
