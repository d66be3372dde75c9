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
#include "transforms/vectorize/Stretches.hpp"

#include <fmt/core.h>

#include <cmath>

namespace jlm::transforms::vectors {
namespace {

/// A subtraction, a comparison, and joining it with the others.
constexpr Cost CheckCost = 3;
/// A loop that would leave more iterations over on average gets a second one for them.
constexpr double MostLeftOver = 4;
/// Most searches are short, and only these feel a jump around the vectors.
constexpr double ShareOfLongSearches = 0.3;
/// So few iterations take less time as scalars than a test for overlap and a masked vector.
constexpr int64_t FewestToTestOverlap = 6;

class PlanBuilder {
public:
  explicit PlanBuilder(Candidate &candidate)
      : candidate_(candidate), subject_(*candidate.subject), nest_(subject_.body.nest()),
        draft_(*candidate.plan, nest_), repeats_(nest_.loops()[Root].repeats.value()),
        expectedLeft_(ExpectedTripCount(nest_, Root)) {}

  /// False if the recurrences cannot be put in order.
  bool Build(const Assumptions &assumptions) {
    Recipe &limit = Limit();
    const bool isFallback = !assumptions.gaps().empty();
    const auto runLoops = [&](const Progress &start) {
      return subject_.body.stays().empty() ? AddStages(start, limit) : AddSearch(start, limit);
    };
    const auto runIfSafe = [&](const Progress &progress) {
      return Perhaps(draft_, Check(assumptions), 1, progress, runLoops);
    };
    const int64_t fewest = FewestIterations(isFallback);
    Recipe &isEnough = fewest > 1 ? draft_.Compare(Relation::Uge, limit, draft_.Count(fewest))
                                  : draft_.Constant(BoolType(), 1);
    const bool isGuessedSearch = !subject_.body.stays().empty() && !HasProfile(nest_.region());
    const Progress resumed =
        Perhaps(draft_, isEnough, isGuessedSearch ? ShareOfLongSearches : ShareOf(fewest),
                Progress::Start(draft_, subject_.body), runIfSafe);
    if (hasFailed_)
      return false;
    AddRemainder(resumed, isFallback);
    draft_.plan().RemoveUnused();
    return true;
  }

private:
  /// With fewer, the scalar loop does all.
  int64_t FewestIterations(bool testsOverlap) const {
    const Shape last = candidate_.style.shapes.back();
    if (last.isMasked)
      return testsOverlap ? FewestToTestOverlap : 1;
    return last.lanes() +
           (subject_.body.stays().empty() ? 0 : FirstStretch(subject_.body, last.lanes()));
  }

  /// How many iterations the vector loops may run.
  Recipe &Limit() {
    Recipe &limit = draft_.Affine({nullptr, repeats_ + (subject_.LeavesLastIteration() ? 0 : 1)});
    return subject_.carried.searches().empty()
               ? limit
               : draft_.Binary(Builtin::UMin, limit, draft_.Count(MaxSearchedIterations));
  }

  Recipe &Check(const Assumptions &assumptions) {
    return draft_.BeforeLoop(
        BoolType(), "run-time check",
        [assumptions](Execution &e) -> Output & { return e.prologue().Check(assumptions); },
        {.cost = CheckCost * static_cast<Cost>(assumptions.NumChecks()), .isLiteral = false});
  }

  Progress AddSearch(const Progress &start, Recipe &limit) {
    const Shape shape = candidate_.style.shapes[0];
    expectedLeft_ = 1;
    return AddStretches(draft_, subject_, start, limit, shape.lanes(),
                        [&](const Progress &from, Recipe &end, double expected) {
                          return AddLoop(shape, from, end, expected / shape.lanes());
                        });
  }

  Progress AddStages(Progress progress, Recipe &limit) {
    for (const Shape &shape : candidate_.style.shapes)
      progress = AddStage(shape, progress, limit);
    progress.AddInductions(draft_, subject_);
    if (candidate_.style.shapes.back().isMasked)
      progress.isUnfinished = &draft_.Constant(BoolType(), 0);
    else if (!subject_.LeavesLastIteration())
      progress.isUnfinished = nullptr;
    return progress;
  }

