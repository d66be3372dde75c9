#include "transforms/reorder/Skewing.hpp"

namespace jlm::transforms {
namespace {

using Factors = std::array<int64_t, MaxNestDepth>;
/// By `StatementId`.
using Shifts = std::vector<int64_t>;

/// Enough for two sweeps of a stencil that reaches three elements far.
constexpr int64_t MaxOuterFactor = 6;
constexpr int64_t MaxInnerFactor = 2;
/// No stencil reaches further, and sums of these cannot overflow.
constexpr int64_t MaxDistance = 1 << 16;

/// `a + factor * b`, for a factor that is not negative.
Interval Sum(Interval a, int64_t factor, Interval b) {
  if (factor == 0)
    return a;
  const auto sum = [&](int64_t x, int64_t y, int64_t none) {
    const auto isNear = [](int64_t value) { return value >= -MaxDistance && value <= MaxDistance; };
    return isNear(x) && isNear(y) ? x + (factor * y) : none;
  };
  return {sum(a.least, b.least, Interval::NoLeast), sum(a.most, b.most, Interval::NoMost)};
}

/// Skews the axes after `first`, one by one.
class Skewer {
public:
  Skewer(const Frame &frame, size_t first, bool isStrict)
      : frame_(frame), first_(first), isStrict_(isStrict) {}

  std::optional<Frame> Run(size_t numAxes) {
    for (size_t axis = first_ + 1; axis < numAxes; ++axis) {
      if (Factors factors{}; !Search(axis, axis - 1, factors))
        return std::nullopt;
    }
    return hasChanged_ && frame_.Complete() ? std::optional(std::move(frame_)) : std::nullopt;
  }

private:
  /// Tries the factors up to `varied`. Those of inner axes stay as small as they can, since they
  /// make the rows of one tile start at different places.
  bool Search(size_t axis, size_t varied, Factors &factors) {
    const int64_t most = varied == first_ ? MaxOuterFactor : MaxInnerFactor;
    for (factors[varied] = 0; factors[varied] <= most; ++factors[varied]) {
      if (varied > first_ ? Search(axis, varied - 1, factors) : Try(axis, factors))
        return true;
    }
    return false;
  }

  bool Try(size_t axis, const Factors &factors) {
    const auto shifts = ShiftsFor(axis, factors);
    if (shifts)
      Apply(axis, factors, *shifts);
    return shifts.has_value();
  }

  static Interval DistanceWith(const Precedence &precedence, size_t axis, const Factors &factors) {
    Interval distance = Sum({0, 0}, 1, precedence.distances[axis]);
    for (size_t earlier = 0; earlier < axis; ++earlier)
      distance = Sum(distance, factors[earlier], precedence.distances[earlier]);
    return distance;
  }

  /// The least that leave no distance too small: longest paths, after Bellman and Ford.
  std::optional<Shifts> ShiftsFor(size_t axis, const Factors &factors) const {
    struct Edge {
      StatementId from;
      StatementId to;
      int64_t length;
    };
    std::vector<Edge> edges;
    for (const Precedence &precedence : frame_.precedences) {
      const Distances &distances = precedence.distances;
      const auto isPositive = [](const Interval &distance) { return distance.least > 0; };
      if (distances.size() <= axis ||
          std::ranges::any_of(std::span(distances).first(first_), isPositive))
        continue;
      const int64_t least = DistanceWith(precedence, axis, factors).least;
      if (least == Interval::NoLeast)
        return std::nullopt;
      const int64_t needed = isStrict_ && isPositive(distances[first_]) ? 1 : 0;
      edges.push_back({precedence.source, precedence.sink, needed - least});
      // Those that share a temporary stay together.
      if (!precedence.dependence)
        edges.push_back({precedence.sink, precedence.source, 0});
    }
    Shifts shifts(frame_.of.size());
    for (size_t round = 0; round <= shifts.size(); ++round) {
      const Shifts before = shifts;
      for (const auto &[from, to, length] : edges)
        shifts[to] = std::max(shifts[to], shifts[from] + length);
      if (shifts == before)
        return shifts;
    }
    return std::nullopt;
  }

  void Apply(size_t axis, const Factors &factors, const Shifts &shifts) {
    frame_.skew[axis] = factors;
    for (auto [own, shift] : ::llvm::zip(frame_.of, shifts)) {
      if (own.axes.size() <= axis)
        continue;
      Polynomial &position = own.axes[axis].position;
      Polynomial added = shift;
      position = position + shift;
      for (size_t earlier = 0; earlier < axis; ++earlier) {
        added = added + Polynomial::Of(AxisOf(earlier)) * factors[earlier];
        position = position + own.axes[earlier].position * factors[earlier];
      }
      for (auto &[loop, iteration] : own.iterations)
        iteration = iteration.With(AxisOf(axis), Polynomial::Of(AxisOf(axis)) - added);
      hasChanged_ = hasChanged_ || added != 0;
    }
    for (Precedence &precedence : frame_.precedences) {
      const int64_t shift = shifts[precedence.sink] - shifts[precedence.source];
      if (precedence.distances.size() > axis)
        precedence.distances[axis] =
            Sum(DistanceWith(precedence, axis, factors), 1, {shift, shift});
    }
  }

  Frame frame_;
  size_t first_;
  bool isStrict_;
  bool hasChanged_ = false;
};

size_t NumAxesOf(const Frame &frame) {
  return std::ranges::max(frame.start, {}, &Step::Height).Height();
}

} // namespace

std::optional<Frame> SkewedForTiles(const Frame &frame) {
  return Skewer(frame, 0, false).Run(NumAxesOf(frame));
}

std::optional<Frame> SkewedForJam(const Frame &frame) {
  const size_t numAxes = NumAxesOf(frame);
  return numAxes < 2 ? std::nullopt : Skewer(frame, numAxes - 2, true).Run(numAxes);
}

} // namespace jlm::transforms
