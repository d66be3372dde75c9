#include "transforms/reorder/LoopEmitter.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/reorder/Legality.hpp"
#include "transforms/support/History.hpp"

#include <llvm/Support/SaveAndRestore.h>

#include <cmath>

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;
using enum Step::Kind;

/// A loop in a fringe runs seldom, and is not to grow.
constexpr Flags InFringe = history::Fallback | history::Vectorized | history::Unrolled;

Indeterminate VariableOf(const Step &loop) {
  return loop.kind == Tiles ? TileOf(loop.axis) : AxisOf(loop.axis);
}

} // namespace

LoopEmitter::LoopEmitter(const Estimator &estimator, const Schedule &schedule, Prologue &prologue,
                         Output &io, Output &memory, double minParallelWork)
    : estimator_(estimator), minParallelWork_(minParallelWork), schedule_(schedule),
      nest_(estimator.frame().statements.nest), arrangement_(estimator.frame(), schedule),
      builder_(memory.region()), counters_(prologue, builder_),
      memory_(estimator.frame(), builder_, counters_, io, memory),
      emitter_(arrangement_, builder_, counters_, memory_) {
  longest_.fill(HUGE_VAL);
}

Outputs LoopEmitter::Emit(const Assumptions &assumptions) {
  // Those of higher degree are of no use for bounds.
  Constraints known;
  std::ranges::copy_if(
      assumptions.non_negative(), std::back_inserter(known),
      [](const Polynomial &value) { return value.Leading().monomial.factors().size() == 1; });
  emitter_.WithStorage(nullptr, [&] { Emit(schedule_, Scan(arrangement_.frame(), known)); });
  Outputs results;
  for (const ThetaNode *root : nest_.roots()) {
    for (Output &output : root->outputs()) {
      if (Is<IOStateType>(output.type()))
        results.push_back(&memory_.io_state());
      else if (Is<MemoryStateType>(output.type()) &&
               !root->loop_value(output.index()).IsInvariant())
        results.push_back(nullptr); // The state after the last of these values.
      else
        results.push_back(&emitter_.Evaluate(output));
    }
  }
  std::ranges::replace(results, nullptr, &memory_.state());
  builder_.Finish();
  return results;
}

void LoopEmitter::Emit(const Schedule &steps, const Scan &scan) {
  ForEachPart(
      steps, [&](const Step &loop) { EmitLoop(loop, scan); },
      [&](std::span<const Step> row) { EmitRow(row, scan); });
}

void LoopEmitter::EmitRow(std::span<const Step> row, const Scan &scan) {
  for (const Copy &copy : scan.copies()) {
    for (const std::span<const Step> alike : arrangement_.frame().RunsOfOneShape(row)) {
      const auto emit = [&] {
        for (const Step &step : alike)
          emitter_.Emit(step, copy);
      };
      const auto guard = scan.GuardOf(alike[0].id, copy);
      if (guard && guard->empty())
        emit();
      else if (guard)
        If(counters_.Test(*guard), emit);
    }
  }
  memory_.Flush();
}

void LoopEmitter::EmitLoop(const Step &loop, const Scan &scan) {
  const std::optional<Range> range = scan.RangeOf(loop);
  if (!range)
    return;
  const Ends ends = counters_.EndsOf(*range, loop.axis);
  const auto emit = [&] {
    if (loop.threads == Step::Threads::Wavefront)
      EmitWavefront(loop, scan, *range, ends);
    else if (loop.threads == Step::Threads::AroundPivot)
      EmitAroundPivot(loop, scan.Inside(loop, *range, 1), ends);
    else if (loop.kind == Jammed)
      EmitJammed(loop, scan, *range, ends);
    else if (range->point && loop.threads == Step::Threads::One)
      counters_.With(VariableOf(loop), ends.first,
                     [&] { Emit(loop.body, scan.Inside(loop, *range, loop.width)); });
    else if (loop.kind == Points && !isInFringe_ && (loop.IsInnermost() || loop.numVectors > 0))
      EmitWithCore(loop, scan, *range, ends);
    else
      EmitSteps(loop, scan.Inside(loop, *range, loop.width), ends, loop.width);
  };
  if (range->conditions.empty() && !range->mayBeEmpty)
    return emit();
  If(Runs(*range, ends), emit);
}

