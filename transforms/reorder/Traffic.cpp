#include "transforms/reorder/Traffic.hpp"

namespace jlm::transforms {
namespace {

using Extents = References::Extents;
using enum Step::Threads;

/// What each cache takes in from the next, in bytes for each cycle.
constexpr std::array BytesPerCycle = {32.0, 12.0};
/// Conflicts and other data leave so much of a cache.
constexpr double UsefulShare = 0.6;
/// A new row costs so many lines more, since the prefetcher and the TLB have not seen it.
constexpr std::array LinesPerRow = {2.0, 14.0};
/// The TLB runs out of entries sooner than the second cache of lines, as if a row took this much.
constexpr double LeastBytesOfRow = 256;
/// For data that another core has just had.
constexpr double WeightOfOtherCore = 2;

struct WorkingSet {
  double bytes = 0;
  double rows = 0;
};

class Cache {
public:
  Cache(const References &references, const Arrangement &arrangement, uint32_t level)
      : references_(references), arrangement_(arrangement), level_(level),
        line_(references.target().CacheLineBytes()) {}

  Cost CyclesOf(const Step &step) const { return BytesIn(step, {}) / BytesPerCycle[level_ - 1]; }

private:
  /// Whether the step divides its data among the threads in another way than one of those loops.
  static bool SharesOtherwise(const Step &step, std::span<const Step *const> loops) {
    const std::vector<const Step *> own = ParallelLoopsIn({&step, 1});
    return std::ranges::any_of(loops, [&](const Step *loop) {
      return std::ranges::count(own, loop->axis, &Step::axis) == 0;
    });
  }

  /// The bytes that it takes in, or their worth in time.
  double BytesIn(const Step &step, const Extents &extents, bool isInWavefront = false) const {
    const Extents inside = step.IsLoop() ? references_.Inside(step, extents) : extents;
    const std::vector<const Step *> forks = ParallelLoopsIn(step.body);
    const bool staysOnOneCore =
        forks.empty() && !isInWavefront && (step.threads == One || step.kind != Step::Kind::Tiles);
    // If one iteration fits, the next finds what they share.
    if (!step.IsLoop() || (staysOnOneCore && Fits(WorkingSetOf(step.body, inside)))) {
      const WorkingSet all = WorkingSetOf({&step, 1}, extents);
      return all.bytes + (all.rows * LinesPerRow[level_ - 1] * line_);
    }
    double once = 0;
    for (const Step &inner : step.body) {
      const bool followsOthers = isInWavefront || SharesOtherwise(inner, forks);
      once += BytesIn(inner, inside, step.threads == Wavefront) *
              (followsOthers ? WeightOfOtherCore : 1);
    }
    return references_.StepsOf(step, extents) * once;
  }

  bool Fits(const WorkingSet &workingSet) const {
    return std::max(workingSet.bytes, level_ > 1 ? workingSet.rows * LeastBytesOfRow : 0) <=
           UsefulShare * references_.target().CacheBytes(level_);
  }

  /// The memory that one run of the steps touches. Of a family, the largest member counts.
  WorkingSet WorkingSetOf(std::span<const Step> steps, const Extents &extents) const {
    ::llvm::SmallVector<WorkingSet, 8> families;
    ForEachStep(steps, [&](const Step &step) {
      for (const Reference &reference :
           step.IsLoop() ? std::span<const Reference>() : references_.Of(step.id)) {
        const bool isPacked = arrangement_.IsPacked(step.id, *reference.access);
        if (step.kind == Step::Kind::Pack && !isPacked)
          continue;
        const WorkingSet own =
            WorkingSetOf(reference, step.id, extents, isPacked && step.kind == Step::Kind::Leaf);
        families.resize(std::max(families.size(), reference.family + 1));
        WorkingSet &family = families[reference.family];
        family = {std::max(family.bytes, own.bytes), std::max(family.rows, own.rows)};
      }
    });
    WorkingSet total;
    for (const WorkingSet &family : families)
      total = {total.bytes + family.bytes, total.rows + family.rows};
    return total;
  }

  WorkingSet WorkingSetOf(const Reference &reference, StatementId id, const Extents &extents,
                          bool isInPanel) const {
    const Frame &frame = references_.frame();
    const Coordinates &own = frame.of[id];
    Extents spans{};
    double rows = 1;
    double length = reference.size();
    double share = 1;
    for (const auto &[axis, along] : ::llvm::enumerate(own.axes)) {
      const double whole = references_.TripCountOf(along.loop);
      spans[axis] = extents[axis] > 0 ? extents[axis] : whole;
      // A box in a skewed frame is a wider one in the data.
      double extent = spans[axis];
      for (size_t earlier = 0; earlier < axis; ++earlier)
        extent += static_cast<double>(frame.skew[axis][earlier]) * (spans[earlier] - 1);
      extent = std::min(extent, whole);
      const double stride = reference.unskewedStrides[axis];
      if (Has(own.pinned, axis))
        share *= spans[axis] / whole;
      else if (isInPanel)
        length *= stride > 0 ? extent : 1;
      else if (stride <= line_)
        length += stride * (extent - 1);
      else if (Has(reference.repeatsRows, axis))
        rows += extent - 1;
      else
        rows *= extent;
    }
    return {share * rows * std::max(length, line_), isInPanel ? 0 : share * rows};
  }

  const References &references_;
  const Arrangement &arrangement_;
  uint32_t level_;
  double line_;
};

} // namespace

Cost TrafficOf(const References &references, const Arrangement &arrangement, const Step &step) {
  return Cache(references, arrangement, 1).CyclesOf(step) +
         Cache(references, arrangement, 2).CyclesOf(step);
}

} // namespace jlm::transforms
