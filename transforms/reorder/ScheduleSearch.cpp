#include "transforms/reorder/ScheduleSearch.hpp"

#include "jlm/llvm/ir/Metadata.hpp"
#include "transforms/reorder/Legality.hpp"

namespace jlm::transforms {
namespace {

using enum MoveKind;

/// A move makes more code, and the estimate is rough.
constexpr double MinGainOfMove = 1.07;
/// The nest is then there twice, behind a test.
constexpr double MinGainOfPlan = 1.25;
constexpr size_t MaxMoves = 8;
constexpr size_t NumInterchangesToFollow = 3;
constexpr size_t NumJamsToFollow = 4;

constexpr std::array<uint32_t, 1> NoWidth = {1};
constexpr std::array<uint32_t, 3> JamWidths = {2, 4, 8};
/// Narrower tiles fit the first cache better, but cut rows too short for the prefetcher.
constexpr uint32_t TileWidth = 512;
constexpr std::array<uint32_t, 1> TileWidths = {TileWidth};
constexpr std::array<uint32_t, 2> InterchangeWidths = {1, TileWidth};
constexpr std::array<uint32_t, 3> TinyWidths = {2, 3, 5};

constexpr std::string_view DoesNotPay = "it is not expected to pay";

std::span<const uint32_t> WidthsFor(MoveKind kind) {
  switch (kind) {
  case Interchange: return InterchangeWidths;
  case UnrollAndJam: return JamWidths;
  case Tile: return TileWidths;
  default: return NoWidth;
  }
}

/// Keeps the plans in order of cost.
NestPlan &Insert(std::vector<NestPlan> &plans, NestPlan plan) {
  const auto place = std::ranges::upper_bound(plans, plan.cost, {}, &NestPlan::cost);
  return *plans.insert(place, std::move(plan));
}

bool RequestsDistribution(const Node &theta) {
  return LoopHints::Of(theta).ValueOf(LoopHint::DistributeEnable) == 1;
}

bool RequestsJam(const Node &theta) {
  return LoopHints::Of(theta).Has(LoopHint::UnrollAndJamEnable) ||
         LoopHints::Of(theta).ValueOf(LoopHint::UnrollAndJamCount) > 1;
}

} // namespace

bool RequestsMove(const Node &theta) {
  return RequestsDistribution(theta) || RequestsJam(theta);
}

ScheduleSearch::ScheduleSearch(const Statements &statements, const Target &target)
    : statements_(statements), estimator_(statements, target),
      original_{OriginalSchedule(statements)} {
  original_.cost = estimator_.Of(original_.schedule);
}

NestPlan ScheduleSearch::Requested() {
  NestPlan plan = original_;
  const auto make = [&](MoveKind kind, std::span<const uint32_t> widths, LoopId loop) {
    refusals_[static_cast<size_t>(kind)] =
        kind == Distribute ? "it has no parts that could run apart" : "it has no inner loop";
    if (auto plans = Successors(plan, kind, widths, loop); !plans.empty())
      plan = std::move(plans.front());
  };
  for (LoopId id = 0; id < statements_.nest.loops().size(); ++id) {
    const Node &theta = *statements_.nest.loops()[id].theta;
    if (RequestsDistribution(theta))
      make(Distribute, NoWidth, id);
    const auto count = LoopHints::Of(theta).ValueOf(LoopHint::UnrollAndJamCount);
    const std::array asked{
        static_cast<uint32_t>(std::min<uint64_t>(count.value_or(1), UINT32_MAX))};
    if (RequestsJam(theta))
      make(UnrollAndJam, count ? asked : WidthsFor(UnrollAndJam), id);
  }
  return plan;
}

NestPlan ScheduleSearch::Fastest(std::span<const MoveKind> kinds) {
  std::vector<MoveKind> others(kinds.begin(), kinds.end());
  std::erase(others, Interchange);
  NestPlan best = Improved(original_, others);
  if (others.size() < kinds.size()) {
    for (NestPlan &start : Interchanged(kinds)) {
      if (NestPlan plan = Improved(std::move(start), kinds); plan.cost * MinGainOfMove < best.cost)
        best = std::move(plan);
    }
  }
  return best.cost * MinGainOfPlan < original_.cost ? best : original_;
}

NestPlan ScheduleSearch::Random(std::mt19937_64 &random) {
  NestPlan plan = original_;
  for (size_t left = 2 + random() % MaxMoves; left > 0; --left) {
    const MoveKind kind = AllMoveKinds[random() % AllMoveKinds.size()];
    const bool hasWidth =
        kind == Tile || kind == UnrollAndJam || (kind == Interchange && random() % 2);
    std::vector<NestPlan> plans = Successors(plan, kind, hasWidth ? TinyWidths : WidthsFor(Fuse));
    std::erase_if(plans, [](const NestPlan &each) { return each.cost == Impossible; });
    if (!plans.empty())
      plan = std::move(plans[random() % plans.size()]);
  }
  return plan;
}

std::vector<NestPlan> ScheduleSearch::Successors(const NestPlan &plan, MoveKind kind,
                                                 std::span<const uint32_t> widths,
                                                 std::optional<LoopId> only) {
  std::vector<NestPlan> plans;
  auto &refusal = refusals_[static_cast<size_t>(kind)];
  for (auto &[move, schedule] : Propose(kind, statements_, plan.schedule, widths)) {
    if (only && move.loop != *only)
      continue;
    ++numProposals_;
    const auto reason =
        !only && IsForbidden(move) ? "a pragma forbids it" : WhyIllegal(statements_, schedule);
    if (only || (plan.moves.empty() && refusal != DoesNotPay))
      refusal = reason.value_or(DoesNotPay);
    if (reason)
      continue;
    const Cost cost = estimator_.Of(schedule);
    Insert(plans, {std::move(schedule), plan.moves, cost}).moves.push_back(move);
  }
  return plans;
}

NestPlan ScheduleSearch::Improved(NestPlan plan, std::span<const MoveKind> kinds) {
  while (plan.moves.size() < MaxMoves) {
    std::optional<NestPlan> best;
    for (const MoveKind kind : kinds) {
      std::vector<NestPlan> plans = Successors(plan, kind, WidthsFor(kind));
      if (kind == UnrollAndJam)
        AddSecondJams(plans);
      if (!plans.empty() && plans[0].cost < (best ? best->cost : plan.cost / MinGainOfMove))
        best = std::move(plans[0]);
    }
    if (!best)
      break;
    plan = std::move(*best);
  }
  return plan;
}

void ScheduleSearch::AddSecondJams(std::vector<NestPlan> &plans) {
  std::vector<NestPlan> twice;
  for (const NestPlan &once : std::span(plans).first(std::min(plans.size(), NumJamsToFollow))) {
    std::vector<NestPlan> more = Successors(once, UnrollAndJam, JamWidths);
    if (!more.empty() && more[0].cost * MinGainOfMove < plans[0].cost)
      twice.push_back(std::move(more[0]));
  }
  for (NestPlan &plan : twice)
    Insert(plans, std::move(plan));
}

std::vector<NestPlan> ScheduleSearch::Interchanged(std::span<const MoveKind> kinds) {
  std::vector<NestPlan> plans = Successors(original_, Interchange, InterchangeWidths);
  // One part of an outer loop may want it where another does not allow it.
  if (std::ranges::count(kinds, Distribute) > 0) {
    for (const NestPlan &distributed : Successors(original_, Distribute, NoWidth)) {
      const LoopId loop = distributed.moves[0].loop;
      std::vector<NestPlan> more = Successors(distributed, Interchange, InterchangeWidths, loop);
      if (!more.empty() && !IsForbidden(more[0].moves.back()))
        Insert(plans, std::move(more[0]));
    }
  }
  plans.resize(std::min(plans.size(), NumInterchangesToFollow));
  return plans;
}

bool ScheduleSearch::IsForbidden(const Move &move) const {
  const auto forbids = [&](const NestLoop &loop) {
    const LoopHints &hints = LoopHints::Of(*loop.theta);
    // Whoever asks for a loop to be vectorized or unrolled means that loop as it stands.
    if (hints.HasAny({LoopHint::DisableNonForced, LoopHint::VectorizeEnable,
                      LoopHint::VectorizeWidth, LoopHint::UnrollEnable, LoopHint::UnrollFull,
                      LoopHint::UnrollCount}))
      return true;
    if (&loop != &statements_.nest.loops()[move.loop])
      return false;
    if (move.kind == UnrollAndJam)
      return hints.Has(LoopHint::UnrollAndJamDisable) || hints.Has(LoopHint::UnrollDisable) ||
             hints.ValueOf(LoopHint::UnrollAndJamCount) == 1;
    return move.kind == Distribute && hints.ValueOf(LoopHint::DistributeEnable) == 0;
  };
  return std::ranges::any_of(statements_.nest.loops(), forbids);
}

} // namespace jlm::transforms
