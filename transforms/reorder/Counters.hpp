#pragma once

#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Compare.hpp"
#include "rvsdg/flow/StructuredBuilder.hpp"
#include "transforms/nests/Prologue.hpp"
#include "transforms/reorder/Scan.hpp"

namespace jlm::transforms {

/// The coordinates at the place where a new nest is being built, and the arithmetic on them. All
/// are i64.
class Counters {
public:
  /// The first point of a range, and the one after its last.
  struct Ends {
    Output &first;
    Output &end;
  };

  Counters(Prologue &prologue, rvsdg::StructuredBuilder &builder)
      : prologue_(prologue), builder_(builder) {}

  /// Calls `fill` with a value for a coordinate, or for the start of a tile.
  void With(Indeterminate variable, Output &value, ::llvm::function_ref<void()> fill);

  /// A polynomial of those and of invariants. With a base, that many bytes after it.
  Output &ValueOf(const Polynomial &value, Output *base = nullptr);
  /// An i1: whether all are met.
  Output &Test(const Constraints &constraints);
  Ends EndsOf(const Scan::Range &range, size_t axis);
  /// The part that also meets those bounds on the axis. It may be empty.
  Ends Narrowed(Ends ends, const Constraints &bounds, size_t axis);
  /// An invariant of the nest, as computed before it.
  Output &Hoisted(Output &invariant) const { return Here(prologue_.ValueOf(invariant)); }

  // These take values from any region around the current one.
  Output &Here(Output &value) const;
  Output &Constant(int64_t value) const;
  Output &Compute(BinaryKind kind, Output &left, Output &right, Flags flags = 0) const;
  Output &Compare(Relation relation, Output &left, Output &right) const;
  /// The one that stands in that order to the other. `soFar` may be null.
  Output &Extremum(Relation order, Output *soFar, Output &value) const;

private:
  Output &Invariant(const Polynomial &value);
  Output &Offset(Output &base, Output &bytes) const;
  /// Rounds down.
  Output &Divide(const Polynomial &dividend, int64_t divisor);
  /// The first point that meets a lower bound, or that fails an upper one.
  Output &LimitOf(const Polynomial &bound, size_t axis);

  Prologue &prologue_;
  rvsdg::StructuredBuilder &builder_;
  /// From the outermost loop.
  std::vector<std::pair<Indeterminate, Output *>> variables_;
};

} // namespace jlm::transforms
