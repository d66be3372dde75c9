// The time of a schedule is that of its instructions, or of the chain that each iteration waits
// for, plus that of moving lines into the two caches.

#include "transforms/reorder/Estimate.hpp"

#include "jlm/llvm/analysis/cost/Cost.hpp"
#include "jlm/llvm/ir/DataLayout.hpp"
#include "jlm/llvm/ir/operators/Arithmetic.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"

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
/// From a store to the load that gets its value.
constexpr double ForwardingLatency = 4;

/// What each cache takes in from the next, in bytes for each cycle.
constexpr std::array BytesPerCycle = {32.0, 12.0};
/// Conflicts and other data leave so much of a cache.
constexpr double UsefulShare = 0.6;
/// A new row costs so many lines more, since the prefetcher and the TLB have not seen it.
constexpr std::array LinesPerRow = {2.0, 14.0};
/// The TLB runs out of entries sooner than the second cache of lines, as if a row took this much.
constexpr double LeastBytesOfRow = 256;

/// Registers that hold no invariant or accumulator.
constexpr double NumScratchRegisters = 4;
constexpr double NumRegistersAtLeast = 16;
/// Rows whose length is a power of two evict each other once there are more of them than a cache
/// has ways. One more is usually the vector that they share.
constexpr double MaxRowsAtOnce = 9;
/// The instructions in a row of statements, with all its copies.
constexpr double MaxJammedSize = 160;

bool Has(DepthSet depths, size_t depth) {
  return (depths >> depth & 1U) != 0;
}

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
  bool isVectorizable = true;
};

} // namespace

class Estimator::Run {
public:
  Run(const Estimator &estimator, const Schedule &schedule)
      : estimator_(estimator), statements_(estimator.statements_), target_(estimator.target_),
        placement_(statements_, schedule), buffers_(statements_.temporaries.size()) {
    for (TemporaryId id = 0; id < buffers_.size(); ++id)
      buffers_[id] = placement_.TilesToBuffer(statements_.temporaries[id]);
  }

  Cost Total(const Schedule &schedule) {
    Cost total = Cycles(schedule, {}, std::vector<Copy>(1));
    for (const uint32_t level : {1, 2})
      total += Traffic(schedule, {}, level) / BytesPerCycle[level - 1];
    return total;
  }

private:
  /// For each depth, how many iterations the loops so far leave to those further in; 0 for all.
  using Extents = std::array<double, MaxNestDepth>;

  double ExtentOf(const Step &loop, const Extents &extents) const {
    return extents[loop.depth] > 0 ? extents[loop.depth] : estimator_.tripCounts_[loop.id];
  }

  double TripCount(const Step &loop, const Extents &extents) const {
    const double extent = ExtentOf(loop, extents);
    // What jamming leaves over runs one at a time.
    const bool isExact = statements_.nest.loops()[loop.id].repeats->AsConstant().has_value();
    if (loop.kind == Jammed && (isExact || extent < loop.width))
      return std::floor(extent / loop.width) + std::fmod(extent, loop.width);
    return std::max(extent / loop.width, 1.0);
  }

  Extents Inside(const Step &loop, Extents extents) const {
    extents[loop.depth] = std::min<double>(ExtentOf(loop, extents), loop.width);
    return extents;
  }

  Cost Cycles(const Schedule &steps, const Extents &extents,
              const std::vector<Copy> &copies) const {
    Cost total = 0;
    const auto onLoop = [&](const Step &loop) {
      const double tripCount = TripCount(loop, extents);
      if (loop.IsInnermost() && loop.kind == Points)
        total += CyclesOfInnermost(loop, tripCount, copies);
      else
        total += LoopEntry + tripCount * Cycles(loop.body, Inside(loop, extents),
                                                loop.kind == Jammed
                                                    ? Multiplied(copies, loop.depth, loop.width)
                                                    : copies);
    };
    ForEachPart(steps, onLoop, [&](std::span<const Step> row) {
      const Work work = WorkOf(row, nullptr, copies);
      total += (work.instructions + work.laneInstructions) / OperationsPerCycle;
    });
    return total;
  }