void LoopEmitter::EmitJammed(const Step &loop, const Scan &scan, const Range &range, Ends ends) {
  Output &length = counters_.Compute(Sub, ends.end, ends.first, flag::NoSignedWrap);
  Output &rest = counters_.Compute(URem, length, counters_.Constant(loop.width));
  Output &middle = counters_.Compute(Sub, ends.end, rest, flag::NoSignedWrap);
  const auto emitUnlessEmpty = [&](Ends part, uint32_t width, double share) {
    Node &gamma = If(counters_.Compare(Relation::Ne, part.first, part.end),
                     [&] { EmitSteps(loop, scan.Inside(loop, range, width), part, width); });
    if (LengthOf(loop))
      StateOdds(gamma, {share, 1 - share});
  };
  emitUnlessEmpty({ends.first, middle}, loop.width,
                  std::min(LengthOf(loop).value_or(0) / loop.width, 1.0));
  const ::llvm::SaveAndRestore inRest(longest_[loop.axis], loop.width / 2.0);
  emitUnlessEmpty({middle, ends.end}, 1, 1 - (1.0 / loop.width));
}

void LoopEmitter::EmitWithCore(const Step &loop, const Scan &scan, const Range &range, Ends ends) {
  const std::optional<Range> core = scan.CoreOf(loop, range);
  if (!core)
    return EmitCore(loop, scan.Inside(loop, range, 1), ends);
  const Ends inner = counters_.EndsOf(*core, loop.axis);
  Output &hasCore = Runs(*core, inner);
  Output &start = SelectOperation::Create(hasCore, inner.first, counters_.Here(ends.end));
  // One loop does both fringes, and steps over the core.
  Count(loop, ends, false, [&](Output &current) -> Output & {
    const auto next = builder_.Declare(current.type());
    builder_.Branch(counters_.Compare(Relation::Eq, current, start), rvsdg::Selector::IfElse(),
                    [&](size_t arm) {
                      if (arm == 0) {
                        EmitCore(loop, scan.Inside(loop, *core, 1), inner);
                        builder_.Write(next, counters_.Here(inner.end));
                        return;
                      }
                      const ::llvm::SaveAndRestore inFringe(isInFringe_, true);
                      counters_.With(AxisOf(loop.axis), current, [&] {
                        EmitIteration(loop, loop.body, scan.Inside(loop, range, 1));
                      });
                      builder_.Write(next, SuccessorOf(current));
                    });
    return builder_.Read(next);
  }).annotations.flags |= InFringe & ~history::Vectorized;
}

void LoopEmitter::EmitCore(const Step &loop, const Scan &inside, Ends ends) {
  if (loop.numVectors > 0)
    return EmitSteps(
        loop, inside, ends, 1,
        WhyNotIndependent(arrangement_, loop) ? 0 : history::InLanes | history::Independent);
  std::vector<Slot> slots;
  for (const Copy &copy : inside.copies()) {
    for (const Step &step : loop.body)
      emitter_.AddSlots(step, copy, slots);
  }
  memory_.AroundLoop(slots, loop.axis, ends.first, [&](bool isIndependent) {
    EmitSteps(loop, inside, ends, 1, isIndependent ? history::Independent : 0);
  });
}

void LoopEmitter::EmitSteps(const Step &loop, const Scan &inside, Ends ends, uint32_t width,
                            Flags flags) {
  const auto emitAt = [&](Output &position) {
    const ::llvm::SaveAndRestore<double> inStep(longest_[loop.axis], width);
    counters_.With(VariableOf(loop), position, [&] { EmitIteration(loop, loop.body, inside); });
  };
  const auto annotate = [&](ThetaNode &theta, Flags more) {
    theta.annotations.flags |= flags | more;
    if (const auto length = LengthOf(loop))
      StateTripCount(theta, *length / width);
    if (flags & history::InLanes)
      SetMetadata(theta.annotations, ModuleOf(theta.region()),
                  LoopHints{{{LoopHint::InterleaveCount, loop.numVectors}}});
  };
  if (loop.threads == Step::Threads::One || width < loop.width || isInFringe_) {
    const bool isUnsigned = inside.Knows(Polynomial::Of(VariableOf(loop)));
    const auto body = [&](Output &current) -> Output & {
      emitAt(current);
      return counters_.Compute(Add, current, counters_.Constant(width),
                               flag::NoSignedWrap | (isUnsigned ? flag::NoUnsignedWrap : 0));
    };
    return annotate(Count(loop, ends, loop.kind == Tiles, body), 0);
  }
  // The threads share out the numbers of the steps.
  const auto body = [&](Output &number) -> Output & {
    emitAt(PositionOf(number, ends, width));
    return SuccessorOf(number);
  };
  Output &numSteps = NumSteps(ends, width);
  EmitVersions(loop, inside, numSteps, [&](Flags more) {
    annotate(Count(loop, {counters_.Constant(0), numSteps}, false, body), more);
  });
}

