#include "transforms/reorder/Counters.hpp"

#include "jlm/llvm/ir/operators/Constants.hpp"
#include "jlm/llvm/ir/operators/GetElementPtr.hpp"
#include "jlm/llvm/ir/operators/Intrinsics.hpp"
#include "rvsdg/Routing.hpp"

#include <bit>

namespace jlm::transforms {

using enum BinaryKind;

void Counters::With(Indeterminate variable, Output &value, ::llvm::function_ref<void()> fill) {
  variables_.emplace_back(variable, &value);
  fill();
  variables_.pop_back();
}

Output &Counters::ValueOf(const Polynomial &value, Output *base) {
  Polynomial start = value;
  for (const auto &[variable, current] : variables_)
    start = start.With(variable, 0);
  // From the outside in, so that each partial sum can be hoisted as far as it goes.
  Output *sum = base ? &Offset(*base, Invariant(start)) : &Invariant(start);
  for (const auto &[variable, current] : variables_) {
    const Polynomial stride = value.CoefficientOf(variable);
    if (stride == 0)
      continue;
    Output &term = Compute(Mul, *current, Invariant(stride));
    sum = base ? &Offset(*sum, term) : &Compute(Add, *sum, term);
  }
  return Here(*sum);
}

Output &Counters::Test(const Constraints &constraints) {
  Output *holds = &IntegerConstantOperation::Create(builder_.region(), APInt(1, 1));
  for (const Polynomial &constraint : constraints) {
    Output &value = ValueOf(constraint - constraint.ConstantTerm());
    holds =
        &Compute(And, *holds, Compare(Relation::Sge, value, Constant(-constraint.ConstantTerm())));
  }
  return *holds;
}

Counters::Ends Counters::EndsOf(const Scan::Range &range, size_t axis) {
  if (range.point) {
    Output &first = ValueOf(*range.point);
    return {first, ValueOf(*range.point + 1)};
  }
  const auto endOf = [&](const std::vector<Constraints> &side, Relation tighter) -> Output & {
    Output *loosest = nullptr;
    for (const Constraints &bounds : side) {
      Output *tightest = nullptr;
      for (const Polynomial &bound : bounds)
        tightest = &Extremum(tighter, tightest, LimitOf(bound, axis));
      loosest =
          &Extremum(tighter == Relation::Sgt ? Relation::Slt : Relation::Sgt, loosest, *tightest);
    }
    return *loosest;
  };
  return {endOf(range.lower, Relation::Sgt), endOf(range.upper, Relation::Slt)};
}

Counters::Ends Counters::Narrowed(Ends ends, const Constraints &bounds, size_t axis) {
  Output *first = &ends.first;
  Output *end = &ends.end;
  for (const Polynomial &bound : bounds) {
    if (SlopeOf(bound, AxisOf(axis)) > 0)
      first = &Extremum(Relation::Sgt, first, LimitOf(bound, axis));
    else
      end = &Extremum(Relation::Slt, end, LimitOf(bound, axis));
  }
  return {*first, *end};
}

Output &Counters::LimitOf(const Polynomial &bound, size_t axis) {
  const int64_t slope = SlopeOf(bound, AxisOf(axis));
  const Polynomial rest = bound.With(AxisOf(axis), 0);
  return slope > 0 ? Divide(slope - 1 - rest, slope) : Divide(rest - slope, -slope);
}

Output &Counters::Divide(const Polynomial &dividend, int64_t divisor) {
  Output &value = ValueOf(dividend);
  if (std::has_single_bit<uint64_t>(divisor))
    return Compute(AShr, value, Constant(std::countr_zero<uint64_t>(divisor)));
  // For a negative dividend, the complement of the quotient of its complement.
  Output &sign = Compute(AShr, value, Constant(63));
  Output &magnitude = Compute(Xor, value, sign);
  return Compute(Xor, Compute(UDiv, magnitude, Constant(divisor)), sign);
}

Output &Counters::Extremum(Relation order, Output *soFar, Output &value) const {
  return soFar ? CreateIntrinsic(ExtremumKeeping(order), {&Here(*soFar), &Here(value)}) : value;
}

Output &Counters::Here(Output &value) const {
  return RouteTo(builder_.region(), value);
}

Output &Counters::Constant(int64_t value) const {
  return IntegerConstantOperation::Create(builder_.region(), APInt(64, value, true));
}

Output &Counters::Compute(BinaryKind kind, Output &left, Output &right, Flags flags) const {
  Output &first = Here(left);
  return BinaryOperation::Create(kind, first, Here(right), flags);
}

Output &Counters::Compare(Relation relation, Output &left, Output &right) const {
  Output &first = Here(left);
  return CompareOperation::Create(relation, first, Here(right));
}

Output &Counters::Invariant(const Polynomial &value) {
  const auto constant = value.AsConstant();
  return constant ? Constant(*constant) : prologue_.Evaluate(value);
}

Output &Counters::Offset(Output &base, Output &bytes) const {
  return GetElementPtrOperation::Create(*IntegerType::Create(8), {&Here(base), &Here(bytes)});
}

} // namespace jlm::transforms
