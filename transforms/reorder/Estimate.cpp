// The time of a schedule is that of its instructions, or of the chain that each iteration waits
// for, plus that of moving lines into the two caches.

#include "transforms/reorder/Estimate.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "transforms/reorder/Legality.hpp"
#include "transforms/reorder/Traffic.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <cmath>

namespace jlm::transforms {
namespace {

using enum Step::Kind;

/// In instructions.
constexpr double StoreWeight = 2;
/// For each lane of an access that is not contiguous: the access, and moving the element.
constexpr double ScatteredWeight = 2;
/// Counting and branching, in each iteration.
constexpr double LoopWeight = 1;
/// In cycles: entering and leaving a loop, and the scalar rest of one that is vectorized.
constexpr double LoopEntry = 6;
constexpr double VectorLoopEntry = 16;
/// A processor looks so many instructions ahead, and so overlaps the chains of shorter loops.
constexpr double InstructionWindow = 256;
/// From a store to the load that gets its value.
constexpr double ForwardingLatency = 4;

/// In cycles: the guard of one copy of a statement.
constexpr double GuardWeight = 0.7;
/// With its sums in registers, a product hides most of its misses behind arithmetic.
constexpr double ExposedTrafficOfLanes = 0.125;
/// A fringe tests each copy of a statement, and keeps nothing in registers.
constexpr double FringeWeight = 2;
/// In cycles: the test of one row pointer against another.
constexpr double RowTest = 1.5;
/// What threads are expected to gain. Sizes may turn out too small for them, so a schedule that is
/// much slower on one thread must not win.
constexpr double GainOfThreads = 1.5;
constexpr double GainOfWavefront = 1.4;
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

bool IsVectorizable(const Node &node) {
  const auto *binary = As<BinaryOperation>(&node);
  return InfoOf(&node).cost != CostClass::Call &&
         !(binary && binary->MayTrap() && !ConstantOperationOf(BinaryOperation::Right(node)));
}

double WeightOf(Node &node) {
  if (const auto *gamma = As<rvsdg::GammaNode>(&node)) {
    size_t size = 1;
    for (const Region &arm : gamma->arms())
      size += CodeSize(arm);
    return static_cast<double>(size);
  }
  // In a vector, even a cast that is free for a scalar takes an instruction.
  return std::max(llvm::WorkOf(node), 1.0);
}

/// What one run of a row of statements does, with all its copies.
struct Work {
  /// Those that vectors do for all lanes at once, and those that each lane needs.
  double instructions = 0;
  double laneInstructions = 0;
  /// Values that stay in registers while the loop around the row runs.
  double invariants = 0;
  double accumulators = 0;
  double rows = 0;
  double widestBytes = 1;
  /// No iteration waits for another, and vectors can do each operation.
  bool isVectorizable = true;
  bool isLaneWise = true;
  /// Some of its accesses meet now and then. `split-ranges` can part them, but only in one copy.
  bool isEntangled = false;
  /// In memory, the accumulators of neighbouring lanes are not side by side.
  bool hasScatteredSums = false;
};

/// Where a step stands.
struct Place {
  References::Extents extents = {};
  std::vector<Copy> copies = std::vector<Copy>(1);
  /// The loop around it whose iterations are lanes, or null.
  const Step *lanes = nullptr;
};

} // namespace

class Estimator::Run {
public:
  Run(const References &references, const Arrangement &arrangement, bool hasThreads)
      : references_(references), frame_(references.frame()), statements_(frame_.statements),
        target_(references.target()), arrangement_(arrangement), hasThreads_(hasThreads) {}

