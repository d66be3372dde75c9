// Fourier-Motzkin elimination, with each inequality rounded to the integers.

#include "transforms/nests/Inequalities.hpp"

#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace jlm::transforms {
namespace {

/// Elimination can square their number at each step. Dropping some only admits more solutions.
constexpr size_t MaxInequalities = 96;

class System {
public:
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

  bool MayHaveSolution() {
    while (!rows_.empty()) {
      if (!Eliminate(CheapestUnknown()))
        return false;
    }
    return true;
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

  Monomial CheapestUnknown() const {
    std::map<Monomial, std::array<size_t, 2>> numBounds;
    for (const Row &row : rows_) {
      for (const auto &[monomial, coefficient] : row.varying.terms())
        ++numBounds[monomial][coefficient > 0 ? 0 : 1];
    }
    const auto numPairs = [](const auto &entry) { return entry.second[0] * entry.second[1]; };
    return std::ranges::min_element(numBounds, {}, numPairs)->first;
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

  std::vector<Row> rows_;
};

} // namespace

bool MayHaveSolution(std::span<const Polynomial> nonNegative) {
  System system;
  return std::ranges::all_of(nonNegative, [&](const Polynomial &row) { return system.Add(row); }) &&
         system.MayHaveSolution();
}

} // namespace jlm::transforms
