// Puts a whole plan together:
//
//   if enough iterations, and the run-time check holds:  the vector loops, and their exit values
//   the resume values, from there or from the start
//   if iterations are left:                              the scalar loop
//   the values for later code, from there or from the vector loops

#include "transforms/vectorize/Candidate.hpp"

#include "jlm/llvm/analysis/frequencies/BranchOdds.hpp"
#include "transforms/vectorize/Estimates.hpp"
#include "transforms/vectorize/Execution.hpp"
#include "transforms/vectorize/LaneSearch.hpp"

#include <fmt/core.h>

#include <cmath>

namespace jlm::transforms::vectors {
namespace {

/// A subtraction, a comparison, and joining it with the others.
constexpr Cost CheckCost = 3;
/// A loop that would leave more iterations over on average gets a second one for them.
constexpr double MostLeftOver = 4;

class PlanBuilder {
public:
  explicit PlanBuilder(Candidate &candidate)
      : candidate_(candidate), subject_(*candidate.subject), nest_(subject_.body.nest()),
        draft_(*candidate.plan, nest_), repeats_(nest_.loops()[Root].repeats.value()),
        expectedLeft_(ExpectedTripCount(nest_, Root)) {}

  /// False if the recurrences cannot be put in order.
  bool Build(const Assumptions &assumptions) {
    Recipe &limit = Limit();
    const auto runLoops = [&](const Progress &start) { return AddStages(start, limit); };
    const auto runIfSafe = [&](const Progress &progress) {
      return Perhaps(Check(assumptions), 1, progress, runLoops);
    };
    Recipe &isEnough =
        draft_.Compare(Relation::Uge, limit, Count(candidate_.style.shapes.back().lanes()));
    const Progress resumed =
        Perhaps(isEnough, ShareOf(candidate_.style.shapes.back()), Start(), runIfSafe);
    if (hasFailed_)
      return false;
    AddRemainder(resumed, !assumptions.gaps().empty());
    draft_.plan().RemoveUnused();
    return true;
  }

private:
  Recipe &Count(int64_t value) { return draft_.Constant(IntegerOf(64), value); }

  Progress Start() {
    Progress start{&Count(0), {}};
    for (const Carried &value : subject_.carried.all())
      start.values.push_back(
          &draft_.Invariant(subject_.body.Resolve(subject_.body.theta().operand(value.index))));
    return start;
  }

  /// How many iterations the vector loops may run.
  Recipe &Limit() {
    Recipe &limit = draft_.Affine({nullptr, repeats_ + (subject_.groups.ReadsAhead() ? 0 : 1)});
    return subject_.carried.searches().empty()
               ? limit
               : draft_.Binary(Builtin::UMin, limit, Count(MaxSearchedIterations));
  }

  Recipe &Check(const Assumptions &assumptions) {
    return draft_.BeforeLoop(
        BoolType(), "run-time check",
        [assumptions](Execution &e) -> Output & { return e.prologue().Check(assumptions); },
        {.cost = CheckCost * static_cast<Cost>(assumptions.NumChecks()), .isLiteral = false});
  }

  /// Runs `advance` under a condition, and joins the progress with and without it.
  Progress Perhaps(Recipe &condition, double share, const Progress &before,
                   const std::function<Progress(const Progress &)> &advance) {
    Block &outer = draft_.floor();
    auto &branch = draft_.AddHere<Branch>(condition, share);
    draft_.SetFloor(branch.body());
    Progress after = advance(before);
    draft_.SetFloor(outer);
    const auto join = [&](Recipe *&taken, Recipe *skipped) {
      if (taken)
        taken = &draft_.plan().Add<Join>(branch.joins(), {}, "resume",
                                         Join::Predecessors{"vector loop", "bypass"},
                                         Recipes{taken, skipped});
    };
    join(after.done, before.done);
    for (size_t i = 0; i < after.values.size(); ++i)
      join(after.values[i], before.values[i]);
    return after;
  }

  /// What is known of an induction holds only behind the check, so its exit value is made there.
  Progress AddStages(Progress progress, Recipe &limit) {
    const std::span<const Carried> carried = subject_.carried.all();
    for (const Shape &shape : candidate_.style.shapes)
      progress = AddStage(shape, progress, limit);
    for (size_t i = 0; i < carried.size(); ++i) {
      if (const AffineValue *induction = subject_.body.InductionOf(*carried[i].pre))
        progress.values[i] =
            &draft_.InductionAt(*induction, carried[i].pre->type(), *progress.done);
    }
    return progress;
  }

