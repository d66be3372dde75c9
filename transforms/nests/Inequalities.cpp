// Fourier-Motzkin elimination, with each inequality rounded to the integers.

#include "transforms/nests/Inequalities.hpp"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace jlm::transforms {
namespace {

using llvm::Monomial;

/// Elimination can square their number at each step. Dropping some only admits more solutions.
constexpr size_t MaxInequalities = 96;

class System {
public:
  bool AddAll(const Constraints &rows) {
    return std::ranges::all_of(rows, [&](const Polynomial &row) { return Add(row); });
  }

  /// False if it can never hold.
  bool Add(const Polynomial &row) {
    if (!row.IsValid())
      return true;
    const Polynomial varying = row - row.ConstantTerm();
    int64_t divisor = 0;
    for (const Polynomial::Term &term : varying.terms())
      divisor = std::gcd(divisor, term.coefficient);
    if (divisor == 0)
      return row.ConstantTerm() >= 0;
    const Row added{divisor == 1 ? varying : varying.Quotient(divisor),
                    ::llvm::divideFloorSigned(row.ConstantTerm(), divisor)};
    const auto parallel = std::ranges::find(rows_, added.varying, &Row::varying);
    if (parallel != rows_.end())
      parallel->constant = std::min(parallel->constant, added.constant);
    else if (rows_.size() < MaxInequalities)
      rows_.push_back(added);
    return true;
  }

  /// Eliminates all other unknowns. False if that shows that there is no solution.
  bool Project(Monomial kept = {}) {
    while (const auto unknown = CheapestUnknown(kept)) {
      if (!Eliminate(*unknown))
        return false;
    }
    return true;
  }

  bool Eliminate(Monomial unknown) {
    std::vector<Row> lower;
    std::vector<Row> upper;
    for (Row &row : std::exchange(rows_, {})) {
      const int64_t coefficient = row.CoefficientOf(unknown);
      (coefficient > 0 ? lower : coefficient < 0 ? upper : rows_).push_back(std::move(row));
    }
    for (const Row &low : lower) {
      for (const Row &high : upper) {
        if (!Add((low.varying + low.constant) * -high.CoefficientOf(unknown) +
                 (high.varying + high.constant) * low.CoefficientOf(unknown)))
          return false;
      }
    }
    return true;
  }

  Constraints Rows() const {
    Constraints rows;
    for (const Row &row : rows_)
      rows.push_back(row.varying + row.constant);
    return rows;
  }

private:
  struct Row {
    Polynomial varying;
    int64_t constant;

    int64_t CoefficientOf(Monomial unknown) const {
      const auto terms = varying.terms();
      const auto term = std::ranges::find(terms, unknown, &Polynomial::Term::monomial);
      return term == terms.end() ? 0 : term->coefficient;
    }
  };

  std::optional<Monomial> CheapestUnknown(Monomial kept) const {
    std::map<Monomial, std::array<size_t, 2>> numBounds;
    for (const Row &row : rows_) {
      for (const auto &[monomial, coefficient] : row.varying.terms())
        ++numBounds[monomial][coefficient > 0 ? 0 : 1];
    }
    numBounds.erase(kept);
    const auto numPairs = [](const auto &entry) { return entry.second[0] * entry.second[1]; };
    return numBounds.empty()
               ? std::nullopt
               : std::optional(std::ranges::min_element(numBounds, {}, numPairs)->first);
  }

  std::vector<Row> rows_;
};

} // namespace

bool MayHaveSolution(const Constraints &constraints) {
  System system;
  return system.AddAll(constraints) && system.Project();
}

bool Implies(Constraints constraints, const Polynomial &nonNegative) {
  const auto isStronger = [&](const Polynomial &known) {
    return (nonNegative - known).AsConstant() >= 0;
  };
  if (nonNegative.AsConstant() >= 0 || std::ranges::any_of(constraints, isStronger))
    return true;
  constraints.insert(constraints.begin(), -nonNegative - 1);
  return !MayHaveSolution(constraints);
}

std::optional<Interval> IntervalOf(Constraints constraints, const Polynomial &value) {
  if (const auto constant = value.AsConstant())
    return Interval{*constant, *constant};
  constexpr Indeterminate Result = std::numeric_limits<Indeterminate>::max();
  const Polynomial error = Polynomial::Of(Result) - value;
  constraints.insert(constraints.begin(), {error, -error});
  System system;
  if (!system.AddAll(constraints) || !system.Project(Monomial(Result)))
    return std::nullopt;
  Interval interval;
  for (const Polynomial &bound : system.Rows()) {
    if (bound.Leading().coefficient > 0)
      interval.least = -bound.ConstantTerm();
    else
      interval.most = bound.ConstantTerm();
  }
  return interval.least <= interval.most ? std::optional(interval) : std::nullopt;
}

Constraints Simplified(Constraints constraints, const Constraints &known) {
  for (size_t i = constraints.size(); i-- > 0;) {
    Constraints others = constraints;
    others.erase(others.begin() + static_cast<ptrdiff_t>(i));
    if (Implies(Joined(others, known), constraints[i]))
      constraints = std::move(others);
  }
  return constraints;
}

Constraints Eliminated(const Constraints &constraints, Indeterminate variable) {
  System system;
  return system.AddAll(constraints) && system.Eliminate(Monomial(variable)) ? system.Rows()
                                                                            : Constraints{-1};
}

} // namespace jlm::transforms
