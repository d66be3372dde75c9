#include "transforms/reorder/LeastSizes.hpp"

namespace jlm::transforms {
namespace {

/// A loop that becomes the innermost must fill a few vectors, or the old order may be the faster.
constexpr int64_t MinVectorTrips = 8;
/// Tiles over time gain by using data again in later steps.
constexpr int64_t MinTimeSteps = 4;

/// Below this, fringes are much of a jammed nest whose bounds move.
constexpr int64_t MinSizeWithFringes = 64;
/// The test of two rows takes about as long as a point of the nest, and must be a small part.
constexpr int64_t MinPointsPerPairOfRows = 6;

/// Whether some large sizes make it positive.
bool MayGrow(const Polynomial &value) {
  const size_t degree = value.Leading().monomial.factors().size();
  return std::ranges::any_of(value.terms(), [&](const Polynomial::Term &term) {
    return term.coefficient > 0 && term.monomial.factors().size() == degree;
  });
}

/// How often the test before the nest compares a row with another.
Polynomial NumPairsOfRows(const Assumptions &assumptions) {
  Polynomial total;
  for (const auto &[first, second, low, high, firstRows, secondRows] : assumptions.gaps()) {
    const auto count = [](const Assumptions::Rows &rows) {
      return (rows.last - rows.first).Quotient(rows.stride) + 1;
    };
    if (firstRows && secondRows)
      total = total + (count(*firstRows) * count(*secondRows));
  }
  return total;
}

} // namespace

Assumptions WithLeastSizes(const NestPlan &plan, const ScheduleSearch &search) {
  const Statements &statements = plan.estimator->frame().statements;
  const Nest &nest = statements.nest;
  Assumptions assumptions = statements.assumptions;
  const auto require = [&](const Polynomial &trips, int64_t least) {
    if (!trips.AsConstant())
      assumptions.RequireFirst(trips - least);
  };
  const auto has = [&](MoveKind kind) {
    return std::ranges::count(plan.moves, kind, &Move::kind) > 0;
  };
  for (const auto &[kind, id, width] : plan.moves) {
    if (kind == MoveKind::Interchange)
      require(MostTrips(nest, id), MinVectorTrips);
    else if (kind == MoveKind::UnrollAndJam && plan.moves.size() == 1)
      require(MostTrips(nest, id), width);
    else if (kind == MoveKind::Block && has(MoveKind::Skew))
      require(MostTrips(nest, id), MinTimeSteps);
  }
  ForEachStep(plan.schedule, [&](const Step &step) {
    if (step.numVectors > 0)
      require(MostTrips(nest, step.id), MinVectorTrips);
  });
  // The unknown sizes of the deepest loops, which do the most, must reach the break-even on
  // average.
  const NestLoop &deepest = *std::ranges::max_element(nest.loops(), {}, &NestLoop::depth);
  Polynomial sum;
  int64_t numUnknown = 0;
  for (const LoopId id :
       std::span(deepest.path).subspan(has(MoveKind::Block) && has(MoveKind::Skew) ? 1 : 0)) {
    if (const Polynomial trips = MostTrips(nest, id); !trips.AsConstant()) {
      sum = sum + trips;
      ++numUnknown;
    }
  }
  const bool isJammed = has(MoveKind::UnrollAndJam) || has(MoveKind::Pack);
  const bool isBox =
      !has(MoveKind::Skew) && std::ranges::all_of(nest.loops(), [&](const NestLoop &loop) {
        return loop.isWhole && statements.DepthsOf(*loop.repeats) == 0;
      });
  if (numUnknown > 0)
    require(sum, numUnknown * std::max(search.BreakEvenSize(plan),
                                       isJammed && !isBox ? MinSizeWithFringes : 0));

  if (const Polynomial numPairs = NumPairsOfRows(statements.assumptions); numPairs != 0) {
    Polynomial numPoints = 1;
    for (const LoopId id : ::llvm::ArrayRef(deepest.path).take_back(Monomial::MaxDegree))
      numPoints = numPoints * MostTrips(nest, id);
    const Polynomial slack = numPoints - (numPairs * MinPointsPerPairOfRows);
    assumptions.RequireFirst(MayGrow(slack) ? slack : -1);
  }
  return assumptions;
}

} // namespace jlm::transforms
