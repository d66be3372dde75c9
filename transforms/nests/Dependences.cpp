#include "transforms/nests/Dependences.hpp"

#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "transforms/nests/Subscripts.hpp"
#include "transforms/support/History.hpp"

#include <numeric>

namespace jlm::transforms {
namespace {

using namespace distance;

/// Past this, a test is unlikely to repay its code.
constexpr size_t MaxGaps = 40;
/// Each pair of accesses to one array takes a few dozen eliminations.
constexpr size_t MaxPairsToSolve = 400;
/// One pair may give a dependence for every combination of directions.
constexpr size_t MaxDependences = 1000;

constexpr std::string_view NotAffine = "an address is not affine, and may overlap with another";

/// One way in which two accesses may meet.
struct Solution {
  Distances distances;
  IterationPairs pairs;
};

/// When two accesses to one array may meet.
class Meeting {
public:
  Meeting(const Nest &nest, const NestAccess &a, const NestAccess &b, Assumptions &assumptions)
      : nest_(nest), first_(nest.loops()[a.loop].path), second_(nest.loops()[b.loop].path),
        pairs_(nest.DomainOf(a.node->region()), nest.DomainOf(b.node->region())) {
    // Addresses that are equal modulo their size are then equal.
    nest.RequireSmall(a.offset, assumptions);
    nest.RequireSmall(b.offset, assumptions);
    const Subscripts subscripts = Subscripts::Of(nest, a, b, assumptions);
    if (a.row)
      pairs_.Limit(a.row->offset, b.row->offset, Same);
    for (const auto &[one, other] : subscripts.indices)
      pairs_.Limit(one, other, Same);
    pairs_.Limit(subscripts.offsets[0], subscripts.offsets[1],
                 {1 - static_cast<int64_t>(b.size), static_cast<int64_t>(a.size) - 1});
    for (const LoopId id : ::llvm::concat<const LoopId>(first_, second_))
      assumptions.Add(nest.loops()[id].assumptions);
  }

  /// The second runs so many iterations of the outermost loop after the first.
  void LimitDistance(Interval distance) { Limit(pairs_, 0, distance); }

  /// The loops that are around both.
  size_t NumShared() const { return std::ranges::mismatch(first_, second_).in1 - first_.begin(); }

  /// Those, and the pairs below them that could be fused.
  size_t NumAligned() const {
    size_t depth = NumShared();
    for (; depth < std::min(first_.size(), second_.size()); ++depth) {
      const auto &repeats = nest_.loops()[first_[depth]].repeats;
      if (!repeats || repeats != nest_.loops()[second_[depth]].repeats)
        break;
    }
    return depth;
  }

  /// All ways in which the second may stand to the first, in so many loops.
  std::vector<Solution> Solve(size_t depth) const {
    std::vector<Solution> found;
    Refine({{}, pairs_}, depth, found);
    return found;
  }

private:
  void Limit(IterationPairs &pairs, size_t depth, Interval distance) const {
    pairs.Limit(Polynomial::Of(IterationOf(first_[depth])),
                Polynomial::Of(IterationOf(second_[depth])), distance);
  }

  void Refine(Solution partial, size_t depth, std::vector<Solution> &found) const {
    if (!partial.pairs.MayExist())
      return;
    if (partial.distances.size() == depth)
      return found.push_back(std::move(partial));
    for (const Interval distance : {Same, Later, Earlier}) {
      Solution longer = partial;
      Limit(longer.pairs, partial.distances.size(), distance);
      longer.distances.push_back(distance);
      Refine(std::move(longer), depth, found);
    }
  }

