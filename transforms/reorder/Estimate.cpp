// The time of a schedule is that of its instructions, or of the chain that each iteration waits
// for, plus that of moving lines into the two caches.

#include "transforms/reorder/Estimate.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "transforms/reorder/Legality.hpp"
#include "transforms/reorder/Traffic.hpp"
#include "transforms/reorder/Work.hpp"

namespace jlm::transforms {
namespace {

using enum Step::Kind;

/// In instructions, for each lane of an access that is not contiguous: the access, and moving the
/// element.
constexpr double ScatteredWeight = 2;
/// Counting and branching, in each iteration.
constexpr double LoopWeight = 1;
/// In cycles: entering and leaving a loop, and the scalar rest of one that is vectorized.
constexpr double LoopEntry = 6;
constexpr double VectorLoopEntry = 16;
/// A processor looks so many instructions ahead, and so overlaps the chains of shorter loops.
constexpr double InstructionWindow = 256;

/// In cycles: the guard of one copy of a statement.
constexpr double GuardWeight = 0.7;
/// With its sums in registers, a product hides most of its misses behind arithmetic.
constexpr double ExposedTrafficOfLanes = 0.125;
/// A fringe tests each copy of a statement, and keeps nothing in registers.
constexpr double FringeWeight = 2;
/// In cycles: the test of one row pointer against another.
constexpr double RowTest = 1.5;
/// In cycles: starting the threads, and waiting for them.
constexpr double ForkAndJoin = 10'000;

/// Registers that hold no invariant or accumulator.
constexpr double NumScratchRegisters = 4;
constexpr double NumRegistersAtLeast = 16;
/// Rows whose length is a power of two evict each other once there are more of them than a cache
/// has ways. One more is usually the vector that they share. A loop that waits for its own results
/// has time for the misses of twice as many.
constexpr double MaxRowsAtOnce = 9;
/// The instructions in a row of statements, with all its copies.
constexpr double MaxJammedSize = 160;

} // namespace

class Estimator::Run {
public:
  Run(const References &references, const Arrangement &arrangement, bool hasThreads)
      : references_(references), frame_(references.frame()), target_(references.target()),
        arrangement_(arrangement), hasThreads_(hasThreads) {}

  Cost Total(const Schedule &schedule) const {
    Cost total = 0;
    const auto onLoop = [&](const Step &loop) {
      double exposed = 1;
      ForEachStep(std::span(&loop, 1), [&](const Step &each) {
        exposed = each.numVectors > 0 ? ExposedTrafficOfLanes : exposed;
      });
      const Cost cycles = CyclesOnThreads(loop, {});
      // Threads share the misses as they share the instructions.
      const double share = hasThreads_ && cycles < Impossible
                               ? cycles / Run(references_, arrangement_, false).CyclesOf(loop, {})
                               : 1;
      total += cycles + (share * exposed * TrafficOf(references_, arrangement_, loop));
    };
    ForEachPart(schedule, onLoop, [&](std::span<const Step> row) { total += CyclesOf(row, {}); });
    return total;
  }

  Cost CyclesOf(const Step &loop, const Place &place) const {
    const double numSteps = references_.StepsOf(loop, place.extents);
    if (loop.IsInnermost() && loop.kind == Points)
      return CyclesOfInnermost(loop, numSteps, place);
    Place inside{references_.Inside(loop, place.extents), place.copies, place.lanes};
    if (loop.kind == Jammed)
      inside.copies = Multiplied(place.copies, loop.axis, loop.width);
    const Cost scalar = LoopEntry + (numSteps * Cycles(loop.body, inside));
    if (loop.numVectors == 0)
      return scalar;
    const Step &inner = loop.body[0];
    if (Has(references_.CoupledWith(inner.body[0].id, loop.axis), inner.axis) ||
        WhyNotIndependent(arrangement_, loop))
      return Impossible;
    inside.lanes = &loop;
    inside.copies = Multiplied(place.copies, loop.axis, loop.numVectors);
    const double lanes = LanesOf(WorkOf(inner.body, &inner, inside)) * loop.numVectors;
    // On average, a quarter of a vector's iterations is left over at the end of a whole row.
    const double leftOver =
        std::min(lanes / loop.numVectors / 4 / references_.TripCountOf(loop.id), 1.0);
    return VectorLoopEntry + (std::max(numSteps / lanes, 1.0) * Cycles(loop.body, inside)) +
           ((FringeWeight * ShareOfFringe(inner.body[0].id, place)) + leftOver) * scalar;
  }

private:
  /// By how many of its tiles a skew moves the range of `moved`, while `mover` goes through its
  /// own.
  double TilesOfSkew(const Step &mover, const Step &moved, const Place &place) const {
    return static_cast<double>(frame_.skew[moved.axis][mover.axis]) *
           references_.ExtentOf(mover, place.extents) / moved.width;
  }

