#include "tools/check/ProveFunction.hpp"

#include "tools/check/solver/Functions.hpp"

namespace jlm::transforms::check {

solver::Verdict ProveFunction(const llvm::Symbol &source, const llvm::Symbol &target) {
  solver::Solver solver;
  return CompareFunctions(solver, source, target, {.maxSteps = solver::ManySteps});
}

} // namespace jlm::transforms::check