void LoopEmitter::EmitAroundPivot(const Step &loop, const Scan &inside, Ends ends) {
  Output &pivot = counters_.ValueOf(PivotOf(arrangement_, loop).value());
  // Each round takes one part: what is before the pivot, the pivot, or what is after it.
  Count(loop, ends, false, [&](Output &first) -> Output & {
    Output &bound = counters_.Extremum(Relation::Sgt, &pivot, SuccessorOf(first));
    Output &isAfter = counters_.Compare(Relation::Sgt, first, pivot);
    Output &capped = counters_.Extremum(Relation::Slt, &bound, ends.end);
    Output &end = SelectOperation::Create(isAfter, counters_.Here(ends.end), capped);
    EmitSteps(loop, inside, {first, end}, 1);
    return end;
  });
}

void LoopEmitter::EmitWavefront(const Step &loop, const Scan &scan, const Range &range, Ends ends) {
  const Step &second = loop.body[0];
  // Its tiles must start at the same places for all tiles of the first.
  const std::optional<Range> across = scan.RangeOf(second);
  if (!across)
    return;
  const Ends others = counters_.EndsOf(*across, second.axis);
  const Scan inside = scan.Inside(loop, range, loop.width).Inside(second, *across, second.width);
  Output &numFirst = NumSteps(ends, loop.width);
  Output &numSecond = NumSteps(others, second.width);

  // The numbers of a tile on this diagonal add up to `sum`.
  const auto emitDiagonal = [&](Output &sum) -> Output & {
    const auto emitTile = [&](Output &number) -> Output & {
      counters_.With(TileOf(loop.axis), PositionOf(number, ends, loop.width), [&] {
        Output &position = PositionOf(counters_.Compute(Sub, sum, number), others, second.width);
        counters_.With(TileOf(second.axis), position,
                       [&] { EmitIteration(loop, second.body, inside); });
      });
      return SuccessorOf(number);
    };
    Output &next = SuccessorOf(sum);
    Output &least = counters_.Compute(Sub, next, numSecond);
    const Ends inBox{counters_.Extremum(Relation::Sgt, &least, counters_.Constant(0)),
                     counters_.Extremum(Relation::Slt, &next, numFirst)};
    std::optional<Ends> numbers;
    counters_.With(TileOf(loop.axis), ends.first, [&] {
      counters_.With(TileOf(second.axis), PositionOf(sum, others, second.width), [&] {
        numbers.emplace(counters_.Narrowed(inBox, scan.BoundsOnDiagonal(loop, range), loop.axis));
      });
    });
    If(counters_.Compare(Relation::Slt, numbers->first, numbers->end), [&] {
      EmitVersions(
          loop, inside, counters_.Compute(Sub, numbers->end, numbers->first),
          [&](Flags flags) { Count(loop, *numbers, false, emitTile).annotations.flags |= flags; });
    });
    return next;
  };
  If(Runs(*across, others), [&] {
    Output &both = counters_.Compute(Add, numFirst, numSecond);
    Output &numDiagonals = counters_.Compute(Sub, both, counters_.Constant(1));
    Count(loop, {counters_.Constant(0), numDiagonals}, false, emitDiagonal);
  });
}

