#include "transforms/nests/Dependences.hpp"

#include "jlm/llvm/analysis/memory/StackFrame.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "transforms/nests/Inequalities.hpp"
#include "transforms/nests/Subscripts.hpp"
#include "transforms/support/History.hpp"

namespace jlm::transforms {
namespace {

using enum Direction;

/// Past this, a test is unlikely to repay its code.
constexpr size_t MaxGaps = 40;
/// Each pair of accesses to one array takes a few dozen eliminations.
constexpr size_t MaxPairsToSolve = 400;
/// One pair may give a dependence for every combination of directions.
constexpr size_t MaxDependences = 1000;

constexpr std::string_view NotAffine = "an address is not affine, and may overlap with another";

/// When two accesses with one base may meet. The second has iteration numbers of its own.
class Meeting {
public:
  Meeting(const Nest &nest, const NestAccess &a, const NestAccess &b, Assumptions &assumptions)
      : nest_(nest), first_(nest.loops()[a.loop].path), second_(nest.loops()[b.loop].path) {
    // Addresses that are equal modulo their size are then equal.
    nest.RequireSmall(a.offset, assumptions);
    nest.RequireSmall(b.offset, assumptions);
    const Subscripts subscripts = Subscripts::Of(nest, a, b, assumptions);
    for (const auto &[one, other] : subscripts.indices)
      AddRange(OfSecond(other) - one, 0, 0);
    AddRange(OfSecond(subscripts.offsets[1]) - subscripts.offsets[0],
             1 - static_cast<int64_t>(b.size), static_cast<int64_t>(a.size) - 1);
    for (const LoopId id : first_)
      AddBounds(id, assumptions, [](const Polynomial &value) { return value; });
    for (const LoopId id : second_)
      AddBounds(id, assumptions, [&](const Polynomial &value) { return OfSecond(value); });
  }

  /// The second runs between `least` and `most` iterations of the outermost loop after the first.
  void LimitDistance(int64_t least, int64_t most) { AddRange(DistanceAt(0), least, most); }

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
  std::vector<Directions> Solve(size_t depth) {
    std::vector<Directions> found;
    Directions prefix;
    Refine(prefix, depth, found);
    return found;
  }

private:
  Polynomial OfSecond(Polynomial value) const {
    for (const LoopId id : second_)
      value = value.With(IterationOf(id), Polynomial::Of(IterationOf(MaxLoopsInScope + id)));
    return value;
  }

  Polynomial DistanceAt(size_t depth) const {
    return OfSecond(Polynomial::Of(IterationOf(second_[depth]))) -
           Polynomial::Of(IterationOf(first_[depth]));
  }

  void AddRange(const Polynomial &value, int64_t least, int64_t most) {
    system_.push_back(value - least);
    system_.push_back(most - value);
  }

  void AddBounds(LoopId id, Assumptions &assumptions, const auto &rename) {
    const NestLoop &loop = nest_.loops()[id];
    const Polynomial iteration = Polynomial::Of(IterationOf(id));
    system_.push_back(rename(iteration));
    if (loop.repeats) {
      system_.push_back(rename(*loop.repeats - iteration));
      assumptions.Add(loop.assumptions);
    }
  }

  void Refine(Directions &prefix, size_t depth, std::vector<Directions> &found) {
    if (!MayHaveSolution(system_))
      return;
    if (prefix.size() == depth)
      return found.push_back(prefix);
    const Polynomial distance = DistanceAt(prefix.size());
    const size_t size = system_.size();
    for (const Direction direction : {Same, Later, Earlier}) {
      if (direction == Same)
        AddRange(distance, 0, 0);
      else
        system_.push_back((direction == Later ? distance : -distance) - 1);
      prefix.push_back(direction);
      Refine(prefix, depth, found);
      prefix.pop_back();
      system_.resize(size);
    }
  }

