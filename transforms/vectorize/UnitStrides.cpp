#include "transforms/vectorize/UnitStrides.hpp"

#include "transforms/vectorize/AccessGroups.hpp"

namespace jlm::transforms::vectors {
namespace {

/// Accesses that are further apart go to different arrays of one object.
constexpr int64_t MaxRowBytes = 1024;

/// Whether the loop's own counter has that step, as in `i += step`.
bool CountsBy(const Nest &nest, Indeterminate step) {
  const Monomial::Factors factors = nest.RepeatsOf(Root).Leading().monomial.factors();
  return factors.size() == 1 && nest.SymbolFor(factors[0])->divisor == Polynomial::Of(step);
}

/// The symbol that counts the elements of the access's stride, unless that is unlikely to be 1.
std::optional<Indeterminate> StepOf(const NestAccess &access, const Nest &nest) {
  const Polynomial stride = access.StrideIn(Root).value_or(0);
  const Monomial::Factors factors = stride.Leading().monomial.factors();
  if (stride.terms().size() != 1 || factors.size() != 1 ||
      std::cmp_not_equal(stride.Leading().coefficient, access.size))
    return std::nullopt;
  const auto isNeighbour = [&](const NestAccess &other) {
    const int64_t distance = Distance(access, other).value_or(0);
    return distance != 0 && std::abs(distance) < MaxRowBytes;
  };
  // With an offset, as in `x[i * columns + j]`, it goes down a column, and with a neighbour through
  // rows. A sieve starts at a multiple of its step.
  const Polynomial start = nest.AtStart(access.offset);
  return (start.AsConstant() || (CountsBy(nest, factors[0]) && !start.Has(factors[0]))) &&
                 std::ranges::none_of(nest.accesses(), isNeighbour)
             ? std::optional(factors[0])
             : std::nullopt;
}

} // namespace

std::optional<Assumptions> AssumeUnitStrides(Nest &nest) {
  Assumptions assumptions;
  for (const NestAccess &access : nest.accesses()) {
    if (const auto step = StepOf(access, nest)) {
      nest.Substitute(*step, 1);
      assumptions.RequireNonNegative(Polynomial::Of(*step) - 1);
      assumptions.RequireNonNegative(1 - Polynomial::Of(*step));
    }
  }
  return assumptions.NumChecks() > 0 ? std::optional(assumptions) : std::nullopt;
}

} // namespace jlm::transforms::vectors
