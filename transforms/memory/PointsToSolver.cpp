#include "transforms/memory/PointsToSolver.hpp"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace jlm::transforms {
namespace {

/// A pointer to more objects than this says nothing of use. They escape, which bounds the work.
constexpr size_t MaxTargets = 32;

} // namespace

PointsToSolver::Variable PointsToSolver::AddVariable() {
  variables_.emplace_back();
  return variables_.size() - 1;
}

void PointsToSolver::Enqueue(Variable variable) {
  if (!std::exchange(variables_[variable].isQueued, true))
    worklist_.push_back(variable);
}

void PointsToSolver::AddAddress(Variable pointer, Variable object) {
  State &state = variables_[pointer];
  if (::llvm::is_contained(state.targets, object))
    return;
  if (state.leaks || state.targets.size() == MaxTargets)
    MarkEscaped(object);
  if (HasEscaped(object)) {
    MarkUnknown(pointer);
  } else {
    state.targets.push_back(object);
    Enqueue(pointer);
  }
}

void PointsToSolver::AddCopy(Variable to, Variable from) {
  if (to == from || !copies_.insert({to, from}).second)
    return;
  variables_[from].copiesTo.push_back(to);
  if (IsUnknown(from))
    MarkUnknown(to);
  for (size_t i = 0; i < variables_[from].numDone; ++i)
    AddAddress(to, variables_[from].targets[i]);
}

void PointsToSolver::AddLoad(Variable to, Variable pointer) {
  variables_[pointer].loadsTo.push_back(to);
}

void PointsToSolver::AddStore(Variable pointer, Variable from) {
  variables_[pointer].storesFrom.push_back(from);
}

void PointsToSolver::MarkUnknown(Variable pointer) {
  if (!std::exchange(variables_[pointer].isUnknown, true))
    Enqueue(pointer);
}

void PointsToSolver::MarkLeaks(Variable pointer) {
  if (!std::exchange(variables_[pointer].leaks, true))
    Enqueue(pointer);
}

void PointsToSolver::MarkEscaped(Variable object) {
  variables_[object].hasEscaped = true;
  MarkUnknown(object);
  MarkLeaks(object);
}

void PointsToSolver::Solve() {
  while (!worklist_.empty()) {
    const Variable variable = worklist_.back();
    worklist_.pop_back();
    variables_[variable].isQueued = false;
    Propagate(variable);
  }
}

void PointsToSolver::Propagate(Variable variable) {
  State &state = variables_[variable];
  if (state.leaks)
    ::llvm::for_each(state.targets, [&](Variable object) { MarkEscaped(object); });
  if (state.isUnknown) {
    for (const Variable to : ::llvm::concat<Variable>(state.copiesTo, state.loadsTo))
      MarkUnknown(to);
    ::llvm::for_each(state.storesFrom, [&](Variable from) { MarkLeaks(from); });
  }
  while (state.numDone < state.targets.size()) {
    const Variable object = state.targets[state.numDone++];
    // NOLINTNEXTLINE(modernize-loop-convert): a copy from this variable may be added meanwhile.
    for (size_t i = 0; i < state.copiesTo.size(); ++i)
      AddAddress(state.copiesTo[i], object);
    for (const Variable to : state.loadsTo)
      AddCopy(to, object);
    for (const Variable from : state.storesFrom)
      AddCopy(object, from);
  }
}

} // namespace jlm::transforms
