#pragma once

#include "jlm/llvm/ir/operators/Constants.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace jlm::llvm {

/// The integer that a simple node gives, if it follows from those of its operands. `valueOf` gives
/// null for one that is not known.
std::optional<APInt> EvaluateInteger(const Node &node,
                                     ::llvm::function_ref<const APInt *(Output &)> valueOf);

/// The integers of a function that are constants, if a loop value is taken to keep its first value,
/// and an arm not to run, until something shows otherwise. This is the analysis of sparse
/// conditional constant propagation.
class ConditionalConstants {
public:
  explicit ConditionalConstants(const Region &body);
  ~ConditionalConstants();

  /// Null if it varies.
  const APInt *Of(const Output &value) const;

private:
  class Solver;

  std::unique_ptr<Solver> solver_;
};

} // namespace jlm::llvm