  Cost CyclesOfInnermost(const Step &loop, double tripCount,
                         const std::vector<Copy> &copies) const {
    Work work = WorkOf(loop.body, &loop, copies);
    const double size = work.instructions + work.laneInstructions;
    if (copies.size() > 1 && (size > MaxJammedSize || work.rows > MaxRowsAtOnce))
      return Impossible;
    double chain = 0;
    for (const Precedence &precedence : statements_.precedences) {
      if (!placement_.IsBefore(precedence.sink, precedence.source) ||
          !placement_.IsCarriedBy(precedence, loop))
        continue;
      work.isVectorizable = false;
      chain = std::max(chain, ChainOf(precedence, loop));
    }
    const double registers =
        std::max<double>(target_.NumVectorRegisters(), NumRegistersAtLeast) - NumScratchRegisters;
    const double overhead = LoopWeight +
                            std::max(work.invariants + work.accumulators - registers, 0.0) +
                            StoreWeight * std::max(work.accumulators - registers, 0.0);
    const double setUp = (work.invariants + work.accumulators) / OperationsPerCycle;
    const Cost scalar =
        LoopEntry + setUp + tripCount * std::max((size + overhead) / OperationsPerCycle, chain);
    const double lanes = target_.VectorBits() / (8 * work.widestBytes);
    if (!work.isVectorizable || lanes < 2 || tripCount < lanes)
      return scalar;
    const double perVector =
        work.instructions + overhead + work.laneInstructions * ScatteredWeight * lanes;
    return std::min(scalar,
                    VectorLoopEntry + setUp +
                        (size * lanes / 2 + tripCount / lanes * perVector) / OperationsPerCycle);
  }

  const Reference &OwnReferenceOf(StatementId id) const {
    return estimator_.ReferenceFor(statements_.all[id].accesses[0]);
  }

  /// Accesses that move at different paces meet only now and then.
  bool IsIrregular(const Precedence &precedence) const {
    return precedence.isThroughMemory &&
           OwnReferenceOf(precedence.source).family != OwnReferenceOf(precedence.sink).family;
  }

  /// The cycles that each iteration waits because of a precedence that the loop carries.
  double ChainOf(const Precedence &precedence, const Step &loop) const {
    const bool isForwarded =
        precedence.isThroughMemory && Has(OwnReferenceOf(precedence.source).variesIn, loop.depth);
    return IsIrregular(precedence)
               ? 0
               : statements_.all[precedence.source].latency + (isForwarded ? ForwardingLatency : 0);
  }

  /// Whether each copy of the statement has to go to memory, in each iteration.
  bool IsEntangled(StatementId id, const Step &loop) const {
    return std::ranges::any_of(statements_.precedences, [&](const Precedence &precedence) {
      return (precedence.source == id || precedence.sink == id) && IsIrregular(precedence) &&
             placement_.IsWithin(precedence, loop);
    });
  }

  Work WorkOf(std::span<const Step> row, const Step *loop, const std::vector<Copy> &copies) const {
    Work work;
    AddComputations(row, loop, copies, work);
    AddAccesses(row, loop, copies, work);
    AddTemporaries(row, loop, copies, work);
    return work;
  }

  static double NumDistinct(DepthSet depths, const std::vector<Copy> &copies) {
    return static_cast<double>(
        std::ranges::count_if(copies, [&](const Copy &c) { return Within(depths, c) == c; }));
  }

