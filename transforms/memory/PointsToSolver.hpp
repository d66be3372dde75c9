#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <vector>

namespace jlm::transforms {

/// Andersen's inclusion constraints, without fields.
///
/// Memory that code outside the module can reach is implicit: a pointer that may point to any of it
/// has one flag, and an object that is part of it has another. No set lists such objects, which
/// keeps the sets small. An object is named by the variable for its contents.
class PointsToSolver {
public:
  using Variable = uint32_t;

  Variable AddVariable();

  void AddAddress(Variable pointer, Variable object);
  /// `to = from`
  void AddCopy(Variable to, Variable from);
  /// `to = *pointer`
  void AddLoad(Variable to, Variable pointer);
  /// `*pointer = from`
  void AddStore(Variable pointer, Variable from);
  /// It may point to anything that has escaped.
  void MarkUnknown(Variable pointer);
  /// Whatever it points to escapes.
  void MarkLeaks(Variable pointer);
  void MarkEscaped(Variable object);

  void Solve();

  bool IsUnknown(Variable pointer) const { return variables_[pointer].isUnknown; }
  bool HasEscaped(Variable object) const { return variables_[object].hasEscaped; }
  /// The objects that it may point to besides the escaped ones, and perhaps some of those.
  const auto &TargetsOf(Variable pointer) const { return variables_[pointer].targets; }

private:
  using Variables = ::llvm::SmallVector<Variable, 2>;

  struct State {
    Variables targets;
    Variables copiesTo;
    Variables loadsTo;
    Variables storesFrom;
    /// How many of the targets have been passed on.
    uint32_t numDone = 0;
    bool isUnknown = false;
    bool leaks = false;
    bool hasEscaped = false;
    bool isQueued = false;
  };

  void Enqueue(Variable variable);
  void Propagate(Variable variable);

  std::vector<State> variables_;
  ::llvm::DenseSet<std::pair<Variable, Variable>> copies_;
  std::vector<Variable> worklist_;
};

} // namespace jlm::transforms