  Cost Total(const Schedule &schedule) const {
    Cost total = Cycles(schedule, {}) + CyclesOfRowTests();
    for (const Step &step : schedule) {
      double threads = 1;
      double exposed = 1;
      ForEachStep(std::span(&step, 1), [&](const Step &each) {
        threads = std::max(threads, ThreadsOf(each));
        exposed = each.numVectors > 0 ? ExposedTrafficOfLanes : exposed;
      });
      total += exposed * TrafficOf(references_, arrangement_, step) / threads;
    }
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
  double ThreadsOf(const Step &step) const {
    if (!hasThreads_ || step.threads == Step::Threads::One)
      return 1;
    return step.threads == Step::Threads::Many ? GainOfThreads : GainOfWavefront;
  }

  Cost CyclesOfRowTests() const {
    const auto numRows = [&](const std::optional<Assumptions::Rows> &rows) {
      const auto bytes = rows ? (rows->last - rows->first).AsConstant() : 0;
      return bytes ? 1 + static_cast<double>(*bytes / (rows ? rows->stride : 1))
                   : references_.size();
    };
    Cost total = 0;
    for (const Assumptions::Gap &gap : statements_.assumptions.gaps())
      total += gap.HasRows() ? RowTest * numRows(gap.firstRows) * numRows(gap.secondRows) : 0;
    return total;
  }

  Cost Cycles(const Schedule &steps, const Place &place) const {
    Cost total = 0;
    const auto onLoop = [&](const Step &loop) {
      const Cost serial = CyclesOf(loop, place);
      const double threads = std::min(ThreadsOf(loop), references_.StepsOf(loop, place.extents));
      total += std::min(serial, (serial / threads) + ForkAndJoin);
    };
    ForEachPart(steps, onLoop, [&](std::span<const Step> row) {
      const Work work = WorkOf(row, nullptr, place);
      total += (work.instructions + work.laneInstructions) / OperationsPerCycle *
               references_.ShareOf(row[0].id);
    });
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
    Work work = WorkOf(loop.body, &loop, place);
    const double size = work.instructions + work.laneInstructions;
    const StatementId first = loop.body[0].id;
    const bool isMixed = frame_.RunsOfOneShape(loop.body).size() > 1;
    if (frame_.of[first].pinned != 0 && !isMixed)
      return GuardWeight * static_cast<double>(place.copies.size()) +
             (size / OperationsPerCycle * tripCount * references_.ShareOf(first));
    const double chain = ChainIn(loop, place, work);
    if (place.copies.size() > 1 && (size > MaxJammedSize || work.isEntangled ||
                                    work.rows > (chain > 0 ? 2 : 1) * MaxRowsAtOnce))
      return Impossible;
    const double registers =
        std::max<double>(target_.NumVectorRegisters(), NumRegistersAtLeast) - NumScratchRegisters;
    const double overhead = LoopWeight +
                            std::max(work.invariants + work.accumulators - registers, 0.0) +
                            StoreWeight * std::max(work.accumulators - registers, 0.0);
    const double setUp = (work.invariants + work.accumulators) / OperationsPerCycle +
                         (frame_.isOfSource ? 0 : LoopEntry);
    const double lanes = LanesOf(work);
    const double perVector =
        work.instructions + overhead + work.laneInstructions * ScatteredWeight * lanes;
    if (place.lanes)
      return !work.isLaneWise ? Impossible
                              : LoopEntry + setUp +
                                    (work.accumulators * (1 + StoreWeight) *
                                     (work.hasScatteredSums ? ScatteredWeight * lanes : 1) /
                                     OperationsPerCycle) +
                                    tripCount * std::max(perVector / OperationsPerCycle, chain);
    const double exposed = std::min(tripCount * (size + overhead) / InstructionWindow, 1.0);
    const Cost perPoint = std::max((size + overhead) / OperationsPerCycle, exposed * chain);
    const Cost fringe = (isMixed ? 1 : ShareOfFringe(first, place)) * tripCount * FringeWeight *
                        (perPoint + GuardWeight * static_cast<double>(place.copies.size()));
    const Cost scalar = LoopEntry + setUp + tripCount * perPoint;
    if (!work.isVectorizable || !work.isLaneWise || lanes < 2 || tripCount < lanes)
      return scalar + fringe;
    return fringe + std::min(scalar, VectorLoopEntry + setUp +
                                         (size * lanes / 2 + tripCount / lanes * perVector) /
                                             OperationsPerCycle);
  }

  /// The cycles that each iteration waits for the one before.
  double ChainIn(const Step &loop, const Place &place, Work &work) const {
    double chain = 0;
    bool linksCopies = false;
    for (const Precedence &precedence : frame_.precedences) {
      if (!IsAmongCopies(precedence, loop, place))
        continue;
      if (precedence.distances[loop.axis].IsZero()) {
        linksCopies =
            linksCopies || (precedence.dependence && precedence.dependence->source->isStore &&
                            !std::ranges::all_of(precedence.distances, &Interval::IsZero));
      } else if (arrangement_.IsBefore(precedence.sink, precedence.source)) {
        work.isVectorizable = false;
        chain = std::max(chain, ChainOf(precedence, loop));
      }
    }
    // Where one copy waits for another in the same iteration, their chains overlap only in part.
    return linksCopies ? 2 * chain : chain;
  }

  /// Whether it holds within the loop, between copies that run together.
  bool IsAmongCopies(const Precedence &precedence, const Step &loop, const Place &place) const {
    return arrangement_.IsWithin(precedence, loop) &&
           ::llvm::all_of(::llvm::enumerate(precedence.distances), [&](const auto &entry) {
             return entry.index() == loop.axis ||
                    entry.value().least <= place.copies.back()[entry.index()];
           });
  }

  /// Accesses that move at different paces meet only now and then.
  bool IsIrregular(const Precedence &precedence) const {
    return precedence.dependence &&
           references_.Of(precedence.source)[0].family != references_.Of(precedence.sink)[0].family;
  }

  /// The cycles that each iteration waits because of a precedence that the loop carries.
  double ChainOf(const Precedence &precedence, const Step &loop) const {
    const bool isForwarded =
        precedence.dependence && Has(references_.Of(precedence.source)[0].variesIn, loop.axis);
    return IsIrregular(precedence)
               ? 0
               : statements_.all[precedence.source].latency + (isForwarded ? ForwardingLatency : 0);
  }

  /// Whether each copy of the statement has to go to memory, in each iteration.
  bool IsEntangled(StatementId id, const Step &loop, const Place &place) const {
    return std::ranges::any_of(frame_.precedences, [&](const Precedence &precedence) {
      return (precedence.source == id || precedence.sink == id) && IsIrregular(precedence) &&
             IsAmongCopies(precedence, loop, place);
    });
  }

  Work WorkOf(std::span<const Step> row, const Step *loop, const Place &place) const {
    Work work;
    if (row[0].kind == Pack) {
      AddPacks(row, *loop, work);
      return work;
    }
    AddComputations(row, loop, place, work);
    AddAccesses(row, loop, place, work);
    AddTemporaries(row, loop, place, work);
    return work;
  }

  static double NumDistinct(DepthSet axes, const std::vector<Copy> &copies) {
    return static_cast<double>(
        std::ranges::count_if(copies, [&](const Copy &c) { return Within(axes, c) == c; }));
  }

  void AddPacks(std::span<const Step> row, const Step &loop, Work &work) const {
    for (const Step &step : row) {
      for (const Reference &reference : references_.Of(step.id)) {
        if (!arrangement_.IsPacked(step.id, *reference.access))
          continue;
        (reference.strides[loop.axis] == reference.size() ? work.instructions
                                                          : work.laneInstructions) += 1;
        work.instructions += StoreWeight;
        work.widestBytes = std::max(work.widestBytes, reference.size());
      }
    }
  }

  void AddComputations(std::span<const Step> row, const Step *loop, const Place &place,
                       Work &work) const {
    ::llvm::SmallPtrSet<const Node *, 16> seen;
    for (const Step &step : row) {
      for (const auto &[node, depths] : statements_.all[step.id].computations) {
        const DepthSet variesIn = references_.AxesOf(step.id, depths);
        if ((loop && !Has(variesIn, loop->axis)) || !seen.insert(node).second)
          continue;
        work.instructions += WeightOf(*node) * NumDistinct(variesIn, place.copies);
        work.isLaneWise = work.isLaneWise && IsVectorizable(*node);
        if (node->noutputs() > 0)
          Widen(node->output(0).type(), work);
      }
    }
  }

  void Widen(const Type &type, Work &work) const {
    const auto bits = LayoutOf(statements_.nest.region()).BitSize(type);
    work.widestBytes = std::max(work.widestBytes, static_cast<double>(bits.value_or(0)) / 8);
  }

  /// A place that one run of a row goes to.
  struct Touched {
    size_t family;
    Polynomial start;
    bool isStored = false;
  };

  void AddAccesses(std::span<const Step> row, const Step *loop, const Place &place,
                   Work &work) const {
    std::vector<Touched> touched;
    for (const Step &step : row) {
      const bool isEntangled = loop && IsEntangled(step.id, *loop, place);
      work.isEntangled = work.isEntangled || isEntangled;
      for (const Reference &reference : references_.Of(step.id)) {
        const NestAccess &access = *reference.access;
        const Step *vectors = place.lanes ? place.lanes : loop;
        const bool isContiguous =
            arrangement_.IsPacked(step.id, access) ||
            (vectors && (reference.strides[vectors->axis] == reference.size() ||
                         !Has(reference.variesIn, vectors->axis)));
        for (const Copy &copy : place.copies) {
          if (isEntangled || access.isConditional)
            work.laneInstructions += access.isStore ? StoreWeight : 1;
          else if (Within(reference.variesIn, copy) == copy)
            AddAccess(reference, copy, loop, isContiguous, touched, work);
        }
      }
    }
  }

  /// Each place is loaded and stored at most once.
  static void AddAccess(const Reference &reference, const Copy &copy, const Step *loop,
                        bool isContiguous, std::vector<Touched> &touched, Work &work) {
    const NestAccess &access = *reference.access;
    const Polynomial start = reference.StartOf(copy);
    const bool isInNewRow = std::ranges::none_of(touched, [&](const Touched &other) {
      return other.family == reference.family && (other.start - start).AsConstant();
    });
    const auto known = std::ranges::find_if(touched, [&](const Touched &other) {
      return other.family == reference.family && other.start == start;
    });
    const bool isNew = known == touched.end();
    Touched &place = isNew ? touched.emplace_back(Touched{reference.family, start}) : *known;
    if (access.isStore ? std::exchange(place.isStored, true) : !isNew)
      return;

    if (loop && !Has(reference.variesIn, loop->axis)) {
      work.invariants += (isNew ? 1 : 0) - (access.isStore ? 1 : 0);
      work.accumulators += access.isStore ? 1 : 0;
      work.hasScatteredSums = work.hasScatteredSums || (access.isStore && !isContiguous);
      return;
    }
    work.rows += isInNewRow ? 1 : 0;
    work.widestBytes = std::max(work.widestBytes, reference.size());
    if (isContiguous)
      work.instructions += access.isStore ? StoreWeight : 1;
    else // A store beside another one finds its line ready, and may merge with it.
      work.laneInstructions += access.isStore && (isInNewRow || !isNew) ? StoreWeight : 1;
  }

  void AddTemporaries(std::span<const Step> row, const Step *loop, const Place &place,
                      Work &work) const {
    for (const auto &[id, temporary] : ::llvm::enumerate(statements_.temporaries)) {
      const auto isHere = [&](StatementId user) {
        return arrangement_.AreInOneRow(user, row[0].id);
      };
      if (std::ranges::none_of(temporary.statements, isHere) ||
          std::ranges::all_of(temporary.statements, isHere))
        continue;
      const DepthSet axes = FirstDepths(frame_.temporaryDepths[id]);
      const double numValues = NumDistinct(axes, place.copies);
      const bool isWritten = std::ranges::any_of(temporary.writers, [&](StatementId user) {
        return isHere(user) && statements_.all[user].value;
      });
      using enum Arrangement::Storage::Kind;
      const bool isInMemory = arrangement_.StorageOf(id).kind != Variable;
      const Step *vectors = place.lanes ? place.lanes : loop;
      const Reference *home = arrangement_.StorageOf(id).kind == Home
                                  ? references_.Of(temporary.statements.back()).data()
                                  : nullptr;
      const bool isScattered = vectors && home && home->strides[vectors->axis] > home->size();
      work.hasScatteredSums = work.hasScatteredSums || isScattered;
      if (isInMemory && (!loop || Has(axes, loop->axis)))
        (isScattered ? work.laneInstructions : work.instructions) +=
            numValues * (isWritten ? 1 + StoreWeight : 1);
      else
        (isWritten ? work.accumulators : work.invariants) += numValues;
      Widen(*temporary.type, work);
    }
  }

  const References &references_;
  const Frame &frame_;
  const Statements &statements_;
  const Target &target_;
  const Arrangement &arrangement_;
  bool hasThreads_;
};

Cost Estimator::Of(const Arrangement &arrangement, const Schedule &schedule) const {
  return Run(references_, arrangement, true).Total(schedule);
}

bool Estimator::MayRepayThreads(const Arrangement &arrangement, const Step &loop) const {
  const Step *inner = &loop;
  while (inner->IsLoop())
    inner = &inner->body.back();
  Place place;
  for (const Step *outer : arrangement.LoopsAround(inner->id)) {
    if (outer == &loop)
      break;
    place.extents = references_.Inside(*outer, place.extents);
  }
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
