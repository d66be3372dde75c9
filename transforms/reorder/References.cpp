#include "transforms/reorder/References.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"

#include <cmath>

namespace jlm::transforms {
namespace {

/// Stands for the unknown distance between the rows of a table, for each byte between its entries.
constexpr Indeterminate RowDistance = TileOf(0);

constexpr double WidthOfBand = 32;

double Magnitude(const Polynomial &stride) {
  const auto constant = stride.AsConstant();
  return constant ? static_cast<double>(std::abs(*constant)) : INFINITY;
}

Polynomial AtOrigin(Polynomial value) {
  for (size_t axis = 0; axis < MaxNestDepth; ++axis)
    value = value.With(AxisOf(axis), 0);
  return value;
}

/// The length of a loop between two bounds that move together, as those of a band or of a tile do.
/// Infinite if it has none such.
double WindowOf(const Nest &nest, LoopId id) {
  const Constraints bounds = nest.DomainOf(nest.loops()[id].theta->body());
  double shortest = INFINITY;
  for (const Polynomial &lower : bounds) {
    for (const Polynomial &upper : bounds) {
      const Polynomial room = lower + upper;
      if (SlopeOf(lower, IterationOf(id)) != 1 || SlopeOf(upper, IterationOf(id)) != -1 ||
          nest.AtStart(room) != room ||
          upper + Polynomial::Of(IterationOf(id)) == nest.loops()[id].repeats)
        continue;
      shortest = std::min(shortest, room.AsConstant() ? Magnitude(room + 1) : WidthOfBand);
    }
  }
  return shortest;
}

} // namespace

Polynomial Reference::StartOf(const Copy &copy) const {
  Polynomial sum = start;
  for (size_t axis = 0; axis < MaxNestDepth; ++axis) {
    if (copy[axis] > 0)
      sum = sum + steps[axis] * copy[axis];
  }
  return sum;
}

References::References(const Frame &frame, const Target &target, std::optional<double> size)
    : frame_(frame), target_(target), size_(size.value_or(assumed_trips::InNestOverLargeData)),
      references_(frame.of.size()), coupled_(frame.of.size()) {
  std::vector<std::pair<Output *, std::array<Polynomial, MaxNestDepth>>> families;
  for (StatementId id = 0; id < frame.of.size(); ++id) {
    for (const NestAccess *access : frame.statements.all[id].accesses) {
      Reference &reference = references_[id].emplace_back(Describe(id, *access));
      // An address that is not affine is like no other.
      const std::pair key(access->IsAffine() ? access->Array() : &access->node->operand(0),
                          reference.steps);
      reference.family = std::ranges::find(families, key) - families.begin();
      if (reference.family == families.size())
        families.push_back(key);
    }
    for (const Polynomial &bound : frame.of[id].domain) {
      const DepthSet axes = AxesIn(bound);
      for (size_t axis = 0; axis < MaxNestDepth; ++axis)
        coupled_[id][axis] |= Has(axes, axis) ? axes & ~(DepthSet{1} << axis) : 0;
    }
  }
  for (LoopId id = 0; id < frame.statements.nest.loops().size(); ++id)
    tripCounts_.push_back(AssumedTripCount(id, size));
}

Reference References::Describe(StatementId id, const NestAccess &access) const {
  const Coordinates &own = frame_.of[id];
  Polynomial offset = access.IsAffine() ? own.InAxes(access.offset) : 0;
  if (access.row)
    offset = offset + own.InAxes(access.row->offset) * Polynomial::Of(RowDistance);
  Reference reference{&access, AtOrigin(offset)};
  reference.variesIn =
      access.IsAffine()
          ? AxesIn(offset)
          : own.AxesOf(FirstDepths(frame_.statements.nest.loops()[access.loop].path.size()));
  std::array<Polynomial, MaxNestDepth> unskewed;
  for (size_t axis = own.axes.size(); axis-- > 0;) {
    reference.steps[axis] = offset.CoefficientOf(AxisOf(axis));
    unskewed[axis] = access.IsAffine() || !Has(reference.variesIn, axis) ? reference.steps[axis]
                                                                         : Polynomial::Invalid();
    reference.strides[axis] = Magnitude(unskewed[axis]);
    for (size_t later = axis + 1; later < own.axes.size(); ++later)
      unskewed[axis] = unskewed[axis] + unskewed[later] * frame_.skew[later][axis];
    reference.unskewedStrides[axis] = Magnitude(unskewed[axis]);
  }
  for (size_t axis = 0; axis < own.axes.size(); ++axis) {
    const auto isAlike = [&](const Polynomial &earlier) {
      return std::min(Magnitude(earlier - unskewed[axis]), Magnitude(earlier + unskewed[axis])) <=
                 reference.size() &&
             Magnitude(earlier) > target_.CacheLineBytes();
    };
    if (std::ranges::any_of(std::span(unskewed).first(axis), isAlike))
      reference.repeatsRows |= DepthSet{1} << axis;
  }
  return reference;
}

double References::AssumedTripCount(LoopId id, std::optional<double> size) const {
  const Nest &nest = frame_.statements.nest;
  const NestLoop &loop = nest.loops()[id];
  if (const auto repeats = loop.repeats->AsConstant(); repeats && loop.isWhole)
    return static_cast<double>(*repeats + 1);
  if (const auto measured = ProfiledTripCount(*loop.theta); measured && !size)
    return *measured;
  if (frame_.statements.DepthsOf(*loop.repeats) != 0 || !loop.isWhole) {
    const double most = Magnitude(MostTrips(nest, id));
    return std::min((std::isinf(most) ? size_ : most) / 2, WindowOf(nest, id));
  }
  const auto slidesInWindow = [&](const NestAccess &access) {
    const auto stride = access.StrideIn(id);
    return stride && *stride != 0 &&
           ::llvm::any_of(std::span(loop.path).first(loop.depth()), [&](LoopId outer) {
             return access.StrideIn(outer) == *stride || access.StrideIn(outer) == -*stride;
           });
  };
  if (std::ranges::any_of(nest.accesses(), slidesInWindow))
    return assumed_trips::Short;
  // Where the root only repeats, one loop goes through all the data.
  const bool rootRepeats = std::ranges::none_of(nest.accesses(), [](const NestAccess &access) {
    return access.isStore && access.StrideIn(0) != 0;
  });
  const bool isAlone = std::ranges::all_of(
      nest.loops(), [&](const NestLoop &each) { return each.depth() <= (rootRepeats ? 1 : 0); });
  return !size && isAlone && loop.isInnermost ? assumed_trips::AloneOverLargeData : size_;
}

double References::ExtentOf(const Step &loop, const Extents &extents) const {
  if (extents[loop.axis] > 0)
    return extents[loop.axis];
  // In an aligned frame, an outer loop stands for several of the source.
  double longest = tripCounts_[loop.id];
  ForEachStep(frame_.isOfSource || loop.IsInnermost() ? std::span<const Step>() : loop.body,
              [&](const Step &step) {
                if (!step.IsLoop())
                  longest = std::max(longest, tripCounts_[frame_.of[step.id].axes[loop.axis].loop]);
              });
  return longest;
}

double References::StepsOf(const Step &loop, const Extents &extents) const {
  const double extent = ExtentOf(loop, extents);
  // What jamming leaves over runs one at a time.
  const bool isExact = frame_.statements.nest.loops()[loop.id].repeats->AsConstant().has_value();
  if (loop.kind == Step::Kind::Jammed && (isExact || extent < loop.width))
    return std::floor(extent / loop.width) + std::fmod(extent, loop.width);
  return std::max(extent / loop.width, 1.0);
}

References::Extents References::Inside(const Step &loop, Extents extents) const {
  extents[loop.axis] = std::min<double>(ExtentOf(loop, extents), loop.width);
  return extents;
}

double References::ShareOf(StatementId id) const {
  double share = 1;
  for (const auto &[axis, along] : ::llvm::enumerate(frame_.of[id].axes))
    share /= Has(frame_.of[id].pinned, axis) ? tripCounts_[along.loop] : 1;
  return share;
}

Polynomial MostTrips(const Nest &nest, LoopId loop) {
  // The slopes of bounds are constants, so this assumes nothing new.
  Assumptions none;
  return nest.Maximum(nest.loops()[loop].repeats.value(), none) + 1;
}

} // namespace jlm::transforms