  void AddComputations(std::span<const Step> row, const Step *loop, const std::vector<Copy> &copies,
                       Work &work) const {
    ::llvm::SmallPtrSet<const Node *, 16> seen;
    for (const Step &step : row) {
      for (const auto &[node, variesIn] : statements_.all[step.id].computations) {
        if ((loop && !Has(variesIn, loop->depth)) || !seen.insert(node).second)
          continue;
        work.instructions += WeightOf(*node) * NumDistinct(variesIn, copies);
        work.isVectorizable = work.isVectorizable && IsVectorizable(*node);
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

  void AddAccesses(std::span<const Step> row, const Step *loop, const std::vector<Copy> &copies,
                   Work &work) const {
    std::vector<Touched> touched;
    for (const Step &step : row) {
      const bool isEntangled = loop && IsEntangled(step.id, *loop);
      for (const NestAccess *access : statements_.all[step.id].accesses) {
        for (const Copy &copy : copies) {
          if (isEntangled || access->isConditional)
            work.laneInstructions += access->isStore ? StoreWeight : 1;
          else if (Within(estimator_.ReferenceFor(access).variesIn, copy) == copy)
            AddAccess(*access, copy, loop, touched, work);
        }
      }
    }
  }

  /// Each place is loaded and stored at most once.
  void AddAccess(const NestAccess &access, const Copy &copy, const Step *loop,
                 std::vector<Touched> &touched, Work &work) const {
    const Reference &reference = estimator_.ReferenceFor(&access);
    const Polynomial start = reference.stream.StartOf(copy);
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

    if (loop && !Has(reference.variesIn, loop->depth)) {
      work.invariants += (isNew ? 1 : 0) - (access.isStore ? 1 : 0);
      work.accumulators += access.isStore ? 1 : 0;
      return;
    }
    work.rows += isInNewRow ? 1 : 0;
    work.widestBytes = std::max(work.widestBytes, reference.size);
    if (loop && reference.strides[loop->depth] == reference.size)
      work.instructions += access.isStore ? StoreWeight : 1;
    else // A store beside another one finds its line ready, and may merge with it.
      work.laneInstructions += access.isStore && (isInNewRow || !isNew) ? StoreWeight : 1;
  }

  void AddTemporaries(std::span<const Step> row, const Step *loop, const std::vector<Copy> &copies,
                      Work &work) const {
    for (TemporaryId id = 0; id < buffers_.size(); ++id) {
      const Temporary &temporary = statements_.temporaries[id];
      const auto isHere = [&](StatementId user) { return placement_.AreInOneRow(user, row[0].id); };
      if (std::ranges::none_of(temporary.statements, isHere) ||
          std::ranges::all_of(temporary.statements, isHere))
        continue;
      const double numValues = NumDistinct(FirstDepths(temporary.depth), copies);
      const bool isWritten = std::ranges::any_of(temporary.statements, [&](StatementId user) {
        return isHere(user) && statements_.all[user].value && statements_.all[user].target == id;
      });
      if (buffers_[id] && (!loop || buffers_[id]->depth == loop->depth))
        work.instructions += numValues * (isWritten ? 1 + StoreWeight : 1);
      else
        (isWritten ? work.accumulators : work.invariants) += numValues;
      Widen(*temporary.type, work);
    }
  }

  struct WorkingSet {
    double bytes = 0;
    double rows = 0;
  };

  /// The memory that one run of the steps touches.
  WorkingSet WorkingSetOf(std::span<const Step> steps, const Extents &extents) const {
    WorkingSet total;
    ::llvm::SmallVector<size_t> families;
    ForEachStep(steps, [&](const Step &step) {
      if (step.IsLoop())
        return;
      for (const NestAccess *access : statements_.all[step.id].accesses) {
        const Reference &reference = estimator_.ReferenceFor(access);
        if (::llvm::is_contained(families, reference.family))
          continue;
        families.push_back(reference.family);
        const WorkingSet own = WorkingSetOf(reference, access->loop, extents);
        total = {total.bytes + own.bytes, total.rows + own.rows};
      }
    });
    return total;
  }

  WorkingSet WorkingSetOf(const Reference &reference, LoopId loop, const Extents &extents) const {
    const double line = target_.CacheLineBytes();
    const auto &path = statements_.nest.loops()[loop].path;
    double rows = 1;
    double length = reference.size;
    for (size_t depth = 0; depth < path.size(); ++depth) {
      const double extent =
          extents[depth] > 0 ? extents[depth] : estimator_.tripCounts_[path[depth]];
      const auto outer = std::span(reference.stream.strides).first(depth);
      if (reference.strides[depth] <= line)
        length += reference.strides[depth] * (extent - 1);
      else if (reference.stream.base &&
               ::llvm::is_contained(outer, reference.stream.strides[depth]))
        rows += extent - 1;
      else
        rows *= extent;
    }
    return {rows * std::max(length, line), rows};
  }

  /// The bytes that the cache of that level takes in, or their worth in time.
  double Traffic(std::span<const Step> steps, const Extents &extents, uint32_t level) const {
    const auto fits = [&](const WorkingSet &workingSet) {
      return std::max(workingSet.bytes, level > 1 ? workingSet.rows * LeastBytesOfRow : 0) <=
             UsefulShare * target_.CacheBytes(level);
    };
    const auto missOnce = [&](const Step &step) {
      const WorkingSet all = WorkingSetOf({&step, 1}, extents);
      return all.bytes + all.rows * LinesPerRow[level - 1] * target_.CacheLineBytes();
    };
    double total = 0;
    for (const Step &step : steps) {
      const Extents inside = step.IsLoop() ? Inside(step, extents) : extents;
      // If one iteration fits, the next finds what they share.
      if (!step.IsLoop() || fits(WorkingSetOf(step.body, inside)))
        total += missOnce(step);
      else
        total += TripCount(step, extents) * Traffic(step.body, inside, level);
    }
    return total;
  }

  const Estimator &estimator_;
  const Statements &statements_;
  const Target &target_;
  Placement placement_;
  std::vector<const Step *> buffers_;
};

Estimator::Estimator(const Statements &statements, const Target &target)
    : statements_(statements), target_(target) {
  const Nest &nest = statements.nest;
  for (const NestAccess &access : nest.accesses()) {
    Reference reference{
        Stream(nest, access), static_cast<double>(access.size), 0, {}, references_.size()};
    for (size_t depth = 0; depth < nest.loops()[access.loop].path.size(); ++depth) {
      const auto stride = reference.stream.strides[depth].AsConstant();
      reference.strides[depth] =
          stride && access.IsAffine() ? static_cast<double>(std::abs(*stride)) : INFINITY;
      reference.variesIn |= reference.strides[depth] > 0 ? DepthSet{1} << depth : 0;
    }
    const auto relative = std::ranges::find_if(references_, [&](const Reference &other) {
      return access.IsAffine() && other.stream.base == access.base &&
             other.stream.strides == reference.stream.strides;
    });
    reference.family = relative - references_.begin();
    references_.push_back(std::move(reference));
  }
  for (LoopId id = 0; id < nest.loops().size(); ++id)
    tripCounts_.push_back(AssumedTripCount(id));
}

double Estimator::AssumedTripCount(LoopId id) const {
  const Nest &nest = statements_.nest;
  const NestLoop &loop = nest.loops()[id];
  if (const auto repeats = loop.repeats->AsConstant())
    return static_cast<double>(*repeats + 1);
  if (const auto measured = ProfiledTripCount(*loop.theta))
    return *measured;
  if (statements_.DepthsOf(*loop.repeats) != 0)
    return assumed_trips::InNestOverLargeData / 2;
  const auto slidesInWindow = [&](const NestAccess &access) {
    const auto stride = access.StrideIn(id);
    return stride && *stride != 0 &&
           ::llvm::any_of(std::span(loop.path).first(loop.depth()), [&](LoopId outer) {
             return access.StrideIn(outer) == *stride || access.StrideIn(outer) == -*stride;
           });
  };
  if (std::ranges::any_of(nest.accesses(), slidesInWindow))
    return assumed_trips::Short;
  return std::ranges::all_of(nest.loops(), &NestLoop::isInnermost)
             ? assumed_trips::AloneOverLargeData
             : assumed_trips::InNestOverLargeData;
}

Cost Estimator::Of(const Schedule &schedule) const {
  return Run(*this, schedule).Total(schedule);
}

} // namespace jlm::transforms
