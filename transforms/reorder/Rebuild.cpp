#include "transforms/reorder/Rebuild.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "jlm/llvm/analysis/frequencies/Frequencies.hpp"
#include "jlm/llvm/ir/Metadata.hpp"
#include "jlm/llvm/ir/Surroundings.hpp"
#include "rvsdg/Routing.hpp"
#include "rvsdg/rewrite/Branches.hpp"
#include "transforms/nests/NestCopy.hpp"
#include "transforms/reorder/StatementEmitter.hpp"
#include "transforms/support/History.hpp"

#include <llvm/Support/SaveAndRestore.h>

#include <cmath>

namespace jlm::transforms {
namespace {

using rvsdg::ThetaNode;
using enum BinaryKind;

/// Iteration numbers are small, and never negative.
constexpr Flags NoWrap = flag::NoSignedWrap | flag::NoUnsignedWrap;

/// Makes the loops of a schedule. Every one runs at least once.
class LoopEmitter {
public:
  LoopEmitter(const Statements &statements, const Schedule &schedule, Prologue &prologue,
              Output &io, Output &memory)
      : statements_(statements), nest_(statements.nest), placement_(statements, schedule),
        builder_(memory.region()), counters_(nest_, prologue, builder_),
        memory_(statements.dependences, builder_, counters_, io, memory),
        emitter_(statements, placement_, builder_, counters_, memory_) {
    longest_.fill(HUGE_VAL);
    Emit(schedule, std::vector<Copy>(1));
  }

  /// What stands for the outputs of the roots.
  Outputs Finish() {
    Outputs results;
    for (const ThetaNode *root : nest_.roots()) {
      for (Output &output : root->outputs()) {
        const rvsdg::LoopValue value = root->loop_value(output.index());
        if (Is<IOStateType>(output.type()))
          results.push_back(&memory_.io_state());
        else if (Is<MemoryStateType>(output.type()) && !value.IsInvariant())
          results.push_back(nullptr); // The state after the last of these values.
        else
          results.push_back(&emitter_.Evaluate(output));
      }
    }
    Output &last = memory_.state();
    builder_.Finish();
    std::ranges::replace(results, nullptr, &emitter_.Finish(last));
    return results;
  }

private:
  using Copies = std::vector<Copy>;

  void Emit(const Schedule &steps, const Copies &copies) {
    const auto onLoop = [&](const Step &loop) {
      const Counters::Range range = counters_.RangeOf(loop);
      if (loop.kind == Step::Kind::Tiles)
        EmitTiles(loop, range, copies);
      else if (loop.kind == Step::Kind::Jammed)
        EmitJammed(loop, range, copies);
      else if (loop.IsInnermost())
        EmitInnermost(loop, range, copies);
      else
        EmitGroups(loop, range, 1, copies);
    };
    ForEachPart(steps, onLoop, [&](std::span<const Step> row) {
      for (const Copy &copy : copies) {
        for (const Step &statement : row)
          emitter_.Emit(statements_.all[statement.id], copy);
      }
      memory_.Flush();
    });
  }

  /// A theta that counts from the start of the range, by about `width`. `fill` gives the counter's
  /// next value.
  ThetaNode &Count(const Step &loop, const Counters::Range &range, uint32_t width,
                   const std::function<Output &(Output &)> &fill) {
    const ThetaNode &source = *nest_.loops()[loop.id].theta;
    Output &first = counters_.Here(*range.first);
    ThetaNode &made = builder_.Loop([&](ThetaNode &theta) {
      // Connected only afterwards, or routing would take it for an invariant.
      const rvsdg::LoopValue counter = theta.AddLoopValue(first.type());
      Output &next = fill(counter.pre);
      counter.input.SetOrigin(first);
      counter.post.SetOrigin(next);
      // The source's branch weights go with its selector.
      theta.SetPredicate(
          counters_.Compare(RepeatsIfTrue(source) ? Relation::Ne : Relation::Eq, next, *range.end),
          source.selector());
    });
    made.annotations = {.location = source.annotations.location,
                        .metadata = KeepsHints(loop) ? source.annotations.metadata : nullptr,
                        .flags = history::Inverted | history::Scheduled};
    if (const auto length = LengthOf(loop))
      StateTripCount(made, *length / width);
    return made;
  }

  /// How many iterations of the source's loop the range has, by the profile.
  std::optional<double> LengthOf(const Step &loop) const {
    const auto whole = ProfiledTripCount(*nest_.loops()[loop.id].theta);
    return whole ? std::optional(std::min(*whole, longest_[loop.depth])) : std::nullopt;
  }

  /// That a loop is parallel was promised only for the old order.
  bool KeepsHints(const Step &loop) const {
    const LoopHints &hints = LoopHints::Of(*nest_.loops()[loop.id].theta);
    return loop.kind == Step::Kind::Points &&
           std::ranges::none_of(nest_.accesses(), [&](const NestAccess &access) {
             return hints.IsParallel(*access.node);
           });
  }

