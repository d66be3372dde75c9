#pragma once

#include "tools/check/Instances.hpp"
#include "tools/check/solver/Decide.hpp"

namespace jlm::transforms::check {

/// The claim of an equation for one instance of its left side, with all constants and all true
/// answers to its questions. The equation must hold no `Value`.
class EquationProof {
public:
  EquationProof(solver::Solver &solver, Module &module, const pattern::Equation &equation,
                const Term &instance);
  ~EquationProof();

  /// False if the types or the widths alone keep the rule from applying. Nothing else may be asked
  /// then.
  bool MayApply() const;
  solver::Verdict Decide(const solver::Effort &effort);
  /// Constants with which the condition can hold.
  std::optional<Constants> FindExample(const solver::Effort &effort);
  /// Those of a refutation.
  Constants ConstantsOf(const solver::Verdict &refutation) const;
  /// From now on the claim is only about other constants.
  void Exclude(const Constants &constants);

private:
  struct Sides;

  solver::Solver &solver_;
  std::unique_ptr<Sides> sides_;
};

} // namespace jlm::transforms::check
