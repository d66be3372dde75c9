#pragma once

#include "transforms/nests/Nest.hpp"
#include "transforms/support/Preheader.hpp"

#include <map>

namespace jlm::transforms {

/// Computes the invariants of a nest directly before it, and tests assumptions about them. While
/// this lives, new nodes in the nest's region go there.
class Prologue {
public:
  explicit Prologue(const Nest &nest);

  /// An i1 that is never poison, and 1 only if the guards choose their loops and all this holds.
  Output &Check(const Assumptions &assumptions);
  /// A value for which `IsInvariant` holds. It may be poison if the check fails.
  Output &ValueOf(Output &invariant);
  /// A polynomial of symbols, as an i64 that is never poison.
  Output &Evaluate(const Polynomial &invariant);

private:
  Output &Constant(int64_t value) const;
  Output &Here(Output &value) const;
  Output &ValueOfSymbol(Indeterminate variable);
  Output &Compute(const InvariantSymbol &symbol);
  Output &CheckWithoutRows(const Assumptions &assumptions);
  Output &TestOfAll(const Assumptions &assumptions);
  Output &TestOfSign(const Polynomial &value);
  /// Copies a node that may trap, so that it runs only if the guards so far choose their loops.
  Output &CopyGuarded(const SimpleNode &node, Outputs operands);
  Output &TestOfGuard(const Region &arm);
  /// Tests that the symbols are small enough for the polynomials to be.
  Output &TestOfMagnitudes(std::span<const Polynomial> values, Output &soFar);
  /// The pointers are null if they are the same.
  Output &TestOfGap(const Assumptions::Gap &gap, Output *first, Output *second);
  /// Goes through the tables, if all else holds.
  Output &TestOfRows(const Assumptions::Gap &gap, Output &soFar);

  const Nest &nest_;
  Preheader preheader_;
  /// Where polynomials are evaluated: the nest's region, or an arm in it.
  Region *place_;
  Output *guardsHold_;
  ::llvm::DenseMap<const Output *, Output *> copies_;
  std::map<Indeterminate, Output *> symbols_;
};

} // namespace jlm::transforms