  /// `width` divides the length of the range.
  ThetaNode &EmitGroups(const Step &loop, const Counters::Range &range, uint32_t width,
                        const Copies &copies) {
    return Count(loop, range, width, [&](Output &current) -> Output & {
      counters_.Within(loop, {&current, nullptr, range.startOfTile},
                       [&] { Emit(loop.body, Multiplied(copies, loop.depth, width)); });
      return counters_.Compute(Add, current, counters_.Constant(width), NoWrap);
    });
  }

  void EmitInnermost(const Step &loop, const Counters::Range &range, const Copies &copies) {
    std::vector<Slot> slots;
    for (const Copy &copy : copies) {
      for (const Step &statement : loop.body)
        emitter_.AddSlots(statement.id, copy, slots);
    }
    memory_.AroundLoop(slots, loop.depth, [&](bool isIndependent) {
      EmitGroups(loop, range, 1, copies).annotations.flags |=
          isIndependent ? history::Independent : 0;
    });
  }

  void EmitTiles(const Step &loop, const Counters::Range &range, const Copies &copies) {
    Count(loop, range, loop.width, [&](Output &current) -> Output & {
      const ::llvm::SaveAndRestore<double> inTile(longest_[loop.depth], loop.width);
      Output &whole = counters_.Compute(Add, current, counters_.Constant(loop.width), NoWrap);
      Output &fits = counters_.Compare(Relation::Ult, whole, *range.end);
      Output &end = SelectOperation::Create(fits, whole, counters_.Here(*range.end));
      counters_.Within(loop, {&current, &end, &current}, [&] { Emit(loop.body, copies); });
      return end;
    });
  }

  void EmitJammed(const Step &loop, const Counters::Range &range, const Copies &copies) {
    Output &length = counters_.Compute(Sub, *range.end, *range.first, NoWrap);
    Output &rest = counters_.Compute(URem, length, counters_.Constant(loop.width));
    Output &middle = counters_.Compute(Sub, *range.end, rest, NoWrap);
    const auto emitUnlessEmpty = [&](Output &first, Output &end, uint32_t width, double share) {
      Node &gamma = builder_.Branch(
          counters_.Compare(Relation::Ne, first, end), rvsdg::Selector::IfElse(), [&](size_t arm) {
            if (arm == 0)
              EmitGroups(loop, {&first, &end, range.startOfTile}, width, copies);
          });
      if (LengthOf(loop))
        StateOdds(gamma, {share, 1 - share});
    };
    emitUnlessEmpty(*range.first, middle, loop.width,
                    std::min(LengthOf(loop).value_or(0) / loop.width, 1.0));
    const ::llvm::SaveAndRestore inRest(longest_[loop.depth], loop.width / 2.0);
    emitUnlessEmpty(middle, *range.end, 1, 1 - (1.0 / loop.width));
  }

  const Statements &statements_;
  const Nest &nest_;
  Placement placement_;
  rvsdg::StructuredBuilder builder_;
  Counters counters_;
  RowMemory memory_;
  StatementEmitter emitter_;
  /// For each depth, the most iterations that the loops so far leave to those further in.
  std::array<double, MaxNestDepth> longest_;
};

} // namespace

void Rebuild(const Statements &statements, const Schedule &schedule,
             const Assumptions &assumptions) {
  const Nest &nest = statements.nest;
  ThetaNode &first = *nest.roots()[0];
  Outputs replacements;

  {
    Prologue prologue(nest);
    const Preheader preheader(first);
    auto &gamma = rvsdg::GammaNode::Create(prologue.Check(assumptions), rvsdg::Selector::IfElse());
    gamma.annotations.location = first.annotations.location;
    ExpectFirstArm(gamma);
    Input &memoryInput = preheader.OnlyMemoryState().value().input;
    rvsdg::Argument &memory = gamma.AddEntry(gamma.arm(0), memoryInput.origin());
    LoopEmitter emitter(statements, schedule, prologue,
                        RouteTo(gamma.arm(0), *preheader.io_state()), memory);
    const Outputs fast = emitter.Finish();

    // The prologue may have added loads meanwhile.
    memory.entry()->SetOrigin(memoryInput.origin());
    nest.region().Move(gamma, &first);

    const Outputs original = CopyAsFallback(nest, gamma.arm(1));
    for (size_t i = 0; i < fast.size(); ++i)
      replacements.push_back(&gamma.AddExit(Outputs{fast[i], original[i]}));
  }

  for (ThetaNode *root : ::llvm::reverse(nest.roots())) {
    const size_t numBefore = replacements.size() - root->noutputs();
    ReplaceNode(*root, std::span(replacements).subspan(numBefore));
    replacements.resize(numBefore);
  }
}

} // namespace jlm::transforms