  Progress AddStage(Shape shape, const Progress &before, Recipe &limit) {
    Recipe &end = shape.isMasked ? limit
                                 : draft_.Binary(BinaryKind::And, limit,
                                                 draft_.Count(-int64_t{shape.lanes()}));
    const auto run = [&](const Progress &start) {
      return AddLoop(shape, start, end, TakeIterations(shape));
    };
    return candidate_.style.shapes.size() == 1
               ? run(before)
               : Perhaps(draft_, draft_.Compare(Relation::Ne, end, *before.done),
                         ShareOf(shape.isMasked ? 1 : shape.lanes()), before, run);
  }

  Progress AddLoop(Shape shape, const Progress &start, Recipe &end, double iterations) {
    draft_.shape = shape;
    const auto added =
        VectorLoop::Add(draft_, subject_, start, end, iterations, candidate_.style.narrows);
    draft_.shape = {};
    hasFailed_ |= !added;
    if (added && !candidate_.mainLoop) {
      candidate_.mainLoop = added->loop;
      candidate_.hasNarrowed = added->hasNarrowed;
    }
    return added ? added->progress : start;
  }

  /// How likely it is that so many iterations are left.
  double ShareOf(int64_t needed) const {
    return std::max(expectedLeft_, 1.0) / static_cast<double>(needed);
  }

  /// The number of times that a loop of that shape is expected to run.
  double TakeIterations(Shape shape) {
    const double lanes = shape.lanes();
    if (shape.isMasked)
      return std::ceil(std::exchange(expectedLeft_, 0) / lanes);
    const double reserved = subject_.LeavesLastIteration() ? 1 : 0;
    const double available = expectedLeft_ - reserved;
    const double left =
        KnownTripCount(nest_, Root) || (available < lanes && HasProfile(nest_.region()))
            ? std::fmod(available, lanes)
            : std::min({available, (lanes - 1) / 2, MostLeftOver});
    expectedLeft_ = left + reserved;
    return (available - left) / lanes;
  }

  void AddRemainder(const Progress &resumed, bool isFallback) {
    // If the check has failed, the count may be anything, but then nothing is done.
    Recipe &isAnyLeft = resumed.isUnfinished ? *resumed.isUnfinished
                                             : draft_.Compare(Relation::Ule, *resumed.done,
                                                              draft_.Affine({nullptr, repeats_}));
    const auto finish = [&](const Progress &start) {
      return AddScalarLoop(draft_, subject_, start, {expectedLeft_, isFallback});
    };
    std::vector<Recipe *> &exits = draft_.plan().exits;
    exits = Perhaps(draft_, isAnyLeft, expectedLeft_, resumed, finish,
                    {"scalar loop", "vector loop"}, "exit")
                .values;
    for (size_t i = 0; i < exits.size(); ++i)
      exits[i] = subject_.body.theta().output(i).HasUsers() ? exits[i] : nullptr;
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
  const auto reordered = ::llvm::to_vector(
      ::llvm::concat<const AccessPair>(subject.groups.reordered(), subject.exits.reordered()));
  auto assumptions =
      AssumptionsForLockstep(nest, shape.lanes(), reason, reordered, subject.order.swapped);
  if (!assumptions) {
    whyNot = reason;
    return std::nullopt;
  }
  assumptions->Add(nest.loops()[Root].assumptions);
  assumptions->Add(subject.assumptions);
  // The counter is as wide as an address, and must not wrap.
  if (nest.address_bits() < 64)
    nest.RequireNonNegative((int64_t{1} << (nest.address_bits() - 1)) - nest.RepeatsOf(Root),
                            *assumptions);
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
    text += fmt::format(", then {}width {}", style.shapes[1].isMasked ? "masked " : "",
                        style.shapes[1].width);
  if (!subject->body.stays().empty())
    text += ", up to an early exit";
  return text;
}

} // namespace jlm::transforms::vectors