  Cost CyclesOnThreads(const Step &loop, const Place &place) const {
    const Cost serial = CyclesOf(loop, place);
    if (!hasThreads_ || loop.threads == Step::Threads::One)
      return serial;
    double numParts = references_.StepsOf(loop, place.extents);
    double numForks = loop.threads == Step::Threads::AroundPivot ? 2 : 1;
    if (loop.threads == Step::Threads::Wavefront) {
      const double across = references_.StepsOf(loop.body[0], place.extents);
      numForks = numParts + across - 1 + TilesOfSkew(loop, loop.body[0], place) +
                 TilesOfSkew(loop.body[0], loop, place);
      numParts *= across;
    }
    // At each join, the others wait for half of the last part.
    const Cost waiting = numForks * serial / numParts * (1 - (1 / NumThreads));
    return std::min(serial, (serial / NumThreads) + waiting + (numForks * ForkAndJoin));
  }

  Cost CyclesOf(std::span<const Step> row, const Place &place) const {
    return WorkOf(row, nullptr, place).size() / OperationsPerCycle * references_.ShareOf(row[0].id);
  }

  Cost Cycles(const Schedule &steps, const Place &place) const {
    Cost total = 0;
    ForEachPart(
        steps, [&](const Step &loop) { total += CyclesOnThreads(loop, place); },
        [&](std::span<const Step> row) { total += CyclesOf(row, place); });
    return total;
  }

  double LanesOf(const Work &work) const {
    return std::max(target_.VectorBits() / (8 * work.widestBytes), 1.0);
  }

  /// The part of a loop's points at which only some copies of the statement run.
  double ShareOfFringe(StatementId id, const Place &place) const {
    double share = 0;
    const std::span<const Coordinates::Axis> axes = frame_.of[id].axes;
    for (size_t jammed = 0; jammed < axes.size(); ++jammed) {
      double worst = 0;
      for (size_t other = 0; other < axes.size(); ++other) {
        // A skew makes a fringe at both ends.
        const double steps = std::max(1.0, 2 * static_cast<double>(frame_.skew[other][jammed]));
        if (Has(references_.CoupledWith(id, jammed), other))
          worst = std::max(worst, steps / references_.TripCountOf(axes[other].loop));
      }
      share += worst * place.copies.back()[jammed];
    }
    return std::min(share, 1.0);
  }

  Cost CyclesOfInnermost(const Step &loop, double tripCount, const Place &place) const {
    const Work work = WorkOf(loop.body, &loop, place);
    const StatementId first = loop.body[0].id;
    const bool isMixed = frame_.RunsOfOneShape(loop.body).size() > 1;
    const double guards = GuardWeight * static_cast<double>(place.copies.size());
    if (frame_.of[first].pinned != 0 && !isMixed)
      return guards + (work.size() / OperationsPerCycle * tripCount * references_.ShareOf(first));
    if ((place.copies.size() > 1 && !MayBeJammed(work)) ||
        (work.isEntangled && place.extents[loop.axis] > 0))
      return Impossible;
    const Cost setUp = ((work.invariants + work.accumulators) / OperationsPerCycle) +
                       (frame_.isOfSource ? 0 : LoopEntry);
    if (place.lanes)
      return LoopEntry + setUp + CyclesInLanes(work, tripCount);

    const double instructions = work.size() + OverheadOf(work);
    const double exposed = std::min(tripCount * instructions / InstructionWindow, 1.0);
    const Cost perPoint = std::max(instructions / OperationsPerCycle, exposed * work.chain);
    const Cost fringe = (isMixed ? 1 : ShareOfFringe(first, place)) * tripCount * FringeWeight *
                        (perPoint + guards);
    return setUp + fringe +
           std::min(LoopEntry + (tripCount * perPoint), CyclesInVectors(work, tripCount));
  }

