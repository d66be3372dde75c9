#include "transforms/vectorize/Planner.hpp"

#include "jlm/llvm/ir/PlainAccess.hpp"
#include "jlm/llvm/ir/operators/Call.hpp"
#include "rvsdg/Traversal.hpp"
#include "transforms/support/Preheader.hpp"
#include "transforms/vectorize/MemoryRecipes.hpp"
#include "transforms/vectorize/UnitStrides.hpp"
#include "transforms/vectorize/Vectorize.hpp"

#include <bit>
#include <cmath>

namespace jlm::transforms::vectors {
namespace {

/// The part of its time that a loop may still take as vectors. A smaller gain is within the error
/// of the costs, and does not repay the code.
constexpr double MaxCostRatio = 0.9;
/// The same for a loop with early exits. That takes more code, and may well end before it gains.
constexpr double MaxCostRatioOfSearch = 0.7;
/// Vectors for a stride of 1 are better than those for any stride that gain less than this.
constexpr double MaxCostRatioOfAnyStride = 0.5;
/// More run-time checks take more code than the loop, and one of them is likely to fail.
constexpr size_t MaxChecks = 48;
/// An iteration that does this much work hides its counting and its branch.
constexpr Cost EnoughWork = 56;
/// A loop that waits for its own results takes this many independent ones, whatever the target
/// says.
constexpr uint32_t InterleaveToHideLatency = 4;
/// A loop with so many lanes leaves enough iterations over to pay for a second, smaller one.
constexpr uint32_t MinLanesForEpilogue = 16;
/// That one has few lanes, so that it leaves little in turn, unless it would then run too often.
constexpr uint32_t UsualEpilogueLanes = 8;
constexpr uint32_t MaxEpilogueIterations = 8;
/// A plan that costs so many times the best one's has no variant worth trying.
constexpr double MaxCostOfVariant = 1.5;
/// For each register that a value must leave: a store and a load.
constexpr Cost SpillCost = 2;

bool IsCallWithEffects(Node &node) {
  const auto *call = As<CallOperation>(&node);
  return call && !call->IsPure() && !Calls(&node, Builtin::Assume);
}

bool WorksOnVectors(Recipe *recipe) {
  const auto isVector = [](const Recipe *each) { return each->form() == Form::Vector; };
  return isVector(recipe) || std::ranges::any_of(recipe->operands, isVector) ||
         std::ranges::any_of(recipe->blocks(), [](const Block &block) {
           return std::ranges::any_of(block.recipes, WorksOnVectors);
         });
}

/// The innermost loop in which an iteration does the most work.
const Loop &BusiestIn(Loop &loop, const Target &target) {
  const Loop *busiest = nullptr;
  for (Recipe *recipe : loop.body().recipes) {
    auto *inner = dynamic_cast<Loop *>(recipe);
    const Loop *found = inner ? &BusiestIn(*inner, target) : nullptr;
    if (found && (!busiest || found->WorkOn(target) > busiest->WorkOn(target)))
      busiest = found;
  }
  return busiest ? *busiest : loop;
}

} // namespace

Planner::Planner(const PassContext &context, rvsdg::ThetaNode &theta, const Hints &hints)
    : context_(context), hints_(hints) {
  if (!Analyse(theta))
    return;
  whyNot_ = "the target has no vectors that it could fill";
  TryAll({});
  if (nest_->loops().size() == 1 && best_ && !hints_.IgnoresCost() &&
      best_->cost > MaxCostRatioOfAnyStride * ScalarCost()) {
    if (const auto unitStrides = AssumeUnitStrides(*nest_)) {
      best_ = nullptr;
      TryAll(*unitStrides);
    }
  }
  if (best_) {
    Interleave();
    TryMaskedTail();
  }
}

Cost Planner::ScalarCost(const InnerGain &gain) const {
  return ExpectedTripCount(*nest_, Root) * IterationCost(*body_, *target_, gain);
}

bool Planner::Pays() const {
  return best_->cost <
         (body_->stays().empty() ? MaxCostRatio : MaxCostRatioOfSearch) * ScalarCost();
}

bool Planner::Analyse(rvsdg::ThetaNode &theta) {
  const auto refuse = [&](std::string_view reason) {
    whyNot_ = reason;
    return false;
  };
  std::string_view reason;
  nest_ = Nest::OfRepeating(theta, reason);
  if (!nest_)
    return refuse(reason);
  if (!nest_->loops()[Root].repeats)
    return refuse("its trip count is not known when it starts");
  if (std::ranges::any_of(nest_->loops(), [](const NestLoop &loop) {
        return loop.repeats->Has(IterationOf(Root));
      }))
    return refuse("the trip count of an inner loop differs between lanes");
  if (!nest_->repeat_arms().empty() && AnyNode(theta.body(), IsCallWithEffects))
    return refuse("it has a call or another effect");
  if (!Preheader(theta).io_state())
    return refuse("it has no I/O state");
  target_ = &context_.module.source().TargetOf(*context_.function);
  if (auto body = LoopBody::Of(*nest_, *target_, whyNot_))
    body_.emplace(std::move(*body));
  carried_ = body_ ? CarriedValues::Of(*body_, whyNot_) : nullptr;
  return carried_ != nullptr;
}

void Planner::TryAll(const Assumptions &assumptions) {
  const AccessOrder original = AccessOrder::OfSource(*body_);
  const AccessGroups grouped(*body_, *carried_, true);
  const AccessGroups ungrouped(*body_, *carried_, false);
  TrySubject(assumptions, grouped, original);
  if (!grouped.empty())
    TrySubject(assumptions, ungrouped, original);
  if (best_ || nest_->loops().size() > 1 || !body_->stays().empty())
    return;
  if (const AccessOrder sorted = AccessOrder::ByDependences(*body_); sorted.steps != original.steps)
    TrySubject(assumptions, ungrouped, sorted);
}

void Planner::TrySubject(const Assumptions &assumptions, const AccessGroups &groups,
                         const AccessOrder &order) {
  const auto exits = EarlyExits::Of(*body_, groups, *target_, whyNot_);
  if (!exits)
    return;
  const Subject &subject =
      subjects_.emplace_back(*body_, *carried_, *target_, assumptions, groups, *exits, order);
  // Plans take long to make, and a variant is likely to be best at the same width.
  for (const uint32_t width : best_ ? std::vector{best_->style.shapes[0].width} : Widths())
    TryWidth(subject, width);
}

void Planner::Interleave() {
  const Candidate &single = *best_;
  for (uint32_t interleave = InterleaveFor(single); interleave > 0; interleave /= 2) {
    const Style style = WithInterleave(single, interleave);
    if (interleave == 1 && style.shapes.size() == 1)
      return;
    const Candidate *refined = Try(*single.subject, style);
    if (refined && (body_->stays().empty() || hints_.interleave)) {
      best_ = refined;
      return;
    }
    // The more lanes there are, the longer the scalar loop takes to find the one that exits.
    if (refined && refined->cost < best_->cost)
      best_ = refined;
  }
}

void Planner::TryMaskedTail() {
  Style style = best_->style;
  const Shape main = style.shapes[0];
  const auto trips = KnownTripCount(*nest_, Root);
  const auto hasMaskedForm = [&](const NestAccess &access) {
    const Type &type = AccessedType(*access.node);
    return !IsLaneType(type) || target_->MaskedCost(MaskedAccess::Load, VectorOf(type, main.width),
                                                    access.size) < Impossible;
  };
  // A load waits until a masked store before it has reached the cache, and work in place tends to
  // come back soon.
  const auto isUpdated = [&](const NestAccess &load) {
    return !load.isStore && std::ranges::any_of(nest_->accesses(), [&](const NestAccess &store) {
      return store.isStore && Distance(load, store) == 0;
    });
  };
  if (!hints_.width && std::ranges::any_of(nest_->accesses(), isUpdated))
    return;
  if ((trips && *trips % main.lanes() == 0) || !VectorLoop::MayBeMasked(*best_->subject) ||
      nest_->accesses().empty() || !std::ranges::all_of(nest_->accesses(), hasMaskedForm))
    return;
  style.shapes = {main, {main.width, 1, true}};
  const Candidate *masked = Try(*best_->subject, style);
  best_ = masked && masked->cost < best_->cost ? masked : best_;
}

std::vector<uint32_t> Planner::Widths() const {
  if (hints_.width)
    return {*hints_.width};
  // The narrowest data can fill a register, and the wider then take several.
  uint64_t narrowest = 64;
  for (const NestAccess &access : nest_->accesses())
    narrowest = std::min(narrowest, access.size * 8);
  for (const Carried &value : carried_->all()) {
    if (value.role != Carried::Role::Induction)
      narrowest =
          std::min(narrowest, context_.module.layout().Stride(value.pre->type()).value() * 8);
  }
  uint64_t most = std::min<uint64_t>(target_->VectorBits() / narrowest, MaxVectorWidth);
  most = std::min(most, KnownTripCount(*nest_, Root).value_or(most));
  std::vector<uint32_t> widths;
  for (uint32_t width = 2; width <= std::max<uint64_t>(most, hints_.isRequested ? 2 : 0);
       width *= 2)
    widths.push_back(width);
  return widths;
}

void Planner::TryWidth(const Subject &subject, uint32_t width) {
  for (const bool narrows : {true, false}) {
    const Candidate *candidate = Try(subject, {{{width, 1}}, narrows});
    if (candidate && (!best_ || candidate->cost < best_->cost))
      best_ = candidate;
    if (!candidate || !candidate->hasNarrowed || candidate->cost > MaxCostOfVariant * best_->cost)
      break;
  }
}

const Candidate *Planner::Try(const Subject &subject, const Style &style) {
  auto candidate = Candidate::Of(subject, style, whyNot_);
  if (!candidate)
    return nullptr;
  if (!std::isfinite(candidate->cost)) {
    whyNot_ = "the target's vectors cannot compute the same";
    return nullptr;
  }
  if (candidate->numChecks > MaxChecks && !hints_.IgnoresCost()) {
    whyNot_ = "it needs too many run-time checks";
    return nullptr;
  }
  Loop &loop = *candidate->mainLoop;
  if (nest_->loops().size() == 1 && !hints_.IgnoresCost() &&
      std::ranges::none_of(loop.body().recipes, WorksOnVectors)) {
    whyNot_ = "each lane would do all its work by itself";
    return nullptr;
  }
  const size_t needed = Pressure::Of(loop, *target_, context_.module.layout()).varying;
  if (const size_t available = target_->NumVectorRegisters(); available > 0 && needed > available)
    candidate->cost +=
        SpillCost * static_cast<Cost>(needed - available) * loop.estimate().iterations;
  return &candidates_.emplace_back(std::move(*candidate));
}

uint32_t Planner::InterleaveFor(const Candidate &candidate) const {
  if (hints_.interleave || hints_.width)
    return hints_.interleave.value_or(1);
  const auto isInOrder = [](const Carried &value) { return value.role == Carried::Role::InOrder; };
  // That is much code, which a second vector would not make faster.
  const auto branches = [](const Recipe *recipe) {
    return dynamic_cast<const BranchingStore *>(recipe);
  };
  if (std::ranges::any_of(carried_->all(), isInOrder) ||
      std::ranges::any_of(candidate.mainLoop->body().recipes, branches))
    return 1;
  const Loop &busiest = BusiestIn(*candidate.mainLoop, *target_);
  const Cost work = busiest.WorkOn(*target_);
  const Cost latency = busiest.estimate().latency;
  // The test of an exit takes long, but once for all vectors.
  const Cost wanted =
      !body_->stays().empty()
          ? InterleaveToHideLatency
          : std::max(std::min<Cost>(EnoughWork / work, target_->MaxInterleaving()),
                     std::min<Cost>(2 * latency / (work - BranchCost), InterleaveToHideLatency));

  const auto [varying, invariant] =
      Pressure::Of(*candidate.mainLoop, *target_, context_.module.layout());
  const size_t registers = target_->NumVectorRegisters();
  size_t most = (registers - std::min(invariant, registers / 2)) / std::max<size_t>(varying, 1);
  // For a last match or an extremum, each register needs a mask, and there are few registers for
  // those.
  if (!carried_->searches().empty()) {
    for (const NestAccess &access : nest_->accesses()) {
      const uint64_t bits = 8 * access.size * candidate.style.shapes[0].width;
      most = std::min<size_t>(most, InterleaveToHideLatency * target_->VectorBits() / bits);
    }
  }
  if (const auto trips = KnownTripCount(*nest_, Root))
    most = std::min(most, (*trips - (candidate.subject->LeavesLastIteration() ? 1 : 0)) /
                              candidate.style.shapes[0].width);
  return std::bit_floor(
      std::clamp<size_t>(static_cast<size_t>(wanted), 1, std::max<size_t>(most, 1)));
}

Style Planner::WithInterleave(const Candidate &candidate, uint32_t interleave) const {
  Style style = candidate.style;
  style.shapes[0].interleave = interleave;
  const Shape main = style.shapes[0];
  // What an outer loop leaves over is whole inner loops.
  const bool isOuter = nest_->loops().size() > 1;
  const uint32_t lanes =
      std::min({main.width, main.lanes() / 2,
                std::max(UsualEpilogueLanes, main.lanes() / MaxEpilogueIterations)});
  const auto trips = KnownTripCount(*nest_, Root);
  if (!hints_.width && body_->stays().empty() &&
      (isOuter ? interleave > 1 : main.lanes() >= MinLanesForEpilogue) &&
      (!trips || *trips % main.lanes() >= lanes))
    style.shapes.push_back({lanes, 1});
  return style;
}

} // namespace jlm::transforms::vectors
