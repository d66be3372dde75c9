#include "transforms/nests/Assumptions.hpp"

#include <algorithm>

namespace jlm::transforms {
namespace {

/// Gaps that differ by so few bytes, as those of a stencil do, are tested as one.
constexpr int64_t MaxMergedDistance = 256;

/// Widens a range to hold another too, if their ends are near each other and a whole number of
/// steps apart.
bool Merge(Polynomial &low, Polynomial &high, const Polynomial &otherLow,
           const Polynomial &otherHigh, int64_t step = 1) {
  const auto below = (otherLow - low).AsConstant();
  const auto above = (otherHigh - high).AsConstant();
  if (!below || !above || std::max(std::abs(*below), std::abs(*above)) > MaxMergedDistance ||
      *below % step != 0)
    return false;
  low = *below < 0 ? otherLow : low;
  high = *above > 0 ? otherHigh : high;
  return true;
}

bool Merge(std::optional<Assumptions::Rows> &rows, const std::optional<Assumptions::Rows> &other) {
  if (!rows || !other)
    return !rows && !other;
  return rows->stride == other->stride &&
         Merge(rows->first, rows->last, other->first, other->last, rows->stride);
}

bool Merge(Assumptions::Gap &gap, Assumptions::Gap other) {
  if (gap.first != other.first)
    other = {other.second, other.first, -other.high, -other.low, other.secondRows, other.firstRows};
  // Work in place must still pass where both gaps let it.
  const auto isAfter = [](const Assumptions::Gap &g) { return g.low.AsConstant() > 0; };
  if (gap.first != other.first || gap.second != other.second || isAfter(gap) != isAfter(other))
    return false;
  Assumptions::Gap merged = gap;
  if (!Merge(merged.low, merged.high, other.low, other.high) ||
      !Merge(merged.firstRows, other.firstRows) || !Merge(merged.secondRows, other.secondRows))
    return false;
  gap = std::move(merged);
  return true;
}

} // namespace

void Assumptions::RequireNonNegative(const Polynomial &value) {
  if (const auto constant = value.AsConstant(); constant || !value.IsValid()) {
    isRefuted_ = isRefuted_ || !constant || *constant < 0;
    return;
  }
  for (Polynomial &known : nonNegative_) {
    if (const auto slack = (value - known).AsConstant()) {
      known = *slack < 0 ? value : known;
      return;
    }
  }
  nonNegative_.push_back(value);
}

void Assumptions::RequireFirst(const Polynomial &value) {
  RequireNonNegative(value);
  first_.push_back(value);
}

void Assumptions::RequireSmall(const Polynomial &value) {
  isRefuted_ = isRefuted_ || !value.IsValid();
  if (!value.AsConstant() && std::ranges::find(small_, value) == small_.end())
    small_.push_back(value);
}

void Assumptions::RequireGap(Gap gap) {
  const auto low = gap.low.AsConstant();
  const auto high = gap.high.AsConstant();
  if (!(gap.high - gap.low).IsValid())
    isRefuted_ = true;
  else if (gap.first == gap.second && !gap.HasRows() && low && high)
    isRefuted_ = isRefuted_ || (*low <= 0 && *high >= 0);
  else if (std::ranges::none_of(gaps_, [&](Gap &known) { return Merge(known, gap); }))
    gaps_.push_back(std::move(gap));
}

void Assumptions::Add(const Assumptions &others) {
  isRefuted_ = isRefuted_ || others.isRefuted_;
  for (const Polynomial &value : others.nonNegative_)
    RequireNonNegative(value);
  first_.insert(first_.end(), others.first_.begin(), others.first_.end());
  for (const Polynomial &value : others.small_)
    RequireSmall(value);
  for (const Gap &gap : others.gaps_)
    RequireGap(gap);
}

} // namespace jlm::transforms