  const Nest &nest_;
  std::span<const LoopId> first_;
  std::span<const LoopId> second_;
  IterationPairs pairs_;
};

/// The first distance that is not `Same`, if there is one.
Interval Leading(std::span<const Interval> distances) {
  const auto leading = std::ranges::find_if_not(distances, &Interval::IsZero);
  return leading == distances.end() ? Same : *leading;
}

void Reverse(Solution &solution) {
  solution.pairs.Swap();
  for (Interval &distance : solution.distances)
    distance = distance == Same ? Same : distance == Later ? Earlier : Later;
}

/// The entries of its table that an access goes through. The test may load them, since the nest
/// loads the first and the last.
std::optional<Assumptions::Rows> RowsOf(const Nest &nest, const NestAccess &access,
                                        Assumptions &assumptions) {
  if (!access.row)
    return std::nullopt;
  const NestAccess &load = *access.row;
  int64_t stride = 0;
  for (const LoopId id : nest.loops()[load.loop].path)
    stride = std::gcd(stride, load.StrideIn(id).value().AsConstant().value());
  const Constraints domain = nest.DomainOf(load.node->region());
  nest.RequireSmall(load.offset, assumptions);
  return Assumptions::Rows{nest.Minimum(load.offset, assumptions, domain),
                           nest.Maximum(load.offset, assumptions, domain),
                           std::max(stride, static_cast<int64_t>(stride == 0))};
}

/// `b.offset - a.offset`, which is within `[least, most]`, never makes the two meet.
Assumptions::Gap GapBetween(const NestAccess &a, const NestAccess &b, const Polynomial &least,
                            const Polynomial &most) {
  return {a.Array(), b.Array(), 1 - static_cast<int64_t>(b.size) - most,
          static_cast<int64_t>(a.size) - 1 - least};
}

/// Calls `visit` for each two accesses that may alias, the earlier one first, while it gives true.
bool AllPairs(const Nest &nest, const auto &visit) {
  const std::span<const NestAccess> accesses = nest.accesses();
  for (size_t i = 0; i < accesses.size(); ++i) {
    for (const NestAccess &b : accesses.subspan(i)) {
      if (nest.MayAlias(accesses[i], b) && !visit(accesses[i], b))
        return false;
    }
  }
  return true;
}

std::optional<std::string_view> WhyNotTestable(const Assumptions &assumptions) {
  if (assumptions.IsRefuted())
    return "the memory that it touches cannot be bounded";
  if (assumptions.gaps().size() > MaxGaps)
    return "too many pointers may overlap";
  return std::nullopt;
}

/// Decides the pairs of accesses for `AssumptionsForLockstep`. In each, `a` is not after `b`.
class Lockstep {
public:
  Lockstep(const Nest &nest, size_t width)
      : nest_(nest), reach_(static_cast<int64_t>(width) - 1), assumptions_(nest.assumptions()) {}

  Assumptions &assumptions() { return assumptions_; }

  std::optional<std::string_view> WhyNot(const NestAccess &a, const NestAccess &b, bool isOrdered,
                                         bool isSwapped) {
    if (isOrdered && ((&a == &b && a.loop == 0) || AreKnownIndependent(a, b)))
      return std::nullopt;
    if (!a.IsAffine() || !b.IsAffine())
      return NotAffine;
    const Polynomial stride = a.StrideIn(0).value();
    const bool moveAlike = a.loop == 0 && b.loop == 0 && stride == b.StrideIn(0);
    const bool isKnownDistance = a.base == b.base && (b.offset - a.offset).AsConstant();
    if (moveAlike && stride.AsConstant() && Try([&](Assumptions &more) {
          return RequireDistance(a, b, *stride.AsConstant(), isOrdered ? 1 : -reach_,
                                 isSwapped ? 0 : reach_, more);
        }))
      return std::nullopt;
    if (a.base == b.base &&
        Try([&](Assumptions &more) { return KeepsOrder(a, b, isOrdered, more); }))
      return std::nullopt;
    const auto areApart = [&](Assumptions &more) {
      RequireApart(nest_, a, b, more);
      // Ranges in one array that reach each other more as the loops get longer will overlap.
      // Those that approach each other, as in a reversal, are meant to stop in time.
      return a.base != b.base || (stride != 0 && -stride == b.StrideIn(0)) ||
             (!isKnownDistance && a.offset != b.offset &&
              std::ranges::none_of(more.gaps(), [](const Assumptions::Gap &gap) {
                return Grows(-gap.low) && Grows(gap.high);
              }));
    };
    if (Try(areApart))
      return std::nullopt;
    return "an iteration depends on an earlier one through memory";
  }

private:
  static bool Grows(const Polynomial &value) { return value.Leading().coefficient >= 0; }

  bool AreKnownIndependent(const NestAccess &a, const NestAccess &b) {
    const Node &root = *nest_.roots()[0];
    const LoopHints &hints = LoopHints::Of(root);
    // In the source, each iteration may have a local object of its own.
    return (root.annotations.flags & history::Independent) ||
           (hints.IsParallel(*a.node) && hints.IsParallel(*b.node) &&
            !(MayBeLocal(a) && MayBeLocal(b)));
  }

  bool MayBeLocal(const NestAccess &access) {
    if (!locals_)
      locals_.emplace(*LambdaAround(nest_.region()));
    return locals_->MayBeTouchedBy(*access.node);
  }

  bool Try(const auto &require) {
    Assumptions more;
    const bool works = require(more) && !more.IsRefuted();
    if (works)
      assumptions_.Add(more);
    return works;
  }

  /// Requires that `b` does not meet the `a` of `nearest` to `farthest` iterations later.
  bool RequireDistance(const NestAccess &a, const NestAccess &b, int64_t stride, int64_t nearest,
                       int64_t farthest, Assumptions &assumptions) const {
    const Polynomial distance = b.offset - a.offset;
    if (a.base == b.base && distance.AsConstant()) {
      // One by one, since the two may also pass between each other.
      for (int64_t ahead = nearest; ahead <= farthest; ++ahead) {
        const Polynomial left = distance - Polynomial(stride) * ahead;
        assumptions.RequireGap(GapBetween(a, b, left, left));
      }
      return true;
    }
    const Polynomial near = distance - Polynomial(stride) * nearest;
    const Polynomial far = distance - Polynomial(stride) * farthest;
    assumptions.RequireGap(GapBetween(a, b, stride > 0 ? far : near, stride > 0 ? near : far));
    return true;
  }