  const Nest &nest_;
  std::span<const LoopId> first_;
  std::span<const LoopId> second_;
  std::vector<Polynomial> system_;
};

/// The first direction that is not `Same`, if there is one.
Direction Leading(std::span<const Direction> directions) {
  const auto leading = std::ranges::find_if(directions, [](Direction d) { return d != Same; });
  return leading == directions.end() ? Same : *leading;
}

Directions Reversed(Directions directions) {
  for (Direction &direction : directions)
    direction = direction == Same ? Same : direction == Later ? Earlier : Later;
  return directions;
}

/// Requires that `b.offset - a.offset`, which is within `[least, most]`, never makes the two meet.
void RequireGap(const NestAccess &a, const NestAccess &b, const Polynomial &least,
                const Polynomial &most, Assumptions &assumptions) {
  assumptions.RequireGap({a.base, b.base, 1 - static_cast<int64_t>(b.size) - most,
                          static_cast<int64_t>(a.size) - 1 - least});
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

  std::optional<std::string_view> WhyNot(const NestAccess &a, const NestAccess &b, bool isOrdered) {
    if (isOrdered && ((&a == &b && a.loop == 0) || AreKnownIndependent(a, b)))
      return std::nullopt;
    if (!a.IsAffine() || !b.IsAffine())
      return NotAffine;
    const Polynomial stride = a.StrideIn(0).value();
    const bool moveAlike = a.loop == 0 && b.loop == 0 && stride == b.StrideIn(0);
    const bool isKnownDistance = a.base == b.base && (b.offset - a.offset).AsConstant();
    if (moveAlike && stride.AsConstant() && Try([&](Assumptions &more) {
          return RequireDistance(a, b, *stride.AsConstant(), isOrdered ? 1 : -reach_, more);
        }))
      return std::nullopt;
    if (a.base == b.base &&
        Try([&](Assumptions &more) { return KeepsOrder(a, b, isOrdered, more); }))
      return std::nullopt;
    const auto areApart = [&](Assumptions &more) {
      RequireApart(nest_, a, b, more);
      // Ranges in one array that reach each other more as the loops get longer will overlap.
      return a.base != b.base ||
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

  /// Requires that `b` does not meet the `a` of `nearest` to `reach_` iterations later.
  bool RequireDistance(const NestAccess &a, const NestAccess &b, int64_t stride, int64_t nearest,
                       Assumptions &assumptions) const {
    const Polynomial distance = b.offset - a.offset;
    if (a.base == b.base && distance.AsConstant()) {
      // One by one, since the two may also pass between each other.
      for (int64_t ahead = nearest; ahead <= reach_; ++ahead) {
        const Polynomial left = distance - Polynomial(stride) * ahead;
        RequireGap(a, b, left, left, assumptions);
      }
      return true;
    }
    const Polynomial near = distance - Polynomial(stride) * nearest;
    const Polynomial far = distance - Polynomial(stride) * reach_;
    RequireGap(a, b, stride > 0 ? far : near, stride > 0 ? near : far, assumptions);
    return true;
  }

  bool KeepsOrder(const NestAccess &a, const NestAccess &b, bool isOrdered,
                  Assumptions &assumptions) {
    if (++numSolved_ > MaxPairsToSolve)
      return false;
    Meeting meeting(nest_, a, b, assumptions);
    if (!isOrdered) {
      meeting.LimitDistance(-reach_, reach_);
      return meeting.Solve(0).empty();
    }
    const auto changesPlaces = [&](Direction inRoot) {
      Meeting near = meeting;
      near.LimitDistance(inRoot == Later ? 1 : -reach_, inRoot == Later ? reach_ : -1);
      return std::ranges::any_of(near.Solve(near.NumShared()), [&](const Directions &directions) {
        const Direction inside = Leading(std::span(directions).subspan(1));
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
  RequireGap(a, b, firstOfB - lastOfA, lastOfB - firstOfA, assumptions);
}

std::optional<Dependences> Dependences::Of(const Nest &nest, std::string_view &whyNot) {
  Dependences dependences{{}, nest.assumptions()};
  size_t numSolved = 0;
  const auto add = [&](const NestAccess &a, const NestAccess &b) {
    whyNot = a.IsAffine() && b.IsAffine() ? "it has too many dependences" : NotAffine;
    if (!a.IsAffine() || !b.IsAffine() || (a.base == b.base && ++numSolved > MaxPairsToSolve))
      return false;
    if (a.base != b.base) {
      RequireApart(nest, a, b, dependences.assumptions);
      return true;
    }
    Meeting meeting(nest, a, b, dependences.assumptions);
    for (const Directions &directions : meeting.Solve(meeting.NumAligned())) {
      const Direction leading = Leading(std::span(directions).first(meeting.NumShared()));
      if (leading == Later || (leading == Same && &a != &b))
        dependences.all.push_back({&a, &b, directions});
      else if (&a != &b)
        dependences.all.push_back({&b, &a, Reversed(directions)});
    }
    return dependences.all.size() <= MaxDependences;
  };
  if (!AllPairs(nest, add))
    return std::nullopt;
  whyNot = WhyNotTestable(dependences.assumptions).value_or("");
  return whyNot.empty() ? std::optional(std::move(dependences)) : std::nullopt;
}

std::optional<Assumptions> AssumptionsForLockstep(const Nest &nest, size_t width,
                                                  std::string_view &whyNot,
                                                  std::span<const AccessPair> unordered) {
  Lockstep lockstep(nest, width);
  std::optional<std::string_view> reason;
  AllPairs(nest, [&](const NestAccess &a, const NestAccess &b) {
    const bool isOrdered = std::ranges::none_of(unordered, [&](const AccessPair &pair) {
      return pair == AccessPair(&a, &b) || pair == AccessPair(&b, &a);
    });
    if (width > 1 || !isOrdered)
      reason = lockstep.WhyNot(a, b, isOrdered);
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
