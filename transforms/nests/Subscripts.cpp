#include "transforms/nests/Subscripts.hpp"

#include <llvm/Support/MathExtras.h>

namespace jlm::transforms {
namespace {

/// A constant stride of fewer elements is more likely to be a step than the length of a row.
constexpr int64_t MinAssumedRowLength = 16;

using Pair = std::array<Polynomial, 2>;

/// How far the start of a loop's counter moves with the outer loops.
Polynomial DriftOf(const Nest &nest, LoopId id) {
  return nest.loops()[id].origin - nest.AtStart(nest.loops()[id].origin);
}

/// With counters in place of iteration numbers. Only these have the strides of the array.
Polynomial InCounters(const Nest &nest, Polynomial value) {
  for (LoopId id = nest.loops().size(); id-- > 0;)
    value = value - (value.CoefficientOf(IterationOf(id)) * DriftOf(nest, id));
  return value;
}

Polynomial InIterations(const Nest &nest, Polynomial value) {
  for (LoopId id = 0; id < nest.loops().size(); ++id)
    value = value + (value.CoefficientOf(IterationOf(id)) * DriftOf(nest, id));
  return value;
}

/// The likely length of the outermost dimension, in bytes: the stride of highest degree.
std::optional<Polynomial> RowLength(const Nest &nest, const Pair &offsets) {
  std::vector<Polynomial> strides;
  for (const Polynomial &offset : offsets) {
    for (LoopId id = 0; id < nest.loops().size(); ++id) {
      if (const Polynomial stride = InCounters(nest, offset).CoefficientOf(IterationOf(id));
          stride != 0)
        strides.push_back(stride.Leading().coefficient < 0 ? -stride : stride);
    }
  }
  // `n` suits `2 * n` and `n + 1` as well. Among constants, the largest is the outermost.
  const auto rank = [](const Polynomial &stride) {
    const auto [monomial, coefficient] = stride.Leading();
    return std::tuple(monomial, monomial.IsOne() ? coefficient : -coefficient,
                      -std::ssize(stride.terms()));
  };
  if (strides.empty())
    return std::nullopt;
  const Polynomial longest = std::ranges::max(strides, {}, rank);
  const bool isOnlyStride = std::ranges::count(strides, longest) == std::ssize(strides);
  return longest.AsConstant() && isOnlyStride ? std::nullopt : std::optional(longest);
}

/// The row that an offset lies in. Any answer is correct, but only a good one passes the check.
Polynomial RowOf(const Nest &nest, const Polynomial &offset, const Polynomial &length) {
  const Polynomial row = InIterations(nest, InCounters(nest, offset).Quotient(length));
  Assumptions ignored;
  const Polynomial least = nest.Minimum(offset - row * length, ignored);
  if (const auto bytes = length.AsConstant()) {
    // Beside a symbol, a small negative constant is a neighbour in the same row.
    const int64_t rounding = least.AsConstant() ? 0 : *bytes / 2;
    return row + ::llvm::divideFloorSigned(least.ConstantTerm() + rounding, *bytes);
  }
  // A column that counts down from the end has been taken for one of the next row.
  const Polynomial::Term lead = least.Leading();
  return lead.monomial == length.Leading().monomial && lead.coefficient < 0 ? row - 1 : row;
}

/// Whether the condition holds for some positive symbols.
bool IsPlausible(const Polynomial &nonNegative) {
  return std::ranges::any_of(nonNegative.terms(),
                             [](const Polynomial::Term &term) { return term.coefficient > 0; });
}

} // namespace

Subscripts Subscripts::Of(const Nest &nest, const NestAccess &a, const NestAccess &b,
                          Assumptions &assumptions) {
  Subscripts subscripts{{}, {a.offset, b.offset}};
  const std::array<int64_t, 2> sizes{static_cast<int64_t>(a.size), static_cast<int64_t>(b.size)};
  while (subscripts.indices.size() < Monomial::MaxDegree) {
    const auto length = RowLength(nest, subscripts.offsets);
    if (!length || !length->IsValid())
      break;
    Pair rows;
    Pair columns;
    for (const size_t i : {0, 1}) {
      rows[i] = RowOf(nest, subscripts.offsets[i], *length);
      columns[i] = subscripts.offsets[i] - rows[i] * *length;
    }
    Assumptions withinRow;
    for (const size_t i : {0, 1}) {
      const Polynomial end = nest.Maximum(columns[i], withinRow) + sizes[i];
      const Polynomial room = *length - end + nest.Minimum(columns[1 - i], withinRow);
      const bool isLikely =
          room.AsConstant() || (IsPlausible(room) && length->AsConstant().value_or(INT64_MAX) >=
                                                         MinAssumedRowLength * sizes[i]);
      nest.RequireNonNegative(isLikely ? room : -1, withinRow);
    }
    if (withinRow.IsRefuted())
      break;
    assumptions.Add(withinRow);
    subscripts.indices.push_back(rows);
    subscripts.offsets = columns;
  }
  return subscripts;
}

} // namespace jlm::transforms