  bool KeepsOrder(const NestAccess &a, const NestAccess &b, bool isOrdered,
                  Assumptions &assumptions) {
    if (++numSolved_ > MaxPairsToSolve)
      return false;
    Meeting meeting(nest_, a, b, assumptions);
    if (!isOrdered) {
      meeting.LimitDistance({-reach_, reach_});
      return meeting.Solve(0).empty();
    }
    const auto changesPlaces = [&](Interval inRoot) {
      Meeting near = meeting;
      near.LimitDistance(inRoot == Later ? Interval{1, reach_} : Interval{-reach_, -1});
      return std::ranges::any_of(near.Solve(near.NumShared()), [&](const Solution &solution) {
        const Interval inside = Leading(std::span(solution.distances).subspan(1));
        return inside == Same ? inRoot == Earlier && &a != &b : inside != inRoot;
      });
    };
    return !changesPlaces(Later) && !changesPlaces(Earlier);
  }

  const Nest &nest_;
  /// The greatest distance between two iterations that run together.
  int64_t reach_;
  Assumptions assumptions_;
  size_t numSolved_ = 0;
  std::optional<LocalObjects> locals_;
};

} // namespace

void RequireApart(const Nest &nest, const NestAccess &a, const NestAccess &b,
                  Assumptions &assumptions) {
  const Polynomial firstOfA = nest.Minimum(a.offset, assumptions);
  const Polynomial lastOfA = nest.Maximum(a.offset, assumptions);
  const Polynomial firstOfB = nest.Minimum(b.offset, assumptions);
  const Polynomial lastOfB = nest.Maximum(b.offset, assumptions);
  Assumptions::Gap gap = GapBetween(a, b, firstOfB - lastOfA, lastOfB - firstOfA);
  gap.firstRows = RowsOf(nest, a, assumptions);
  gap.secondRows = RowsOf(nest, b, assumptions);
  assumptions.RequireGap(std::move(gap));
}

std::optional<Dependences> Dependences::Of(const Nest &nest, std::string_view &whyNot) {
  Dependences dependences{{}, nest.assumptions()};
  size_t numSolved = 0;
  const auto add = [&](const NestAccess &a, const NestAccess &b) {
    whyNot = a.IsAffine() && b.IsAffine() ? "it has too many dependences" : NotAffine;
    const bool isOneArray = a.Array() == b.Array() && !a.row == !b.row;
    if (!a.IsAffine() || !b.IsAffine() || (isOneArray && ++numSolved > MaxPairsToSolve))
      return false;
    if (!isOneArray || a.row)
      RequireApart(nest, a, b, dependences.assumptions);
    if (!isOneArray)
      return true;
    const Meeting meeting(nest, a, b, dependences.assumptions);
    for (Solution &solution : meeting.Solve(meeting.NumAligned())) {
      const Interval leading = Leading(std::span(solution.distances).first(meeting.NumShared()));
      if (&a == &b && leading != Later)
        continue;
      if (leading == Earlier)
        Reverse(solution);
      dependences.all.push_back({leading == Earlier ? &b : &a, leading == Earlier ? &a : &b,
                                 std::move(solution.distances), std::move(solution.pairs)});
    }
    return dependences.all.size() <= MaxDependences;
  };
  if (!AllPairs(nest, add))
    return std::nullopt;
  const auto changesTable = [&](const Dependence &dependence) {
    return std::ranges::any_of(nest.accesses(), [&](const NestAccess &access) {
      return access.row == dependence.source || access.row == dependence.sink;
    });
  };
  whyNot = std::ranges::any_of(dependences.all, changesTable)
               ? "it changes its row pointers"
               : WhyNotTestable(dependences.assumptions).value_or("");
  return whyNot.empty() ? std::optional(std::move(dependences)) : std::nullopt;
}

std::optional<Assumptions> AssumptionsForLockstep(const Nest &nest, size_t width,
                                                  std::string_view &whyNot,
                                                  std::span<const AccessPair> unordered,
                                                  std::span<const AccessPair> swapped) {
  Lockstep lockstep(nest, width);
  std::optional<std::string_view> reason;
  AllPairs(nest, [&](const NestAccess &a, const NestAccess &b) {
    const bool isFree = std::ranges::any_of(unordered, [&](const AccessPair &pair) {
      return pair == AccessPair(&a, &b) || pair == AccessPair(&b, &a);
    });
    const bool isSwapped = !isFree && ::llvm::is_contained(swapped, AccessPair(&a, &b));
    if (width > 1 || isFree || isSwapped)
      reason = lockstep.WhyNot(a, b, !isFree && !isSwapped, isSwapped);
    return !reason;
  });
  if (!reason)
    reason = WhyNotTestable(lockstep.assumptions());
  if (!reason)
    return std::move(lockstep.assumptions());
  whyNot = *reason;
  return std::nullopt;
}

} // namespace jlm::transforms