  Progress AddStage(Shape shape, const Progress &before, Recipe &limit) {
    Recipe &end = draft_.Binary(BinaryKind::And, limit, Count(-int64_t{shape.lanes()}));
    const auto run = [&](const Progress &start) {
      draft_.shape = shape;
      const auto added = VectorLoop::Add(draft_, subject_, start, end, TakeIterations(shape),
                                         candidate_.style.narrows);
      draft_.shape = {};
      hasFailed_ |= !added;
      if (added && !candidate_.mainLoop) {
        candidate_.mainLoop = added->loop;
        candidate_.hasNarrowed = added->hasNarrowed;
      }
      return added ? added->progress : start;
    };
    return candidate_.style.shapes.size() == 1
               ? run(before)
               : Perhaps(draft_.Compare(Relation::Ne, end, *before.done), ShareOf(shape), before,
                         run);
  }

  /// How likely the iterations that are left are enough for that shape.
  double ShareOf(Shape shape) const { return std::max(expectedLeft_, 1.0) / shape.lanes(); }

  /// The number of times that a loop of that shape is expected to run.
  double TakeIterations(Shape shape) {
    const double lanes = shape.lanes();
    const double reserved = subject_.groups.ReadsAhead() ? 1 : 0;
    const double available = expectedLeft_ - reserved;
    const double left =
        KnownTripCount(nest_, Root) || (available < lanes && HasProfile(nest_.region()))
            ? std::fmod(available, lanes)
            : std::min({available, (lanes - 1) / 2, MostLeftOver});
    expectedLeft_ = left + reserved;
    return (available - left) / lanes;
  }

  void AddRemainder(const Progress &resumed, bool isFallback) {
    const rvsdg::ThetaNode &theta = subject_.body.theta();
    const std::span<const Carried> carried = subject_.carried.all();
    const Recipes values(resumed.values.begin(), resumed.values.end());
    std::vector<size_t> indices(carried.size());
    std::ranges::transform(carried, indices.begin(), &Carried::index);
    // If the check has failed, the count may be anything, but then nothing is done.
    Recipe &isAnyLeft =
        subject_.groups.ReadsAhead()
            ? draft_.Constant(BoolType(), 1)
            : draft_.Compare(Relation::Ule, *resumed.done, draft_.Affine({nullptr, repeats_}));
    auto &branch = draft_.AddHere<Branch>(isAnyLeft, expectedLeft_);
    Plan &plan = draft_.plan();
    plan.Add<Remainder>(branch.body(), {}, values, indices, expectedLeft_,
                        IterationCost(subject_.body, subject_.target), isFallback);

    plan.exits.resize(theta.NumLoopValues());
    for (size_t i = 0; i < carried.size(); ++i) {
      const Output &output = theta.output(indices[i]);
      if (output.HasUsers())
        plan.exits[indices[i]] = &plan.Add<Join>(
            branch.joins(), {}, "exit", Join::Predecessors{"scalar loop", "vector loop"},
            Recipes{&plan.Add<RemainderResult>(branch.body(), {}, output), values[i]});
    }
  }

  Candidate &candidate_;
  const Subject &subject_;
  const Nest &nest_;
  Draft draft_;
  Polynomial repeats_;
  double expectedLeft_;
  bool hasFailed_ = false;
};

std::optional<Assumptions> AssumptionsFor(const Subject &subject, Shape shape,
                                          std::string &whyNot) {
  const Nest &nest = subject.body.nest();
  std::string_view reason;
  auto assumptions =
      AssumptionsForLockstep(nest, shape.lanes(), reason, subject.groups.reordered());
  if (!assumptions) {
    whyNot = reason;
    return std::nullopt;
  }
  assumptions->Add(nest.loops()[Root].assumptions);
  assumptions->Add(subject.groups.assumptions());
  for (const Carried &value : subject.carried.all()) {
    if (const AffineValue *induction = subject.body.InductionOf(*value.pre))
      assumptions->Add(induction->assumptions);
  }
  return assumptions;
}

} // namespace

std::optional<Candidate> Candidate::Of(const Subject &subject, const Style &style,
                                       std::string &whyNot) {
  const auto assumptions = AssumptionsFor(subject, style.shapes[0], whyNot);
  if (!assumptions)
    return std::nullopt;
  Candidate candidate{&subject, style};
  if (!PlanBuilder(candidate).Build(*assumptions)) {
    whyNot = "a value from the iteration before is needed before this one can compute it";
    return std::nullopt;
  }
  candidate.numChecks = assumptions->NumChecks();
  candidate.cost = candidate.plan->CostOn(subject.target);
  return candidate;
}

std::string Candidate::Describe() const {
  const Shape &shape = style.shapes[0];
  std::string text = fmt::format("width {}", shape.width);
  if (shape.interleave > 1)
    text += fmt::format(", interleaved {} times", shape.interleave);
  if (style.shapes.size() > 1)
    text += fmt::format(", then width {}", style.shapes[1].width);
  return text;
}

} // namespace jlm::transforms::vectors