void LoopEmitter::EmitVersions(const Step &loop, const Scan &inside, Output &numSteps,
                               ::llvm::function_ref<void(Flags)> emit) {
  const auto &[cycles, busiest] = estimator_.WorkOfPoint(schedule_, loop);
  const double needed = minParallelWork_ / cycles;
  // Each factor is capped at what is needed, so that no product overflows.
  Output &enough =
      counters_.Constant(static_cast<int64_t>(std::ceil(std::min(needed, double{INT32_MAX}))));
  const auto capped = [&](Output &value) -> Output & {
    return counters_.Extremum(Relation::Slt, &enough, value);
  };
  Output *numPoints = &capped(numSteps);
  const Coordinates &own = arrangement_.frame().of[busiest];
  for (const auto &[axis, along] : ::llvm::enumerate(own.axes)) {
    Output *extent = &counters_.ValueOf(Has(own.pinned, axis) ? 1 : MostTrips(nest_, along.loop));
    if (const auto left = inside.ExtentOf(axis))
      extent = &counters_.Extremum(Relation::Slt, extent, counters_.Constant(*left));
    numPoints = &capped(counters_.Compute(Mul, *numPoints, capped(*extent)));
  }
  Output &repays =
      counters_.Compute(And, counters_.Compare(Relation::Sge, *numPoints, enough),
                        counters_.Compare(Relation::Sgt, numSteps, counters_.Constant(1)));
  const Flags parallel =
      history::Parallel | (loop.threads == Step::Threads::Wavefront ? history::Irregular : 0);
  builder_.Branch(repays, rvsdg::Selector::IfElse(),
                  [&](size_t arm) { emit(arm == 0 ? parallel : 0); });
}

ThetaNode &LoopEmitter::Count(const Step &loop, Ends ends, bool mayPassEnd, Body body) {
  const ThetaNode &source = *nest_.loops()[loop.id].theta;
  Output &first = counters_.Here(ends.first);
  ThetaNode &made = builder_.Loop([&](ThetaNode &theta) {
    // Connected only afterwards, or routing would take it for an invariant.
    const rvsdg::LoopValue counter = theta.AddLoopValue(first.type());
    Output &next = body(counter.pre);
    counter.input.SetOrigin(first);
    counter.post.SetOrigin(next);
    const Relation repeats = mayPassEnd ? Relation::Slt : Relation::Ne;
    // The source's branch weights go with its selector.
    theta.SetPredicate(
        counters_.Compare(RepeatsIfTrue(source) ? repeats : Inverse(repeats), next, ends.end),
        source.selector());
  });
  made.annotations = {.location = source.annotations.location,
                      .metadata = KeepsHints(loop) ? source.annotations.metadata : nullptr,
                      .flags =
                          history::Inverted | history::Scheduled | (isInFringe_ ? InFringe : 0)};
  return made;
}

void LoopEmitter::EmitIteration(const Step &loop, const Schedule &body, const Scan &inside) {
  const auto emit = [&] {
    memory_.BeginIteration();
    Emit(body, inside);
  };
  if (loop.threads == Step::Threads::One)
    emit();
  else
    emitter_.WithStorage(&loop, emit);
}

Output &LoopEmitter::Runs(const Range &range, Ends ends) {
  Output &holds = counters_.Test(range.conditions);
  return range.mayBeEmpty
             ? counters_.Compute(And, holds, counters_.Compare(Relation::Slt, ends.first, ends.end))
             : holds;
}

Output &LoopEmitter::NumSteps(Ends ends, uint32_t width) const {
  Output &length = counters_.Compute(Sub, ends.end, ends.first);
  Output &padded = counters_.Compute(Add, length, counters_.Constant(width - 1));
  return counters_.Compute(UDiv, padded, counters_.Constant(width));
}

Output &LoopEmitter::PositionOf(Output &step, Ends ends, uint32_t width) const {
  return counters_.Compute(Add, ends.first,
                           counters_.Compute(Mul, step, counters_.Constant(width)));
}

Output &LoopEmitter::SuccessorOf(Output &number) const {
  return counters_.Compute(Add, number, counters_.Constant(1), flag::NoSignedWrap);
}

Node &LoopEmitter::If(Output &condition, ::llvm::function_ref<void()> fill) {
  memory_.Flush();
  return builder_.Branch(condition, rvsdg::Selector::IfElse(), [&](size_t arm) {
    if (arm == 0) {
      fill();
      memory_.Flush();
    }
  });
}

std::optional<double> LoopEmitter::LengthOf(const Step &loop) const {
  const auto whole = ProfiledTripCount(*nest_.loops()[loop.id].theta);
  return whole ? std::optional(std::min(*whole, longest_[loop.axis])) : std::nullopt;
}

/// That a loop is parallel was promised only for the old order.
bool LoopEmitter::KeepsHints(const Step &loop) const {
  const LoopHints &hints = LoopHints::Of(*nest_.loops()[loop.id].theta);
  return loop.kind == Points &&
         std::ranges::none_of(nest_.accesses(), [&](const NestAccess &access) {
           return hints.IsParallel(*access.node);
         });
}

} // namespace jlm::transforms