  static bool MayBeJammed(const Work &work) {
    return work.size() <= MaxJammedSize && !work.isEntangled &&
           work.rows <= (work.chain > 0 ? 2 : 1) * MaxRowsAtOnce;
  }

  /// The instructions that an iteration spends on counting and on spills.
  double OverheadOf(const Work &work) const {
    const double registers =
        std::max<double>(target_.NumVectorRegisters(), NumRegistersAtLeast) - NumScratchRegisters;
    return LoopWeight + std::max(work.invariants + work.accumulators - registers, 0.0) +
           (StoreWeight * std::max(work.accumulators - registers, 0.0));
  }

  Cost CyclesPerVector(const Work &work) const {
    return (work.instructions + OverheadOf(work) +
            (work.laneInstructions * ScatteredWeight * LanesOf(work))) /
           OperationsPerCycle;
  }

  /// For a loop that is itself vectorized.
  Cost CyclesInVectors(const Work &work, double tripCount) const {
    const double lanes = LanesOf(work);
    if (work.isRecurrence || !work.isLaneWise || lanes < 2 || tripCount < lanes)
      return Impossible;
    const Cost rest = work.size() * lanes / 2 / OperationsPerCycle;
    return VectorLoopEntry + rest + (tripCount / lanes * CyclesPerVector(work));
  }

  /// For a loop inside one that is.
  Cost CyclesInLanes(const Work &work, double tripCount) const {
    if (!work.isLaneWise)
      return Impossible;
    const double perSum =
        (1 + StoreWeight) * (work.hasScatteredSums ? ScatteredWeight * LanesOf(work) : 1);
    return (work.accumulators * perSum / OperationsPerCycle) +
           (tripCount * std::max(CyclesPerVector(work), work.chain));
  }

  Work WorkOf(std::span<const Step> row, const Step *loop, const Place &place) const {
    return Work::Of(references_, arrangement_, row, loop, place);
  }

  const References &references_;
  const Frame &frame_;
  const Target &target_;
  const Arrangement &arrangement_;
  bool hasThreads_;
};

Cost Estimator::Of(const Arrangement &arrangement, const Schedule &schedule) const {
  return Run(references_, arrangement, !ParallelLoopsIn(schedule).empty()).Total(schedule);
}

Cost Estimator::OfRowTests() const {
  const auto numRows = [&](const std::optional<Assumptions::Rows> &rows) {
    if (!rows)
      return 1.0;
    const auto bytes = (rows->last - rows->first).AsConstant();
    return bytes ? 1 + (static_cast<double>(*bytes) / static_cast<double>(rows->stride))
                 : references_.size();
  };
  Cost total = 0;
  for (const Assumptions::Gap &gap : frame().statements.assumptions.gaps())
    total += gap.HasRows() ? RowTest * numRows(gap.firstRows) * numRows(gap.secondRows) : 0;
  return total;
}

bool Estimator::MayRepayThreads(const Arrangement &arrangement, const Step &loop) const {
  Place place;
  for (const Step *outer : arrangement.LoopsAround(loop))
    place.extents = references_.Inside(*outer, place.extents);
  return Run(references_, arrangement, false).CyclesOf(loop, place) > ForkAndJoin;
}

Estimator::PointWork Estimator::WorkOfPoint(const Schedule &schedule, const Step &loop) const {
  const auto numPointsOf = [&](StatementId id) {
    double product = references_.ShareOf(id);
    for (const Coordinates::Axis &axis : frame().of[id].axes)
      product *= references_.TripCountOf(axis.loop);
    return product;
  };
  std::optional<StatementId> busiest;
  ForEachStep(loop.body, [&](const Step &step) {
    if (!step.IsLoop() && (!busiest || numPointsOf(step.id) > numPointsOf(*busiest)))
      busiest = step.id;
  });
  const Arrangement arrangement(frame(), schedule);
  const Step &outermost = *arrangement.LoopsAround(busiest.value())[0];
  return {Run(references_, arrangement, false).CyclesOf(outermost, {}) / numPointsOf(*busiest),
          *busiest};
}

} // namespace jlm::transforms
