#include "transforms/reorder/Scan.hpp"

namespace jlm::transforms {
namespace {

/// Those whose slope along the axis has that sign.
Constraints WithSign(const Constraints &constraints, size_t axis, int sign) {
  Constraints chosen;
  std::ranges::copy_if(constraints, std::back_inserter(chosen), [&](const Polynomial &constraint) {
    return std::clamp<int64_t>(SlopeOf(constraint, AxisOf(axis)), -1, 1) == sign;
  });
  return chosen;
}

/// What holds at each point of the range.
Constraints FactsOf(const Scan::Range &range, size_t axis) {
  Constraints facts = range.conditions;
  if (range.point) {
    const Polynomial error = Polynomial::Of(AxisOf(axis)) - *range.point;
    facts.insert(facts.end(), {error, -error});
  }
  for (const std::vector<Constraints> *side : {&range.lower, &range.upper}) {
    if (side->size() == 1)
      ::llvm::append_range(facts, side->front());
  }
  return facts;
}

} // namespace

Constraints Scan::Projection(StatementId id, std::optional<size_t> kept) const {
  const Coordinates &own = frame_->of[id];
  Constraints constraints = own.domain;
  for (const Constraints &tile : tiles_)
    ::llvm::append_range(constraints, tile);
  for (size_t axis = own.axes.size(); axis-- > 0;) {
    if (!Has(settled_, axis) && axis != kept)
      constraints = Eliminated(constraints, AxisOf(axis));
  }
  // Elimination may drop bounds when there are very many.
  if (kept &&
      (WithSign(constraints, *kept, 1).empty() || WithSign(constraints, *kept, -1).empty())) {
    const Nest &nest = frame_->statements.nest;
    const Polynomial coordinate = Polynomial::Of(AxisOf(*kept));
    Assumptions none;
    constraints.push_back(coordinate - nest.Minimum(own.axes[*kept].position, none));
    constraints.push_back(nest.Maximum(own.axes[*kept].position, none) - coordinate);
  }
  return constraints;
}

std::vector<Constraints> Scan::ProjectionsIn(const Step &loop, bool isForAll) const {
  std::vector<StatementId> shapes;
  ForEachStep(loop.body, [&](const Step &step) {
    if (!step.IsLoop() && !::llvm::is_contained(shapes, frame_->of[step.id].shape))
      shapes.push_back(frame_->of[step.id].shape);
  });
  std::vector<Constraints> all;
  for (const StatementId shape : shapes) {
    Constraints &projection = all.emplace_back(Projection(shape, loop.axis));
    for (Polynomial &constraint : projection) {
      Copy extreme = copies_.back();
      for (size_t axis = 0; axis < MaxNestDepth; ++axis)
        extreme[axis] = (SlopeOf(constraint, AxisOf(axis)) < 0) == isForAll ? extreme[axis] : 0;
      constraint = InCopy(constraint, extreme);
    }
  }
  return all;
}

Scan::Range Scan::RangeWithin(Constraints constraints, size_t axis) const {
  const Indeterminate variable = AxisOf(axis);
  for (const Polynomial &bound : constraints) {
    if (SlopeOf(bound, variable) != 1 || !::llvm::is_contained(constraints, -bound))
      continue;
    const Polynomial point = Polynomial::Of(variable) - bound;
    for (Polynomial &constraint : constraints)
      constraint = constraint.With(variable, point);
    return {Simplified(std::move(constraints), known_), {}, {}, point, false};
  }
  const Constraints conditions = Simplified(WithSign(constraints, axis, 0), known_);
  const Constraints given = Joined(conditions, known_);
  const auto sideOf = [&](int sign) {
    const Constraints all = WithSign(constraints, axis, sign);
    Constraints needed = all.size() > 1 ? Simplified(all, given) : all;
    return needed.empty() ? all : needed;
  };
  Range range{conditions, {sideOf(1)}, {sideOf(-1)}};
  const Constraints bounds = Joined(range.lower[0], range.upper[0]);
  const auto isUnit = [&](const Polynomial &bound) {
    return std::abs(SlopeOf(bound, variable)) == 1;
  };
  range.mayBeEmpty =
      !std::ranges::all_of(bounds, isUnit) ||
      !std::ranges::all_of(Eliminated(bounds, variable),
                           [&](const Polynomial &room) { return Implies(given, room); });
  return range;
}

std::optional<Scan::Range> Scan::RangeOf(const Step &loop) const {
  std::vector<Constraints> projections = ProjectionsIn(loop, false);
  std::erase_if(projections,
                [&](const Constraints &each) { return !MayHaveSolution(Joined(each, known_)); });
  if (projections.empty())
    return std::nullopt;
  Constraints common;
  for (const Constraints &projection : projections) {
    std::ranges::copy_if(projection, std::back_inserter(common), [&](const Polynomial &constraint) {
      return std::ranges::all_of(projections, [&](const Constraints &other) {
        return &other == &projection || Implies(Joined(other, known_), constraint);
      });
    });
  }
  Range range = RangeWithin(std::move(common), loop.axis);
  for (auto [side, sign] : {std::pair(&range.lower, 1), std::pair(&range.upper, -1)}) {
    if (range.point || !side->front().empty())
      continue;
    side->clear();
    for (const Constraints &projection : projections)
      side->push_back(WithSign(projection, loop.axis, sign));
    range.mayBeEmpty = true;
  }
  return range;
}

std::optional<Scan::Range> Scan::CoreOf(const Step &loop, const Range &whole) const {
  const Constraints facts = FactsOf(whole, loop.axis);
  Constraints all = facts;
  for (const Constraints &projection : ProjectionsIn(loop, true))
    ::llvm::append_range(all, projection);
  const Constraints given = Joined(facts, known_);
  if (std::ranges::all_of(all, [&](const Polynomial &each) { return Implies(given, each); }))
    return std::nullopt;
  return RangeWithin(std::move(all), loop.axis);
}

Scan Scan::Inside(const Step &loop, const Range &range, uint32_t width) const {
  Scan inner = *this;
  const Polynomial coordinate = Polynomial::Of(AxisOf(loop.axis));
  const Polynomial tile = Polynomial::Of(TileOf(loop.axis));
  inner.extents_[loop.axis] = width;
  if (loop.kind == Step::Kind::Tiles) {
    inner.tiles_[loop.axis] = {coordinate - tile, tile + (width - 1) - coordinate};
    for (const Polynomial &fact : FactsOf(range, loop.axis))
      inner.known_.push_back(fact.With(AxisOf(loop.axis), tile));
    return inner;
  }
  inner.settled_ |= DepthSet{1} << loop.axis;
  inner.copies_ = Multiplied(copies_, loop.axis, width);
  for (const Polynomial &fact : FactsOf(range, loop.axis)) {
    const int64_t slope = SlopeOf(fact, AxisOf(loop.axis));
    inner.known_.push_back(fact + (std::min<int64_t>(slope, 0) * (width - 1)));
  }
  return inner;
}

Constraints Scan::BoundsOnDiagonal(const Step &loop, const Range &range) const {
  const Step &second = loop.body[0];
  const std::optional<Range> across = Inside(loop, range, loop.width).RangeOf(second);
  const Polynomial number = Polynomial::Of(AxisOf(loop.axis));
  const Polynomial firstTile = Polynomial::Of(TileOf(loop.axis)) + number * loop.width;
  const Polynomial secondTile = Polynomial::Of(TileOf(second.axis)) - number * second.width;
  Constraints bounds;
  for (const Polynomial &fact : across ? FactsOf(*across, second.axis) : Constraints()) {
    const bool isLower = SlopeOf(fact, AxisOf(second.axis)) > 0;
    const Polynomial bound =
        fact.With(TileOf(loop.axis), firstTile)
            .With(AxisOf(second.axis), secondTile + (isLower ? second.width - 1 : 0));
    if (SlopeOf(bound, AxisOf(loop.axis)) != 0)
      bounds.push_back(bound);
  }
  return bounds;
}

std::optional<Constraints> Scan::GuardOf(StatementId id, const Copy &copy) const {
  Constraints guard = Projection(id, std::nullopt);
  for (Polynomial &constraint : guard)
    constraint = InCopy(constraint, copy);
  guard = Simplified(std::move(guard), known_);
  return guard.empty() || MayHaveSolution(Joined(guard, known_)) ? std::optional(guard)
                                                                 : std::nullopt;
}

} // namespace jlm::transforms
