#include "transforms/nests/IterationPairs.hpp"

namespace jlm::transforms {
namespace {

using llvm::IterationOf;
using llvm::MaxLoopsInScope;

/// In the second set of iteration numbers.
Polynomial Primed(const Polynomial &value) {
  Polynomial primed = value;
  for (const Polynomial::Term &term : value.terms()) {
    for (const Indeterminate factor : term.monomial.factors()) {
      if (factor < IterationOf(MaxLoopsInScope))
        primed = primed.With(factor, Polynomial::Of(factor + MaxLoopsInScope));
    }
  }
  return primed;
}

} // namespace

IterationPairs::IterationPairs(Constraints first, const Constraints &second)
    : constraints_(std::move(first)) {
  std::ranges::transform(second, std::back_inserter(constraints_), Primed);
}

void IterationPairs::Limit(const Polynomial &atFirst, const Polynomial &atSecond,
                           Interval distance) {
  const Polynomial difference = Difference(atFirst, atSecond);
  if (distance.least != Interval::NoLeast)
    constraints_.push_back(difference - distance.least);
  if (distance.most != Interval::NoMost)
    constraints_.push_back(distance.most - difference);
}

Polynomial IterationPairs::Difference(const Polynomial &atFirst, const Polynomial &atSecond) const {
  return isSwapped_ ? atSecond - Primed(atFirst) : Primed(atSecond) - atFirst;
}

} // namespace jlm::transforms
