#pragma once

// Asks Z3 whether one side of a proof refines the other.

#include "tools/check/solver/Behaviour.hpp"
#include "tools/check/solver/Verdict.hpp"

#include <unordered_map>

namespace jlm::solver {

/// That whatever the target does, the source may do too.
struct Claim {
  const Behaviour &source;
  const Behaviour &target;
  /// What must hold where the behaviour of both is defined.
  Truth refines;
  /// The results, for a counterexample to show.
  const Scalars &before;
  const Scalars &after;
};

// The solver takes a few million steps in a second.
constexpr unsigned FewSteps = 200'000;
constexpr unsigned UsualSteps = 10'000'000;
constexpr unsigned ManySteps = 40'000'000;

/// How hard to try. The limits count steps of the solver, so no verdict depends on the machine.
struct Effort {
  unsigned maxSteps;
  /// If the solver gives up, it tries again for each shift count, power of two and mask that an
  /// input may be.
  bool splitsCases = false;
  /// Without this, a refutation comes with any inputs.
  bool minimizes = true;
};

class Solver {
public:
  /// The check is called before each question to Z3, and may throw.
  explicit Solver(std::function<void()> checkCancelled = nullptr);

  z3::context &context() { return context_; }

  Verdict Decide(const Claim &claim, const Effort &effort);
  /// Inputs with which the formula and the assumptions hold, as a `Verdict` gives them. Nothing if
  /// it finds none.
  std::optional<std::vector<APInt>> FindInputs(const World &world, const Truth &formula,
                                               const Effort &effort);

private:
  struct Answer {
    z3::check_result result;
    std::optional<z3::model> model = std::nullopt;
  };

  /// An input that has only a few values in any solution.
  struct Split {
    Bits input;
    std::vector<Bits> values = {};
  };

  z3::check_result Ask(z3::solver &solver, const z3::expr &formula, unsigned maxSteps) const;
  Answer Solve(const z3::expr &formula, unsigned maxSteps);
  Answer SolveAbstractionFirst(const z3::expr &formula, unsigned maxSteps);
  Answer SolveForAll(const z3::expr &formula, const Claim &claim, unsigned maxSteps);
  Answer SolveEachCase(const z3::expr &formula, const Claim &claim, std::span<const Split> splits,
                       unsigned maxSteps);
  Answer SolveByCases(const z3::expr &formula, const Claim &claim, std::span<const Bits> inputs,
                      unsigned maxSteps);
  z3::model Minimized(const z3::expr &formula, const z3::model &model, const Claim &claim,
                      unsigned maxSteps);

  std::function<void()> checkCancelled_;
  z3::context context_;
  std::optional<z3::tactic> tactic_;
  /// Formulas without a solution, by their ids. Keeping them keeps those from being used again.
  std::unordered_map<unsigned, Formula> unsatisfiable_;
};

} // namespace jlm::solver
